/* A region of the plane z = 0, which becomes a flat surface or is extruded into a solid. */
#ifndef COMPILER_SHAPES_FIGURE_H
#define COMPILER_SHAPES_FIGURE_H

#include "compiler/shapes/parts.h"

struct figure_point {
    struct vector position;
    struct vector normal; /* of the outline, outwards; zero at a sharp corner */
};

/* A zeroed one is empty. */
struct figure {
    ARRAY(struct figure_point) points;
    ARRAY(struct polygon_piece) pieces; /* anticlockwise */
};

/* Gives the point's number. */
uint32_t figure_add_point(struct shape_builder *b, struct figure *figure, struct vector position,
                          struct vector normal);
void figure_add_piece(struct shape_builder *b, struct figure *figure, uint32_t first,
                      uint32_t second, uint32_t third, uint32_t outline);

/* Fills the convex polygon that all its points make, anticlockwise. */
void figure_fill_convex(struct shape_builder *b, struct figure *figure);

/* Fills the contours, whose corners are its points, and adds the points where they cross. */
enum tessellation figure_fill_contours(struct shape_builder *b, struct figure *figure,
                                       const struct contours *contours);

/* Adds it to an empty surface, and frees it. Extruded, it runs from z = -1/2 to 1/2. */
void figure_finish(struct shape_builder *b, struct figure *figure, bool is_extruded,
                   struct surface *s);

#endif
