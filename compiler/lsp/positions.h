/* The protocol's positions: a line and a count of UTF-16 units in it, both from 0. A line ends with
 * LF, CRLF or CR. */
#ifndef COMPILER_LSP_POSITIONS_H
#define COMPILER_LSP_POSITIONS_H

#include "compiler/base/heap.h"
#include "compiler/lsp/protocol.h"

#include <stdint.h>

struct lsp_position {
    uint32_t line;
    uint32_t character;
};

/* Turns a text's offsets into positions, each in constant time. */
struct position_map {
    const char *text; /* followed by a NUL */
    size_t size;
    struct lsp_position *checkpoints;
};

struct position_map position_map_of(struct heap *heap, const char *text, size_t size);

/* Offsets past the text stand for its end. */
json_t *position_map_range(const struct position_map *map, size_t start, size_t end);

/* A TextEdit. It takes over the replacement. */
json_t *position_map_edit(const struct position_map *map, size_t start, size_t end,
                          json_t *replacement);

json_t *position_range(struct lsp_position start, struct lsp_position end);

uint32_t position_count_units(const char *text, size_t size);

/* A position past its line's end, or the text's, stands for that end. False if it is malformed. */
bool position_to_offset(const char *text, size_t size, const json_t *position, size_t *offset);

#endif
