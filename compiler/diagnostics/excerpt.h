/* Copies pieces of a source, to show in messages. */
#ifndef COMPILER_DIAGNOSTICS_EXCERPT_H
#define COMPILER_DIAGNOSTICS_EXCERPT_H

#include "compiler/diagnostics/diagnostic.h"

/* A message with a span's place and line. The message is not copied. */
struct remark remark_at(struct span span, const char *message);

/* The start of a span's text, short enough for a message. */
struct quotation {
    char text[72];
};

struct quotation quotation_of(struct span span);

/* Valid until the end of the expression that holds it. */
#define QUOTE(span) (quotation_of(span).text)

/* All of a span's text, for "%.*s". */
#define SPAN_ARGUMENTS(span) (int)span_size(span), span_text(span)

#endif
