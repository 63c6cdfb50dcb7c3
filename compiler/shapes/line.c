/* Lines with round joins and ends. A flat one that stands still is one mesh. Any other is a part
 * for each segment and each joint, which costs a few expressions a point and is round at any size.
 */
#include "compiler/shapes/stroke.h"

/* In widths of the line. */
static const double HEAD_LENGTH = 4;
static const double HEAD_HALF_WIDTH = 1.5;

/* Ends the shaft where the head starts, that far back along the path. A short line gets a smaller
 * head. */
static void make_room_for_head(struct shape_builder *b, struct stroke *stroke) {
    const struct arithmetic *a = &b->a;
    struct vector *points = stroke->points;
    size_t last = stroke->count - 1;
    union value *to_tip = heap_filled(b->heap, stroke->count, sizeof *to_tip, 0);
    for (size_t i = last; i-- > 0;) {
        to_tip[i] =
            value_add(a, to_tip[i + 1], vector_length(a, vector_sub(a, points[i + 1], points[i])));
    }
    union value length = OPERATE(a, MIN, value_scale(a, stroke->radius, 2 * HEAD_LENGTH),
                                 value_scale(a, to_tip[0], 0.75));
    struct vector base = stroke->tip = points[last];
    for (size_t i = last; i-- > 0;) {
        union value rest = OPERATE(a, MAX, value_sub(a, length, to_tip[i + 1]), NUMBER(0));
        union value whole = value_sub(a, to_tip[i], to_tip[i + 1]);
        union value share = value_ratio(a, OPERATE(a, MIN, rest, whole), whole);
        base = vector_add(a, base, vector_mul(a, vector_sub(a, points[i], points[i + 1]), share));
    }
    for (size_t i = 1; i <= last; i++) {
        points[i] = vector_choose(a, OPERATE(a, LESS_EQUAL, to_tip[i], length), base, points[i]);
    }
    stroke->head_radius = value_scale(a, length, HEAD_HALF_WIDTH / HEAD_LENGTH);
    heap_free(to_tip);
}

static bool coincide(struct vector u, struct vector v) {
    return (u.x.bits == v.x.bits || u.x.number == v.x.number) &&
           (u.y.bits == v.y.bits || u.y.number == v.y.number) &&
           (u.z.bits == v.z.bits || u.z.number == v.z.number);
}

static void drop_repeats(struct stroke *stroke) {
    size_t kept = 1;
    for (size_t i = 1; i < stroke->count; i++) {
        if (!coincide(stroke->points[i], stroke->points[kept - 1])) {
            stroke->is_drawn[kept] = stroke->is_drawn[i];
            stroke->points[kept++] = stroke->points[i];
        } else if (stroke->is_drawn[kept - 1].bits != stroke->is_drawn[i].bits) {
            stroke->is_drawn[kept - 1] = stroke->is_shown;
        }
    }
    stroke->count = kept;
}

static bool moves(const struct stroke *stroke) {
    bool found = value_is_expression(stroke->radius) || vector_moves(stroke->tip);
    for (size_t i = 0; i < stroke->count; i++) {
        found |= vector_moves(stroke->points[i]);
    }
    return found;
}

/* ---- Parts ---- */

/* As affine_along, in the plane. */
static struct affine flat_along(const struct arithmetic *a, struct vector from, struct vector to,
                                union value radius) {
    struct vector axis = vector_sub(a, to, from);
    struct vector along = vector_mul(a, vector_unit(a, axis), radius);
    struct vector across = {along.y, value_scale(a, along.x, -1), NUMBER(0)};
    return (struct affine){across, axis, VECTOR(0, 0, 1),
                           vector_add(a, from, vector_mul(a, axis, NUMBER(0.5)))};
}

static void tessellate_triangle(struct shape_builder *b, const struct recipe *recipe, int level,
                                struct surface *s) {
    (void)recipe, (void)level;
    struct figure figure = {0};
    figure_add_point(b, &figure, VECTOR(-1, -0.5, 0), VECTOR(0, 0, 0));
    figure_add_point(b, &figure, VECTOR(1, -0.5, 0), VECTOR(0, 0, 0));
    figure_add_point(b, &figure, VECTOR(0, 0.5, 0), VECTOR(0, 0, 0));
    figure_fill_convex(b, &figure);
    figure_finish(b, &figure, false, s);
}

static void add_flat_parts(struct shape_builder *b, const struct stroke *stroke) {
    uint32_t disc = unit_circle(b);
    uint32_t square = unit_square(b);
    union value width = value_scale(&b->a, stroke->radius, 2);
    struct affine joint = affine_scaling(stroke->radius, stroke->radius, NUMBER(1));
    for (size_t i = 0; i < stroke->count; i++) {
        joint.origin = stroke->points[i];
        shape_add_chosen_part(b, stroke->is_drawn[i], disc, joint);
    }
    for (size_t i = 1; i < stroke->count; i++) {
        shape_add_chosen_part(b, stroke->is_drawn[i], square,
                              flat_along(&b->a, stroke->points[i - 1], stroke->points[i], width));
    }
    if (stroke->has_head) {
        uint32_t triangle =
            geometry_for(b, &(struct recipe){GEOMETRY_TRIANGLE, .levels = 1, tessellate_triangle});
        shape_add_chosen_part(
            b, stroke->is_shown, triangle,
            flat_along(&b->a, stroke->points[stroke->count - 1], stroke->tip, stroke->head_radius));
    }
}

static void add_tube_parts(struct shape_builder *b, const struct stroke *stroke) {
    uint32_t pipe = unit_cylinder(b, NUMBER(1), NUMBER(1), false);
    struct affine joint = affine_scaling(stroke->radius, stroke->radius, stroke->radius);
    for (size_t i = 0; i < stroke->count; i++) {
        joint.origin = stroke->points[i];
        shape_add_chosen_part(b, stroke->is_drawn[i], FMT_NONE, joint);
    }
    for (size_t i = 1; i < stroke->count; i++) {
        shape_add_chosen_part(
            b, stroke->is_drawn[i], pipe,
            affine_along(&b->a, stroke->points[i - 1], stroke->points[i], stroke->radius));
    }
    if (stroke->has_head) {
        uint32_t cone = unit_cylinder(b, NUMBER(1), NUMBER(0), true);
        shape_add_chosen_part(b, stroke->is_shown, cone,
                              affine_along(&b->a, stroke->points[stroke->count - 1], stroke->tip,
                                           stroke->head_radius));
    }
}

/* A closed line starts at its last point, so that it ends there too. */
void shape_line(struct shape_builder *b, const struct line *line) {
    struct stroke stroke = {.count = line->path.count + line->is_closed,
                            .radius = value_scale(&b->a, line->width, 0.5),
                            .has_head = line->has_arrow};
    stroke.points = heap_resize(b->heap, NULL, stroke.count, sizeof *stroke.points);
    stroke.is_shown = polyline_collapse(&b->a, line->path, stroke.points + line->is_closed);
    stroke.points[0] = stroke.points[line->is_closed ? stroke.count - 1 : 0];
    stroke.is_drawn = heap_resize(b->heap, NULL, stroke.count, sizeof *stroke.is_drawn);
    for (size_t i = 0; i < line->path.count; i++) {
        stroke.is_drawn[line->is_closed + i] = line->path.points[i].is_chosen;
    }
    /* The path's first point stands for the first that is chosen. */
    stroke.is_drawn[0] = stroke.is_drawn[line->is_closed] = stroke.is_shown;
    if (line->has_arrow) {
        make_room_for_head(b, &stroke);
    }
    drop_repeats(&stroke);
    if (line->is_tube) {
        add_tube_parts(b, &stroke);
    } else if (moves(&stroke)) {
        add_flat_parts(b, &stroke);
    } else {
        shape_add_chosen_part(b, stroke.is_shown, stroke_geometry(b, &stroke),
                              affine_scaling(NUMBER(1), NUMBER(1), NUMBER(1)));
    }
    heap_free(stroke.is_drawn);
    heap_free(stroke.points);
}
