#ifndef RUNTIME_MATH_TRIANGLE_H
#define RUNTIME_MATH_TRIANGLE_H

#include "format/records.h"
#include "runtime/math/vector.h"

/* A normal whose length is twice the triangle's area. A vertex's normal is the sum of these,
 * whether the compiler works it out once or the runtime in each frame. */
static inline vec3 triangle_area_vector(const struct fmt_float3 *positions,
                                        const uint32_t corners[3]) {
    vec3 first = vec3_from_floats(positions[corners[0]].v);
    return vec3_cross(vec3_sub(vec3_from_floats(positions[corners[1]].v), first),
                      vec3_sub(vec3_from_floats(positions[corners[2]].v), first));
}

#endif
