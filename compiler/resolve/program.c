#include "compiler/resolve/program.h"

#include "compiler/resolve/builtins.h"

#include <stdlib.h>

bool program_is_function(const struct program *program, uint32_t binding) {
    return binding & BINDING_BUILTIN ? builtin_is_function(&builtins[binding ^ BINDING_BUILTIN])
                                     : program->variables.items[binding].kind == VARIABLE_FUNCTION;
}

static int by_start(const void *start, const void *list) {
    uint32_t a = *(const uint32_t *)start;
    uint32_t b = ((const struct list_meaning *)list)->start;
    return (a > b) - (a < b);
}

uint32_t module_list_meaning(const struct module *module, const struct syntax *list) {
    const struct list_meaning *found = module->lists.count == 0
                                           ? NULL
                                           : bsearch(&list->span.start, module->lists.items,
                                                     module->lists.count, sizeof *found, by_start);
    return found == NULL ? FMT_NONE : found->meaning;
}

void program_discard(struct program *program) {
    for (size_t i = 0; i < program->modules.count; i++) {
        struct module *module = program->modules.items[i];
        syntax_discard(&module->tree);
        heap_free(module->bindings);
        HEAP_DISCARD(&module->lists);
        if (i > 0) {
            source_discard(module->source);
        }
    }
    HEAP_DISCARD(&program->modules);
    HEAP_DISCARD(&program->definitions);
    HEAP_DISCARD(&program->scopes);
    HEAP_DISCARD(&program->variables);
    HEAP_DISCARD(&program->imports);
}
