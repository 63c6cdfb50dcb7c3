/* Matt, flat-faced meshes of a few triangles, in even light. Each face is then one colour, so it is
 * shaded once, here, and goes on the batch: far cheaper than an instance and a shader. */
#ifndef PLAYER_RENDER_GL_PAINT_FACETS_H
#define PLAYER_RENDER_GL_PAINT_FACETS_H

#include "player/render/gl/paint/paint.h"
#include "player/render/gl/paint/polyhedron.h"
#include "player/render/gl/solid/lighting.h"

/* Zeroed, it is empty. */
struct facets {
    ARRAY(void *) forms; /* polyhedra, made when first drawn: the cube's, then each mesh's */
};

void facets_free(struct facets *facets);

/* A filled shape's polyhedron, or NULL if it needs a shader. */
const struct polyhedron *facets_find(struct facets *facets, const struct fmt_tables *tables,
                                     const struct draw_item *item, const struct lighting *lighting);

/* Of a convex one that lies between the near and far planes, it paints only the front. */
void facets_paint(const struct polyhedron *form, const struct brush *brush,
                  const struct lighting *lighting, const struct surface *surface);

#endif
