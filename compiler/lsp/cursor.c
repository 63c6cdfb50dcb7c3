#include "compiler/lsp/cursor.h"

#include <ctype.h>

bool cursor_is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '.' || (byte & 0x80) != 0;
}

struct span cursor_word_at(const struct source *source, uint32_t offset, const char *delimiters) {
    struct span word = {source, offset, offset};
    while (word.start > 0 && strchr(delimiters, source->text[word.start - 1]) == NULL) {
        word.start--;
    }
    word.end += (uint32_t)strcspn(source->text + offset, delimiters);
    return word;
}

uint32_t cursor_line_start(const struct source *source, uint32_t offset) {
    const char *newline = memrchr(source->text, '\n', offset);
    return newline == NULL ? 0 : (uint32_t)(newline - source->text) + 1;
}

bool cursor_is_in_comment(const struct source *source, uint32_t from, uint32_t offset) {
    uint32_t start = cursor_line_start(source, offset);
    start = from > start ? from : start;
    return memchr(source->text + start, '#', offset - start) != NULL;
}

struct cursor cursor_at(struct heap *heap, const struct module *module, uint32_t offset) {
    struct cursor cursor = {module, .offset = offset, .group_start = UINT32_MAX};
    HEAP_PUSH(heap, &cursor.open, (struct open_bracket){.place = SCD_FILE});
    (module->tree.language == LANGUAGE_SCD ? cursor_find_scd_place
                                           : cursor_find_cs4451_place)(heap, &cursor);
    return cursor;
}
