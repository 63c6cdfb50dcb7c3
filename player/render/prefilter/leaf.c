#include "player/render/prefilter/leaf.h"

#include "player/render/approximation.h"
#include "player/render/cube.h"

enum {
    MOST_PATCHES = 64,      /* a mesh is added as so many runs of neighbouring triangles */
    TEXTURE_SAMPLES = 4096, /* over a whole mesh */
    GLOBE_CIRCLES = 10      /* the wires of a sphere's outline, in great circles */
};

/* How far a mesh's approximation may stray, as a share of its size. */
static const double MOST_ERROR = 0.01;

/* Glass shows at least this much of itself, so that its own shade is not lost. */
static const double LEAST_GLASS_OPACITY = 0.05;

static const vec4 INHERITED = {0, 0, 0, 1};
static const tensor ISOTROPIC = {.diagonal = {1.0 / 3, 1.0 / 3, 1.0 / 3}};
static const vec3 AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

struct leaf {
    struct mixture *mixture;
    const struct fmt_tables *tables;
    bool lit;
    struct surface surface;
    bool inherits; /* its colour */
    struct shape_mesh mesh;
};

/* A reflectance has one share of the inherited colour, and not one for each channel. So a colour
 * that multiplies an inherited one is taken for a grey that does, and a remainder that does not. */
static vec4 reflectance_of(const struct leaf *leaf, vec3 color) {
    double grey = leaf->inherits ? min_of(color.x, min_of(color.y, color.z)) : 0;
    return (vec4){color.x - grey, color.y - grey, color.z - grey, grey};
}

static struct lobe unlit_lobe(enum lobe_kind kind, double measure, tensor directions, vec4 color) {
    return (struct lobe){kind, measure, directions, .opacity = 1, .ambient = color};
}

/* `albedo` is a colour, and in w the alpha of the texture and the vertices. */
static struct lobe face_lobe(const struct leaf *leaf, double area, tensor normals, vec4 albedo) {
    const struct surface *surface = &leaf->surface;
    bool is_cut = surface->alpha_mode == ALPHA_CUTOUT;
    double solidity = max_of(1 - surface->transmission, LEAST_GLASS_OPACITY);
    vec4 color = reflectance_of(leaf, vec4_xyz(albedo));
    struct lobe lobe = unlit_lobe(LOBE_FACES, is_cut ? area * albedo.w : area, normals,
                                  vec4_scale(color, 1 / solidity));
    lobe.opacity = surface->alpha * solidity * (is_cut ? albedo.w > 0 : albedo.w);
    if (leaf->lit && surface_is_unlit(surface)) {
        lobe.kind = LOBE_UNLIT_FACES;
    } else if (leaf->lit) {
        const double *values = surface->material.parameters;
        double metal = values[FMT_MATERIAL_METALNESS];
        vec4 gloss = vec4_add_scaled((vec4){1 - metal, 1 - metal, 1 - metal, 0}, metal, color);
        lobe.ambient = vec4_scale(color, values[FMT_MATERIAL_AMBIENT] / solidity);
        lobe.diffuse = vec4_scale(color, values[FMT_MATERIAL_DIFFUSE] / solidity);
        lobe.specular = vec4_scale(gloss, values[FMT_MATERIAL_SPECULAR] / solidity);
        lobe.exponent = max_of(values[FMT_MATERIAL_EXPONENT], 0);
    }
    return lobe;
}

static vec4 with_alpha(vec3 color, double alpha) {
    return (vec4){color.x, color.y, color.z, alpha};
}

static void add(const struct leaf *leaf, struct lobe lobe) {
    mixture_add(leaf->mixture, &lobe, leaf->lit);
}

static void add_unfilled(const struct leaf *leaf, struct lobe lobe) {
    lobe.opacity = leaf->surface.alpha;
    add(leaf, lobe);
}

static void add_line(const struct leaf *leaf, vec3 span, vec4 color) {
    add_unfilled(leaf,
                 unlit_lobe(LOBE_LINES, vec3_length(span), tensor_of(vec3_unit(span)), color));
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
        add(leaf, face_lobe(leaf, 1, tensor_of(AXES[i]), with_alpha(leaf->surface.line_color, 1)));
    }
}

static void add_sphere(const struct leaf *leaf, double radius, enum lod lod) {
    /* Seen from anywhere, this area projects to that of the disc. */
    double area = sqrt(3) * MATH_PI * radius * radius;
    double length = GLOBE_CIRCLES * 2 * MATH_PI * radius;
    const struct surface *surface = &leaf->surface;
    double alpha = 1;
    if (surface->takes_texture_alpha) {
        alpha = leaf->tables->textures[surface->material.texture].mean.rgba[3] / (double)UINT8_MAX;
    }
    add(leaf,
        lod == LOD_FULL
            ? face_lobe(leaf, area, ISOTROPIC, with_alpha(surface->line_color, alpha))
            : unlit_lobe(LOBE_LINES, length, ISOTROPIC, reflectance_of(leaf, surface->line_color)));
}

/* ---- Meshes ---- */

static vec4 line_color(const struct leaf *leaf, uint32_t from, uint32_t to) {
    const struct surface *surface = &leaf->surface;
    vec4 tints = vec4_add_scaled(surface_tint(surface, &leaf->mesh, from), 1,
                                 surface_tint(surface, &leaf->mesh, to));
    return reflectance_of(leaf,
                          color_multiply(surface->line_color, vec3_scale(vec4_xyz(tints), 0.5)));
}

static double fraction(double value) {
    return value - floor(value);
}

static size_t wrap(double coordinate, enum fmt_wrap mode, uint32_t side) {
    double within = mode == FMT_WRAP_REPEAT   ? fraction(coordinate)
                    : mode == FMT_WRAP_MIRROR ? 1 - fabs(2 * fraction(coordinate / 2) - 1)
                                              : coordinate;
    return (size_t)clamp_to(within * side, 0, side - 1);
}

static struct fmt_texel texel_at(const struct leaf *leaf, double u, double v) {
    const struct shape_material *material = &leaf->surface.material;
    const struct fmt_texture *texture = &leaf->tables->textures[material->texture];
    size_t row = wrap(1 - v, material->extension.wrap[1], texture->height);
    size_t column = wrap(u, material->extension.wrap[0], texture->width);
    return leaf->tables->texels[texture->first_texel + row * texture->width + column];
}

/* At the point of a triangle that has these weights. */
static vec4 albedo_at(const struct leaf *leaf, const uint32_t corners[3], const double weights[3]) {
    const struct surface *surface = &leaf->surface;
    bool has_texture = surface->material.texture != FMT_NONE;
    vec4 tint = {0, 0, 0, 0};
    double u = 0;
    double v = 0;
    for (size_t k = 0; k < 3; k++) {
        tint = vec4_add_scaled(tint, weights[k], surface_tint(surface, &leaf->mesh, corners[k]));
        u += has_texture ? weights[k] * leaf->mesh.uvs[corners[k]].v[0] : 0;
        v += has_texture ? weights[k] * leaf->mesh.uvs[corners[k]].v[1] : 0;
    }
    vec3 color = color_multiply(surface->material.color, vec4_xyz(tint));
    double alpha = surface->takes_vertex_alphas ? tint.w : 1;
    if (has_texture) {
        struct fmt_texel texel = texel_at(leaf, u, v);
        color = color_multiply(color, texel_color(texel));
        alpha *= surface->takes_texture_alpha ? texel.rgba[3] / (double)UINT8_MAX : 1;
    }
    return with_alpha(color,
                      surface->alpha_mode == ALPHA_CUTOUT ? alpha >= surface->cutoff : alpha);
}

/* The mean over a triangle, in which each point's colour counts as much as it shows. The samples
 * follow the R2 sequence, which no pattern in an image keeps step with. */
static vec4 mean_albedo(const struct leaf *leaf, size_t triangle) {
    const struct surface *surface = &leaf->surface;
    const uint32_t *corners = leaf->mesh.indices + 3 * triangle;
    if (surface->material.texture == FMT_NONE && surface->alpha_mode == ALPHA_UNIFORM) {
        return surface->takes_vertex_colors
                   ? albedo_at(leaf, corners, (double[]){1.0 / 3, 1.0 / 3, 1.0 / 3})
                   : with_alpha(surface->material.color, 1);
    }
    size_t count = 1 + TEXTURE_SAMPLES / leaf->mesh.record->triangle_count;
    vec3 sum = {0, 0, 0};
    double shown = 0;
    for (size_t i = triangle * count; i < (triangle + 1) * count; i++) {
        double a = fraction(0.5 + 0.7548776662466927 * (double)i);
        double b = fraction(0.5 + 0.5698402909980532 * (double)i);
        vec4 albedo =
            albedo_at(leaf, corners, (double[]){min_of(a, b), fabs(a - b), 1 - max_of(a, b)});
        sum = vec3_add_scaled(sum, albedo.w, vec4_xyz(albedo));
        shown += albedo.w;
    }
    return with_alpha(shown > 0 ? vec3_scale(sum, 1 / shown) : sum, shown / (double)count);
}

/* The mean of the normals at a triangle's corners, where `face` stands for any that is zero. */
static vec3 shading_normal(const struct leaf *leaf, const uint32_t corners[3], vec3 face) {
    if (leaf->mesh.normals == NULL) {
        return face;
    }
    vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < 3; i++) {
        vec3 from = vec3_from_floats(leaf->mesh.normals[corners[i]].v);
        vec3 change = vec3_sub(vec3_from_floats(leaf->mesh.morph_normals[corners[i]].v), from);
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
        struct lobe lobe = face_lobe(leaf, share * vec3_length(across),
                                     tensor_of(shading_normal(leaf, corners, vec3_unit(across))),
                                     mean_albedo(leaf, i));
        lobe_merge(&patch, &lobe);
        if ((i + 1) % run == 0 || i + 1 == count) {
            add(leaf, patch);
            patch.measure = 0;
        }
    }
}

static void add_edge(const struct leaf *leaf, uint32_t from, uint32_t to) {
    add_line(leaf, vec3_sub(shape_vertex(&leaf->mesh, to), shape_vertex(&leaf->mesh, from)),
             line_color(leaf, from, to));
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
        add_unfilled(
            leaf, unlit_lobe(LOBE_POINTS, 1, ISOTROPIC, line_color(leaf, indices[i], indices[i])));
    }
}

static bool inherits_color(const struct leaf *leaf, const struct fmt_node *node) {
    bool has_material = node->material != FMT_NONE;
    const struct fmt_material *material =
        has_material ? &leaf->tables->materials[node->material] : NULL;
    bool is_replaced =
        leaf->surface.takes_vertex_colors || (has_material && material->texture != FMT_NONE);
    return (!has_material || material->color == FMT_NONE) &&
           (!is_replaced || (leaf->surface.material.extension.flags & FMT_MATERIAL_TINTED) != 0);
}

void leaf_add_lobes(struct mixture *mixture, const struct pose *pose, struct surfaces *surfaces,
                    uint32_t node, enum lod lod, bool lit) {
    const struct fmt_node *record = &pose->tables->nodes[node];
    struct leaf leaf = {mixture, pose->tables, lit, .surface.alpha = 1, .mesh = cube_shape};
    if (lod == LOD_BOX) {
        add_box(&leaf, &pose->nodes[node].box, INHERITED);
        return;
    }
    if (record->kind == FMT_MESH) {
        leaf.mesh = approximation_within(pose, record, MOST_ERROR);
    }
    surface_find(&leaf.surface, surfaces, pose,
                 &(struct surface_query){
                     record, record->kind == FMT_SPHERE ? NULL : &leaf.mesh, {1, 1, 1}, lod});
    leaf.inherits = inherits_color(&leaf, record);
    if (record->kind == FMT_MESH) {
        add_mesh(&leaf, lod);
    } else if (record->kind == FMT_SPHERE) {
        add_sphere(&leaf, shape_radius(pose, record), lod);
    } else if (lod == LOD_FULL) {
        add_cube(&leaf);
    } else {
        add_box(&leaf, &pose->nodes[node].box, reflectance_of(&leaf, leaf.surface.line_color));
    }
}
