#include "compiler/lsp/protocol.h"

#include "common/status.h"
#include "common/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <strings.h>

typedef ARRAY(char) bytes;

void lsp_out_of_memory(void) {
    text_complain("scenec", "error", "out of memory");
    _Exit(STATUS_TROUBLE);
}

void *lsp_allocate(size_t size) {
    void *block = malloc(size);
    lsp_require(block != NULL);
    return block;
}

char *lsp_copy(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(lsp_allocate(size), text, size);
}

json_t *lsp_member(const json_t *object, const char *path) {
    for (;;) {
        size_t size = strcspn(path, ".");
        json_t *member = json_object_getn(object, path, size);
        if (path[size] == '\0') {
            return member;
        }
        object = member;
        path += size + 1;
    }
}

const char *lsp_member_text(const json_t *object, const char *path) {
    return json_string_value(lsp_member(object, path));
}

static void append(bytes *to, const char *text, size_t size) {
    lsp_require(ARRAY_RESERVE(to, size + 1) && to->items != NULL);
    memcpy(to->items + to->count, text, size);
    to->count += size;
}

static json_t *string_of(bytes *text) {
    json_t *string = json_stringn_nocheck(text->count == 0 ? "" : text->items, text->count);
    free(text->items);
    return string;
}

json_t *lsp_string(const char *text, size_t size) {
    json_t *string = json_stringn(text, size);
    if (string != NULL) {
        return string;
    }
    bytes mended = {0};
    for (size_t at = 0, length = 0; at < size; at += length) {
        uint32_t character = 0;
        length = text_decode(text + at, size - at, &character);
        bool is_stray = character == TEXT_INVALID;
        append(&mended, is_stray ? "\uFFFD" : text + at, is_stray ? strlen("\uFFFD") : length);
    }
    return string_of(&mended);
}

json_t *lsp_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    lsp_require(size >= 0);
    json_t *string = lsp_string(text, (size_t)size);
    free(text);
    return string;
}

json_t *lsp_error(enum lsp_error code, json_t *message) {
    return json_pack("{si so}", "code", code, "message", message);
}

json_t *lsp_response(json_t *id, const char *key, json_t *value) {
    return json_pack("{ss sO? so}", "jsonrpc", "2.0", "id", id, key, value);
}

/* ---- URIs ---- */

char *lsp_path_of_uri(const char *uri) {
    char *path = lsp_copy(uri);
    if (strncasecmp(uri, "file:/", strlen("file:/")) != 0) {
        return path;
    }
    const char *from = uri + strlen("file:");
    from = from[1] == '/' ? strchrnul(from + 2, '/') : from; /* past the host */
    char *to = path;
    for (; *from != '\0'; from++) {
        if (*from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            *to++ = (char)strtol((const char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        } else {
            *to++ = *from;
        }
    }
    *to = '\0';
    return path;
}

json_t *lsp_uri_of_path(const char *path) {
    bytes uri = {0};
    append(&uri, "file://", strlen("file://"));
    for (const unsigned char *at = (const unsigned char *)path; *at != '\0'; at++) {
        char piece[sizeof "%FF"];
        bool is_plain = *at < 0x80 && (isalnum(*at) || strchr("/-._~", *at) != NULL);
        append(&uri, piece, (size_t)snprintf(piece, sizeof piece, is_plain ? "%c" : "%%%02X", *at));
    }
    return string_of(&uri);
}
