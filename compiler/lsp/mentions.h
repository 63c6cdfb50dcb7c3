/* The places where a declaration's name is written. In `robot.arm`, each part is one. */
#ifndef COMPILER_LSP_MENTIONS_H
#define COMPILER_LSP_MENTIONS_H

#include "compiler/lsp/declarations.h"

struct mention {
    struct span span;
    struct span declared; /* the declaration's name; zero if this is no mention */
};

typedef ARRAY(struct byte_range) mention_list;

/* The one in the scene's own file that a cursor is in or just after. */
struct mention mention_at(struct analysis *a, uint32_t offset);

/* Those in one file, in order, with the declaration's own if it is there. The list is in `heap`. */
mention_list mentions_of(struct analysis *a, const struct module *module, struct span declared,
                         struct heap *heap);

#endif
