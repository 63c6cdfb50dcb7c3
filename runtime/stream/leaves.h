/* Tests a stream's rays against balls and triangles. Only wavefront.c includes it. */
#ifndef RUNTIME_STREAM_LEAVES_H
#define RUNTIME_STREAM_LEAVES_H

#include "runtime/ray/planes.h"
#include "runtime/ray/triangles.h"
#include "runtime/stream/stacks.h"

/* Deals with a crossing that is in the ray's range. It gives STREAM_HIT if that is the nearest so
 * far, STREAM_MISS if the filter ignores it, and otherwise has ended the ray. A tie is deferred,
 * since only a query knows which of two hits in one place shows. */
ALWAYS_INLINE enum stream_outcome cross(struct stream *stream, uint32_t ray, uint32_t instance,
                                        double s) {
    const struct stream_query *query = stream->query;
    const struct wavefront_line *line = &stream->lines[ray];
    struct stream_hit *hit = &stream->hits[ray];
    double t = stream->ts_at_origin[ray] + s * stream->ts_per_s[ray];
    enum stream_outcome outcome =
        query->filter == NULL
            ? STREAM_HIT
            : query->filter(&(struct stream_crossing){ray, instance, t}, query->context);
    if (outcome == STREAM_MISS) {
        return outcome;
    }
    double slack = 256 * RELATIVE_ERROR * (stream->target->reach + fabs(line->s_min));
    bool is_tied = (hit->outcome == STREAM_HIT) & (s >= line->s_max - 2 * slack);
    if (query->any || outcome == STREAM_DEFERRED || is_tied) {
        end_ray(stream, ray, is_tied ? STREAM_DEFERRED : outcome);
        return STREAM_DEFERRED;
    }
    hit->outcome = STREAM_HIT;
    hit->t = t;
    shorten(stream, ray, min_of(s + slack, line->s_max));
    return STREAM_HIT;
}

/* Lists the items whose rays cross their balls, or whose leaves are no balls. */
static size_t sift_balls(struct stream *stream, struct wavefront_queue *queue) {
    const vec4 *balls = stream->target->pose->balls;
    const struct wavefront_line *lines = stream->lines;
    size_t count = 0;
    octet_fill(queue->references + queue->count, queue->references[0]);
    for (uint32_t i = 0, end = (uint32_t)queue->count; i < end; i += QUAD) {
        const uint32_t *rays = &queue->rays[i];
        const uint32_t *leaves = &queue->references[i];
        vec4_quad ball =
            quad_gather(&balls[leaves[0]], &balls[leaves[1]], &balls[leaves[2]], &balls[leaves[3]]);
        vec4_quad start = quad_gather(&lines[rays[0]].origin, &lines[rays[1]].origin,
                                      &lines[rays[2]].origin, &lines[rays[3]].origin);
        vec4_quad way = quad_gather(&lines[rays[0]].direction, &lines[rays[1]].direction,
                                    &lines[rays[2]].direction, &lines[rays[3]].direction);
        vec3_quad center = vec3_quad_sub(ball.xyz, start.xyz);
        double_quad middle = vec3_quad_dot(center, way.xyz);
        vec3_quad away = vec3_quad_add_scaled(center, -middle, way.xyz);
        double_quad squared = ball.w - vec3_quad_dot(away, away);
        double_quad half = quad_sqrt(double_quad_abs(squared));
        double_quad s = quad_select(middle - half >= start.w, middle - half, middle + half);
        *(double_quad *)&stream->chords[0][i] = s;
        *(double_quad *)&stream->chords[1][i] = middle + half;
        unsigned lanes =
            quad_lanes(((squared > 0) & (s >= start.w) & (s <= way.w)) | (ball.w < 0)) &
            quad_first_lanes(end - i);
        const uint8_t *places = stream->octants[BVH_LANES - 1].orders[lanes];
#pragma GCC unroll 4
        for (size_t lane = 0; lane < QUAD; lane++) {
            stream->sifted[count + lane] = i + places[lane];
        }
        count += (size_t)__builtin_popcount(lanes);
    }
    return count;
}

ALWAYS_INLINE void cross_ball(struct stream *stream, uint32_t ray, uint32_t instance, double s,
                              double last) {
    const struct wavefront_line *line = &stream->lines[ray];
    enum stream_outcome outcome = cross(stream, ray, instance, s);
    if (outcome == STREAM_MISS && last > s && last <= line->s_max) {
        outcome = cross(stream, ray, instance, s = last);
    }
    if (outcome == STREAM_HIT) {
        stream->hits[ray].primitive = instance;
        stream->hits[ray].point = vec3_add_scaled(line->origin, s, line->direction);
    }
}

static void test_balls(struct stream *stream, struct wavefront_queue *queue) {
    const vec4 *balls = stream->target->pose->balls;
    const bool ends_at_once = stream->query->any && stream->query->filter == NULL;
    for (size_t i = 0, count = sift_balls(stream, queue); i < count; i++) {
        uint32_t item = stream->sifted[i];
        bool is_ball = balls[queue->references[item]].w >= 0;
        if (ends_at_once || !is_ball) {
            end_ray(stream, queue->rays[item], is_ball ? STREAM_HIT : STREAM_DEFERRED);
        } else {
            cross_ball(stream, queue->rays[item], queue->references[item], stream->chords[0][item],
                       stream->chords[1][item]);
        }
    }
}

ALWAYS_INLINE void cross_triangle(struct stream *stream, uint32_t ray,
                                  const struct triangle_block *block, int lane) {
    const struct stream_target *target = stream->target;
    const struct wavefront_line *line = &stream->lines[ray];
    const struct shape_mesh *mesh = &target->mesh->mesh;
    vec3 origin = vec3_add(line->origin, vec3_from_doubles(mesh->record->origin));
    vec3 across;
    vec3 up;
    vec3 corners[3];
    ray_axes(line->direction, &across, &up);
    block_corners(mesh, block, lane, corners);
    vec3 a = vec3_sub(corners[0], origin);
    vec3 b = vec3_sub(corners[1], origin);
    vec3 c = vec3_sub(corners[2], origin);
    vec3 areas = vec3_cross((vec3){vec3_dot(a, across), vec3_dot(b, across), vec3_dot(c, across)},
                            (vec3){vec3_dot(a, up), vec3_dot(b, up), vec3_dot(c, up)});
    struct triangle_point found;
    if (!triangle_point_of(corners, areas, &found)) {
        return;
    }
    double s = vec3_dot(vec3_sub(found.point, origin), line->direction);
    if (s >= line->s_min && s <= line->s_max &&
        cross(stream, ray, target->instance, s) == STREAM_HIT) {
        struct stream_hit *hit = &stream->hits[ray];
        hit->primitive = block->triangles[lane];
        hit->u = found.u;
        hit->v = found.v;
        hit->point = found.point;
        __builtin_prefetch(mesh->indices + 3 * (size_t)hit->primitive);
    }
}

/* Lists the items whose rays may meet a triangle of their blocks, with a bit for each of those. */
static size_t sift_blocks(struct stream *stream, const struct wavefront_queue *queue) {
    const struct triangle_block *blocks = stream->target->mesh->blocks.items;
    size_t count = 0;
    for (uint32_t i = 0, end = (uint32_t)queue->count; i < end; i++) {
        unsigned lanes = sift_block(&stream->shears[queue->rays[i]], &blocks[queue->references[i]]);
        stream->sifted[count] = i << BVH_LANES | lanes;
        count += lanes != 0;
    }
    return count;
}

static void test_blocks(struct stream *stream, const struct wavefront_queue *queue) {
    const struct triangle_block *blocks = stream->target->mesh->blocks.items;
    for (size_t i = 0, count = sift_blocks(stream, queue); i < count; i++) {
        uint32_t item = stream->sifted[i] >> BVH_LANES;
        const struct triangle_block *block = &blocks[queue->references[item]];
        for (unsigned lanes = (uint8_t)stream->sifted[i];
             lanes != 0 && block->triangles[__builtin_ctz(lanes)] != FMT_NONE; lanes &= lanes - 1) {
            cross_triangle(stream, queue->rays[item], block, __builtin_ctz(lanes));
        }
    }
}

#endif
