/* One traversal serves the three queries. An instance moves the ray into its child's frame and asks
 * the child; a group asks those of its instances whose hulls the ray meets. A stack of levels
 * stands in for recursion, since a path may have thousands of steps. World matrices are worked out
 * only for what is hit, and only if the query wants them. */
#include "runtime/pose/bvh.h"
#include "runtime/ray/shapes.h"

#include <stdlib.h>

/* A facing leaf's matrix depends on all of its path, so the ray comes to it from the world. */
__attribute__((cold)) static void turn_ray(struct traversal *traversal, struct local_ray *ray) {
    const struct walk_frame *frame = current_frame(traversal);
    struct local_ray world;
    start_ray(&traversal->query->ray, &world);
    move_ray(&world, frame->world.row, frame->projective ? &frame->world.row[3] : NULL, ray);
}

/* Makes an instance's child the node at hand. */
ALWAYS_INLINE void step_to(struct traversal *traversal, uint32_t depth, uint32_t instance) {
    struct ray_hit *hit = &traversal->hit;
    traversal->scratch->path[depth] = instance;
    traversal->placed = traversal->placed < depth ? traversal->placed : depth;
    hit->depth = depth;
    hit->node = traversal->pose->tables->instances[instance].child;
    hit->state = &traversal->pose->nodes[hit->node];
    hit->repeat = hit->repeat && hit->state->traits.part;
}

/* ---- Leaves ---- */

ALWAYS_INLINE bool is_suspect(const struct local_ray *ray) {
    double_quad zeros = (ray->x + ray->y + ray->z + ray->w) * 0; /* unless one is not finite */
    return ray->projective || double_quad_above(zeros + 1, zeros) != 0xF;
}

ALWAYS_INLINE void visit_leaf(struct traversal *traversal, enum fmt_node_kind kind, bool as_box) {
    struct ray_hit *hit = &traversal->hit;
    const struct pose_node *state = hit->state;
    if (traversal->goal == COUNT_NODES || box_is_empty(&state->box) ||
        (hit->lod != LOD_FULL && traversal->query->faces_only) ||
        (is_suspect(hit->ray) && !is_placed_well(traversal))) {
        return;
    }
    hit->kind = as_box ? RAY_HIT_BOX : RAY_HIT_SHAPE;
    if (as_box || kind == FMT_CUBE) {
        triangles_of_box(&state->box, intersect_triangle, traversal);
    } else if (kind == FMT_SPHERE) {
        intersect_sphere(traversal, state->hull.radius);
    } else {
        intersect_mesh(traversal, hit->node);
    }
}

/* ---- Groups ---- */

/* True if the group counts as a speck, whether hit or missed. */
ALWAYS_INLINE bool visit_as_speck(struct traversal *traversal, const struct pose_node *state) {
    const double allowance = 4; /* perspective can make a hull look a few times narrower */
    const struct ray_query *query = traversal->query;
    struct ray_hit *hit = &traversal->hit;
    const struct local_ray *ray = hit->ray;
    if (query->speck == NULL || state->shapes < SPECK_LEAST_SHAPES) {
        return false;
    }
    double_quad center = ray_at(ray, state->hull.center);
    double widest =
        allowance * (query->ray.radius * center[RAY_W] + query->ray.spread * center[RAY_ALONG]);
    /* A hull's reach is at least 1/√3 of its box's, if its sphere does not cut into its faces. */
    double_quad limit = {2 * widest, 2 * widest, INFINITY, INFINITY};
    if (double_quad_above(ray_reach(ray, state->hull.half), limit) != 0) {
        return false;
    }
    hit->kind = RAY_HIT_SPECK;
    hit->frame = query->frameless ? NULL : current_frame(traversal);
    enum speck_verdict verdict = query->speck(hit, query->context);
    if (verdict == SPECK_HIT && traversal->goal != COUNT_NODES) {
        cross_at(traversal, state->hull.center, FMT_NONE, 0, 0);
    }
    return verdict != SPECK_TOO_LARGE;
}

/* Pushes the children whose boxes the ray's planes cut: the first in tree order last, or else the
 * nearest last among each few. The test is written so that a NaN passes. */
ALWAYS_INLINE void scan_children(struct traversal *traversal, const struct fmt_node *group,
                                 bool wide, struct ray_candidate **top) {
    const struct pose *pose = traversal->pose;
    const struct ray *world = &traversal->query->ray;
    const struct local_ray *ray = traversal->hit.ray;
    const double_quad least = {0, 0, ray->projective ? -INFINITY : world->t_min, -INFINITY};
    const double_quad most = {0, 0, ray->projective ? INFINITY : traversal->t_max, INFINITY};
    const bool near_first = traversal->goal <= FIND_ANY && !ray->projective;
    const struct ray_candidate *first = *top;
    for (uint32_t i = group->first + group->count; i-- > group->first;) {
        if (!pose->instances[i].has_geometry) {
            continue;
        }
        double_quad center = ray_at(ray, vec3_from_floats(pose->hulls[i].center));
        double_quad reach = ray_reach(ray, vec3_from_floats(pose->hulls[i].half));
        if (wide) {
            double_quad far = center + reach;
            reach += (double_quad){1, 1, 0, 0} *
                     (world->radius * far[RAY_W] + world->spread * far[RAY_ALONG]);
        }
        double_quad low = center - reach;
        if ((double_quad_above(low, most) | double_quad_above(least, center + reach)) == 0) {
            first += *top - first > BVH_LANES;
            insert_candidate(
                first, (*top)++,
                (struct ray_candidate){i, near_first ? float_below(low[RAY_ALONG]) : -INFINITY});
        }
    }
    traversal->scratch->work.boxes += group->count;
    traversal->scratch->work.steps += group->count / BVH_LANES;
}

ALWAYS_INLINE void count_nodes(struct traversal *traversal, uint64_t opened) {
    traversal->scratch->work.boxes += opened * BVH_LANES;
    traversal->scratch->work.steps += opened;
}

static int compare_candidates(const void *left, const void *right) {
    uint32_t a = ((const struct ray_candidate *)left)->reference;
    uint32_t b = ((const struct ray_candidate *)right)->reference;
    return (a < b) - (a > b);
}

/* A pick comes alone, so it mostly waits for memory, and it visits all that it lists. */
ALWAYS_INLINE void prefetch_instance(const struct pose *pose, uint32_t instance) {
    uint32_t child = pose->tables->instances[instance].child;
    __builtin_prefetch(&pose->instances[instance]);
    prefetch_lines(pose->top_rows[instance], sizeof *pose->top_rows);
    __builtin_prefetch(&pose->tables->nodes[child].first);
    prefetch_lines(&pose->nodes[child], sizeof *pose->nodes);
}

/* A small group's BVH is a few nodes in a row. */
ALWAYS_INLINE void prefetch_group(const struct pose *pose, const struct fmt_node *group,
                                  uint32_t root) {
    if (group->count <= 2 * BVH_LANES) {
        prefetch_lines(pose_bvh_node(pose, root), (size_t)3 * sizeof(struct bvh_node));
        prefetch_lines(&pose->tables->instances[group->first],
                       group->count * sizeof(struct fmt_instance));
    }
}

/* Replaces the nodes among a level's candidates with the instances in them, the first one last. */
static struct ray_candidate *list_in_tree_order(struct traversal *traversal,
                                                struct ray_level *level,
                                                struct ray_candidate *top) {
    const struct spread_slabs spread = slabs_spread(&level->slabs);
    uint64_t opened = 0;
    for (struct ray_candidate *next = level->first; next < top;) {
        uint32_t leaf =
            slabs_descend(&level->slabs, &spread, level->slabs.wide,
                          traversal->pose->bvh_nodes.items, next->reference, &top, &opened);
        if (leaf == FMT_NONE) {
            *next = *--top;
        } else {
            *next++ = (struct ray_candidate){leaf, -INFINITY};
            prefetch_instance(traversal->pose, leaf);
        }
    }
    count_nodes(traversal, opened);
    if (top - level->first > 1) {
        qsort(level->first, (size_t)(top - level->first), sizeof *top, compare_candidates);
    }
    level->has_slabs = false;
    return top;
}

/* The search is as wide as the footprint only where there may be a speck for it to find. */
ALWAYS_INLINE void enter_group(struct traversal *traversal, struct ray_level *level,
                               const struct fmt_node *group, const struct pose_node *state,
                               struct ray_candidate **top) {
    const struct ray_query *query = traversal->query;
    uint32_t root = pose_bvh_root(traversal->pose, state);
    bool wide = query->speck != NULL && !query->thin && state->shapes >= SPECK_LEAST_SHAPES &&
                state->visits > group->count + 1;
    traversal->scratch->work.nodes += state->traits.compound ? 0 : group->count;
    if (traversal->goal >= FIND_ALL && root != FMT_NONE) {
        prefetch_group(traversal->pose, group, root);
    }
    level->first = *top;
    level->has_slabs = root != FMT_NONE &&
                       slabs_init(&level->slabs, current_line(traversal, (vec3){0, 0, 0}), FLT_MIN);
    if (!level->has_slabs) {
        scan_children(traversal, group, wide, top);
        return;
    }
    if (wide) {
        slabs_widen(&level->slabs, &level->ray,
                    vec4_add_scaled(vec4_scale(ray_plane(&level->ray, RAY_W), query->ray.radius),
                                    query->ray.spread, ray_plane(&level->ray, RAY_ALONG)));
    }
    slabs_set_range(&level->slabs, query->ray.t_min, level->t_max = traversal->t_max);
    *(*top)++ = (struct ray_candidate){root, -INFINITY};
    if (traversal->goal >= FIND_ALL) {
        *top = list_in_tree_order(traversal, level, *top);
    }
}

__attribute__((noinline)) static void report_ball(struct traversal *traversal,
                                                  const struct ray_level *level, uint32_t instance,
                                                  struct chord chord) {
    const struct ray *ray = &traversal->query->ray;
    const struct ray_line *line = &level->slabs.line;
    const vec4 *ball = &traversal->pose->balls[instance];
    struct ray_hit *hit = &traversal->hit;
    double half = sqrt(chord.squared);
    vec3 size = ball_size(ball);
    step_to(traversal, level->depth + 1, instance);
    hit->kind = RAY_HIT_SHAPE;
    hit->lod = LOD_FULL;
    hit->ball = ball;
    hit->triangle = FMT_NONE;
    hit->u = hit->v = 0;
    hit->ray = level->has_ray ? &level->ray : NULL;
    hit->error = level->has_ray ? error_within(&level->ray, size)
                                : error_in_world(ray->origin, size) * ray->t_per_length;
    for (int end = 0; end < 2 && !traversal->stopped; end++) {
        double s = end == 0 ? chord.middle - half : chord.middle + half;
        hit->t = line->t_at_origin + s * line->t_per_s;
        if (hit->t >= ray->t_min && hit->t <= traversal->t_max) {
            double_quad point = line->origin + line->direction * s;
            hit->point = (vec3){point[0], point[1], point[2]};
            report(traversal);
        }
    }
}

/* Tests a sphere that is round in its group's frame without entering it. False if it is missed. */
ALWAYS_INLINE bool visit_ball(struct traversal *traversal, struct ray_level *level,
                              uint32_t instance) {
    struct slabs *slabs = &level->slabs;
    const struct ray_query *query = traversal->query;
    struct chord chord = line_chord(&slabs->line, &traversal->pose->balls[instance]);
    if (!chord_ends_within(chord, (query->ray.t_min - slabs->line.t_at_origin) * slabs->s_per_t,
                           (traversal->t_max - slabs->line.t_at_origin) * slabs->s_per_t)) {
        return false;
    }
    if (traversal->goal == FIND_ANY && query->filter == NULL) {
        traversal->found = traversal->stopped = true;
        return true;
    }
    report_ball(traversal, level, instance, chord);
    traversal->scratch->work.steps++;
    slabs->s_max = slabs_s_at(slabs, level->t_max = traversal->t_max, 1);
    return true;
}

/* The next instance of a group that is searched by its BVH, or FMT_NONE. That is opened only as far
 * as it must be, and what lies beyond a hit that was found meanwhile is dropped. */
ALWAYS_INLINE uint32_t next_in_bvh(struct traversal *traversal, struct ray_level *level, bool wide,
                                   struct ray_candidate **top) {
    struct slabs *slabs = &level->slabs;
    const struct spread_slabs spread = slabs_spread(slabs);
    const struct ray_candidate *first = level->first;
    const struct bvh_node *nodes = traversal->pose->bvh_nodes.items;
    const vec4 *balls = traversal->pose->balls;
    bool tests_balls =
        traversal->query->frameless && slabs->line.t_follows_s && level->lod == LOD_FULL;
    uint32_t instance = FMT_NONE;
    uint64_t opened = 0;
    if (level->t_max != traversal->t_max) {
        slabs->s_max = slabs_s_at(slabs, level->t_max = traversal->t_max, 1);
    }
    while (*top > first) {
        if ((--*top)->entry > slabs->s_max) {
            continue;
        }
        uint32_t leaf = slabs_descend(slabs, &spread, wide, nodes, (*top)->reference, top, &opened);
        if (leaf == FMT_NONE) {
            continue;
        }
        if (!tests_balls || balls[leaf].w < 0) {
            instance = leaf;
            break;
        }
        if (visit_ball(traversal, level, leaf) && traversal->stopped) {
            break;
        }
    }
    count_nodes(traversal, opened);
    return instance;
}

ALWAYS_INLINE uint32_t next_child(struct traversal *traversal, struct ray_level *level,
                                  struct ray_candidate **top) {
    if (level->has_slabs) {
        return level->slabs.wide ? next_in_bvh(traversal, level, true, top)
                                 : next_in_bvh(traversal, level, false, top);
    }
    while (*top > level->first) {
        if (!((--*top)->entry > traversal->t_max)) {
            return (*top)->reference;
        }
    }
    return FMT_NONE;
}

/* ---- Instances ---- */

/* Makes the instance's child the node at hand, at the level below `above`, by a matrix with these
 * top rows. True if that is a group, which it has entered. */
ALWAYS_INLINE bool visit_instance(struct traversal *traversal, struct ray_level *above,
                                  uint32_t depth, uint32_t instance, const vec4 rows[3],
                                  struct ray_candidate **top) {
    const struct pose *pose = traversal->pose;
    struct ray_level *level = above + 1;
    struct ray_hit *hit = &traversal->hit;
    struct pose_instance placed = pose->instances[instance];
    step_to(traversal, depth, instance);
    const struct fmt_node *node = &pose->tables->nodes[hit->node];
    const struct pose_node *state = hit->state;
    traversal->scratch->work.steps++;
    hit->ray = &level->ray;
    hit->lod = level->lod = placed.lod < above->lod ? placed.lod : above->lod;
    if (!above->has_ray) {
        start_ray(&traversal->query->ray, traversal->in_world ? &level->ray : &above->ray);
        above->has_ray = true;
    }
    if (traversal->in_world) {
        /* The trunk's matrix would change nothing. */
    } else if (state->traits.facing) {
        turn_ray(traversal, &level->ray);
    } else if (placed.projective) {
        move_ray(&above->ray, rows, &pose->bottom_rows[instance], &level->ray);
    } else {
        move_ray(&above->ray, rows, NULL, &level->ray);
    }
    if (placed.lod == LOD_BOX || node->kind != FMT_GROUP) {
        visit_leaf(traversal, node->kind, placed.lod == LOD_BOX);
        return false;
    }
    if (visit_as_speck(traversal, state)) {
        return false;
    }
    level->depth = depth;
    level->has_ray = true;
    enter_group(traversal, level, node, state, top);
    return true;
}

/* Enters the trunk's end with no planes, if it has the world's frame and a BVH. */
ALWAYS_INLINE bool enter_world(struct traversal *traversal, struct ray_level *level,
                               struct ray_candidate **top) {
    const struct pose *pose = traversal->pose;
    const struct ray *ray = &traversal->query->ray;
    bool is_wide = traversal->query->speck != NULL && !traversal->query->thin;
    if (is_wide || traversal->goal > FIND_ANY || pose->trunk.bvh_root == FMT_NONE ||
        !slabs_init(&level->slabs, world_line(ray, (vec3){0, 0, 0}), FLT_MIN)) {
        return false;
    }
    slabs_set_range(&level->slabs, ray->t_min, level->t_max = ray->t_max);
    level->lod = LOD_FULL;
    level->depth = pose->trunk.length - 1;
    level->has_ray = false;
    level->has_slabs = true;
    level->first = *top;
    *(*top)++ = (struct ray_candidate){pose->trunk.bvh_root, -INFINITY};
    return true;
}

ALWAYS_INLINE void start(struct traversal *traversal) {
    struct ray_scratch *scratch = traversal->scratch;
    scratch->work = (struct ray_work){.nodes = 1};
    scratch->levels->lod = LOD_FULL;
    scratch->levels->has_ray = false;
    traversal->status = SCENE_OK;
    traversal->found = traversal->stopped = traversal->in_world = traversal->hit.repeat = false;
    traversal->t_max = traversal->query->ray.t_max;
    traversal->placed = 0;
    traversal->hit.path = scratch->path;
    traversal->hit.frame = NULL;
}

/* The first level is the world's, whose one child is the root, or else the trunk's end. A pick does
 * not take that shortcut, so that its every bit is the same with and without BVHs. */
void traverse(struct traversal *traversal) {
    const struct pose *pose = traversal->pose;
    const struct ray_query *query = traversal->query;
    struct ray_scratch *scratch = traversal->scratch;
    const uint64_t *spent = query->counts_steps ? &scratch->work.steps : &scratch->work.nodes;
    struct ray_level *level = scratch->levels;
    struct ray_candidate *top = scratch->candidates;
    uint32_t instance = fmt_root_instance(pose->tables);
    const vec4 *rows = pose->top_rows[instance];
    uint32_t depth = 0;
    start(traversal);
    if (!pose->instances[instance].has_geometry) {
        return;
    }
    if (query->frameless && pose->bvh_coverage == BVHS_FOR_ALL && pose->trunk.length > 0) {
        traversal->in_world = pose->trunk.is_identity && query->ray.has_origin;
        memcpy(scratch->path, pose->trunk.path, sizeof pose->trunk.path);
        depth = pose->trunk.length - 1;
        rows = pose->trunk.top_rows;
        instance = pose->trunk.path[depth];
        if (traversal->in_world && enter_world(traversal, level + 1, &top)) {
            instance = FMT_NONE;
        }
    }
    for (;; rows = pose->top_rows[instance], depth = level->depth + 1) {
        level +=
            instance == FMT_NONE || visit_instance(traversal, level, depth, instance, rows, &top);
        traversal->in_world = false;
        if (*spent > query->max_nodes || is_cancelled(query->cancelled)) {
            traversal->status = SCENE_ERROR_NODES;
            return;
        }
        for (instance = FMT_NONE; instance == FMT_NONE; level -= instance == FMT_NONE) {
            if (level == scratch->levels || traversal->stopped) {
                return;
            }
            instance = next_child(traversal, level, &top);
        }
    }
}
