/* A flat scene is unlit, and painted in tree order. A sample's ray finds the leaves that cover it.
 */
#include "player/render/trace/worker.h"

/* A colour that is multiplied by its alpha. */
struct paint {
    vec3 color;
    double alpha;
};

struct painting {
    struct ray_space space; /* first, for the speck test */
    struct worker *worker;
    vec3 color; /* of all before the leaf at hand */

    /* That leaf is blended as a whole, and each of its parts once, by its topmost surface. */
    double opacity;
    struct paint leaf, part;
    uint32_t instance, triangle; /* of that surface */
    double t;
};

static struct paint over(struct paint top, struct paint below) {
    return (struct paint){vec3_add_scaled(top.color, 1 - top.alpha, below.color),
                          top.alpha + (1 - top.alpha) * below.alpha};
}

static void blend(struct painting *painting, struct paint paint, double opacity) {
    painting->color = vec3_add_scaled(vec3_scale(paint.color, opacity), 1 - opacity * paint.alpha,
                                      painting->color);
}

/* Blends the leaf at hand, and then the marks that come before a hit, or if that is NULL, all. */
static void catch_up(struct painting *painting, const struct ray_hit *hit) {
    struct worker *worker = painting->worker;
    const struct marks *marks = &worker->snapshot->marks;
    blend(painting, over(painting->part, painting->leaf), painting->opacity);
    painting->leaf.color = painting->part.color = (vec3){0, 0, 0};
    painting->leaf.alpha = painting->part.alpha = 0;
    for (; worker->painting.count > 0; worker->painting.count--) {
        const struct fragment *fragment = &worker->painting.items[worker->painting.count - 1];
        const struct mark_leaf *leaf = leaf_of_mark(marks, fragment->mark);
        if (hit != NULL && !path_follows(hit->path, hit->depth,
                                         marks->steps.items + leaf->first_step, leaf->depth)) {
            return;
        }
        blend(painting, (struct paint){unpack_color(fragment->color), 1}, fragment->opacity);
    }
}

static scene_status paint_hit(const struct ray_hit *hit, void *context) {
    struct painting *painting = context;
    struct worker *worker = painting->worker;
    const struct snapshot *snapshot = worker->snapshot;
    if (!hit->repeat) {
        catch_up(painting, hit);
        painting->opacity = hit_opacity(snapshot->pose, hit);
    } else if (hit->path[hit->depth] != painting->instance) {
        painting->leaf = over(painting->part, painting->leaf);
    } else if (hit->triangle == painting->triangle ? hit->t > painting->t
                                                   : hit->triangle < painting->triangle) {
        return SCENE_OK;
    }
    painting->instance = hit->path[hit->depth];
    painting->triangle = hit->triangle;
    painting->t = hit->t;
    struct interaction at;
    if (hit->kind == RAY_HIT_SPECK) {
        struct dot_shade shade = speck_shade(worker, &painting->space, hit, hit->frame);
        at.color = shade.color;
        at.alpha = 1;
        painting->opacity = shade.opacity;
    } else {
        interaction_paint(&at, snapshot, &painting->space, hit);
    }
    bool highlighted = snapshot->highlight.paths.count > 0 &&
                       highlight_has(&snapshot->highlight, walk_leaf(hit->frame));
    painting->part =
        (struct paint){vec3_scale(highlight_tint(at.color, highlighted), at.alpha), at.alpha};
    return SCENE_OK;
}

vec3 flat_sample(struct worker *worker, int x, int y, struct sample_place place,
                 uint32_t fragment) {
    const struct snapshot *snapshot = worker->snapshot;
    struct painting painting = {.worker = worker, .color = snapshot->background};
    struct ray_query query;
    worker->painting.count = 0;
    for (; fragment != FMT_NONE; fragment = worker->fragments.items.items[fragment].next) {
        if (!ARRAY_PUSH(&worker->painting, worker->fragments.items.items[fragment])) {
            worker->status = SCENE_ERROR_MEMORY;
        }
    }
    ray_space_from_camera(&painting.space, &query.ray, snapshot, x, y, place);
    worker_start_query(worker, &query, true);
    query.frameless = false;
    query.filter = NULL;
    query.context = &painting;
    worker_pay(worker, ray_all(snapshot->pose, &query, &worker->scratch, paint_hit));
    catch_up(&painting, NULL);
    return painting.color;
}
