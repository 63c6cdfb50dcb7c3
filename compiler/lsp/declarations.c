#include "compiler/lsp/declarations.h"

static enum declaration_kind declared_by(enum syntax_kind kind) {
    switch (kind) {
    case SYNTAX_MATERIAL:
        return DECLARES_MATERIAL;
    case SYNTAX_IMPORT:
        return DECLARES_IMPORT;
    case SYNTAX_INSTANCE:
        return DECLARES_INSTANCE;
    case SYNTAX_LET:
        return DECLARES_LET;
    case SYNTAX_PARAMETER:
        return DECLARES_PARAMETER;
    case SYNTAX_FOR:
        return DECLARES_COUNTER;
    default:
        return syntax_is_definition(kind) ? DECLARES_NODE : DECLARES_NOTHING;
    }
}

struct declaration declaration_in(const struct module *module, const struct syntax *node,
                                  enum syntax_kind parent) {
    enum syntax_kind kind = intended_kind(node, parent);
    if (kind == SYNTAX_U || kind == SYNTAX_V) {
        return (struct declaration){DECLARES_COORDINATE, syntax_keyword(node), *node, module};
    }
    struct syntax name = syntax_has_children(node) ? syntax_first(node) : (struct syntax){0};
    enum declaration_kind declared = declared_by(kind);
    if (kind == SYNTAX_LET && intended_kind(&name, kind) == SYNTAX_SIGNATURE) {
        name = syntax_first(&name);
        declared = DECLARES_FUNCTION;
    }
    return name.kind == SYNTAX_NAME && span_size(name.span) > 0
               ? (struct declaration){declared, name.span, *node, module}
               : (struct declaration){0};
}

static enum syntax_kind ancestor_kind(const struct ancestry *ancestry, size_t steps) {
    enum syntax_kind kind = SYNTAX_NONE;
    for (size_t i = 0; i + steps < ancestry->depth; i++) {
        kind = intended_kind(&ancestry->nodes.items[i], kind);
    }
    return kind;
}

struct declaration declaration_at(const struct module *module, const struct ancestry *ancestry) {
    struct syntax name = ancestor(ancestry, 0);
    bool is_in_signature = ancestor_kind(ancestry, 1) == SYNTAX_SIGNATURE;
    size_t steps = name.kind != SYNTAX_NAME ? 0 : is_in_signature ? 2 : 1;
    struct syntax node = ancestor(ancestry, steps);
    struct declaration found = declaration_in(module, &node, ancestor_kind(ancestry, steps + 1));
    if (name.kind != SYNTAX_NAME) {
        return found.kind == DECLARES_COORDINATE ? found : (struct declaration){0};
    }
    return is_in_signature && found.name.start != name.span.start
               ? (struct declaration){DECLARES_ARGUMENT, name.span, node, module}
               : found;
}

struct declaration declaration_named_at(struct analysis *a, struct span name) {
    for (size_t i = 0; i < a->program.modules.count; i++) {
        const struct module *module = a->program.modules.items[i];
        if (module->source == name.source) {
            struct ancestry ancestry = ancestry_of(&a->c.heap, module, name.start);
            return declaration_at(module, &ancestry);
        }
    }
    return (struct declaration){0};
}

const char *declaration_noun(const struct declaration *declaration) {
    static const char *const nouns[] = {
        [DECLARES_IMPORT] = "import",       [DECLARES_INSTANCE] = "instance",
        [DECLARES_LET] = "value",           [DECLARES_FUNCTION] = "function",
        [DECLARES_PARAMETER] = "parameter", [DECLARES_ARGUMENT] = "parameter",
        [DECLARES_COUNTER] = "counter",     [DECLARES_COORDINATE] = "coordinate"};
    return declaration->kind <= DECLARES_MATERIAL
               ? syntax_definition_noun(intended_kind(&declaration->node, SYNTAX_FILE))
               : nouns[declaration->kind];
}

const char *declaration_signature(struct heap *heap, const struct declaration *function) {
    struct syntax signature = syntax_first(&function->node);
    ARRAY(char) text = {0};
    size_t count = 0;
    for (struct syntax name = syntax_children(&signature); syntax_next(&name); count++) {
        const char *piece = heap_format(heap, "%s%.*s%s", count > 1 ? ", " : "",
                                        SPAN_ARGUMENTS(name.span), count == 0 ? "(" : "");
        memcpy(HEAP_EXTEND(heap, &text, strlen(piece)), piece, strlen(piece));
    }
    memcpy(HEAP_EXTEND(heap, &text, sizeof ")"), ")", sizeof ")");
    return text.items;
}

/* ---- Imports ---- */

const struct import *import_starting(const struct program *program, const struct module *module,
                                     struct span name) {
    const struct import *shortest = NULL;
    for (size_t i = 0; module != NULL && i < program->imports.count; i++) {
        const struct import *import = &program->imports.items[i];
        uint32_t size = span_size(import->name);
        if (import->name.source == module->source && size <= span_size(name) &&
            (size == span_size(name) || span_text(name)[size] == '.') &&
            spans_match(import->name, span_prefix(name, size)) &&
            (shortest == NULL || size < span_size(shortest->name))) {
            shortest = import;
        }
    }
    return shortest;
}

const struct import *import_named_at(const struct program *program, struct span name) {
    for (size_t i = 0; i < program->imports.count; i++) {
        const struct import *import = &program->imports.items[i];
        if (import->name.source == name.source && import->name.start == name.start) {
            return import;
        }
    }
    return NULL;
}

/* Takes off the imports' names that end, with their dots, by an offset. Gives the file in which the
 * rest is to be found, or NULL if that could not be read. */
static const struct module *follow_imports(const struct program *program,
                                           const struct module *module, struct span *name,
                                           uint32_t offset) {
    for (const struct import *import = NULL;
         (import = import_starting(program, module, *name)) != NULL &&
         name->start + span_size(import->name) < offset;
         module = import->module) {
        name->start += span_size(import->name) + 1;
    }
    return module;
}

/* ---- What is in sight ---- */

#define KIND(kind) (1U << DECLARES_##kind)

struct gathering {
    struct analysis *a;
    const struct module *module;
    declaration_list found;
};

/* Of the given kinds, those that a list's children declare before an offset. */
static void gather(struct gathering *g, const struct syntax *list, unsigned kinds, uint32_t end) {
    for (struct syntax item = syntax_children(list);
         list->kind != SYNTAX_NONE && syntax_next(&item) && item.span.start < end;) {
        struct declaration declaration = declaration_in(g->module, &item, list->kind);
        if ((kinds >> declaration.kind & 1) != 0) {
            HEAP_PUSH(&g->a->c.heap, &g->found, declaration);
        }
    }
}

static void gather_parameters(struct gathering *g, const struct syntax *group, uint32_t end) {
    if (group->kind == SYNTAX_GROUP) {
        struct syntax parameters = syntax_find(group, SYNTAX_PARAMETERS);
        gather(g, &parameters, KIND(PARAMETER), end);
    }
}

static void gather_arguments(struct gathering *g, const struct syntax *let) {
    struct syntax signature = syntax_first(let);
    if (intended_kind(&signature, SYNTAX_LET) != SYNTAX_SIGNATURE) {
        return;
    }
    for (struct syntax name = syntax_first(&signature); syntax_next(&name);) {
        if (name.kind == SYNTAX_NAME) {
            HEAP_PUSH(&g->a->c.heap, &g->found,
                      (struct declaration){DECLARES_ARGUMENT, name.span, *let, g->module});
        }
    }
}

/* A list's own head does not see its names, and nor do its Else and a Patch's ranges. A default
 * sees only the parameters before it. */
static void gather_local_values(struct gathering *g, const struct cursor *cursor, size_t steps) {
    const struct open_bracket *bracket = cursor_bracket(cursor, steps);
    enum syntax_kind inner =
        steps == 0 ? SYNTAX_NONE : bracket_kind(cursor_bracket(cursor, steps - 1));
    struct syntax list = bracket_at(&g->a->c.heap, g->module, bracket->start);
    if (list.kind == SYNTAX_NONE || inner == SYNTAX_ELSE || inner == SYNTAX_U ||
        inner == SYNTAX_V) {
        return;
    }
    if (bracket_kind(bracket) == SYNTAX_LET) {
        gather_arguments(g, &list);
    } else if (inner == SYNTAX_PARAMETERS) {
        gather_parameters(g, &list, cursor_bracket(cursor, 0)->start);
    } else if (steps > 0) {
        struct declaration counter = declaration_in(g->module, &list, SYNTAX_GROUP);
        if (counter.kind == DECLARES_COUNTER) {
            HEAP_PUSH(&g->a->c.heap, &g->found, counter);
        }
        gather_parameters(g, &list, UINT32_MAX);
        gather(g, &list, KIND(LET) | KIND(FUNCTION) | KIND(COORDINATE), UINT32_MAX);
    }
}

static void gather_top_level(struct gathering *g, unsigned kinds) {
    struct syntax file = syntax_root(&g->module->tree);
    gather(g, &file, kinds, UINT32_MAX);
}

struct declaration declarations_find_child(struct analysis *a, const struct cursor *cursor,
                                           const struct open_bracket *instance) {
    const struct program *program = &a->program;
    struct span name = instance->last_word;
    struct gathering g = {a, .module = cursor->module};
    if (instance->inline_child != 0) {
        return (struct declaration){
            DECLARES_NODE, .node = bracket_at(&a->c.heap, g.module, instance->inline_child),
            g.module};
    }
    if (name.source == NULL ||
        (g.module = follow_imports(program, g.module, &name, name.end)) == NULL) {
        return (struct declaration){0};
    }
    const struct import *import = import_starting(program, g.module, name);
    if (import != NULL && import->module != NULL && import->module->root != FMT_NONE) {
        const struct definition *root = &program->definitions.items[import->module->root];
        return (struct declaration){DECLARES_NODE, root->name, root->node, root->module};
    }
    gather_top_level(&g, KIND(NODE));
    return declarations_find(&g.found, name);
}

declaration_list declarations_in_sight(struct analysis *a, struct cursor *cursor) {
    struct gathering g = {a, .module = cursor->module};
    unsigned kinds = ((cursor->wanted & WANTS_NODE) != 0 ? KIND(NODE) : 0) |
                     ((cursor->wanted & WANTS_MATERIAL) != 0 ? KIND(MATERIAL) : 0) |
                     ((cursor->wanted & WANTS_VALUE) != 0 ? KIND(LET) | KIND(FUNCTION) : 0);
    if ((cursor->wanted & WANTS_PARAMETER) != 0) {
        struct declaration child = declarations_find_child(a, cursor, cursor_bracket(cursor, 1));
        g.module = child.module;
        gather_parameters(&g, &child.node, UINT32_MAX);
    }
    if (kinds == 0) {
        return g.found;
    }
    g.module = follow_imports(&a->program, cursor->module, &cursor->word, cursor->offset);
    for (size_t steps = 0; (cursor->wanted & WANTS_VALUE) != 0 && g.module == cursor->module &&
                           steps + 1 < cursor->open.count;
         steps++) {
        gather_local_values(&g, cursor, steps);
    }
    if (g.module != NULL) {
        gather_top_level(&g, kinds | KIND(IMPORT));
    }
    return g.found;
}

struct declaration declarations_find(const declaration_list *list, struct span name) {
    for (size_t i = 0; i < list->count; i++) {
        if (spans_match(list->items[i].name, name)) {
            return list->items[i];
        }
    }
    return (struct declaration){0};
}
