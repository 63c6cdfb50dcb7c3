/* Document symbols: what a file defines, and within each its parameters, values and instances. */
#include "compiler/lsp/declarations.h"
#include "compiler/lsp/request.h"

enum symbol_kind {
    SYMBOL_MODULE = 2,
    SYMBOL_CLASS = 5,
    SYMBOL_PROPERTY = 7,
    SYMBOL_FIELD = 8,
    SYMBOL_FUNCTION = 12,
    SYMBOL_CONSTANT = 14,
    SYMBOL_OBJECT = 19,
    SYMBOL_STRUCT = 23
};

struct entry {
    enum symbol_kind kind; /* 0 if the node is not listed */
    struct span name;
    json_t *detail;
};

static json_t *string_of(struct span span) {
    return lsp_string(span_text(span), span_size(span));
}

/* It goes by its id or else its child, and shows its child. */
static struct entry entry_of_instance(const struct syntax *instance) {
    struct syntax id;
    struct syntax child;
    instance_parts(instance, &id, &child);
    if (child.kind != SYNTAX_REFERENCE && !syntax_is_definition(child.kind)) {
        return (struct entry){0};
    }
    struct span what = child.kind == SYNTAX_REFERENCE ? child.span : syntax_keyword(&child);
    return id.kind == SYNTAX_NAME ? (struct entry){SYMBOL_FIELD, id.span, string_of(what)}
                                  : (struct entry){SYMBOL_FIELD, what, NULL};
}

static struct entry entry_of(const struct module *module, const struct syntax *node,
                             enum syntax_kind parent) {
    static const enum symbol_kind kinds[DECLARES_COORDINATE + 1] = {
        [DECLARES_NODE] = SYMBOL_STRUCT,       [DECLARES_MATERIAL] = SYMBOL_OBJECT,
        [DECLARES_IMPORT] = SYMBOL_MODULE,     [DECLARES_LET] = SYMBOL_CONSTANT,
        [DECLARES_FUNCTION] = SYMBOL_FUNCTION, [DECLARES_PARAMETER] = SYMBOL_PROPERTY};
    if (node->kind == SYNTAX_INSTANCE) {
        return entry_of_instance(node);
    }
    if (node->kind == SYNTAX_WINDOW) {
        return (struct entry){SYMBOL_OBJECT, syntax_first(node).span, json_string("window")};
    }
    if (node->kind == SYNTAX_SCENE) {
        return (struct entry){SYMBOL_OBJECT, syntax_keyword(node), NULL};
    }
    struct declaration declaration = declaration_in(module, node, parent);
    enum symbol_kind kind = node->kind == SYNTAX_GROUP && declaration.kind == DECLARES_NODE
                                ? SYMBOL_CLASS
                                : kinds[declaration.kind];
    return (struct entry){kind, declaration.name,
                          kind == 0 ? NULL : json_string(declaration_noun(&declaration))};
}

/* NOLINTBEGIN(misc-no-recursion): LIMIT_LIST_NESTING bounds the depth */

static void add_symbols(const struct request *r, const struct syntax *list, json_t *container,
                        json_t *symbols);

/* A client that knows no hierarchy gets one list, in which each names its container. */
static void add_symbol(const struct request *r, const struct syntax *node, struct entry entry,
                       json_t *container, json_t *symbols) {
    json_t *name = string_of(entry.name);
    json_t *range = request_range(r, node->span);
    if (workspace_supports(r->workspace, "documentSymbol.hierarchicalDocumentSymbolSupport")) {
        json_t *children = json_array();
        json_array_append_new(symbols, json_pack("{so sO* si so so so}", "name", name, "detail",
                                                 entry.detail, "kind", entry.kind, "range", range,
                                                 "selectionRange", request_range(r, entry.name),
                                                 "children", children));
        symbols = children;
    } else {
        json_array_append_new(symbols, json_pack("{so si s{ss so} sO*}", "name", name, "kind",
                                                 entry.kind, "location", "uri", r->uri, "range",
                                                 range, "containerName", container));
    }
    add_symbols(r, node, name, symbols);
}

/* What a For, an If or a group in an instance holds is listed under whatever holds that. */
static void add_symbols(const struct request *r, const struct syntax *list, json_t *container,
                        json_t *symbols) {
    for (struct syntax node = syntax_children(list); syntax_next(&node);) {
        struct entry entry = entry_of(analysis_scene(r->analysis), &node, list->kind);
        if (entry.kind != 0 && span_size(entry.name) > 0) {
            add_symbol(r, &node, entry, container, symbols);
        } else if (!syntax_is_value(node.kind) && syntax_has_children(&node)) {
            add_symbols(r, &node, container, symbols);
        }
        json_decref(entry.detail);
    }
}

/* NOLINTEND(misc-no-recursion) */

json_t *answer_outline(struct request *r) {
    struct syntax file = syntax_root(&analysis_scene(r->analysis)->tree);
    json_t *symbols = json_array();
    add_symbols(r, &file, NULL, symbols);
    return symbols;
}
