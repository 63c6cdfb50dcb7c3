/* The checks on meshes and textures. Their coordinates may be anything: a wrong one gives a wrong
 * picture, and no more. */
#include "format/limits.h"
#include "format/verify.h"

static bool has_attribute(const struct fmt_mesh *mesh, uint32_t first, uint32_t total) {
    return first == FMT_NONE || fmt_within(first, mesh->vertex_count, total);
}

static bool verify_vertices(struct fmt_verifier *v, const struct fmt_mesh *mesh) {
    const struct fmt_tables *t = v->tables;
    REQUIRE(mesh->vertex_count <= LIMIT_MESH_ITEMS && mesh->triangle_count <= LIMIT_MESH_ITEMS,
            "it is too large");
    REQUIRE(fmt_within(mesh->positions, mesh->vertex_count, t->vectors_count) &&
                has_attribute(mesh, mesh->normals, t->vectors_count) &&
                has_attribute(mesh, mesh->colors, t->vectors_count) &&
                has_attribute(mesh, mesh->morph_positions, t->vectors_count) &&
                has_attribute(mesh, mesh->morph_normals, t->vectors_count) &&
                has_attribute(mesh, mesh->uvs, t->uvs_count),
            "its vertices are out of range");
    return true;
}

static bool verify_indices(struct fmt_verifier *v, const struct fmt_mesh *mesh, uint64_t *end) {
    uint64_t count =
        3 * (uint64_t)mesh->triangle_count + 2 * (uint64_t)mesh->line_count + mesh->point_count;
    REQUIRE(fmt_tiles(end, mesh->first_index, count, v->tables->indices_count),
            "its indices are misplaced");
    const uint32_t *indices = v->tables->indices + mesh->first_index;
    for (uint64_t i = 0; i < count; i++) {
        REQUIRE(indices[i] < mesh->vertex_count, "an index is out of range");
    }
    return true;
}

/* Skips lead only forwards, so a search ends. */
static bool verify_bvh(struct fmt_verifier *v, const struct fmt_mesh *mesh, uint64_t *end) {
    REQUIRE(fmt_tiles(end, mesh->first_bound, mesh->bound_count, v->tables->bounds_count),
            "its BVH is misplaced");
    const struct fmt_bound *bounds = v->tables->bounds + mesh->first_bound;
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < mesh->bound_count; i++) {
        REQUIRE(bounds[i].count > 0
                    ? fmt_tiles(&triangles, bounds[i].first, bounds[i].count, mesh->triangle_count)
                    : bounds[i].first > i && bounds[i].first <= mesh->bound_count,
                "a box of its BVH is out of order");
    }
    REQUIRE(mesh->bound_count == 0 || triangles == mesh->triangle_count,
            "its BVH leaves out a triangle");
    return true;
}

bool fmt_verify_meshes(struct fmt_verifier *v) {
    uint64_t indices = 0;
    uint64_t faces = 0;
    uint64_t bounds = 0;
    FOR_EACH_RECORD(FMT_MESHES_SECTION, meshes) {
        const struct fmt_mesh *mesh = &v->tables->meshes[v->record];
        REQUIRE(fmt_tiles(&faces, mesh->first_face, mesh->triangle_count, v->tables->faces_count),
                "its faces are misplaced");
        if (!verify_vertices(v, mesh) || !verify_indices(v, mesh, &indices) ||
            !verify_bvh(v, mesh, &bounds)) {
            return false;
        }
    }
    return true;
}

static bool is_texture_side(uint32_t texels) {
    return texels >= 1 && texels <= LIMIT_TEXTURE_SIDE;
}

bool fmt_verify_textures(struct fmt_verifier *v) {
    uint64_t texels = 0;
    FOR_EACH_RECORD(FMT_TEXTURES_SECTION, textures) {
        const struct fmt_texture *texture = &v->tables->textures[v->record];
        REQUIRE(is_texture_side(texture->width) && is_texture_side(texture->height),
                "its size is out of range");
        REQUIRE(fmt_tiles(&texels, texture->first_texel, (uint64_t)texture->width * texture->height,
                          v->tables->texels_count),
                "its texels are misplaced");
    }
    return true;
}
