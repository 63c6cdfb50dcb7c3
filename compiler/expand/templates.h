/* An expression in a loop is read once, into a template: its code, with a hole for each name. Each
 * round then only fills the holes, and folds what it can. */
#ifndef COMPILER_EXPAND_TEMPLATES_H
#define COMPILER_EXPAND_TEMPLATES_H

#include "compiler/graph/code.h"

struct templates {
    struct graph graph; /* holds their code and operands */
    struct code_builder code;
    ARRAY(struct expression_template) all;
    ARRAY(struct hole) holes;
    struct index index;
    bool is_reading; /* the code being gathered is a template's */
};

void templates_init(struct templates *templates, struct heap *heap);
void templates_discard(struct templates *templates);

#endif
