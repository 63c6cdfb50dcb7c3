/* A glyph's geometry, one em in size, with its origin on the baseline. */
#ifndef COMPILER_SHAPES_GLYPH_H
#define COMPILER_SHAPES_GLYPH_H

#include "compiler/shapes/figure.h"

/* None if it is damaged. Glyphs under the same `window` share their geometry. */
uint32_t glyph_geometry(struct shape_builder *b, const struct font *font, uint32_t glyph,
                        struct texture_window window);

#endif
