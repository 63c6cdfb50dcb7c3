/* Collects a compilation's diagnostics, to give them to its sink in the order of the source. */
#ifndef COMPILER_DIAGNOSTICS_DIAGNOSE_H
#define COMPILER_DIAGNOSTICS_DIAGNOSE_H

#include "compiler/base/index.h"
#include "compiler/diagnostics/excerpt.h"
#include "compiler/diagnostics/suggest.h"

struct compilation;

struct diagnostics {
    ARRAY(struct pending_diagnostic) list;
    size_t errors; /* counting those that -Werror made */
    bool broken;   /* there is a true error, so a stage's result may have holes */
    bool muted;    /* the last diagnostic was not kept, and nor are its notes */
    bool silenced; /* nothing is kept or counted, while a parse is only being tried */
    size_t warnings_of[DIAG_CODE_COUNT];

    /* Set while one piece of text may be worked through many times. Each code is then given once
     * for each span, and this adds notes of how the work got there. */
    void (*add_backtrace)(void *context);
    void *backtrace_context;
    ARRAY(struct given_diagnostic) given;
    struct index given_index;
};

#define PRINTF_AT(position) __attribute__((format(printf, position, (position) + 1)))

/* Past the limit of errors, it leaves by the heap's escape. */
PRINTF_AT(4)
void diagnose(struct compilation *c, enum diagnostic_code code, struct span span,
              const char *format, ...);

/* An error that --lenient turns into a warning. */
PRINTF_AT(4)
void diagnose_leniently(struct compilation *c, enum diagnostic_code code, struct span span,
                        const char *format, ...);

/* Adds a note, with its own place, to the last diagnostic. */
PRINTF_AT(3) void diagnose_note(struct compilation *c, struct span span, const char *format, ...);

/* Adds a note at the last diagnostic's own place. */
PRINTF_AT(2) void diagnose_hint(struct compilation *c, const char *format, ...);

/* Gives the last diagnostic a fix, which replaces a span in its own file. */
PRINTF_AT(3) void diagnose_fix(struct compilation *c, struct span span, const char *format, ...);

/* Adds "did you mean" to the last diagnostic, if a candidate was near enough. Its fix replaces the
 * word where that last stands in the diagnostic's span. */
bool diagnose_suggestion(struct compilation *c, const struct suggestion *suggestion);

/* Whether the last diagnostic will be shown, and so is worth the work of a note. */
bool diagnose_was_kept(const struct compilation *c);

/* Adds a last note to the first diagnostic with a code. False if there is none. */
bool diagnose_amend(struct compilation *c, enum diagnostic_code code, const char *message);

/* Calls `visit` with the place and the message of each true error so far. */
void diagnose_visit_errors(struct compilation *c,
                           void (*visit)(struct compilation *c, struct span span,
                                         const char *message));

/* Gives what has been collected to the sink. */
void diagnose_flush(struct compilation *c);

/* A fault that a generated file may repeat a million times: reported once, with a count. */
struct tally {
    size_t count;
    struct span first;
};

static inline void tally_add(struct tally *tally, struct span span) {
    if (tally->count++ == 0) {
        tally->first = span;
    }
}

void diagnose_tally(struct compilation *c, enum diagnostic_code code, const struct tally *tally,
                    const char *message);

static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

#endif
