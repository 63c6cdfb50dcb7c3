/* The checks on what extends nodes, materials and meshes. Those records themselves are sound. */
#include "format/verify.h"

#include <math.h>

static bool is_share(float number) {
    return number >= 0 && number <= 1;
}

/* ---- Nodes ---- */

static bool verify_part_instance(struct fmt_verifier *v, uint32_t index) {
    const struct fmt_tables *t = v->tables;
    const struct fmt_instance *instance = &t->instances[index];
    REQUIRE(instance->flags == 0 && fmt_opacity(t, index) == FMT_NONE,
            "a part has a flag or an opacity");
    for (uint32_t i = 0; i < instance->step_count; i++) {
        REQUIRE(t->steps[instance->first_step + i].kind != FMT_STEP_MATRIX,
                "a part has a step that is not affine");
    }
    return true;
}

static bool verify_children(struct fmt_verifier *v, const struct fmt_node *node, bool compound) {
    for (uint32_t i = node->first; i - node->first < node->count; i++) {
        REQUIRE(fmt_is_part(v->tables, v->tables->instances[i].child) == compound,
                "parts belong in compounds, and nothing else does");
        if (compound && !verify_part_instance(v, i)) {
            return false;
        }
    }
    return true;
}

static bool verify_node_extensions(struct fmt_verifier *v) {
    const struct fmt_tables *t = v->tables;
    FOR_EACH_RECORD(FMT_NODE_EXTENSIONS_SECTION, node_extensions) {
        REQUIRE(t->node_extensions_count == t->nodes_count, "there are too few or too many");
        const struct fmt_node_extension *extension = &t->node_extensions[v->record];
        const struct fmt_node *node = &t->nodes[v->record];
        bool compound = (extension->flags & ~(uint32_t)FMT_NODE_FACING) == FMT_NODE_COMPOUND;
        bool part = extension->flags == FMT_NODE_PART;
        REQUIRE(compound || part || extension->flags == 0, "its flags are unknown, or clash");
        REQUIRE(!compound || node->kind == FMT_GROUP, "a compound is not a group");
        REQUIRE(!part || node->kind == FMT_MESH || node->kind == FMT_SPHERE,
                "a part is neither a mesh nor a sphere");
        REQUIRE(!part || (node->transformation == FMT_NONE && v->record + 1 < t->nodes_count),
                "a part has a transformation, or is the root");
        REQUIRE(extension->offset == FMT_NONE || node->kind == FMT_LIGHT,
                "only a light has an offset");
        REQUIRE(fmt_is_tuple_or_none(t, extension->offset, 1), "a value is out of range");
        if (!verify_children(v, node, compound)) {
            return false;
        }
    }
    return true;
}

/* ---- Materials ---- */

static bool verify_material_extensions(struct fmt_verifier *v) {
    const struct fmt_tables *t = v->tables;
    const uint32_t known_flags = FMT_MATERIAL_UNLIT | FMT_MATERIAL_TINTED | FMT_MATERIAL_BLENDED |
                                 FMT_MATERIAL_MASKED | FMT_MATERIAL_NEAREST;
    FOR_EACH_RECORD(FMT_MATERIAL_EXTENSIONS_SECTION, material_extensions) {
        const struct fmt_material_extension *extension = &t->material_extensions[v->record];
        REQUIRE(t->material_extensions_count == t->materials_count,
                "there are too few or too many");
        REQUIRE((extension->flags & ~known_flags) == 0, "a flag is unknown");
        REQUIRE(extension->wrap[0] < FMT_WRAPS && extension->wrap[1] < FMT_WRAPS,
                "a wrap is unknown");
        REQUIRE(is_share(extension->alpha) && is_share(extension->cutoff),
                "its alpha or its cutoff is out of range");
        REQUIRE(fmt_is_tuple_or_none(t, extension->reflectance, 1), "a value is out of range");
    }
    return true;
}

/* ---- Meshes ---- */

/* No two of these tuples share a reference, so what a pose keeps of them, and the work that it does
 * on them, is in proportion to the file. *end is where the last one ended. */
static bool verify_vertex_tuple(struct fmt_verifier *v, const struct fmt_mesh *mesh,
                                fmt_tuple tuple, uint64_t *end) {
    if (tuple == FMT_NONE) {
        return true;
    }
    uint64_t first = tuple ^ FMT_ANIMATED;
    uint64_t count = 3 * (uint64_t)mesh->vertex_count;
    REQUIRE(fmt_is_animated(tuple) && count > 0 && first >= *end &&
                fmt_within(first, count, v->tables->references_count),
            "a tuple is misplaced");
    *end = first + count;
    return true;
}

static bool verify_welds(struct fmt_verifier *v, const struct fmt_mesh *mesh,
                         const struct fmt_mesh_extension *extension) {
    REQUIRE(extension->positions != FMT_NONE && extension->normals == FMT_NONE &&
                mesh->normals != FMT_NONE,
            "its welds have no normals to give");
    REQUIRE(fmt_within(extension->welds, mesh->vertex_count, v->tables->welds_count),
            "its welds are out of range");
    const uint32_t *welds = v->tables->welds + extension->welds;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        REQUIRE(welds[i] <= i && welds[welds[i]] == welds[i],
                "a weld names a later vertex, or one that is welded to another");
    }
    return true;
}

/* A BVH is refitted from the two children of each inner box. */
static bool verify_binary_bvh(struct fmt_verifier *v, const struct fmt_mesh *mesh) {
    for (uint32_t i = 0; i < mesh->bound_count; i++) {
        const struct fmt_bound *bounds = v->tables->bounds + mesh->first_bound;
        uint32_t end = fmt_after_bound(bounds, i);
        uint32_t second = i + 1 < end ? fmt_after_bound(bounds, i + 1) : end;
        REQUIRE(bounds[i].count > 0 || (second < end && fmt_after_bound(bounds, second) == end),
                "a box of its BVH does not have two children");
    }
    return true;
}

static bool verify_mesh_extension(struct fmt_verifier *v, const struct fmt_mesh *mesh,
                                  const struct fmt_mesh_extension *extension) {
    REQUIRE(extension->positions == FMT_NONE || mesh->morph_positions == FMT_NONE,
            "it both deforms and morphs");
    REQUIRE((extension->normals == FMT_NONE || mesh->normals != FMT_NONE) &&
                (extension->colors == FMT_NONE || mesh->colors != FMT_NONE),
            "it replaces an attribute that its mesh lacks");
    REQUIRE(extension->alphas == FMT_NONE ||
                fmt_within(extension->alphas, mesh->vertex_count, v->tables->alphas_count),
            "its alphas are out of range");
    return (extension->welds == FMT_NONE || verify_welds(v, mesh, extension)) &&
           (extension->positions == FMT_NONE || verify_binary_bvh(v, mesh));
}

static bool verify_mesh_extensions(struct fmt_verifier *v) {
    const struct fmt_tables *t = v->tables;
    uint64_t references = 0;
    FOR_EACH_RECORD(FMT_MESH_EXTENSIONS_SECTION, mesh_extensions) {
        REQUIRE(t->mesh_extensions_count == t->meshes_count, "there are too few or too many");
        const struct fmt_mesh_extension *extension = &t->mesh_extensions[v->record];
        const struct fmt_mesh *mesh = &t->meshes[v->record];
        if (!verify_vertex_tuple(v, mesh, extension->positions, &references) ||
            !verify_vertex_tuple(v, mesh, extension->normals, &references) ||
            !verify_vertex_tuple(v, mesh, extension->colors, &references) ||
            !verify_mesh_extension(v, mesh, extension)) {
            return false;
        }
    }
    FOR_EACH_RECORD(FMT_ALPHAS_SECTION, alphas) {
        REQUIRE(is_share(t->alphas[v->record]), "it is out of range");
    }
    return true;
}

/* A bit for each attribute that a mesh has. */
static unsigned attributes_of(const struct fmt_tables *t, uint32_t index) {
    const struct fmt_mesh *mesh = &t->meshes[index];
    return (mesh->normals != FMT_NONE ? 1U : 0) | (mesh->colors != FMT_NONE ? 2U : 0) |
           (mesh->uvs != FMT_NONE ? 4U : 0) |
           (fmt_mesh_extension(t, index).alphas != FMT_NONE ? 8U : 0);
}

static uint64_t primitives_of(const struct fmt_mesh *mesh) {
    return (uint64_t)mesh->triangle_count + mesh->line_count + mesh->point_count;
}

/* Each is smaller than the last, so following a chain costs less than drawing its first mesh. */
static bool verify_approximation(struct fmt_verifier *v, const struct fmt_approximation *coarse) {
    const struct fmt_tables *t = v->tables;
    REQUIRE(coarse->mesh < v->record, "it does not come before its mesh");
    REQUIRE(primitives_of(&t->meshes[coarse->mesh]) < primitives_of(&t->meshes[v->record]),
            "it is no coarser than its mesh");
    REQUIRE(attributes_of(t, coarse->mesh) == attributes_of(t, v->record),
            "its attributes are not its mesh's");
    REQUIRE(t->meshes[coarse->mesh].morph_positions == FMT_NONE &&
                t->meshes[v->record].morph_positions == FMT_NONE,
            "it or its mesh morphs");
    for (size_t axis = 0; axis < 3; axis++) {
        REQUIRE(coarse->error[axis] >= 0 && isfinite(coarse->error[axis]),
                "its error is out of range");
    }
    return true;
}

static bool verify_approximations(struct fmt_verifier *v) {
    const struct fmt_tables *t = v->tables;
    FOR_EACH_RECORD(FMT_APPROXIMATIONS_SECTION, approximations) {
        const struct fmt_approximation *coarse = &t->approximations[v->record];
        REQUIRE(t->approximations_count == t->meshes_count, "there are too few or too many");
        if (coarse->mesh != FMT_NONE && !verify_approximation(v, coarse)) {
            return false;
        }
    }
    return true;
}

static bool verify_spellings(struct fmt_verifier *v) {
    const struct fmt_tables *t = v->tables;
    FOR_EACH_RECORD(FMT_SPELLINGS_SECTION, spellings) {
        REQUIRE(t->spellings_count == t->materials_count, "there are too few or too many");
        REQUIRE(t->spellings[v->record] < FMT_SPELLINGS, "it is unknown");
    }
    return true;
}

bool fmt_verify_extensions(struct fmt_verifier *v) {
    return verify_node_extensions(v) && verify_material_extensions(v) &&
           verify_mesh_extensions(v) && verify_approximations(v) && verify_spellings(v);
}
