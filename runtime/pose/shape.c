#include "runtime/pose/shape.h"

#include <string.h>

static double first_parameter(const struct pose *pose, const struct fmt_node *node) {
    double scratch = 0;
    return node->parameters == FMT_NONE ? 0 : *pose_tuple(pose, node->parameters, 1, &scratch);
}

static const struct fmt_float3 *vectors_at(const struct fmt_tables *tables, uint32_t first) {
    return first == FMT_NONE ? NULL : tables->vectors + first;
}

static const struct fmt_float3 *first_of(const struct fmt_float3 *a, const struct fmt_float3 *b) {
    return a == NULL ? b : a;
}

/* Each leaf of each frame comes here, so the result is made whole, where the caller wants it. */
static struct shape_mesh morphed_mesh(const struct pose *pose, uint32_t index, double weight) {
    static const struct deformed_mesh STILL = {0};
    const struct fmt_tables *tables = pose->tables;
    const struct fmt_mesh *record = &tables->meshes[index];
    const struct deformed_mesh *deformed = pose_deformed(pose, index);
    const struct deformed_mesh *own = deformed == NULL ? &STILL : deformed;
    const struct fmt_float3 *positions =
        first_of(own->positions, tables->vectors + record->positions);
    const struct fmt_float3 *normals = first_of(own->normals, vectors_at(tables, record->normals));
    uint32_t alphas = fmt_mesh_extension(tables, index).alphas;
    bool has_bounds = record->bound_count > 0 && weight >= 0 && weight <= 1;
    return (struct shape_mesh){
        .record = deformed == NULL ? record : &deformed->record,
        .positions = positions,
        .morph_positions = first_of(vectors_at(tables, record->morph_positions), positions),
        .normals = normals,
        .morph_normals =
            normals == NULL ? NULL : first_of(vectors_at(tables, record->morph_normals), normals),
        .colors = first_of(own->colors, vectors_at(tables, record->colors)),
        .alphas = alphas == FMT_NONE ? NULL : tables->alphas + alphas,
        .uvs = record->uvs == FMT_NONE ? NULL : tables->uvs + record->uvs,
        .indices = tables->indices + record->first_index,
        .faces = tables->faces + record->first_face,
        .bounds = !has_bounds           ? NULL
                  : own->bounds == NULL ? tables->bounds + record->first_bound
                                        : own->bounds,
        .weight = weight,
        .index = index,
        .deforms = deformed != NULL};
}

struct shape_mesh shape_mesh_at(const struct pose *pose, uint32_t index) {
    return morphed_mesh(pose, index, 0);
}

struct shape_mesh shape_mesh(const struct pose *pose, const struct fmt_node *node) {
    bool morphs = pose->tables->meshes[node->first].morph_positions != FMT_NONE;
    return morphed_mesh(pose, node->first, morphs ? first_parameter(pose, node) : 0);
}

double shape_radius(const struct pose *pose, const struct fmt_node *node) {
    return fabs(first_parameter(pose, node));
}

struct shape_material shape_material(const struct pose *pose, const struct fmt_node *node,
                                     vec3 color) {
    struct shape_material surface = {
        .parameters = {[FMT_MATERIAL_AMBIENT] = 1, [FMT_MATERIAL_DIFFUSE] = 1},
        .texture = FMT_NONE,
        .extension = fmt_material_extension(pose->tables, node->material)};
    if (node->material != FMT_NONE) {
        const struct fmt_material *material = &pose->tables->materials[node->material];
        memmove(surface.parameters,
                pose_tuple(pose, material->parameters, FMT_MATERIAL_PARAMETERS, surface.parameters),
                sizeof surface.parameters);
        color = pose_color(pose, material->color, color);
        surface.texture = material->texture;
    }
    double scratch = 0;
    surface.reflectance = surface.extension.reflectance == FMT_NONE
                              ? surface.parameters[FMT_MATERIAL_SPECULAR]
                              : *pose_tuple(pose, surface.extension.reflectance, 1, &scratch);
    surface.color = color_clamp(color);
    return surface;
}

static void bound_morphed_mesh(const struct shape_mesh *mesh, struct pose_node *state) {
    for (uint32_t i = 0; i < mesh->record->vertex_count; i++) {
        box_add_point(&state->box, shape_vertex(mesh, i));
    }
    state->hull = hull_of_box(&state->box);
}

static void bound_mesh(const struct shape_mesh *mesh, struct pose_node *state) {
    const struct fmt_mesh *record = mesh->record;
    if (record->morph_positions != FMT_NONE) {
        bound_morphed_mesh(mesh, state);
    } else if (record->vertex_count > 0) {
        vec3 origin = vec3_from_doubles(record->origin);
        state->box = (struct box){vec3_add(origin, vec3_from_floats(record->min)),
                                  vec3_add(origin, vec3_from_floats(record->max))};
        state->hull = hull_of_box(&state->box);
        state->hull.radius = min_of(record->radius, state->hull.radius);
    }
}

static void bound_shape(const struct pose *pose, const struct fmt_node *node,
                        struct pose_node *state) {
    if (node->kind == FMT_MESH) {
        struct shape_mesh mesh = shape_mesh(pose, node);
        bound_mesh(&mesh, state);
    } else if (node->kind == FMT_CUBE) {
        state->box = (struct box){{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}};
        state->hull = hull_of_box(&state->box);
    } else if (node->kind == FMT_SPHERE) {
        double radius = shape_radius(pose, node);
        state->hull = (struct hull){.half = {radius, radius, radius}, .radius = radius};
        state->box = box_around(state->hull.center, state->hull.half);
    }
}

static void note_tuple(const struct pose *pose, fmt_tuple tuple, size_t count,
                       struct pose_node *state) {
    state->traits.animated |= fmt_is_animated(tuple);
    state->traits.finite &= pose_tuple_is_finite(pose, tuple, count);
}

void shape_evaluate(struct pose *pose, const struct fmt_node *node, struct pose_node *state) {
    *state = (struct pose_node){.box = box_empty(),
                                .visits = 1,
                                .traits = {.finite = true,
                                           .lit = node->kind == FMT_LIGHT,
                                           .has_light = node->kind == FMT_LIGHT,
                                           .has_camera = node->kind == FMT_CAMERA}};
    struct fmt_node_extension extension =
        fmt_node_extension(pose->tables, (uint32_t)(node - pose->tables->nodes));
    state->traits.part = (extension.flags & FMT_NODE_PART) != 0;
    state->traits.vertex_colors = shape_has_face_colors(pose->tables, node);
    if (node->kind == FMT_MESH) {
        state->traits.animated = pose_deformed(pose, node->first) != NULL;
        state->traits.finite = deform_vertices(pose, node->first);
    }
    note_tuple(pose, node->parameters, fmt_node_parameters[node->kind], state);
    note_tuple(pose, node->color, 3, state);
    note_tuple(pose, extension.offset, 1, state);
    if (node->material != FMT_NONE) {
        const struct fmt_material *material = &pose->tables->materials[node->material];
        note_tuple(pose, material->parameters, FMT_MATERIAL_PARAMETERS, state);
        note_tuple(pose, material->color, 3, state);
        note_tuple(pose, fmt_material_extension(pose->tables, node->material).reflectance, 1,
                   state);
    }
    bound_shape(pose, node, state);
    if (!box_is_empty(&state->box)) {
        state->shapes = 1;
        state->pickable =
            node->kind != FMT_MESH || pose->tables->meshes[node->first].triangle_count > 0;
    }
}
