#include "compiler/diagnostics/diagnose.h"

#include "compiler/compilation.h"

#include <stdlib.h>
#include <string.h>

enum {
    CONTEXT_BYTES = 48,        /* kept on each side of the caret when a line is clipped */
    WARNINGS_OF_ONE_CODE = 100 /* kept for each file; the rest are counted */
};

static bool continues_character(char byte) {
    return (byte & 0xC0) == 0x80;
}

/* Steps back to the start of the character that `offset` is in, but not past `floor`. */
static uint32_t character_start(const char *text, uint32_t offset, uint32_t floor) {
    for (int i = 0; i < 3 && offset > floor && continues_character(text[offset]); i++) {
        offset--;
    }
    return offset;
}

static bool ends_line(const struct source *source, uint32_t offset) {
    const char *at = source->text + offset;
    return offset == source->size || *at == '\n' || (*at == '\r' && at[1] == '\n');
}

/* Looks no further than an excerpt could reach, so that a long line costs nothing. */
static struct excerpt excerpt_at(const struct source *source, struct span span) {
    struct span shown = {span.start, span.start};
    while (shown.start > 0 && source->text[shown.start - 1] != '\n' &&
           span.start - shown.start <= EXCERPT_BYTES) {
        shown.start--;
    }
    while (!ends_line(source, shown.end) && shown.end - span.start <= EXCERPT_BYTES) {
        shown.end++;
    }
    struct excerpt excerpt = {0};
    if (span_size(shown) > EXCERPT_BYTES) {
        struct span line = shown;
        if (span.start - line.start > CONTEXT_BYTES) {
            shown.start = character_start(source->text, span.start - CONTEXT_BYTES, line.start);
        }
        if (line.end - span.start > CONTEXT_BYTES) {
            shown.end = character_start(source->text, span.start + CONTEXT_BYTES, span.start);
        }
        excerpt.clipped_before = shown.start > line.start;
        excerpt.clipped_after = shown.end < line.end;
    }
    excerpt.size = span_size(shown);
    excerpt.mark = (struct span){span.start - shown.start,
                                 (span.end < shown.end ? span.end : shown.end) - shown.start};
    memcpy(excerpt.text, source->text + shown.start, excerpt.size);
    return excerpt;
}

static struct remark remark_at(struct compilation *c, struct source *source, struct span span,
                               const char *message) {
    struct remark remark = {message, source->name, {1, 1}, .end_column = 1};
    if (source->text != NULL) {
        remark.position = source_position(&c->heap, source, span.start);
        remark.excerpt = excerpt_at(source, span);
        remark.has_excerpt = remark.excerpt.size > 0;
        uint32_t end = span.start + span_size(remark.excerpt.mark);
        remark.end_column = source_position(&c->heap, source, end).column;
    }
    return remark;
}

static struct diagnostic *latest(struct compilation *c) {
    return &c->diagnostics.list.items[c->diagnostics.list.count - 1];
}

static void add_note(struct compilation *c, struct diagnostic *diagnostic, struct remark note) {
    struct remark *slot = HEAP_EXTEND(&c->heap, &diagnostic->notes, 1) - diagnostic->closing_notes;
    memmove(slot + 1, slot, diagnostic->closing_notes * sizeof *slot);
    *slot = note;
}

static void add_hint(struct compilation *c, struct diagnostic *diagnostic, const char *message) {
    struct remark hint = diagnostic->remark;
    hint.message = message;
    hint.has_excerpt = false;
    add_note(c, diagnostic, hint);
}

/* Counts a diagnostic, and gives its final severity. False if it is not to be kept. */
static bool admit(struct compilation *c, enum diagnostic_code code, enum severity *severity) {
    const struct reporter *reporter = c->reporter;
    struct diagnostics *all = &c->diagnostics;
    if (*severity == SEVERITY_ERROR) {
        all->broken = true;
    } else if (reporter->no_warnings || reporter->disabled[code]) {
        return false;
    } else if (!reporter->warnings_are_errors) {
        return ++all->warnings_of[code] <= WARNINGS_OF_ONE_CODE;
    }
    if (reporter->max_errors != 0 && all->errors == reporter->max_errors) {
        longjmp(*c->heap.escape, ESCAPE_TOO_MANY_ERRORS);
    }
    *severity = SEVERITY_ERROR;
    all->errors++;
    return true;
}

__attribute__((format(printf, 5, 0))) static void record(struct compilation *c,
                                                         enum diagnostic_code code,
                                                         enum severity severity, struct span span,
                                                         const char *format, va_list arguments) {
    c->diagnostics.muted = !admit(c, code, &severity);
    if (c->diagnostics.muted) {
        return;
    }
    bool included = c->reading != &c->scene;
    uint64_t anchor = included ? c->included_at.start : span.start;
    struct diagnostic diagnostic = {
        .code = code,
        .severity = severity,
        .remark = remark_at(c, c->reading, span, heap_vformat(&c->heap, format, arguments)),
        .order = anchor << 32 | (included ? span.start + 1 : 0),
    };
    if (included) {
        add_note(c, &diagnostic, remark_at(c, &c->scene, c->included_at, "included here"));
        diagnostic.closing_notes++;
    }
    HEAP_PUSH(&c->heap, &c->diagnostics.list, diagnostic);
}

void diagnose(struct compilation *c, enum diagnostic_code code, struct span span,
              const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(c, code, diagnostic_table[code].severity, span, format, arguments);
    va_end(arguments);
}

void diagnose_leniently(struct compilation *c, enum diagnostic_code code, struct span span,
                        const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(c, code, c->options->lenient ? SEVERITY_WARNING : SEVERITY_ERROR, span, format,
           arguments);
    va_end(arguments);
    if (!c->diagnostics.muted) {
        diagnose_hint(c, "--lenient %s%s", diagnostic_table[code].leniency,
                      c->options->lenient ? "" : " and carries on");
        latest(c)->closing_notes++;
    }
}

void diagnose_note(struct compilation *c, struct span span, const char *format, ...) {
    if (!c->diagnostics.muted) {
        va_list arguments;
        va_start(arguments, format);
        const char *message = heap_vformat(&c->heap, format, arguments);
        va_end(arguments);
        add_note(c, latest(c), remark_at(c, c->reading, span, message));
    }
}

void diagnose_hint(struct compilation *c, const char *format, ...) {
    if (!c->diagnostics.muted) {
        va_list arguments;
        va_start(arguments, format);
        const char *message = heap_vformat(&c->heap, format, arguments);
        va_end(arguments);
        add_hint(c, latest(c), message);
    }
}

void diagnose_tally(struct compilation *c, enum diagnostic_code code, const struct tally *tally,
                    const char *message) {
    if (tally->count > 0) {
        diagnose(c, code, tally->first, "%s", message);
    }
    if (tally->count > 1) {
        diagnose_hint(c, "this is the first of %zu", tally->count);
    }
}

static int by_order(const void *left, const void *right) {
    const struct diagnostic *a = left;
    const struct diagnostic *b = right;
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    return a->code != b->code ? (int)a->code - (int)b->code
                              : strcmp(a->remark.message, b->remark.message);
}

/* Tells the last warning of each code how many of its kind were not kept. */
static void mention_unshown(struct compilation *c) {
    struct diagnostics *all = &c->diagnostics;
    for (size_t i = all->list.count; i-- > 0;) {
        struct diagnostic *diagnostic = &all->list.items[i];
        size_t *count = &all->warnings_of[diagnostic->code];
        if (*count > WARNINGS_OF_ONE_CODE) {
            add_hint(c, diagnostic,
                     heap_format(&c->heap, "%zu more like this are not shown",
                                 *count - WARNINGS_OF_ONE_CODE));
            *count = 0;
        }
    }
}

void diagnose_flush(struct compilation *c) {
    struct diagnostics *all = &c->diagnostics;
    if (all->list.count > 0) {
        qsort(all->list.items, all->list.count, sizeof *all->list.items, by_order);
    }
    mention_unshown(c);
    for (size_t i = 0; i < all->list.count; i++) {
        reporter_print(c->reporter, &all->list.items[i]);
    }
}

struct quotation diagnose_quote(const struct compilation *c, struct span span) {
    struct quotation quotation = {{0}};
    const char *text = c->reading->text + span.start;
    uint32_t room = sizeof quotation.text - sizeof "...";
    uint32_t size = 0;
    while (size < span_size(span) && size < room && !ends_line(c->reading, span.start + size)) {
        size++;
    }
    size = size == room ? character_start(text, size, 0) : size;
    for (uint32_t i = 0; i < size; i++) {
        quotation.text[i] = (char)(text[i] == '\0' ? '?' : text[i]);
    }
    if (size < span_size(span)) {
        memcpy(quotation.text + size, "...", sizeof "...");
    }
    return quotation;
}
