/* The lights of a frame, gathered before any geometry and whatever is culled. */
#ifndef RUNTIME_WALK_LIGHTS_H
#define RUNTIME_WALK_LIGHTS_H

#include "format/limits.h"
#include "format/records.h"
#include "runtime/math/vector.h"

/* In the world's frame. */
struct light {
    enum fmt_light_type type; /* never ambient */
    vec3 color;
    vec3 position;
    vec3 direction; /* in which it travels: a unit vector, or zero if its matrix has none */
    double falloff, dead_distance, angular_falloff;
};

struct lights {
    vec3 ambient; /* the sum of the ambient lights */
    uint32_t count;
    struct light items[LIMIT_LIGHTS];
};

#endif
