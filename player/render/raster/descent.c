#include "player/render/raster/shading.h"
#include "player/render/raster/tile.h"
#include "runtime/math/prefetch.h"

enum {
    KNOWN_DOTS = 16,
    PREFETCHED_CHILDREN = 16
};

/* An x and a y. */
typedef double pair __attribute__((vector_size(2 * sizeof(double)), aligned(8)));

/* The colour of a node's dots, where they inherit a given one. It is 0 if they are not plain. */
struct known_dot {
    const struct fmt_node *node;
    fmt_tuple inherited;
    uint32_t color;
};

struct descent {
    struct tile_painter *painter;
    const struct pose *pose;
    pair scale, shift;  /* all that a flat camera does, from the world to clip space */
    pair size;          /* of the picture */
    pair middle, reach; /* the tile and its margin, in the world */
    struct known_dot known_dots[KNOWN_DOTS];

    /* The general walk, which catches up only when it is needed. */
    struct walk walk;
    uint32_t placed; /* how many of its frames are those of the levels */
};

enum outcome {
    OUTCOME_DONE,
    OUTCOME_ENTERED,
    OUTCOME_GENERAL /* it is left to the general walk */
};

ALWAYS_INLINE pair pair_of(double_quad column) {
    return __builtin_shufflevector(column, column, 0, 1);
}

ALWAYS_INLINE pair pair_abs(pair a) {
    typedef int64_t bits __attribute__((vector_size(sizeof a)));
    return (pair)((bits)a & INT64_MAX);
}

/* ---- Placing a child ---- */

/* False if a child lies outside the tile. Otherwise finds whether it may reach outside. A hull that
 * is not finite passes. */
ALWAYS_INLINE bool meets_tile(const struct descent *descent, const struct descent_level *parent,
                              const struct compact_hull *hull, bool *is_cut) {
    pair center = pair_of(parent->world[3]) - descent->middle;
    pair half = {0, 0};
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++) {
        center += pair_of(parent->world[i]) * (double)hull->center[i];
        half += pair_abs(pair_of(parent->world[i])) * (double)hull->half[i];
    }
    pair beyond = pair_abs(center) - descent->reach;
    pair nearest = beyond - half;
    pair farthest = beyond + half;
    *is_cut = !((farthest[0] < 0) & (farthest[1] < 0));
    return !((nearest[0] > 0) | (nearest[1] > 0));
}

ALWAYS_INLINE void place_level(struct descent_level *restrict level, const struct pose *pose,
                               uint32_t instance, const struct fmt_node *node) {
    const struct descent_level *parent = level - 1;
    const vec4 *rows = pose->top_rows[instance];
    double_quad x = parent->world[0];
    double_quad y = parent->world[1];
    double_quad z = parent->world[2];
    level->world[0] = x * rows[0].x + y * rows[1].x + z * rows[2].x;
    level->world[1] = x * rows[0].y + y * rows[1].y + z * rows[2].y;
    level->world[2] = x * rows[0].z + y * rows[1].z + z * rows[2].z;
    level->world[3] = x * rows[0].w + y * rows[1].w + z * rows[2].w + parent->world[3];
    fmt_tuple color =
        node->color != FMT_NONE ? node->color : pose->tables->instances[instance].color;
    level->color = color != FMT_NONE ? color : parent->color;
    level->opacity =
        pose->tables->opacities_count == 0 ? 1 : parent->opacity * pose_opacity(pose, instance);
}

ALWAYS_INLINE void find_clip(const struct descent *descent, const struct descent_level *level,
                             pair clip[4]) {
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        clip[i] = pair_of(level->world[i]) * descent->scale;
    }
    clip[3] += descent->shift;
}

ALWAYS_INLINE vec3 color_of(const struct descent *descent, const struct descent_level *level) {
    return color_clamp(pose_color(descent->pose, level->color, (vec3){1, 1, 1}));
}

/* ---- Meshes ---- */

/* Whether it is just faces, in the colour that it inherits. */
ALWAYS_INLINE bool is_plain(const struct fmt_node *node, const struct fmt_mesh *mesh) {
    return (node->material & mesh->colors) == FMT_NONE &&
           (mesh->line_count | mesh->point_count) == 0;
}

ALWAYS_INLINE bool is_finite(const struct descent_level *level) {
    const double_quad *world = level->world;
    double_quad zeros = (world[0] + world[1] + world[2] + world[3]) * 0;
    return zeros[0] + zeros[1] + zeros[2] == 0;
}

ALWAYS_INLINE enum outcome paint_mesh(const struct descent *descent,
                                      const struct descent_level *level,
                                      const struct fmt_node *node, const struct pose_node *state) {
    const struct fmt_tables *tables = descent->pose->tables;
    struct brush *brush = &descent->painter->brush;
    pair clip[4];
    find_clip(descent, level, clip);
    uint32_t form = node->first;
    if (approximation_exists(tables, node)) {
        const mat4 rows = {{{clip[0][0], clip[1][0], clip[2][0], clip[3][0]},
                            {clip[0][1], clip[1][1], clip[2][1], clip[3][1]},
                            {0, 0, 0, 0},
                            {0, 0, 0, 1}}};
        form = brush_choose_form(brush, node, state, &rows);
    }
    struct placement placement;
    memcpy(&placement, clip, sizeof placement);
    return is_plain(node, &tables->meshes[form]) && is_finite(level) &&
                   brush_fill_boundary(brush, form, &placement,
                                       paint_color(color_of(descent, level), level->opacity, false))
               ? OUTCOME_DONE
               : OUTCOME_GENERAL;
}

/* ---- Dots ---- */

/* As pixels_across < 1, without its square roots. */
ALWAYS_INLINE bool is_within_pixel(const struct descent *descent, const pair clip[4],
                                   const struct hull *hull) {
    vec3 half = hull->half;
    vec3 spans = hull_flatten(hull, (vec3){1, 1, 1});
    pair by_box =
        pair_abs(clip[0]) * half.x + pair_abs(clip[1]) * half.y + pair_abs(clip[2]) * half.z;
    pair squared =
        clip[0] * clip[0] * spans.x + clip[1] * clip[1] * spans.y + clip[2] * clip[2] * spans.z;
    pair radius = descent->size * hull->radius;
    __auto_type is_within = (by_box * descent->size < 1) | (squared * radius * radius < 1);
    return (is_within[0] & is_within[1]) && hull_is_bounded(hull);
}

static uint32_t find_dot_color(struct descent *descent, const struct descent_level *level,
                               uint32_t node) {
    struct dots *dots = &descent->painter->dots;
    const struct prefiltered *subtree = prefilter_find(&dots->prefilter, node, LOD_FULL);
    return subtree != NULL && dots_are_plain(dots, subtree)
               ? paint_color(dots_plain_color(subtree, color_of(descent, level)), 1, false)
               : 0;
}

ALWAYS_INLINE enum outcome paint_dot(struct descent *descent, const struct descent_level *level,
                                     const pair clip[4], uint32_t node) {
    const struct pose *pose = descent->pose;
    struct known_dot *known = &descent->known_dots[(node + level->color) % KNOWN_DOTS];
    if (known->node != &pose->tables->nodes[node] || known->inherited != level->color) {
        *known = (struct known_dot){&pose->tables->nodes[node], level->color,
                                    find_dot_color(descent, level, node)};
    }
    if (known->color == 0 || level->opacity != 1) {
        return OUTCOME_GENERAL;
    }
    vec3 own = pose->nodes[node].hull.center;
    pair center = clip[0] * own.x + clip[1] * own.y + clip[2] * own.z + clip[3];
    pair at = (1 + center * (pair){1, -1}) * 0.5 * descent->size;
    struct tile_painter *painter = descent->painter;
    const struct region *tile = &painter->region;
    if (at[0] >= tile->x && at[0] < tile->x + tile->width && at[1] >= tile->y &&
        at[1] < tile->y + tile->height) {
        canvas_set_pixel(&painter->canvas, (int)at[0], painter->cull.height - 1 - (int)at[1],
                         known->color);
    }
    return OUTCOME_DONE;
}

/* ---- The walk ---- */

/* A tile meets scattered groups, whose matrices another core may have just written. */
ALWAYS_INLINE void prefetch_children(const struct pose *pose, const struct fmt_node *group) {
    size_t count = group->count < PREFETCHED_CHILDREN ? group->count : PREFETCHED_CHILDREN;
    prefetch_lines(&pose->tables->instances[group->first], count * sizeof(struct fmt_instance));
    prefetch_lines(&pose->top_rows[group->first], count * sizeof *pose->top_rows);
}

ALWAYS_INLINE enum outcome visit(struct descent *descent, struct descent_level *level,
                                 uint32_t instance) {
    const struct pose *pose = descent->pose;
    uint32_t child = pose->tables->instances[instance].child;
    const struct fmt_node *node = &pose->tables->nodes[child];
    const struct pose_node *state = &pose->nodes[child];
    const struct pose_instance *placed = &pose->instances[instance];
    if (placed->lod != LOD_FULL || placed->projective || state->traits.facing) {
        return OUTCOME_GENERAL;
    }
    place_level(level, pose, instance, node);
    if (node->kind != FMT_GROUP) {
        return node->kind == FMT_MESH ? paint_mesh(descent, level, node, state) : OUTCOME_GENERAL;
    }
    if (state->shapes >= SPECK_LEAST_SHAPES && !descent->painter->cull.exact) {
        pair clip[4];
        find_clip(descent, level, clip);
        if (is_within_pixel(descent, clip, &state->hull)) {
            return paint_dot(descent, level, clip, child);
        }
    }
    if (state->traits.compound && node->count > 1 && level->opacity < 1) {
        return OUTCOME_GENERAL;
    }
    prefetch_children(pose, node);
    level->next = node->first;
    level->end = node->first + node->count;
    descent->walk.visits += state->traits.compound ? 0 : node->count;
    return OUTCOME_ENTERED;
}

static scene_status paint_generally(struct descent *descent, uint32_t depth) {
    struct walk *walk = &descent->walk;
    walk->at = descent->placed == 0 ? NULL : &walk->frames[descent->placed - 1];
    while (descent->placed <= depth) {
        walk_descend(walk, descent->painter->levels[++descent->placed].instance);
    }
    return tile_paint_subtree(descent->painter, walk);
}

static void begin(struct descent *descent, struct tile_painter *painter) {
    const struct cull *cull = &painter->cull;
    const vec4 *rows = cull->clip->row;
    struct frustum tile =
        frustum_of_region(&painter->region, cull->width, cull->height, PICTURE_MARGIN);
    *descent = (struct descent){painter,
                                cull->pose,
                                {rows[0].x, rows[1].y},
                                {rows[0].w, rows[1].w},
                                {cull->width, cull->height},
                                .walk = walk_start(cull->pose, cull->frames, WALK_GEOMETRY)};
    pair low = {tile.left, tile.bottom};
    pair high = {tile.right, tile.top};
    descent->middle = ((low + high) / 2 - descent->shift) / descent->scale;
    descent->reach = pair_abs((high - low) / 2 / descent->scale);
    descent->walk.facing = cull->facing;
    descent->walk.visits = 1;
    uint32_t root = fmt_root_instance(cull->pose->tables);
    painter->levels[0] = (struct descent_level){
        {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}, 1, FMT_NONE, .next = root, .end = root + 1};
}

scene_status descend(struct tile_painter *painter) {
    struct descent descent;
    begin(&descent, painter);
    const struct pose *pose = descent.pose;
    bool highlights = painter->frame->highlight.paths.count > 0;
    scene_status status = SCENE_OK;
    for (struct descent_level *parent = painter->levels; status == SCENE_OK;) {
        uint32_t depth = (uint32_t)(parent - painter->levels);
        if (parent->next == parent->end) {
            if (depth == 0) {
                break;
            }
            parent--;
            continue;
        }
        struct descent_level *level = parent + 1;
        uint32_t instance = level->instance = parent->next++;
        level->is_cut = depth == 0; /* the root has no hull in the world */
        if (!pose->instances[instance].has_geometry ||
            (parent->is_cut &&
             !meets_tile(&descent, parent, &pose->hulls[instance], &level->is_cut))) {
            continue;
        }
        descent.placed = depth < descent.placed ? depth : descent.placed;
        enum outcome outcome = highlights ? OUTCOME_GENERAL : visit(&descent, level, instance);
        if (outcome == OUTCOME_ENTERED) {
            parent = level;
            status = descent.walk.visits > painter->cull.max_nodes ? SCENE_ERROR_NODES : SCENE_OK;
        } else {
            status = outcome == OUTCOME_DONE ? tile_check_work(painter)
                                             : paint_generally(&descent, depth);
        }
    }
    return status;
}
