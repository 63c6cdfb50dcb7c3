#include "common/text.h"

#include <locale.h>
#include <stdarg.h>
#include <string.h>
#include <wchar.h>

void text_init(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
}

size_t text_decode(const char *text, size_t size, uint32_t *character) {
    *character = (unsigned char)text[0];
    if (*character < 0x80) {
        return 1;
    }
    mbstate_t state = {0};
    wchar_t wide = 0;
    size_t length = mbrtowc(&wide, text, size, &state);
    bool valid = length <= 4 && wide <= 0x10FFFF;
    *character = valid ? (uint32_t)wide : TEXT_INVALID;
    return valid ? length : 1;
}

bool text_is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character <= 0x9F) || character == 0x200B ||
           character == 0x200E || character == 0x200F ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2060 && character <= 0x2069);
}

void text_write_plain(FILE *stream, const char *text, size_t size) {
    for (size_t at = 0, length = 0; at < size; at += length) {
        uint32_t character = 0;
        length = text_decode(text + at, size - at, &character);
        if (character == TEXT_INVALID && length == 1) {
            fprintf(stream, "<%02X>", (unsigned char)text[at]);
        } else if (text_is_control(character)) {
            fprintf(stream, "<U+%04X>", character);
        } else {
            fwrite(text + at, 1, length, stream);
        }
    }
}

void text_write_json(FILE *stream, const char *text) {
    size_t size = strlen(text);
    putc('"', stream);
    for (size_t at = 0, length = 0; at < size; at += length) {
        uint32_t character = 0;
        length = text_decode(text + at, size - at, &character);
        if (character == '"' || character == '\\') {
            fprintf(stream, "\\%c", text[at]);
        } else if (character == TEXT_INVALID || text_is_control(character)) {
            fprintf(stream, "\\u%04x", character);
        } else {
            fwrite(text + at, 1, length, stream);
        }
    }
    putc('"', stream);
}

void text_complain(const char *program, const char *severity, const char *format, ...) {
    char message[8192]; /* room for two paths; allocating could fail when it matters most */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    flockfile(stderr);
    fprintf(stderr, "%s: %s: ", program, severity);
    text_write_plain(stderr, message, strlen(message));
    putc('\n', stderr);
    funlockfile(stderr);
}
