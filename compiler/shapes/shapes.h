/* Makes the shapes' meshes. Any number may depend on t; no size is negative.
 *
 * A shape comes out as parts, each a geometry of the graph and a matrix. Whatever a matrix can do
 * is left to it, so all circles share one mesh, and only what truly deforms has vertices that are
 * expressions. */
#ifndef COMPILER_SHAPES_SHAPES_H
#define COMPILER_SHAPES_SHAPES_H

#include "compiler/font/font.h"
#include "compiler/graph/arithmetic.h"
#include "compiler/graph/memo.h"
#include "compiler/mesh/faces.h"
#include "compiler/shapes/samples.h"

/* The columns of a matrix. */
struct affine {
    struct vector x, y, z, origin;
};

struct shape_part {
    uint32_t geometry; /* or none, for a sphere of radius 1 */
    struct affine matrix;
    union value is_shown;
};

/* All but the first four fields start as zero. */
struct shape_builder {
    struct heap *heap;
    struct graph *graph;
    size_t byte_limit; /* past this or the next, it makes only empty meshes */
    uint64_t step_limit;
    size_t bytes; /* of the meshes so far */
    size_t baked_bytes;
    uint64_t steps; /* that cutting outlines has taken, as if of evaluation */
    struct samples samples;
    struct memo geometries;

    /* Of the shape at hand. */
    struct arithmetic a;
    bool needs_uvs;
    union value depth; /* to which a flat shape is extruded, or 0 */
    ARRAY(struct shape_part) parts;
};

void shape_builder_discard(struct shape_builder *b);

struct circle {
    union value radius;
    union value inner;    /* no greater */
    union value from, to; /* in degrees */
    uint32_t sides;       /* or 0 for a curve */
};

struct shape_point {
    struct vector position;
    union value is_chosen; /* 1, or a condition in t */
};

struct polyline {
    const struct shape_point *points;
    size_t count;
};

struct line {
    struct polyline path; /* of two points or more */
    union value width;
    bool is_closed, has_arrow, is_tube;
};

struct cylinder {
    bool has_ends; /* in place of a height */
    struct vector bottom, top;
    union value height;
    union value bottom_radius, top_radius;
};

/* A character, or else a number that depends on t. */
struct text_item {
    uint32_t character;
    int decimals; /* or -1 for a character */
    union value number;
};

struct text {
    const struct font *font;
    const struct text_item *items;
    size_t count;
    union value size;
    double alignment; /* the share of each line that lies left of x = 0 */
};

struct patch {
    uint32_t cells[2];              /* along u and v */
    const struct vector *positions; /* row by row, along u */
    const struct vector *colors;    /* or NULL */
};

/* Each adds to the parts. */
void shape_rect(struct shape_builder *b, union value width, union value height, union value round);
void shape_circle(struct shape_builder *b, const struct circle *circle);
enum tessellation shape_polygon(struct shape_builder *b, struct polyline corners);
void shape_line(struct shape_builder *b, const struct line *line);
void shape_box(struct shape_builder *b, struct vector size);
void shape_cylinder(struct shape_builder *b, const struct cylinder *cylinder);
void shape_torus(struct shape_builder *b, union value ring, union value tube);
void shape_patch(struct shape_builder *b, const struct patch *patch);

/* False if a glyph is damaged. */
bool shape_text(struct shape_builder *b, const struct text *text);

/* A number in a Text, without its sign or its point. */
union value text_digits(const struct arithmetic *a, union value number, int decimals);

/* The parts as one geometry that needs no matrix, or none if they cannot be or it would not pay. */
uint32_t shape_bake(struct shape_builder *b);

#endif
