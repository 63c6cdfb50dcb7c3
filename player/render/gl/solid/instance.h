/* One filled shape, as the vertex shaders read it. */
#ifndef PLAYER_RENDER_GL_SOLID_INSTANCE_H
#define PLAYER_RENDER_GL_SOLID_INSTANCE_H

#include "player/render/gl/data.h"

/* Each float4 is one attribute, numbered in this order. */
struct instance {
    float4 place[4]; /* from its own frame to the shaders': see lighting.h */
    float4 color;    /* w is the highlight's share */
    float4 material; /* ka, kd, ks, ksp */

    /* x is the metalness. y is a mesh's morph weight, or a sphere's ray sign. z is 1 for a mesh
     * whose points are best measured from the eye. w is the alpha. */
    float4 blends;

    /* Only a sphere has these: see sphere.h. */
    float4 rectangle;
    float4 across, up, ahead;
    float4 anchor;
};

enum {
    SPHERE_ATTRIBUTES = sizeof(struct instance) / sizeof(float4),
    MESH_ATTRIBUTES = offsetof(struct instance, rectangle) / sizeof(float4)
};

#endif
