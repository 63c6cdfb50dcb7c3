#include "compiler/ply/body.h"

#include "compiler/syntax/words.h"

#include <inttypes.h>

static void note_count(const struct ply_body *body, const struct ply_element *element) {
    diagnose_note(body->c, element->count_at, "the header gives the count of '%s' here",
                  QUOTE(element->name));
}

/* The bytes of a record whose lists are empty. */
static uint64_t least_size(const struct ply_header *header, const struct ply_element *element) {
    uint64_t size = 0;
    for (size_t i = 0; i < element->property_count; i++) {
        const struct ply_property *property =
            &header->properties.items[element->first_property + i];
        size += ply_type_size(property->is_list ? property->length_type : property->type);
    }
    return size;
}

static bool has_room_for_counts(const struct ply_body *body) {
    const struct ply_header *header = body->header;
    uint64_t left = header->body_size;
    for (size_t i = 0; i < header->elements.count; i++) {
        const struct ply_element *element = &header->elements.items[i];
        uint64_t size = least_size(header, element);
        if (size > 0 && element->count > left / size) {
            diagnose(body->c, DIAG_BAD_MODEL, element->count_at,
                     "this PLY is cut short, or this count is wrong: there is room for at most "
                     "%" PRIu64 " of '%s'",
                     left / size, QUOTE(element->name));
            return false;
        }
        left -= element->count * size;
    }
    return true;
}

bool ply_body_begin(struct ply_body *body, struct model_reader *reader,
                    const struct ply_header *header) {
    struct source *file = reader->file;
    if (header->encoding == PLY_TEXT) {
        source_normalize(&reader->c->heap, file);
    }
    *body = (struct ply_body){
        reader->c, header, {file, file->size - header->body_size}, .word = reader->whole};
    return header->encoding == PLY_TEXT || has_room_for_counts(body);
}

static bool is_padding(const char *bytes, uint32_t size) {
    while (size > 0 && strchr(" \r\n\x1A", bytes[size - 1]) != NULL) { /* which finds NUL too */
        size--;
    }
    return size == 0;
}

/* Padding and stray text are harmless, but what could be one more record is not. */
static bool has_more_records(struct ply_body *body, uint32_t left) {
    double number = 0;
    if (body->header->encoding == PLY_TEXT) {
        return tokens_find_word(&body->tokens) &&
               tokens_number(&body->tokens, &body->word, &number);
    }
    return !is_padding(body->tokens.source->text + body->tokens.at, left) &&
           (body->element == NULL || left >= least_size(body->header, body->element));
}

bool ply_body_end(struct ply_body *body) {
    const struct ply_element *last = body->element;
    uint32_t left = body->tokens.source->size - body->tokens.at;
    if (!has_more_records(body, left)) {
        return true;
    }
    diagnose(body->c, DIAG_BAD_MODEL, body->word,
             "this PLY holds more than its header's counts say: %u bytes are left over", left);
    if (last != NULL) {
        note_count(body, last);
    }
    return false;
}

bool ply_refuse_end(struct ply_body *body) {
    const struct ply_element *element = body->element;
    bool is_text = body->header->encoding == PLY_TEXT;
    diagnose(body->c, DIAG_BAD_MODEL, is_text ? tokens_last(body->tokens.source) : body->word,
             "this PLY is cut short, or a count is wrong: it ends after %" PRIu64 " of the %" PRIu64
             " of '%s'",
             body->record, element->count, QUOTE(element->name));
    note_count(body, element);
    return false;
}

bool ply_refuse(struct ply_body *body, enum diagnostic_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *fault = heap_vformat(&body->c->heap, format, arguments);
    va_end(arguments);
    diagnose(body->c, code, body->word, "%s %" PRIu64 " %s", QUOTE(body->element->name),
             body->record, fault);
    heap_free(fault);
    if (code == DIAG_BAD_MODEL || body->header->encoding != PLY_TEXT) {
        diagnose_hint(body->c, "that is counting from 0; check the header's counts and properties");
    }
    return false;
}

/* ---- Text ---- */

bool ply_line_begin(struct ply_body *body) {
    return tokens_find_word(&body->tokens) || ply_refuse_end(body);
}

bool ply_line_is_spent(const struct ply_body *body) {
    struct tokens ahead = body->tokens;
    return span_size(tokens_next_in_line(&ahead)) == 0;
}

bool ply_line_end(struct ply_body *body) {
    struct span word = tokens_next_in_line(&body->tokens);
    if (span_size(word) == 0 || *span_text(word) == '#') {
        tokens_rest_of_line(&body->tokens);
        return true;
    }
    body->word = word;
    return ply_refuse(body, DIAG_BAD_MODEL, "has more numbers than the header gives it");
}

bool ply_read_word(struct ply_body *body, const struct ply_property *property, double *number) {
    if (tokens_number(&body->tokens, &body->word, number)) {
        return true;
    }
    if (body->word.end == body->tokens.source->size ||
        (span_size(body->word) == 0 && !tokens_find_word(&body->tokens))) {
        return ply_refuse_end(body);
    }
    if (span_size(body->word) == 0) {
        return ply_refuse(body, DIAG_BAD_MODEL, "ends where a number for '%s' should be",
                          QUOTE(property->name));
    }
    diagnose(body->c, DIAG_BAD_NUMBER, body->word, "expected a number for '%s', found '%s'",
             QUOTE(property->name), QUOTE(body->word));
    word_explain(body->c, body->word);
    return false;
}
