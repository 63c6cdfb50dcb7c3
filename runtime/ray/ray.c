/* One traversal serves the three queries. An instance moves the ray into its child's frame and asks
 * the child; a group asks those of its instances whose hulls the ray meets. A stack of levels
 * stands in for recursion, since a path may have thousands of steps. World matrices are worked out
 * only for what is hit. */
#include "runtime/ray/ray.h"

#include "runtime/math/plane.h"
#include "runtime/ray/shapes.h"
#include "runtime/walk/beam.h"

#include <stdlib.h>

/* One step of the path that is being followed. */
struct ray_level {
    struct local_ray ray;
    uint32_t instance;

    /* A group's children to come are pending[next..end). They may include nodes of its BVH. */
    uint32_t next, end;
    struct beam beam;
};

enum goal {
    FIND_NEAREST,
    FIND_ANY,
    FIND_ALL,
    COUNT_NODES
};

struct traversal {
    struct intersection intersection; /* first, so that its report can find the rest */
    const struct pose *pose;
    const struct ray_query *query;
    struct ray_scratch *scratch;
    enum goal goal;
    ray_visitor *visitor;
    scene_status status;
    uint32_t open;      /* levels that are entered; the node at hand is at this depth */
    uint32_t placed;    /* frames that match the levels */
    struct ray_hit hit; /* the one at hand */
    bool found;
    struct ray_hit nearest;
    uint32_t nearest_depth;
};

struct ray ray_make(vec3 origin, vec3 direction, double t_min, double t_max) {
    /* It shears space along the direction's largest axis, z here, until the ray is that axis. */
    const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    vec3 size = vec3_abs(direction);
    size_t largest = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    vec3 x = axes[(largest + 1) % 3];
    vec3 y = axes[(largest + 2) % 3];
    vec3 z = axes[largest];
    double dz = vec3_dot(direction, z);
    return (struct ray){
        .across = plane_through(origin, vec3_add_scaled(x, -vec3_dot(direction, x) / dz, z)),
        .up = plane_through(origin, vec3_add_scaled(y, -vec3_dot(direction, y) / dz, z)),
        .along = plane_through(origin, vec3_scale(z, 1 / dz)),
        .t_min = t_min,
        .t_max = t_max};
}

bool ray_scratch_init(struct ray_scratch *scratch, const struct fmt_file *file) {
    *scratch = (struct ray_scratch){
        .levels = reallocarray(NULL, file->depth, sizeof *scratch->levels),
        .frames = reallocarray(NULL, file->depth, sizeof *scratch->frames),
        .nearest_path = reallocarray(NULL, file->depth, sizeof *scratch->nearest_path),
        .pending = reallocarray(NULL, file->tables.instances_count, sizeof *scratch->pending)};
    return scratch->levels != NULL && scratch->frames != NULL && scratch->nearest_path != NULL &&
           scratch->pending != NULL;
}

void ray_scratch_free(struct ray_scratch *scratch) {
    free(scratch->levels);
    free(scratch->frames);
    free(scratch->nearest_path);
    free(scratch->pending);
}

/* ---- Hits ---- */

/* The frame of the node at hand, with its world matrix and its ancestors. */
static const struct walk_frame *current_frame(struct traversal *traversal) {
    struct ray_scratch *scratch = traversal->scratch;
    struct walk walk = walk_start(traversal->pose, scratch->frames, WALK_GEOMETRY);
    walk.at = traversal->placed == 0 ? NULL : &scratch->frames[traversal->placed - 1];
    for (; traversal->placed <= traversal->open; traversal->placed++) {
        walk_descend(&walk, scratch->levels[traversal->placed].instance);
    }
    return &scratch->frames[traversal->open];
}

static bool is_placed_well(struct traversal *traversal) {
    return check_placement(traversal->pose, current_frame(traversal), traversal->query->warnings);
}

/* Whether the node at hand comes after the nearest hit's in tree order. */
static bool follows_nearest(const struct traversal *traversal) {
    const struct ray_scratch *scratch = traversal->scratch;
    uint32_t depth = 0;
    while (depth < traversal->open && depth < traversal->nearest_depth &&
           scratch->levels[depth].instance == scratch->nearest_path[depth]) {
        depth++;
    }
    return scratch->levels[depth].instance > scratch->nearest_path[depth];
}

static void keep_if_nearest(struct traversal *traversal) {
    if (traversal->found && traversal->hit.t == traversal->nearest.t &&
        !follows_nearest(traversal)) {
        return;
    }
    traversal->nearest = traversal->hit;
    traversal->nearest_depth = traversal->open;
    traversal->intersection.t_max = traversal->hit.t;
    for (uint32_t i = 0; i <= traversal->open; i++) {
        traversal->scratch->nearest_path[i] = traversal->scratch->levels[i].instance;
    }
}

static void report(struct intersection *intersection, const struct crossing *crossing) {
    struct traversal *traversal = (struct traversal *)intersection;
    const struct ray_query *query = traversal->query;
    struct ray_hit *hit = &traversal->hit;
    if (hit->frame == NULL && hit->kind != RAY_HIT_SPECK && !is_placed_well(traversal)) {
        return;
    }
    *hit = (struct ray_hit){hit->kind,          current_frame(traversal),
                            crossing->t,        crossing->point,
                            crossing->triangle, crossing->u,
                            crossing->v,        hit->repeat};
    if (query->filter != NULL && !query->filter(hit, query->context)) {
        return;
    }
    if (traversal->goal == FIND_NEAREST) {
        keep_if_nearest(traversal);
    } else if (traversal->goal == FIND_ALL) {
        traversal->status = traversal->visitor(hit, query->context);
    }
    traversal->found = hit->repeat = true;
    intersection->stopped = traversal->goal == FIND_ANY || traversal->status != SCENE_OK;
}

/* Gets ready to report the crossings of the node at hand. */
static struct intersection *start_intersection(struct traversal *traversal,
                                               enum ray_hit_kind kind) {
    traversal->hit.kind = kind;
    traversal->hit.frame = NULL;
    traversal->hit.repeat = false;
    traversal->intersection.ray = &traversal->scratch->levels[traversal->open].ray;
    return &traversal->intersection;
}

/* ---- Leaves ---- */

static void visit_leaf(struct traversal *traversal, const struct local_ray *ray, uint32_t node,
                       bool as_box) {
    const struct box *box = &traversal->pose->nodes[node].box;
    bool suspect = ray->projective || !mat4_is_finite(&ray->planes);
    if (traversal->goal == COUNT_NODES || box_is_empty(box) ||
        (suspect && !is_placed_well(traversal))) {
        return;
    }
    if (as_box) {
        intersect_box(start_intersection(traversal, RAY_HIT_BOX), box);
    } else {
        intersect_shape(start_intersection(traversal, RAY_HIT_SHAPE), traversal->pose, node);
    }
}

/* ---- Groups ---- */

/* The plane that gives the footprint's radius. */
static vec4 footprint(const struct ray *world, const struct local_ray *ray) {
    return vec4_add_scaled(vec4_scale(ray->w, world->radius), world->spread, ray->along);
}

static bool is_wholly_behind(vec4 plane, const struct hull *hull) {
    double height = vec4_at(plane, hull->center);
    return height < 0 && height < -hull_reach(hull, vec4_xyz(plane));
}

static bool is_out_of_range(const struct intersection *range, const struct local_ray *ray,
                            const struct hull *hull) {
    return hull_is_bounded(hull) &&
           ((isfinite(range->t_min) &&
             is_wholly_behind(vec4_add_scaled(ray->along, -range->t_min, ray->w), hull)) ||
            (isfinite(range->t_max) &&
             is_wholly_behind(vec4_add_scaled(vec4_scale(ray->w, range->t_max), -1, ray->along),
                              hull)));
}

/* True if the group counts as a speck, whether hit or missed. */
static bool visit_as_speck(struct traversal *traversal, const struct local_ray *ray,
                           const struct pose_node *state) {
    const double allowance = 4; /* perspective can make a hull look a few times narrower */
    const struct ray_query *query = traversal->query;
    if (query->speck == NULL || state->shapes < SPECK_LEAST_SHAPES) {
        return false;
    }
    double widest = allowance * vec4_at(footprint(&query->ray, ray), state->hull.center);
    if (hull_reach(&state->hull, vec4_xyz(ray->across)) > widest ||
        hull_reach(&state->hull, vec4_xyz(ray->up)) > widest) {
        return false;
    }
    enum speck_verdict verdict = query->speck(current_frame(traversal), query->context);
    if (verdict == SPECK_HIT && traversal->goal != COUNT_NODES) {
        intersect_point(start_intersection(traversal, RAY_HIT_SPECK),
                        (struct crossing){.point = state->hull.center, .triangle = FMT_NONE});
    }
    return verdict != SPECK_TOO_LARGE;
}

/* The beam is as wide as the footprint only where there may be a speck for it to find. */
static void aim_beam(const struct traversal *traversal, struct ray_level *level, uint32_t group) {
    const struct pose_node *state = &traversal->pose->nodes[group];
    bool holds_groups = state->visits > traversal->pose->tables->nodes[group].count + 1;
    bool wide =
        traversal->query->speck != NULL && holds_groups && state->shapes >= SPECK_LEAST_SHAPES;
    beam_init(&level->beam, level->ray.across, level->ray.up,
              wide ? footprint(&traversal->query->ray, &level->ray) : (vec4){0, 0, 0, 0});
    if (!level->ray.projective) {
        level->beam.along = level->ray.along;
        level->beam.t_min = traversal->intersection.t_min;
        level->beam.t_max = traversal->intersection.t_max;
    }
}

/* For no more than BVH_LEAST_CHILDREN. */
static void sort_nearest_last(const struct beam *beam, const struct pose *pose, uint32_t *instances,
                              size_t count) {
    double entries[BVH_LEAST_CHILDREN];
    for (size_t i = 0; i < count; i++) {
        uint32_t instance = instances[i];
        double entry = beam_entry(beam, &pose->hulls[instance]);
        size_t place = i;
        for (; place > 0 && entries[place - 1] < entry; place--) {
            entries[place] = entries[place - 1];
            instances[place] = instances[place - 1];
        }
        entries[place] = entry;
        instances[place] = instance;
    }
}

static void enter_group(struct traversal *traversal, struct ray_level *level, uint32_t group) {
    const struct pose *pose = traversal->pose;
    const struct fmt_node *node = &pose->tables->nodes[group];
    struct ray_scratch *scratch = traversal->scratch;
    uint32_t *pending = scratch->pending + node->first;
    uint32_t root = pose_bvh_root(pose, &pose->nodes[group]);
    size_t count = 1;
    aim_beam(traversal, level, group);
    if (traversal->intersection.near_first && root != FMT_NONE) {
        pending[0] = root;
    } else {
        count = beam_find_children(&level->beam, pose, group, pending, &scratch->work.boxes);
        if (traversal->intersection.near_first && count > 1 && count <= BVH_LEAST_CHILDREN) {
            sort_nearest_last(&level->beam, pose, pending, count);
        }
    }
    level->next = node->first;
    level->end = node->first + (uint32_t)count;
    scratch->work.nodes += node->count;
    traversal->open++;
}

/* The next instance of an entered group, or FMT_NONE. Near first, the list is a stack, the BVH is
 * opened only as far as it must be, and what lies beyond a hit found meanwhile is dropped. */
static uint32_t next_child(struct traversal *traversal, struct ray_level *level) {
    const struct pose *pose = traversal->pose;
    uint32_t *pending = traversal->scratch->pending;
    if (!traversal->intersection.near_first) {
        return level->next < level->end ? pending[level->next++] : FMT_NONE;
    }
    if (!level->ray.projective) {
        level->beam.t_max = traversal->intersection.t_max;
    }
    while (level->next < level->end) {
        uint32_t reference = pending[--level->end];
        if (reference & BVH_INNER) {
            level->end += (uint32_t)beam_open_node(&level->beam, pose_bvh_node(pose, reference),
                                                   pending + level->end);
            traversal->scratch->work.boxes += BVH_LANES;
        } else if (!(beam_entry(&level->beam, &pose->hulls[reference]) > level->beam.t_max)) {
            return reference;
        }
    }
    return FMT_NONE;
}

/* ---- Instances ---- */

static void move_ray(const struct pose *pose, uint32_t instance,
                     const struct local_ray *restrict outer, struct local_ray *restrict inner) {
    const vec4 *top = pose->top_rows[instance];
    inner->projective = outer->projective || pose->instances[instance].projective;
    if (inner->projective) {
        mat4 local = pose_local(pose, instance);
        for (size_t i = 0; i < 4; i++) {
            inner->planes.row[i] = vec4_times(outer->planes.row[i], &local);
        }
    } else {
        for (size_t i = 0; i < 3; i++) {
            inner->planes.row[i] = vec4_times_affine(outer->planes.row[i], top);
        }
        inner->w = outer->w;
    }
}

static void visit_instance(struct traversal *traversal, const struct local_ray *outer,
                           uint32_t instance) {
    const struct pose *pose = traversal->pose;
    struct ray_level *level = &traversal->scratch->levels[traversal->open];
    uint32_t child = pose->tables->instances[instance].child;
    bool as_box = pose->instances[instance].lod == LOD_BOX;
    level->instance = instance;
    traversal->placed = traversal->placed < traversal->open ? traversal->placed : traversal->open;
    move_ray(pose, instance, outer, &level->ray);
    if (as_box || pose->tables->nodes[child].kind != FMT_GROUP) {
        visit_leaf(traversal, &level->ray, child, as_box);
    } else if (!is_out_of_range(&traversal->intersection, &level->ray, &pose->nodes[child].hull) &&
               !visit_as_speck(traversal, &level->ray, &pose->nodes[child])) {
        enter_group(traversal, level, child);
    }
}

/* ---- Queries ---- */

static scene_status traverse(struct traversal *traversal) {
    const struct ray *ray = &traversal->query->ray;
    struct ray_scratch *scratch = traversal->scratch;
    uint32_t root = fmt_root_instance(traversal->pose->tables);
    traversal->intersection = (struct intersection){.t_min = ray->t_min,
                                                    .t_max = ray->t_max,
                                                    .near_first = traversal->goal == FIND_NEAREST ||
                                                                  traversal->goal == FIND_ANY,
                                                    .report = report};
    scratch->work = (struct ray_work){.nodes = 1};
    if (traversal->pose->instances[root].has_geometry) {
        const struct local_ray world = {
            .planes = {{ray->across, ray->up, ray->along, {0, 0, 0, 1}}}};
        visit_instance(traversal, &world, root);
    }
    while (traversal->open > 0 && !traversal->intersection.stopped &&
           scratch->work.nodes <= traversal->query->max_nodes) {
        struct ray_level *level = &scratch->levels[traversal->open - 1];
        uint32_t instance = next_child(traversal, level);
        if (instance == FMT_NONE) {
            traversal->open--;
        } else {
            visit_instance(traversal, &level->ray, instance);
        }
    }
    scratch->work.primitives = traversal->intersection.primitives;
    return scratch->work.nodes > traversal->query->max_nodes ? SCENE_ERROR_NODES
                                                             : traversal->status;
}

scene_status ray_nearest(const struct pose *pose, const struct ray_query *query,
                         struct ray_scratch *scratch, struct ray_hit *hit) {
    struct traversal traversal = {
        .pose = pose, .query = query, .scratch = scratch, .goal = FIND_NEAREST};
    scene_status status = traverse(&traversal);
    *hit = traversal.nearest;
    hit->frame = NULL;
    if (status == SCENE_OK && traversal.found) {
        uint32_t shared = 0; /* the frames that are already those of its path */
        while (shared < traversal.placed && shared <= traversal.nearest_depth &&
               scratch->frames[shared].instance == scratch->nearest_path[shared]) {
            shared++;
        }
        for (uint32_t i = shared; i <= traversal.nearest_depth; i++) {
            scratch->levels[i].instance = scratch->nearest_path[i];
        }
        traversal.placed = shared;
        traversal.open = traversal.nearest_depth;
        hit->frame = current_frame(&traversal);
    }
    return status;
}

scene_status ray_any(const struct pose *pose, const struct ray_query *query,
                     struct ray_scratch *scratch, bool *found) {
    struct traversal traversal = {
        .pose = pose, .query = query, .scratch = scratch, .goal = FIND_ANY};
    scene_status status = traverse(&traversal);
    *found = traversal.found;
    return status;
}

scene_status ray_all(const struct pose *pose, const struct ray_query *query,
                     struct ray_scratch *scratch, ray_visitor *visitor) {
    if (pose_root(pose)->visits > (double)query->max_nodes) {
        struct traversal dry_run = {
            .pose = pose, .query = query, .scratch = scratch, .goal = COUNT_NODES};
        if (traverse(&dry_run) != SCENE_OK) {
            return SCENE_ERROR_NODES;
        }
    }
    struct traversal traversal = {
        .pose = pose, .query = query, .scratch = scratch, .goal = FIND_ALL, .visitor = visitor};
    return traverse(&traversal);
}
