/* A mesh's record, with its box, its BVH, its extension and its coarser forms. */
#include "compiler/emit/emitter.h"
#include "format/limits.h"

#include <string.h>

enum {
    FEWEST_TRIANGLES = 32 /* that are worth a BVH */
};

/* Appends an array to a section, and gives where it starts. */
#define APPEND(e, section, array)                                              \
    (copy(HEAP_EXTEND((e)->heap, &(e)->section, (array).count), (array).items, \
          (array).count * sizeof *(array).items),                              \
     (uint32_t)((e)->section.count - (array).count))

/* The same for an attribute, which is none if it is empty. */
#define APPEND_ANY(e, section, array) ((array).count == 0 ? FMT_NONE : APPEND(e, section, array))

/* An empty array has no memory to point at. */
static void copy(void *to, const void *from, size_t size) {
    if (size > 0) {
        memcpy(to, from, size);
    }
}

/* Both forms share the first one's origin. */
static void copy_morph(struct emitter *e, const struct mesh *mesh, struct fmt_mesh *record) {
    const struct mesh *morph = mesh->morph;
    vec3 shift = vec3_sub(morph->origin, mesh->origin);
    record->morph_positions = APPEND(e, vectors, morph->positions);
    for (size_t i = record->morph_positions; i < e->vectors.count; i++) {
        e->vectors.items[i] = mesh_floats(vec3_add(vec3_from_floats(e->vectors.items[i].v), shift));
    }
    record->morph_normals =
        mesh->normals.count == 0 ? FMT_NONE : APPEND_ANY(e, vectors, morph->normals);
}

/* It leaves room for the triangles, since a BVH puts them in another order. */
static struct fmt_mesh copy_mesh(struct emitter *e, const struct mesh *mesh) {
    struct fmt_mesh record = {.origin = {mesh->origin.x, mesh->origin.y, mesh->origin.z},
                              .vertex_count = (uint32_t)mesh->positions.count,
                              .morph_positions = FMT_NONE,
                              .morph_normals = FMT_NONE,
                              .triangle_count = (uint32_t)mesh->faces.count,
                              .line_count = (uint32_t)mesh->lines.count / 2,
                              .point_count = (uint32_t)mesh->points.count};
    record.positions = APPEND(e, vectors, mesh->positions);
    record.normals = APPEND_ANY(e, vectors, mesh->normals);
    record.colors = APPEND_ANY(e, vectors, mesh->colors);
    if (mesh->morph != NULL) {
        copy_morph(e, mesh, &record);
    }
    record.uvs = APPEND_ANY(e, uvs, mesh->uvs);
    record.first_face = (uint32_t)e->faces.count;
    record.first_index = (uint32_t)e->indices.count;
    (void)HEAP_EXTEND(e->heap, &e->faces, mesh->faces.count);
    (void)HEAP_EXTEND(e->heap, &e->indices, mesh->triangles.count);
    (void)APPEND(e, indices, mesh->lines);
    (void)APPEND(e, indices, mesh->points);
    return record;
}

/* A flat scene paints a mesh's faces in order, which shows if they may differ in colour. */
static bool order_shows(const struct emitter *e, const struct graph_geometry *geometry,
                        const struct fmt_mesh *mesh) {
    return (e->graph->scene.flags & FMT_SCENE_FLAT) != 0 &&
           (mesh->colors != FMT_NONE || mesh->uvs != FMT_NONE || geometry->colors != FMT_NONE);
}

static void copy_triangles(struct emitter *e, struct fmt_mesh *mesh, const struct mesh *from,
                           bool wants_bvh, bool keeps_order) {
    if (wants_bvh) {
        emit_bvh(e, mesh, (struct triangle_source){from->triangles.items, from->faces.items},
                 keeps_order);
        return;
    }
    copy(e->indices.items + mesh->first_index, from->triangles.items,
         from->triangles.count * sizeof(uint32_t));
    copy(e->faces.items + mesh->first_face, from->faces.items,
         from->faces.count * sizeof(uint32_t));
}

static void add_bvh(struct emitter *e, struct fmt_mesh *mesh, bool keeps_order) {
    size_t count = mesh->triangle_count;
    uint32_t *spare = heap_resize(e->heap, NULL, count, 4 * sizeof *spare);
    memcpy(spare, e->faces.items + mesh->first_face, count * sizeof *spare);
    memcpy(spare + count, e->indices.items + mesh->first_index, 3 * count * sizeof *spare);
    emit_bvh(e, mesh, (struct triangle_source){spare + count, spare}, keeps_order);
    heap_free(spare);
}

static void measure(const struct fmt_float3 *positions, struct fmt_mesh *mesh) {
    vec3 low = vec3_from_floats(positions->v);
    vec3 high = low;
    for (uint32_t i = 1; i < mesh->vertex_count; i++) {
        low = vec3_min(low, vec3_from_floats(positions[i].v));
        high = vec3_max(high, vec3_from_floats(positions[i].v));
    }
    vec3 middle = vec3_scale(vec3_add(low, high), 0.5);
    double farthest = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        vec3 spoke = vec3_sub(vec3_from_floats(positions[i].v), middle);
        farthest = max_of(farthest, vec3_dot(spoke, spoke));
    }
    memcpy(mesh->min, (float[]){(float)low.x, (float)low.y, (float)low.z}, sizeof mesh->min);
    memcpy(mesh->max, (float[]){(float)high.x, (float)high.y, (float)high.z}, sizeof mesh->max);
    mesh->radius = nextafterf((float)sqrt(farthest), INFINITY);
}

static void extend_mesh(struct emitter *e, const struct graph_geometry *geometry) {
    size_t numbers = 3 * geometry->mesh->positions.count;
    struct fmt_mesh_extension extension;
    extension.positions = emit_tuple(e, geometry->positions, numbers);
    extension.normals = emit_tuple(e, geometry->normals, numbers);
    extension.colors = emit_tuple(e, geometry->colors, numbers);
    extension.welds = APPEND_ANY(e, welds, geometry->mesh->welds);
    extension.alphas = APPEND_ANY(e, alphas, geometry->mesh->alphas);
    EMIT_SPARSE(e, mesh_extensions, e->meshes.count, FMT_PLAIN_MESH, extension);
}

/* NOLINTNEXTLINE(misc-no-recursion): each coarser form has about half the vertices */
static uint32_t emit_chain(struct emitter *e, uint32_t number, const char *name, bool is_finest) {
    if (e->mesh_of[number] != FMT_NONE) {
        return e->mesh_of[number];
    }
    const struct graph_geometry *geometry = &e->graph->geometries.items[number];
    struct fmt_approximation approximation = geometry->approximation;
    if (approximation.mesh != FMT_NONE) {
        approximation.mesh = emit_chain(e, approximation.mesh, name, false);
    }
    struct fmt_mesh mesh = geometry->shape == FMT_NONE
                               ? copy_mesh(e, geometry->mesh)
                               : emit_polygons(e, &e->graph->assets->shapes.items[geometry->shape]);
    if (mesh.vertex_count > LIMIT_MESH_ITEMS || mesh.triangle_count > LIMIT_MESH_ITEMS) {
        diagnose(e->c, DIAG_LIMIT, span_of_file(e->source),
                 "'%s' has %u vertices and %u triangles; the limit of each is %d", name,
                 mesh.vertex_count, mesh.triangle_count, LIMIT_MESH_ITEMS);
    }
    if (mesh.vertex_count > 0) {
        measure(e->vectors.items + mesh.positions, &mesh);
    }
    mesh.first_bound = (uint32_t)e->bounds.count;
    bool wants_bvh = is_finest && mesh.triangle_count >= FEWEST_TRIANGLES; /* rays meet no other */
    bool keeps_order = order_shows(e, geometry, &mesh);
    if (geometry->shape == FMT_NONE) {
        copy_triangles(e, &mesh, geometry->mesh, wants_bvh, keeps_order);
        extend_mesh(e, geometry);
    } else {
        if (wants_bvh) {
            add_bvh(e, &mesh, keeps_order);
        }
        EMIT_SPARSE(e, mesh_extensions, e->meshes.count, FMT_PLAIN_MESH, FMT_PLAIN_MESH);
    }
    EMIT_SPARSE(e, approximations, e->meshes.count, FMT_NO_APPROXIMATION, approximation);
    HEAP_PUSH(e->heap, &e->meshes, mesh);
    return e->mesh_of[number] = (uint32_t)e->meshes.count - 1;
}

uint32_t emit_mesh(struct emitter *e, uint32_t number, const char *name) {
    return emit_chain(e, number, name, true);
}
