/* A stroke is a bar along each segment, and a wedge on the outside of each turn. Together they are
 * exactly the points within its radius of the path. They share their corners, so leave no crack. */
#include "compiler/shapes/stroke.h"

/* A long zigzag has coarser joins, which keeps it to about this many triangles. */
static const double MOST_WEDGE_TRIANGLES = 1e6;

struct stroker {
    struct shape_builder *b;
    struct figure figure;
    double radius;
    uint32_t sides;
};

/* The points across one end of a bar. */
struct bar_end {
    uint32_t left, centre, right;
};

static uint32_t add_point(struct stroker *s, vec3 p) {
    return figure_add_point(s->b, &s->figure, VECTOR(p.x, p.y, 0), VECTOR(0, 0, 0));
}

static uint32_t add_spoke(struct stroker *s, uint32_t centre, double angle) {
    vec3 middle = vector_numbers(s->figure.points.items[centre].position);
    return add_point(s, vec3_add_scaled(middle, s->radius, (vec3){cos(angle), sin(angle), 0}));
}

static struct bar_end add_bar_end(struct stroker *s, uint32_t centre, double heading) {
    uint32_t left = add_spoke(s, centre, heading + M_PI_2);
    return (struct bar_end){left, centre, add_spoke(s, centre, heading - M_PI_2)};
}

static void add_bar(struct stroker *s, struct bar_end from, struct bar_end to) {
    figure_add_piece(s->b, &s->figure, from.centre, from.right, to.right, 2);
    figure_add_piece(s->b, &s->figure, from.centre, to.right, to.centre, 0);
    figure_add_piece(s->b, &s->figure, from.centre, to.centre, to.left, 0);
    figure_add_piece(s->b, &s->figure, from.centre, to.left, from.left, 2);
}

/* Anticlockwise, from the spoke `first`, which lies at the angle `start`, to `last`. */
static void add_wedge(struct stroker *s, uint32_t centre, uint32_t first, uint32_t last,
                      double start, double sweep) {
    uint32_t steps = (uint32_t)ceil(s->sides * sweep / (2 * M_PI) - 1e-9);
    for (uint32_t i = 1; i <= steps; i++) {
        uint32_t next = i == steps ? last : add_spoke(s, centre, start + sweep * i / steps);
        figure_add_piece(s->b, &s->figure, centre, first, next, 2);
        first = next;
    }
}

static void add_join(struct stroker *s, struct bar_end in, struct bar_end out, double from,
                     double to) {
    double turn = remainder(to - from, 2 * M_PI);
    if (turn > 0) {
        add_wedge(s, in.centre, in.right, out.right, from - M_PI_2, turn);
    } else {
        add_wedge(s, in.centre, out.left, in.left, to + M_PI_2, -turn);
    }
}

static double heading_of(struct vector from, struct vector to) {
    return atan2(to.y.number - from.y.number, to.x.number - from.x.number);
}

static void add_shaft(struct stroker *s, const struct stroke *stroke) {
    const struct vector *points = stroke->points;
    double heading = stroke->count > 1 ? heading_of(points[0], points[1]) : 0;
    struct bar_end end = add_bar_end(s, add_point(s, vector_numbers(points[0])), heading);
    add_wedge(s, end.centre, end.left, end.right, heading + M_PI_2, M_PI);
    for (size_t i = 1; i < stroke->count; i++) {
        double next = heading_of(points[i - 1], points[i]);
        struct bar_end start = next == heading ? end : add_bar_end(s, end.centre, next);
        add_join(s, end, start, heading, next);
        end = add_bar_end(s, add_point(s, vector_numbers(points[i])), next);
        add_bar(s, start, end);
        heading = next;
    }
    add_wedge(s, end.centre, end.right, end.left, heading - M_PI_2, M_PI);
}

static void add_head(struct stroker *s, const struct stroke *stroke) {
    struct vector base = stroke->points[stroke->count - 1];
    s->radius = stroke->head_radius.number;
    struct bar_end end =
        add_bar_end(s, add_point(s, vector_numbers(base)), heading_of(base, stroke->tip));
    figure_add_piece(s->b, &s->figure, end.left, end.right,
                     add_point(s, vector_numbers(stroke->tip)), 1 | 2 | 4);
}

static uint32_t sides_for(const struct stroke *stroke, int level) {
    struct extent box = EXTENT_EMPTY;
    for (size_t i = 0; i < stroke->count; i++) {
        extent_add(&box, vector_numbers(stroke->points[i]));
    }
    double radius = stroke->radius.number;
    double share = radius / (extent_longest_side(box) + 2 * radius);
    double affordable =
        MOST_WEDGE_TRIANGLES / (double)stroke->count / curve_sides(CURVE_LEVELS - 1, NAN);
    return curve_sides(level, min_of(share, 2 * affordable * affordable));
}

static void tessellate_stroke(struct shape_builder *b, const struct recipe *recipe, int level,
                              struct surface *surface) {
    const struct stroke *stroke = recipe->context;
    struct stroker s = {b, .radius = stroke->radius.number, sides_for(stroke, 2 * level)};
    add_shaft(&s, stroke);
    if (stroke->has_head) {
        add_head(&s, stroke);
    }
    figure_finish(b, &s.figure, false, surface);
    surface->deviation = curve_deviation((vec3){1, 1, 0}, s.sides, stroke->radius);
}

/* Most of it is straight, so every other level will do. */
uint32_t stroke_geometry(struct shape_builder *b, struct stroke *stroke) {
    return geometry_for(
        b,
        &(struct recipe){.context = stroke, .levels = (CURVE_LEVELS + 1) / 2, tessellate_stroke});
}
