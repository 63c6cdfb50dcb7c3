/* Moves a stream's rays into the frame that is searched. Only wavefront.c includes it. */
#ifndef RUNTIME_STREAM_START_H
#define RUNTIME_STREAM_START_H

#include "runtime/stream/state.h"

ALWAYS_INLINE void store_floats(float *to, double_quad values) {
    *(float_quad *)to = __builtin_convertvector(values, float_quad);
}

/* As float_above, before it is narrowed. */
ALWAYS_INLINE double_quad round_up(double_quad values) {
    return values + (double_quad_abs(values) * (4 * FLT_EPSILON) + FLT_MIN);
}

ALWAYS_INLINE vec3_quad turn(const mat4 *m, vec3_quad a) {
    return (vec3_quad){vec3_quad_dot(vec3_quad_all(vec4_xyz(m->row[0])), a),
                       vec3_quad_dot(vec3_quad_all(vec4_xyz(m->row[1])), a),
                       vec3_quad_dot(vec3_quad_all(vec4_xyz(m->row[2])), a)};
}

/* As slabs_init, for four rays. Gives a bit for each that passes near enough for floats. */
ALWAYS_INLINE unsigned start_slabs(struct stream *stream, size_t first, vec3_quad origin,
                                   vec3_quad direction, double padding) {
    typedef uint32_t octant_quad __attribute__((vector_size(sizeof(float_quad)), aligned(4)));
    const double_quad origins[] = {origin.x, origin.y, origin.z};
    const double_quad directions[] = {direction.x, direction.y, direction.z};
    double_quad distance =
        double_quad_abs(origin.x) + double_quad_abs(origin.y) + double_quad_abs(origin.z);
    octant_quad offsets = {0};
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; axis++) {
        double_quad margin = slab_margin(origins[axis], distance, directions[axis], padding);
        float_quad inverse = slab_inverse(directions[axis]);
        double_quad slope = -__builtin_convertvector(inverse, double_quad);
        store_floats(&stream->entry_offsets[axis][first], (origins[axis] + margin) * slope);
        store_floats(&stream->exit_offsets[axis][first], (origins[axis] - margin) * slope);
        *(float_quad *)&stream->inverse_directions[axis][first] = inverse;
        offsets += (octant_quad)(inverse < 0) & (uint32_t)(sizeof(struct octant) << axis);
    }
    *(octant_quad *)&stream->octant_offsets[first] = offsets;
    return quad_lanes(distance < WAVEFRONT_REACH);
}

ALWAYS_INLINE unsigned start_quad(struct stream *stream, size_t first, vec3 anchor) {
    const struct stream_target *target = stream->target;
    const struct stream_ray *rays = &stream->query->rays[first];
    vec4_quad start =
        quad_gather(&rays[0].origin, &rays[1].origin, &rays[2].origin, &rays[3].origin);
    vec4_quad way =
        quad_gather(&rays[0].direction, &rays[1].direction, &rays[2].direction, &rays[3].direction);
    vec3_quad origin = start.xyz;
    vec3_quad direction = way.xyz;
    double_quad s_per_t = quad_all(1);
    double_quad t_per_s = s_per_t;
    if (!target->pose->trunk.is_identity) {
        origin = turn(&target->inverse, vec3_quad_sub(origin, vec3_quad_all(target->offset)));
        direction = turn(&target->inverse, direction);
        s_per_t = quad_sqrt(vec3_quad_dot(direction, direction));
        t_per_s = 1 / s_per_t;
        direction = vec3_quad_scale(direction, t_per_s);
    }
    origin = vec3_quad_sub(origin, vec3_quad_all(anchor));
    double_quad s_start = vec3_quad_dot(origin, direction);
    double_quad s_min = quad_max(s_start + start.w * s_per_t, quad_all(-FLT_MAX / 2));
    double_quad s_max = quad_min(s_start + way.w * s_per_t, quad_all(FLT_MAX / 2));
    origin = vec3_quad_add_scaled(origin, -s_start, direction);
    struct wavefront_line *lines = &stream->lines[first];
    quad_scatter(&lines->origin, sizeof *lines, quad_first_lanes(QUAD), origin, s_min);
    quad_scatter(&lines->direction, sizeof *lines, quad_first_lanes(QUAD), direction, s_max);
    *(double_quad *)&stream->ts_at_origin[first] = -s_start * t_per_s;
    *(double_quad *)&stream->ts_per_s[first] = t_per_s;
    store_floats(&stream->s_mins[first], -round_up(-s_min));
    store_floats(&stream->s_maxes[first], round_up(s_max));
    return start_slabs(stream, first, origin, direction, origin_padding(anchor));
}

static void start_rays(struct stream *stream, vec3 anchor, struct wavefront_queue *nodes) {
    const uint32_t end = (uint32_t)stream->query->count;
    const uint32_t root = stream->target->root;
    struct stream_hit *hits = stream->hits;
    for (uint32_t ray = 0; ray < end; ray++) {
        hits[ray].outcome = STREAM_MISS;
        nodes->rays[ray] = ray;
        nodes->references[ray] = root;
    }
    nodes->count = end;
    memcpy(stream->tops, stream->bottoms, end * sizeof *stream->tops);
    for (uint32_t first = 0; first < end; first += QUAD) {
        unsigned are_far = ~start_quad(stream, first, anchor) & quad_first_lanes(end - first);
        for (; are_far != 0; are_far &= are_far - 1) {
            /* With its stack full, it is deferred at the root. */
            stream->tops[first + (uint32_t)__builtin_ctz(are_far)] += WAVEFRONT_STACK - OCTET - 1;
        }
    }
}

static void start_shears(struct stream *stream, double reach, double padding) {
    for (size_t ray = 0; ray < stream->query->count; ray++) {
        const struct wavefront_line *line = &stream->lines[ray];
        stream->shears[ray] = shear_of((const double_quad *)&line->origin,
                                       (const double_quad *)&line->direction, reach, padding);
    }
}

#endif
