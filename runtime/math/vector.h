/* Points, directions and planes, in double precision. */
#ifndef RUNTIME_MATH_VECTOR_H
#define RUNTIME_MATH_VECTOR_H

#include <math.h>
#include <stdbool.h>

#define MATH_PI 3.14159265358979323846
#define MATH_DEGREE (MATH_PI / 180)

#ifdef __OPTIMIZE_SIZE__
#define ALWAYS_INLINE static inline
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#endif

typedef struct {
    double x, y, z;
} vec3;

/* A homogeneous point, a row of a matrix, or the plane x·X + y·Y + z·Z + w = 0. */
typedef struct {
    double x, y, z, w;
} vec4;

/* Unlike fmin and fmax these compile to one instruction. Given a NaN they return `b`. */
static inline double min_of(double a, double b) {
    return a < b ? a : b;
}

static inline double max_of(double a, double b) {
    return a > b ? a : b;
}

/* A NaN becomes `low`. */
static inline double clamp_to(double value, double low, double high) {
    return min_of(max_of(value, low), high);
}

static inline vec3 vec3_from_floats(const float v[3]) {
    return (vec3){v[0], v[1], v[2]};
}

static inline vec3 vec3_from_doubles(const double v[3]) {
    return (vec3){v[0], v[1], v[2]};
}

static inline vec3 vec3_add(vec3 a, vec3 b) {
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 vec3_sub(vec3 a, vec3 b) {
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3 vec3_scale(vec3 a, double factor) {
    return (vec3){a.x * factor, a.y * factor, a.z * factor};
}

/* a + factor·b */
static inline vec3 vec3_add_scaled(vec3 a, double factor, vec3 b) {
    return vec3_add(a, vec3_scale(b, factor));
}

static inline vec3 vec3_min(vec3 a, vec3 b) {
    return (vec3){min_of(a.x, b.x), min_of(a.y, b.y), min_of(a.z, b.z)};
}

static inline vec3 vec3_max(vec3 a, vec3 b) {
    return (vec3){max_of(a.x, b.x), max_of(a.y, b.y), max_of(a.z, b.z)};
}

static inline vec3 vec3_abs(vec3 a) {
    return (vec3){fabs(a.x), fabs(a.y), fabs(a.z)};
}

static inline double vec3_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(vec3 a) {
    return sqrt(vec3_dot(a, a));
}

/* The zero vector stays zero. */
static inline vec3 vec3_unit(vec3 a) {
    double length = vec3_length(a);
    return length > 0 ? (vec3){a.x / length, a.y / length, a.z / length} : a;
}

static inline bool vec3_is_finite(vec3 a) {
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

static inline vec3 vec4_xyz(vec4 a) {
    return (vec3){a.x, a.y, a.z};
}

static inline vec4 vec4_scale(vec4 a, double factor) {
    return (vec4){a.x * factor, a.y * factor, a.z * factor, a.w * factor};
}

/* a + factor·b */
static inline vec4 vec4_add_scaled(vec4 a, double factor, vec4 b) {
    return (vec4){a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z, a.w + factor * b.w};
}

/* A row, or plane, applied to the point (p, 1). */
static inline double vec4_at(vec4 row, vec3 p) {
    return row.x * p.x + row.y * p.y + row.z * p.z + row.w;
}

#endif
