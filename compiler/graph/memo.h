/* Remembers what was made for a run of values, so that equal uses share one result. */
#ifndef COMPILER_GRAPH_MEMO_H
#define COMPILER_GRAPH_MEMO_H

#include "compiler/base/index.h"
#include "compiler/graph/value.h"

struct memo_key {
    uint32_t subject;    /* a definition or a function */
    uint32_t activation; /* of the scope round it whose values it uses, or 0 */
    union value time;
    const union value *arguments;
    size_t count;
};

struct memo_result {
    union {
        uint32_t record;
        union value value;
    };
    bool uses_time; /* otherwise it serves at any time */
    bool failed;
};

/* A zeroed one is empty. */
struct memo {
    ARRAY(struct memo_entry) entries;
    ARRAY(union value) arguments;
    struct index index;
};

/* NULL if nothing was made for the key. The result lasts until the next is added. */
const struct memo_result *memo_find(const struct memo *memo, struct memo_key key);
void memo_add(struct heap *heap, struct memo *memo, struct memo_key key, struct memo_result result);

size_t memo_bytes(const struct memo *memo);
void memo_discard(struct memo *memo);

#endif
