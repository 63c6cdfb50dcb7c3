/* A value in the graph: a number, or an expression in t. */
#ifndef COMPILER_GRAPH_VALUE_H
#define COMPILER_GRAPH_VALUE_H

#include <stdbool.h>
#include <stdint.h>

/* An expression's index hides in the bits of a NaN that no arithmetic gives. So a tuple of
 * constants is an array of doubles, and any value read as a number fails every comparison unless it
 * is one. */
union value {
    double number;
    uint64_t bits;
};

#define VALUE_EXPRESSION_BITS UINT64_C(0x7FF8000100000000)

static inline union value value_of_number(double number) {
    return (union value){.number = number};
}

static inline union value value_of_expression(uint32_t expression) {
    return (union value){.bits = VALUE_EXPRESSION_BITS | expression};
}

static inline bool value_is_expression(union value value) {
    return value.bits >> 32 == VALUE_EXPRESSION_BITS >> 32;
}

static inline uint32_t value_expression(union value value) {
    return (uint32_t)value.bits;
}

#endif
