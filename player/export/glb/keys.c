#include "player/export/glb/keys.h"

#include <string.h>

/* A key is left out if its neighbours give it this exactly. */
static const double EXACT = 1e-9;
/* A slerp takes the short way round, so keys are at most this many degrees apart. */
static const double LONGEST_TURN = 120;

/* ---- Values ---- */

vec4 value_as_written(enum value_kind kind, vec4 value) {
    double half = value.w * MATH_DEGREE / 2;
    return kind == VALUE_TURN ? vec4_from(vec3_scale(vec4_xyz(value), sin(half)), cos(half))
                              : value;
}

/* Of a quaternion's two signs, the one that is nearer to `other`. */
static vec4 facing_value(enum value_kind kind, vec4 value, vec4 other) {
    return kind == VALUE_QUATERNION && vec4_dot(value, other) < 0 ? vec4_scale(value, -1) : value;
}

double value_distance(enum value_kind kind, vec4 a, vec4 b) {
    return vec4_length(vec4_add_scaled(a, -1, facing_value(kind, b, a)));
}

vec4 value_between(enum value_kind kind, vec4 a, vec4 b, double share) {
    b = facing_value(kind, b, a);
    double angle = kind == VALUE_QUATERNION ? 2 * asin(value_distance(kind, a, b) / 2) : 0;
    return angle > EXACT ? vec4_add_scaled(vec4_scale(a, sin((1 - share) * angle) / sin(angle)),
                                           sin(share * angle) / sin(angle), b)
                         : vec4_add_scaled(a, share, vec4_add_scaled(b, -1, a));
}

bool values_are_far_apart(enum value_kind kind, vec4 a, vec4 b) {
    return kind == VALUE_QUATERNION && fabs(vec4_dot(a, b)) < cos(LONGEST_TURN * MATH_DEGREE / 2);
}

/* ---- Keys ---- */

static void store(struct exporter *e, struct keys *keys, struct key key) {
    size_t width = keys->width;
    size_t count = keys->times.count;
    float time = (float)key.time;
    if (count > 0 && time <= keys->times.items[count - 1]) {
        time = nextafterf(keys->times.items[count - 1], INFINITY);
    }
    vec4 v = value_as_written(keys->kind, key.value);
    const float numbers[] = {(float)v.x, (float)v.y, (float)v.z, (float)v.w};
    if (asset_charge(&e->asset, (1 + width) * sizeof(float)) &&
        asset_check(&e->asset,
                    ARRAY_PUSH(&keys->times, time) && ARRAY_RESERVE(&keys->values, width))) {
        memcpy(keys->values.items + keys->values.count, numbers, width * sizeof(float));
        keys->values.count += width;
    }
}

void keys_start(struct exporter *e, struct keys *keys, vec4 value) {
    keys->written = keys->latest = (struct key){0, value};
    store(e, keys, keys->latest);
}

/* A long turn gets keys on the way, though no more than one for each tick. */
void keys_flush(struct exporter *e, struct keys *keys) {
    struct key from = keys->written;
    struct key to = keys->latest;
    double span = to.time - from.time;
    double turns = keys->kind == VALUE_TURN ? fabs(to.value.w - from.value.w) : 0;
    int64_t pieces = (int64_t)ceil(min_of(turns / LONGEST_TURN, span / tick_seconds(e, 1)));
    for (int64_t i = 1; i < pieces; i++) {
        double share = (double)i / (double)pieces;
        store(e, keys,
              (struct key){from.time + share * span,
                           value_between(keys->kind, from.value, to.value, share)});
    }
    store(e, keys, to);
    keys->written = to;
}

/* Whether a value is not, but for rounding, one that was worked out from numbers of that size. */
static bool differs(const struct keys *keys, vec4 value, vec4 expected, double size) {
    return value_distance(keys->kind, value, expected) >
           EXACT / KEY_TOLERANCE * keys_tolerance_near(keys, vec4_length(value)) +
               16 * DBL_EPSILON * size;
}

static bool needs_latest(const struct keys *keys, struct key next) {
    const struct key *from = &keys->written;
    const struct key *latest = &keys->latest;
    vec4 expected = keys->kind == VALUE_SWITCH
                        ? from->value
                        : value_between(keys->kind, from->value, next.value,
                                        (latest->time - from->time) / (next.time - from->time));
    return differs(keys, latest->value, expected,
                   vec4_length(from->value) + vec4_length(expected)) ||
           (latest->time > from->time && values_are_far_apart(keys->kind, from->value, next.value));
}

void keys_add(struct exporter *e, struct keys *keys, double time, vec4 value) {
    struct key key = {time, facing_value(keys->kind, value, keys->latest.value)};
    if (needs_latest(keys, key)) {
        keys_flush(e, keys);
    }
    keys->varies = keys->varies || differs(keys, key.value, keys->written.value, 0);
    keys->latest = key;
}

/* It is two keys at neighbouring floats. They lie just inside the tick, so that both its ends show
 * their own values however their times are rounded. */
void keys_jump(struct exporter *e, struct keys *keys, double tick, bool is_late, vec4 value) {
    const float earliest = 1e-6F;
    float before = is_late ? nextafterf(nextafterf((float)tick_seconds(e, tick + 1), 0), 0)
                           : nextafterf(fmaxf((float)tick_seconds(e, tick), earliest), INFINITY);
    keys_add(e, keys, before, keys->latest.value);
    keys_add(e, keys, nextafterf(before, INFINITY), value);
}
