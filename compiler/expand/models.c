/* The node for an Include. */
#include "compiler/expand/expander.h"

uint32_t expand_model(struct expander *e, const struct definition *include, struct graph_node node,
                      const struct clause *fit) {
    (void)fit;
    return add_node(e, node, measure_leaf(e, include, &node));
}
