/* A leaf of several parts is a group that is flagged as one leaf. So a glyph, a unit circle or a
 * model's mesh is stored once, however often and at whatever size it is used. */
#include "compiler/expand/expander.h"
#include "format/tables.h"

struct compound compound_begin(struct graph_node leaf) {
    leaf.kind = FMT_GROUP;
    leaf.flags |= FMT_NODE_COMPOUND;
    leaf.first = leaf.parameters = leaf.color = leaf.material = FMT_NONE;
    return (struct compound){leaf, FMT_NONE};
}

/* A part takes its name and its place from the first compound to use it. */
static uint32_t part_node(struct expander *e, const struct compound *compound,
                          const struct placed_part *part) {
    const union value key_values[] = {{.bits = part->material},
                                      part->weight == NULL ? value_of_number(NAN) : *part->weight};
    struct memo_key key = {part->geometry, .arguments = key_values, .count = 2};
    const struct memo_result *found = memo_find(&e->parts, key);
    if (found != NULL) {
        return found->record;
    }
    struct graph_node node = compound->node;
    node.kind = part->geometry == FMT_NONE ? FMT_SPHERE : FMT_MESH;
    node.flags = FMT_NODE_PART;
    node.first = part->geometry;
    node.material = part->material;
    if (node.kind == FMT_SPHERE) {
        node.parameters = add_common_tuple(e, &(union value){.number = 1}, 1);
    } else if (part->weight != NULL) {
        node.parameters = add_tuple(e, part->weight, 1);
    }
    uint32_t record = add_node(e, node, 0);
    memo_add(&e->c->heap, &e->parts, key, (struct memo_result){.record = record});
    return record;
}

void compound_add(struct expander *e, struct compound *compound, struct placed_part part) {
    struct graph_instance record = {.name = compound->node.name,
                                    .line = compound->node.line & INT32_MAX,
                                    .child = part_node(e, compound, &part),
                                    .next = FMT_NONE,
                                    .first_step = (uint32_t)e->graph->steps.count,
                                    .color = FMT_NONE,
                                    .lod = part.lod == NULL ? FMT_NONE : add_tuple(e, part.lod, 1)};
    if (part.matrix != NULL) {
        graph_tuple rows = add_common_tuple(e, part.matrix, fmt_step_arguments[FMT_STEP_AFFINE]);
        HEAP_PUSH(&e->c->heap, &e->graph->steps, (struct graph_step){FMT_STEP_AFFINE, rows});
    }
    append_instance(e, &compound->node, &compound->last_instance, record);
}

uint32_t compound_end(struct expander *e, const struct compound *compound, double size) {
    return add_node(e, compound->node, size);
}
