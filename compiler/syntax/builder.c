#include "compiler/syntax/builder.h"

#include <string.h>

/* Only a long node moves its descendants, and each of those moves once for each level above it. */
void syntax_widen(struct syntax_builder *b, const struct open_syntax *node, uint32_t size) {
    size_t inner_cells = b->tree->cells.count - node->cell - 1;
    HEAP_RESERVE(b->heap, &b->tree->cells, SYNTAX_WIDE_WORDS);
    b->tree->cells.count += SYNTAX_WIDE_WORDS;
    union syntax_cell *cell = &b->tree->cells.items[node->cell];
    memmove(cell + 1 + SYNTAX_WIDE_WORDS, cell + 1, inner_cells * sizeof *cell);
    cell->inner_cells = SYNTAX_WIDE;
    cell[1].word = node->offset;
    cell[2].word = size;
    cell[3].word = (uint32_t)inner_cells;
}

void syntax_add_any(struct syntax_builder *b, enum syntax_kind kind, struct span span) {
    syntax_open(b, kind, span.start);
    if (kind == SYNTAX_REFERENCE) {
        HEAP_PUSH(b->heap, &b->tree->cells,
                  (union syntax_cell){.word = b->tree->reference_count++});
    }
    syntax_close(b, span.end);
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
