/* Glyphs and their outlines, from FreeType. Lengths are in ems. */
#ifndef COMPILER_FONT_FONT_H
#define COMPILER_FONT_FONT_H

#include "compiler/base/heap.h"

#include <stdint.h>

struct font {
    struct FT_FaceRec_ *face;
    double cap_height;
    double line_height;
};

/* Its memory is the heap's, and the bytes must last as long. It gives NULL, or what is wrong. */
const char *font_open(struct heap *heap, const void *bytes, size_t size, struct font *font);

/* 0, which is usually a box, for a character that the font lacks. */
uint32_t font_glyph(const struct font *font, uint32_t character);

double font_advance(const struct font *font, uint32_t glyph);
double font_kerning(const struct font *font, uint32_t left, uint32_t right);

struct outline_point {
    double x, y;
};

/* Closed contours, none of which repeats a point at once. */
struct outline {
    ARRAY(struct outline_point) points;
    ARRAY(uint32_t) ends;
    bool is_nonzero; /* its rule for filling */
};

/* Fills an empty outline, whose sides stray no more than `tolerance`. False for a damaged glyph. */
bool font_outline(struct heap *heap, const struct font *font, uint32_t glyph, double tolerance,
                  struct outline *outline);

#endif
