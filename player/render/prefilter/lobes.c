#include "player/render/prefilter/lobes.h"

/* Measures stay in this range, so that their products and ratios are finite. */
static const double LEAST_MEASURE = 1e-150;
static const double MOST_MEASURE = 1e150;

/* A mean reflectance errs only where shading clamps, so it counts for less than a mean normal. */
static const double REFLECTANCE_IMPORTANCE = 0.05;

/* Lobes this close are merged even while there is room: normals 2° apart, for example. */
static const double NEGLIGIBLE_DISTANCE = 0.002;

struct jacobian jacobian_at(const mat4 *m, vec3 point) {
    vec4 image = mat4_apply(m, point);
    const double place[] = {image.x / image.w, image.y / image.w, image.z / image.w};
    struct jacobian jacobian;
    vec3 *rows = jacobian.tangents;
    for (int i = 0; i < 3; i++) {
        rows[i] =
            vec3_scale(vec4_xyz(vec4_add_scaled(m->row[i], -place[i], m->row[3])), 1 / image.w);
    }
    for (int i = 0; i < 3; i++) {
        jacobian.normals[i] = vec3_cross(rows[(i + 1) % 3], rows[(i + 2) % 3]);
    }
    return jacobian;
}

void lobe_transform(struct lobe *lobe, const struct jacobian *jacobian) {
    if (lobe->kind == LOBE_POINTS) {
        return;
    }
    tensor image = tensor_transform(&lobe->directions,
                                    lobe_has_area(lobe) ? jacobian->normals : jacobian->tangents);
    double trace = tensor_trace(&image);
    lobe->measure *= sqrt(max_of(trace, 0));
    if (trace > 0 && isnormal(trace)) {
        lobe->directions = tensor_scale(&image, 1 / trace);
    }
}

static vec4 with_color(vec4 reflectance, vec3 color) {
    vec3 own = reflectance_color(reflectance, color);
    return (vec4){own.x, own.y, own.z, 0};
}

void lobe_inherit(struct lobe *lobe, vec3 color) {
    lobe->ambient = with_color(lobe->ambient, color);
    lobe->diffuse = with_color(lobe->diffuse, color);
    lobe->specular = with_color(lobe->specular, color);
}

/* b's share of a sum of two weights. */
static double share_of(double a, double b) {
    return b > 0 ? b / (a + b) : 0;
}

static vec4 mix(vec4 a, vec4 b, double share) {
    return vec4_add_scaled(a, share, vec4_add_scaled(b, -1, a));
}

static double square(vec4 v) {
    return v.x * v.x + v.y * v.y + v.z * v.z + v.w * v.w;
}

void lobe_merge(struct lobe *sum, const struct lobe *lobe) {
    if (sum->measure == 0) {
        *sum = *lobe;
        return;
    }
    double share = share_of(sum->measure, lobe->measure);
    double seen = share_of((1 - share) * sum->opacity, share * lobe->opacity);
    double shine =
        share_of((1 - seen) * sqrt(square(sum->specular)), seen * sqrt(square(lobe->specular)));
    tensor turn = tensor_add_scaled(&lobe->directions, -1, &sum->directions);
    sum->measure += lobe->measure;
    sum->directions = tensor_add_scaled(&sum->directions, share, &turn);
    sum->opacity += share * (lobe->opacity - sum->opacity);
    sum->ambient = mix(sum->ambient, lobe->ambient, seen);
    sum->diffuse = mix(sum->diffuse, lobe->diffuse, seen);
    sum->specular = mix(sum->specular, lobe->specular, seen);
    sum->exponent += shine * (lobe->exponent - sum->exponent);
}

/* The square of how differently two lobes of one kind shade. */
static double distance(const struct lobe *a, const struct lobe *b) {
    tensor turn = tensor_add_scaled(&a->directions, -1, &b->directions);
    double sharpness = (a->exponent - b->exponent) / (a->exponent + b->exponent + 1);
    double reflectance = square(vec4_add_scaled(a->ambient, -1, b->ambient)) +
                         square(vec4_add_scaled(a->diffuse, -1, b->diffuse)) +
                         square(vec4_add_scaled(a->specular, -1, b->specular)) +
                         sharpness * sharpness * square(a->specular);
    return vec3_dot(turn.diagonal, turn.diagonal) + 2 * vec3_dot(turn.off, turn.off) +
           REFLECTANCE_IMPORTANCE * reflectance;
}

/* Merges the pair that adds the least variance: Ward's rule. Only lit faces can be there twice. */
static void merge_closest(struct mixture *mixture) {
    struct lobe *lobes = mixture->lobes;
    uint32_t kept = 0;
    uint32_t merged = 0;
    double least = INFINITY;
    for (uint32_t b = 1; b < mixture->count; b++) {
        for (uint32_t a = 0; a < b; a++) {
            if (lobes[a].kind != lobes[b].kind) {
                continue;
            }
            double cost = lobes[a].measure * share_of(lobes[a].measure, lobes[b].measure) *
                          distance(&lobes[a], &lobes[b]);
            if (merged == 0 || cost < least) {
                least = cost;
                kept = a;
                merged = b;
            }
        }
    }
    lobe_merge(&lobes[kept], &lobes[merged]);
    lobes[merged] = lobes[--mixture->count];
}

void mixture_add(struct mixture *mixture, const struct lobe *lobe, bool lit) {
    struct lobe *added = &mixture->lobes[mixture->count];
    *added = *lobe;
    added->measure = clamp_to(lobe->measure, LEAST_MEASURE, MOST_MEASURE);
    for (struct lobe *old = mixture->lobes; old < added; old++) {
        if (old->kind == added->kind &&
            (!lit || added->kind != LOBE_FACES || distance(old, added) < NEGLIGIBLE_DISTANCE)) {
            lobe_merge(old, added);
            return;
        }
    }
    if (++mixture->count > MOST_LOBES) {
        merge_closest(mixture);
    }
}
