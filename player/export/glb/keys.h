/* The keys of one value, which are given in order of time. Those that add nothing are left out. */
#ifndef PLAYER_EXPORT_GLB_KEYS_H
#define PLAYER_EXPORT_GLB_KEYS_H

#include "player/export/glb/exporter.h"

/* How far a value may stray between frames: a share of its range, or of a radian. */
#define KEY_TOLERANCE 1e-3

enum value_kind {
    VALUE_NUMBERS,
    VALUE_WEIGHTS,    /* a list, even of one */
    VALUE_QUATERNION, /* x y z w */
    VALUE_TURN,       /* an axis that holds still, and degrees: a quaternion that counts turns */
    VALUE_SWITCH      /* a scale of 0 or 1 */
};

struct key {
    double time; /* in seconds */
    vec4 value;
};

struct keys {
    uint8_t kind;  /* enum value_kind */
    uint8_t width; /* how many numbers glTF has for a value */
    bool varies;
    double tolerance;
    struct key written, latest; /* the latest waits, in case the next makes it needless */
    ARRAY(float) times;
    ARRAY(float) values;
};

vec4 value_as_written(enum value_kind kind, vec4 value);
double value_distance(enum value_kind kind, vec4 a, vec4 b);

/* What a viewer shows, at a share of the way from one key to the next. */
vec4 value_between(enum value_kind kind, vec4 a, vec4 b, double share);

/* Whether they are rotations so far apart that a viewer might go round the other way. */
bool values_are_far_apart(enum value_kind kind, vec4 a, vec4 b);

/* Where a value is small, as at the start of a deep zoom, its size counts in place of its range. */
static inline double keys_tolerance_near(const struct keys *keys, double size) {
    return keys->kind == VALUE_NUMBERS ? min_of(keys->tolerance, KEY_TOLERANCE * size)
                                       : keys->tolerance;
}

/* Gives the key at 0 seconds. */
void keys_start(struct exporter *e, struct keys *keys, vec4 value);

void keys_add(struct exporter *e, struct keys *keys, double time, vec4 value);

/* A jump within a tick, at its end if `is_late` and otherwise at its start. */
void keys_jump(struct exporter *e, struct keys *keys, double tick, bool is_late, vec4 value);

/* Stores the key that waits. */
void keys_flush(struct exporter *e, struct keys *keys);

#endif
