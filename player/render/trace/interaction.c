#include "player/render/trace/interaction.h"

#include "player/render/normal.h"

#include <string.h>

/* ---- What a path hands down ---- */

double hit_opacity(const struct pose *pose, const struct ray_hit *hit) {
    double opacity = 1;
    for (uint32_t i = 0; pose->tables->opacities_count > 0 && i <= hit->depth; i++) {
        opacity *= pose_opacity(pose, hit->path[i]);
    }
    return opacity;
}

vec3 hit_color(const struct pose *pose, const struct ray_hit *hit) {
    fmt_tuple color = FMT_NONE;
    for (uint32_t i = hit->depth + 1; color == FMT_NONE && i-- > 0;) {
        const struct fmt_instance *instance = &pose->tables->instances[hit->path[i]];
        color = pose->tables->nodes[instance->child].color;
        color = color == FMT_NONE ? instance->color : color;
    }
    return color_clamp(pose_color(pose, color, (vec3){1, 1, 1}));
}

/* ---- A triangle ---- */

struct triangle {
    const uint32_t *vertices;
    vec3 corners[3];
    double weights[3];
};

static inline struct triangle triangle_of(const struct shape_mesh *mesh,
                                          const struct ray_hit *hit) {
    const uint32_t *vertices = mesh->indices + 3 * (size_t)hit->triangle;
    return (struct triangle){vertices,
                             {shape_vertex(mesh, vertices[0]), shape_vertex(mesh, vertices[1]),
                              shape_vertex(mesh, vertices[2])},
                             {1 - hit->u - hit->v, hit->u, hit->v}};
}

/* ---- Where a texture lies ---- */

/* The weights of two directions on the surface that move the hit by a pixel, across and up. */
static void find_steps(const struct ray_space *space, const struct ray_hit *hit, vec3 first,
                       vec3 second, double steps[2][2]) {
    vec3 a = hit_direction(hit, first);
    vec3 b = hit_direction(hit, second);
    double scale = 2 * ray_space_half_pixel(space, hit->t) / (a.x * b.y - a.y * b.x);
    steps[0][0] = b.y * scale;
    steps[0][1] = -a.y * scale;
    steps[1][0] = -b.x * scale;
    steps[1][1] = a.x * scale;
}

/* Longitude 0 faces +z, and north is +y. Near a pole longitude races, and would blur the latitudes
 * with it, so its steps are slowed. */
static struct texture_place place_on_sphere(const struct ray_space *space,
                                            const struct ray_hit *hit) {
    vec3 p = hit->point;
    double radius = vec3_length(p);
    double girth = hypot(p.x, p.z);
    struct texture_place place = {
        .uv = {0.5 + atan2(p.x, p.z) / (2 * MATH_PI), 1 - atan2(girth, p.y) / MATH_PI}};
    vec3 east = vec3_scale((vec3){p.z, 0, -p.x}, 2 * MATH_PI / min_of(2 * girth / radius, 1));
    vec3 north = {-p.y * p.x / girth, girth, -p.y * p.z / girth};
    find_steps(space, hit, east, vec3_scale(north, MATH_PI), place.steps);
    return place;
}

static struct texture_place place_on_triangle(const struct ray_space *space,
                                              const struct ray_hit *hit,
                                              const struct triangle *triangle,
                                              const struct fmt_float2 *uvs) {
    const vec3 *corners = triangle->corners;
    struct texture_place place;
    double steps[2][2];
    find_steps(space, hit, vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]),
               steps);
    for (size_t i = 0; i < 2; i++) {
        double start = uvs[triangle->vertices[0]].v[i];
        double first = uvs[triangle->vertices[1]].v[i] - start;
        double second = uvs[triangle->vertices[2]].v[i] - start;
        place.uv[i] = start + hit->u * first + hit->v * second;
        place.steps[0][i] = steps[0][0] * first + steps[0][1] * second;
        place.steps[1][i] = steps[1][0] * first + steps[1][1] * second;
    }
    return place;
}

/* ---- Colour ---- */

static vec4 blend_vertices(const struct snapshot_shape *shape, const struct ray_hit *hit) {
    const uint32_t *vertices = shape->mesh.indices + 3 * (size_t)hit->triangle;
    vec4 first = surface_tint(&shape->surface, &shape->mesh, vertices[0]);
    vec4 sum = first;
    for (size_t i = 1; i < 3; i++) { /* by differences, so that an alpha of 1 stays just that */
        vec4 tint = surface_tint(&shape->surface, &shape->mesh, vertices[i]);
        sum = vec4_add_scaled(sum, i == 1 ? hit->u : hit->v, vec4_add_scaled(tint, -1, first));
    }
    return sum;
}

/* A cut-out's alpha is that of the very point, so thin things neither fade nor swell with distance.
 */
static vec4 read_texture(const struct snapshot_shape *shape, const struct ray_space *space,
                         const struct ray_hit *hit) {
    struct fmt_material_extension sampling = shape->surface.material.extension;
    struct texture_place place;
    if (shape->kind == FMT_SPHERE) {
        place = place_on_sphere(space, hit);
        sampling.wrap[1] = FMT_WRAP_CLAMP;
    } else {
        struct triangle triangle = triangle_of(&shape->mesh, hit);
        place = place_on_triangle(space, hit, &triangle, shape->mesh.uvs);
    }
    vec4 texel = texture_sample(shape->mipmaps, &sampling, &place);
    if (!shape->surface.takes_texture_alpha) {
        return (vec4){texel.x, texel.y, texel.z, 1};
    }
    vec3 color = color_clamp(vec3_scale(vec4_xyz(texel), 1 / texel.w));
    if (shape->surface.alpha_mode == ALPHA_CUTOUT) {
        memset(place.steps, 0, sizeof place.steps);
        texel = texture_sample(shape->mipmaps, &sampling, &place);
    }
    return (vec4){color.x, color.y, color.z, min_of(texel.w * (1 + 1e-9), 1)};
}

void interaction_paint(struct interaction *at, const struct snapshot *snapshot,
                       const struct ray_space *space, const struct ray_hit *hit) {
    const struct snapshot_shape *shape = at->shape = &snapshot->shapes[hit->node];
    const struct surface *surface = &shape->surface;
    double alpha = 1;
    at->color = surface->material.color;
    if (shape->inherits) {
        at->color = color_multiply(at->color, hit_color(snapshot->pose, hit));
    }
    if (surface->takes_vertex_colors || surface->takes_vertex_alphas) {
        vec4 tint = blend_vertices(shape, hit);
        at->color = color_multiply(at->color, vec4_xyz(tint));
        alpha = clamp_to(tint.w, 0, 1);
    }
    if (shape->mipmaps != NULL) {
        vec4 texel = read_texture(shape, space, hit);
        at->color = color_multiply(at->color, vec4_xyz(texel));
        alpha *= texel.w;
    }
    at->alpha =
        surface->alpha_mode == ALPHA_CUTOUT ? alpha >= surface->cutoff : alpha * surface->alpha;
}

/* ---- Normals ---- */

/* The world's images of a hit's own axes, at its point, and the normals of the planes that they
 * span. These cofactors are the inverse transpose but for scale, and a flattened frame has them
 * too. Their sign is such that what is mirrored keeps its outside. */
struct normal_matrix {
    vec3 tangents[3], normals[3];
};

static inline void find_normal_matrix(struct normal_matrix *matrix, const struct ray_space *space,
                                      const struct ray_hit *hit) {
    const struct local_ray *ray = hit->ray;
    const ray_column columns[] = {ray->x, ray->y, ray->z};
    vec3 *axes = matrix->tangents;
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++) {
        axes[i] = ray_space_to_world(
            space, ray->projective ? hit_direction(hit, (vec3){i == 0, i == 1, i == 2})
                                   : (vec3){columns[i][0], columns[i][1], columns[i][2]});
    }
    vec3 first = vec3_cross(axes[1], axes[2]);
    double sign = vec3_dot(axes[0], first) < 0 ? -1 : 1;
    matrix->normals[0] = vec3_scale(first, sign);
    matrix->normals[1] = vec3_scale(vec3_cross(axes[2], axes[0]), sign);
    matrix->normals[2] = vec3_scale(vec3_cross(axes[0], axes[1]), sign);
}

static inline vec3 combine(const vec3 vectors[3], vec3 weights) {
    return vec3_add_scaled(
        vec3_add_scaled(vec3_scale(vectors[0], weights.x), weights.y, vectors[1]), weights.z,
        vectors[2]);
}

static vec3 cube_normal(vec3 point) {
    vec3 size = vec3_abs(point);
    return size.x >= size.y && size.x >= size.z ? (vec3){point.x, 0, 0}
           : size.y >= size.z                   ? (vec3){0, point.y, 0}
                                                : (vec3){0, 0, point.z};
}

/* A normal that is zero asks for the face's own. */
static vec3 vertex_normal(const struct shape_mesh *mesh, uint32_t vertex, vec3 face) {
    vec3 normal = vec3_from_floats(mesh->normals[vertex].v);
    normal = vec3_dot(normal, normal) > 0 ? normal : face;
    if (mesh->weight != 0) {
        vec3 other = vec3_from_floats(mesh->morph_normals[vertex].v);
        other = vec3_dot(other, other) > 0 ? other : face;
        normal = vec3_add_scaled(normal, mesh->weight, vec3_sub(other, normal));
    }
    return normal;
}

/* Shadows that start from the flat triangles would show them as steps along the terminator. So they
 * start from the mean of the point's projections on the corners' tangent planes, as Hanika has it.
 */
static void smooth(struct interaction *at, const struct normal_matrix *matrix,
                   const struct shape_mesh *mesh, const struct triangle *triangle, vec3 face,
                   vec3 point) {
    vec3 sum = {0, 0, 0};
    vec3 bulges[2] = {{0, 0, 0}, {0, 0, 0}};
    face = direction_of(face);
    for (size_t i = 0; i < 3; i++) {
        vec3 normal = vertex_normal(mesh, triangle->vertices[i], face);
        double height =
            vec3_dot(vec3_sub(triangle->corners[i], point), normal) / vec3_dot(normal, normal);
        size_t side = height * vec3_dot(normal, face) < 0;
        sum = vec3_add_scaled(sum, triangle->weights[i], normal);
        bulges[side] = vec3_add_scaled(bulges[side], triangle->weights[i] * height, normal);
    }
    vec3 given = direction_of(combine(matrix->normals, sum));
    size_t turned = vec3_dot(given, at->face) < 0; /* the normals say which side is outside */
    at->face = vec3_scale(at->face, turned ? -1 : 1);
    at->normal = vec3_dot(given, at->face) > SIDEWAYS_COSINE + SIDEWAYS_BLEND
                     ? given
                     : orient_normal(given, at->face);
    for (size_t side = 0; side < 2; side++) {
        vec3 bulge = combine(matrix->tangents, bulges[side]);
        at->bulges[side ^ turned] = vec3_is_finite(bulge) ? bulge : (vec3){0, 0, 0};
    }
}

void interaction_place(struct interaction *at, const struct ray_space *space,
                       const struct ray_hit *hit) {
    const struct shape_mesh *mesh = &at->shape->mesh;
    vec3 own = hit->ball != NULL             ? vec3_sub(hit->point, vec4_xyz(*hit->ball))
               : at->shape->kind == FMT_CUBE ? cube_normal(hit->point)
                                             : hit->point;
    at->error = hit->error * space->unit;
    at->is_smooth = at->shape->kind == FMT_MESH && mesh->normals != NULL;
    if (hit->ray == NULL) {
        vec3 face = direction_of(own);
        at->error = hit->error * vec3_length(space->direction);
        at->point = (vec3){hit->point.x, hit->point.y, hit->point.z};
        at->face = face;
        at->normal = face;
        return;
    }
    struct normal_matrix matrix;
    find_normal_matrix(&matrix, space, hit);
    at->point = ray_space_point(space, hit);
    struct triangle triangle;
    if (at->shape->kind == FMT_MESH) {
        triangle = triangle_of(mesh, hit);
        own = vec3_cross(vec3_sub(triangle.corners[1], triangle.corners[0]),
                         vec3_sub(triangle.corners[2], triangle.corners[0]));
    }
    vec3 face = direction_of(combine(matrix.normals, own));
    at->face = face;
    at->normal = face;
    if (at->is_smooth) {
        smooth(at, &matrix, mesh, &triangle, own, hit->point);
    }
}
