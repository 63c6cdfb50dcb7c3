/* The lights of a frame, gathered before any geometry and whatever is culled. */
#ifndef RUNTIME_WALK_LIGHTS_H
#define RUNTIME_WALK_LIGHTS_H

#include "format/limits.h"
#include "runtime/scene.h"
#include "runtime/walk/warnings.h"

/* In the world's frame. */
struct light {
    enum fmt_light_type type; /* never ambient */
    vec3 color;
    vec3 position;
    vec3 direction; /* in which it travels: a unit vector, or zero if its matrix has none */
    double falloff, dead_distance, angular_falloff;
    double offset; /* between the points that cast its shadows: 0 for sharp ones, and never less */
};

/* The share of its colour that a light has at a point, from which it lies that way and that far. */
static inline double light_fading(const struct light *light, vec3 to_light, double distance) {
    double share = 1;
    if (light->type != FMT_LIGHT_DIRECTIONAL && light->falloff != 0) {
        share = pow(distance + light->dead_distance, -light->falloff);
    }
    if (light->type == FMT_LIGHT_SPOT) {
        share *= pow(max_of(-vec3_dot(to_light, light->direction), 0), light->angular_falloff);
    }
    return share;
}

struct lights {
    vec3 ambient; /* the sum of the ambient lights */
    uint32_t count;
    struct light items[LIMIT_LIGHTS];
};

/* What a light node's type parameter means; FMT_LIGHT_TYPES if the light is off. */
enum fmt_light_type light_type(const struct fmt_node *node, double parameter);

/* A scene with no light at all, shining or not, gets some ambient light, and a headlight that
 * shines down the -z axis of `eye`. */
scene_status lights_gather(struct lights *lights, const struct pose *pose,
                           struct walk_frame *frames, const mat4 *eye, struct warnings *warnings);

#endif
