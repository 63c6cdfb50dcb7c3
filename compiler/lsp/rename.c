/* Renaming. The compiler is the judge of a new name: each scene is resolved again with the edits
 * made, and must have no new error, and every name in it the meaning that it had. */
#include "compiler/lsp/project.h"
#include "compiler/lsp/request.h"

#include <stdlib.h>

/* Its kind is DECLARES_NOTHING after a refusal. */
static struct declaration find_subject(struct request *r, struct mention mention) {
    struct declaration found = declaration_named_at(r->analysis, mention.declared);
    if (found.kind == DECLARES_NOTHING || found.kind == DECLARES_COORDINATE) {
        request_refuse(r, LSP_REQUEST_FAILED,
                       json_string(found.kind == DECLARES_NOTHING
                                       ? "only a name that a scene defines can be renamed"
                                       : "a Patch's coordinates are always u and v"));
        return (struct declaration){0};
    }
    return found;
}

json_t *answer_prepare_rename(struct request *r) {
    struct mention mention = mention_at(r->analysis, r->offset);
    return find_subject(r, mention).kind == DECLARES_NOTHING ? NULL
                                                             : request_range(r, mention.span);
}

/* ---- Trying it ---- */

static struct document *edited_copy(struct request *r, const struct project_file *file,
                                    const char *name, uint64_t revision) {
    struct document *copy = heap_filled(r->heap, 1, sizeof *copy, 0);
    char *real = workspace_real_path(file->path);
    copy->path = copy->uri = file->path;
    copy->real_path = heap_format(r->heap, "%s", real);
    copy->revision = revision;
    free(real);
    size_t name_size = strlen(name);
    for (size_t i = 0, from = 0; i <= file->mentions.count; i++) {
        bool is_last = i == file->mentions.count;
        size_t size = (is_last ? file->map.size : file->mentions.items[i].start) - from;
        memcpy(HEAP_EXTEND(r->heap, &copy->text, size), file->map.text + from, size);
        if (!is_last) {
            memcpy(HEAP_EXTEND(r->heap, &copy->text, name_size), name, name_size);
            from = file->mentions.items[i].end;
        }
    }
    copy->text.items[copy->text.count] = '\0';
    return copy;
}

/* The workspace as it would be. It borrows the documents that stay as they are. */
static struct workspace edited_workspace(struct request *r, const struct project_mentions *found,
                                         const char *name) {
    struct workspace edited = {r->workspace->options, .disk = r->workspace->disk};
    for (size_t i = 0; i < found->files.count; i++) {
        HEAP_PUSH(r->heap, &edited.documents,
                  edited_copy(r, &found->files.items[i], name, r->workspace->revisions + 1 + i));
    }
    for (size_t i = 0; i < r->workspace->documents.count; i++) {
        struct document *document = r->workspace->documents.items[i];
        if (workspace_find_path(&edited, document->path) == NULL) {
            HEAP_PUSH(r->heap, &edited.documents, document);
        }
    }
    return edited;
}

/* A name that meant nothing may gain a meaning. */
static bool keeps_meanings(const struct program *before, const struct program *after) {
    bool keeps = before->modules.count == after->modules.count;
    for (size_t i = 0; keeps && i < before->modules.count; i++) {
        const struct module *old = before->modules.items[i];
        const struct module *new = after->modules.items[i];
        keeps = old->tree.reference_count == new->tree.reference_count;
        for (uint32_t k = 0; keeps && k < old->tree.reference_count; k++) {
            keeps = old->bindings[k] == FMT_NONE || old->bindings[k] == new->bindings[k];
        }
    }
    return keeps;
}

struct objection {
    struct heap *heap;
    const char *quoted_name;
    const char *message;
};

/* The first error that speaks of the new name. */
static void find_objection(void *context, const struct diagnostic *diagnostic) {
    struct objection *objection = context;
    if (objection->message == NULL && diagnostic->severity == SEVERITY_ERROR &&
        strstr(diagnostic->remark.message, objection->quoted_name) != NULL) {
        objection->message = heap_format(objection->heap, "%s", diagnostic->remark.message);
    }
}

/* Why the name will not do in one scene, or NULL. */
static const char *try_in_scene(struct request *r, const struct workspace *edited, const char *path,
                                const char *name) {
    struct objection objection = {r->heap, heap_format(r->heap, "'%s'", name), NULL};
    struct analysis before;
    struct analysis after;
    analysis_begin(&before, r->workspace, path, r->heap->escape);
    analysis_begin(&after, edited, path, r->heap->escape);
    bool has_new_errors = after.c.diagnostics.errors > before.c.diagnostics.errors;
    if (has_new_errors) {
        analysis_report(&after, (struct diagnostic_sink){find_objection, &objection});
    }
    if (objection.message == NULL &&
        (has_new_errors || !keeps_meanings(&before.program, &after.program))) {
        objection.message =
            heap_format(r->heap, "the name '%s' would change the meaning of %s", name, path);
    }
    analysis_end(&before);
    analysis_end(&after);
    return objection.message;
}

json_t *answer_rename(struct request *r) {
    const char *name = lsp_member_text(r->params, "newName");
    if (name == NULL || *name == '\0' || name[strcspn(name, CURSOR_BLANKS "(){}\"#")] != '\0') {
        return request_refuse(r, LSP_INVALID_PARAMS, json_string("a name must be one word"));
    }
    struct declaration declaration = find_subject(r, mention_at(r->analysis, r->offset));
    if (declaration.kind == DECLARES_NOTHING) {
        return NULL;
    }
    struct project_mentions found = project_find_mentions(r->analysis, &declaration);
    struct workspace edited = edited_workspace(r, &found, name);
    for (size_t i = 0; i < found.scenes.count; i++) {
        const char *objection = try_in_scene(r, &edited, found.scenes.items[i], name);
        if (objection != NULL) {
            return request_refuse(r, LSP_REQUEST_FAILED, lsp_format("%s", objection));
        }
    }
    json_t *changes = json_object();
    for (size_t i = 0; i < found.files.count; i++) {
        const struct project_file *file = &found.files.items[i];
        json_t *edits = json_array();
        for (size_t k = 0; k < file->mentions.count; k++) {
            struct byte_range at = file->mentions.items[k];
            json_array_append_new(
                edits, position_map_edit(&file->map, at.start, at.end, json_string(name)));
        }
        json_t *uri = workspace_uri(r->workspace, file->path);
        json_object_set_new(changes, json_string_value(uri), edits);
        json_decref(uri);
    }
    return json_pack("{so}", "changes", changes);
}
