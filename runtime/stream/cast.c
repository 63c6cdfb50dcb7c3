#include "runtime/stream/stream.h"

#include "runtime/math/cpu.h"
#include "runtime/pose/bvh.h"
#include "runtime/ray/planes.h"
#include "runtime/stream/state.h"

#include <stdlib.h>

/* ---- The target ---- */

/* The square of the Frobenius norm, without the translation. */
static double squared_norm(const mat4 *m) {
    double sum = 0;
    for (size_t i = 0; i < 3; i++) {
        sum += vec3_dot(vec4_xyz(m->row[i]), vec4_xyz(m->row[i]));
    }
    return sum;
}

/* A stream moves rays by an inverse, whose rounding a hit's error covers only if the matrix scales
 * about evenly. The product of the squared norms is 9 if it is quite even, and else more. */
static bool place_target(struct stream_target *target, const struct hull *hull) {
    const vec4 *rows = target->pose->trunk.top_rows;
    const mat4 world = {{rows[0], rows[1], rows[2], {0, 0, 0, 1}}};
    if (!mat4_invert_affine(&world, &target->inverse)) {
        return false;
    }
    vec3 reach = vec3_add(hull_size(hull), vec3_abs(mat4_origin(&target->inverse)));
    target->offset = mat4_origin(&world);
    target->reach = reach.x + reach.y + reach.z;
    return squared_norm(&world) * squared_norm(&target->inverse) < 25 &&
           target->reach < WAVEFRONT_REACH;
}

static bool is_mostly_balls(const struct pose *pose, const struct fmt_node *group) {
    size_t balls = 0;
    size_t others = 0;
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
        if (pose->instances[i].has_geometry) {
            ++*(pose->balls[i].w < 0 ? &others : &balls);
        }
    }
    return balls > others;
}

struct stream_target stream_target_of(const struct pose *pose) {
    const struct trunk *trunk = &pose->trunk;
    struct stream_target target = {.pose = pose};
    if (trunk->length == 0 || !pose->instances[trunk->path[trunk->length - 1]].has_geometry) {
        return target;
    }
    target.instance = trunk->path[trunk->length - 1];
    uint32_t end = pose->tables->instances[target.instance].child;
    const struct fmt_node *node = &pose->tables->nodes[end];
    if (!place_target(&target, &pose->nodes[end].hull)) {
        return target;
    }
    target.mesh = node->kind == FMT_MESH ? pose_mesh_bvh(pose, end) : NULL;
    if (target.mesh != NULL) {
        target.nodes = target.mesh->nodes.items;
        target.root = BVH_INNER;
    } else if (trunk->bvh_root != FMT_NONE && is_mostly_balls(pose, node)) {
        target.nodes = pose->bvh_nodes.items;
        target.root = trunk->bvh_root;
    }
    return target;
}

/* ---- Casting ---- */

/* A ray comes first to the lane whose number has the bits of its backward axes. */
static void fill_octant(struct octant *octant, uint32_t backwards) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t side = backwards >> axis & 1;
        octant->entry_rows[axis] = (3 * side + axis) * BVH_LANES;
        octant->exit_rows[axis] = (3 * (1 - side) + axis) * BVH_LANES;
    }
    for (uint32_t lanes = 0; lanes < COUNT_OF(octant->orders); lanes++) {
        size_t count = 0;
        for (uint32_t rank = BVH_LANES; rank-- > 0;) {
            if (lanes >> (rank ^ backwards) & 1) {
                octant->orders[lanes][count++] = (uint8_t)(rank ^ backwards);
            }
        }
    }
}

struct stream *stream_create(void) {
    struct stream *stream = aligned_alloc(_Alignof(struct stream), sizeof *stream);
    if (stream == NULL) {
        return NULL;
    }
    memset(stream, 0, sizeof *stream);
    stream->has_avx2 = cpu_has_avx2();
    for (uint32_t backwards = 0; backwards < COUNT_OF(stream->octants); backwards++) {
        fill_octant(&stream->octants[backwards], backwards);
    }
    for (uint32_t ray = 0; ray < STREAM_RAYS; ray++) {
        stream->bottoms[ray] = ray * WAVEFRONT_STACK + 1;
        stream->references[stream->bottoms[ray] - 1] = FMT_NONE;
    }
    return stream;
}

uint64_t stream_cast(struct stream *stream, const struct stream_target *target,
                     const struct stream_query *query, struct stream_hit *hits) {
    if (target->nodes == NULL) {
        for (size_t i = 0; i < query->count; i++) {
            hits[i].outcome = STREAM_DEFERRED;
        }
        return 0;
    }
    stream->target = target;
    stream->query = query;
    stream->hits = hits;
    return (stream->has_avx2 ? wavefront_search_avx2 : wavefront_search)(stream);
}

/* ---- A hit ---- */

/* A ball in the world's own frame needs no planes. */
static void measure_hit(const struct pose *pose, const struct ray *ray, vec3 size,
                        struct ray_scratch *scratch, struct ray_hit *hit) {
    if (hit->ball != NULL && pose->trunk.is_identity) {
        hit->ray = NULL;
        hit->error = error_in_world(ray->origin, size) * ray->t_per_length;
        return;
    }
    if (pose->trunk.is_identity) {
        start_ray(ray, &scratch->nearest_ray);
    } else {
        struct local_ray world;
        start_ray(ray, &world);
        move_ray(&world, pose->trunk.top_rows, NULL, &scratch->nearest_ray);
    }
    hit->ray = &scratch->nearest_ray;
    hit->t = ray_at(hit->ray, hit->point)[RAY_ALONG];
    hit->error = error_within(hit->ray, size);
}

void stream_complete_hit(const struct stream_target *target, const struct stream_hit *found,
                         const struct ray *ray, struct ray_scratch *scratch, struct ray_hit *hit) {
    const struct pose *pose = target->pose;
    bool is_ball = target->mesh == NULL;
    uint32_t instance = is_ball ? found->primitive : target->instance;
    hit->depth = pose->trunk.length - !is_ball;
    memcpy(scratch->path, pose->trunk.path, sizeof pose->trunk.path);
    scratch->path[hit->depth] = instance;
    hit->path = scratch->path;
    hit->frame = NULL;
    hit->node = pose->tables->instances[instance].child;
    hit->state = &pose->nodes[hit->node];
    hit->kind = RAY_HIT_SHAPE;
    hit->lod = LOD_FULL;
    hit->repeat = false;
    hit->t = found->t * ray->t_per_length;
    hit->point = found->point;
    hit->ball = is_ball ? &pose->balls[instance] : NULL;
    hit->triangle = is_ball ? FMT_NONE : found->primitive;
    hit->u = is_ball ? 0 : found->u;
    hit->v = is_ball ? 0 : found->v;
    measure_hit(pose, ray, is_ball ? ball_size(hit->ball) : hull_size(&hit->state->hull), scratch,
                hit);
}
