#include "compiler/shapes/levels.h"

enum {
    FEWEST_FINE_SIDES = 32
};

/* ---- Chains ---- */

static void link_levels(struct shape_builder *b, uint32_t finer, uint32_t coarser,
                        struct deviation deviation) {
    struct graph_geometry *geometry = &b->graph->geometries.items[finer];
    double size = mesh_size(geometry->mesh);
    double share = deviation.share + (size > 0 ? deviation.length / size : 1);
    vec3 error = vec3_scale(deviation.axes, min_of(share, 1));
    geometry->approximation =
        (struct fmt_approximation){coarser, {(float)error.x, (float)error.y, (float)error.z}};
}

/* A level with no more triangles than the last takes its place. */
static uint32_t make_chain(struct shape_builder *b, const struct recipe *recipe) {
    uint32_t last = FMT_NONE;
    size_t last_triangles = 0;
    struct deviation last_deviation = {0};
    for (int level = 0; level < recipe->levels; level++) {
        struct surface s = {0};
        if (b->bytes <= b->byte_limit && b->steps <= b->step_limit) {
            recipe->tessellate(b, recipe, level, &s);
        }
        struct deviation deviation = s.deviation;
        size_t triangles = s.faces.count;
        uint32_t geometry = surface_finish(b, &s);
        if (last != FMT_NONE && triangles > last_triangles) {
            link_levels(b, geometry, last, last_deviation);
        } else if (last != FMT_NONE) {
            b->graph->geometries.items[geometry].approximation =
                b->graph->geometries.items[last].approximation;
        }
        last = geometry;
        last_triangles = triangles;
        last_deviation = deviation;
    }
    return last;
}

uint32_t geometry_for(struct shape_builder *b, const struct recipe *recipe) {
    if (recipe->kind == GEOMETRY_UNSHARED) {
        return make_chain(b, recipe);
    }
    struct memo_key key = {recipe->kind << 2 | (uint32_t)recipe->is_extruded << 1 | b->needs_uvs,
                           .arguments = recipe->values, .count = recipe->count};
    const struct memo_result *found = memo_find(&b->geometries, key);
    if (found != NULL) {
        return found->record;
    }
    uint32_t geometry = make_chain(b, recipe);
    memo_add(b->heap, &b->geometries, key, (struct memo_result){.record = geometry});
    return geometry;
}

/* ---- Curves ---- */

/* The finest strays by a sixteenth of a pixel on a circle that is 3,840 pixels across. A polygon's
 * error goes with its radius over the square of its sides. */
uint32_t curve_sides(int level, double share) {
    static const uint32_t sides[CURVE_LEVELS] = {8, 12, 24, 96, 384};
    double needed = sides[CURVE_LEVELS - 1] * sqrt(2 * share);
    return needed < sides[level] && sides[level] > FEWEST_FINE_SIDES
               ? 4 * (uint32_t)ceil(max_of(needed, FEWEST_FINE_SIDES) / 4)
               : sides[level];
}

/* A radius that depends on t is taken for as large as the shape allows. */
struct deviation curve_deviation(vec3 axes, uint32_t sides, union value radius) {
    double sagitta = 1 - cos(M_PI / sides);
    return value_is_expression(radius)
               ? (struct deviation){axes, .share = sagitta / 2}
               : (struct deviation){axes, .length = sagitta * radius.number};
}

struct vector curve_direction(const struct arithmetic *a, union value turns) {
    if (value_is_expression(turns)) {
        union value angle = value_scale(a, turns, 2 * M_PI);
        union value x = OPERATE(a, COS, angle);
        return (struct vector){x, OPERATE(a, SIN, angle), NUMBER(0)};
    }
    double quarters = round(0x1p42 * (turns.number - floor(turns.number))) / 0x1p40;
    double share = quarters - floor(quarters);
    vec3 point = {sin((1 - share) * M_PI_2), sin(share * M_PI_2), 0};
    for (int i = 0; i < (int)quarters; i++) {
        point = (vec3){0 - point.y, point.x, 0};
    }
    return VECTOR(point.x, point.y, 0);
}
