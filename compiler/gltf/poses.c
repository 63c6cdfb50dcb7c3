/* A mesh at rest: its morph targets have their default weights, and then its joints stand where
 * their nodes do. */
#include "compiler/gltf/nodes.h"
#include "compiler/gltf/primitives.h"

enum {
    SET_JOINTS = 4
};

/* ---- Opening ---- */

static void open_targets(struct gltf *g, const json_t *weights, struct gltf_primitive *p) {
    const json_t *targets = gltf_array(g, gltf_member(p->object, "targets"));
    for (size_t i = 0; i < json_array_size(targets) && i < json_array_size(weights); i++) {
        struct gltf_target target = {.weight = gltf_number(g, gltf_item(weights, i), 0)};
        gltf_spend(g, target.weight == 0);
        if (target.weight != 0) {
            const json_t *object = gltf_object(g, gltf_item(targets, i));
            target.positions = gltf_attribute(g, p, gltf_member(object, "POSITION"), 3, 3);
            target.normals = gltf_attribute(g, p, gltf_member(object, "NORMAL"), 3, 3);
            HEAP_PUSH(g->heap, &p->targets, target);
        }
    }
}

static mat4 inverse_bind(const struct gltf_accessor *matrices, uint32_t joint) {
    float floats[16];
    double columns[COUNT_OF(floats)];
    gltf_read_floats(matrices, (struct gltf_selection){&joint, 1}, 0, COUNT_OF(floats), floats);
    for (size_t i = 0; i < COUNT_OF(floats); i++) {
        columns[i] = floats[i];
    }
    return gltf_matrix_of(columns);
}

static struct gltf_skin read_skin(struct gltf *g, const json_t *object) {
    const json_t *joints = gltf_array(g, gltf_required(g, gltf_member(object, "joints")));
    struct gltf_place place = gltf_member(object, "inverseBindMatrices");
    const struct gltf_accessor *matrices = gltf_accessor(g, place, 16, 16);
    size_t count = json_array_size(joints);
    if (matrices != NULL && matrices->count < count) {
        gltf_refuse(g, place, "has %u matrices, but the skin has %zu joints", matrices->count,
                    count);
    }
    struct gltf_skin skin = {true, count, heap_resize(g->heap, NULL, count, sizeof(mat4))};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t node = gltf_index(g, gltf_required(g, gltf_item(joints, i)), "nodes");
        mat4 unbind = matrices == NULL ? mat4_identity() : inverse_bind(matrices, i);
        skin.joints[i] = mat4_mul(gltf_world(g, node), &unbind);
    }
    return skin;
}

static bool open_influences(struct gltf *g, struct gltf_primitive *p) {
    size_t set = p->influences.count;
    struct gltf_place joints = gltf_member(p->attributes, heap_format(g->heap, "JOINTS_%zu", set));
    if (gltf_value(joints) == NULL) {
        return false;
    }
    struct gltf_place weights =
        gltf_required(g, gltf_member(p->attributes, heap_format(g->heap, "WEIGHTS_%zu", set)));
    struct gltf_influences influences = {
        joints, gltf_attribute(g, p, joints, SET_JOINTS, SET_JOINTS), NULL};
    gltf_require_integers(g, joints, influences.joints);
    influences.weights = gltf_attribute(g, p, weights, SET_JOINTS, SET_JOINTS);
    HEAP_PUSH(g->heap, &p->influences, influences);
    return true;
}

void gltf_open_pose(struct gltf *g, struct gltf_pose pose, struct gltf_primitive *primitive) {
    open_targets(g, pose.weights, primitive);
    while (pose.skin != FMT_NONE && open_influences(g, primitive)) {
        if (!g->skins[pose.skin].is_read) {
            g->skins[pose.skin] = read_skin(g, gltf_entry(g, "skins", pose.skin));
        }
        primitive->skin = &g->skins[pose.skin];
    }
}

/* ---- Applying ---- */

/* A number too large for a float becomes a NaN, which the caller looks for. */
static struct fmt_float3 narrow(vec3 v) {
    bool fits = polygons_can_hold(v.x) && polygons_can_hold(v.y) && polygons_can_hold(v.z);
    return fits ? (struct fmt_float3){{(float)v.x, (float)v.y, (float)v.z}}
                : (struct fmt_float3){{NAN, NAN, NAN}};
}

static void displace(struct gltf *g, const struct gltf_accessor *displacements, double weight,
                     struct gltf_selection vertices, struct fmt_float3 *vectors) {
    if (displacements == NULL) {
        return;
    }
    struct fmt_float3 *moves = heap_resize(g->heap, NULL, vertices.count, sizeof *moves);
    gltf_read_floats(displacements, vertices, 0, 3, moves);
    for (size_t i = 0; i < vertices.count; i++) {
        vectors[i] = narrow(
            vec3_add_scaled(vec3_from_floats(vectors[i].v), weight, vec3_from_floats(moves[i].v)));
    }
    heap_free(moves);
}

/* The mean of a vertex's joints, by weight. One with no weight stays where it is. */
static mat4 blend_joints(struct gltf *g, const struct gltf_primitive *p, uint32_t vertex) {
    mat4 sum = {0};
    for (size_t set = 0; set < p->influences.count; set++) {
        const struct gltf_influences *influences = &p->influences.items[set];
        float joints[SET_JOINTS];
        float weights[SET_JOINTS];
        struct gltf_selection one = {&vertex, 1};
        gltf_read_floats(influences->joints, one, 0, SET_JOINTS, joints);
        gltf_read_floats(influences->weights, one, 0, SET_JOINTS, weights);
        for (size_t k = 0; k < SET_JOINTS; k++) {
            if (weights[k] > 0 && (size_t)joints[k] >= p->skin->joint_count) {
                gltf_refuse(g, influences->place, "names joint %.0f, but the skin has %zu",
                            joints[k], p->skin->joint_count);
            }
            for (size_t i = 0; weights[k] > 0 && i < COUNT_OF(sum.row); i++) {
                sum.row[i] = vec4_add_scaled(sum.row[i], weights[k],
                                             p->skin->joints[(size_t)joints[k]].row[i]);
            }
        }
    }
    double total = sum.row[3].w;
    for (size_t i = 0; total > 0 && i < COUNT_OF(sum.row); i++) {
        sum.row[i] = vec4_scale(sum.row[i], 1 / total);
    }
    return total > 0 ? sum : mat4_identity();
}

/* By the inverse's transpose. A singular matrix gives zero. */
static vec3 carry_normal(const mat4 *matrix, vec3 normal) {
    mat4 inverse;
    return mat4_invert_affine(matrix, &inverse)
               ? vec3_unit(vec4_xyz(vec4_times((vec4){normal.x, normal.y, normal.z, 0}, &inverse)))
               : (vec3){0};
}

void gltf_apply_pose(struct gltf *g, const struct gltf_primitive *primitive,
                     struct gltf_selection vertices, struct mesh *mesh) {
    struct fmt_float3 *positions = mesh->positions.items;
    struct fmt_float3 *normals = mesh->normals.items;
    for (size_t i = 0; i < primitive->targets.count; i++) {
        const struct gltf_target *target = &primitive->targets.items[i];
        displace(g, target->positions, target->weight, vertices, positions);
        if (normals != NULL) {
            displace(g, target->normals, target->weight, vertices, normals);
        }
    }
    for (uint32_t i = 0; primitive->skin != NULL && i < vertices.count; i++) {
        mat4 matrix = blend_joints(g, primitive, vertices.list == NULL ? i : vertices.list[i]);
        positions[i] = narrow(vec4_xyz(mat4_apply(&matrix, vec3_from_floats(positions[i].v))));
        if (normals != NULL) {
            normals[i] = narrow(carry_normal(&matrix, vec3_from_floats(normals[i].v)));
        }
    }
}
