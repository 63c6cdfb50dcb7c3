/* Places geometries as parts of the shape at hand. */
#ifndef COMPILER_SHAPES_PARTS_H
#define COMPILER_SHAPES_PARTS_H

#include "compiler/shapes/levels.h"

static inline struct affine affine_scaling(union value x, union value y, union value z) {
    return (struct affine){.x.x = x, .y.y = y, .z.z = z};
}

static inline bool shape_is_extruded(const struct shape_builder *b) {
    return b->depth.number != 0;
}

/* For a flat geometry, which if it is extruded is one unit deep. */
static inline struct affine shape_flat_scaling(const struct shape_builder *b, union value x,
                                               union value y) {
    return affine_scaling(x, y, shape_is_extruded(b) ? b->depth : NUMBER(1));
}

/* Takes the y axis from -1/2..1/2 to the segment, and the unit circle round it to `radius`. */
struct affine affine_along(const struct arithmetic *a, struct vector from, struct vector to,
                           union value radius);

void shape_add_part(struct shape_builder *b, uint32_t geometry, struct affine matrix);

/* The same for one that is shown only while a condition holds. */
void shape_add_chosen_part(struct shape_builder *b, union value is_shown, uint32_t geometry,
                           struct affine matrix);

/* Moves each point that is not chosen to the last one before it that is, or else to the first. It
 * gives whether any is chosen. */
union value polyline_collapse(const struct arithmetic *a, struct polyline path,
                              struct vector *positions);

/* The geometries that other shapes are built from. */
uint32_t unit_square(struct shape_builder *b);
uint32_t unit_circle(struct shape_builder *b);
uint32_t unit_cylinder(struct shape_builder *b, union value bottom, union value top,
                       bool is_closed);

#endif
