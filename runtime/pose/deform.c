#include "runtime/pose/deform.h"

#include "format/limits.h"
#include "runtime/math/lanes.h"
#include "runtime/math/triangle.h"

#include <stdlib.h>
#include <string.h>

/* ---- Memory ---- */

/* Takes `count` vectors from the room at *next, if they are wanted. */
static struct fmt_float3 *take_vectors(struct fmt_float3 **next, bool wanted, size_t count) {
    *next += wanted ? count : 0;
    return wanted ? *next - count : NULL;
}

/* One block holds it all. */
static struct deformed_mesh *allocate(const struct fmt_tables *tables, uint32_t mesh) {
    const struct fmt_mesh *record = &tables->meshes[mesh];
    const struct fmt_mesh_extension *extension = &tables->mesh_extensions[mesh];
    bool moves = extension->positions != FMT_NONE;
    bool turns = extension->normals != FMT_NONE || extension->welds != FMT_NONE;
    bool fades = extension->colors != FMT_NONE;
    size_t bounds = moves ? record->bound_count : 0;
    size_t vectors = (size_t)(moves + turns + fades) * record->vertex_count;
    struct deformed_mesh *deformed = malloc(sizeof *deformed + bounds * sizeof(struct fmt_bound) +
                                            vectors * sizeof(struct fmt_float3));
    if (deformed == NULL) {
        return NULL;
    }
    struct fmt_bound *room = (struct fmt_bound *)(deformed + 1);
    struct fmt_float3 *next = (struct fmt_float3 *)(room + bounds);
    *deformed = (struct deformed_mesh){.record = *record, .bounds = bounds > 0 ? room : NULL};
    deformed->positions = take_vectors(&next, moves, record->vertex_count);
    deformed->normals = take_vectors(&next, turns, record->vertex_count);
    deformed->colors = take_vectors(&next, fades, record->vertex_count);
    return deformed;
}

bool deform_init(struct pose *pose) {
    const struct fmt_tables *tables = pose->tables;
    if (tables->mesh_extensions_count == 0) {
        return true;
    }
    pose->deformed = calloc(tables->meshes_count, sizeof(struct deformed_mesh *));
    bool enough = pose->deformed != NULL;
    for (uint32_t i = 0; enough && i < tables->meshes_count; i++) {
        if (fmt_deforms(&tables->mesh_extensions[i])) {
            pose->deformed[i] = allocate(tables, i);
            enough = pose->deformed[i] != NULL;
        }
    }
    return enough;
}

void deform_free(struct pose *pose) {
    for (uint32_t i = 0; pose->deformed != NULL && i < pose->tables->meshes_count; i++) {
        free(pose->deformed[i]);
    }
    free((void *)pose->deformed);
}

/* ---- Positions and colours ---- */

/* The numbers of one axis of a tuple's vectors. */
struct column {
    float least, greatest;
    bool moves;    /* one of them is an expression's */
    bool in_range; /* all are finite, and small enough for a mesh */
};

/* Writes that axis of the vectors, less `origin`. */
static struct column gather(const struct pose *pose, fmt_tuple tuple, size_t axis, double origin,
                            size_t count, struct fmt_float3 *vectors) {
    const uint32_t *references = pose->tables->references + (tuple ^ FMT_ANIMATED) + axis;
    const double *const sources[2] = {pose->tables->constants, pose->results};
    float least = INFINITY;
    float greatest = -INFINITY;
    float sum = 0; /* it keeps a NaN, which the other two would not notice */
    uint32_t bits = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t reference = references[3 * i];
        float value = (float)(sources[reference >> 31][reference & ~FMT_ANIMATED] - origin);
        vectors[i].v[axis] = value;
        least = least < value ? least : value;
        greatest = greatest > value ? greatest : value;
        sum += value;
        bits |= reference;
    }
    return (struct column){least, greatest, (bits & FMT_ANIMATED) != 0,
                           !isnan(sum) && least >= -(float)LIMIT_COORDINATE &&
                               greatest <= (float)LIMIT_COORDINATE};
}

/* A height field, or a flat shape, has an axis that never changes. */
static bool place_vertices(const struct pose *pose, fmt_tuple tuple, struct deformed_mesh *mesh) {
    struct fmt_mesh *record = &mesh->record;
    bool in_range = true;
    for (size_t axis = 0; axis < 3; axis++) {
        if (!mesh->settled[axis]) {
            struct column column = gather(pose, tuple, axis, record->origin[axis],
                                          record->vertex_count, mesh->positions);
            record->min[axis] = column.least;
            record->max[axis] = column.greatest;
            mesh->settled[axis] = !column.moves && column.in_range;
            in_range &= column.in_range;
        }
    }
    struct box box = {vec3_from_floats(record->min), vec3_from_floats(record->max)};
    record->radius = nextafterf((float)vec3_length(box_half(&box)), INFINITY);
    return in_range;
}

/* False if a number is out of range. */
static bool gather_vectors(const struct pose *pose, fmt_tuple tuple, size_t count,
                           struct fmt_float3 *vectors) {
    bool in_range = true;
    for (size_t axis = 0; axis < 3; axis++) {
        in_range &= gather(pose, tuple, axis, 0, count, vectors).in_range;
    }
    return in_range;
}

bool deform_vertices(struct pose *pose, uint32_t mesh) {
    struct deformed_mesh *deformed = pose_deformed(pose, mesh);
    if (deformed == NULL || deformed->placed_at == pose->moment) {
        return deformed == NULL || deformed->finite;
    }
    const struct fmt_mesh_extension *extension = &pose->tables->mesh_extensions[mesh];
    deformed->placed_at = pose->moment;
    deformed->finite =
        deformed->positions == NULL || place_vertices(pose, extension->positions, deformed);
    if (deformed->colors != NULL) {
        deformed->finite &= gather_vectors(pose, extension->colors, deformed->record.vertex_count,
                                           deformed->colors);
    }
    return deformed->finite;
}

/* ---- Normals ---- */

/* One with no direction becomes zero, which asks for flat shading. */
static inline struct fmt_float3 unit_or_zero(struct fmt_float3 normal) {
    vec3 direction = vec3_from_floats(normal.v);
    double squared = vec3_dot(direction, direction);
    if (!(squared > 0 && squared < INFINITY)) {
        return (struct fmt_float3){{0, 0, 0}};
    }
    direction = vec3_scale(direction, 1 / sqrt(squared));
    return (struct fmt_float3){{(float)direction.x, (float)direction.y, (float)direction.z}};
}

static void gather_normals(const struct pose *pose, fmt_tuple tuple, struct deformed_mesh *mesh) {
    gather_vectors(pose, tuple, mesh->record.vertex_count, mesh->normals);
    for (uint32_t i = 0; i < mesh->record.vertex_count; i++) {
        mesh->normals[i] = unit_or_zero(mesh->normals[i]);
    }
}

static void sum_normals(const uint32_t *indices, const uint32_t *welds,
                        struct deformed_mesh *mesh) {
    const struct fmt_float3 *positions = mesh->positions;
    struct fmt_float3 *normals = mesh->normals;
    /* Areas are taken in the mesh's own size, so that floats hold them however large that is. */
    double scale = 1 / ((double)mesh->record.radius * mesh->record.radius);
    memset(normals, 0, mesh->record.vertex_count * sizeof *normals);
    for (uint32_t i = 0; i < mesh->record.triangle_count; i++, indices += 3) {
        vec3 area = vec3_scale(triangle_area_vector(positions, indices), scale);
#pragma GCC unroll 3
        for (size_t k = 0; k < 3; k++) {
            float *sum = normals[welds[indices[k]]].v;
            sum[0] += (float)area.x;
            sum[1] += (float)area.y;
            sum[2] += (float)area.z;
        }
    }
    for (uint32_t i = 0; i < mesh->record.vertex_count; i++) {
        normals[i] = welds[i] == i ? unit_or_zero(normals[i]) : normals[welds[i]];
    }
}

/* ---- The BVH ---- */

/* A box in lanes, because a WebAssembly engine makes a branch of each scalar minimum. */
struct quad_box {
    float_quad min, max;
};

static inline void widen(struct quad_box *box, const float min[3], const float max[3]) {
    box->min = float_quad_min((float_quad){min[0], min[1], min[2], 0}, box->min);
    box->max = float_quad_max((float_quad){max[0], max[1], max[2], 0}, box->max);
}

/* Keeps the file's tree and fits new boxes to it. Children follow parents, so it runs backwards. */
static void refit(const uint32_t *indices, const struct fmt_bound *stored,
                  struct deformed_mesh *mesh) {
    struct fmt_bound *bounds = mesh->bounds;
    for (uint32_t i = mesh->record.bound_count; i-- > 0;) {
        struct quad_box box = {INFINITY - (float_quad){0}, -INFINITY - (float_quad){0}};
        if (stored[i].count == 0) {
            const struct fmt_bound *second = &bounds[fmt_after_bound(stored, i + 1)];
            widen(&box, bounds[i + 1].min, bounds[i + 1].max);
            widen(&box, second->min, second->max);
        }
        for (size_t k = 0; k < 3 * (size_t)stored[i].count; k++) {
            const float *corner = mesh->positions[indices[3 * (size_t)stored[i].first + k]].v;
            widen(&box, corner, corner);
        }
        bounds[i] = (struct fmt_bound){{box.min[0], box.min[1], box.min[2]},
                                       {box.max[0], box.max[1], box.max[2]},
                                       stored[i].first,
                                       stored[i].count};
    }
}

bool deform_mesh(struct pose *pose, uint32_t mesh) {
    const struct fmt_tables *tables = pose->tables;
    struct deformed_mesh *deformed = pose_deformed(pose, mesh);
    bool finite = deform_vertices(pose, mesh);
    if (deformed == NULL || !finite || deformed->finished_at == pose->moment) {
        return finite;
    }
    const struct fmt_mesh_extension *extension = &tables->mesh_extensions[mesh];
    const uint32_t *indices = tables->indices + deformed->record.first_index;
    deformed->finished_at = pose->moment;
    if (extension->normals != FMT_NONE) {
        gather_normals(pose, extension->normals, deformed);
    } else if (extension->welds != FMT_NONE) {
        sum_normals(indices, tables->welds + extension->welds, deformed);
    }
    if (deformed->bounds != NULL) {
        refit(indices, tables->bounds + deformed->record.first_bound, deformed);
    }
    return true;
}
