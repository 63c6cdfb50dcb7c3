/* A table of distinct names, each known by a small number. A zeroed one is empty. */
#ifndef COMPILER_BASE_NAMES_H
#define COMPILER_BASE_NAMES_H

#include "compiler/base/index.h"

#define NAME_NONE UINT32_MAX

struct names {
    ARRAY(char) text; /* each name ends with a NUL */
    ARRAY(uint32_t) starts;
    struct index index;
};

/* Gives a name's number. A new name gets the next one, counting from 0. A NUL ends a name. */
uint32_t names_intern(struct heap *heap, struct names *names, const char *text, size_t size);

/* The number of a name that is in the table, or NAME_NONE. */
uint32_t names_find(const struct names *names, const char *text, size_t size);

void names_discard(struct names *names);

/* It moves when a name is added. */
static inline const char *names_text(const struct names *names, uint32_t name) {
    return names->text.items + names->starts.items[name];
}

#endif
