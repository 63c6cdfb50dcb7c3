#include "compiler/obj/builder.h"

#include <string.h>

struct mesh_builder builder_begin(struct heap *heap, const struct polygons *polygons,
                                  const struct fmt_float3 *colors, size_t color_count) {
    return (struct mesh_builder){
        heap, polygons, colors, color_count,
        .first_use = heap_filled(heap, polygons->positions.count, sizeof(uint32_t), 0xFF)};
}

void builder_end(struct mesh_builder *b) {
    heap_free(b->first_use);
    HEAP_DISCARD(&b->face_vertices);
    HEAP_DISCARD(&b->corners);
    HEAP_DISCARD(&b->blends);
}

/* ---- Indices ---- */

static bool is_wanted(const void *key, uint32_t vertex) {
    const struct mesh_builder *b = key;
    return memcmp(&b->corners.items[vertex], &b->wanted, sizeof b->wanted) == 0;
}

static uint32_t vertex_of(struct mesh_builder *b, struct builder_corner corner) {
    uint32_t fresh = (uint32_t)b->corners.count;
    uint32_t vertex = b->first_use[corner.position];
    b->wanted = corner;
    if (vertex == FMT_NONE) {
        vertex = b->first_use[corner.position] = fresh;
    } else if (!is_wanted(b, vertex)) {
        uint32_t hash = index_hash(&corner, sizeof corner, 0);
        vertex = index_intern(b->heap, &b->later_uses, hash, is_wanted, b, fresh);
    }
    if (vertex == fresh) {
        HEAP_PUSH(b->heap, &b->corners, corner);
    }
    return vertex;
}

static uint32_t item_or_none(const index_list *list, size_t i) {
    return list->count == 0 ? FMT_NONE : list->items[i];
}

static void add_piece(struct mesh_builder *b, uint32_t face, struct polygon_piece piece) {
    for (size_t i = 0; i < COUNT_OF(piece.corners); i++) {
        HEAP_PUSH(b->heap, &b->mesh.triangles, b->face_vertices.items[piece.corners[i]]);
    }
    HEAP_PUSH(b->heap, &b->mesh.faces, face << FMT_FACE_SHIFT | piece.outline);
}

static void add_cut(struct mesh_builder *b, const struct polygon_cut *cut) {
    for (uint32_t i = 0; i < cut->crossing_count; i++) {
        struct polygon_crossing blend = b->polygons->crossings.items[cut->first_crossing + i];
        for (size_t k = 0; k < COUNT_OF(blend.corners); k++) {
            blend.corners[k] = b->face_vertices.items[blend.corners[k]];
        }
        HEAP_PUSH(b->heap, &b->blends, blend);
        HEAP_PUSH(b->heap, &b->face_vertices, (uint32_t)b->corners.count);
        HEAP_PUSH(b->heap, &b->corners, (struct builder_corner){FMT_NONE, FMT_NONE, FMT_NONE});
    }
    for (uint32_t i = 0; i < cut->piece_count; i++) {
        add_piece(b, cut->face, b->polygons->pieces.items[cut->first_piece + i]);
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
                       enum builder_faces which) {
    const struct polygons *p = b->polygons;
    size_t next_cut = first_cut_from(p, start);
    for (uint32_t face = start; face < end; face++) {
        const struct polygon_cut *cut = polygons_next_cut(p, &next_cut, face);
        size_t first = polygons_face_start(p, face);
        bool is_mapped = first < p->corner_uvs.count && p->corner_uvs.items[first] != FMT_NONE;
        if ((which & (is_mapped ? BUILDER_MAPPED : BUILDER_UNMAPPED)) == 0) {
            continue;
        }
        b->face_vertices.count = 0;
        for (size_t i = first; i < p->faces.items[face].end; i++) {
            struct builder_corner corner = {p->corners.items[i],
                                            item_or_none(&p->corner_normals, i),
                                            item_or_none(&p->corner_uvs, i)};
            HEAP_PUSH(b->heap, &b->face_vertices, vertex_of(b, corner));
        }
        uint32_t count = (uint32_t)b->face_vertices.count;
        if (cut != NULL) {
            add_cut(b, cut);
        }
        for (uint32_t i = 2; cut == NULL && i < count; i++) {
            add_piece(b, face,
                      (struct polygon_piece){{0, i - 1, i}, polygon_fan_outline(i, count)});
        }
    }
}

static void add_bare(struct mesh_builder *b, index_list *to, const index_list *from, uint32_t start,
                     uint32_t end) {
    for (size_t i = start; i < end; i++) {
        HEAP_PUSH(b->heap, to,
                  vertex_of(b, (struct builder_corner){from->items[i], FMT_NONE, FMT_NONE}));
    }
}

void builder_add_lines(struct mesh_builder *b, uint32_t start, uint32_t end) {
    add_bare(b, &b->mesh.lines, &b->polygons->lines, start, end);
}

void builder_add_points(struct mesh_builder *b, uint32_t start, uint32_t end) {
    add_bare(b, &b->mesh.points, &b->polygons->points, start, end);
}

/* ---- Attributes ---- */

static bool has_color(const struct mesh_builder *b, uint32_t position) {
    return position < b->color_count && !isnan(b->colors[position].v[0]);
}

/* Makes room for each attribute that some vertex has. */
static void allot_attributes(struct mesh_builder *b) {
    struct mesh *mesh = &b->mesh;
    struct extent extent = EXTENT_EMPTY;
    size_t count = b->corners.count;
    size_t normals = 0;
    size_t uvs = 0;
    size_t colors = 0;
    for (size_t i = 0; i < count; i++) {
        struct builder_corner corner = b->corners.items[i];
        normals = corner.normal != FMT_NONE ? count : normals;
        uvs = corner.uv != FMT_NONE ? count : uvs;
        colors = has_color(b, corner.position) ? count : colors;
        if (corner.position != FMT_NONE) {
            extent_add(&extent, b->polygons->positions.items[corner.position]);
        }
    }
    mesh->origin = extent_origin(extent);
    HEAP_RESERVE(b->heap, &mesh->positions, count);
    HEAP_RESERVE(b->heap, &mesh->normals, normals);
    HEAP_RESERVE(b->heap, &mesh->uvs, uvs);
    HEAP_RESERVE(b->heap, &mesh->colors, colors);
    mesh->positions.count = count;
    mesh->normals.count = normals;
    mesh->uvs.count = uvs;
    mesh->colors.count = colors;
}

static void copy_vertex(struct mesh_builder *b, size_t i, struct builder_corner corner) {
    const struct polygons *p = b->polygons;
    struct mesh *mesh = &b->mesh;
    vec3 position = vec3_sub(p->positions.items[corner.position], mesh->origin);
    mesh->positions.items[i] =
        (struct fmt_float3){{(float)position.x, (float)position.y, (float)position.z}};
    if (mesh->normals.count > 0) {
        mesh->normals.items[i] =
            corner.normal == FMT_NONE ? (struct fmt_float3){0} : p->normals.items[corner.normal];
    }
    if (mesh->uvs.count > 0) {
        mesh->uvs.items[i] =
            corner.uv == FMT_NONE ? (struct fmt_float2){0} : p->uvs.items[corner.uv];
    }
    if (mesh->colors.count > 0) {
        mesh->colors.items[i] = has_color(b, corner.position) ? b->colors[corner.position]
                                                              : (struct fmt_float3){{1, 1, 1}};
    }
}

static void blend_vertex(struct mesh *mesh, size_t i, const struct polygon_crossing *blend) {
    polygon_blend(blend, (float *)mesh->positions.items, 3, i);
    if (mesh->normals.count > 0) {
        polygon_blend(blend, (float *)mesh->normals.items, 3, i);
    }
    if (mesh->uvs.count > 0) {
        polygon_blend(blend, (float *)mesh->uvs.items, 2, i);
    }
    if (mesh->colors.count > 0) {
        polygon_blend(blend, (float *)mesh->colors.items, 3, i);
    }
}

struct mesh builder_take_mesh(struct mesh_builder *b) {
    allot_attributes(b);
    for (size_t i = 0, crossing = 0; i < b->corners.count; i++) {
        struct builder_corner corner = b->corners.items[i];
        if (corner.position == FMT_NONE) {
            blend_vertex(&b->mesh, i, &b->blends.items[crossing++]);
        } else {
            copy_vertex(b, i, corner);
            b->first_use[corner.position] = FMT_NONE;
        }
    }
    struct mesh mesh = b->mesh;
    b->mesh = (struct mesh){0};
    b->corners.count = b->blends.count = 0;
    index_discard(&b->later_uses);
    return mesh;
}
