#include "compiler/expand/expander.h"

uint32_t expand_shape(struct expander *e, uint32_t number) {
    return add_node(e, begin_node(e, number, FMT_GROUP), 0);
}
