/* Points of surfaces that wait to be shaded, four side by side. */
#ifndef PLAYER_RENDER_TRACE_SHADING_QUEUE_H
#define PLAYER_RENDER_TRACE_SHADING_QUEUE_H

#include "player/render/trace/interaction.h"
#include "runtime/math/quads.h"

enum {
    SHADING_POINTS = 64
};

/* How a ray comes to a point. */
struct arrival {
    vec3 direction; /* a unit vector */
    vec3 weight;    /* of what it sees there, in its pixel */
    double half_pixel, spread;
    uint32_t pixel;
    int depth;
};

/* The fields of four interactions, arrivals and materials. */
struct shading_quad {
    vec3_quad point, face, normal, color;
    double_quad error;
    vec3_quad incoming, weight;
    double_quad half_pixel, spread;
    const struct snapshot_shape *shapes[QUAD];
    uint32_t pixels[QUAD];
    int depths[QUAD];
    quad_mask is_smooth;
    vec3_quad bulges[2];
};

struct shading_queue {
    struct shading_quad quads[SHADING_POINTS / QUAD];
    size_t count;
};

/* False if the queue is then full. */
ALWAYS_INLINE bool shading_queue_add(struct shading_queue *queue, const struct interaction *at,
                                     const struct arrival *arrival) {
    struct shading_quad *quad = &queue->quads[queue->count / QUAD];
    size_t lane = queue->count % QUAD;
    vec3_quad_set(&quad->point, lane, at->point);
    vec3_quad_set(&quad->face, lane, at->face);
    vec3_quad_set(&quad->normal, lane, at->normal);
    vec3_quad_set(&quad->color, lane, at->color);
    vec3_quad_set(&quad->incoming, lane, arrival->direction);
    vec3_quad_set(&quad->weight, lane, arrival->weight);
    quad->error[lane] = at->error;
    quad->half_pixel[lane] = arrival->half_pixel;
    quad->spread[lane] = arrival->spread;
    quad->shapes[lane] = at->shape;
    quad->pixels[lane] = arrival->pixel;
    quad->depths[lane] = arrival->depth;
    quad->is_smooth[lane] = -(int)at->is_smooth;
    if (at->is_smooth) {
        vec3_quad_set(&quad->bulges[0], lane, at->bulges[0]);
        vec3_quad_set(&quad->bulges[1], lane, at->bulges[1]);
    }
    return ++queue->count < SHADING_POINTS;
}

#endif
