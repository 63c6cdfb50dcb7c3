/* A scene that is parsed and resolved, with its imports, to answer questions about its text. */
#ifndef COMPILER_LSP_ANALYSIS_H
#define COMPILER_LSP_ANALYSIS_H

#include "compiler/compilation.h"
#include "compiler/lsp/positions.h"
#include "compiler/lsp/workspace.h"
#include "compiler/resolve/program.h"

/* It must stay where it is. Its heap also holds whatever is made from it. */
struct analysis {
    struct compilation c;
    struct compile_options options;
    struct compile_host host;
    struct workspace_reading reading;
    struct source source;
    struct program program;
};

/* Gives 0, or the reader's failure. Text that is no scene yet counts as an empty one. The
 * diagnostics wait in the compilation. Either way the caller ends it. */
int analysis_begin(struct analysis *a, const struct workspace *workspace, const char *path,
                   jmp_buf *escape);
void analysis_end(struct analysis *a);

/* Hands the diagnostics over. */
void analysis_report(struct analysis *a, struct diagnostic_sink sink);

static inline const struct module *analysis_scene(const struct analysis *a) {
    return program_scene(&a->program);
}

/* The positions in one of its files, as the client counts them. */
struct position_map analysis_map(struct analysis *a, const struct source *source);

/* ---- Finding nodes ---- */

/* The nodes that hold an offset, from the file inwards. */
struct ancestry {
    struct heap *heap;
    ARRAY(struct syntax) nodes; /* those past `depth` only speed up the next move */
    size_t depth;
};

struct ancestry ancestry_of(struct heap *heap, const struct module *module, uint32_t offset);

/* Goes on to a later offset. All the moves together cost one pass over the tree. */
void ancestry_move(struct ancestry *ancestry, uint32_t offset);

/* 0 is the innermost. Past the file, the kind is SYNTAX_NONE. */
static inline struct syntax ancestor(const struct ancestry *ancestry, size_t steps) {
    return steps < ancestry->depth ? ancestry->nodes.items[ancestry->depth - 1 - steps]
                                   : (struct syntax){0};
}

/* The bracket that opens at an offset. If the tree has none there, the kind is SYNTAX_NONE. */
struct syntax bracket_at(struct heap *heap, const struct module *module, uint32_t offset);

/* A node's kind or, if a mistake has spoilt it, what it was meant to be. */
enum syntax_kind intended_kind(const struct syntax *node, enum syntax_kind parent);

static inline bool spans_match(struct span a, struct span b) {
    return span_size(a) == span_size(b) && memcmp(span_text(a), span_text(b), span_size(a)) == 0;
}

#endif
