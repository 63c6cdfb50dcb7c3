#include "compiler/obj/words.h"

#include "compiler/base/number.h"
#include "compiler/mesh/polygons.h"

#include <string.h>

/* Where the blanks at the start of a span end. */
static uint32_t skip_blanks(struct span span) {
    for (size_t size = 1; span.start < span.end && size > 0; span.start += (uint32_t)size) {
        size = source_blank_size(span_text(span));
    }
    return span.start;
}

struct span obj_take_word(struct span *rest) {
    struct span word = span_prefix(*rest, 0);
    while (word.end < rest->end && source_blank_size(word.source->text + word.end) == 0) {
        word.end++;
    }
    rest->start = skip_blanks((struct span){word.source, word.end, rest->end});
    return word;
}

static struct span words_of(struct span rest, bool stops_at_comment) {
    struct span words = span_prefix(rest, 0);
    while (span_size(rest) > 0 && !(stops_at_comment && *span_text(rest) == '#')) {
        words.end = obj_take_word(&rest).end;
    }
    return words;
}

struct span obj_rest_of_line(struct span before) {
    const struct source *file = before.source;
    const char *newline = memchr(file->text + before.end, '\n', file->size - before.end);
    struct span rest = {file, before.end,
                        newline == NULL ? file->size : (uint32_t)(newline - file->text)};
    rest.start = skip_blanks(rest);
    return words_of(rest, false);
}

struct span obj_without_comment(struct span rest) {
    return words_of(rest, true);
}

bool obj_word_is_number(struct span word, double *number) {
    const char *text = span_text(word);
    const char *digit = text + (*text == '-' || *text == '+');
    const char *end = NULL;
    digit += *digit == '.';
    if (span_size(word) == 0 || *digit < '0' || *digit > '9') {
        return false;
    }
    *number = number_read(text, &end);
    return end == text + span_size(word) && polygons_can_hold(*number);
}

char *obj_file_name(struct heap *heap, struct span name) {
    const char *text = span_text(name);
    int size = (int)span_size(name);
    bool is_quoted = size >= 2 && text[0] == '"' && text[size - 1] == '"';
    return heap_format(heap, "%.*s", size - 2 * is_quoted, text + is_quoted);
}
