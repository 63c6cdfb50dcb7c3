#include "player/export/glb/matrices.h"

#include "player/export/glb/steps.h"

#include <stdlib.h>

/* An axis is held to a share of its own length, or of this much of the longest's. */
static const double SHORTEST_AXIS = 0.05;

enum {
    CHORD_SPLITS = 5 /* of a tick */
};

/* A matrix that has keys up to the start of a span, and its value at the end. */
struct stretch {
    struct moving_matrix *matrix;
    struct affine end;
};

static struct keys *keys_of(struct exporter *e, const struct moving_matrix *matrix, enum factor i) {
    return &e->tracks.items[matrix->tracks[i]].keys;
}

static enum factor first_factor(const struct moving_matrix *matrix) {
    return matrix->tracks[FACTOR_SHEAR] == FMT_NONE ? FACTOR_SCALE : FACTOR_SHEAR;
}

static struct affine sample(struct exporter *e, const struct moving_matrix *matrix) {
    struct affine value = step_matrix(e, matrix->step, matrix->instance);
    e->lost[LOSS_PROJECTIVE] |= value.is_projective;
    return value;
}

void matrices_add(struct exporter *e, struct moving_matrix matrix) {
    uint32_t last = matrix.tracks[FACTOR_ROTATION];
    if (last == FMT_NONE || !exporter_is_sound(e) || e->tracks.items[last].is_factor) {
        return;
    }
    struct affine first = sample(e, &matrix);
    matrix.latest = decompose(&first);
    for (enum factor i = first_factor(&matrix); i < FACTOR_TRANSLATION; i++) {
        e->tracks.items[matrix.tracks[i]].is_factor = true;
        keys_of(e, &matrix, i)->tolerance = i == FACTOR_SCALE ? INFINITY : KEY_TOLERANCE;
        keys_start(e, keys_of(e, &matrix, i), vec4_in_float_range(matrix.latest.factors[i]));
    }
    asset_check(&e->asset, ARRAY_PUSH(&e->matrices, matrix));
}

/* ---- Errors ---- */

static struct decomposition next_key(const struct moving_matrix *matrix, const struct affine *end) {
    return decompose_near(end, &matrix->latest, first_factor(matrix) == FACTOR_SHEAR);
}

/* What a viewer shows, at a share of the way from the latest key to the next. */
static struct affine blend_factors(const struct moving_matrix *matrix,
                                   const struct decomposition *next, double share) {
    struct decomposition parts = *next;
    for (enum factor i = first_factor(matrix); i < FACTOR_TRANSLATION; i++) {
        parts.factors[i] =
            value_between(factor_kind(i), matrix->latest.factors[i], next->factors[i], share);
    }
    struct affine shown = {0};
    recompose(&parts, shown.axes);
    return shown;
}

static struct affine chord_middle(const struct affine *a, const struct affine *b) {
    struct affine middle = {0};
    for (int i = 0; i < 3; i++) {
        middle.axes[i] = vec3_scale(vec3_add(a->axes[i], b->axes[i]), 0.5);
    }
    return middle;
}

/* The most that an axis is off, in tolerances. */
static double error_of(const struct affine *shown, const struct affine *value) {
    double lengths[3];
    double longest = DBL_MIN;
    double error = 0;
    for (int i = 0; i < 3; i++) {
        lengths[i] = max_of(vec3_length(value->axes[i]), vec3_length(shown->axes[i]));
        longest = max_of(lengths[i], longest);
    }
    for (int i = 0; i < 3; i++) {
        error = max_of(vec3_length(vec3_sub(shown->axes[i], value->axes[i])) /
                           max_of(lengths[i], SHORTEST_AXIS * longest),
                       error);
    }
    return error / KEY_TOLERANCE;
}

static bool strays(const struct moving_matrix *matrix, const struct decomposition *next,
                   double share, const struct affine *value) {
    struct affine shown = blend_factors(matrix, next, share);
    return error_of(&shown, value) > 1;
}

/* ---- Keys ---- */

static void add_key(struct exporter *e, struct moving_matrix *matrix, double tick,
                    const struct decomposition *key) {
    for (enum factor i = first_factor(matrix); i < FACTOR_TRANSLATION; i++) {
        keys_add(e, keys_of(e, matrix, i), tick_seconds(e, tick),
                 vec4_in_float_range(key->factors[i]));
    }
    matrix->latest = *key;
}

/* Where two scales nearly meet, the rotations swing far faster than the matrix changes. It is then
 * followed along a straight line, for as long as floats can tell the keys' times apart. */
/* NOLINTNEXTLINE(misc-no-recursion): to CHORD_SPLITS */
static void follow_chord(struct exporter *e, struct moving_matrix *matrix, double from, double to,
                         const struct affine *end) {
    struct decomposition next = next_key(matrix, end);
    struct affine start = blend_factors(matrix, &next, 0);
    struct affine middle = chord_middle(&start, end);
    if (to - from > max_of(1.0 / (1 << CHORD_SPLITS), 8 * FLT_EPSILON * to) &&
        strays(matrix, &next, 0.5, &middle)) {
        follow_chord(e, matrix, from, (from + to) / 2, &middle);
        follow_chord(e, matrix, (from + to) / 2, to, end);
    } else {
        add_key(e, matrix, to, &next);
    }
}

/* What jumps is nearer to one end, half way through the tick, than to the middle of its chord. */
static void cross_tick(struct exporter *e, double tick, const struct stretch *stretch) {
    struct moving_matrix *matrix = stretch->matrix;
    struct decomposition next = next_key(matrix, &stretch->end);
    struct affine middle = sample(e, matrix);
    struct affine start = blend_factors(matrix, &next, 0);
    struct affine shown = blend_factors(matrix, &next, 0.5);
    struct affine line = chord_middle(&start, &stretch->end);
    double error = max_of(error_of(&shown, &middle), 1);
    double from_start = error_of(&start, &middle);
    double from_end = error_of(&stretch->end, &middle);
    double from_line = error_of(&line, &middle);
    if (error > 1 && min_of(from_start, from_end) < min_of(from_line, error)) {
        for (enum factor i = first_factor(matrix); i < FACTOR_TRANSLATION; i++) {
            keys_jump(e, keys_of(e, matrix, i), tick, from_start < from_end,
                      vec4_in_float_range(next.factors[i]));
        }
    } else if (error > max_of(2 * from_line, 1)) {
        follow_chord(e, matrix, tick, tick + 1, &stretch->end);
        return;
    }
    add_key(e, matrix, tick + 1, &next);
}

/* As tracks.c crosses a span, but each part of it has its own choice of factors at its end. */
/* NOLINTNEXTLINE(misc-no-recursion): to DEEPEST_SPLIT */
static void cross(struct exporter *e, double from, double to, struct stretch *stretches,
                  size_t count) {
    double probe = probe_between(from, to);
    struct stretch *halves = stretches + count;
    size_t bent = 0;
    exporter_seek_steps(e, probe);
    if (to - from <= 1) {
        for (size_t i = 0; i < count; i++) {
            cross_tick(e, from, &stretches[i]);
        }
        return;
    }
    for (size_t i = 0; i < count; i++) {
        halves[i] = (struct stretch){stretches[i].matrix, sample(e, stretches[i].matrix)};
    }
    exporter_seek_steps(e, from + SECOND_PROBE * (to - from));
    for (size_t i = 0; i < count; i++) {
        struct moving_matrix *matrix = stretches[i].matrix;
        struct decomposition next = next_key(matrix, &stretches[i].end);
        struct affine second = sample(e, matrix);
        if (strays(matrix, &next, (probe - from) / (to - from), &halves[i].end) ||
            strays(matrix, &next, SECOND_PROBE, &second)) {
            halves[bent] = halves[i];
            stretches[bent++] = stretches[i];
        } else {
            add_key(e, matrix, to, &next);
        }
    }
    if (bent > 0) {
        cross(e, from, probe, halves, bent);
        cross(e, probe, to, stretches, bent);
    }
}

void matrices_find_keys(struct exporter *e) {
    size_t count = e->matrices.count;
    if (count == 0) {
        return;
    }
    struct stretch *stretches = calloc(count, (1 + DEEPEST_SPLIT) * sizeof *stretches);
    asset_check(&e->asset, stretches != NULL);
    for (int64_t tick = 0; stretches != NULL && tick < e->ticks && exporter_is_sound(e);
         tick += TICKS_PER_INTERVAL) {
        double end = (double)(tick + TICKS_PER_INTERVAL);
        exporter_seek_steps(e, end);
        for (size_t i = 0; i < count; i++) {
            stretches[i] =
                (struct stretch){&e->matrices.items[i], sample(e, &e->matrices.items[i])};
        }
        cross(e, (double)tick, end, stretches, count);
    }
    free(stretches);
    exporter_seek_steps(e, 0);
}
