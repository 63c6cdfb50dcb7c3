#include "compiler/shapes/figure.h"

/* What cutting costs beside its sweep. */
static const uint64_t STEPS_PER_CORNER = 30;
static const uint64_t STEPS_PER_CROSSING = 120;

uint32_t figure_add_point(struct shape_builder *b, struct figure *figure, struct vector position,
                          struct vector normal) {
    HEAP_PUSH(b->heap, &figure->points, (struct figure_point){position, normal});
    return (uint32_t)figure->points.count - 1;
}

void figure_add_piece(struct shape_builder *b, struct figure *figure, uint32_t first,
                      uint32_t second, uint32_t third, uint32_t outline) {
    HEAP_PUSH(b->heap, &figure->pieces, (struct polygon_piece){{first, second, third}, outline});
}

/* Halving gives a few large triangles and many tiny ones, which draw faster than a fan's slivers.
 */
/* NOLINTNEXTLINE(misc-no-recursion): each call halves the range */
static void fill_range(struct shape_builder *b, struct figure *figure, uint32_t first,
                       uint32_t last) {
    if (last - first < 2) {
        return;
    }
    uint32_t middle = first + (last - first) / 2;
    uint32_t outline = (middle - first == 1 ? 1U : 0) | (last - middle == 1 ? 2U : 0) |
                       (last - first + 1 == figure->points.count ? 4U : 0);
    figure_add_piece(b, figure, first, middle, last, outline);
    fill_range(b, figure, first, middle);
    fill_range(b, figure, middle, last);
}

void figure_fill_convex(struct shape_builder *b, struct figure *figure) {
    fill_range(b, figure, 0, (uint32_t)figure->points.count - 1);
}

static void add_cut(struct shape_builder *b, struct figure *figure, const struct polygons *cut) {
    for (size_t i = 0; i < cut->crossings.count; i++) {
        const struct polygon_crossing *crossing = &cut->crossings.items[i];
        const float *weights = crossing->weights;
        double total = (double)weights[0] + weights[1] + weights[2] + weights[3];
        struct vector sum = VECTOR(0, 0, 0);
        for (int k = 0; k < 4; k++) {
            sum = vector_add(&b->a, sum,
                             vector_mul(&b->a, figure->points.items[crossing->corners[k]].position,
                                        NUMBER(total > 0 ? weights[k] / total : 0.25)));
        }
        figure_add_point(b, figure, sum, VECTOR(0, 0, 0));
    }
    for (size_t i = 0; i < cut->pieces.count; i++) {
        HEAP_PUSH(b->heap, &figure->pieces, cut->pieces.items[i]);
    }
}

enum tessellation figure_fill_contours(struct shape_builder *b, struct figure *figure,
                                       const struct contours *contours) {
    uint32_t count = contours->ends[contours->count - 1];
    struct polygons cut = {0};
    enum tessellation result = tessellate_contours(b->heap, &cut, contours);
    if (result == TESSELLATED) {
        add_cut(b, figure, &cut);
    }
    if (result != TOO_INTRICATE) {
        b->steps += STEPS_PER_CORNER * count + STEPS_PER_CROSSING * cut.crossings.count +
                    (uint64_t)sweep_length(b->heap, contours->corners, count, 0);
    }
    polygons_discard(&cut);
    return result;
}

/* ---- Surfaces ---- */

/* Adds all the points at a depth, and gives the first's number. */
static uint32_t add_layer(struct shape_builder *b, const struct figure *figure, double z,
                          bool is_wall, struct surface *s) {
    uint32_t first = (uint32_t)s->vertices.count;
    for (size_t i = 0; i < figure->points.count; i++) {
        const struct figure_point *point = &figure->points.items[i];
        surface_add_vertex(
            b, s,
            (struct surface_vertex){{point->position.x, point->position.y, NUMBER(z)},
                                    .normal = is_wall ? point->normal : VECTOR(0, 0, 2 * z)});
    }
    return first;
}

static struct polygon_piece reversed(struct polygon_piece piece, uint32_t first) {
    uint32_t outline = (piece.outline & 1) << 2 | (piece.outline & 2) | piece.outline >> 2;
    return (struct polygon_piece){
        {first + piece.corners[0], first + piece.corners[2], first + piece.corners[1]}, outline};
}

static bool is_curved(const struct figure *figure) {
    bool found = false;
    for (size_t i = 0; i < figure->points.count; i++) {
        found |= figure->points.items[i].normal.x.number != 0 ||
                 figure->points.items[i].normal.y.number != 0;
    }
    return found;
}

/* Without normals, the walls share the faces' vertices. */
static void extrude(struct shape_builder *b, const struct figure *figure, struct surface *s) {
    uint32_t back = add_layer(b, figure, -0.5, false, s);
    for (size_t i = 0; i < figure->pieces.count; i++) {
        surface_add_triangle(b, s, 1, reversed(figure->pieces.items[i], back));
    }
    s->has_normals = is_curved(figure);
    uint32_t near = s->has_normals ? add_layer(b, figure, 0.5, true, s) : 0;
    uint32_t far = s->has_normals ? add_layer(b, figure, -0.5, true, s) : back;
    for (size_t i = 0; i < figure->pieces.count; i++) {
        const struct polygon_piece *piece = &figure->pieces.items[i];
        for (uint32_t side = 0; side < 3; side++) {
            uint32_t from = piece->corners[side];
            uint32_t to = piece->corners[(side + 1) % 3];
            if ((piece->outline >> side & 1) != 0) {
                surface_add_quad(b, s, (uint32_t[]){near + from, far + from, far + to, near + to});
            }
        }
    }
}

void figure_finish(struct shape_builder *b, struct figure *figure, bool is_extruded,
                   struct surface *s) {
    s->has_planar_uvs = true;
    add_layer(b, figure, is_extruded ? 0.5 : 0, false, s);
    for (size_t i = 0; i < figure->pieces.count; i++) {
        surface_add_triangle(b, s, 0, figure->pieces.items[i]);
    }
    if (is_extruded) {
        extrude(b, figure, s);
    }
    HEAP_DISCARD(&figure->points);
    HEAP_DISCARD(&figure->pieces);
}
