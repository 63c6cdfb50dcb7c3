/* What the parts of name resolution share. */
#ifndef COMPILER_RESOLVE_RESOLVER_H
#define COMPILER_RESOLVE_RESOLVER_H

#include "compiler/assets/loader.h"
#include "compiler/resolve/cycles.h"
#include "compiler/resolve/resolve.h"

/* Materials have names of their own. */
enum name_space {
    NAMES_OF_NODES,
    NAMES_OF_MATERIALS,
    NAME_SPACES
};

/* What is known of one spelling. */
struct symbol {
    uint32_t meaning[NAME_SPACES]; /* or none */
    bool reported[NAME_SPACES];    /* as undefined */
    bool excused;                  /* text that could not be read may have defined it */
    bool refused;                  /* it is no name, which has been said */
    bool checked;
};

struct resolver {
    struct compilation *c;
    struct program *program;
    struct module *module;
    struct asset_loader *loader;
    struct names names;
    ARRAY(struct symbol) symbols; /* one for each of the names */
    uint32_t lost_definitions;    /* whose names are unknown; each excuses an undefined name */
    size_t effort;                /* spent on suggestions */
    struct dependencies containment;
};

static inline uint32_t *resolver_binding(const struct resolver *r, const struct syntax *reference) {
    return &r->module->bindings[syntax_reference_number(reference)];
}

/* ---- symbols.c ---- */

void symbols_excuse_losses(struct resolver *r);

/* Enters a definition under its name, unless that is taken. */
void symbols_define(struct resolver *r, uint32_t definition);

/* How a reference fares when its name is not defined. */
enum need {
    NEED_ALWAYS,
    NEED_UNLESS_LENIENT
};

/* Binds a reference to a definition, which it gives, or to none. */
uint32_t symbols_bind(struct resolver *r, const struct syntax *reference, enum name_space names,
                      enum need need);

/* ---- expressions.c ---- */

/* Binds the names in a clause's values. */
void resolve_values(struct resolver *r, const struct syntax *clause);

/* ---- root.c ---- */

void resolve_root(struct resolver *r);

/* ---- lights.c ---- */

/* Decides what a light's numbered type means. */
void resolve_light_numbers(struct resolver *r);

#endif
