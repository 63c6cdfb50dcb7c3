/* Our numbers, as OpenGL takes them. */
#ifndef PLAYER_RENDER_GL_DATA_H
#define PLAYER_RENDER_GL_DATA_H

#include "runtime/math/matrix.h"

#include <stddef.h>

typedef struct {
    float x, y, z, w;
} float4;

static inline float4 float4_of(vec4 v) {
    return (float4){(float)v.x, (float)v.y, (float)v.z, (float)v.w};
}

static inline float4 float4_join(vec3 v, double w) {
    return float4_of((vec4){v.x, v.y, v.z, w});
}

static inline void float4_rows(float4 rows[4], const mat4 *m) {
    for (size_t i = 0; i < 4; i++) {
        rows[i] = float4_of(m->row[i]);
    }
}

static inline const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr): OpenGL's convention */
}

#endif
