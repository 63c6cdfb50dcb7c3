/* An expression in a loop is read once, into a template: its code, with a hole for each name. Each
 * round then only fills the holes, and folds what it can. */
#ifndef COMPILER_EXPAND_TEMPLATES_H
#define COMPILER_EXPAND_TEMPLATES_H

#include "compiler/graph/code.h"
#include "compiler/syntax/tree.h"

/* A constant of a template's code that stands for a variable, or for t. */
struct hole {
    uint32_t operand; /* of the template's own */
    uint32_t variable;
};

struct expression_template {
    const union syntax_cell *text;
    struct fmt_program program; /* with no code, if the expression cannot be a template */
    uint32_t operand_count;
    uint32_t first_hole, hole_count;
    uint32_t steps; /* that reading it took, which each use is charged */
};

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
