/* The constants and functions that every expression knows. */
#ifndef COMPILER_RESOLVE_BUILTINS_H
#define COMPILER_RESOLVE_BUILTINS_H

#include "compiler/base/source.h"
#include "compiler/diagnostics/suggest.h"
#include "format/opcodes.h"

struct builtin {
    const char *name;
    /* A function has a form for each number of arguments from `fewest` to `most`. */
    uint8_t fewest, most;
    enum fmt_opcode forms[3];
    double value; /* of a constant, which has no arguments */
};

extern const struct builtin builtins[];
extern const size_t builtin_count;

/* Its place in the table, in any letter case, or UINT32_MAX. */
uint32_t builtin_find(struct span name);

void builtin_offer(struct suggestion *suggestion, bool functions);

/* Such a function takes a value, and then any number of pairs. */
static inline bool builtin_takes_keys(const struct builtin *builtin) {
    return builtin->most > 0 && fmt_opcodes[builtin->forms[0]].form == FMT_FORM_KEYED;
}

static inline bool builtin_is_function(const struct builtin *builtin) {
    return builtin->most > 0;
}

#endif
