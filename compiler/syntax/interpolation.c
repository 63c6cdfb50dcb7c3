#include "compiler/syntax/interpolation.h"

#include "common/text.h"
#include "format/limits.h"

#include <stdlib.h>
#include <string.h>

/* Reads what follows the colon, up to the closing brace. */
static void read_decimals(struct piece *piece, const char *colon, const char *brace) {
    const char *digits = colon + 1 + strspn(colon + 1, " ");
    size_t size = strspn(digits, "0123456789");
    long decimals = strtol(digits, NULL, 10);
    if (size == 0 || digits + size + strspn(digits + size, " ") != brace ||
        decimals > LIMIT_TEXT_DECIMALS) {
        piece->kind = PIECE_BAD_DECIMALS;
        return;
    }
    piece->decimals = (int)decimals;
    piece->expression_end -= (uint32_t)(brace - colon);
}

static void read_value(struct piece *piece, struct span rest) {
    const char *text = span_text(rest);
    const char *brace = memchr(text, '}', span_size(rest));
    if (brace == NULL) {
        *piece = (struct piece){PIECE_UNCLOSED, .span = rest};
        return;
    }
    struct span braces = span_prefix(rest, (uint32_t)(brace - text) + 1);
    const char *colon = memchr(text, ':', span_size(braces));
    *piece = (struct piece){PIECE_VALUE, braces, .expression_end = braces.end, .decimals = -1};
    if (colon != NULL) {
        read_decimals(piece, colon, brace);
    }
}

static void read_character(struct piece *piece, struct span rest) {
    const char *text = span_text(rest);
    bool is_escape = *text == '\\';
    *piece = (struct piece){PIECE_CHARACTER, .span = span_prefix(rest, is_escape)};
    size_t size = text_decode(text + is_escape, span_size(rest), &piece->character);
    piece->span.end += (uint32_t)size;
    if (piece->character == TEXT_INVALID && size == 1) {
        piece->kind = PIECE_BAD_ENCODING;
    } else if (is_escape && text[1] == 'n') {
        piece->character = '\n';
    } else if (is_escape && (piece->span.end > rest.end || text[1] == '\0' ||
                             strchr("\"\\{}", text[1]) == NULL)) {
        piece->kind = PIECE_BAD_ESCAPE;
    }
}

bool piece_next(struct piece *piece, struct span string) {
    struct span rest = {string.source, piece->span.end, string.end - 1};
    if (rest.start >= rest.end) {
        return false;
    }
    (*span_text(rest) == '{' ? read_value : read_character)(piece, rest);
    return true;
}
