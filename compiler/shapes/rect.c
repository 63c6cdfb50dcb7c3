/* Rectangles, with square corners or round ones. */
#include "compiler/shapes/figure.h"

enum {
    WIDTH,
    HEIGHT,
    ROUND,
    RECT_VALUES
};

static void tessellate_rect(struct shape_builder *b, const struct recipe *recipe, int level,
                            struct surface *s) {
    static const double signs[4][2] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    const struct arithmetic *a = &b->a;
    const union value *values = recipe->values;
    union value round = values[ROUND];
    bool is_still =
        values_are_numbers(values[WIDTH], values[HEIGHT]) && !value_is_expression(round);
    uint32_t sides = curve_sides(
        level, is_still ? round.number / max_of(values[WIDTH].number, values[HEIGHT].number) : NAN);
    uint32_t steps = round.number == 0 ? 0 : sides / 4;
    union value x = value_sub(a, value_scale(a, values[WIDTH], 0.5), round);
    union value y = value_sub(a, value_scale(a, values[HEIGHT], 0.5), round);
    struct figure figure = {0};
    for (uint32_t corner = 0; corner < 4; corner++) {
        struct vector centre = {value_scale(a, x, signs[corner][0]),
                                value_scale(a, y, signs[corner][1]), NUMBER(0)};
        for (uint32_t i = 0; i <= steps; i++) {
            struct vector normal =
                steps == 0 ? VECTOR(0, 0, 0)
                           : curve_direction(a, NUMBER((double)(corner * steps + i) / sides));
            figure_add_point(b, &figure, vector_add(a, centre, vector_mul(a, normal, round)),
                             normal);
        }
    }
    figure_fill_convex(b, &figure);
    figure_finish(b, &figure, recipe->is_extruded, s);
    s->deviation = curve_deviation((vec3){1, 1, 0}, sides, round);
}

static uint32_t rect_geometry(struct shape_builder *b, const union value values[RECT_VALUES]) {
    return geometry_for(
        b, &(struct recipe){GEOMETRY_RECT, values, RECT_VALUES, .is_extruded = shape_is_extruded(b),
                            values[ROUND].number == 0 ? 1 : CURVE_LEVELS, tessellate_rect});
}

uint32_t unit_square(struct shape_builder *b) {
    return rect_geometry(b, (union value[]){NUMBER(1), NUMBER(1), NUMBER(0)});
}

void shape_rect(struct shape_builder *b, union value width, union value height, union value round) {
    const struct arithmetic *a = &b->a;
    if (round.number == 0) {
        shape_add_part(b, unit_square(b), shape_flat_scaling(b, width, height));
        return;
    }
    round = OPERATE(a, MIN, round, value_scale(a, OPERATE(a, MIN, width, height), 0.5));
    shape_add_part(b, rect_geometry(b, (union value[]){width, height, round}),
                   shape_flat_scaling(b, NUMBER(1), NUMBER(1)));
}
