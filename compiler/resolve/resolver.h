/* What the parts of name resolution share. */
#ifndef COMPILER_RESOLVE_RESOLVER_H
#define COMPILER_RESOLVE_RESOLVER_H

#include "compiler/assets/loader.h"
#include "compiler/resolve/cycles.h"
#include "compiler/resolve/resolve.h"

enum {
    SUGGESTION_EFFORT = 50000000 /* in all, so that many names and many slips stay quick */
};

enum name_space {
    NAMES_OF_NODES,
    NAMES_OF_MATERIALS,
    NAMES_OF_VALUES,
    NAMES_OF_IMPORTS,
    NAME_SPACES
};

/* What is known of one spelling in one file. */
struct symbol {
    uint32_t meaning[NAME_SPACES]; /* or none; a value's is that of the innermost open scope */
    uint32_t inline_line;          /* of the last group of this name that is written in place, */
    uint32_t inline_count;         /* and how many groups on that line have the name */
    bool reported[NAME_SPACES];    /* as undefined */
    bool excused;                  /* text that could not be read may have defined it */
    bool refused;                  /* it is no name, which has been said */
    bool checked;
};

/* A meaning that an inner scope hides for now. */
struct hidden_value {
    uint32_t symbol;
    uint32_t meaning;
};

/* A definition that stands in an instance, while the walk is inside it. */
struct open_inline {
    uint32_t definition;
    uint32_t depth; /* of the scope round it */
};

/* For all the files of a scene. */
struct resolution {
    struct compilation *c;
    struct program *program;
    struct asset_loader loader;
    struct names font_spellings;
    ARRAY(uint32_t) fonts; /* for each of those: one of the program's, or none */
    ARRAY(struct resolver *) files;
    ARRAY(struct resolver *) imported; /* for each import, or NULL if it could not be read */
    struct dependencies containment;   /* of definitions, whatever the values */
    struct dependencies reliance;      /* of variables */
    size_t effort;                     /* spent on suggestions */
};

/* For one file. */
struct resolver {
    struct compilation *c;
    struct program *program;
    struct resolution *all;
    struct module *module;
    struct file_identity identity;
    const struct resolver *importer; /* while this file is being resolved, or NULL */
    bool is_finished;
    uint32_t first_definition, end_definition; /* those of its top level */

    struct names names;
    ARRAY(struct symbol) symbols; /* one for each of the names */
    uint32_t lost_definitions;    /* whose names are unknown; each excuses an undefined name */

    /* Where the walk is. */
    uint32_t depth; /* of the innermost scope */
    ARRAY(struct hidden_value) hidden;
    ARRAY(struct open_inline) inlines;
    uint32_t declaring; /* the Let whose value this is, or none */
};

static inline uint32_t *resolver_binding(const struct resolver *r, const struct syntax *reference) {
    return &r->module->bindings[syntax_reference_number(reference)];
}

static inline struct definition *definition_at(const struct resolver *r, uint32_t definition) {
    return &r->program->definitions.items[definition];
}

static inline struct variable *variable_at(const struct resolver *r, uint32_t variable) {
    return &r->program->variables.items[variable];
}

/* ---- resolve.c ---- */

/* A module for a tree, which it takes over, with no reference bound. */
struct module *add_module(struct resolution *all, struct source *source,
                          const struct syntax_tree *tree);

/* Resolves a whole file. */
struct resolver *resolve_file(struct resolution *all, const struct parsed_file *file,
                              const struct resolver *importer, const char *prefix);

/* ---- symbols.c ---- */

uint32_t symbols_intern(struct resolver *r, struct span word);

/* Counts in a group that is written in place, and gives how many on its line had its name before.
 */
uint32_t symbols_count_namesakes(struct resolver *r, const struct definition *group);
void symbols_excuse_losses(struct resolver *r);

/* Gives a name a meaning at the top level. False, with an error, if it is taken. */
bool symbols_define(struct resolver *r, struct span name, enum name_space names, uint32_t meaning);

/* Where a name, which may start with an import's, leads. */
struct lookup {
    uint32_t meaning;            /* or none */
    const struct resolver *file; /* that was searched last; NULL if it could not be read */
    struct span name;            /* the part that was looked for there */
};

struct lookup symbols_look_up(struct resolver *r, struct span name, enum name_space names);

/* Adds "did you mean" for a name that was not found, unless nothing beats what `suggestion` holds.
 */
bool symbols_suggest(struct resolver *r, const struct lookup *lookup, struct span use,
                     enum name_space names, struct suggestion *suggestion);

/* Adds "did you mean" for a name that lacks its import's, or has that misspelt. */
bool symbols_suggest_qualified(struct resolver *r, struct span use, enum name_space names);

/* How a reference fares when its name is not defined. */
enum need {
    NEED_ALWAYS,
    NEED_UNLESS_LENIENT
};

/* Binds a reference to a definition, which it gives, or to none. */
uint32_t symbols_bind(struct resolver *r, const struct syntax *reference, enum name_space names,
                      enum need need);

/* ---- scopes.c ---- */

/* Makes a scope of the values that a list declares, or gives none if there are none. */
uint32_t scope_declare(struct resolver *r, const struct syntax *list, uint32_t depth);

/* Makes a scope's names visible, and binds the names in their values. None is allowed. It gives
 * what scope_leave needs. */
size_t scope_enter(struct resolver *r, uint32_t scope);
void scope_leave(struct resolver *r, uint32_t scope, size_t entered);

/* Binds the names in a variable's value. With `counts` false, the value will never be used. */
void resolve_variable(struct resolver *r, uint32_t variable, bool counts);

/* Notes that the walk has met a use of a variable. */
void scope_note_use(struct resolver *r, uint32_t variable, const struct syntax *reference);

/* ---- expressions.c ---- */

void resolve_value(struct resolver *r, const struct syntax *value);

/* The same for each of a clause's values. */
void resolve_values(struct resolver *r, const struct syntax *clause);

/* ---- unknown.c ---- */

/* Adds notes to the error for a value or a function that was not found. */
void explain_unknown_value(struct resolver *r, struct span name, const struct lookup *lookup,
                           bool called);

/* ---- definitions.c ---- */

uint32_t add_definition(struct resolver *r, const struct syntax *node, struct span name);

/* Binds the names in a definition, and reads the files that it names. */
void resolve_definition(struct resolver *r, uint32_t definition);

/* ---- arguments.c ---- */

/* Binds the names in an instance's `with` clauses to the parameters of `child`, which may be none.
 * `clause` is the first of them. */
void resolve_arguments(struct resolver *r, struct syntax clause, uint32_t child);

/* ---- assets.c ---- */

/* Reads what the definitions from `first` on name or hold. */
void resolve_assets(struct resolver *r, uint32_t first);

/* ---- fonts.c ---- */

void resolve_fonts(struct resolver *r, uint32_t first);

/* ---- imports.c ---- */

void resolve_import(struct resolver *r, const struct syntax *statement);

/* ---- defines.c ---- */

/* Gives top-level Lets the values that -D asks for. */
void resolve_defines(struct resolver *r);

/* ---- root.c ---- */

void resolve_root(struct resolver *r);

/* ---- lights.c ---- */

/* Decides what a light's numbered type means. */
void resolve_light_numbers(struct resolver *r);

#endif
