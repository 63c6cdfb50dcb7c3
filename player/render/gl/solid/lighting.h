/* The camera and the lights of a frame, as the shaders read them.
 *
 * The shaders' frame has the world's axes, but its origin is the eye, and its unit is about the
 * distance to the near plane, or an orthographic picture's height. So floats are most precise where
 * it matters, and a scene is the same to them at any scale. */
#ifndef PLAYER_RENDER_GL_SOLID_LIGHTING_H
#define PLAYER_RENDER_GL_SOLID_LIGHTING_H

#include "player/render/gl/data.h"
#include "player/render/gl/depth.h"
#include "player/render/gl/programs.h"
#include "player/render/normal.h"
#include "runtime/pose/shape.h"
#include "runtime/view.h"

/* The shaders' Light and Frame, in std140 layout; shaders/common.glsl explains their fields. */
struct light_block {
    float4 place, color, axis, fade;
};

struct frame_block {
    float4 to_clip[4];
    float4 viewer;
    float4 ambient;
    float4 highlight;
    int32_t light_ends[4];
    struct light_block lights[LIMIT_LIGHTS];
};

struct lighting {
    vec3 eye;        /* what the shaders measure from */
    vec3 back;       /* the way from the scene to an orthographic camera */
    double per_unit; /* the shaders' units in one of the world's */
    bool perspective;
    bool mirrored; /* the camera mirrors the picture */
    struct depth_mapping depth;
    mat4 to_clip; /* from the shaders' frame; w is at least 1 in all that shows */
    double device_scale, pixel_scale; /* what one of their units spans where w is 1 */
    struct lights lights;
    struct frame_block block;
};

/* A flat scene gets full ambient light and no other. */
scene_status lighting_gather(struct lighting *lighting, scene_view *view,
                             const struct camera *camera);

/* From a node's own frame to the shaders', given its world matrix. */
mat4 lighting_place(const struct lighting *lighting, const mat4 *world);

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

#endif
