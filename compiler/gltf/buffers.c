#include "compiler/gltf/buffers.h"

#include <string.h>
#include <strings.h>

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

/* ---- URIs ---- */

/* -1 if it is no digit. */
static int hex_digit(char character) {
    char lower = (char)(character | 0x20);
    return character >= '0' && character <= '9' ? character - '0'
           : lower >= 'a' && lower <= 'f'       ? lower - 'a' + 10
                                                : -1;
}

/* In a new block, with a NUL after it. A '%' that starts no escape stands for itself. */
static char *decode_percents(struct heap *heap, const char *text, size_t *size) {
    char *decoded = heap_resize(heap, NULL, strlen(text) + 1, 1);
    char *to = decoded;
    for (const char *escape = NULL; *text != '\0'; text = escape) {
        escape = strchrnul(text, '%');
        to = mempcpy(to, text, (size_t)(escape - text));
        if (*escape == '%' && hex_digit(escape[1]) >= 0 && hex_digit(escape[2]) >= 0) {
            *to++ = (char)(hex_digit(escape[1]) * 16 + hex_digit(escape[2]));
            escape += 3;
        } else if (*escape == '%') {
            *to++ = *escape++;
        }
    }
    *to = '\0';
    *size = (size_t)(to - decoded);
    return decoded;
}

/* Decodes in place, and gives the size. It takes either alphabet, and skips line breaks. */
static size_t decode_base64(struct gltf *g, struct gltf_place uri, uint8_t *bytes, size_t size) {
    uint8_t digits[UINT8_MAX + 1] = {['-'] = 63, ['_'] = 64}; /* from 1 */
    for (uint8_t i = 0; i < 64; i++) {
        digits[(uint8_t)(LETTERS DIGITS "+/")[i]] = i + 1;
    }
    size_t decoded = 0;
    uint32_t bits = 0;
    int bit_count = 0;
    for (size_t i = 0; i < size; i++) {
        if (digits[bytes[i]] != 0) {
            bits = bits << 6 | (digits[bytes[i]] - 1U);
            bit_count += 6;
        } else if (bytes[i] == '=') {
            bit_count = 0;
        } else if (bytes[i] != '\n' && bytes[i] != '\r' && bytes[i] != ' ') {
            gltf_refuse(g, uri, "is not base64 at character %zu of its data", i + 1);
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[decoded++] = (uint8_t)(bits >> bit_count);
        }
    }
    return decoded;
}

static struct gltf_bytes decode_data(struct gltf *g, struct gltf_place uri, const char *text) {
    static const char mark[] = ";base64";
    const char *comma = strchr(text, ',');
    if (comma == NULL) {
        gltf_refuse(g, uri, "has no comma before its data");
    }
    size_t size = 0;
    uint8_t *bytes = (uint8_t *)decode_percents(g->heap, comma + 1, &size);
    bool is_base64 = (size_t)(comma - text) >= strlen(mark) &&
                     strncasecmp(comma - strlen(mark), mark, strlen(mark)) == 0;
    return (struct gltf_bytes){bytes, is_base64 ? decode_base64(g, uri, bytes, size) : size};
}

/* One letter before a colon is a Windows drive. */
static bool is_remote(const char *uri) {
    size_t scheme = strspn(uri, LETTERS) == 0 ? 0 : strspn(uri, LETTERS DIGITS "+-.");
    return (scheme > 1 && uri[scheme] == ':') || strncmp(uri, "//", 2) == 0;
}

struct gltf_resource gltf_resolve_uri(struct gltf *g, struct gltf_place uri) {
    const char *text = gltf_string(g, gltf_required(g, uri));
    if (strncasecmp(text, "data:", strlen("data:")) == 0) {
        return (struct gltf_resource){.bytes = decode_data(g, uri, text)};
    }
    if (is_remote(text)) {
        return (struct gltf_resource){0};
    }
    size_t size = 0;
    const char *name = decode_percents(g->heap, text, &size);
    if (strlen(name) != size) {
        gltf_refuse(g, uri, "holds a NUL");
    }
    return (struct gltf_resource){.name = name};
}

/* ---- Buffers ---- */

/* A file that several buffers name is kept once. */
static struct source *keep_file(struct gltf *g, struct gltf_file file) {
    for (size_t i = 0; i < g->files.count; i++) {
        if (memcmp(&g->files.items[i].identity, &file.identity, sizeof file.identity) == 0) {
            source_discard(file.source);
            return g->files.items[i].source;
        }
    }
    HEAP_PUSH(g->heap, &g->files, file);
    return file.source;
}

static struct gltf_bytes read_file(struct gltf *g, const char *name) {
    struct gltf_file file;
    file.source = search_read_reference(
        g->c, &(struct file_reference){g->reader->whole, name, false}, &file.identity);
    if (file.source == NULL) {
        gltf_abandon(g);
    }
    const struct source *kept = keep_file(g, file);
    g->bytes_read += kept->size;
    if (g->bytes_read > LIMIT_FILE_BYTES) {
        diagnose(g->c, DIAG_LIMIT, g->reader->whole,
                 "this model's buffers pass the limit of %d bytes", LIMIT_FILE_BYTES);
        gltf_abandon(g);
    }
    return (struct gltf_bytes){(const uint8_t *)kept->text, kept->size};
}

static struct gltf_bytes load_buffer(struct gltf *g, uint32_t index) {
    const json_t *buffer = gltf_entry(g, "buffers", index);
    struct gltf_place uri = gltf_member(buffer, "uri");
    struct gltf_place length = gltf_required(g, gltf_member(buffer, "byteLength"));
    uint32_t size = gltf_whole(g, length, 0);
    struct gltf_resource resource = {g->chunk, NULL};
    if (gltf_value(uri) != NULL || index > 0 || g->chunk.start == NULL) {
        resource = gltf_resolve_uri(g, uri);
    }
    struct gltf_bytes bytes = resource.name == NULL ? resource.bytes : read_file(g, resource.name);
    if (bytes.start == NULL) {
        gltf_refuse(g, uri, "is a URL, and nothing is fetched; name a file beside the model");
    }
    if (bytes.size < size && resource.name != NULL) {
        gltf_refuse(g, length, "is %u, but \"%.*s\" has only %zu bytes", size,
                    FILE_SHOWN_NAME_BYTES, resource.name, bytes.size);
    }
    if (bytes.size < size) {
        gltf_refuse(g, length, "is %u, but its data has only %zu bytes", size, bytes.size);
    }
    return (struct gltf_bytes){bytes.start, size};
}

struct gltf_bytes gltf_view(struct gltf *g, struct gltf_place place) {
    const json_t *view =
        gltf_entry(g, "bufferViews", gltf_index(g, gltf_required(g, place), "bufferViews"));
    uint32_t index = gltf_index(g, gltf_required(g, gltf_member(view, "buffer")), "buffers");
    if (g->buffers[index].start == NULL) {
        g->buffers[index] = load_buffer(g, index);
    }
    struct gltf_bytes buffer = g->buffers[index];
    struct gltf_place placed = gltf_member(view, "byteOffset");
    struct gltf_place length = gltf_required(g, gltf_member(view, "byteLength"));
    size_t offset = gltf_whole(g, placed, 0);
    size_t size = gltf_whole(g, length, 0);
    if (offset > buffer.size) {
        gltf_refuse(g, placed, "is %zu, but its buffer has %zu bytes", offset, buffer.size);
    }
    if (size > buffer.size - offset) {
        gltf_refuse(g, length, "is %zu, but its buffer has %zu bytes%s", size, buffer.size - offset,
                    offset == 0 ? "" : " after the offset");
    }
    return (struct gltf_bytes){buffer.start + offset, size};
}
