/* Walks a definition's clauses and items, and binds the names in them. */
#include "compiler/resolve/resolver.h"
#include "compiler/syntax/words.h"

uint32_t add_definition(struct resolver *r, const struct syntax *node, struct span name) {
    struct definition definition = {
        *node, r->module, name, .asset = FMT_NONE, .scope = FMT_NONE, .outer = FMT_NONE};
    if (node->kind == SYNTAX_GROUP || syntax_is_generated_shape(node->kind)) {
        definition.scope = scope_declare(r, node, r->depth + 1);
    }
    HEAP_PUSH(&r->c->heap, &r->program->definitions, definition);
    return (uint32_t)r->program->definitions.count - 1;
}

static void note_meaning(struct resolver *r, const struct syntax *list, uint32_t meaning) {
    HEAP_PUSH(&r->c->heap, &r->module->lists, (struct list_meaning){list->span.start, meaning});
}

/* NOLINTBEGIN(misc-no-recursion): LIMIT_LIST_NESTING bounds the depth */

static uint32_t resolve_inline(struct resolver *r, const struct syntax *node,
                               const struct syntax *id) {
    bool has_id = id->kind == SYNTAX_NAME;
    uint32_t definition = add_definition(r, node, has_id ? id->span : syntax_keyword(node));
    struct definition *added = definition_at(r, definition);
    added->is_inline = added->used = true;
    added->has_id = has_id;
    added->namesakes = node->kind == SYNTAX_GROUP ? symbols_count_namesakes(r, added) : 0;
    note_meaning(r, node, definition);
    HEAP_PUSH(&r->c->heap, &r->inlines, (struct open_inline){definition, r->depth});
    resolve_definition(r, definition);
    r->inlines.count--;
    return definition;
}

/* `owner` is the definition that holds the instance whatever its values are, or none. */
static uint32_t resolve_child(struct resolver *r, const struct syntax *id,
                              const struct syntax *node, uint32_t owner) {
    bool is_scd = r->module->tree.language == LANGUAGE_SCD;
    bool is_inline = node->kind != SYNTAX_REFERENCE;
    uint32_t child = is_inline ? resolve_inline(r, node, id)
                               : symbols_bind(r, node, NAMES_OF_NODES,
                                              is_scd ? NEED_UNLESS_LENIENT : NEED_ALWAYS);
    if (owner != FMT_NONE && child != FMT_NONE &&
        definition_at(r, child)->node.kind == SYNTAX_GROUP) {
        dependencies_add(&r->c->heap, &r->all->containment, owner, child,
                         is_inline ? definition_at(r, child)->name : node->span,
                         is_inline ? NULL : resolver_binding(r, node));
    }
    return child;
}

static void resolve_instance(struct resolver *r, const struct syntax *instance, uint32_t owner) {
    struct syntax id;
    struct syntax part;
    instance_parts(instance, &id, &part);
    if (id.kind == SYNTAX_NAME) {
        word_check_name(r->c, id.span);
    }
    uint32_t child = resolve_child(r, &id, &part, owner);
    for (bool has_arguments = false; syntax_next(&part);) {
        if (part.kind != SYNTAX_ARGUMENTS && syntax_may_need_resolving(&part)) {
            resolve_values(r, &part);
        } else if (part.kind == SYNTAX_ARGUMENTS && !has_arguments) {
            resolve_arguments(r, part, child);
            has_arguments = true;
        }
    }
}

static void resolve_list(struct resolver *r, const struct syntax *list);

/* A Patch's ranges lie outside the scope of u and v. */
static bool is_range(const struct syntax *clause) {
    return clause->kind == SYNTAX_U || clause->kind == SYNTAX_V;
}

static void resolve_clause(struct resolver *r, const struct syntax *clause) {
    if (clause->kind == SYNTAX_USE_MATERIAL) {
        struct syntax reference = syntax_first(clause);
        symbols_bind(r, &reference, NAMES_OF_MATERIALS, NEED_UNLESS_LENIENT);
    } else {
        resolve_values(r, clause);
    }
}

/* An Else is left to the If, since it does not see the other branch's names. */
static void resolve_items(struct resolver *r, const struct syntax *list, uint32_t scope,
                          uint32_t owner) {
    bool is_leaf = syntax_is_definition(list->kind) && list->kind != SYNTAX_GROUP;
    size_t entered = scope_enter(r, scope);
    for (struct syntax item = syntax_children(list); syntax_next(&item);) {
        if (item.kind == SYNTAX_INSTANCE) {
            resolve_instance(r, &item, owner);
        } else if (item.kind == SYNTAX_FOR || item.kind == SYNTAX_IF) {
            resolve_list(r, &item);
        } else if (is_leaf ? item.kind != SYNTAX_LET && !is_range(&item)
                           : item.kind == SYNTAX_POINT) {
            resolve_clause(r, &item);
        }
    }
    scope_leave(r, scope, entered);
}

static void resolve_list(struct resolver *r, const struct syntax *list) {
    for (struct syntax part = syntax_children(list); syntax_next(&part);) {
        if (syntax_is_value(part.kind)) {
            resolve_value(r, &part);
        }
    }
    uint32_t scope = scope_declare(r, list, r->depth + 1);
    if (scope != FMT_NONE) {
        note_meaning(r, list, scope);
    }
    resolve_items(r, list, scope, FMT_NONE);
    struct syntax otherwise = syntax_find(list, SYNTAX_ELSE);
    if (otherwise.kind == SYNTAX_ELSE) {
        resolve_list(r, &otherwise);
    }
}

void resolve_definition(struct resolver *r, uint32_t definition) {
    struct syntax node = definition_at(r, definition)->node;
    for (struct syntax part = syntax_children(&node);
         node.kind == SYNTAX_PATCH && syntax_next(&part);) {
        if (is_range(&part)) {
            resolve_values(r, &part);
        }
    }
    if (node.kind == SYNTAX_GROUP || r->module->tree.language == LANGUAGE_SCD) {
        resolve_items(r, &node, definition_at(r, definition)->scope, definition);
    }
}

/* NOLINTEND(misc-no-recursion) */
