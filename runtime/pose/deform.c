#include "runtime/pose/deform.h"

#include "format/limits.h"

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

/* Writes a tuple's vectors, less `origin`, and gives the box round them. It is not finite if one of
 * them is not, or is too large for a float. */
static struct box gather(const struct pose *pose, fmt_tuple tuple, vec3 origin, size_t count,
                         struct fmt_float3 *vectors) {
    const uint32_t *references = pose->tables->references + (tuple ^ FMT_ANIMATED);
    const double *const sources[2] = {pose->tables->constants, pose->results};
    struct box box = box_empty();
    double size = 0;
    for (size_t i = 0; i < count; i++, references += 3) {
        vec3 value = {sources[references[0] >> 31][references[0] & ~FMT_ANIMATED],
                      sources[references[1] >> 31][references[1] & ~FMT_ANIMATED],
                      sources[references[2] >> 31][references[2] & ~FMT_ANIMATED]};
        value = vec3_sub(value, origin);
        vectors[i] = (struct fmt_float3){{(float)value.x, (float)value.y, (float)value.z}};
        box_add_point(&box, value);
        size += value.x + value.y + value.z; /* a box would not notice a NaN */
    }
    return isnan(size) ? (struct box){{NAN, NAN, NAN}, {NAN, NAN, NAN}} : box;
}

static bool fits_floats(const struct box *box) {
    vec3 reach = vec3_max(vec3_abs(box->min), vec3_abs(box->max));
    return reach.x <= LIMIT_COORDINATE && reach.y <= LIMIT_COORDINATE &&
           reach.z <= LIMIT_COORDINATE;
}

static bool place_vertices(const struct pose *pose, fmt_tuple tuple, struct deformed_mesh *mesh) {
    struct fmt_mesh *record = &mesh->record;
    struct box box = gather(pose, tuple, vec3_from_doubles(record->origin), record->vertex_count,
                            mesh->positions);
    if (!fits_floats(&box)) {
        return false;
    }
    const float min[3] = {(float)box.min.x, (float)box.min.y, (float)box.min.z};
    const float max[3] = {(float)box.max.x, (float)box.max.y, (float)box.max.z};
    box = (struct box){vec3_from_floats(min), vec3_from_floats(max)};
    memcpy(record->min, min, sizeof min);
    memcpy(record->max, max, sizeof max);
    record->radius = nextafterf((float)vec3_length(box_half(&box)), INFINITY);
    return true;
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
        struct box range = gather(pose, extension->colors, (vec3){0, 0, 0},
                                  deformed->record.vertex_count, deformed->colors);
        deformed->finite &= fits_floats(&range);
    }
    return deformed->finite;
}

/* ---- Normals ---- */

/* One with no direction becomes zero, which asks for flat shading. */
static struct fmt_float3 unit_or_zero(struct fmt_float3 normal) {
    vec3 direction = vec3_from_floats(normal.v);
    double squared = vec3_dot(direction, direction);
    if (!(squared > 0 && squared < INFINITY)) {
        return (struct fmt_float3){{0, 0, 0}};
    }
    direction = vec3_scale(direction, 1 / sqrt(squared));
    return (struct fmt_float3){{(float)direction.x, (float)direction.y, (float)direction.z}};
}

static void gather_normals(const struct pose *pose, fmt_tuple tuple, struct deformed_mesh *mesh) {
    gather(pose, tuple, (vec3){0, 0, 0}, mesh->record.vertex_count, mesh->normals);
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
        vec3 corner = vec3_from_floats(positions[indices[0]].v);
        vec3 area = vec3_cross(vec3_sub(vec3_from_floats(positions[indices[1]].v), corner),
                               vec3_sub(vec3_from_floats(positions[indices[2]].v), corner));
        area = vec3_scale(area, scale);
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

static inline void widen(struct fmt_bound *bound, const float min[3], const float max[3]) {
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; axis++) {
        bound->min[axis] = min[axis] < bound->min[axis] ? min[axis] : bound->min[axis];
        bound->max[axis] = max[axis] > bound->max[axis] ? max[axis] : bound->max[axis];
    }
}

/* Keeps the file's tree and fits new boxes to it. Children follow parents, so it runs backwards. */
static void refit(const uint32_t *indices, const struct fmt_bound *stored,
                  struct deformed_mesh *mesh) {
    struct fmt_bound *bounds = mesh->bounds;
    for (uint32_t i = mesh->record.bound_count; i-- > 0;) {
        struct fmt_bound bound = {{INFINITY, INFINITY, INFINITY},
                                  {-INFINITY, -INFINITY, -INFINITY},
                                  stored[i].first,
                                  stored[i].count};
        if (bound.count == 0) {
            const struct fmt_bound *second = &bounds[fmt_after_bound(stored, i + 1)];
            widen(&bound, bounds[i + 1].min, bounds[i + 1].max);
            widen(&bound, second->min, second->max);
        }
        for (size_t k = 0; k < 3 * (size_t)bound.count; k++) {
            const float *corner = mesh->positions[indices[3 * (size_t)bound.first + k]].v;
            widen(&bound, corner, corner);
        }
        bounds[i] = bound;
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
