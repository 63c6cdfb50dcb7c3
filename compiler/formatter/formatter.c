#include "compiler/formatter/formatter.h"

#include "compiler/formatter/layouts.h"
#include "compiler/parse.h"
#include "compiler/scd/additions.h"
#include "compiler/syntax/words.h"
#include "format/limits.h"

#include <stdlib.h>
#include <string.h>

/* What must outlast an escape. */
struct job {
    struct compilation c;
    struct additions additions;
    struct source source;
    struct printer printer;
    const char *saved; /* the parser mends its own copy */
    size_t saved_size;
};

/* The first line's end stands for them all. */
static const char *line_end_of(const char *text, size_t size) {
    const char *feed = memchr(text, '\n', size);
    if (feed == NULL) {
        return memchr(text, '\r', size) == NULL ? "\n" : "\r";
    }
    return feed > text && feed[-1] == '\r' ? "\r\n" : "\n";
}

/* A scanner may cut a word of another encoding in two, and a space must not come between them. */
/* NOLINTNEXTLINE(misc-no-recursion): the parsers limit a tree's depth */
static bool names_are_utf8(struct compilation *c, const struct syntax *node) {
    if (node->kind == SYNTAX_NAME || node->kind == SYNTAX_REFERENCE) {
        return !word_refuse_encoding(c, node->span);
    }
    for (struct syntax child = syntax_children(node); syntax_next(&child);) {
        if (!names_are_utf8(c, &child)) {
            return false;
        }
    }
    return true;
}

static void print_tree(struct job *job, const struct syntax_tree *tree) {
    struct printer *p = &job->printer;
    struct syntax root = syntax_root(tree);
    if (!names_are_utf8(&job->c, &root)) {
        return;
    }
    /* What the parser dropped from the start is the byte order mark. */
    printer_begin(p, &job->c.heap, &job->source, line_end_of(job->saved, job->saved_size),
                  job->source.size < job->saved_size);
    (tree->language == LANGUAGE_SCD ? lay_out_scd : lay_out_cs4451)(p, &root);
    printer_finish(p);
    if (p->is_too_long) {
        diagnose(&job->c, DIAG_LIMIT, span_of_file(&job->source),
                 "formatted, this file would be longer than the limit of %d bytes",
                 LIMIT_SOURCE_BYTES);
    }
}

static void parse_and_print(struct job *job) {
    struct source *source = &job->source;
    if (source->text == NULL) {
        source->text = heap_resize(&job->c.heap, NULL, job->saved_size + 1, 1);
        source->size = (uint32_t)job->saved_size;
        *(char *)mempcpy(source->text, job->saved, job->saved_size) = '\0';
    }
    struct syntax_tree tree = {0};
    if (parse_scene(&job->c, source, &tree) && !job->c.diagnostics.broken) {
        print_tree(job, &tree);
    }
    syntax_discard(&tree);
}

static struct formatted attempt(struct job *job) {
    job->c.diagnostics = (struct diagnostics){0};
    switch (setjmp(*job->c.heap.escape)) {
    case 0:
        parse_and_print(job);
        return (struct formatted){.outcome =
                                      job->c.diagnostics.broken ? FORMATTED_FAULTY : FORMATTED};
    case ESCAPE_TOO_MANY_ERRORS:
        return (struct formatted){.outcome = FORMATTED_TOO_MANY_ERRORS};
    default:
        job->c.diagnostics = (struct diagnostics){0};
        return (struct formatted){.outcome = FORMATTED_OUT_OF_MEMORY};
    }
}

static struct formatted copy_out(const struct printer *p) {
    char *text = malloc(p->text.count + 1);
    if (text == NULL) {
        return (struct formatted){.outcome = FORMATTED_OUT_OF_MEMORY};
    }
    *(char *)mempcpy(text, p->text.items, p->text.count) = '\0';
    return (struct formatted){FORMATTED, text, p->text.count};
}

struct formatted format_scene(const char *name, const char *text, size_t size,
                              const struct compile_options *options,
                              const struct diagnostic_sink *sink) {
    jmp_buf escape;
    const struct compile_options quiet = {
        .lenient = options->lenient, .max_errors = options->max_errors, .no_warnings = true};
    const struct compile_host host = {.sink = sink == NULL ? (struct diagnostic_sink){0} : *sink};
    struct job job = {.c = {.options = &quiet, .host = &host, .heap.escape = &escape},
                      .source.name = name,
                      .saved = text,
                      .saved_size = size};
    job.c.additions = options->lenient ? &job.additions : NULL;
    struct formatted result = attempt(&job);
    while (job.c.diagnostics.broken && additions_retry(&job.c)) {
        result = attempt(&job);
    }
    if (result.outcome == FORMATTED) {
        result = copy_out(&job.printer);
    } else if (sink != NULL) {
        diagnose_flush(&job.c); /* with no warnings to count, it allocates nothing */
    }
    heap_release(&job.c.heap);
    return result;
}
