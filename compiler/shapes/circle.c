/* Discs, rings, slices and regular polygons, all of radius 1. */
#include "compiler/shapes/figure.h"

enum {
    INNER,
    START, /* this and the next are shares of a whole turn */
    SWEEP,
    SIDES,
    CIRCLE_VALUES
};

/* A coarse polygon is swollen to the circle's area, which also leaves it nearer the curve. */
static const double SWOLLEN_DEVIATION = 0.74;

struct rim {
    uint32_t steps;
    uint32_t points; /* one more, unless it closes */
    double swelling;
    bool is_smooth;
};

static struct rim plan_rim(const union value *values, int level, struct surface *s) {
    bool is_whole = values[SWEEP].number == 1;
    struct rim rim = {(uint32_t)values[SIDES].number, .swelling = 1};
    if (rim.steps == 0) {
        uint32_t sides = curve_sides(level, NAN);
        double sweep = value_is_expression(values[SWEEP]) ? 1 : values[SWEEP].number;
        rim.steps = (uint32_t)max_of(ceil(sides * sweep), 1);
        rim.is_smooth = true;
        if (is_whole && level < CURVE_LEVELS - 1) {
            rim.swelling = sqrt(2 * M_PI / sides / sin(2 * M_PI / sides));
        }
        s->deviation =
            curve_deviation((vec3){1, 1, 0}, sides, NUMBER(is_whole ? SWOLLEN_DEVIATION : 1));
    }
    rim.points = rim.steps + !is_whole;
    return rim;
}

/* `facing` is -1 for a ring's inner side. */
static void add_rim(struct shape_builder *b, const union value *values, const struct rim *rim,
                    union value radius, double facing, struct figure *figure) {
    const struct arithmetic *a = &b->a;
    radius = value_scale(a, radius, rim->swelling);
    for (uint32_t i = 0; i < rim->points; i++) {
        union value turns =
            value_add(a, values[START], value_scale(a, values[SWEEP], (double)i / rim->steps));
        struct vector direction = curve_direction(a, turns);
        bool is_corner =
            !rim->is_smooth || (rim->points > rim->steps && (i == 0 || i == rim->steps));
        figure_add_point(
            b, figure, vector_mul(a, direction, radius),
            vector_mul(a, direction, NUMBER(is_corner || !shape_is_extruded(b) ? 0 : facing)));
    }
}

static void fill_ring(struct shape_builder *b, const struct rim *rim, struct figure *figure) {
    bool is_open = rim->points > rim->steps;
    for (uint32_t i = 0; i < rim->steps; i++) {
        uint32_t next = (i + 1) % rim->points;
        figure_add_piece(b, figure, rim->points + i, i, next, 2U | (is_open && i == 0 ? 1U : 0));
        figure_add_piece(b, figure, rim->points + i, next, rim->points + next,
                         4U | (is_open && next == rim->steps ? 2U : 0));
    }
}

static void fill_slice(struct shape_builder *b, const struct rim *rim, struct figure *figure) {
    uint32_t centre = figure_add_point(b, figure, VECTOR(0, 0, 0), VECTOR(0, 0, 0));
    for (uint32_t i = 0; i < rim->steps; i++) {
        figure_add_piece(b, figure, centre, i, i + 1,
                         (i == 0 ? 1U : 0) | 2U | (i + 1 == rim->steps ? 4U : 0));
    }
}

static void tessellate_circle(struct shape_builder *b, const struct recipe *recipe, int level,
                              struct surface *s) {
    const union value *values = recipe->values;
    struct rim rim = plan_rim(values, level, s);
    struct figure figure = {0};
    add_rim(b, values, &rim, NUMBER(1), 1, &figure);
    if (values[INNER].number != 0) {
        add_rim(b, values, &rim, values[INNER], -1, &figure);
        fill_ring(b, &rim, &figure);
    } else if (rim.points > rim.steps) {
        fill_slice(b, &rim, &figure);
    } else {
        figure_fill_convex(b, &figure);
    }
    figure_finish(b, &figure, recipe->is_extruded, s);
    s->window = (struct texture_window){-1, -1, 2, 2};
}

static uint32_t circle_geometry(struct shape_builder *b, const union value values[CIRCLE_VALUES]) {
    return geometry_for(b, &(struct recipe){GEOMETRY_CIRCLE, values, CIRCLE_VALUES,
                                            .is_extruded = shape_is_extruded(b),
                                            values[SIDES].number == 0 ? CURVE_LEVELS : 1,
                                            tessellate_circle});
}

uint32_t unit_circle(struct shape_builder *b) {
    return circle_geometry(b, (union value[CIRCLE_VALUES]){[SWEEP] = NUMBER(1)});
}

/* An arc lies between its two angles, whichever is the greater, and goes round at most once. */
void shape_circle(struct shape_builder *b, const struct circle *circle) {
    const struct arithmetic *a = &b->a;
    union value values[CIRCLE_VALUES] = {[SIDES] = NUMBER(circle->sides)};
    union value turns =
        OPERATE(a, CLAMP, OPERATE(a, DIV, value_sub(a, circle->to, circle->from), NUMBER(360)),
                NUMBER(-1), NUMBER(1));
    values[INNER] = value_ratio(a, circle->inner, circle->radius);
    values[SWEEP] = OPERATE(a, ABS, turns);
    union value from = OPERATE(a, DIV, circle->from, NUMBER(360));
    values[START] = value_add(a, from, OPERATE(a, MIN, turns, NUMBER(0)));
    shape_add_part(b, circle_geometry(b, values),
                   shape_flat_scaling(b, circle->radius, circle->radius));
}
