/* Gives an opacity to a leaf whose own surfaces show through one another, such as a model with
 * windows. The picture is saved, the leaf is drawn as at opacity 1, and the saved pixels are mixed
 * back in. So the leaf as a whole is blended once. */
#ifndef PLAYER_RENDER_GL_BLEND_CROSSFADE_H
#define PLAYER_RENDER_GL_BLEND_CROSSFADE_H

#include "player/render/gl/blend/passes.h"

/* Zeroed, it is ready for use. */
struct crossfade {
    GLuint program, vertex_array, framebuffer, texture;
    int width, height; /* of the texture */
};

void crossfade_free(struct crossfade *crossfade);

/* False, after a message the first time, if the driver fails. */
bool crossfade_save(struct crossfade *crossfade, const struct passes *passes,
                    const struct region *bounds);

/* Leaves `opacity` of what has since been drawn in part of those bounds. The picture is bound. */
void crossfade_mix(const struct crossfade *crossfade, const struct passes *passes,
                   const struct region *region, float opacity);

#endif
