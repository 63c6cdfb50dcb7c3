#include "runtime/view.h"

enum {
    DOT_LEAST_SHAPES = 8, /* fewer are cheap to draw, and ordinary scenes then stay exact */
    LEVEL_LEAST_PIXELS = 4
};

/* In pixels. Lines and points spill over their geometry; a pick needs room only for rounding. */
static const double PICTURE_MARGIN = 2;
static const double REGION_MARGIN = 0.01;

struct search {
    scene_view *view;
    const struct camera *camera;
    struct region region;
    struct frustum frustum;
    bool is_ray;
    struct frustum ray;        /* far narrower than its pixel */
    drawable_visitor *visitor; /* NULL while only counting */
    void *context;
};

static struct search search_make(scene_view *view, const struct camera *camera,
                                 const struct region *region, drawable_visitor *visitor,
                                 void *context) {
    struct search search = {.view = view, .camera = camera, .visitor = visitor, .context = context};
    pose_enclose(&view->pose);
    search.region = region == NULL ? (struct region){0, 0, view->width, view->height} : *region;
    search.frustum = frustum_of_region(&search.region, view->width, view->height,
                                       region == NULL ? PICTURE_MARGIN : REGION_MARGIN);
    return search;
}

static void look_at(struct drawable *drawable, const struct camera *camera,
                    const struct walk_frame *frame) {
    drawable->frame = frame;
    if (frame->projective) {
        drawable->clip = mat4_mul(&camera->clip, &frame->world);
        return;
    }
    for (size_t i = 0; i < 4; i++) {
        drawable->clip.row[i] = vec4_times_affine(camera->clip.row[i], frame->world.row);
    }
}

static double span_of(const struct search *search, const struct drawable *drawable,
                      const struct hull *hull) {
    return frustum_span(&drawable->clip, hull, search->view->width, search->view->height);
}

/* Whether the hull may show. A frame's memo is the set of sides that cut it: only those can cull
 * its children. Little lies wholly inside a ray's four sides, so those are left to the sieve. */
static bool meets_frustum(const struct search *search, struct walk_frame *frame, const mat4 *clip,
                          const struct hull *hull) {
    size_t at_root = search->is_ray ? FRUSTUM_ENDS : FRUSTUM_EVERY_SIDE;
    frame->memo = frame->depth == 0 ? at_root : frame[-1].memo;
    return frame->memo == 0 || frustum_meets(&search->frustum, clip, hull, &frame->memo);
}

static bool may_hold_dots(const struct search *search, const struct walk_frame *frame) {
    bool holds_groups = frame->state->visits > frame->node->count + 1;
    return !search->view->exact && holds_groups && frame->state->shapes >= DOT_LEAST_SHAPES;
}

/* A dot fills its pixel, so it can be under a ray that passes its hull by. Nothing else can. */
static void add_sieve(const struct search *search, struct walk_frame *frame, const mat4 *clip) {
    frame->sifts = search->is_ray || (frame->memo & ~(size_t)FRUSTUM_ENDS) != 0;
    if (frame->sifts) {
        bool narrow = search->is_ray && !may_hold_dots(search, frame);
        frame->sieve = frustum_sieve(narrow ? &search->ray : &search->frustum, clip);
    }
}

static scene_status show(const struct search *search, struct drawable *drawable,
                         enum drawable_kind kind, vec3 color) {
    const struct walk_frame *frame = drawable->frame;
    if (search->visitor == NULL || (kind == DRAWABLE_BOX && box_is_empty(&frame->state->box)) ||
        (kind != DRAWABLE_DOT && !view_admits(search->view, frame))) {
        return SCENE_OK;
    }
    drawable->kind = kind;
    drawable->color = color_clamp(color);
    return search->visitor(drawable, search->context);
}

/* The dot is the pixel that holds the hull's centre, which lies inside every ancestor's hull too:
 * so a search of that one pixel finds it. */
static scene_status show_dot(const struct search *search, struct drawable *drawable) {
    const struct pose_node *state = drawable->frame->state;
    const struct region *region = &search->region;
    vec4 center = mat4_apply(&drawable->clip, state->hull.center);
    double x = (1 + center.x / center.w) * 0.5 * search->view->width;
    double y = (1 - center.y / center.w) * 0.5 * search->view->height;
    if (!(x >= region->x && x < region->x + region->width && y >= region->y &&
          y < region->y + region->height && fabs(center.z) <= center.w)) {
        return SCENE_OK;
    }
    drawable->dot.x = (int)x;
    drawable->dot.y = (int)y;
    drawable->dot.depth = window_depth(center);
    return show(search, drawable, DRAWABLE_DOT,
                vec3_add_scaled(vec3_from_floats(state->tint.own), state->tint.inherited,
                                color_clamp(drawable->frame->color)));
}

static scene_status consider(const struct search *search, struct walk *walk) {
    struct walk_frame *frame = walk->at;
    struct drawable drawable;
    look_at(&drawable, search->camera, frame);
    if (frame->lod == LOD_BOX || frame->node->kind != FMT_GROUP) {
        return show(search, &drawable, frame->lod == LOD_BOX ? DRAWABLE_BOX : DRAWABLE_SHAPE,
                    frame->color);
    }
    const struct hull *hull = &frame->state->hull;
    if (!meets_frustum(search, frame, &drawable.clip, hull)) {
        return SCENE_OK;
    }
    if (!search->view->exact && frame->state->shapes >= DOT_LEAST_SHAPES &&
        span_of(search, &drawable, hull) < 1) {
        return show_dot(search, &drawable);
    }
    add_sieve(search, frame, &drawable.clip);
    walk_enter(walk);
    return SCENE_OK;
}

static scene_status search_geometry(const struct search *search) {
    scene_view *view = search->view;
    struct walk walk = walk_start(&view->pose, view->frames, WALK_GEOMETRY);
    scene_status status = SCENE_OK;
    while (status == SCENE_OK && walk.visits <= view->max_nodes && walk_next(&walk)) {
        status = consider(search, &walk);
    }
    return walk.visits > view->max_nodes ? SCENE_ERROR_NODES : status;
}

/* Where the whole tree is past the budget, a dry run first finds whether what shows is: refusing
 * then costs a walk, and not the drawing of millions of leaves. */
static scene_status search_within_budget(const struct search *search,
                                         scene_status (*run)(const struct search *)) {
    if (pose_root(&search->view->pose)->visits > (double)search->view->max_nodes) {
        struct search dry = *search;
        dry.visitor = NULL;
        scene_status status = run(&dry);
        if (status != SCENE_OK) {
            return status;
        }
    }
    return run(search);
}

scene_status view_visit_drawables(scene_view *view, const struct camera *camera,
                                  const struct region *region, drawable_visitor *visitor,
                                  void *context) {
    struct search search = search_make(view, camera, region, visitor, context);
    return search_within_budget(&search, search_geometry);
}

scene_status view_visit_under_point(scene_view *view, const struct camera *camera, double x,
                                    double y, drawable_visitor *visitor, void *context) {
    const struct region pixel = {(int)x, (int)y, 1, 1};
    struct search search = search_make(view, camera, &pixel, visitor, context);
    search.is_ray = true;
    search.ray = frustum_of_point(x, y, view->width, view->height, REGION_MARGIN);
    return search_within_budget(&search, search_geometry);
}

static scene_status show_level(const struct search *search, struct drawable *drawable) {
    static const vec3 colors[] = {{1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 1, 1}, {0, 0, 1}, {1, 0, 1}};
    return show(search, drawable, DRAWABLE_BOX, colors[drawable->frame->depth % COUNT_OF(colors)]);
}

/* Boxes swell under nested rotation, so it is the size of the contents that ends the descent. */
static scene_status consider_level(const struct search *search, struct walk *walk) {
    struct walk_frame *frame = walk->at;
    struct drawable drawable;
    look_at(&drawable, search->camera, frame);
    struct hull box = hull_of_box(&frame->state->box);
    bool exact = search->view->exact;
    if (box_is_empty(&frame->state->box) || !meets_frustum(search, frame, &drawable.clip, &box) ||
        (!exact && span_of(search, &drawable, &box) < LEVEL_LEAST_PIXELS)) {
        return SCENE_OK;
    }
    if (frame->node->kind == FMT_GROUP &&
        (exact || span_of(search, &drawable, &frame->state->hull) >= LEVEL_LEAST_PIXELS)) {
        walk_enter(walk);
        return SCENE_OK;
    }
    return show_level(search, &drawable);
}

static scene_status search_levels(const struct search *search) {
    scene_view *view = search->view;
    struct walk walk = walk_start(&view->pose, view->frames, WALK_GEOMETRY);
    scene_status status = walk_next(&walk) ? consider_level(search, &walk) : SCENE_OK;
    while (status == SCENE_OK && walk.visits <= view->max_nodes && walk.open > 0) {
        if (walk_next_child(&walk)) {
            status = consider_level(search, &walk);
        } else {
            struct drawable left;
            look_at(&left, search->camera, walk.at);
            status = show_level(search, &left);
        }
    }
    return walk.visits > view->max_nodes ? SCENE_ERROR_NODES : status;
}

scene_status view_visit_level_boxes(scene_view *view, const struct camera *camera,
                                    drawable_visitor *visitor, void *context) {
    struct search search = search_make(view, camera, NULL, visitor, context);
    return search_within_budget(&search, search_levels);
}

scene_status view_visit_hit(scene_view *view, const struct camera *camera, size_t hit,
                            drawable_visitor *visitor, void *context) {
    size_t length = 0;
    const uint32_t *trail = hits_trail(&view->hits, hit, &length);
    struct walk walk = walk_start(&view->pose, view->frames, WALK_GEOMETRY);
    size_t step = 0;
    do {
        walk_descend(&walk, trail[step++]);
    } while (step < length && walk.at->lod > LOD_BOX);
    if (walk.at->lod == LOD_NONE || walk.at->state->shapes == 0) {
        return SCENE_OK;
    }
    struct search search = search_make(view, camera, NULL, visitor, context);
    struct drawable drawable;
    look_at(&drawable, camera, walk.at);
    bool is_shape = walk.at->lod != LOD_BOX && walk.at->node->kind != FMT_GROUP;
    return show(&search, &drawable, is_shape ? DRAWABLE_SHAPE : DRAWABLE_BOX, walk.at->color);
}
