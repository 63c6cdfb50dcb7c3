#include "compiler/base/source.h"

#include <string.h>

enum {
    CHECKPOINT_BYTES = 256
};

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Without a byte order mark, wide text shows as a NUL in every other byte. */
bool source_is_wide(const struct source *source) {
    const char *text = source->text;
    return starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF") ||
           (source->size >= 4 && (text[0] == 0) != (text[1] == 0) &&
            (text[0] == 0 ? text[2] : text[3]) == 0);
}

static inline uint32_t count_newlines(const char *text, size_t size) {
    uint32_t count = 0;
    for (const char *end = text + size;
         (text = memchr(text, '\n', (size_t)(end - text))) != NULL;) {
        text++;
        count++;
    }
    return count;
}

/* The position that follows `size` bytes of text. */
static struct position advance(struct position position, const char *text, size_t size) {
    const char *last_newline = memrchr(text, '\n', size);
    const char *line = last_newline == NULL ? text : last_newline + 1;
    if (last_newline != NULL) {
        position = (struct position){position.line + count_newlines(text, size), 1};
    }
    for (; line < text + size; line++) {
        position.column += (*line & 0xC0) != 0x80;
    }
    return position;
}

static void index_lines(struct heap *heap, struct source *source) {
    size_t count = source->size / CHECKPOINT_BYTES + 1;
    struct position *checkpoints = heap_resize(heap, NULL, count, sizeof *checkpoints);
    checkpoints[0] = (struct position){1, 1};
    for (size_t i = 1; i < count; i++) {
        checkpoints[i] = advance(checkpoints[i - 1], source->text + (i - 1) * CHECKPOINT_BYTES,
                                 CHECKPOINT_BYTES);
    }
    source->checkpoints = checkpoints;
}

bool source_normalize(struct heap *heap, struct source *source) {
    if (source->checkpoints != NULL) {
        return true;
    }
    if (source_is_wide(source)) {
        return false;
    }
    if (starts_with(source->text, "\xEF\xBB\xBF")) {
        source->size -= 3;
        memmove(source->text, source->text + 3, (size_t)source->size + 1);
    }
    if (memchr(source->text, '\n', source->size) == NULL) {
        for (uint32_t i = 0; i < source->size; i++) {
            if (source->text[i] == '\r') {
                source->text[i] = '\n';
            }
        }
    }
    index_lines(heap, source);
    return true;
}

void source_discard(struct source *source) {
    heap_free(source->text);
    heap_free(source->checkpoints);
    *source = (struct source){
        .name = source->name, .named_at = source->named_at, .naming = source->naming};
}

uint32_t source_line(const struct source *source, uint32_t offset) {
    uint32_t beyond = offset % CHECKPOINT_BYTES;
    return source->checkpoints[offset / CHECKPOINT_BYTES].line +
           count_newlines(source->text + offset - beyond, beyond);
}

uint32_t line_cursor_move(struct line_cursor *cursor, struct span span) {
    uint32_t ahead = span.start - cursor->offset;
    cursor->line = span.source == cursor->source && ahead < CHECKPOINT_BYTES
                       ? cursor->line + count_newlines(span_text(span) - ahead, ahead)
                       : source_line(span.source, span.start);
    cursor->source = span.source;
    cursor->offset = span.start;
    return cursor->line;
}

struct position source_position(const struct source *source, uint32_t offset) {
    uint32_t beyond = offset % CHECKPOINT_BYTES;
    return advance(source->checkpoints[offset / CHECKPOINT_BYTES], source->text + offset - beyond,
                   beyond);
}

size_t source_blank_size(const char *text) {
    if (*text == ' ' || (*text >= '\t' && *text <= '\r') || *text == '\x1A') {
        return 1;
    }
    if ((unsigned char)*text < 0x80) {
        return 0;
    }
    return starts_with(text, "\xC2\xA0") ? 2 : starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
}

uint32_t source_skip_blanks(const struct source *source, uint32_t offset) {
    for (size_t size = 1; size > 0; offset += (uint32_t)size) {
        const char *at = source->text + offset;
        if (*at == '#') {
            const char *end = memchr(at, '\n', source->size - offset);
            size = end == NULL ? source->size - offset : (size_t)(end - at);
        } else {
            size = source_blank_size(at);
        }
    }
    return offset;
}
