/* The camera and the lights of a frame, as the shaders read them. */
#ifndef PLAYER_RENDER_GL_SOLID_LIGHTING_H
#define PLAYER_RENDER_GL_SOLID_LIGHTING_H

#include "player/render/gl/data.h"
#include "player/render/gl/programs.h"
#include "runtime/pose/shape.h"
#include "runtime/view.h"

/* The shaders' Frame, in std140 layout; shaders/common.glsl explains its fields. */
struct frame_block {
    float4 to_clip[4];
    float4 viewer;
    float4 ambient;
    float4 highlight;
    int32_t light_ends[4];
    struct {
        float4 place, color, axis;
    } lights[LIMIT_LIGHTS];
};

struct lighting {
    vec3 eye;  /* what the shaders measure from */
    vec3 back; /* the way from the scene to an orthographic camera */
    bool perspective;
    struct lights lights;
    struct frame_block block;
};

/* A flat scene gets full ambient light and no other. */
scene_status lighting_gather(struct lighting *lighting, scene_view *view,
                             const struct camera *camera);

/* The direction, of any length, from a point of the world to the viewer. */
vec3 lighting_to_viewer(const struct lighting *lighting, vec3 point);

/* Whether shading any point of a hull, which `world` places, gives that of its centre to within a
 * level or two of 255, for a matt surface that faces one way. */
bool lighting_is_even(const struct lighting *lighting, const struct shape_material *material,
                      const struct hull *hull, const mat4 *world);

/* The shading formula with no specular term and no light that fades, clamped. `normal` is a unit
 * vector. */
vec3 lighting_shade_matt(const struct lighting *lighting, const struct shape_material *material,
                         vec3 color, vec3 point, vec3 normal);

/* The mean shade of a matt ball that is too small to see, clamped. */
vec3 lighting_shade_dot(const struct lighting *lighting, vec3 point, vec3 color);

#endif
