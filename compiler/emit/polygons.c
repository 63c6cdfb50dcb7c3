/* Turns polygons into indexed triangles. A source vertex becomes one vertex for each set of
 * attributes that it is used with, and none if it is not used. */
#include "compiler/emit/emitter.h"
#include "format/limits.h"

#include <string.h>

/* Indices in the source's lists, or none. A crossing has no position, and `color` is its blend. */
struct vertex {
    uint32_t position;
    uint32_t normal;
    uint32_t morph_normal;
    uint32_t uv;
    uint32_t color;
};

struct builder {
    struct emitter *e;
    const struct polygons *shape;
    const struct polygons *morph; /* or NULL */
    const struct polygons *joint; /* the cuts that suit both, or NULL */
    ARRAY(struct vertex) vertices;
    ARRAY(struct polygon_crossing) blends; /* of vertices */
    uint32_t *first_use;                   /* of each position, as a vertex, or none */
    struct index later_uses;
    struct vertex wanted;
    index_list face_vertices; /* the current face's corners, then its crossings */
};

/* ---- Vertices and indices ---- */

static bool is_wanted(const void *key, uint32_t vertex) {
    const struct builder *b = key;
    return memcmp(&b->vertices.items[vertex], &b->wanted, sizeof b->wanted) == 0;
}

static uint32_t intern_vertex(struct builder *b) {
    uint32_t fresh = (uint32_t)b->vertices.count;
    uint32_t *first = &b->first_use[b->wanted.position];
    uint32_t vertex = *first;
    if (vertex == FMT_NONE) {
        vertex = *first = fresh;
    } else if (!is_wanted(b, vertex)) {
        vertex = index_intern(b->e->heap, &b->later_uses,
                              index_hash(&b->wanted, sizeof b->wanted, 0), is_wanted, b, fresh);
    }
    if (vertex == fresh) {
        HEAP_PUSH(b->e->heap, &b->vertices, b->wanted);
    }
    return vertex;
}

static uint32_t attribute(const index_list *list, uint32_t corner) {
    return list->count == 0 ? FMT_NONE : list->items[corner];
}

static void gather_corners(struct builder *b, uint32_t face) {
    const struct polygons *shape = b->shape;
    b->face_vertices.count = 0;
    for (uint32_t i = polygons_face_start(shape, face); i < shape->faces.items[face].end; i++) {
        b->wanted = (struct vertex){
            shape->corners.items[i], attribute(&shape->corner_normals, i),
            b->morph == NULL ? FMT_NONE : attribute(&b->morph->corner_normals, i),
            attribute(&shape->corner_uvs, i), shape->colors.count == 0 ? FMT_NONE : face};
        HEAP_PUSH(b->e->heap, &b->face_vertices, intern_vertex(b));
    }
}

static inline void add_triangle(struct builder *b, uint32_t face, struct polygon_piece piece) {
    struct emitter *e = b->e;
    uint32_t *indices = HEAP_EXTEND(e->heap, &e->indices, 3);
    for (int i = 0; i < 3; i++) {
        indices[i] = b->face_vertices.items[piece.corners[i]];
    }
    HEAP_PUSH(e->heap, &e->faces, face << FMT_FACE_SHIFT | piece.outline);
}

static void add_fan(struct builder *b, uint32_t face) {
    uint32_t count = (uint32_t)b->face_vertices.count;
    for (uint32_t i = 2; i < count; i++) {
        add_triangle(b, face, (struct polygon_piece){{0, i - 1, i}, polygon_fan_outline(i, count)});
    }
}

static void add_cut(struct builder *b, const struct polygons *source,
                    const struct polygon_cut *cut) {
    struct heap *heap = b->e->heap;
    for (uint32_t i = 0; i < cut->crossing_count; i++) {
        struct polygon_crossing blend = source->crossings.items[cut->first_crossing + i];
        for (int k = 0; k < 4; k++) {
            blend.corners[k] = b->face_vertices.items[blend.corners[k]];
        }
        HEAP_PUSH(heap, &b->face_vertices, (uint32_t)b->vertices.count);
        HEAP_PUSH(heap, &b->vertices,
                  (struct vertex){FMT_NONE, .color = (uint32_t)b->blends.count});
        HEAP_PUSH(heap, &b->blends, blend);
    }
    for (uint32_t i = 0; i < cut->piece_count; i++) {
        add_triangle(b, cut->face, source->pieces.items[cut->first_piece + i]);
    }
}

static void add_faces(struct builder *b) {
    size_t cuts = 0;
    size_t joint_cuts = 0;
    for (uint32_t face = 0; face < b->shape->faces.count; face++) {
        const struct polygon_cut *cut = polygons_next_cut(b->shape, &cuts, face);
        const struct polygon_cut *joint_cut =
            b->joint == NULL ? NULL : polygons_next_cut(b->joint, &joint_cuts, face);
        gather_corners(b, face);
        if (joint_cut != NULL) {
            add_cut(b, b->joint, joint_cut);
        } else if (cut != NULL) {
            add_cut(b, b->shape, cut);
        } else {
            add_fan(b, face);
        }
    }
}

static void add_bare_vertices(struct builder *b, const index_list *positions) {
    for (size_t i = 0; i < positions->count; i++) {
        b->wanted = (struct vertex){positions->items[i], FMT_NONE, FMT_NONE, FMT_NONE, FMT_NONE};
        HEAP_PUSH(b->e->heap, &b->e->indices, intern_vertex(b));
    }
}

/* ---- Attributes ---- */

/* Fills in the crossings of an attribute that has `width` floats for each vertex. */
static void blend_crossings(const struct builder *b, void *attributes, size_t width) {
    for (size_t i = 0; b->blends.count > 0 && i < b->vertices.count; i++) {
        if (b->vertices.items[i].position == FMT_NONE) {
            polygon_blend(&b->blends.items[b->vertices.items[i].color], attributes, width, i);
        }
    }
}

static uint32_t add_positions(struct builder *b, const struct polygons *source, vec3 origin) {
    struct emitter *e = b->e;
    struct fmt_float3 *vectors = HEAP_EXTEND(e->heap, &e->vectors, b->vertices.count);
    for (size_t i = 0; i < b->vertices.count; i++) {
        if (b->vertices.items[i].position != FMT_NONE) {
            vectors[i] = mesh_floats(
                vec3_sub(source->positions.items[b->vertices.items[i].position], origin));
        }
    }
    blend_crossings(b, vectors, 3);
    return (uint32_t)(vectors - e->vectors.items);
}

/* Copies each vertex's item, whose index is at offset `field` of the vertex; zeros if it has none.
 */
static void copy_attribute(const struct builder *b, void *to, const void *from, size_t size,
                           size_t field) {
    memset(to, 0, b->vertices.count * size);
    for (size_t i = 0; i < b->vertices.count; i++) {
        uint32_t index = 0;
        memcpy(&index, (const char *)&b->vertices.items[i] + field, sizeof index);
        if (index != FMT_NONE && b->vertices.items[i].position != FMT_NONE) {
            memcpy((char *)to + i * size, (const char *)from + index * size, size);
        }
    }
    blend_crossings(b, to, size / sizeof(float));
}

static uint32_t add_vectors(struct builder *b, const struct fmt_float3 *source, size_t field) {
    struct fmt_float3 *vectors = HEAP_EXTEND(b->e->heap, &b->e->vectors, b->vertices.count);
    copy_attribute(b, vectors, source, sizeof *vectors, field);
    return (uint32_t)(vectors - b->e->vectors.items);
}

static void add_attributes(struct builder *b, struct fmt_mesh *mesh) {
    const struct polygons *shape = b->shape;
    vec3 origin = vec3_from_doubles(mesh->origin);
    mesh->normals = mesh->colors = mesh->morph_positions = mesh->morph_normals = mesh->uvs =
        FMT_NONE;
    mesh->positions = add_positions(b, shape, origin);
    if (shape->corner_normals.count > 0) {
        mesh->normals = add_vectors(b, shape->normals.items, offsetof(struct vertex, normal));
    }
    if (shape->colors.count > 0) {
        mesh->colors = add_vectors(b, shape->colors.items, offsetof(struct vertex, color));
    }
    if (b->morph != NULL) {
        mesh->morph_positions = add_positions(b, b->morph, origin);
    }
    if (b->morph != NULL && shape->corner_normals.count > 0 && b->morph->corner_normals.count > 0) {
        mesh->morph_normals =
            add_vectors(b, b->morph->normals.items, offsetof(struct vertex, morph_normal));
    }
    if (shape->corner_uvs.count > 0) {
        mesh->uvs = (uint32_t)b->e->uvs.count;
        copy_attribute(b, HEAP_EXTEND(b->e->heap, &b->e->uvs, b->vertices.count), shape->uvs.items,
                       sizeof(struct fmt_float2), offsetof(struct vertex, uv));
    }
}

/* ---- Extent ---- */

static void choose_origin(const struct builder *b, struct fmt_mesh *mesh) {
    struct extent extent = EXTENT_EMPTY;
    for (size_t i = 0; i < b->shape->positions.count; i++) {
        if (b->first_use[i] != FMT_NONE) {
            extent_add(&extent, b->shape->positions.items[i]);
        }
    }
    vec3 origin = extent_origin(extent);
    memcpy(mesh->origin, &origin, sizeof mesh->origin);
}

/* ---- Whole meshes ---- */

struct fmt_mesh emit_polygons(struct emitter *e, const struct shape *forms) {
    const struct polygons *all = e->graph->assets->polygons.items;
    const struct polygons *shape = &all[forms->polygons];
    bool morphs = forms->morph != FMT_NONE;
    struct builder b = {
        e, shape, morphs ? &all[forms->morph] : NULL, morphs ? &all[forms->joint_cuts] : NULL,
        .first_use = heap_filled(e->heap, shape->positions.count, sizeof *b.first_use, 0xFF)};
    struct fmt_mesh mesh = {.first_index = (uint32_t)e->indices.count,
                            .line_count = (uint32_t)shape->lines.count / 2,
                            .point_count = (uint32_t)shape->points.count,
                            .first_face = (uint32_t)e->faces.count};
    b.vertices.capacity = shape->positions.count + 1; /* which is enough for most meshes */
    b.vertices.items = heap_resize(e->heap, NULL, b.vertices.capacity, sizeof *b.vertices.items);
    HEAP_RESERVE(e->heap, &b.face_vertices, 3);
    add_faces(&b);
    add_bare_vertices(&b, &shape->lines);
    add_bare_vertices(&b, &shape->points);
    index_discard(&b.later_uses);
    mesh.triangle_count = (uint32_t)e->faces.count - mesh.first_face;
    mesh.vertex_count = (uint32_t)b.vertices.count;
    choose_origin(&b, &mesh);
    add_attributes(&b, &mesh);
    heap_free(b.first_use);
    HEAP_DISCARD(&b.vertices);
    HEAP_DISCARD(&b.blends);
    HEAP_DISCARD(&b.face_vertices);
    return mesh;
}
