/* Matt, flat-faced meshes of a few triangles, in even light. Each face is then one colour, so it is
 * shaded once, here, and goes on the batch: far cheaper than an instance and a shader. */
#ifndef PLAYER_RENDER_GL_PAINT_FACETS_H
#define PLAYER_RENDER_GL_PAINT_FACETS_H

#include "player/render/gl/paint/paint.h"
#include "player/render/gl/solid/lighting.h"

/* Zeroed, it is empty. */
struct facets {
    ARRAY(void *) forms; /* polyhedra, made when first drawn: the cube's, then each mesh's */
};

void facets_free(struct facets *facets);

/* Paints the brush's mesh or cube, or is false if that needs a shader. */
bool facets_paint(struct facets *facets, const struct brush *brush, const struct lighting *lighting,
                  const struct shape_material *material);

#endif
