/* The checks on nodes, instances and what they refer to. A child's index is below its parent's,
 * which rules out cycles. */
#include "format/limits.h"
#include "format/verify.h"

static bool is_index_or_none(uint32_t index, uint32_t total) {
    return index == FMT_NONE || index < total;
}

static bool verify_materials(struct fmt_verifier *v) {
    const struct fmt_tables *t = v->tables;
    FOR_EACH_RECORD(FMT_MATERIALS_SECTION, materials) {
        const struct fmt_material *material = &t->materials[v->record];
        REQUIRE(material->name < t->strings_count, "its name is out of range");
        REQUIRE(fmt_is_tuple_or_none(t, material->color, 3) &&
                    fmt_is_tuple(t, material->parameters, FMT_MATERIAL_PARAMETERS),
                "a value is out of range");
        REQUIRE(is_index_or_none(material->texture, t->textures_count),
                "its texture is out of range");
    }
    return true;
}

static bool verify_steps(struct fmt_verifier *v) {
    FOR_EACH_RECORD(FMT_STEPS_SECTION, steps) {
        const struct fmt_step *step = &v->tables->steps[v->record];
        REQUIRE(step->kind < FMT_STEP_KINDS, "its kind is unknown");
        REQUIRE(fmt_is_tuple(v->tables, step->arguments, fmt_step_arguments[step->kind]),
                "a value is out of range");
    }
    return true;
}

static bool verify_instances(struct fmt_verifier *v) {
    const struct fmt_tables *t = v->tables;
    uint64_t steps = 0;
    FOR_EACH_RECORD(FMT_INSTANCES_SECTION, instances) {
        const struct fmt_instance *instance = &t->instances[v->record];
        REQUIRE(instance->name < t->strings_count, "its name is out of range");
        REQUIRE(instance->flags <= (v->version > 1 ? FMT_INSTANCE_CHOICE : FMT_INSTANCE_MENTION),
                "a flag is unknown");
        REQUIRE(fmt_tiles(&steps, instance->first_step, instance->step_count, t->steps_count),
                "its steps are misplaced");
        REQUIRE(fmt_is_tuple_or_none(t, instance->color, 3) &&
                    fmt_is_tuple_or_none(t, instance->lod, 1),
                "a value is out of range");
    }
    REQUIRE(t->instances_count > 0 && t->nodes_count > 0, "there is no root");
    const struct fmt_instance *root = &t->instances[--v->record];
    REQUIRE(root->child == t->nodes_count - 1 && root->flags == FMT_INSTANCE_MENTION,
            "it does not mention the last node");
    return true;
}

static bool verify_opacities(struct fmt_verifier *v) {
    const struct fmt_tables *t = v->tables;
    FOR_EACH_RECORD(FMT_OPACITIES_SECTION, opacities) {
        REQUIRE(t->opacities_count == t->instances_count, "there are too few or too many");
        REQUIRE(fmt_is_tuple_or_none(t, t->opacities[v->record], 1), "it is out of range");
    }
    return true;
}

static bool verify_group(struct fmt_verifier *v, const struct fmt_node *node, uint64_t *end) {
    REQUIRE(fmt_tiles(end, node->first, node->count, fmt_root_instance(v->tables)),
            "its instances are misplaced");
    REQUIRE(node->parameters == FMT_NONE && node->color == FMT_NONE && node->material == FMT_NONE,
            "a group has a leaf's values");
    uint16_t below = 0;
    for (uint32_t i = node->first; i < node->first + node->count; i++) {
        uint32_t child = v->tables->instances[i].child;
        REQUIRE(child < v->record, "a child does not come before it");
        below = v->depths[child] > below ? v->depths[child] : below;
    }
    REQUIRE(below < LIMIT_DEPTH, "it is nested too deeply");
    v->depths[v->record] = (uint16_t)(below + 1);
    return true;
}

static bool verify_leaf(struct fmt_verifier *v, const struct fmt_node *node) {
    const struct fmt_tables *t = v->tables;
    bool needs_parameters = node->kind != FMT_MESH && node->kind != FMT_CUBE;
    REQUIRE(node->count == 0, "a leaf has children");
    REQUIRE(node->kind != FMT_MESH || node->first < t->meshes_count, "its mesh is out of range");
    REQUIRE(node->kind != FMT_LIGHT || node->first < FMT_LIGHT_TYPES, "its numbering is unknown");
    REQUIRE(node->parameters != FMT_NONE || !needs_parameters, "it has no parameters");
    REQUIRE(fmt_is_tuple_or_none(t, node->parameters, fmt_node_parameters[node->kind]) &&
                fmt_is_tuple_or_none(t, node->color, 3),
            "a value is out of range");
    REQUIRE(is_index_or_none(node->material, t->materials_count), "its material is out of range");
    v->depths[v->record] = 1;
    return true;
}

static bool verify_nodes(struct fmt_verifier *v) {
    const struct fmt_tables *t = v->tables;
    uint64_t instances = 0;
    FOR_EACH_RECORD(FMT_NODES_SECTION, nodes) {
        const struct fmt_node *node = &t->nodes[v->record];
        REQUIRE(node->kind < FMT_NODE_KINDS, "its kind is unknown");
        REQUIRE(node->name < t->strings_count, "its name is out of range");
        REQUIRE(is_index_or_none(node->transformation, t->transformations_count),
                "its transformation is out of range");
        if (!(node->kind == FMT_GROUP ? verify_group(v, node, &instances) : verify_leaf(v, node))) {
            return false;
        }
    }
    REQUIRE(instances == fmt_root_instance(t), "an instance has no group");
    return true;
}

bool fmt_verify_graph(struct fmt_verifier *v) {
    return verify_materials(v) && verify_steps(v) && verify_instances(v) && verify_nodes(v) &&
           verify_opacities(v);
}
