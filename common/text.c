#include "common/text.h"

#include <locale.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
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

/* GitHub's runner obeys a line of a log that holds "##[", or that starts with "::" after blanks.
 * Which characters it takes for blanks, or ignores, is up to Unicode, so the checks below look
 * past all that are not ASCII. */
static bool is_ascii(char byte) {
    return (unsigned char)byte < 0x80;
}

/* Whether the byte at `at` is the bracket of a "##[". */
static bool opens_log_command(const char *text, size_t at) {
    if (text[at] != '[') {
        return false;
    }
    int hashes = 0;
    while (hashes < 2 && at > 0 && (text[at - 1] == '#' || !is_ascii(text[at - 1]))) {
        hashes += text[--at] == '#';
    }
    return hashes == 2;
}

static const char *skip_blanks(const char *text) {
    while (*text == ' ' || !is_ascii(*text)) {
        text++;
    }
    return text;
}

int text_write_character(FILE *stream, const char *text, size_t size, size_t *at) {
    size_t start = *at;
    uint32_t character = 0;
    size_t length = text_decode(text + start, size - start, &character);
    *at += length;
    if (character == TEXT_INVALID && length == 1) {
        return fprintf(stream, "<%02X>", (unsigned char)text[start]);
    }
    if (text_is_control(character) || opens_log_command(text, start)) {
        return fprintf(stream, "<U+%04X>", character);
    }
    fwrite(text + start, 1, length, stream);
    int width = wcwidth((wchar_t)character);
    return width < 0 ? 1 : width;
}

void text_write_plain(FILE *stream, const char *text, size_t size) {
    for (size_t at = 0; at < size;) {
        text_write_character(stream, text, size, &at);
    }
}

void text_write_line_start(FILE *stream, const char *text) {
    const char *first = skip_blanks(text);
    /* After a lone colon, the caller's own text may bring the second. */
    if (*first == ':' && (*skip_blanks(first + 1) == ':' || *skip_blanks(first + 1) == '\0')) {
        text_write_plain(stream, text, (size_t)(first - text));
        fputs("<U+003A>", stream);
        text = first + 1;
    }
    text_write_plain(stream, text, strlen(text));
}

void text_write_markup(FILE *stream, const char *text) {
    for (size_t at = 0, length = 0, size = strlen(text); at < size; at += length) {
        uint32_t character = 0;
        length = text_decode(text + at, size - at, &character);
        if ((character < ' ' && character != '\t') ||
            (character >= TEXT_INVALID && character <= UINT16_MAX)) {
            fprintf(stream, "&#%u;", TEXT_INVALID);
        } else if (length == 1 && strchr("<>&\"'", text[at]) != NULL) {
            fprintf(stream, "&#%u;", character);
        } else {
            fwrite(text + at, 1, length, stream);
        }
    }
}

void text_write_json_part(FILE *stream, const char *text, size_t size) {
    for (size_t at = 0, length = 0; at < size; at += length) {
        uint32_t character = 0;
        length = text_decode(text + at, size - at, &character);
        if (character == '"' || character == '\\') {
            fprintf(stream, "\\%c", text[at]);
        } else if (character == TEXT_INVALID || text_is_control(character) ||
                   opens_log_command(text, at)) {
            fprintf(stream, "\\u%04x", character);
        } else {
            fwrite(text + at, 1, length, stream);
        }
    }
}

void text_write_json(FILE *stream, const char *text) {
    putc('"', stream);
    text_write_json_part(stream, text, strlen(text));
    putc('"', stream);
}

bool text_wants_color(void) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && (refusal == NULL || *refusal == '\0') &&
           (terminal == NULL || strcmp(terminal, "dumb") != 0);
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
