/* Finds the definition that a scene shows. */
#include "compiler/resolve/resolver.h"

enum {
    CANDIDATES_SHOWN = 20
};

/* From the keyword to the end of the title. */
static struct span window_header(const struct module *module) {
    return span_join(module->settings.span, syntax_first(&module->settings).span);
}

static void refuse_candidates(const struct resolver *r, size_t count) {
    diagnose(r->c, DIAG_AMBIGUOUS_ROOT, window_header(r->module),
             "the window names no root, and %zu elements could be it; name one on the line after "
             "'perspective'",
             count);
    for (size_t i = r->first_definition, shown = 0;
         i < r->end_definition && shown < CANDIDATES_SHOWN; i++) {
        const struct definition *definition = &r->program->definitions.items[i];
        if (!definition->used) {
            struct span name = definition->name;
            diagnose_note(r->c, name, "nothing uses '%s'", QUOTE(name));
            shown++;
        }
    }
}

/* With no candidate, there is a cycle, which is reported later. */
static struct span guess_root(struct resolver *r) {
    struct module *module = r->module;
    struct span header = window_header(module);
    size_t count = 0;
    for (uint32_t i = r->first_definition; i < r->end_definition; i++) {
        if (!r->program->definitions.items[i].used) {
            module->root = i;
            count++;
        }
    }
    if (count == 1) {
        struct definition *root = &r->program->definitions.items[module->root];
        root->used = true;
        diagnose(r->c, DIAG_IMPLICIT_ROOT, header,
                 "the window names no root, so it shows '%s', which nothing else uses",
                 QUOTE(root->name));
    } else if (count > 1) {
        module->root = FMT_NONE;
        refuse_candidates(r, count);
    } else if (r->first_definition == r->end_definition) {
        diagnose(r->c, DIAG_NO_ROOT, header, "the window has nothing to show");
    }
    return header;
}

static struct span end_of_text(const struct source *source) {
    uint32_t end = source->size;
    while (end > 0 && (unsigned char)source->text[end - 1] <= ' ') {
        end--;
    }
    return (struct span){source, end, end};
}

/* Binds each Render's or window's reference, and gives the last, which is the one that counts. */
static struct syntax bind_roots(struct resolver *r) {
    struct module *module = r->module;
    struct syntax file = syntax_root(&module->tree);
    struct syntax last = {0};
    for (struct syntax statement = syntax_children(&file); syntax_next(&statement);) {
        bool has_settings = statement.kind == SYNTAX_WINDOW || statement.kind == SYNTAX_SCENE;
        if (has_settings && module->settings.kind == SYNTAX_NONE) {
            module->settings = statement;
        } else if (statement.kind == SYNTAX_LIBRARY) {
            module->library = statement.span;
        }
        bool names_root = statement.kind == SYNTAX_RENDER || statement.kind == SYNTAX_WINDOW;
        struct syntax reference =
            names_root ? syntax_find(&statement, SYNTAX_REFERENCE) : (struct syntax){0};
        if (reference.kind != SYNTAX_NONE && last.kind != SYNTAX_NONE) {
            symbols_bind(r, &last, NAMES_OF_NODES, NEED_UNLESS_LENIENT);
        }
        last = reference.kind == SYNTAX_NONE ? last : reference;
    }
    if (last.kind != SYNTAX_NONE) {
        module->root = symbols_bind(r, &last, NAMES_OF_NODES, NEED_ALWAYS);
    }
    return last;
}

static void check_root(const struct resolver *r, struct span span) {
    const struct definition *root = &r->program->definitions.items[r->module->root];
    if (root->node.kind >= SYNTAX_LIGHT && root->node.kind <= SYNTAX_CAMERA) {
        diagnose(r->c, DIAG_BAD_ROOT, span, "'%s' is a %s; the root must be a group or a shape",
                 QUOTE(root->name), syntax_definition_noun(root->node.kind));
    }
}

void resolve_root(struct resolver *r) {
    const struct syntax_tree *tree = &r->module->tree;
    struct syntax reference = bind_roots(r);
    struct span span = reference.span;
    bool has_window = r->module->settings.kind == SYNTAX_WINDOW;
    bool needs_root = r->module->library.source == NULL &&
                      (r->importer == NULL || tree->language == LANGUAGE_SCD);
    if (reference.kind == SYNTAX_NONE && !has_window && !tree->losses.root && needs_root) {
        diagnose(r->c, DIAG_NO_ROOT, end_of_text(tree->source), "the scene has no %s",
                 tree->language == LANGUAGE_SCD ? "(Render name), so there is nothing to show"
                                                : "window");
        if (r->importer != NULL) {
            diagnose_hint(r->c, "a file that is only for importing says (Library)");
        }
    } else if (reference.kind == SYNTAX_NONE && has_window && !r->c->diagnostics.broken) {
        span = guess_root(r);
    }
    if (r->module->root != FMT_NONE) {
        check_root(r, span);
    }
}
