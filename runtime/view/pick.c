/* Picks test the very things that drawing is given. A pixel is picked with a ray, whose specks are
 * the picture's dots, and a rectangle with a frustum. */
#include "runtime/pick/volume.h"
#include "runtime/pose/bvh.h"
#include "runtime/pose/mesh_bvh.h"
#include "runtime/pose/shape.h"
#include "runtime/view.h"

/* Building a BVH costs about as much as this many scans of its children. So a pose that is picked
 * less often, such as once a frame, is scanned, and none pays much more than twice its due. */
enum {
    PICKS_BEFORE_BVHS = 32
};

/* Meshes come with a BVH, and a better one takes much memory. It is left to a program that picks
 * at least once for each so many triangles, as no user's clicks do. */
enum {
    TRIANGLES_PER_PICK = 1024
};

/* In pixels: room for rounding round a pixel, within which a dot's exact place is tested. */
static const double FOOTPRINT_MARGIN = 0.01;

/* BVHs only add speed, so a pick goes on without those that there is no memory for. */
static void prepare_pose(scene_view *view) {
    struct pose *pose = &view->pose;
    pose_enclose(pose);
    for (enum bvh_coverage coverage = BVHS_FOR_STILL; coverage <= BVHS_FOR_ALL; coverage++) {
        if (pose->bvh_coverage < coverage &&
            ++pose->unaided_queries[coverage] > PICKS_BEFORE_BVHS) {
            pose->unaided_queries[coverage] = 0;
            pose_build_bvhs(pose, coverage, NULL);
        }
    }
    if (++view->picks == PICKS_BEFORE_BVHS + view->tables->faces_count / TRIANGLES_PER_PICK) {
        pose_build_mesh_bvhs(pose, BVHS_FOR_STILL, NULL);
    }
}

static scene_hit empty_hit(const scene_view *view, const struct walk_frame *frame, bool has_point) {
    return (scene_hit){.element = view->tables->strings + frame->node->name,
                       .near = INFINITY,
                       .far = -INFINITY,
                       .face = -1,
                       .has_point = has_point};
}

/* The hit on the leaf that a frame is, or is a part of, which is added if it is new. NULL when
 * memory runs out. */
static scene_hit *hit_on_leaf(scene_view *view, const struct walk_frame *frame, bool has_point) {
    const struct walk_frame *leaf = walk_leaf(frame);
    scene_hit *newest = hits_newest_on(&view->hits, leaf);
    if (newest != NULL) {
        return newest;
    }
    scene_hit empty = empty_hit(view, leaf, has_point);
    return hits_add(&view->hits, leaf, &empty)
               ? &view->hits.list.items[view->hits.list.count - 1].record
               : NULL;
}

static void set_point(scene_hit *hit, vec3 point) {
    hit->point[0] = point.x;
    hit->point[1] = point.y;
    hit->point[2] = point.z;
}

static scene_status finish(scene_view *view, scene_status status, size_t *hit_count) {
    if (status != SCENE_OK) {
        hits_clear(&view->hits);
    }
    hits_sort(&view->hits);
    view->boxes_refused = view->tracing_refused = false;
    if (hit_count != NULL) {
        *hit_count = view->hits.list.count;
    }
    return status;
}

static bool is_in_picture(const scene_view *view, int x, int y) {
    return x >= 0 && x < view->width && y >= 0 && y < view->height;
}

/* ---- A point ---- */

struct point_pick {
    scene_view *view;
    const struct camera *camera;
    struct region pixel;
};

static enum speck_verdict test_dot(const struct ray_hit *hit, void *context) {
    const struct walk_frame *group = hit->frame;
    const struct point_pick *pick = context;
    const scene_view *view = pick->view;
    mat4 clip = frame_to_clip(group, &pick->camera->clip);
    struct dot dot;
    if (!dot_replaces(group->state, &clip, view->width, view->height)) {
        return SPECK_TOO_LARGE;
    }
    return group->state->pickable &&
                   dot_place(group->state, &clip, view->width, view->height, &pick->pixel, &dot)
               ? SPECK_HIT
               : SPECK_MISSED;
}

/* The ray through a point of the picture. Its footprint covers the pixel that holds the point. */
static struct ray_query query_through(struct point_pick *pick, double x, double y) {
    scene_view *view = pick->view;
    pick->camera = view_camera(view);
    pick->pixel = (struct region){(int)x, (int)y, 1, 1};
    double off_center = max_of(fabs(x - floor(x) - 0.5), fabs(y - floor(y) - 0.5));
    prepare_pose(view);
    return (struct ray_query){.ray = camera_ray(pick->camera, x, y, view->width, view->height,
                                                0.5 + off_center + FOOTPRINT_MARGIN),
                              .max_nodes = view->max_nodes,
                              .speck = view->exact ? NULL : test_dot,
                              .context = pick,
                              .facing = &pick->camera->facing,
                              .warnings = &view->warnings};
}

/* Gives a hit's window depth and its point in the world. False if it is not in view. */
static bool locate(const struct point_pick *pick, const struct ray_hit *hit, double *depth,
                   vec3 *point) {
    mat4 to_clip = frame_to_clip(hit->frame, &pick->camera->clip);
    vec4 clip = mat4_apply(&to_clip, hit->point);
    *depth = window_depth(clip);
    *point = mat4_point(&hit->frame->world, hit->point);
    return clip.w > 0 && fabs(clip.z) <= clip.w && vec3_is_finite(*point);
}

/* A leaf is one hit of the pick, however often the ray crosses it. */
static scene_status add_crossing(const struct ray_hit *hit, void *context) {
    struct point_pick *pick = context;
    scene_view *view = pick->view;
    double depth = 0;
    vec3 point;
    if (!locate(pick, hit, &depth, &point)) {
        return SCENE_OK;
    }
    scene_hit *record = hit_on_leaf(view, hit->frame, true);
    if (record == NULL) {
        return SCENE_ERROR_MEMORY;
    }
    if (depth < record->near) {
        bool on_face = hit->triangle != FMT_NONE;
        set_point(record, point);
        record->face =
            on_face ? (int32_t)shape_face(view->tables, hit->frame->node, hit->triangle) : -1;
        record->u = on_face ? hit->u : 0;
        record->v = on_face ? hit->v : 0;
    }
    hit_add_depth(record, depth);
    return SCENE_OK;
}

scene_status scene_pick(scene_view *view, int x, int y, size_t *hit_count) {
    hits_clear(&view->hits);
    if (!is_in_picture(view, x, y)) {
        return finish(view, SCENE_ERROR_ARGUMENT, hit_count);
    }
    struct point_pick pick = {.view = view};
    struct ray_query query = query_through(&pick, x + 0.5, y + 0.5);
    return finish(view, ray_all(&view->pose, &query, &view->rays, add_crossing), hit_count);
}

static bool is_in_view(const struct ray_hit *hit, void *context) {
    double depth = 0;
    vec3 point;
    return locate(context, hit, &depth, &point);
}

scene_status view_nearest_point(scene_view *view, double x, double y, vec3 *point) {
    struct point_pick pick = {.view = view};
    struct ray_query query = query_through(&pick, x, y);
    struct ray_hit hit;
    query.filter = is_in_view;
    view->boxes_refused = view->tracing_refused = false;
    scene_status status = ray_nearest(&view->pose, &query, &view->rays, &hit);
    *point = hit.frame == NULL ? pose_scene_hull(&view->pose).center
                               : mat4_point(&hit.frame->world, hit.point);
    return status;
}

/* ---- A rectangle ---- */

struct rectangle_pick {
    scene_view *view;
    struct frustum frustum;
};

static scene_status add_drawable(const struct drawable *drawable, void *context) {
    const struct rectangle_pick *pick = context;
    scene_view *view = pick->view;
    const struct walk_frame *frame = drawable->frame;
    scene_hit hit = empty_hit(view, frame, false);
    if (drawable->kind == DRAWABLE_DOT && !frame->state->pickable) {
        return SCENE_OK;
    }
    if (drawable->kind == DRAWABLE_DOT) {
        hit_add_depth(&hit, drawable->dot.depth);
        set_point(&hit, mat4_point(&frame->world, frame->state->hull.center));
    } else {
        pick_in_frustum(&view->pose, drawable, &pick->frustum, &hit);
    }
    if (hit.near > hit.far || !vec3_is_finite(vec3_from_doubles(hit.point))) {
        return SCENE_OK;
    }
    scene_hit *record = hit_on_leaf(view, frame, false);
    if (record == NULL) {
        return SCENE_ERROR_MEMORY;
    }
    set_point(record, vec3_from_doubles(hit.point));
    hit_add_depth(record, hit.near);
    hit_add_depth(record, hit.far);
    return SCENE_OK;
}

scene_status scene_pick_rectangle(scene_view *view, int x, int y, int width, int height,
                                  size_t *hit_count) {
    hits_clear(&view->hits);
    if (!is_in_picture(view, x, y) || width <= 0 || width > view->width - x || height <= 0 ||
        height > view->height - y) {
        return finish(view, SCENE_ERROR_ARGUMENT, hit_count);
    }
    struct region region = {x, y, width, height};
    struct rectangle_pick pick = {view, frustum_of_region(&region, view->width, view->height, 0)};
    const struct camera *camera = view_camera(view);
    prepare_pose(view);
    return finish(view, view_visit_drawables(view, camera, &region, add_drawable, &pick),
                  hit_count);
}

/* ---- Hits ---- */

const scene_hit *scene_hit_at(const scene_view *view, size_t index) {
    return index < view->hits.list.count ? &view->hits.list.items[index].record : NULL;
}

const char *scene_hit_path(scene_view *view, size_t index) {
    if (index >= view->hits.list.count) {
        return NULL;
    }
    size_t length = 0;
    const uint32_t *trail = hits_trail(&view->hits, index, &length);
    for (size_t i = 0; i < length; i++) {
        if (!view_extend_path(view, i == 0 ? 0 : view->path.count, trail[i])) {
            return NULL;
        }
    }
    return view->path.items;
}

scene_place scene_hit_place(const scene_view *view, size_t index) {
    if (index >= view->hits.list.count) {
        return (scene_place){0};
    }
    const struct fmt_instance *instances = view->tables->instances;
    const struct hit_step *steps = view->hits.steps.items;
    const struct hit_step *last = &steps[view->hits.list.items[index].last_step];
    const struct hit_step *holder = last->parent == FMT_NONE ? last : &steps[last->parent];
    return (scene_place){fmt_node_source(view->tables, instances[holder->instance].child),
                         instances[last->instance].line};
}
