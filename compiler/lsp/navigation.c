/* Definition, references and highlights. */
#include "compiler/files/search.h"
#include "compiler/lsp/project.h"
#include "compiler/lsp/request.h"

enum {
    HIGHLIGHT_READ = 2,
    HIGHLIGHT_WRITE = 3
};

static json_t *location(const struct request *r, const char *path, json_t *range) {
    return json_pack("{so so}", "uri", workspace_uri(r->workspace, path), "range", range);
}

static json_t *location_of(const struct request *r, struct span span) {
    struct position_map map = analysis_map(r->analysis, span.source);
    return location(r, span.source->name, position_map_range(&map, span.start, span.end));
}

/* The start of the file that the string under the cursor names, or NULL. */
static json_t *locate_file(const struct request *r) {
    const struct module *scene = analysis_scene(r->analysis);
    struct ancestry ancestry = ancestry_of(r->heap, scene, r->offset);
    struct syntax string = ancestor(&ancestry, 0);
    if (string.kind != SYNTAX_STRING ||
        cursor_at(r->heap, scene, string.span.start + 1).wanted != WANTS_FILE) {
        return NULL;
    }
    struct file_identity identity;
    const struct source *file = search_read(&r->analysis->c, string.span, false, &identity);
    struct lsp_position start = {0, 0};
    return file == NULL ? NULL : location(r, file->name, position_range(start, start));
}

/* From an Import's own name it goes on, to the root of the file. */
json_t *answer_definition(struct request *r) {
    const struct program *program = &r->analysis->program;
    struct mention mention = mention_at(r->analysis, r->offset);
    if (mention.declared.source == NULL) {
        return locate_file(r);
    }
    const struct import *import = import_named_at(program, mention.span);
    const struct module *file = import == NULL ? NULL : import->module;
    return location_of(r, file == NULL             ? mention.declared
                          : file->root == FMT_NONE ? span_of_file(file->source)
                                                   : program->definitions.items[file->root].name);
}

json_t *answer_references(struct request *r) {
    struct declaration declaration =
        declaration_named_at(r->analysis, mention_at(r->analysis, r->offset).declared);
    if (declaration.kind == DECLARES_NOTHING) {
        return NULL;
    }
    bool wants_declaration = json_is_true(lsp_member(r->params, "context.includeDeclaration"));
    struct project_mentions found = project_find_mentions(r->analysis, &declaration);
    json_t *locations = json_array();
    for (size_t i = 0; i < found.files.count; i++) {
        const struct project_file *file = &found.files.items[i];
        json_t *uri = workspace_uri(r->workspace, file->path);
        for (size_t k = 0; k < file->mentions.count; k++) {
            struct byte_range at = file->mentions.items[k];
            if (wants_declaration || !file->has_declaration || at.start != declaration.name.start) {
                json_array_append_new(locations,
                                      json_pack("{sO so}", "uri", uri, "range",
                                                position_map_range(&file->map, at.start, at.end)));
            }
        }
        json_decref(uri);
    }
    return locations;
}

json_t *answer_highlights(struct request *r) {
    struct span declared = mention_at(r->analysis, r->offset).declared;
    if (declared.source == NULL) {
        return NULL;
    }
    mention_list list = mentions_of(r->analysis, analysis_scene(r->analysis), declared, r->heap);
    json_t *highlights = json_array();
    for (size_t i = 0; i < list.count; i++) {
        struct byte_range at = list.items[i];
        bool declares = declared.source == &r->analysis->source && at.start == declared.start;
        json_array_append_new(
            highlights, json_pack("{so si}", "range", position_map_range(&r->map, at.start, at.end),
                                  "kind", declares ? HIGHLIGHT_WRITE : HIGHLIGHT_READ));
    }
    return highlights;
}
