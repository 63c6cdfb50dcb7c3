/* Boxes, and the solids of revolution: cylinders, cones and tori. */
#include "compiler/shapes/parts.h"

/* ---- Boxes ---- */

/* Each face holds the whole texture, upright; the top's and the bottom's adjoin the front's. */
static void tessellate_box(struct shape_builder *b, const struct recipe *recipe, int level,
                           struct surface *s) {
    static const vec3 axes[6][2] = {{{1, 0, 0}, {0, 1, 0}},  {{-1, 0, 0}, {0, 1, 0}},
                                    {{0, 0, -1}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}},
                                    {{1, 0, 0}, {0, 0, -1}}, {{1, 0, 0}, {0, 0, 1}}};
    static const struct fmt_float2 uvs[4] = {{{0, 0}}, {{1, 0}}, {{1, 1}}, {{0, 1}}};
    (void)recipe, (void)level;
    for (size_t face = 0; face < COUNT_OF(axes); face++) {
        vec3 centre = vec3_scale(vec3_cross(axes[face][0], axes[face][1]), 0.5);
        uint32_t corners[4];
        for (int i = 0; i < 4; i++) {
            vec3 p = vec3_add_scaled(vec3_add_scaled(centre, uvs[i].v[0] - 0.5, axes[face][0]),
                                     uvs[i].v[1] - 0.5, axes[face][1]);
            corners[i] = surface_add_vertex(
                b, s, (struct surface_vertex){VECTOR(p.x, p.y, p.z), .uv = uvs[i]});
        }
        surface_add_quad(b, s, corners);
    }
}

void shape_box(struct shape_builder *b, struct vector size) {
    uint32_t cube = geometry_for(b, &(struct recipe){GEOMETRY_BOX, .levels = 1, tessellate_box});
    shape_add_part(b, cube, affine_scaling(size.x, size.y, size.z));
}

/* ---- Revolving ---- */

/* A point of a profile in the plane z = 0, at x >= 0. */
struct profile_point {
    struct vector position, normal;
    double v;
};

/* Turns it about y, to the curve_direction of u. As on a sphere, u starts at the back and is 1/2
 * towards +z. */
static struct vector revolve(const struct arithmetic *a, struct vector v, struct vector direction) {
    union value x = value_scale(a, v.x, 0 - direction.y.number);
    return (struct vector){x, v.y, value_scale(a, v.x, 0 - direction.x.number)};
}

/* Adds a ring of one vertex more than its sides, and gives the first. */
static uint32_t add_ring(struct shape_builder *b, struct surface *s, struct profile_point point,
                         uint32_t sides) {
    uint32_t first = (uint32_t)s->vertices.count;
    for (uint32_t i = 0; i <= sides; i++) {
        double u = (double)i / sides;
        struct vector direction = curve_direction(&b->a, NUMBER(u));
        struct vector position = revolve(&b->a, point.position, direction);
        surface_add_vertex(b, s,
                           (struct surface_vertex){position,
                                                   revolve(&b->a, point.normal, direction),
                                                   .uv = {{(float)u, (float)point.v}}});
    }
    return first;
}

static void add_band(struct shape_builder *b, struct surface *s, uint32_t lower, uint32_t upper,
                     uint32_t sides) {
    for (uint32_t i = 0; i < sides; i++) {
        surface_add_quad(b, s, (uint32_t[]){lower + i, lower + i + 1, upper + i + 1, upper + i});
    }
}

/* ---- Cylinders and cones, one unit tall and at most one in radius ---- */

enum {
    BOTTOM,
    TOP,
    IS_CLOSED,
    CYLINDER_VALUES
};

/* `side` is -1 for the bottom and 1 for the top. */
static void add_cap(struct shape_builder *b, struct surface *s, union value radius, double side,
                    uint32_t sides) {
    uint32_t face = (s->faces.items[s->faces.count - 1] >> FMT_FACE_SHIFT) + 1;
    uint32_t centre = surface_add_vertex(
        b, s,
        (struct surface_vertex){VECTOR(0, side / 2, 0), VECTOR(0, side, 0), .uv = {{0.5F, 0.5F}}});
    for (uint32_t i = 0; i < sides; i++) {
        double u = (double)(side > 0 ? i : sides - i) / sides;
        struct vector direction = curve_direction(&b->a, NUMBER(u));
        vec3 unit = vector_numbers(revolve(&b->a, VECTOR(1, 0, 0), direction));
        surface_add_vertex(
            b, s,
            (struct surface_vertex){
                revolve(&b->a, (struct vector){radius, NUMBER(side / 2), NUMBER(0)}, direction),
                VECTOR(0, side, 0),
                .uv = {{(float)(1 + unit.x) / 2, (float)(1 - side * unit.z) / 2}}});
        surface_add_triangle(
            b, s, face,
            (struct polygon_piece){{centre, centre + 1 + i, centre + 1 + (i + 1) % sides}, 2});
    }
}

static void tessellate_cylinder(struct shape_builder *b, const struct recipe *recipe, int level,
                                struct surface *s) {
    const union value *radii = recipe->values;
    uint32_t sides = curve_sides(level, NAN);
    struct vector normal = vector_unit(
        &b->a, (struct vector){NUMBER(1), value_sub(&b->a, radii[BOTTOM], radii[TOP]), NUMBER(0)});
    uint32_t rings[2];
    for (int end = BOTTOM; end <= TOP; end++) {
        rings[end] = add_ring(
            b, s, (struct profile_point){{radii[end], NUMBER(end - 0.5), NUMBER(0)}, normal, end},
            sides);
    }
    add_band(b, s, rings[BOTTOM], rings[TOP], sides);
    for (int end = BOTTOM; end <= TOP; end++) {
        if (recipe->values[IS_CLOSED].number != 0 && radii[end].number != 0) {
            add_cap(b, s, radii[end], 2 * end - 1, sides);
        }
    }
    s->has_normals = true;
    s->deviation = curve_deviation((vec3){1, 0, 1}, sides, NUMBER(1));
}

uint32_t unit_cylinder(struct shape_builder *b, union value bottom, union value top,
                       bool is_closed) {
    const union value values[CYLINDER_VALUES] = {bottom, top, NUMBER(is_closed)};
    return geometry_for(b, &(struct recipe){GEOMETRY_CYLINDER, values, CYLINDER_VALUES,
                                            .levels = CURVE_LEVELS, tessellate_cylinder});
}

static union value share_of(const struct arithmetic *a, union value radius, union value widest) {
    return radius.bits == widest.bits ? NUMBER(1) : value_ratio(a, radius, widest);
}

void shape_cylinder(struct shape_builder *b, const struct cylinder *cylinder) {
    const struct arithmetic *a = &b->a;
    union value bottom = cylinder->bottom_radius;
    union value top = cylinder->top_radius;
    union value widest = bottom.bits == top.bits || top.number == 0 ? bottom
                         : bottom.number == 0                       ? top
                                                                    : OPERATE(a, MAX, bottom, top);
    bottom = share_of(a, bottom, widest);
    top = share_of(a, top, widest);
    struct affine matrix = cylinder->has_ends
                               ? affine_along(a, cylinder->bottom, cylinder->top, widest)
                               : affine_scaling(widest, cylinder->height, widest);
    shape_add_part(b, unit_cylinder(b, bottom, top, true), matrix);
}

/* ---- Tori, one unit in radius to their outer edge ---- */

/* A torus has the square of a circle's vertices, so its finest level has half the sides. */
static uint32_t torus_sides(int level, double share) {
    return curve_sides(level, level == CURVE_LEVELS - 1 ? share / 4 : share);
}

static void tessellate_torus(struct shape_builder *b, const struct recipe *recipe, int level,
                             struct surface *s) {
    const struct arithmetic *a = &b->a;
    union value tube = recipe->values[0];
    struct vector centre = {value_sub(a, NUMBER(1), tube), NUMBER(0), NUMBER(0)};
    uint32_t sides = torus_sides(level, 0.5);
    uint32_t tube_sides =
        4 * (uint32_t)max_of(ceil(sides * sqrt(value_is_expression(tube) ? 0.25 : tube.number) / 4),
                             level < 2 ? 1 + level : 4);
    for (uint32_t i = 0; i <= tube_sides; i++) {
        double v = (double)i / tube_sides;
        struct vector normal = curve_direction(a, NUMBER(v + 0.5));
        uint32_t ring = add_ring(
            b, s,
            (struct profile_point){vector_add(a, centre, vector_mul(a, normal, tube)), normal, v},
            sides);
        if (i > 0) {
            add_band(b, s, ring - sides - 1, ring, sides);
        }
    }
    s->has_normals = true;
    s->deviation = curve_deviation((vec3){1, 1, 1}, tube_sides, tube);
    s->deviation.length += curve_deviation((vec3){1, 1, 1}, sides, NUMBER(1)).length;
}

void shape_torus(struct shape_builder *b, union value ring, union value tube) {
    union value outer = value_add(&b->a, ring, tube);
    union value share = value_ratio(&b->a, tube, outer);
    uint32_t torus = geometry_for(
        b, &(struct recipe){GEOMETRY_TORUS, &share, 1, .levels = CURVE_LEVELS, tessellate_torus});
    shape_add_part(b, torus, affine_scaling(outer, outer, outer));
}
