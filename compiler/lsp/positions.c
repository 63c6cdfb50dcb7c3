#include "compiler/lsp/positions.h"

enum {
    CHECKPOINT_BYTES = 128
};

/* Of the character that a byte starts. */
static uint32_t units_of(char byte) {
    return (byte & 0xC0) == 0x80 ? 0 : (unsigned char)byte >= 0xF0 ? 2 : 1;
}

static bool ends_line(const char *at) {
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

static struct lsp_position advance(struct lsp_position position, const char *text, size_t size) {
    for (const char *end = text + size; text < end; text++) {
        position.character += units_of(*text);
        if (ends_line(text)) {
            position = (struct lsp_position){position.line + 1, 0};
        }
    }
    return position;
}

uint32_t position_count_units(const char *text, size_t size) {
    uint32_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += units_of(text[i]);
    }
    return count;
}

struct position_map position_map_of(struct heap *heap, const char *text, size_t size) {
    size_t count = size / CHECKPOINT_BYTES + 1;
    struct lsp_position *checkpoints = heap_filled(heap, count, sizeof *checkpoints, 0);
    for (size_t i = 1; i < count; i++) {
        checkpoints[i] =
            advance(checkpoints[i - 1], text + (i - 1) * CHECKPOINT_BYTES, CHECKPOINT_BYTES);
    }
    return (struct position_map){text, size, checkpoints};
}

static struct lsp_position position_at(const struct position_map *map, size_t offset) {
    offset = offset < map->size ? offset : map->size;
    size_t beyond = offset % CHECKPOINT_BYTES;
    return advance(map->checkpoints[offset / CHECKPOINT_BYTES], map->text + offset - beyond,
                   beyond);
}

static json_t *position_json(struct lsp_position position) {
    return json_pack("{sI sI}", "line", (json_int_t)position.line, "character",
                     (json_int_t)position.character);
}

json_t *position_range(struct lsp_position start, struct lsp_position end) {
    return json_pack("{so so}", "start", position_json(start), "end", position_json(end));
}

json_t *position_map_range(const struct position_map *map, size_t start, size_t end) {
    return position_range(position_at(map, start), position_at(map, end));
}

json_t *position_map_edit(const struct position_map *map, size_t start, size_t end,
                          json_t *replacement) {
    return json_pack("{so so}", "range", position_map_range(map, start, end), "newText",
                     replacement);
}

bool position_to_offset(const char *text, size_t size, const json_t *position, size_t *offset) {
    json_int_t lines = -1;
    json_int_t units = -1;
    json_unpack((json_t *)position, "{sI sI}", "line", &lines, "character", &units);
    size_t at = 0;
    for (json_int_t line = 0; line < lines && at < size; at++) {
        line += ends_line(text + at);
    }
    for (json_int_t unit = 0; at < size && text[at] != '\n' && text[at] != '\r'; at++) {
        unit += units_of(text[at]);
        if (unit > units) {
            break;
        }
    }
    *offset = at;
    return lines >= 0 && units >= 0;
}
