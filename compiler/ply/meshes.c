/* Makes a PLY's meshes: one for the faces of each texture, one for other faces, and one for edges
 * that are coloured otherwise than the faces are. Most files need just one. */
#include "compiler/mesh/faces.h"
#include "compiler/ply/elements.h"
#include "compiler/ply/ply.h"

/* A use of one of the file's vertices. What a face or an edge adds to it is otherwise zero. */
struct corner {
    uint32_t mesh;
    uint32_t vertex;
    struct ply_color color;
    struct fmt_float2 uv;
};

/* What the vertices of one of the model's meshes get. */
struct layout {
    const struct ply_colors *colors; /* the vertices', the faces' or the edges', or NULL */
    bool has_normals;
    bool has_uvs;
};

struct builder {
    struct model_reader *reader;
    struct heap *heap;
    const struct ply_header *header;
    const struct ply_elements *all;
    vec3 origin;
    ARRAY(struct layout) layouts;
    uint32_t *texture_meshes; /* for each of the header's textures: its mesh, or none so far */
    uint32_t plain_mesh;      /* likewise */

    /* While only vertices have attributes, each becomes one vertex. Otherwise each corner does. */
    bool splits_vertices;
    uint32_t *vertex_of; /* or none so far */
    ARRAY(struct corner) corners;
    index_list corner_vertices;
    struct index index;
};

static struct span record_at(const struct builder *b, uint32_t offset) {
    struct tokens tokens = {b->reader->file, offset};
    return b->header->encoding == PLY_TEXT ? tokens_next(&tokens) : b->reader->whole;
}

/* ---- Meshes ---- */

static uint32_t add_mesh(struct builder *b, struct layout layout, uint32_t texture) {
    struct model_material material = MODEL_PLAIN_MATERIAL;
    bool has_texture = texture != FMT_NONE;
    layout.colors = has_texture || layout.colors->list.count == 0 ? NULL : layout.colors;
    bool blends = has_texture ? !model_texture_is_opaque(b->reader, texture)
                              : layout.colors != NULL && layout.colors->is_translucent;
    material.texture = texture;
    material.extension.flags = blends ? FMT_MATERIAL_BLENDED : 0;
    model_add_whole(b->heap, b->reader->model, blends || has_texture ? &material : NULL)->origin =
        b->origin;
    HEAP_PUSH(b->heap, &b->layouts, layout);
    return (uint32_t)b->layouts.count - 1;
}

/* Exporters give faces a default colour beside the vertices' true ones. */
static struct layout face_layout(const struct ply_elements *all) {
    return (struct layout){all->vertex_colors.list.count > 0 ? &all->vertex_colors
                                                             : &all->face_colors,
                           all->normals.count > 0, all->uvs.count + all->corner_uvs.count > 0};
}

static uint32_t plain_mesh(struct builder *b) {
    if (b->plain_mesh == FMT_NONE) {
        b->plain_mesh = add_mesh(b, face_layout(b->all), FMT_NONE);
    }
    return b->plain_mesh;
}

/* `number` is of the header's textures, and may be past them. */
static uint32_t mesh_for_texture(struct builder *b, uint32_t number) {
    if (number >= b->header->textures.count || !face_layout(b->all).has_uvs) {
        return plain_mesh(b);
    }
    if (b->texture_meshes[number] == FMT_NONE) {
        struct span at = b->header->textures.items[number];
        char *name = heap_format(b->heap, "%.*s", (int)span_size(at), span_text(at));
        uint32_t texture =
            model_add_texture(b->reader, &(struct model_image){.reference = {at, name, true}});
        heap_free(name);
        b->texture_meshes[number] =
            texture == FMT_NONE ? plain_mesh(b) : add_mesh(b, face_layout(b->all), texture);
    }
    return b->texture_meshes[number];
}

static struct mesh *mesh_of(const struct builder *b, uint32_t number) {
    return &b->reader->model->meshes.items[number];
}

/* ---- Vertices ---- */

static uint32_t add_vertex(struct builder *b, const struct corner *corner) {
    const struct ply_elements *all = b->all;
    const struct layout *layout = &b->layouts.items[corner->mesh];
    struct mesh *mesh = mesh_of(b, corner->mesh);
    vec3 position = vec3_sub(all->positions.items[corner->vertex], b->origin);
    HEAP_PUSH(b->heap, &mesh->positions, mesh_floats(position));
    if (layout->has_normals) {
        HEAP_PUSH(b->heap, &mesh->normals, all->normals.items[corner->vertex]);
    }
    if (layout->has_uvs) {
        HEAP_PUSH(b->heap, &mesh->uvs,
                  all->corner_uvs.count > 0 ? corner->uv : all->uvs.items[corner->vertex]);
    }
    if (layout->colors != NULL) {
        const float *rgba = layout->colors == &all->vertex_colors
                                ? layout->colors->list.items[corner->vertex].rgba
                                : corner->color.rgba;
        HEAP_PUSH(b->heap, &mesh->colors, (struct fmt_float3){{rgba[0], rgba[1], rgba[2]}});
        if (layout->colors->is_translucent) {
            HEAP_PUSH(b->heap, &mesh->alphas, rgba[3]);
        }
    }
    return (uint32_t)mesh->positions.count - 1;
}

static bool is_latest(const void *key, uint32_t item) {
    const struct builder *b = key;
    /* NOLINTNEXTLINE(*-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): as they hash */
    return memcmp(&b->corners.items[item], &b->corners.items[b->corners.count - 1],
                  sizeof *b->corners.items) == 0;
}

static uint32_t intern_corner(struct builder *b, const struct corner *corner) {
    uint32_t fresh = (uint32_t)b->corners.count;
    HEAP_PUSH(b->heap, &b->corners, *corner);
    uint32_t found = index_intern(b->heap, &b->index, index_hash(corner, sizeof *corner, 0),
                                  is_latest, b, fresh);
    if (found == fresh) {
        HEAP_PUSH(b->heap, &b->corner_vertices, add_vertex(b, corner));
    } else {
        b->corners.count--;
    }
    return b->corner_vertices.items[found];
}

static inline uint32_t vertex_for(struct builder *b, const struct corner *corner) {
    if (b->splits_vertices) {
        return intern_corner(b, corner);
    }
    if (b->vertex_of[corner->vertex] == FMT_NONE) {
        b->vertex_of[corner->vertex] = add_vertex(b, corner);
    }
    return b->vertex_of[corner->vertex];
}

/* A corner that lacks its vertex, of a face or an edge. One with no colour of its own is white. */
static inline struct corner corner_of(const struct builder *b, uint32_t mesh, size_t record) {
    const struct ply_colors *colors = b->layouts.items[mesh].colors;
    bool has_own =
        colors != NULL && colors != &b->all->vertex_colors && record < colors->list.count;
    return (struct corner){mesh, .color = has_own ? colors->list.items[record]
                                                  : (struct ply_color){{1, 1, 1, 1}}};
}

/* ---- Faces, edges and points ---- */

/* A line and a point are written as faces of two corners and of one. */
static bool add_face(struct builder *b, uint32_t face, uint32_t start, index_list *vertices) {
    const struct ply_elements *all = b->all;
    uint32_t count = all->faces.items[face].end - start;
    uint32_t texture = all->face_textures.count > 0 ? all->face_textures.items[face] : 0;
    struct corner corner = corner_of(b, mesh_for_texture(b, texture), face);
    struct mesh *mesh = mesh_of(b, corner.mesh);
    vertices->count = 0;
    uint32_t *to = HEAP_EXTEND(b->heap,
                               count > 3    ? vertices
                               : count == 3 ? &mesh->triangles
                               : count == 2 ? &mesh->lines
                                            : &mesh->points,
                               count);
    for (uint32_t i = 0; i < count; i++) {
        corner.vertex = all->corners.items[start + i];
        corner.uv = all->corner_uvs.count > 0 ? all->corner_uvs.items[start + i] : corner.uv;
        to[i] = vertex_for(b, &corner);
    }
    if (count == 3) {
        HEAP_PUSH(b->heap, &mesh->faces, face << FMT_FACE_SHIFT | polygon_fan_outline(2, 3));
    }
    return count <= 3 || mesh_add_face(b->reader->c, mesh, to, count, face,
                                       record_at(b, all->faces.items[face].at));
}

/* Most large files are only triangles, with nothing of their own. */
static bool are_bare_triangles(const struct builder *b) {
    const struct ply_elements *all = b->all;
    bool are_bare = !b->splits_vertices && all->faces.count > 0;
    for (size_t i = 0; are_bare && i < all->faces.count; i++) {
        are_bare = all->faces.items[i].end == 3 * (i + 1);
    }
    return are_bare;
}

static void add_triangles(struct builder *b, const index_list *triangles) {
    struct corner corner = corner_of(b, mesh_for_texture(b, 0), SIZE_MAX);
    struct mesh *mesh = mesh_of(b, corner.mesh);
    HEAP_RESERVE(b->heap, &mesh->positions, b->all->positions.count);
    uint32_t *to = HEAP_EXTEND(b->heap, &mesh->triangles, triangles->count);
    for (size_t i = 0; i < triangles->count; i++) {
        corner.vertex = triangles->items[i];
        to[i] = vertex_for(b, &corner);
    }
    mesh_number_triangles(b->heap, mesh);
}

static bool add_faces(struct builder *b) {
    if (are_bare_triangles(b)) {
        add_triangles(b, &b->all->corners);
        return true;
    }
    const struct polygon_face *faces = b->all->faces.items;
    index_list vertices = {0};
    struct tally empty = {0};
    bool sound = true;
    for (uint32_t face = 0, start = 0; sound && face < b->all->faces.count;
         start = faces[face++].end) {
        if (faces[face].end == start) {
            tally_add(&empty, record_at(b, faces[face].at));
        } else {
            sound = add_face(b, face, start, &vertices);
        }
    }
    HEAP_DISCARD(&vertices);
    diagnose_tally(b->reader->c, DIAG_SHORT_FACE, &empty, "a face with no corners is skipped");
    return sound;
}

static void add_edges(struct builder *b) {
    const struct ply_elements *all = b->all;
    struct layout layout = {.colors = all->edge_colors.list.count > 0 ? &all->edge_colors
                                                                      : &all->vertex_colors};
    uint32_t mesh = b->splits_vertices ? add_mesh(b, layout, FMT_NONE) : plain_mesh(b);
    for (size_t i = 0; i < all->edges.count; i++) {
        struct corner corner = corner_of(b, mesh, i / 2);
        corner.vertex = all->edges.items[i];
        HEAP_PUSH(b->heap, &mesh_of(b, mesh)->lines, vertex_for(b, &corner));
    }
}

static void add_points(struct builder *b, const bool *is_used) {
    struct corner corner = {
        .mesh = add_mesh(b, (struct layout){.colors = &b->all->vertex_colors}, FMT_NONE)};
    for (; corner.vertex < b->all->positions.count; corner.vertex++) {
        if (is_used[corner.vertex]) {
            HEAP_PUSH(b->heap, &mesh_of(b, corner.mesh)->points, add_vertex(b, &corner));
        }
    }
}

/* ---- The whole ---- */

static bool is_cloud(const struct ply_elements *all) {
    return all->corners.count + all->strip_triangles.count + all->edges.count == 0;
}

/* A scanner writes NaN for a point that it did not see. */
static bool *find_used(struct heap *heap, const struct ply_elements *all) {
    const index_list *uses[] = {&all->corners, &all->strip_triangles, &all->edges};
    bool *is_used = heap_filled(heap, all->positions.count, sizeof *is_used, is_cloud(all));
    for (size_t kind = 0; kind < COUNT_OF(uses); kind++) {
        const index_list vertices = *uses[kind];
        for (size_t i = 0; i < vertices.count; i++) {
            is_used[vertices.items[i]] = true;
        }
    }
    for (size_t i = 0; is_cloud(all) && i < all->unfit.count; i++) {
        uint32_t vertex = all->unfit.items[i].vertex;
        is_used[vertex] = vec3_is_finite(all->positions.items[vertex]);
    }
    return is_used;
}

static bool choose_origin(struct builder *b, const bool *is_used) {
    const struct ply_elements *all = b->all;
    for (size_t i = 0; i < all->unfit.count; i++) {
        if (is_used[all->unfit.items[i].vertex]) {
            diagnose(b->reader->c, DIAG_NOT_FINITE, record_at(b, all->unfit.items[i].at),
                     "vertex %u " POLYGONS_UNFIT_POINT, all->unfit.items[i].vertex,
                     LIMIT_COORDINATE);
            return false;
        }
    }
    struct extent extent = EXTENT_EMPTY;
    for (size_t i = 0; i < all->positions.count; i++) {
        if (is_used[i]) {
            extent_add(&extent, all->positions.items[i]);
        }
    }
    b->origin = extent_origin(extent);
    return true;
}

static bool add_primitives(struct builder *b, const bool *is_used) {
    if (is_cloud(b->all)) {
        add_points(b, is_used);
        return true;
    }
    bool sound = add_faces(b);
    if (sound && b->all->strip_triangles.count > 0) {
        add_triangles(b, &b->all->strip_triangles);
    }
    if (sound && b->all->edges.count > 0) {
        add_edges(b);
    }
    return sound;
}

static bool build(struct model_reader *reader, const struct ply_header *header,
                  const struct ply_elements *all) {
    struct heap *heap = &reader->c->heap;
    struct builder b = {reader, heap, header, all, .plain_mesh = FMT_NONE};
    b.splits_vertices =
        all->face_colors.list.count + all->edge_colors.list.count + all->face_textures.count > 0 ||
        (header->textures.count > 0 && all->edges.count > 0);
    b.texture_meshes = heap_filled(heap, header->textures.count, sizeof *b.texture_meshes, 0xFF);
    b.vertex_of = heap_filled(heap, all->positions.count, sizeof *b.vertex_of, 0xFF);
    bool *is_used = find_used(heap, all);
    bool sound = choose_origin(&b, is_used) && add_primitives(&b, is_used);
    heap_free(is_used);
    heap_free(b.texture_meshes);
    heap_free(b.vertex_of);
    HEAP_DISCARD(&b.layouts);
    HEAP_DISCARD(&b.corners);
    HEAP_DISCARD(&b.corner_vertices);
    index_discard(&b.index);
    return sound;
}

bool ply_read(struct model_reader *reader) {
    struct ply_header header;
    struct ply_body body;
    struct ply_elements elements = {0};
    bool sound = ply_read_header(reader->c, reader->file, &header) &&
                 ply_body_begin(&body, reader, &header) && ply_read_elements(&body, &elements) &&
                 build(reader, &header, &elements);
    ply_elements_discard(&elements);
    ply_header_discard(&header);
    return sound;
}
