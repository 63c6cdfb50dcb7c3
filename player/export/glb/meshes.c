#include "player/export/glb/meshes.h"

#include "format/limits.h"
#include "player/export/glb/materials.h"
#include "player/export/glb/morphs.h"
#include "player/export/glb/names.h"
#include "player/render/cube.h"
#include "player/render/outline.h"

#include <stdlib.h>

/* Numbers for the meshes that are no file's. */
enum {
    MESH_CUBE = LIMIT_FILE_BYTES,
    MESH_SPHERE,
    MESH_BOX,
    MESH_GLOBE
};

enum {
    SPHERE_SLICES = 48,
    SPHERE_STACKS = 24,
    SPHERE_VERTICES = (SPHERE_SLICES + 1) * (SPHERE_STACKS + 1),
    SPHERE_TRIANGLES = 2 * SPHERE_SLICES * (SPHERE_STACKS - 1),
    STOCK_INDICES = 3 * SPHERE_TRIANGLES,
    STOCK_VERTICES = 2048
};

enum primitive {
    PRIMITIVE_SMOOTH, /* triangles with a normal at each corner */
    PRIMITIVE_FLAT,
    PRIMITIVE_LINES,
    PRIMITIVE_OUTLINE, /* of the faces, with the lines */
    PRIMITIVE_POINTS,
    PRIMITIVES
};

enum {
    MODE_POINTS = 0,
    MODE_LINES = 1,
    MODE_TRIANGLES = 4
};

/* ---- Spheres and outlines ---- */

struct stock {
    struct pen pen; /* first, so that it leads to the rest */
    struct fmt_mesh record;
    struct fmt_float3 positions[STOCK_VERTICES];
    struct fmt_float2 uvs[SPHERE_VERTICES];
    uint32_t indices[STOCK_INDICES];
};

static void add_stock_line(const struct pen *pen, const vec3 ends[2], const uint32_t vertices[2]) {
    (void)vertices;
    struct stock *stock = (struct stock *)pen;
    for (int i = 0; i < 2 && stock->record.vertex_count < STOCK_VERTICES; i++) {
        uint32_t vertex = stock->record.vertex_count++;
        store_vector(stock->positions[vertex].v, ends[i]);
        stock->indices[vertex] = vertex;
    }
    stock->record.line_count = stock->record.vertex_count / 2;
}

/* The middle of its texture is towards +z. */
static void make_sphere(struct stock *stock) {
    const uint32_t row = SPHERE_SLICES + 1;
    uint32_t *index = stock->indices;
    for (uint32_t i = 0; i < SPHERE_VERTICES; i++) {
        uint32_t stack = i / row;
        double u = (double)(i % row) / SPHERE_SLICES;
        double v = (double)stack / SPHERE_STACKS;
        double girth = sin(MATH_PI * v);
        store_vector(stock->positions[i].v, (vec3){-girth * sin(2 * MATH_PI * u), -cos(MATH_PI * v),
                                                   -girth * cos(2 * MATH_PI * u)});
        stock->uvs[i] = (struct fmt_float2){{(float)u, (float)v}};
        const uint32_t corners[] = {i, i + 1, i + row, i + 1, i + row + 1, i + row};
        size_t end = u == 1 || v == 1 ? 0 : stack == SPHERE_STACKS - 1 ? 3 : COUNT_OF(corners);
        for (size_t k = stack == 0 ? 3 : 0; k < end; k++) {
            *index++ = corners[k];
        }
    }
    stock->record.vertex_count = SPHERE_VERTICES;
    stock->record.triangle_count = SPHERE_TRIANGLES;
}

/* It may lie in `stock`. */
static struct shape_mesh mesh_numbered(const struct exporter *e, uint32_t number,
                                       struct stock *stock) {
    if (number < MESH_CUBE) {
        return shape_mesh_at(e->pose, number);
    }
    if (number == MESH_CUBE) {
        struct shape_mesh cube = cube_shape;
        stock->record = *cube.record;
        stock->record.vertex_count = cube_tables.vectors_count;
        cube.record = &stock->record;
        return cube;
    }
    stock->pen = (struct pen){.line = add_stock_line};
    stock->record = (struct fmt_mesh){0};
    if (number == MESH_SPHERE) {
        make_sphere(stock);
    } else {
        struct fmt_node node = {.kind = number == MESH_GLOBE ? FMT_SPHERE : FMT_CUBE};
        struct pose_node state = {.hull.radius = 1, .box = {{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}}};
        outline_shape(&stock->pen, &(struct walk_frame){.node = &node, .state = &state}, NULL);
    }
    return (struct shape_mesh){.record = &stock->record,
                               .positions = stock->positions,
                               .normals = stock->positions,
                               .uvs = stock->uvs,
                               .indices = stock->indices};
}

/* ---- Accessors ---- */

static uint32_t write_attribute(struct asset *asset, const struct shape_mesh *mesh,
                                enum attribute attribute) {
    uint32_t count = mesh->record->vertex_count;
    unsigned width = attribute == ATTRIBUTE_UV ? 2 : attribute < MORPHING_ATTRIBUTES ? 3 : 4;
    float *items = calloc(count, width * sizeof *items);
    for (uint32_t i = 0; items != NULL && i < count; i++) {
        float *item = items + (size_t)i * width;
        if (attribute == ATTRIBUTE_UV) {
            item[0] = (float)float_range(mesh->uvs[i].v[0]);
            item[1] = (float)float_range(1 - mesh->uvs[i].v[1]);
        } else if (attribute < MORPHING_ATTRIBUTES) {
            store_vector(item, vertex_value(mesh, attribute, i));
        } else {
            store_vector(item, attribute == ATTRIBUTE_ALPHA
                                   ? (vec3){1, 1, 1}
                                   : vertex_value(mesh, ATTRIBUTE_COLOR, i));
            item[3] = (float)clamp_to(mesh->alphas[i], 0, 1);
        }
    }
    uint32_t accessor =
        asset_check(asset, items != NULL)
            ? asset_attribute(asset, items, count, width, attribute == ATTRIBUTE_POSITION)
            : 0;
    free(items);
    return accessor;
}

/* A zero normal asks for flat shading, which in glTF is a primitive without any. */
static enum primitive primitive_of(const struct shape_mesh *mesh, const uint32_t corners[3]) {
    bool is_smooth = mesh->normals != NULL;
    for (int i = 0; i < 3 && is_smooth && !mesh->deforms; i++) {
        is_smooth = vec3_length(vec3_from_floats(mesh->normals[corners[i]].v)) > 0;
    }
    return is_smooth ? PRIMITIVE_SMOOTH : PRIMITIVE_FLAT;
}

static size_t gather_indices(const struct shape_mesh *mesh, enum primitive primitive,
                             uint32_t *indices) {
    const uint32_t *from = mesh->indices;
    size_t count = 0;
    for (uint32_t i = 0; i < mesh->record->triangle_count; i++, from += 3) {
        bool belongs = primitive <= PRIMITIVE_FLAT && primitive == primitive_of(mesh, from);
        for (unsigned k = 0; k < 3; k++) {
            if (belongs) {
                indices[count++] = from[k];
            } else if (primitive == PRIMITIVE_OUTLINE && mesh->faces[i] >> k & 1) {
                indices[count++] = from[k];
                indices[count++] = from[(k + 1) % 3];
            }
        }
    }
    size_t ends = 2 * (size_t)mesh->record->line_count;
    size_t last = primitive == PRIMITIVE_POINTS ? ends + mesh->record->point_count : ends;
    for (size_t i = primitive == PRIMITIVE_POINTS ? ends : 0;
         primitive > PRIMITIVE_FLAT && i < last; i++) {
        indices[count++] = from[i];
    }
    return count;
}

enum {
    NO_INDICES = FMT_NONE >> 1
};

static uint32_t write_indices(struct asset *asset, const struct shape_mesh *mesh,
                              enum primitive primitive) {
    const struct fmt_mesh *record = mesh->record;
    size_t most = 6 * (size_t)record->triangle_count + 2 * (size_t)record->line_count +
                  record->point_count + 1;
    uint32_t *indices = reallocarray(NULL, most, sizeof *indices);
    size_t count = indices == NULL ? 0 : gather_indices(mesh, primitive, indices);
    uint32_t accessor = asset_check(asset, indices != NULL) && count > 0
                            ? asset_indices(asset, indices, count, record->vertex_count)
                            : NO_INDICES;
    free(indices);
    return accessor;
}

/* `which` is a primitive or an attribute. */
static uint32_t accessor_for(struct exporter *e, uint32_t number, bool of_indices, uint32_t which) {
    const uint32_t key[] = {number, of_indices, which};
    struct memo *memo = asset_memo(&e->asset, MEMO_ACCESSOR, key, sizeof key);
    if (memo != NULL && memo->index == FMT_NONE) {
        struct stock stock;
        struct shape_mesh mesh = mesh_numbered(e, number, &stock);
        memo->index = of_indices ? write_indices(&e->asset, &mesh, which)
                                 : write_attribute(&e->asset, &mesh, which);
    }
    return memo == NULL ? NO_INDICES : memo->index;
}

/* ---- Meshes ---- */

struct mesh_key {
    uint32_t number;
    uint32_t indices[PRIMITIVES];
    struct finish faces, lines;
};

static void put_attribute(struct exporter *e, struct list *json, uint32_t number,
                          enum attribute attribute) {
    json_put(json, "'%s':%u,", attribute_name(attribute),
             accessor_for(e, number, false, attribute));
}

static void put_primitive(struct exporter *e, struct list *json, const struct mesh_key *key,
                          enum primitive primitive) {
    const struct finish *finish = primitive <= PRIMITIVE_FLAT ? &key->faces : &key->lines;
    const bool has[MORPHING_ATTRIBUTES] = {true, primitive == PRIMITIVE_SMOOTH && finish->lit,
                                           finish->takes_colors && !finish->takes_alphas};
    json_put(json, "{'mode':%d,'indices':%u,'material':%u,'attributes':{",
             primitive <= PRIMITIVE_FLAT     ? MODE_TRIANGLES
             : primitive == PRIMITIVE_POINTS ? MODE_POINTS
                                             : MODE_LINES,
             key->indices[primitive], finish->material);
    for (enum attribute k = 0; k < MORPHING_ATTRIBUTES; k++) {
        if (has[k]) {
            put_attribute(e, json, key->number, k);
        }
    }
    if (finish->takes_alphas) {
        put_attribute(e, json, key->number,
                      finish->takes_colors ? ATTRIBUTE_COLOR_AND_ALPHA : ATTRIBUTE_ALPHA);
    }
    if (finish->textured) {
        put_attribute(e, json, key->number, ATTRIBUTE_UV);
    }
    json_put(json, "},");
    if (key->number < MESH_CUBE) {
        morph_put_targets(json, &e->morphs[key->number], has);
    }
    json_put(json, "},");
}

static uint32_t write_mesh(struct exporter *e, const struct mesh_key *key, const char *name) {
    struct list *json = json_begin(&e->asset, LIST_MESHES);
    if (name != NULL) {
        json_put_name(json, name);
    }
    json_put(json, "'primitives':[");
    for (enum primitive i = 0; i < PRIMITIVES; i++) {
        if (key->indices[i] != NO_INDICES) {
            put_primitive(e, json, key, i);
        }
    }
    json_put(json, "]");
    return json_end(json);
}

static uint32_t number_of(const struct fmt_node *node, enum lod lod) {
    if (lod == LOD_BOX || node->kind == FMT_CUBE) {
        return lod == LOD_FULL ? MESH_CUBE : MESH_BOX;
    }
    return node->kind == FMT_MESH ? node->first : lod == LOD_FULL ? MESH_SPHERE : MESH_GLOBE;
}

uint32_t mesh_for(struct exporter *e, const struct fmt_node *node,
                  const struct inheritance *inheritance, enum lod lod) {
    struct mesh_key key = {.number = number_of(node, lod)};
    bool is_outlined = lod == LOD_OUTLINE && key.number < MESH_CUBE;
    bool has_faces = false;
    bool has_lines = false;
    for (enum primitive i = 0; i < PRIMITIVES; i++) {
        bool is_wanted = is_outlined ? i >= PRIMITIVE_OUTLINE : i != PRIMITIVE_OUTLINE;
        key.indices[i] = is_wanted ? accessor_for(e, key.number, true, i) : NO_INDICES;
        *(i <= PRIMITIVE_FLAT ? &has_faces : &has_lines) |= key.indices[i] != NO_INDICES;
    }
    if (has_faces) {
        key.faces = material_for(e, node, inheritance, lod, true);
    }
    if (has_lines) {
        key.lines = material_for(e, node, inheritance, lod, false);
    }
    struct memo *memo =
        has_faces || has_lines ? asset_memo(&e->asset, MEMO_MESH, &key, sizeof key) : NULL;
    if (memo != NULL && memo->index == FMT_NONE) {
        const char *name = e->tables->strings + node->name;
        /* In three.js, a node with no name takes its mesh's. */
        bool is_named = lod != LOD_BOX && !name_is_twin(e, name) &&
                        !fmt_is_part(e->tables, (uint32_t)(node - e->tables->nodes));
        memo->index = write_mesh(e, &key, is_named ? name : NULL);
    }
    return memo == NULL ? FMT_NONE : memo->index;
}
