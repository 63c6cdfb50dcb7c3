#include "compiler/lsp/diagnostics.h"

#include "compiler/compile.h"
#include "compiler/lsp/request.h"

#include <time.h>

enum {
    SLOW_CHECK = CLOCKS_PER_SEC / 100
};

enum {
    LSP_SEVERITY_ERROR = 1,
    LSP_SEVERITY_WARNING = 2,
    LSP_TAG_UNNECESSARY = 1
};

struct checker {
    const struct workspace *workspace;
    const struct document *document;
    struct heap heap;
    struct position_map map; /* made for the first diagnostic */
    json_t *diagnostics;
    size_t errors;
    bool has_bad_frame;
};

static bool is_own(const struct checker *checker, const struct remark *remark) {
    return strcmp(remark->file, compile_scene_name(checker->document->path)) == 0;
}

/* Another file's text has gone by now, but the excerpt shows which characters take two units. */
static struct lsp_position position_by_excerpt(const struct remark *remark, uint32_t column,
                                               uint32_t offset) {
    struct lsp_position position = {remark->position.line - 1, column - 1};
    for (uint32_t i = 0; i < offset; i++) {
        position.character += (unsigned char)remark->excerpt.text[i] >= 0xF0;
    }
    return position;
}

/* As in a terminal, only the first line of a span is marked. */
static json_t *range_of(const struct checker *checker, const struct remark *remark) {
    if (!is_own(checker, remark) || remark->bytes.end > checker->map.size) {
        return position_range(
            position_by_excerpt(remark, remark->position.column, remark->excerpt.mark.start),
            position_by_excerpt(remark, remark->end_column, remark->excerpt.mark.end));
    }
    uint32_t end = remark->bytes.start;
    while (end < remark->bytes.end && strchr("\r\n", checker->map.text[end]) == NULL) {
        end++;
    }
    return position_map_range(&checker->map, remark->bytes.start, end);
}

static void relate(const struct checker *checker, json_t *related, const struct remark *remark) {
    json_array_append_new(related, json_pack("{s{so so} so}", "location", "uri",
                                             workspace_uri(checker->workspace, remark->file),
                                             "range", range_of(checker, remark), "message",
                                             lsp_format("%s", remark->message)));
}

static const char *place_of(struct checker *checker, const struct remark *remark) {
    const char *slash = strrchr(remark->file, '/');
    return heap_format(&checker->heap, "%s:%u: ", slash == NULL ? remark->file : slash + 1,
                       remark->position.line);
}

/* A fault in another file is shown where the document names that file, which its notes end with. */
static struct remark anchor_of(const struct checker *checker, const struct diagnostic *diagnostic) {
    struct remark anchor = diagnostic->remark;
    for (size_t i = 0; !is_own(checker, &diagnostic->remark) && i < diagnostic->notes.count; i++) {
        anchor = is_own(checker, &diagnostic->notes.items[i]) ? diagnostic->notes.items[i] : anchor;
    }
    return anchor;
}

/* A note with a place of its own is a link. It is in the message too, as a hint always is, if the
 * client shows no links or if it explains the fix. */
static json_t *describe(struct checker *checker, const struct diagnostic *diagnostic,
                        json_t *related) {
    const struct remark *remark = &diagnostic->remark;
    bool shows_links =
        workspace_supports(checker->workspace, "publishDiagnostics.relatedInformation");
    const char *message = remark->message;
    if (!is_own(checker, remark)) {
        message = heap_format(&checker->heap, "%s%s", place_of(checker, remark), message);
        relate(checker, related, remark);
    }
    for (size_t i = 0; i < diagnostic->notes.count; i++) {
        const struct remark *note = &diagnostic->notes.items[i];
        bool is_hint = !note->has_excerpt && note->file == remark->file &&
                       note->bytes.start == remark->bytes.start;
        bool explains_fix = i == 0 && diagnostic->fix.replacement != NULL;
        if (!is_hint) {
            relate(checker, related, note);
        }
        if (is_hint || explains_fix || !shows_links) {
            message =
                heap_format(&checker->heap, "%s\n%snote: %s", message,
                            is_hint || shows_links ? "" : place_of(checker, note), note->message);
        }
    }
    return lsp_format("%s", message);
}

static json_t *fix_of(const struct checker *checker, const struct diagnostic *diagnostic) {
    const struct fix *fix = &diagnostic->fix;
    if (fix->replacement == NULL || !is_own(checker, &diagnostic->remark) ||
        fix->bytes.end > checker->map.size) {
        return NULL;
    }
    int size = (int)(fix->bytes.end - fix->bytes.start);
    json_t *title = size == 0 ? lsp_format("Insert '%s'", fix->replacement)
                              : lsp_format("Change '%.*s' to '%s'", size,
                                           checker->map.text + fix->bytes.start, fix->replacement);
    return json_pack("{so so}", "title", title, "edit",
                     position_map_edit(&checker->map, fix->bytes.start, fix->bytes.end,
                                       lsp_format("%s", fix->replacement)));
}

static void add_diagnostic(void *context, const struct diagnostic *diagnostic) {
    struct checker *checker = context;
    enum diagnostic_code code = diagnostic->code;
    bool is_error = diagnostic->severity == SEVERITY_ERROR;
    size_t most_errors = checker->workspace->options.max_errors;
    if (is_error && checker->errors++ >= most_errors && most_errors > 0) {
        return;
    }
    checker->has_bad_frame |= code == DIAG_NOT_FINITE_AT || code == DIAG_BAD_SHAPE_AT;
    if (checker->map.text == NULL) {
        checker->map = position_map_of(&checker->heap, checker->document->text.items,
                                       checker->document->text.count);
    }
    struct remark anchor = anchor_of(checker, diagnostic);
    bool is_unused =
        code == DIAG_UNUSED_DEFINITION || code == DIAG_UNUSED_VALUE || code == DIAG_UNUSED_IMPORT;
    json_t *related = json_array();
    json_t *message = describe(checker, diagnostic, related);
    json_array_append_new(checker->diagnostics,
                          json_pack("{so si ss ss so so so* so*}", "range",
                                    range_of(checker, &anchor), "severity",
                                    is_error ? LSP_SEVERITY_ERROR : LSP_SEVERITY_WARNING, "code",
                                    diagnostic_table[code].code, "source", "scenec", "message",
                                    message, "relatedInformation", related, "tags",
                                    is_unused ? json_pack("[i]", LSP_TAG_UNNECESSARY) : NULL,
                                    "data", fix_of(checker, diagnostic)));
}

/* One about the whole document, at its start. */
static json_t *trouble(const char *message) {
    struct lsp_position start = {0, 0};
    return json_pack("{so si ss ss}", "range", position_range(start, start), "severity",
                     LSP_SEVERITY_ERROR, "source", "scenec", "message", message);
}

static void check_by_compiling(struct checker *checker, enum check_depth depth, json_t *inputs) {
    struct compile_options options = checker->workspace->options;
    options.checks_frames = depth == CHECK_FRAMES;
    options.frame_count = depth == CHECK_FRAMES ? options.frame_count : 0;
    struct workspace_reading reading = {checker->workspace, inputs};
    struct compile_host host = {{workspace_read, &reading}, {add_diagnostic, checker}};
    struct compile_result result =
        compile_scene(checker->document->path, &options, &host, NULL, NULL);
    const char *message =
        result.outcome == COMPILE_TOO_MANY_ERRORS ? "too many errors; the rest are not shown"
        : result.outcome == COMPILE_OUT_OF_MEMORY ? "out of memory while checking this scene"
                                                  : NULL;
    if (message != NULL) {
        json_array_append_new(checker->diagnostics, trouble(message));
    }
}

static void check_names(struct checker *checker) {
    struct analysis analysis;
    analysis_begin(&analysis, checker->workspace, checker->document->path, checker->heap.escape);
    analysis_report(&analysis, (struct diagnostic_sink){add_diagnostic, checker});
    analysis_end(&analysis);
}

json_t *diagnostics_check(const struct workspace *workspace, const struct document *document,
                          enum check_depth depth) {
    jmp_buf escape;
    if (setjmp(escape) != 0) {
        lsp_out_of_memory();
    }
    struct checker checker = {
        workspace, document, {.escape = &escape}, .diagnostics = json_array()};
    json_t *inputs = json_object();
    clock_t start = clock();
    if (depth == CHECK_NAMES) {
        check_names(&checker);
    } else {
        check_by_compiling(&checker, depth, inputs);
    }
    heap_release(&checker.heap);
    return json_pack("{so sb so sb sb}", "diagnostics", checker.diagnostics, "hasErrors",
                     checker.errors > 0, "inputs", inputs, "wasSlow", clock() - start > SLOW_CHECK,
                     "hasBadFrame", checker.has_bad_frame);
}

json_t *diagnostics_of_crash(void) {
    return json_pack("{s[o]}", "diagnostics",
                     trouble("the compiler stopped before it had checked this scene"));
}

/* ---- Quick fixes ---- */

static bool wants_quick_fixes(const json_t *params) {
    const json_t *kinds = lsp_member(params, "context.only");
    bool wants = !json_is_array(kinds);
    for (size_t i = 0; i < json_array_size(kinds); i++) {
        const char *kind = json_string_value(json_array_get(kinds, i));
        wants |= kind != NULL && strcmp(kind, "quickfix") == 0;
    }
    return wants;
}

static json_int_t line_at(const json_t *holder, const char *path) {
    return json_integer_value(lsp_member(lsp_member(holder, path), "line"));
}

/* Those of every diagnostic on the range's lines, so the cursor need not be on the very word. */
json_t *answer_code_action(struct request *r) {
    const struct document *document = workspace_find(r->workspace, r->uri);
    json_t *actions = json_array();
    if (document == NULL || !wants_quick_fixes(r->params)) {
        return actions;
    }
    bool is_known = document->diagnosed_revision == document->revision;
    json_t *report = is_known ? NULL : diagnostics_check(r->workspace, document, CHECK_EXPANSION);
    const json_t *all = is_known ? document->diagnostics : lsp_member(report, "diagnostics");
    for (size_t i = 0; i < json_array_size(all); i++) {
        json_t *diagnostic = json_array_get(all, i);
        json_int_t line = line_at(diagnostic, "range.start");
        if (lsp_member(diagnostic, "data") != NULL && line >= line_at(r->params, "range.start") &&
            line <= line_at(r->params, "range.end")) {
            json_array_append_new(actions, json_pack("{sO ss s[O] sb s{s{s[O]}}}", "title",
                                                     lsp_member(diagnostic, "data.title"), "kind",
                                                     "quickfix", "diagnostics", diagnostic,
                                                     "isPreferred", true, "edit", "changes", r->uri,
                                                     lsp_member(diagnostic, "data.edit")));
        }
    }
    json_decref(report);
    return actions;
}
