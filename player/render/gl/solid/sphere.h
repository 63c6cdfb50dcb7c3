/* A sphere is drawn as a rectangle of pixels, each of which casts a ray at the unit sphere.
 *
 * Floats cannot tell the surface of a sphere of radius 100,000 from an eye that is one unit above
 * it. So the shader measures from an anchor that lies near what is seen, and is given |anchor|² −
 * 1, the one term that cancels, worked out here in double precision. Most spheres need none of
 * that: they are small and well ahead, so their anchor is their centre, and their shader is
 * shorter. */
#ifndef PLAYER_RENDER_GL_SOLID_SPHERE_H
#define PLAYER_RENDER_GL_SOLID_SPHERE_H

#include "player/render/gl/solid/instance.h"
#include "player/render/gl/solid/lighting.h"

/* Returns the features that its program needs, or 0 if it covers no pixel. It fills in these:
 *
 *   rectangle    left, bottom, right and top, in normalised device coordinates
 *   across, up,  the ray through u, v in -1..1 of the rectangle is where the planes
 *   ahead        across − u·ahead and up − v·ahead meet
 *   blends.y     the sign that makes that ray run away from the eye
 *   anchor       in the unit sphere's frame; w is |anchor|² − 1
 *
 * and changes `place` from the matrix of the sphere's node to that of the anchor's frame. */
uint32_t sphere_prepare(struct instance *instance, mat4 *place, const struct drawable *drawable,
                        const struct lighting *lighting, const scene_view *view, bool soft_edge);

#endif
