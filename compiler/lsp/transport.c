#include "compiler/lsp/transport.h"

#include "common/text.h"
#include "format/limits.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#define LENGTH_HEADER "Content-Length:"
#define NO_LENGTH "a message must start with a Content-Length header"

enum {
    READ_BYTES = 1 << 16,
    ESCAPE_BYTES = sizeof "\\uD800" - 1
};

bool transport_read(received_bytes *bytes, int descriptor) {
    lsp_require(ARRAY_RESERVE(bytes, READ_BYTES));
    ssize_t size = read(descriptor, bytes->items + bytes->count, bytes->capacity - bytes->count);
    bytes->count += size > 0 ? (size_t)size : 0;
    return size > 0 || (size < 0 && (errno == EINTR || errno == EAGAIN));
}

/* ---- Bodies ---- */

/* Whether an escape is for a surrogate whose second digit is among `digits`. */
static bool is_surrogate(const char *text, size_t size, const char *digits) {
    return size >= ESCAPE_BYTES && text[0] == '\\' && text[1] == 'u' && (text[2] | ' ') == 'd' &&
           text[3] != '\0' && strchr(digits, text[3] | ' ') != NULL;
}

/* A buffer may hold stray bytes or half a surrogate pair, which Jansson refuses. To drop such an
 * edit would leave the server with the wrong text, so each becomes one sound UTF-16 unit. */
static void mend_unicode(char *text, size_t size) {
    for (size_t at = 0, length = 0; at < size; at += length) {
        uint32_t character = 0;
        length = text_decode(text + at, size - at, &character);
        if (character == TEXT_INVALID && length == 1) {
            text[at] = '?';
        } else if (is_surrogate(text + at, size - at, "89ab") &&
                   is_surrogate(text + at + ESCAPE_BYTES, size - at - ESCAPE_BYTES, "cdef")) {
            length = (size_t)2 * ESCAPE_BYTES;
        } else if (is_surrogate(text + at, size - at, "89abcdef")) {
            memcpy(text + at, (const char[ESCAPE_BYTES]){'\\', 'u', 'F', 'F', 'F', 'D'},
                   ESCAPE_BYTES);
        } else if (character == '\\') {
            length = 2;
        }
    }
}

static json_t *parse_body(char *body, size_t size, json_t **complaint) {
    json_error_t error;
    json_t *message = json_loadb(body, size, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    if (message == NULL) {
        mend_unicode(body, size);
        message = json_loadb(body, size, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    }
    if (message == NULL) {
        *complaint = lsp_format("the message is not JSON: %s", error.text);
    }
    return message;
}

/* ---- Headers ---- */

static bool is_header(const char *line) {
    size_t size = 0;
    while (isalpha((unsigned char)line[size]) || line[size] == '-') {
        size++;
    }
    return size > 0 && line[size] == ':';
}

/* After a body whose length was wrong, the next header starts within a line. Gives a complaint, or
 * NULL. */
static const char *read_header(struct inbox *inbox, const char *line) {
    const char *header = strcasestr(line, LENGTH_HEADER);
    if (header != NULL) {
        const char *digits = header + strlen(LENGTH_HEADER);
        char *end = NULL;
        long long length = strtoll(digits, &end, 10);
        inbox->has_length = end != digits && end[strspn(end, " \t\r")] == '\0' && length >= 0 &&
                            length <= LIMIT_SOURCE_BYTES;
        inbox->length = (size_t)length;
        inbox->is_lost = false;
        return inbox->has_length ? NULL : "Content-Length is not a number of bytes up to 2^30";
    }
    if (line[strspn(line, "\r")] == '\0') {
        bool lacks_length = inbox->has_header && !inbox->has_length;
        inbox->is_at_body = inbox->has_length;
        inbox->has_header = false;
        return lacks_length ? NO_LENGTH : NULL;
    }
    inbox->has_header = is_header(line);
    return inbox->has_header ? NULL : NO_LENGTH;
}

/* Moves what is left to the front. */
static bool wait_for_more(struct inbox *inbox) {
    if (inbox->taken > 0) {
        inbox->bytes.count -= inbox->taken;
        memmove(inbox->bytes.items, inbox->bytes.items + inbox->taken, inbox->bytes.count);
        inbox->taken = 0;
    }
    return false;
}

bool inbox_take(struct inbox *inbox, json_t **message, json_t **complaint) {
    *message = *complaint = NULL;
    if (inbox->bytes.items == NULL) {
        return false;
    }
    for (;;) {
        char *next = inbox->bytes.items + inbox->taken;
        size_t left = inbox->bytes.count - inbox->taken;
        if (inbox->is_at_body && left >= inbox->length) {
            inbox->taken += inbox->length;
            inbox->is_at_body = inbox->has_length = false;
            *message = parse_body(next, inbox->length, complaint);
            return true;
        }
        char *end = inbox->is_at_body ? NULL : memchr(next, '\n', left);
        if (end == NULL) {
            return wait_for_more(inbox);
        }
        *end = '\0';
        inbox->taken += (size_t)(end - next) + 1;
        const char *fault = read_header(inbox, next);
        if (fault != NULL && !inbox->is_lost) {
            inbox->is_lost = true;
            *complaint = json_string(fault);
            return true;
        }
    }
}

/* ---- Sending ---- */

void transport_send_text(FILE *stream, const char *body, size_t size) {
    fprintf(stream, LENGTH_HEADER " %zu\r\n\r\n", size);
    fwrite(body, 1, size, stream);
    fflush(stream);
}

void transport_send(FILE *stream, json_t *message) {
    char *body = json_dumps(message, JSON_COMPACT);
    lsp_require(body != NULL);
    transport_send_text(stream, body, strlen(body));
    free(body);
    json_decref(message);
}
