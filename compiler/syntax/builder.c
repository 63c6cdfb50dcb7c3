#include "compiler/syntax/builder.h"

#include <string.h>

static inline struct open_syntax push_cell(struct syntax_builder *b, enum syntax_kind kind,
                                           uint32_t start) {
    struct open_syntax node = {b->tree->cells.count, start, start - b->previous_start};
    HEAP_PUSH(b->heap, &b->tree->cells, (union syntax_cell){.kind = (uint8_t)kind});
    return node;
}

/* Only a long node moves its descendants, and each of those moves once for each level above it. */
static __attribute__((noinline)) void widen(struct syntax_builder *b, struct open_syntax node,
                                            uint32_t size, uint32_t inner_cells) {
    HEAP_RESERVE(b->heap, &b->tree->cells, SYNTAX_WIDE_WORDS);
    b->tree->cells.count += SYNTAX_WIDE_WORDS;
    union syntax_cell *cell = &b->tree->cells.items[node.cell];
    memmove(cell + 1 + SYNTAX_WIDE_WORDS, cell + 1, inner_cells * sizeof *cell);
    cell->inner_cells = SYNTAX_WIDE;
    cell[1].word = node.offset;
    cell[2].word = size;
    cell[3].word = inner_cells;
}

static inline void fill_cell(struct syntax_builder *b, struct open_syntax node, uint32_t end) {
    uint32_t size = end - node.start;
    uint32_t inner_cells = (uint32_t)(b->tree->cells.count - node.cell - 1);
    if (node.offset > UINT8_MAX || size > UINT8_MAX || inner_cells >= SYNTAX_WIDE) {
        widen(b, node, size, inner_cells);
    } else {
        union syntax_cell *cell = &b->tree->cells.items[node.cell];
        cell->offset = (uint8_t)node.offset;
        cell->size = (uint8_t)size;
        cell->inner_cells = (uint8_t)inner_cells;
    }
    b->previous_start = node.start;
}

void syntax_open(struct syntax_builder *b, enum syntax_kind kind, uint32_t start) {
    HEAP_PUSH(b->heap, &b->open, push_cell(b, kind, start));
    b->previous_start = start;
}

void syntax_close(struct syntax_builder *b, uint32_t end) {
    fill_cell(b, b->open.items[--b->open.count], end);
}

static __attribute__((noinline)) void add_any_leaf(struct syntax_builder *b, enum syntax_kind kind,
                                                   struct span span) {
    struct open_syntax node = push_cell(b, kind, span.start);
    if (kind == SYNTAX_REFERENCE) {
        HEAP_PUSH(b->heap, &b->tree->cells,
                  (union syntax_cell){.word = b->tree->reference_count++});
    }
    fill_cell(b, node, span.end);
}

/* Nearly every leaf is one cell, for which there is room. */
void syntax_add(struct syntax_builder *b, enum syntax_kind kind, struct span span) {
    struct syntax_tree *tree = b->tree;
    uint32_t offset = span.start - b->previous_start;
    if ((offset | span_size(span)) > UINT8_MAX || kind == SYNTAX_REFERENCE ||
        tree->cells.count == tree->cells.capacity) {
        add_any_leaf(b, kind, span);
        return;
    }
    b->previous_start = span.start;
    tree->cells.items[tree->cells.count++] = (union syntax_cell){
        .kind = (uint8_t)kind, .offset = (uint8_t)offset, .size = (uint8_t)span_size(span)};
}

struct syntax_builder syntax_begin(struct heap *heap, struct syntax_tree *tree) {
    struct syntax_builder builder = {.heap = heap, .tree = tree};
    syntax_open(&builder, SYNTAX_FILE, 0);
    return builder;
}

void syntax_finish(struct syntax_builder *b) {
    while (b->open.count > 0) {
        syntax_close(b, b->tree->source->size);
    }
    HEAP_DISCARD(&b->open);
}

struct syntax syntax_innermost(const struct syntax_builder *b, uint32_t end) {
    const struct open_syntax *node = &b->open.items[b->open.count - 1];
    const union syntax_cell *cells = b->tree->cells.items;
    const union syntax_cell *last = cells + b->tree->cells.count;
    return (struct syntax){cells[node->cell].kind,
                           {b->tree->source, node->start, end},
                           cells + node->cell + 1,
                           last,
                           last};
}

void syntax_spoil(struct syntax_builder *b) {
    b->tree->cells.items[b->open.items[b->open.count - 1].cell].kind = SYNTAX_ERROR;
}

void syntax_excuse(struct syntax_builder *b, struct span name) {
    HEAP_PUSH(b->heap, &b->tree->losses.names, name);
}
