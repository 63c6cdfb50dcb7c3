/* Signature help: the forms of the call, the clause or the line that the cursor is in. */
#include "compiler/lsp/declarations.h"
#include "compiler/lsp/glossary.h"
#include "compiler/lsp/request.h"
#include "compiler/resolve/builtins.h"

/* It has no forms if the name is a number's, which the bracket multiplies. */
static struct topic topic_of_callee(const struct request *r, struct cursor cursor) {
    cursor.word = cursor.callee;
    cursor.offset = cursor.callee.end;
    cursor.wanted = WANTS_VALUE;
    declaration_list in_sight = declarations_in_sight(r->analysis, &cursor);
    struct declaration declared = declarations_find(&in_sight, cursor.word);
    uint32_t builtin = builtin_find(cursor.callee);
    if (declared.kind == DECLARES_FUNCTION) {
        return (struct topic){{declaration_signature(r->heap, &declared)}, 1, NULL};
    }
    return declared.kind == DECLARES_NOTHING && builtin != UINT32_MAX &&
                   builtin_is_function(&builtins[builtin])
               ? glossary_builtin(r->heap, builtins[builtin].name)
               : (struct topic){0};
}

/* Among a statement's brackets, its form is no more help. */
static struct topic topic_at(const struct request *r, const struct cursor *cursor) {
    const struct open_bracket *bracket = cursor_bracket(cursor, 0);
    if (cursor->callee.source != NULL) {
        return topic_of_callee(r, *cursor);
    }
    if (cursor->keyword != NULL && cursor->wanted == 0) {
        return glossary_cs4451(r->heap, cursor->keyword);
    }
    return bracket->keyword == NULL || bracket->has_brackets || cursor->follows_opening
               ? (struct topic){0}
               : glossary_scd(r->heap, bracket->keyword, bracket->outer_place);
}

static json_t *label_of(const struct request *r, const char *form, struct byte_range at) {
    return workspace_supports(r->workspace, "signatureHelp.signatureInformation."
                                            "parameterInformation.labelOffsetSupport")
               ? json_pack("[II]", (json_int_t)position_count_units(form, at.start),
                           (json_int_t)position_count_units(form, at.end))
               : lsp_string(form + at.start, at.end - at.start);
}

/* The first form with room for the value at the cursor is the active one. */
json_t *answer_signature_help(struct request *r) {
    struct cursor cursor = cursor_at(r->heap, analysis_scene(r->analysis), r->offset);
    struct topic topic = topic_at(r, &cursor);
    json_t *signatures = json_array();
    size_t active = MOST_FORMS;
    for (size_t i = 0; i < topic.form_count; i++) {
        const char *form = topic.forms[i];
        form_parameters places = form_find_parameters(r->heap, form);
        json_t *parameters = json_array();
        for (size_t k = 0; k < places.count; k++) {
            json_array_append_new(parameters,
                                  json_pack("{so}", "label", label_of(r, form, places.items[k])));
        }
        active = i < active && cursor.argument < places.count ? i : active;
        json_array_append_new(
            signatures, json_pack("{so ss* so}", "label", lsp_string(form, strcspn(form, "\n")),
                                  "documentation", topic.summary, "parameters", parameters));
    }
    if (topic.form_count == 0 || (active == MOST_FORMS && cursor.callee.source == NULL)) {
        json_decref(signatures);
        return NULL;
    }
    return json_pack("{so sI sI}", "signatures", signatures, "activeSignature",
                     (json_int_t)(active == MOST_FORMS ? topic.form_count - 1 : active),
                     "activeParameter", (json_int_t)cursor.argument);
}
