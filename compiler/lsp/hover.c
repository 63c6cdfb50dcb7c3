/* Hover: a name's declaration, a keyword's forms, and the value of whatever has just one. */
#include "compiler/expand/expand.h"
#include "compiler/lsp/glossary.h"
#include "compiler/lsp/mentions.h"
#include "compiler/lsp/request.h"
#include "compiler/resolve/builtins.h"

#include <math.h>

enum {
    SHOWN_LINES = 8,  /* of a declaration, and again of the comment above it */
    SHOWN_BYTES = 120 /* of a line */
};

static json_t *hover_over(const struct request *r, struct span span, const char *code,
                          const char *prose) {
    return json_pack("{so so}", "contents", request_markup(r, "hover.contentFormat", code, prose),
                     "range", request_range(r, span));
}

/* ---- Values ---- */

/* As "Its value is 3.", or empty. */
static const char *tell_value(const struct request *r, const char *subject,
                              const struct module *module, const struct syntax *node) {
    struct lone_value value =
        expand_lone_value(&r->analysis->c, &r->analysis->program, module, node);
    if (!value.is_known) {
        return "";
    }
    const char *number =
        isnan(value.number) ? "undefined" : heap_format(r->heap, "%.12g", value.number + 0.0);
    return value.uses_time
               ? heap_format(r->heap, "%s depends on t, and is %s at t = 0.", subject, number)
               : heap_format(r->heap, "%s is %s.", subject, number);
}

static const char *tell_value_of_name(const struct request *r, const struct declaration *declared) {
    const struct program *program = &r->analysis->program;
    for (size_t i = 0; i < program->variables.count; i++) {
        const struct variable *variable = &program->variables.items[i];
        if (variable->name.source == declared->name.source &&
            variable->name.start == declared->name.start && syntax_is_value(variable->value.kind) &&
            (variable->kind == VARIABLE_LET || variable->kind == VARIABLE_PARAMETER)) {
            return tell_value(r, variable->kind == VARIABLE_LET ? "Its value" : "Its default",
                              variable->module, &variable->value);
        }
    }
    return "";
}

/* On a brace, a bracket, an operator or a number: the innermost expression round it. */
static json_t *hover_over_expression(const struct request *r) {
    const struct module *scene = analysis_scene(r->analysis);
    struct ancestry ancestry = ancestry_of(r->heap, scene, r->offset);
    size_t steps = ancestor(&ancestry, 0).kind == SYNTAX_NUMBER;
    struct syntax node = ancestor(&ancestry, steps);
    while (syntax_is_value(ancestor(&ancestry, steps).kind)) {
        steps++;
    }
    /* A bare name may be a definition's. */
    bool has_value = syntax_is_value(node.kind) && node.kind != SYNTAX_REFERENCE &&
                     ancestor(&ancestry, steps).kind != SYNTAX_ERROR;
    const char *prose = has_value ? tell_value(r, "The value", scene, &node) : "";
    return *prose == '\0' ? NULL : hover_over(r, node.span, QUOTE(node.span), prose);
}

/* ---- Declarations ---- */

static uint32_t indentation_at(const struct source *source, uint32_t line) {
    return (uint32_t)strspn(source->text + line, " \t");
}

static bool starts_line(struct span span) {
    uint32_t line = cursor_line_start(span.source, span.start);
    return line + indentation_at(span.source, line) == span.start;
}

/* With the comments that stand on the lines just above it, and at the end of its last. */
static struct span with_comments(struct span span) {
    const struct source *source = span.source;
    if (!starts_line(span)) {
        return span;
    }
    uint32_t line = cursor_line_start(source, span.start);
    for (int count = 0; count < SHOWN_LINES && line > 0; count++) {
        line = cursor_line_start(source, line - 1);
        if (source->text[line + indentation_at(source, line)] != '#') {
            break;
        }
        span.start = line + indentation_at(source, line);
    }
    if (source->text[span.end + indentation_at(source, span.end)] == '#') {
        span.end += (uint32_t)strcspn(source->text + span.end, "\r\n");
    }
    return span;
}

/* Its first lines, moved to the left. */
static const char *show_statement(struct heap *heap, struct span statement) {
    struct span rest = with_comments(statement);
    const struct source *source = rest.source;
    uint32_t margin = indentation_at(source, cursor_line_start(source, statement.start));
    const char *text = "";
    for (int lines = 0; rest.start < rest.end && lines < SHOWN_LINES;) {
        uint32_t size = (uint32_t)strcspn(span_text(rest), "\r\n");
        size = size < span_size(rest) ? size : span_size(rest);
        uint32_t shown = size < SHOWN_BYTES ? size : SHOWN_BYTES;
        while (shown > 0 && shown < size && (span_text(rest)[shown] & 0xC0) == 0x80) {
            shown--;
        }
        text = heap_format(heap, "%s%s%.*s%s", text, *text == '\0' ? "" : "\n", (int)shown,
                           span_text(rest), shown < size ? "..." : "");
        lines += rest.start >= statement.start;
        const char *newline = memchr(span_text(rest), '\n', span_size(rest));
        rest.start = newline == NULL ? rest.end : (uint32_t)(newline - source->text) + 1;
        uint32_t indentation = indentation_at(source, rest.start);
        rest.start += indentation < margin ? indentation : margin;
    }
    return rest.start < rest.end ? heap_format(heap, "%s\n...", text) : text;
}

static json_t *hover_over_name(const struct request *r, struct span span,
                               const struct declaration *declared) {
    const char *code = show_statement(r->heap, declared->node.span);
    const struct source *source = declared->name.source;
    if (source != span.source) {
        const char *slash = strrchr(source->name, '/');
        code = heap_format(r->heap, "# In %s\n%s", slash == NULL ? source->name : slash + 1, code);
    }
    const char *noun = declaration_noun(declared);
    const char *value = tell_value_of_name(r, declared);
    const char *kind = heap_format(r->heap, "%s %s.", *noun == 'i' ? "An" : "A", noun);
    return hover_over(r, span, code,
                      *value == '\0' ? kind
                      : declared->kind == DECLARES_LET
                          ? value
                          : heap_format(r->heap, "%s %s", kind, value));
}

/* ---- Keywords and built-in names ---- */

static struct topic topic_of_builtin(struct heap *heap, struct span word) {
    uint32_t found = builtin_find(word);
    if (found == UINT32_MAX) {
        return span_spells(word, "t") ? glossary_builtin(heap, "t") : (struct topic){0};
    }
    struct topic topic = glossary_builtin(heap, builtins[found].name);
    if (!builtin_is_function(&builtins[found])) {
        topic.summary =
            heap_format(heap, "%s Its value is %.12g.", topic.summary, builtins[found].value);
    }
    return topic;
}

static struct topic topic_at(struct heap *heap, const struct cursor *cursor) {
    if ((cursor->wanted & WANTS_VALUE) != 0) {
        return topic_of_builtin(heap, cursor->word);
    }
    if ((cursor->wanted & WANTS_KEYWORD) != 0 && cursor->keyword != NULL) {
        return glossary_cs4451(heap, cursor->keyword);
    }
    if ((cursor->wanted & WANTS_KEYWORD) == 0 || !cursor->follows_opening) {
        return (struct topic){0};
    }
    unsigned place = cursor_bracket(cursor, 0)->place;
    const struct scd_keyword *keyword = scd_find_keyword(cursor->word, place);
    keyword = keyword == NULL ? scd_find_keyword(cursor->word, SCD_ANYWHERE) : keyword;
    return keyword == NULL ? (struct topic){0} : glossary_scd(heap, keyword, place);
}

static json_t *hover_over_word(const struct request *r) {
    struct mention mention = mention_at(r->analysis, r->offset);
    struct declaration declared = declaration_named_at(r->analysis, mention.declared);
    struct cursor cursor = cursor_at(r->heap, analysis_scene(r->analysis), r->offset);
    bool is_keyword = declared.kind == DECLARES_COORDINATE && cursor.follows_opening;
    if (declared.kind != DECLARES_NOTHING && !is_keyword) {
        return hover_over_name(r, mention.span, &declared);
    }
    struct topic topic = topic_at(r->heap, &cursor);
    return topic.form_count == 0
               ? NULL
               : hover_over(r, cursor.word, topic_forms(r->heap, &topic), topic.summary);
}

/* Between a word and an operator, it is the operator that is meant. */
json_t *answer_hover(struct request *r) {
    bool is_on_word = cursor_is_name_byte(r->analysis->source.text[r->offset]);
    json_t *hover = (is_on_word ? hover_over_word : hover_over_expression)(r);
    return hover != NULL ? hover : (is_on_word ? hover_over_expression : hover_over_word)(r);
}
