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

/* The rare cases of the three functions below, which are most of a parser's work. */
void syntax_widen(struct syntax_builder *builder, const struct open_syntax *node, uint32_t size);
void syntax_add_any(struct syntax_builder *builder, enum syntax_kind kind, struct span span);

static inline void syntax_open(struct syntax_builder *b, enum syntax_kind kind, uint32_t start) {
    HEAP_PUSH(b->heap, &b->open,
              (struct open_syntax){b->tree->cells.count, start, start - b->previous_start});
    HEAP_PUSH(b->heap, &b->tree->cells, (union syntax_cell){.kind = (uint8_t)kind});
    b->previous_start = start;
}

static inline void syntax_close(struct syntax_builder *b, uint32_t end) {
    const struct open_syntax *node = &b->open.items[--b->open.count];
    uint32_t size = end - node->start;
    size_t inner_cells = b->tree->cells.count - node->cell - 1;
    b->previous_start = node->start;
    if ((node->offset | size) > UINT8_MAX || inner_cells >= SYNTAX_WIDE) {
        syntax_widen(b, node, size);
        return;
    }
    union syntax_cell *cell = &b->tree->cells.items[node->cell];
    *cell = (union syntax_cell){
        {cell->kind, (uint8_t)node->offset, (uint8_t)size, (uint8_t)inner_cells}};
}

/* Adds a node with no children. */
static inline void syntax_add(struct syntax_builder *b, enum syntax_kind kind, struct span span) {
    struct syntax_tree *tree = b->tree;
    uint32_t offset = span.start - b->previous_start;
    if ((offset | span_size(span)) > UINT8_MAX || kind == SYNTAX_REFERENCE ||
        tree->cells.count == tree->cells.capacity) {
        syntax_add_any(b, kind, span);
        return;
    }
    b->previous_start = span.start;
    tree->cells.items[tree->cells.count++] = (union syntax_cell){
        .kind = (uint8_t)kind, .offset = (uint8_t)offset, .size = (uint8_t)span_size(span)};
}

/* The innermost open node, as if it ended at `end`. It lasts until the next change. */
struct syntax syntax_innermost(const struct syntax_builder *builder, uint32_t end);

/* Makes the innermost open node a SYNTAX_ERROR. */
void syntax_spoil(struct syntax_builder *builder);

/* Notes that text which could not be read may have defined a name. */
void syntax_excuse(struct syntax_builder *builder, struct span name);

#endif
