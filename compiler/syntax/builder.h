/* Builds a syntax tree from left to right: a parser opens a node, adds its children and closes it.
 */
#ifndef COMPILER_SYNTAX_BUILDER_H
#define COMPILER_SYNTAX_BUILDER_H

#include "compiler/syntax/tree.h"

struct open_syntax {
    size_t cell;
    uint32_t start;
    uint32_t offset;
};

struct syntax_builder {
    struct heap *heap;
    struct syntax_tree *tree;
    ARRAY(struct open_syntax) open;
    uint32_t previous_start; /* from which the next node's offset counts */
};

/* Opens the node for the whole file, and closes it with any others that are still open. */
struct syntax_builder syntax_begin(struct heap *heap, struct syntax_tree *tree);
void syntax_finish(struct syntax_builder *builder);

void syntax_open(struct syntax_builder *builder, enum syntax_kind kind, uint32_t start);
void syntax_close(struct syntax_builder *builder, uint32_t end);

/* Adds a node with no children. */
void syntax_add(struct syntax_builder *builder, enum syntax_kind kind, struct span span);

/* The innermost open node, as if it ended at `end`. It lasts until the next change. */
struct syntax syntax_innermost(const struct syntax_builder *builder, uint32_t end);

/* Makes the innermost open node a SYNTAX_ERROR. */
void syntax_spoil(struct syntax_builder *builder);

/* Notes that text which could not be read may have defined a name. */
void syntax_excuse(struct syntax_builder *builder, struct span name);

#endif
