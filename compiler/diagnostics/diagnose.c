#include "compiler/diagnostics/diagnose.h"

#include "compiler/compilation.h"

#include <stdlib.h>
#include <string.h>

enum {
    WARNINGS_OF_ONE_CODE = 100 /* kept for each scene; the rest are counted */
};

struct pending_diagnostic {
    struct diagnostic diagnostic;
    struct span span;
    bool is_true_error;   /* and not a warning that was promoted */
    size_t closing_notes; /* the last notes, which stay last */
};

struct given_diagnostic {
    enum diagnostic_code code;
    struct span span;
};

/* ---- Notes ---- */

static struct pending_diagnostic *latest(struct compilation *c) {
    return &c->diagnostics.list.items[c->diagnostics.list.count - 1];
}

static void add_note(struct compilation *c, struct pending_diagnostic *pending,
                     struct remark note) {
    struct remark *slot =
        HEAP_EXTEND(&c->heap, &pending->diagnostic.notes, 1) - pending->closing_notes;
    memmove(slot + 1, slot, pending->closing_notes * sizeof *slot);
    *slot = note;
}

static struct remark hint_for(const struct pending_diagnostic *pending, const char *message) {
    struct remark hint = pending->diagnostic.remark;
    hint.message = message;
    hint.has_excerpt = false;
    return hint;
}

bool diagnose_was_kept(const struct compilation *c) {
    return !c->diagnostics.muted;
}

void diagnose_note(struct compilation *c, struct span span, const char *format, ...) {
    if (diagnose_was_kept(c)) {
        va_list arguments;
        va_start(arguments, format);
        const char *message = heap_vformat(&c->heap, format, arguments);
        va_end(arguments);
        add_note(c, latest(c), remark_at(span, message));
    }
}

void diagnose_hint(struct compilation *c, const char *format, ...) {
    if (diagnose_was_kept(c)) {
        va_list arguments;
        va_start(arguments, format);
        const char *message = heap_vformat(&c->heap, format, arguments);
        va_end(arguments);
        add_note(c, latest(c), hint_for(latest(c), message));
    }
}

void diagnose_fix(struct compilation *c, struct span span, const char *format, ...) {
    if (diagnose_was_kept(c)) {
        va_list arguments;
        va_start(arguments, format);
        const char *replacement = heap_vformat(&c->heap, format, arguments);
        va_end(arguments);
        latest(c)->diagnostic.fix = (struct fix){{span.start, span.end}, replacement};
    }
}

static void fix_by_suggestion(struct compilation *c, const struct suggestion *suggestion) {
    struct span span = latest(c)->span;
    for (; span.source->text != NULL && span_size(span) >= suggestion->size; span.end--) {
        struct span word = {span.source, span.end - (uint32_t)suggestion->size, span.end};
        if (memcmp(span_text(word), suggestion->word, suggestion->size) == 0) {
            diagnose_fix(c, word, "%s", suggestion->best);
            return;
        }
    }
}

bool diagnose_suggestion(struct compilation *c, const struct suggestion *suggestion) {
    if (suggestion->best != NULL && diagnose_was_kept(c)) {
        diagnose_hint(c, "did you mean '%s'?", suggestion->best);
        fix_by_suggestion(c, suggestion);
    }
    return suggestion->best != NULL;
}

bool diagnose_amend(struct compilation *c, enum diagnostic_code code, const char *message) {
    for (size_t i = 0; i < c->diagnostics.list.count; i++) {
        struct pending_diagnostic *pending = &c->diagnostics.list.items[i];
        if (pending->diagnostic.code == code) {
            HEAP_PUSH(&c->heap, &pending->diagnostic.notes, hint_for(pending, message));
            return true;
        }
    }
    return false;
}

/* ---- Diagnostics ---- */

static bool is_last_given(const void *key, uint32_t item) {
    const struct diagnostics *all = key;
    const struct given_diagnostic *a = &all->given.items[item];
    const struct given_diagnostic *b = &all->given.items[all->given.count - 1];
    return a->code == b->code && a->span.source == b->span.source && a->span.start == b->span.start;
}

static bool is_repeat(struct compilation *c, enum diagnostic_code code, struct span span) {
    struct diagnostics *all = &c->diagnostics;
    uint32_t fresh = (uint32_t)all->given.count;
    HEAP_PUSH(&c->heap, &all->given, (struct given_diagnostic){code, span});
    uint32_t hash = index_hash(&span.start, sizeof span.start, code);
    bool repeat =
        index_intern(&c->heap, &all->given_index, hash, is_last_given, all, fresh) != fresh;
    all->given.count -= repeat;
    return repeat;
}

/* Counts a diagnostic, and gives its final severity. False if it is not to be kept. */
static bool admit(struct compilation *c, enum diagnostic_code code, struct span span,
                  enum severity *severity) {
    const struct compile_options *options = c->options;
    struct diagnostics *all = &c->diagnostics;
    bool is_warning = *severity == SEVERITY_WARNING;
    if (all->silenced || (is_warning && (options->no_warnings || options->disabled[code])) ||
        (all->add_backtrace != NULL && is_repeat(c, code, span))) {
        return false;
    }
    bool promoted =
        options->promoted[code] || (options->warnings_are_errors && !diagnostic_is_advisory(code));
    if (is_warning && !promoted) {
        return ++all->warnings_of[code] <= WARNINGS_OF_ONE_CODE;
    }
    if (options->max_errors != 0 && all->errors == options->max_errors) {
        longjmp(*c->heap.escape, ESCAPE_TOO_MANY_ERRORS);
    }
    *severity = SEVERITY_ERROR;
    all->broken |= !is_warning;
    all->errors++;
    return true;
}

__attribute__((format(printf, 5, 0))) static void record(struct compilation *c,
                                                         enum diagnostic_code code,
                                                         enum severity severity, struct span span,
                                                         const char *format, va_list arguments) {
    bool is_true_error = severity == SEVERITY_ERROR;
    c->diagnostics.muted = !admit(c, code, span, &severity);
    if (c->diagnostics.muted) {
        return;
    }
    struct pending_diagnostic pending = {
        {code, severity, .remark = remark_at(span, heap_vformat(&c->heap, format, arguments))},
        .span = span,
        .is_true_error = is_true_error};
    HEAP_PUSH(&c->heap, &c->diagnostics.list, pending);
    if (c->diagnostics.add_backtrace != NULL) {
        c->diagnostics.add_backtrace(c->diagnostics.backtrace_context);
    }
    for (const struct source *file = span.source; file->naming != NULL;
         file = file->named_at.source) {
        diagnose_note(c, file->named_at, "%s here", file->naming);
    }
    latest(c)->closing_notes = latest(c)->diagnostic.notes.count;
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
    if (diagnose_was_kept(c)) {
        diagnose_hint(c, "--lenient %s%s", diagnostic_table[code].leniency,
                      c->options->lenient ? "" : " and carries on");
        latest(c)->closing_notes++;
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

void diagnose_visit_errors(struct compilation *c,
                           void (*visit)(struct compilation *c, struct span span,
                                         const char *message)) {
    for (size_t i = 0; i < c->diagnostics.list.count; i++) {
        const struct pending_diagnostic *pending = &c->diagnostics.list.items[i];
        if (pending->is_true_error) {
            visit(c, pending->span, pending->diagnostic.remark.message);
        }
    }
}

/* ---- Handing them over ---- */

static int nesting_of(struct span span) {
    int nesting = 0;
    for (; span.source->named_at.source != NULL; span = span.source->named_at) {
        nesting++;
    }
    return nesting;
}

/* A file's text counts as standing just after the place that names it. */
static int compare_places(struct span a, struct span b) {
    int deeper = nesting_of(a) - nesting_of(b);
    for (int excess = deeper; a.source != b.source; excess -= (excess > 0) - (excess < 0)) {
        a = excess >= 0 ? a.source->named_at : a;
        b = excess <= 0 ? b.source->named_at : b;
    }
    return a.start != b.start ? (a.start < b.start ? -1 : 1) : deeper;
}

static int by_place(const void *left, const void *right) {
    const struct pending_diagnostic *a = left;
    const struct pending_diagnostic *b = right;
    int order = compare_places(a->span, b->span);
    order = order != 0 ? order : (int)a->diagnostic.code - (int)b->diagnostic.code;
    return order != 0 ? order : strcmp(a->diagnostic.remark.message, b->diagnostic.remark.message);
}

/* Tells the last warning of each code how many of its kind were not kept. */
static void mention_unshown(struct compilation *c) {
    struct diagnostics *all = &c->diagnostics;
    for (size_t i = all->list.count; i-- > 0;) {
        struct pending_diagnostic *pending = &all->list.items[i];
        size_t *count = &all->warnings_of[pending->diagnostic.code];
        if (*count > WARNINGS_OF_ONE_CODE) {
            const char *message = heap_format(&c->heap, "%zu more like this are not shown",
                                              *count - WARNINGS_OF_ONE_CODE);
            add_note(c, pending, hint_for(pending, message));
            *count = 0;
        }
    }
}

void diagnose_flush(struct compilation *c) {
    struct diagnostics *all = &c->diagnostics;
    if (all->list.count > 0) {
        qsort(all->list.items, all->list.count, sizeof *all->list.items, by_place);
    }
    mention_unshown(c);
    for (size_t i = 0; i < all->list.count; i++) {
        c->host->sink.report(c->host->sink.context, &all->list.items[i].diagnostic);
    }
}
