/* Collects a compilation's diagnostics, to print them in the order of the source. Spans are in the
 * file being read: the scene, or an OBJ file while that is parsed. */
#ifndef COMPILER_DIAGNOSTICS_DIAGNOSE_H
#define COMPILER_DIAGNOSTICS_DIAGNOSE_H

#include "compiler/diagnostics/reporter.h"

struct compilation;

struct diagnostics {
    ARRAY(struct diagnostic) list;
    size_t errors; /* counting those that -Werror made */
    bool broken;   /* there is a true error, so the AST may have holes */
    bool muted;    /* the last diagnostic was not kept, and nor are its notes */
    size_t warnings_of[DIAG_CODE_COUNT];
};

#define PRINTF_AT(position) __attribute__((format(printf, position, (position) + 1)))

/* Past the reporter's limit of errors, it leaves by the heap's escape. */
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

/* Prints what has been collected. */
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

/* The start of a span's text, short enough for a message. */
struct quotation {
    char text[72];
};

struct quotation diagnose_quote(const struct compilation *c, struct span span);

/* Valid until the end of the expression that holds it. */
#define QUOTE(c, span) (diagnose_quote(c, span).text)

static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

#endif
