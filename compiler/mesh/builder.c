#include "compiler/mesh/builder.h"

#include <string.h>

struct mesh_builder builder_begin(struct heap *heap, const struct polygons *shape) {
    struct mesh_builder b = {heap, shape,
                             .first_use =
                                 heap_filled(heap, shape->positions.count, sizeof(uint32_t), 0xFF)};
    HEAP_RESERVE(heap, &b.vertices, shape->positions.count + 1); /* enough for most meshes */
    HEAP_RESERVE(heap, &b.face_vertices, 3);
    return b;
}

void builder_restart(struct mesh_builder *b) {
    for (size_t i = 0; i < b->vertices.count; i++) {
        if (b->vertices.items[i].position != FMT_NONE) {
            b->first_use[b->vertices.items[i].position] = FMT_NONE;
        }
    }
    b->vertices.count = b->blends.count = 0;
    index_discard(&b->later_uses);
}

void builder_end(struct mesh_builder *b) {
    heap_free(b->first_use);
    index_discard(&b->later_uses);
    HEAP_DISCARD(&b->vertices);
    HEAP_DISCARD(&b->blends);
    HEAP_DISCARD(&b->face_vertices);
}

/* ---- Vertices and indices ---- */

static struct builder_vertex bare_vertex(uint32_t position) {
    return (struct builder_vertex){position, {FMT_NONE, FMT_NONE, FMT_NONE, FMT_NONE}};
}

static bool is_wanted(const void *key, uint32_t vertex) {
    const struct mesh_builder *b = key;
    return memcmp(&b->vertices.items[vertex], &b->wanted, sizeof b->wanted) == 0;
}

static uint32_t intern_vertex(struct mesh_builder *b) {
    uint32_t fresh = (uint32_t)b->vertices.count;
    uint32_t *first = &b->first_use[b->wanted.position];
    uint32_t vertex = *first;
    if (vertex == FMT_NONE) {
        vertex = *first = fresh;
    } else if (!is_wanted(b, vertex)) {
        vertex = index_intern(b->heap, &b->later_uses, index_hash(&b->wanted, sizeof b->wanted, 0),
                              is_wanted, b, fresh);
    }
    if (vertex == fresh) {
        HEAP_PUSH(b->heap, &b->vertices, b->wanted);
    }
    return vertex;
}

static uint32_t item_or_none(const index_list *list, size_t i) {
    return i < list->count ? list->items[i] : FMT_NONE;
}

static void gather_corners(struct mesh_builder *b, uint32_t face) {
    const struct polygons *shape = b->shape;
    b->face_vertices.count = 0;
    for (uint32_t i = polygons_face_start(shape, face); i < shape->faces.items[face].end; i++) {
        b->wanted = (struct builder_vertex){
            shape->corners.items[i],
            {[BUILDER_NORMAL] = item_or_none(&shape->corner_normals, i),
             [BUILDER_MORPH_NORMAL] =
                 b->morph == NULL ? FMT_NONE : item_or_none(&b->morph->corner_normals, i),
             [BUILDER_UV] = item_or_none(&shape->corner_uvs, i),
             [BUILDER_FACE_COLOR] = shape->colors.count == 0 ? FMT_NONE : face}};
        HEAP_PUSH(b->heap, &b->face_vertices, intern_vertex(b));
    }
}

static void add_crossings(struct mesh_builder *b, const struct polygons *source,
                          const struct polygon_cut *cut) {
    for (uint32_t i = 0; i < cut->crossing_count; i++) {
        struct polygon_crossing blend = source->crossings.items[cut->first_crossing + i];
        for (size_t k = 0; k < COUNT_OF(blend.corners); k++) {
            blend.corners[k] = b->face_vertices.items[blend.corners[k]];
        }
        HEAP_PUSH(b->heap, &b->blends, blend);
        HEAP_PUSH(b->heap, &b->face_vertices, (uint32_t)b->vertices.count);
        HEAP_PUSH(b->heap, &b->vertices, bare_vertex(FMT_NONE));
    }
}

/* `cut` is one of the `source`'s, or NULL for a fan. */
static inline void add_face(struct mesh_builder *b, uint32_t face, const struct polygons *source,
                            const struct polygon_cut *cut, index_list *triangles,
                            index_list *faces) {
    gather_corners(b, face);
    const uint32_t corners = (uint32_t)b->face_vertices.count;
    if (cut != NULL) {
        add_crossings(b, source, cut);
    }
    for (uint32_t i = 0; cut == NULL ? i + 2 < corners : i < cut->piece_count; i++) {
        struct polygon_piece piece =
            cut == NULL
                ? (struct polygon_piece){{0, i + 1, i + 2}, polygon_fan_outline(i + 2, corners)}
                : source->pieces.items[cut->first_piece + i];
        uint32_t *triangle = HEAP_EXTEND(b->heap, triangles, COUNT_OF(piece.corners));
        for (size_t k = 0; k < COUNT_OF(piece.corners); k++) {
            triangle[k] = b->face_vertices.items[piece.corners[k]];
        }
        HEAP_PUSH(b->heap, faces, face << FMT_FACE_SHIFT | piece.outline);
    }
}

static size_t first_cut_from(const struct polygons *polygons, uint32_t face) {
    size_t low = 0;
    for (size_t high = polygons->cuts.count; low < high;) {
        size_t middle = (low + high) / 2;
        bool is_earlier = polygons->cuts.items[middle].face < face;
        low = is_earlier ? middle + 1 : low;
        high = is_earlier ? high : middle;
    }
    return low;
}

void builder_add_faces(struct mesh_builder *b, uint32_t start, uint32_t end,
                       enum builder_faces which, index_list *triangles, index_list *faces) {
    const struct polygons *shape = b->shape;
    size_t next_cut = first_cut_from(shape, start);
    size_t next_joint_cut = b->joint == NULL ? 0 : first_cut_from(b->joint, start);
    for (uint32_t face = start; face < end; face++) {
        const struct polygon_cut *cut = polygons_next_cut(shape, &next_cut, face);
        const struct polygon_cut *joint_cut =
            b->joint == NULL ? NULL : polygons_next_cut(b->joint, &next_joint_cut, face);
        bool is_mapped =
            item_or_none(&shape->corner_uvs, polygons_face_start(shape, face)) != FMT_NONE;
        if (which & (is_mapped ? BUILDER_MAPPED : BUILDER_UNMAPPED)) {
            add_face(b, face, joint_cut != NULL ? b->joint : shape,
                     joint_cut != NULL ? joint_cut : cut, triangles, faces);
        }
    }
}

void builder_add_bare(struct mesh_builder *b, const index_list *positions, size_t start, size_t end,
                      index_list *indices) {
    for (size_t i = start; i < end; i++) {
        b->wanted = bare_vertex(positions->items[i]);
        HEAP_PUSH(b->heap, indices, intern_vertex(b));
    }
}

/* ---- Attributes ---- */

vec3 builder_origin(const struct mesh_builder *b) {
    struct extent extent = EXTENT_EMPTY;
    for (size_t i = 0; i < b->vertices.count; i++) {
        if (b->vertices.items[i].position != FMT_NONE) {
            extent_add(&extent, b->shape->positions.items[b->vertices.items[i].position]);
        }
    }
    return extent_origin(extent);
}

void builder_blend(const struct mesh_builder *b, size_t width, void *items) {
    for (size_t i = 0, crossing = 0; crossing < b->blends.count; i++) {
        if (b->vertices.items[i].position == FMT_NONE) {
            polygon_blend(&b->blends.items[crossing++], items, width, i);
        }
    }
}

void builder_copy_positions(const struct mesh_builder *b, const struct polygons *form, vec3 origin,
                            struct fmt_float3 *to) {
    for (size_t i = 0; i < b->vertices.count; i++) {
        if (b->vertices.items[i].position != FMT_NONE) {
            to[i] =
                mesh_floats(vec3_sub(form->positions.items[b->vertices.items[i].position], origin));
        }
    }
    builder_blend(b, 3, to);
}

void builder_copy_attribute(const struct mesh_builder *b, enum builder_attribute attribute,
                            const void *from, size_t width, void *to) {
    const size_t size = width * sizeof(float);
    memset(to, 0, b->vertices.count * size);
    for (size_t i = 0; i < b->vertices.count; i++) {
        uint32_t index = b->vertices.items[i].attributes[attribute];
        if (index != FMT_NONE) {
            memcpy((char *)to + i * size, (const char *)from + index * size, size);
        }
    }
    builder_blend(b, width, to);
}
