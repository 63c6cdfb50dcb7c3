/* What the parts of a shape's expansion share. */
#ifndef COMPILER_EXPAND_SHAPE_KEYS_H
#define COMPILER_EXPAND_SHAPE_KEYS_H

#include "compiler/expand/expander.h"

/* What a shape's clause says. Its values are folded, and a size is not negative. */
struct shape_key {
    struct span span; /* zero if the clause is left out */
    size_t count;
    union value values[3];
};

/* Of two clauses alike, the last counts. */
struct shape_keys {
    struct shape_key of[SYNTAX_FACING - SYNTAX_POINT + 1];
};

static inline const struct shape_key *key_for(const struct shape_keys *keys,
                                              enum syntax_kind kind) {
    return &keys->of[kind - SYNTAX_POINT];
}

static inline bool has_key(const struct shape_keys *keys, enum syntax_kind kind) {
    return key_for(keys, kind)->span.source != NULL;
}

/* ---- shape_keys.c: each bool is false after an error ---- */

bool read_shape_keys(struct expander *e, const struct syntax *shape, struct shape_keys *keys);

/* Evaluates a clause of up to three values, which matter only while `guard` is not 0. */
bool read_shape_key(struct expander *e, const struct syntax *clause, union value guard,
                    struct shape_key *key);

/* The same for one that has been evaluated. */
bool take_shape_key(struct expander *e, const struct clause *clause, union value guard,
                    struct shape_key *key);

/* Has --check look at a value, if it depends on t. */
void require_finite(struct expander *e, union value value, union value guard);

/* A constant that is negative is an error, and any other value gets a warning at the first frame
 * at which it is. `fault` says what that means. */
bool require_not_negative(struct expander *e, union value value, struct span span,
                          const char *fault);

/* A whole number that does not depend on t, from `least` to the limit, or else 0 and an error. */
uint32_t require_count(struct expander *e, union value value, struct span span, const char *noun,
                       uint32_t least);

/* ---- points.c, patches.c and text.c: each adds to the builder's parts ---- */

bool expand_polygon(struct expander *e, const struct definition *shape);

/* `is_tube` is set if a point has a z. */
bool expand_line(struct expander *e, const struct definition *shape, struct line *line);

bool expand_patch(struct expander *e, const struct definition *shape,
                  const struct shape_keys *keys);
bool expand_text(struct expander *e, const struct definition *shape, union value size);

#endif
