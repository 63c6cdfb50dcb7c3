/* A curved shape is tessellated at several levels, from the coarsest, so that the player can draw
 * no more triangles than show. Equal shapes share one chain of them. */
#ifndef COMPILER_SHAPES_LEVELS_H
#define COMPILER_SHAPES_LEVELS_H

#include "compiler/shapes/surface.h"

enum {
    CURVE_LEVELS = 5
};

enum geometry_kind {
    GEOMETRY_UNSHARED,
    GEOMETRY_RECT,
    GEOMETRY_CIRCLE,
    GEOMETRY_TRIANGLE,
    GEOMETRY_BOX,
    GEOMETRY_CYLINDER,
    GEOMETRY_TORUS,
    GEOMETRY_GLYPH,
    GEOMETRY_BAKED
};

struct recipe {
    enum geometry_kind kind;
    const union value
        *values; /* which tell it from the others of its kind; each kind has its count */
    size_t count;
    void *context;
    bool is_extruded;
    int levels;
    void (*tessellate)(struct shape_builder *b, const struct recipe *recipe, int level,
                       struct surface *s);
};

/* The finest level's geometry, which leads to the coarser ones. */
uint32_t geometry_for(struct shape_builder *b, const struct recipe *recipe);

/* The sides of a whole circle at a level; always a multiple of 4. A curve whose radius is a small
 * `share` of its shape's size needs fewer. That is NaN if it depends on t. */
uint32_t curve_sides(int level, double share);

/* Of such a polygon from its circle, along the given axes. */
struct deviation curve_deviation(vec3 axes, uint32_t sides, union value radius);

/* The point of a unit circle at a share of a whole turn. It is exact at each quarter, and
 * mirror images have the same bits, so that vertices share their expressions. */
struct vector curve_direction(const struct arithmetic *a, union value turns);

#endif
