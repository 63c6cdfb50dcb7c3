#include "runtime/pose/blame.h"

#include "format/limits.h"
#include "runtime/pose/place.h"
#include "runtime/vm.h"

static scene_place expression_place(const struct fmt_tables *tables, uint32_t expression) {
    return (scene_place){fmt_expression_source(tables, expression),
                         tables->expressions[expression]};
}

static uint32_t earliest_expression(const struct pose *pose) {
    const uint32_t *lines = pose->tables->expressions;
    uint32_t earliest = FMT_NONE;
    for (uint32_t i = 0; i < pose->tables->expressions_count; i++) {
        if (!isfinite(pose->results[i]) && (earliest == FMT_NONE || lines[i] < lines[earliest])) {
            earliest = i;
        }
    }
    return earliest;
}

scene_place blame_any_value(const struct pose *pose) {
    const struct fmt_tables *tables = pose->tables;
    uint32_t expression = earliest_expression(pose);
    if (expression != FMT_NONE) {
        return expression_place(tables, expression);
    }
    return pose->broken_instance == FMT_NONE
               ? (scene_place){0}
               : element_place(tables, tables->nodes_count + pose->broken_instance);
}

/* ---- Following a value back ---- */

/* Which argument made an instruction's result not finite, or `pops` if none did. */
static uint32_t faulty_argument(struct fmt_instruction instruction, const double *arguments) {
    uint32_t k = 0;
    if (instruction.opcode == FMT_OP_IF && !isnan(arguments[0])) {
        return arguments[0] != 0 ? 1 : 2;
    }
    while (k < instruction.pops && isfinite(arguments[k])) {
        k++;
    }
    return k;
}

/* Runs an expression that is not finite again, to find the loaded one that made it so. That is
 * the expression itself if the fault arose within it. */
static uint32_t cause_of(const struct pose *pose, uint32_t expression) {
    const struct fmt_tables *tables = pose->tables;
    const struct fmt_program *program = fmt_program_of(tables, expression);
    size_t operand = (size_t)program->first_operand + (expression - program->first_expression);
    double values[LIMIT_STACK];
    uint32_t causes[LIMIT_STACK];
    uint32_t height = 0;
    uint32_t cause = expression;
    for (uint32_t at = 0; at < program->code_size;) {
        struct fmt_instruction instruction = fmt_decode(tables->code + program->first_code + at);
        uint32_t top = height - instruction.pops;
        uint32_t faulty = faulty_argument(instruction, values + top);
        cause = faulty < instruction.pops ? causes[top + faulty] : expression;
        if (instruction.opcode == FMT_OP_LOAD) {
            cause = (uint32_t)tables->operands[operand];
            values[top] = pose->results[cause];
        } else if (instruction.pops == 0) {
            values[top] = instruction.takes_operand ? tables->operands[operand] : pose->t;
        } else {
            values[top] = vm_apply(instruction.opcode, values + top, instruction.pops);
        }
        causes[top] = cause;
        height = top + 1;
        operand += instruction.takes_operand ? program->expression_count : 0;
        at += instruction.size;
    }
    return cause;
}

static uint32_t origin_of(const struct pose *pose, uint32_t expression) {
    for (uint32_t cause = 0; (cause = cause_of(pose, expression)) != expression;) {
        expression = cause;
    }
    return expression;
}

/* ---- Finding an instance ---- */

/* Sets *found, if that is still FMT_NONE, to an expression of the tuple that is not finite. */
static void search_tuple(const struct pose *pose, fmt_tuple tuple, size_t count, uint32_t *found) {
    for (size_t i = 0; fmt_is_animated(tuple) && i < count && *found == FMT_NONE; i++) {
        uint32_t reference = pose->tables->references[(tuple ^ FMT_ANIMATED) + i];
        if ((reference & FMT_ANIMATED) && !isfinite(pose->results[reference ^ FMT_ANIMATED])) {
            *found = reference ^ FMT_ANIMATED;
        }
    }
}

static void search_leaf(const struct pose *pose, uint32_t node, uint32_t *found) {
    const struct fmt_tables *tables = pose->tables;
    const struct fmt_node *leaf = &tables->nodes[node];
    search_tuple(pose, leaf->parameters, fmt_node_parameters[leaf->kind], found);
    search_tuple(pose, leaf->color, 3, found);
    search_tuple(pose, fmt_node_extension(tables, node).offset, 1, found);
    if (leaf->material != FMT_NONE) {
        const struct fmt_material *material = &tables->materials[leaf->material];
        search_tuple(pose, material->color, 3, found);
        search_tuple(pose, material->parameters, FMT_MATERIAL_PARAMETERS, found);
        search_tuple(pose, fmt_material_extension(tables, leaf->material).reflectance, 1, found);
    }
    if (leaf->kind == FMT_MESH) {
        struct fmt_mesh_extension extension = fmt_mesh_extension(tables, leaf->first);
        size_t count = 3 * (size_t)tables->meshes[leaf->first].vertex_count;
        search_tuple(pose, extension.positions, count, found);
        search_tuple(pose, extension.colors, count, found);
    }
}

static void search_instance(const struct pose *pose, uint32_t instance, uint32_t *found) {
    const struct fmt_tables *tables = pose->tables;
    const struct fmt_instance *record = &tables->instances[instance];
    search_tuple(pose, record->lod, 1, found);
    for (uint32_t i = 0; i < record->step_count; i++) {
        const struct fmt_step *step = &tables->steps[record->first_step + i];
        search_tuple(pose, step->arguments, fmt_step_arguments[step->kind], found);
    }
    search_tuple(pose, record->color, 3, found);
    search_tuple(pose, fmt_opacity(tables, instance), 1, found);
    search_leaf(pose, record->child, found);
}

/* The first part that should show and cannot. */
static uint32_t broken_part(const struct pose *pose, const struct fmt_node *compound) {
    uint32_t part = compound->first;
    while (pose->instances[part].lod != LOD_NONE || place_is_switched_off(pose, part)) {
        part++;
    }
    return part;
}

/* With every value finite, the fault is in its matrix, or its leaf is too large. */
static scene_place blame_instance(const struct pose *pose, uint32_t instance) {
    const struct fmt_tables *tables = pose->tables;
    uint32_t child = tables->instances[instance].child;
    const struct pose_traits *traits = &pose->nodes[child].traits;
    uint32_t found = FMT_NONE;
    search_instance(pose, instance, &found);
    if (traits->compound && !traits->finite) {
        search_instance(pose, broken_part(pose, &tables->nodes[child]), &found);
    }
    return found == FMT_NONE
               ? element_place(tables, traits->finite ? tables->nodes_count + instance : child)
               : expression_place(tables, origin_of(pose, found));
}

/* Marks the child of an instance that shows. True if only a fault keeps it from showing. */
static bool visit(struct pose *pose, const struct edits *edits, uint32_t instance) {
    const struct fmt_instance *record = &pose->tables->instances[instance];
    if (pose->instances[instance].lod != LOD_NONE) {
        pose->nodes[record->child].reached = true;
        return false;
    }
    return !place_is_switched_off(pose, instance) && !edits_hides_instance(edits, instance);
}

/* Parents come after their children, so one sweep downwards reaches all that shows. */
scene_place blame_shown_value(struct pose *pose, const struct edits *edits) {
    const struct fmt_tables *tables = pose->tables;
    if (pose->broken_instance == FMT_NONE) {
        return (scene_place){0};
    }
    for (uint32_t node = 0; node < tables->nodes_count; node++) {
        pose->nodes[node].reached = false;
    }
    if (visit(pose, edits, fmt_root_instance(tables))) {
        return blame_instance(pose, fmt_root_instance(tables));
    }
    for (uint32_t node = tables->nodes_count; node-- > 0;) {
        const struct fmt_node *record = &tables->nodes[node];
        for (uint32_t i = 0; pose->nodes[node].reached && i < record->count; i++) {
            if (visit(pose, edits, record->first + i)) {
                return blame_instance(pose, record->first + i);
            }
        }
    }
    return (scene_place){0};
}
