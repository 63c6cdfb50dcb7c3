/* Partial evaluation. Some expressions are made once, from unknowns. Then, for any numbers in the
 * unknowns' places, this makes what folding would have made of them, and in the same order. What
 * folds is worked out for many sets of numbers at once, in the VM's lanes. */
#ifndef COMPILER_GRAPH_SPECIALISE_H
#define COMPILER_GRAPH_SPECIALISE_H

#include "compiler/graph/code.h"

enum {
    SPECIALISER_LANES = 64 /* as many as the VM runs at once */
};

/* What is left of an expression once the unknowns are known. */
struct residual {
    uint32_t formula; /* none if it folds to a number */
    uint32_t example; /* an expression of that formula */
    uint32_t first_source;
    bool is_shared;
    struct code_origin origin;
};

struct specialiser {
    struct code_builder *code;
    uint32_t first; /* of its expressions, which start with the unknowns */
    uint32_t unknown_count;
    ARRAY(struct residual) residuals;   /* for each of those */
    ARRAY(uint32_t) sources;            /* the row that each operand of a residual is read from */
    ARRAY(struct fmt_program) programs; /* each fills a row with a part that folds */
    ARRAY(double) operands;             /* theirs */

    /* Rows of lanes. Each expression has one, for its value or for the number of its residual. */
    ARRAY(double) rows;
};

/* Gives `count` unknowns. Their expressions must be those that the builder makes next, with
 * folding.
 */
void specialiser_begin(struct specialiser *s, struct code_builder *code, union value *unknowns,
                       uint32_t count);

/* Takes all that the builder has made since. */
void specialiser_end(struct specialiser *s);

/* Makes room in the graph for that many lanes, which saves growing step by step. */
void specialiser_reserve(const struct specialiser *s, size_t lanes);

void specialiser_discard(struct specialiser *s);

/* An unknown's row, for the caller to fill before it folds. */
static inline double *specialiser_row(const struct specialiser *s, size_t row) {
    return s->rows.items + row * SPECIALISER_LANES;
}

/* Works out the parts that fold. It gives a bit for each lane that has one, or an unknown, which is
 * not within `limit` of 0. */
uint64_t specialiser_fold(struct specialiser *s, double limit);

/* Adds a lane's expressions to the graph. */
void specialiser_make(struct specialiser *s, size_t lane);

/* What a value has become in a lane that has been made. */
union value specialiser_value(const struct specialiser *s, size_t lane, union value value);

#endif
