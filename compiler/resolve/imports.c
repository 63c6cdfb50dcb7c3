/* Reads the scenes that a file imports. Each is resolved once, before the file that imports it. */
#include "compiler/files/search.h"
#include "compiler/parse.h"
#include "compiler/resolve/resolver.h"
#include "format/limits.h"

static struct resolver *find_file(const struct resolution *all, struct file_identity identity) {
    for (size_t i = 0; i < all->files.count; i++) {
        struct resolver *file = all->files.items[i];
        if (file->identity.device == identity.device && file->identity.serial == identity.serial) {
            return file;
        }
    }
    return NULL;
}

/* The notes that every diagnostic in an imported file gets are the circle's steps. */
static void refuse_circle(const struct resolver *r, const struct resolver *start,
                          struct span string) {
    const char *name = start->module->source->name;
    const char *route = name;
    for (const struct resolver *file = r; file != start; file = file->importer) {
        route = heap_format(&r->c->heap, "%s -> %s", file->module->source->name, route);
    }
    diagnose(r->c, DIAG_CYCLE, string, "'%s' imports itself: %s -> %s", name, name, route);
}

static bool is_too_deep(const struct resolver *r, struct span string) {
    int depth = 0;
    for (const struct resolver *file = r; file != NULL; file = file->importer) {
        depth++;
    }
    if (depth == LIMIT_IMPORT_DEPTH) {
        diagnose(r->c, DIAG_LIMIT, string, "imports go deeper here than the limit of %d files",
                 LIMIT_IMPORT_DEPTH);
    }
    return depth == LIMIT_IMPORT_DEPTH;
}

/* Remembers a file that is no scene, so that this is said once. */
static struct resolver *add_unreadable(struct resolution *all, struct file_identity identity) {
    struct resolver *file = heap_filled(&all->c->heap, 1, sizeof *file, 0);
    file->identity = identity;
    HEAP_PUSH(&all->c->heap, &all->files, file);
    return NULL;
}

/* NULL after an error. */
/* NOLINTNEXTLINE(misc-no-recursion): LIMIT_IMPORT_DEPTH bounds the depth */
static struct resolver *read_import(struct resolver *r, struct span name, struct span string) {
    struct parsed_file file = {0};
    file.source = search_read(r->c, string, false, &file.identity);
    if (file.source == NULL) {
        return NULL;
    }
    file.source->naming = "imported";
    struct resolver *known = find_file(r->all, file.identity);
    if (known != NULL && known->module != NULL && !known->is_finished) {
        refuse_circle(r, known, string);
    }
    if (known != NULL || is_too_deep(r, string)) {
        source_discard(file.source);
        return known != NULL && known->is_finished ? known : NULL;
    }
    if (!parse_scene(r->c, file.source, &file.tree)) {
        return add_unreadable(r->all, file.identity);
    }
    const char *prefix = heap_format(&r->c->heap, "%s%.*s.", r->module->prefix,
                                     (int)span_size(name), span_text(name));
    return resolve_file(r->all, &file, r, prefix);
}

/* A faulty statement still has its name, so that the name's uses are not errors too. */
/* NOLINTNEXTLINE(misc-no-recursion): likewise */
void resolve_import(struct resolver *r, const struct syntax *statement) {
    struct span name = syntax_first(statement).span;
    struct syntax string = syntax_find(statement, SYNTAX_STRING);
    struct resolver *file = string.kind == SYNTAX_STRING ? read_import(r, name, string.span) : NULL;
    HEAP_PUSH(&r->c->heap, &r->program->imports,
              (struct import){name, .module = file == NULL ? NULL : file->module});
    HEAP_PUSH(&r->c->heap, &r->all->imported, file);
    symbols_define(r, name, NAMES_OF_IMPORTS, (uint32_t)r->program->imports.count - 1);
}
