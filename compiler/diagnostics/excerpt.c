#include "compiler/diagnostics/excerpt.h"

#include <string.h>

enum {
    CONTEXT_BYTES = 48 /* kept on each side of the caret when a line is clipped */
};

static bool continues_character(char byte) {
    return (byte & 0xC0) == 0x80;
}

/* Steps back to the start of the character that `offset` is in, but not past `floor`. */
static uint32_t character_start(const char *text, uint32_t offset, uint32_t floor) {
    for (int i = 0; i < 3 && offset > floor && continues_character(text[offset]); i++) {
        offset--;
    }
    return offset;
}

static bool ends_line(const struct source *source, uint32_t offset) {
    const char *at = source->text + offset;
    return offset == source->size || *at == '\n' || (*at == '\r' && at[1] == '\n');
}

/* Looks no further than an excerpt could reach, so that a long line costs nothing. */
static struct excerpt excerpt_at(struct span span) {
    const struct source *source = span.source;
    struct span shown = span_prefix(span, 0);
    while (shown.start > 0 && source->text[shown.start - 1] != '\n' &&
           span.start - shown.start <= EXCERPT_BYTES) {
        shown.start--;
    }
    while (!ends_line(source, shown.end) && shown.end - span.start <= EXCERPT_BYTES) {
        shown.end++;
    }
    struct excerpt excerpt = {0};
    if (span_size(shown) > EXCERPT_BYTES) {
        struct span line = shown;
        if (span.start - line.start > CONTEXT_BYTES) {
            shown.start = character_start(source->text, span.start - CONTEXT_BYTES, line.start);
        }
        if (line.end - span.start > CONTEXT_BYTES) {
            shown.end = character_start(source->text, span.start + CONTEXT_BYTES, span.start);
        }
        excerpt.clipped_before = shown.start > line.start;
        excerpt.clipped_after = shown.end < line.end;
    }
    excerpt.size = span_size(shown);
    excerpt.mark.start = span.start - shown.start;
    excerpt.mark.end = (span.end < shown.end ? span.end : shown.end) - shown.start;
    memcpy(excerpt.text, source->text + shown.start, excerpt.size);
    return excerpt;
}

struct remark remark_at(struct span span, const char *message) {
    struct remark remark = {message, span.source->name, {1, 1}, .end_column = 1};
    if (span.source->text != NULL) {
        remark.position = source_position(span.source, span.start);
        remark.bytes = (struct byte_range){span.start, span.end};
        remark.excerpt = excerpt_at(span);
        remark.has_excerpt = remark.excerpt.size > 0;
        uint32_t end = span.start + remark.excerpt.mark.end - remark.excerpt.mark.start;
        remark.end_column = source_position(span.source, end).column;
    }
    return remark;
}

struct quotation quotation_of(struct span span) {
    struct quotation quotation = {{0}};
    const char *text = span_text(span);
    uint32_t room = sizeof quotation.text - sizeof "...";
    uint32_t size = 0;
    while (size < span_size(span) && size < room && !ends_line(span.source, span.start + size)) {
        size++;
    }
    size = size == room ? character_start(text, size, 0) : size;
    for (uint32_t i = 0; i < size; i++) {
        quotation.text[i] = (char)(text[i] == '\0' ? '?' : text[i]);
    }
    if (size < span_size(span)) {
        memcpy(quotation.text + size, "...", sizeof "...");
    }
    return quotation;
}
