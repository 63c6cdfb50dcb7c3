#include "runtime/walk/cull.h"

#include "runtime/walk/beam.h"

enum {
    LEVEL_LEAST_PIXELS = 4
};

/* In pixels. Unlike a picture, a pick needs room only for rounding. */
static const double REGION_MARGIN = 0.01;

struct search {
    struct cull cull;
    struct region region;
    struct frustum frustum;
    drawable_visitor *visitor; /* NULL while only counting */
    void *context;
};

static struct search search_make(const struct cull *cull, const struct region *region,
                                 drawable_visitor *visitor, void *context) {
    struct search search = {.cull = *cull, .visitor = visitor, .context = context};
    search.region = region == NULL ? (struct region){0, 0, cull->width, cull->height} : *region;
    search.frustum = frustum_of_region(&search.region, cull->width, cull->height,
                                       region == NULL ? PICTURE_MARGIN : REGION_MARGIN);
    return search;
}

static struct walk start_walk(const struct cull *cull) {
    struct walk walk = walk_start(cull->pose, cull->frames, WALK_GEOMETRY);
    walk.facing = cull->facing;
    return walk;
}

static void start_drawable(struct drawable *drawable, const struct search *search,
                           const struct walk_frame *frame) {
    drawable->frame = frame;
    drawable->repeat = false;
    drawable->clip = frame_to_clip(frame, search->cull.clip);
}

/* Whether a node's hull is at least partly in the frustum. A hull that is wholly inside one of the
 * frustum's planes has children that are too, so each node records the planes that cut through it,
 * and its children are tested against those alone. */
static bool meets_frustum(const struct search *search, struct walk_frame *frame, const mat4 *clip,
                          const struct hull *hull) {
    frame->cutting_sides = frame->depth == 0 ? FRUSTUM_EVERY_SIDE : frame[-1].cutting_sides;
    return frame->cutting_sides == 0 ||
           frustum_meets(&search->frustum, clip, hull, &frame->cutting_sides);
}

static scene_status show(const struct search *search, struct drawable *drawable,
                         enum drawable_kind kind, vec3 color) {
    const struct walk_frame *frame = drawable->frame;
    if (search->visitor == NULL || (kind == DRAWABLE_BOX && box_is_empty(&frame->state->box)) ||
        (kind != DRAWABLE_DOT &&
         !check_placement(search->cull.pose, frame, search->cull.warnings))) {
        return SCENE_OK;
    }
    drawable->kind = kind;
    drawable->color = color_clamp(color);
    scene_status status = search->visitor(drawable, search->context);
    drawable->repeat = true;
    return status;
}

/* Where the whole tree is past the budget, a dry run first finds whether what shows is: refusing
 * then costs a walk, and not the drawing of millions of leaves. */
static scene_status search_within_budget(const struct search *search,
                                         scene_status (*run)(const struct search *)) {
    scene_status status = SCENE_OK;
    if (pose_root(search->cull.pose)->visits > (double)search->cull.max_nodes) {
        struct search dry = *search;
        dry.visitor = NULL;
        status = run(&dry);
    }
    return status == SCENE_OK && search->visitor != NULL ? run(search) : status;
}

/* ---- Shapes and dots ---- */

bool dot_place(const struct pose_node *group, const mat4 *clip, int width, int height,
               const struct region *region, struct dot *dot) {
    vec4 center = mat4_apply(clip, group->hull.center);
    double x = (1 + center.x / center.w) * 0.5 * width;
    double y = (1 - center.y / center.w) * 0.5 * height;
    if (!(x >= region->x && x < region->x + region->width && y >= region->y &&
          y < region->y + region->height && fabs(center.z) <= center.w)) {
        return false;
    }
    *dot = (struct dot){(int)x, (int)y, window_depth(center)};
    return true;
}

static scene_status show_dot(const struct search *search, struct drawable *drawable) {
    const struct pose_node *state = drawable->frame->state;
    if (!dot_place(state, &drawable->clip, search->cull.width, search->cull.height, &search->region,
                   &drawable->dot)) {
        return SCENE_OK;
    }
    return show(search, drawable, DRAWABLE_DOT, drawable->frame->color);
}

/* Enters a group that an edge of the region cuts, but only for the children that may be inside. */
static void enter_cut_group(const struct search *search, struct walk *walk, const mat4 *clip) {
    const struct cull *cull = &search->cull;
    const struct frustum *frustum = &search->frustum;
    vec4 w = clip->row[3];
    vec4 across = vec4_add_scaled(clip->row[0], -(frustum->left + frustum->right) / 2, w);
    vec4 up = vec4_add_scaled(clip->row[1], -(frustum->bottom + frustum->top) / 2, w);
    struct beam beam;
    beam_init(&beam, vec4_scale(across, 2 / (frustum->right - frustum->left)),
              vec4_scale(up, 2 / (frustum->top - frustum->bottom)), w);
    uint32_t group = cull->pose->tables->instances[walk->at->instance].child;
    uint32_t *children = cull->children + walk->at->node->first;
    size_t count = beam_find_children(&beam, cull->pose, group, children, cull->box_tests);
    walk_enter_only(walk, children, (uint32_t)count);
}

/* Shows the parts of the compound that the walk has entered, and so leaves it. */
static scene_status show_parts(const struct search *search, struct walk *walk,
                               struct drawable *drawable) {
    scene_status status = SCENE_OK;
    while (status == SCENE_OK && walk_next_child(walk)) {
        drawable->frame = walk->at;
        drawable->clip = frame_to_clip(walk->at, search->cull.clip);
        status = show(search, drawable, DRAWABLE_SHAPE, walk->at->color);
    }
    return status;
}

/* A group of a few shapes, within one that is wholly in the frustum, can be neither culled nor a
 * dot. So it needs no matrix to clip space. */
static bool shows_whole(const struct walk_frame *frame) {
    return walk_is_group(frame) && frame->lod != LOD_BOX && frame->depth > 0 &&
           frame[-1].cutting_sides == 0 && frame->state->shapes < SPECK_LEAST_SHAPES;
}

static scene_status consider(const struct search *search, struct walk *walk) {
    const struct cull *cull = &search->cull;
    struct walk_frame *frame = walk->at;
    if (shows_whole(frame)) {
        frame->cutting_sides = 0;
        walk_enter(walk);
        return SCENE_OK;
    }
    if (frame->state->traits.compound && frame->node->count == 1 && frame->lod != LOD_BOX) {
        walk_descend(walk, frame->node->first); /* its one part needs no search */
        frame = walk->at;
    }
    struct drawable drawable;
    start_drawable(&drawable, search, frame);
    if (frame->lod == LOD_BOX || frame->node->kind != FMT_GROUP) {
        return show(search, &drawable, frame->lod == LOD_BOX ? DRAWABLE_BOX : DRAWABLE_SHAPE,
                    frame->color);
    }
    if (!meets_frustum(search, frame, &drawable.clip, &frame->state->hull)) {
        return SCENE_OK;
    }
    if (!cull->exact && dot_replaces(frame->state, &drawable.clip, cull->width, cull->height)) {
        return show_dot(search, &drawable);
    }
    if (frame->cutting_sides & ~(unsigned)FRUSTUM_ENDS) {
        enter_cut_group(search, walk, &drawable.clip);
    } else {
        walk_enter(walk);
    }
    return frame->state->traits.compound ? show_parts(search, walk, &drawable) : SCENE_OK;
}

static scene_status search_geometry(const struct search *search) {
    const struct cull *cull = &search->cull;
    struct walk walk = start_walk(cull);
    scene_status status = SCENE_OK;
    while (status == SCENE_OK && walk.visits <= cull->max_nodes && walk_next(&walk)) {
        status = consider(search, &walk);
    }
    return walk.visits > cull->max_nodes ? SCENE_ERROR_NODES : status;
}

scene_status cull_visit_drawables(const struct cull *cull, const struct region *region,
                                  drawable_visitor *visitor, void *context) {
    struct search search = search_make(cull, region, visitor, context);
    return search_within_budget(&search, search_geometry);
}

/* ---- Level boxes ---- */

static scene_status show_level(const struct search *search, struct drawable *drawable) {
    static const vec3 colors[] = {{1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 1, 1}, {0, 0, 1}, {1, 0, 1}};
    return show(search, drawable, DRAWABLE_BOX, colors[drawable->frame->depth % COUNT_OF(colors)]);
}

static bool is_large_enough(const struct cull *cull, const mat4 *clip, const struct hull *hull) {
    return cull->exact ||
           !(pixels_across(clip, hull, cull->width, cull->height) < LEVEL_LEAST_PIXELS);
}

/* Boxes swell under nested rotation, so it is the size of the contents that ends the descent. */
static scene_status consider_level(const struct search *search, struct walk *walk) {
    struct walk_frame *frame = walk->at;
    struct drawable drawable;
    start_drawable(&drawable, search, frame);
    struct hull box = hull_of_box(&frame->state->box);
    /* Without bounds, a group's box may not hold all its children's. */
    const struct hull *reach = hull_is_bounded(&frame->state->hull) ? &box : &frame->state->hull;
    if (box_is_empty(&frame->state->box) || !meets_frustum(search, frame, &drawable.clip, reach) ||
        !is_large_enough(&search->cull, &drawable.clip, &box)) {
        return SCENE_OK;
    }
    if (walk_is_group(frame) &&
        is_large_enough(&search->cull, &drawable.clip, &frame->state->hull)) {
        walk_enter(walk);
        return SCENE_OK;
    }
    return show_level(search, &drawable);
}

static scene_status search_levels(const struct search *search) {
    const struct cull *cull = &search->cull;
    struct walk walk = start_walk(cull);
    scene_status status = walk_next(&walk) ? consider_level(search, &walk) : SCENE_OK;
    while (status == SCENE_OK && walk.visits <= cull->max_nodes && walk.open > 0) {
        if (walk_next_child(&walk)) {
            status = consider_level(search, &walk);
        } else {
            struct drawable left;
            start_drawable(&left, search, walk.at);
            status = show_level(search, &left);
        }
    }
    return walk.visits > cull->max_nodes ? SCENE_ERROR_NODES : status;
}

scene_status cull_visit_level_boxes(const struct cull *cull, drawable_visitor *visitor,
                                    void *context) {
    struct search search = search_make(cull, NULL, visitor, context);
    return search_within_budget(&search, search_levels);
}

/* ---- One tile ---- */

static struct search search_of_tile(const struct cull *cull, const struct region *tile,
                                    drawable_visitor *visitor, void *context) {
    int left = tile->x - (tile->x > 0);
    int top = tile->y - (tile->y > 0);
    int right = tile->x + tile->width + (tile->x + tile->width < cull->width);
    int bottom = tile->y + tile->height + (tile->y + tile->height < cull->height);
    return (struct search){*cull,
                           {left, top, right - left, bottom - top},
                           frustum_of_region(tile, cull->width, cull->height, PICTURE_MARGIN),
                           visitor,
                           context};
}

scene_status cull_visit_tile(const struct cull *cull, const struct region *tile, struct walk *walk,
                             drawable_visitor *visitor, void *context) {
    struct search search = search_of_tile(cull, tile, visitor, context);
    uint32_t depth = walk->open = walk->at->depth;
    if (depth > 0) {
        walk->at[-1].cutting_sides = FRUSTUM_EVERY_SIDE;
    }
    scene_status status = consider(&search, walk);
    while (status == SCENE_OK && walk->visits <= cull->max_nodes && walk->open > depth) {
        status = walk_next_child(walk) ? consider(&search, walk) : SCENE_OK;
    }
    return walk->visits > cull->max_nodes ? SCENE_ERROR_NODES : status;
}

scene_status cull_visit_tile_boxes(const struct cull *cull, const struct region *tile,
                                   drawable_visitor *visitor, void *context) {
    struct search search = search_of_tile(cull, tile, visitor, context);
    return search_levels(&search);
}

/* ---- One path ---- */

scene_status cull_visit_path(const struct cull *cull, const uint32_t *path, size_t length,
                             drawable_visitor *visitor, void *context) {
    struct walk walk = start_walk(cull);
    size_t step = 0;
    do {
        walk_descend(&walk, path[step++]);
    } while (step < length && walk.at->lod > LOD_BOX);
    if (walk.at->lod == LOD_NONE || walk.at->opacity == 0 || walk.at->state->shapes == 0) {
        return SCENE_OK;
    }
    struct search search = search_make(cull, NULL, visitor, context);
    struct drawable drawable;
    start_drawable(&drawable, &search, walk.at);
    if (walk.at->lod != LOD_BOX && walk.at->state->traits.compound) {
        walk_enter(&walk);
        return show_parts(&search, &walk, &drawable);
    }
    bool is_shape = walk.at->lod != LOD_BOX && walk.at->node->kind != FMT_GROUP;
    return show(&search, &drawable, is_shape ? DRAWABLE_SHAPE : DRAWABLE_BOX, walk.at->color);
}
