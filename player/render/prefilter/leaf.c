#include "player/render/prefilter/leaf.h"

#include "player/render/material.h"

enum {
    MOST_PATCHES = 64,      /* a mesh is added as so many runs of neighbouring triangles */
    TEXTURE_SAMPLES = 4096, /* over a whole mesh */
    GLOBE_CIRCLES = 10      /* the wires of a sphere's outline, in great circles */
};

static const vec4 INHERITED = {0, 0, 0, 1};
static const tensor ISOTROPIC = {.diagonal = {1.0 / 3, 1.0 / 3, 1.0 / 3}};
static const vec3 AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

struct leaf {
    struct mixture *mixture;
    const struct fmt_tables *tables;
    bool lit;
    struct shape_material material;
    vec4 color; /* as a reflectance */
    struct shape_mesh mesh;
};

static vec4 own_color(vec3 color) {
    return (vec4){color.x, color.y, color.z, 0};
}

static struct lobe unlit_lobe(enum lobe_kind kind, double measure, tensor directions, vec4 color) {
    return (struct lobe){kind, measure, directions, .opacity = 1, .ambient = color};
}

static struct lobe face_lobe(const struct leaf *leaf, double area, tensor normals, vec4 color) {
    struct lobe lobe = unlit_lobe(LOBE_FACES, area, normals, color);
    if (leaf->lit) {
        const double *values = leaf->material.parameters;
        double metal = values[FMT_MATERIAL_METALNESS];
        vec4 gloss = vec4_add_scaled((vec4){1 - metal, 1 - metal, 1 - metal, 0}, metal, color);
        lobe.ambient = vec4_scale(color, values[FMT_MATERIAL_AMBIENT]);
        lobe.diffuse = vec4_scale(color, values[FMT_MATERIAL_DIFFUSE]);
        lobe.specular = vec4_scale(gloss, values[FMT_MATERIAL_SPECULAR]);
        lobe.exponent = max_of(values[FMT_MATERIAL_EXPONENT], 0);
    }
    return lobe;
}

static void add(const struct leaf *leaf, struct lobe lobe) {
    mixture_add(leaf->mixture, &lobe, leaf->lit);
}

static void add_line(const struct leaf *leaf, vec3 span, vec4 color) {
    add(leaf, unlit_lobe(LOBE_LINES, vec3_length(span), tensor_of(vec3_unit(span)), color));
}

/* ---- Boxes, cubes and spheres ---- */

static void add_box(const struct leaf *leaf, const struct box *box, vec4 color) {
    vec3 size = vec3_sub(box->max, box->min);
    double parallel_edges = size.z == 0 ? 2 : 4;
    for (size_t i = 0; i < COUNT_OF(AXES); i++) {
        add_line(leaf, vec3_scale(AXES[i], parallel_edges * vec3_dot(size, AXES[i])), color);
    }
}

/* Of two opposite faces, one shows. */
static void add_cube(const struct leaf *leaf) {
    for (size_t i = 0; i < COUNT_OF(AXES); i++) {
        add(leaf, face_lobe(leaf, 1, tensor_of(AXES[i]), leaf->color));
    }
}

static void add_sphere(const struct leaf *leaf, double radius, enum lod lod) {
    /* Seen from anywhere, this area projects to that of the disc. */
    double area = sqrt(3) * MATH_PI * radius * radius;
    double length = GLOBE_CIRCLES * 2 * MATH_PI * radius;
    add(leaf, lod == LOD_FULL ? face_lobe(leaf, area, ISOTROPIC, leaf->color)
                              : unlit_lobe(LOBE_LINES, length, ISOTROPIC, leaf->color));
}

/* ---- Meshes ---- */

static vec3 vector_at(const struct leaf *leaf, uint32_t first, uint32_t index) {
    return vec3_from_floats(leaf->tables->vectors[first + index].v);
}

static vec4 vertex_color(const struct leaf *leaf, uint32_t index) {
    uint32_t colors = leaf->mesh.record->colors;
    return colors == FMT_NONE ? leaf->color
                              : own_color(color_clamp(vector_at(leaf, colors, index)));
}

static double fraction(double value) {
    return value - floor(value);
}

static uint32_t wrap(double coordinate, uint32_t side) {
    return (uint32_t)clamp_to(fraction(coordinate) * side, 0, side - 1);
}

/* The mean of the part of the texture that a triangle shows. The samples follow the R2 sequence,
 * which no pattern in an image keeps step with. */
static vec4 texture_color(const struct leaf *leaf, size_t triangle) {
    const struct fmt_mesh *record = leaf->mesh.record;
    const struct fmt_texture *texture = &leaf->tables->textures[leaf->material.texture];
    const struct fmt_texel *texels = leaf->tables->texels + texture->first_texel;
    size_t count = 1 + TEXTURE_SAMPLES / record->triangle_count;
    vec3 sum = {0, 0, 0};
    for (size_t i = triangle * count; i < (triangle + 1) * count; i++) {
        double a = fraction(0.5 + 0.7548776662466927 * (double)i);
        double b = fraction(0.5 + 0.5698402909980532 * (double)i);
        const double weights[] = {min_of(a, b), fabs(a - b), 1 - max_of(a, b)};
        double u = 0;
        double v = 0;
        for (size_t k = 0; k < 3; k++) {
            const float *uv =
                leaf->tables->uvs[record->uvs + leaf->mesh.indices[3 * triangle + k]].v;
            u += weights[k] * uv[0];
            v += weights[k] * uv[1];
        }
        size_t row = wrap(-v, texture->height);
        sum = vec3_add(sum, texel_color(texels[row * texture->width + wrap(u, texture->width)]));
    }
    return own_color(vec3_scale(sum, 1 / (double)count));
}

/* The mean of the normals at a triangle's corners, where `face` stands for any that is zero. */
static vec3 shading_normal(const struct leaf *leaf, const uint32_t corners[3], vec3 face) {
    const struct fmt_mesh *record = leaf->mesh.record;
    if (record->normals == FMT_NONE) {
        return face;
    }
    uint32_t morphed = record->morph_normals == FMT_NONE ? record->normals : record->morph_normals;
    vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < 3; i++) {
        vec3 from = vector_at(leaf, record->normals, corners[i]);
        vec3 change = vec3_sub(vector_at(leaf, morphed, corners[i]), from);
        vec3 given = vec3_unit(vec3_add_scaled(from, leaf->mesh.weight, change));
        double cosine = vec3_dot(given, face);
        sum = vec3_add(sum, cosine == 0 ? face : vec3_scale(given, copysign(1, cosine)));
    }
    return vec3_unit(sum);
}

/* A triangle's normal, as long as its area. */
static vec3 vector_area(const struct shape_mesh *mesh, const uint32_t corners[3]) {
    vec3 first = shape_vertex(mesh, corners[0]);
    return vec3_scale(vec3_cross(vec3_sub(shape_vertex(mesh, corners[1]), first),
                                 vec3_sub(shape_vertex(mesh, corners[2]), first)),
                      0.5);
}

/* The vector areas of a closed surface cancel, and only half of it shows. */
static double visible_share(const struct shape_mesh *mesh) {
    vec3 sum = {0, 0, 0};
    double area = 0;
    for (size_t i = 0; i < mesh->record->triangle_count; i++) {
        vec3 across = vector_area(mesh, mesh->indices + 3 * i);
        sum = vec3_add(sum, across);
        area += vec3_length(across);
    }
    return vec3_length(sum) < 0.01 * area ? 0.5 : 1;
}

static void add_faces(const struct leaf *leaf) {
    size_t count = leaf->mesh.record->triangle_count;
    size_t run = (count + MOST_PATCHES - 1) / MOST_PATCHES;
    double share = visible_share(&leaf->mesh);
    struct lobe patch = {0};
    for (size_t i = 0; i < count; i++) {
        const uint32_t *corners = leaf->mesh.indices + 3 * i;
        vec3 across = vector_area(&leaf->mesh, corners);
        struct lobe lobe =
            face_lobe(leaf, share * vec3_length(across),
                      tensor_of(shading_normal(leaf, corners, vec3_unit(across))),
                      leaf->material.texture == FMT_NONE ? vertex_color(leaf, corners[2])
                                                         : texture_color(leaf, i));
        lobe_merge(&patch, &lobe);
        if ((i + 1) % run == 0 || i + 1 == count) {
            add(leaf, patch);
            patch.measure = 0;
        }
    }
}

static void add_edge(const struct leaf *leaf, uint32_t from, uint32_t to) {
    add_line(leaf, vec3_sub(shape_vertex(&leaf->mesh, to), shape_vertex(&leaf->mesh, from)),
             vertex_color(leaf, to));
}

static void add_outlines(const struct leaf *leaf) {
    for (size_t i = 0; i < leaf->mesh.record->triangle_count; i++) {
        const uint32_t *corners = leaf->mesh.indices + 3 * i;
        for (unsigned side = 0; side < 3; side++) {
            if (leaf->mesh.faces[i] >> side & 1) {
                add_edge(leaf, corners[side], corners[(side + 1) % 3]);
            }
        }
    }
}

static void add_mesh(const struct leaf *leaf, enum lod lod) {
    const struct fmt_mesh *record = leaf->mesh.record;
    (lod == LOD_FULL ? add_faces : add_outlines)(leaf);
    const uint32_t *indices = leaf->mesh.indices + 3 * (size_t)record->triangle_count;
    for (uint32_t i = 0; i < record->line_count; i++, indices += 2) {
        add_edge(leaf, indices[0], indices[1]);
    }
    for (uint32_t i = 0; i < record->point_count; i++) {
        add(leaf, unlit_lobe(LOBE_POINTS, 1, ISOTROPIC, vertex_color(leaf, indices[i])));
    }
}

static bool has_own_color(const struct fmt_tables *tables, const struct fmt_node *node) {
    return node->material != FMT_NONE && (tables->materials[node->material].color != FMT_NONE ||
                                          tables->materials[node->material].texture != FMT_NONE);
}

void leaf_add_lobes(struct mixture *mixture, const struct pose *pose, uint32_t node, enum lod lod,
                    bool lit) {
    const struct fmt_node *record = &pose->tables->nodes[node];
    struct leaf leaf = {.mixture = mixture, .tables = pose->tables, .lit = lit};
    if (lod == LOD_BOX) {
        add_box(&leaf, &pose->nodes[node].box, INHERITED);
        return;
    }
    leaf.material = material_of(pose, record, (vec3){0, 0, 0});
    leaf.color = has_own_color(pose->tables, record) ? own_color(leaf.material.color) : INHERITED;
    if (record->kind == FMT_MESH) {
        leaf.mesh = shape_mesh(pose, record);
        add_mesh(&leaf, lod);
    } else if (record->kind == FMT_SPHERE) {
        add_sphere(&leaf, shape_radius(pose, record), lod);
    } else if (lod == LOD_FULL) {
        add_cube(&leaf);
    } else {
        add_box(&leaf, &pose->nodes[node].box, leaf.color);
    }
}
