/* Warns of what nothing uses, in the scene's own file. A library's top level is there for others.
 */
#include "compiler/resolve/resolve.h"

static void warn_of_definitions(struct compilation *c, const struct program *program) {
    for (size_t i = 0; i < program->definitions.count; i++) {
        const struct definition *definition = &program->definitions.items[i];
        if (!definition->used && definition->module == program_scene(program)) {
            diagnose(c, DIAG_UNUSED_DEFINITION, definition->name, "%s '%s' is never used",
                     syntax_definition_noun(definition->node.kind), QUOTE(definition->name));
        }
    }
}

/* A loop may repeat things without looking at its counter. */
static void warn_of_values(struct compilation *c, const struct program *program, bool is_library) {
    static const char *const nouns[] = {[VARIABLE_LET] = "value",
                                        [VARIABLE_FUNCTION] = "function",
                                        [VARIABLE_PARAMETER] = "parameter",
                                        [VARIABLE_ARGUMENT] = "parameter"};
    for (size_t i = 0; i < program->variables.count; i++) {
        const struct variable *variable = &program->variables.items[i];
        bool is_exported = is_library && program->scopes.items[variable->scope].depth == 0;
        if (!variable->used && !is_exported && variable->kind != VARIABLE_COUNTER &&
            variable->name.source == program_scene(program)->source) {
            diagnose(c, DIAG_UNUSED_VALUE, variable->name, "%s '%s' is never used",
                     nouns[variable->kind], QUOTE(variable->name));
        }
    }
}

static void warn_of_imports(struct compilation *c, const struct program *program) {
    for (size_t i = 0; i < program->imports.count; i++) {
        const struct import *import = &program->imports.items[i];
        if (!import->used && import->name.source == program_scene(program)->source) {
            diagnose(c, DIAG_UNUSED_IMPORT, import->name, "import '%s' is never used",
                     QUOTE(import->name));
        }
    }
}

void resolve_warn_of_unused(struct compilation *c, const struct program *program) {
    bool is_library = program_scene(program)->library.source != NULL;
    if (c->diagnostics.broken) {
        return;
    }
    if (!is_library) {
        warn_of_definitions(c, program);
    }
    warn_of_values(c, program, is_library);
    warn_of_imports(c, program);
}
