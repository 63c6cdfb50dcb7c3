#include "compiler/lsp/features.h"

#include "compiler/lsp/request.h"

#include <stdlib.h>

static const struct feature {
    const char *method;
    json_t *(*answer)(struct request *r);
    const char *position; /* the path of the one that it needs, or NULL */
} features[] = {
    {"textDocument/codeAction", answer_code_action, "range.start"},
    {"textDocument/colorPresentation", answer_color_presentation, "range.start"},
    {"textDocument/completion", answer_completion, "position"},
    {"textDocument/definition", answer_definition, "position"},
    {"textDocument/documentColor", answer_colors, NULL},
    {"textDocument/documentHighlight", answer_highlights, "position"},
    {"textDocument/documentSymbol", answer_outline, NULL},
    {"textDocument/formatting", answer_formatting, NULL},
    {"textDocument/hover", answer_hover, "position"},
    {"textDocument/prepareRename", answer_prepare_rename, "position"},
    {"textDocument/references", answer_references, "position"},
    {"textDocument/rename", answer_rename, "position"},
    {"textDocument/signatureHelp", answer_signature_help, "position"},
};

json_t *features_capabilities(const struct workspace *workspace) {
    static const char capabilities[] =
        "{\"positionEncoding\": \"utf-16\","
        " \"textDocumentSync\": {\"openClose\": true, \"change\": 2, \"save\": true},"
        " \"codeActionProvider\": true,"
        " \"colorProvider\": true,"
        " \"completionProvider\": {\"triggerCharacters\": [\"(\", \"{\", \"\\\"\", \"/\", \".\"]},"
        " \"definitionProvider\": true,"
        " \"documentFormattingProvider\": true,"
        " \"documentHighlightProvider\": true,"
        " \"documentSymbolProvider\": true,"
        " \"hoverProvider\": true,"
        " \"referencesProvider\": true,"
        " \"renameProvider\": true,"
        " \"signatureHelpProvider\": {\"triggerCharacters\": [\"(\", \",\", \" \"]},"
        " \"workspace\": {\"workspaceFolders\":"
        "     {\"supported\": true, \"changeNotifications\": true}}}";
    json_t *offered = json_loads(capabilities, 0, NULL);
    if (workspace_supports(workspace, "rename.prepareSupport")) {
        json_object_set_new(offered, "renameProvider", json_pack("{sb}", "prepareProvider", true));
    }
    return offered;
}

static const struct feature *find_feature(const char *method) {
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        if (strcmp(method, features[i].method) == 0) {
            return &features[i];
        }
    }
    return NULL;
}

bool features_include(const char *method) {
    return find_feature(method) != NULL;
}

static json_t *answer_about(struct request *r, const struct feature *feature) {
    r->heap = &r->analysis->c.heap;
    r->map = analysis_map(r->analysis, &r->analysis->source);
    if (feature->position != NULL && !request_offset(r, feature->position, &r->offset)) {
        return request_refuse(r, LSP_INVALID_PARAMS,
                              lsp_format("%s needs a line and a character", feature->position));
    }
    return feature->answer(r);
}

/* A document that is not open is read from the disk. */
static json_t *answer(struct request *r, const struct feature *feature, jmp_buf *escape) {
    if (r->uri == NULL) {
        return request_refuse(r, LSP_INVALID_PARAMS, json_string("textDocument.uri is missing"));
    }
    char *path = lsp_path_of_uri(r->uri);
    int failure = analysis_begin(r->analysis, r->workspace, path, escape);
    json_t *result =
        failure == 0
            ? answer_about(r, feature)
            : request_refuse(r, LSP_INVALID_PARAMS,
                             lsp_format("cannot read %s: %s", path, file_failure_text(failure)));
    analysis_end(r->analysis);
    free(path);
    return result;
}

json_t *features_answer(const struct workspace *workspace, const json_t *message) {
    jmp_buf escape;
    if (setjmp(escape) != 0) {
        lsp_out_of_memory();
    }
    struct analysis analysis;
    struct request r = {workspace, lsp_member(message, "params"),
                        lsp_member_text(message, "params.textDocument.uri"), .analysis = &analysis};
    json_t *result = answer(&r, find_feature(lsp_member_text(message, "method")), &escape);
    json_t *id = lsp_member(message, "id");
    return r.error != NULL ? lsp_response(id, "error", r.error)
                           : lsp_response(id, "result", result == NULL ? json_null() : result);
}
