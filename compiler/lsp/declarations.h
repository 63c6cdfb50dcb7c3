/* The places that give things names, and which of them a cursor can see. They are read from the
 * tree, and not from the resolver's tables, so a statement with a mistake still declares its name.
 */
#ifndef COMPILER_LSP_DECLARATIONS_H
#define COMPILER_LSP_DECLARATIONS_H

#include "compiler/lsp/cursor.h"

enum declaration_kind {
    DECLARES_NOTHING,
    DECLARES_NODE,
    DECLARES_MATERIAL,
    DECLARES_IMPORT,
    DECLARES_INSTANCE,
    DECLARES_LET, /* this and the rest are values */
    DECLARES_FUNCTION,
    DECLARES_PARAMETER,
    DECLARES_ARGUMENT, /* of a function */
    DECLARES_COUNTER,
    DECLARES_COORDINATE /* a Patch's u or v */
};

/* Its name's span identifies it. */
struct declaration {
    enum declaration_kind kind;
    struct span name;
    struct syntax node; /* the statement that holds it */
    const struct module *module;
};

typedef ARRAY(struct declaration) declaration_list;

/* What a node declares by its first word, if anything. */
struct declaration declaration_in(const struct module *module, const struct syntax *node,
                                  enum syntax_kind parent);

/* The one whose name the ancestry leads to. */
struct declaration declaration_at(const struct module *module, const struct ancestry *ancestry);

/* The one whose name a span is. */
struct declaration declaration_named_at(struct analysis *a, struct span name);

/* "group", "parameter"... */
const char *declaration_noun(const struct declaration *declaration);

/* A function's, as "period(k)". */
const char *declaration_signature(struct heap *heap, const struct declaration *function);

/* The import of `module` that starts `name`, up to a dot or as all of it; or NULL. */
const struct import *import_starting(const struct program *program, const struct module *module,
                                     struct span name);

/* The import that a name declares, or NULL. */
const struct import *import_named_at(const struct program *program, struct span name);

/* Those that the cursor wants and can see, innermost first. It moves the start of the cursor's word
 * past any imports' names. */
declaration_list declarations_in_sight(struct analysis *a, struct cursor *cursor);

/* The definition that an open instance places, as far as it has been typed. */
struct declaration declarations_find_child(struct analysis *a, const struct cursor *cursor,
                                           const struct open_bracket *instance);

/* The first in a list that has a name. */
struct declaration declarations_find(const declaration_list *list, struct span name);

#endif
