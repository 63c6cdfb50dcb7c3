/* Gives a shape that is one scaled part a mesh of its own. */
#include "compiler/shapes/levels.h"

#include <string.h>

/* A mesh of its own saves a shape one step in each walk. This is how much file that is worth. */
static const size_t MOST_BAKED_BYTES = (size_t)256 << 10;

static struct fmt_float3 scale_floats(struct fmt_float3 v, vec3 factors, bool normalises) {
    vec3 scaled = {v.v[0] * factors.x, v.v[1] * factors.y, v.v[2] * factors.z};
    scaled = normalises && vec3_length(scaled) > 0 ? vec3_unit(scaled) : scaled;
    return (struct fmt_float3){{(float)scaled.x, (float)scaled.y, (float)scaled.z}};
}

static struct mesh scale_mesh(struct heap *heap, const struct mesh *unit, vec3 factors) {
    struct mesh mesh = {.origin = {unit->origin.x * factors.x, unit->origin.y * factors.y,
                                   unit->origin.z * factors.z}};
    vec3 cofactors = {factors.y * factors.z, factors.z * factors.x, factors.x * factors.y};
    for (size_t i = 0; i < unit->positions.count; i++) {
        HEAP_PUSH(heap, &mesh.positions, scale_floats(unit->positions.items[i], factors, false));
    }
    for (size_t i = 0; i < unit->normals.count; i++) {
        HEAP_PUSH(heap, &mesh.normals, scale_floats(unit->normals.items[i], cofactors, true));
    }
    for (size_t i = 0; i < unit->uvs.count; i++) {
        HEAP_PUSH(heap, &mesh.uvs, unit->uvs.items[i]);
    }
    for (size_t i = 0; i < unit->faces.count; i++) {
        HEAP_PUSH(heap, &mesh.faces, unit->faces.items[i]);
        memcpy(HEAP_EXTEND(heap, &mesh.triangles, 3), unit->triangles.items + 3 * i,
               3 * sizeof(uint32_t));
    }
    return mesh;
}

/* NOLINTNEXTLINE(misc-no-recursion): a chain has a few levels */
static uint32_t scale_chain(struct shape_builder *b, uint32_t unit, vec3 factors) {
    struct graph_geometry geometry = b->graph->geometries.items[unit];
    struct mesh mesh = scale_mesh(b->heap, geometry.mesh, factors);
    struct fmt_approximation *coarser = &geometry.approximation;
    if (coarser->mesh != FMT_NONE) {
        double shrinking = mesh_size(geometry.mesh) / mesh_size(&mesh);
        const double axes[] = {factors.x, factors.y, factors.z};
        for (int i = 0; i < 3; i++) {
            coarser->error[i] = (float)min_of(coarser->error[i] * axes[i] * shrinking, 1);
        }
        coarser->mesh = scale_chain(b, coarser->mesh, factors);
    }
    b->baked_bytes += mesh_bytes(&mesh);
    return shape_add_geometry(b, &mesh, geometry);
}

static bool is_moderate(union value factor) {
    return factor.number > 1e-18 && factor.number < 1e18;
}

/* Whether it only scales, by constants that leave floats their precision. */
static bool is_plain_scaling(const struct affine *m) {
    const union value others[] = {m->x.y, m->x.z,      m->y.x,      m->y.z,     m->z.x,
                                  m->z.y, m->origin.x, m->origin.y, m->origin.z};
    bool is_plain = is_moderate(m->x.x) && is_moderate(m->y.y) && is_moderate(m->z.z);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        is_plain &= others[i].number == 0;
    }
    return is_plain;
}

uint32_t shape_bake(struct shape_builder *b) {
    const struct shape_part *part = b->parts.items;
    if (b->parts.count != 1 || part->geometry == FMT_NONE || value_is_expression(part->is_shown) ||
        !is_plain_scaling(&part->matrix)) {
        return FMT_NONE;
    }
    vec3 factors = {part->matrix.x.x.number, part->matrix.y.y.number, part->matrix.z.z.number};
    if (factors.x == 1 && factors.y == 1 && factors.z == 1) {
        return part->geometry;
    }
    const union value values[] = {NUMBER(part->geometry), part->matrix.x.x, part->matrix.y.y,
                                  part->matrix.z.z};
    struct memo_key key = {GEOMETRY_BAKED << 2, .arguments = values, .count = COUNT_OF(values)};
    const struct memo_result *found = memo_find(&b->geometries, key);
    if (found != NULL) {
        return found->record;
    }
    const struct graph_geometry *unit = &b->graph->geometries.items[part->geometry];
    if (graph_geometry_deforms(unit) ||
        b->baked_bytes + mesh_bytes(unit->mesh) > MOST_BAKED_BYTES ||
        mesh_size(unit->mesh) > 1e18) {
        return FMT_NONE;
    }
    uint32_t geometry = scale_chain(b, part->geometry, factors);
    memo_add(b->heap, &b->geometries, key, (struct memo_result){.record = geometry});
    return geometry;
}
