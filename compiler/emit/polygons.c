/* Emits a shape's polygons, and those of its morph, straight into the tables. */
#include "compiler/emit/emitter.h"
#include "compiler/mesh/builder.h"

#include <string.h>

/* The two tables are lent to the builder, since their type is not its lists'. */
static void add_indices(struct emitter *e, struct mesh_builder *b) {
    const struct polygons *shape = b->shape;
    index_list indices = {e->indices.items, e->indices.count, e->indices.capacity};
    index_list faces = {e->faces.items, e->faces.count, e->faces.capacity};
    builder_add_faces(b, 0, (uint32_t)shape->faces.count, BUILDER_ALL, &indices, &faces);
    builder_add_bare(b, &shape->lines, 0, shape->lines.count, &indices);
    builder_add_bare(b, &shape->points, 0, shape->points.count, &indices);
    index_discard(&b->later_uses); /* before the attributes take their room */
    memcpy(&e->indices, &indices, sizeof e->indices);
    memcpy(&e->faces, &faces, sizeof e->faces);
}

static uint32_t add_positions(struct emitter *e, const struct mesh_builder *b,
                              const struct polygons *form, vec3 origin) {
    uint32_t first = (uint32_t)e->vectors.count;
    builder_copy_positions(b, form, origin, HEAP_EXTEND(e->heap, &e->vectors, b->vertices.count));
    return first;
}

static uint32_t add_vectors(struct emitter *e, const struct mesh_builder *b,
                            enum builder_attribute attribute, const struct fmt_float3 *from) {
    uint32_t first = (uint32_t)e->vectors.count;
    builder_copy_attribute(b, attribute, from, 3,
                           HEAP_EXTEND(e->heap, &e->vectors, b->vertices.count));
    return first;
}

static void add_attributes(struct emitter *e, const struct mesh_builder *b, struct fmt_mesh *mesh) {
    const struct polygons *shape = b->shape;
    vec3 origin = builder_origin(b);
    memcpy(mesh->origin, &origin, sizeof mesh->origin);
    mesh->normals = mesh->colors = mesh->morph_positions = mesh->morph_normals = mesh->uvs =
        FMT_NONE;
    mesh->positions = add_positions(e, b, shape, origin);
    if (shape->corner_normals.count > 0) {
        mesh->normals = add_vectors(e, b, BUILDER_NORMAL, shape->normals.items);
    }
    if (shape->colors.count > 0) {
        mesh->colors = add_vectors(e, b, BUILDER_FACE_COLOR, shape->colors.items);
    }
    if (b->morph != NULL) {
        mesh->morph_positions = add_positions(e, b, b->morph, origin);
    }
    if (b->morph != NULL && shape->corner_normals.count > 0 && b->morph->corner_normals.count > 0) {
        mesh->morph_normals = add_vectors(e, b, BUILDER_MORPH_NORMAL, b->morph->normals.items);
    }
    if (shape->corner_uvs.count > 0) {
        mesh->uvs = (uint32_t)e->uvs.count;
        builder_copy_attribute(b, BUILDER_UV, shape->uvs.items, 2,
                               HEAP_EXTEND(e->heap, &e->uvs, b->vertices.count));
    }
}

struct fmt_mesh emit_polygons(struct emitter *e, const struct shape *forms) {
    const struct polygons *all = e->graph->assets->polygons.items;
    const struct polygons *shape = &all[forms->polygons];
    struct mesh_builder b = builder_begin(e->heap, shape);
    if (forms->morph != FMT_NONE) {
        b.morph = &all[forms->morph];
        b.joint = &all[forms->joint_cuts];
    }
    struct fmt_mesh mesh = {.first_index = (uint32_t)e->indices.count,
                            .line_count = (uint32_t)shape->lines.count / 2,
                            .point_count = (uint32_t)shape->points.count,
                            .first_face = (uint32_t)e->faces.count};
    add_indices(e, &b);
    mesh.triangle_count = (uint32_t)e->faces.count - mesh.first_face;
    mesh.vertex_count = (uint32_t)b.vertices.count;
    add_attributes(e, &b, &mesh);
    builder_end(&b);
    return mesh;
}
