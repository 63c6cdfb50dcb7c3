/* Clips triangles and lines, in double precision, to a guard band round the frustum.
 *
 * A rasteriser works in floats or fixed point. Given a corner that lies a million pictures away, it
 * would misplace the part of the edge that shows. */
#ifndef PLAYER_RENDER_CLIP_H
#define PLAYER_RENDER_CLIP_H

#include "runtime/math/vector.h"

#include <stddef.h>

enum {
    CLIP_GUARD_BAND = 2, /* how far it reaches, in normalised device coordinates */
    CLIP_PLANES = 6,
    CLIP_MOST_VERTICES = 3 + CLIP_PLANES
};

struct clip_vertex {
    vec4 position;
    vec3 weights; /* of the triangle's corners, or the line's ends */
};

/* Whether a point of clip space is within the guard band. */
static inline bool clip_contains(vec4 point) {
    return max_of(max_of(fabs(point.x), fabs(point.y)), fabs(point.z)) <= CLIP_GUARD_BAND * point.w;
}

/* Gives the convex polygon that is left, and its number of vertices, which is 0 or at least 3. An
 * edge is cut at the same points in both the triangles that share it. */
size_t clip_triangle(const vec4 corners[3], struct clip_vertex polygon[CLIP_MOST_VERTICES]);

/* False if nothing is left. */
bool clip_line(struct clip_vertex ends[2]);

/* What the corners' values come to at a vertex. */
static inline vec4 clip_blend(const vec4 corners[3], vec3 weights) {
    vec4 sum = vec4_add_scaled(vec4_scale(corners[0], weights.x), weights.y, corners[1]);
    return vec4_add_scaled(sum, weights.z, corners[2]);
}

#endif
