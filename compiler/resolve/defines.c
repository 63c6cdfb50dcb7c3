/* -D NAME=VALUE: each is a small file of its own, so that a mistake in it can be pointed at. */
#include "compiler/expression/parser.h"
#include "compiler/resolve/resolver.h"
#include "compiler/syntax/words.h"

#include <string.h>

/* The '=' and a space after the value stand in for an expression's braces. */
static struct module *parse_define(struct resolver *r, const char *define, struct span *name) {
    struct compilation *c = r->c;
    struct source *source = heap_resize(&c->heap, NULL, 1, sizeof *source);
    *source = (struct source){"<command line>", heap_format(&c->heap, "-D %s ", define),
                              .named_at = span_of_file(r->module->source)};
    source->size = (uint32_t)strlen(source->text);
    source_normalize(&c->heap, source);
    *name = (struct span){source, strlen("-D "), (uint32_t)strcspn(source->text, "=")};
    struct syntax_tree tree = {.source = source};
    struct syntax_builder builder = syntax_begin(&c->heap, &tree);
    struct expression_parser parser;
    expression_begin(&parser, c);
    expression_read(&parser, (struct span){source, name->end, source->size}, source->size,
                    &builder);
    expression_end(&parser);
    syntax_finish(&builder);
    return add_module(r->all, source, &tree);
}

static void refuse_name(struct resolver *r, struct span name) {
    struct suggestion suggestion = word_suggestion(name);
    diagnose(r->c, DIAG_UNKNOWN_SYMBOL, name, "%s has no top-level Let named '%s'",
             r->module->source->name, QUOTE(name));
    symbols_suggest(r, &(struct lookup){FMT_NONE, r, name}, name, NAMES_OF_VALUES, &suggestion);
}

/* The value that is replaced still has its names checked. */
static void replace_value(struct resolver *r, uint32_t variable, struct module *define) {
    struct module *scene = r->module;
    struct syntax file = syntax_root(&define->tree);
    if (variable_at(r, variable)->module == scene) {
        resolve_variable(r, variable, false);
    }
    variable_at(r, variable)->value = syntax_first(&file);
    variable_at(r, variable)->module = define;
}

static void apply_define(struct resolver *r, const char *text) {
    size_t errors = r->c->diagnostics.errors;
    struct span name;
    struct module *define = parse_define(r, text, &name);
    struct lookup lookup = symbols_look_up(r, name, NAMES_OF_VALUES);
    bool is_known = lookup.meaning != FMT_NONE && lookup.file == r;
    if (!is_known && r->module->tree.losses.names.count == 0) {
        refuse_name(r, name);
    }
    r->program->has_bad_define |= r->c->diagnostics.errors > errors;
    if (is_known) {
        replace_value(r, lookup.meaning, define);
    }
}

void resolve_defines(struct resolver *r) {
    for (size_t i = 0; i < r->c->options->define_count; i++) {
        apply_define(r, r->c->options->defines[i]);
    }
}
