/* The Language Server Protocol's JSON, over Jansson. */
#ifndef COMPILER_LSP_PROTOCOL_H
#define COMPILER_LSP_PROTOCOL_H

#include "common/array.h"

#include <jansson.h>

enum lsp_error {
    LSP_PARSE_ERROR = -32700,
    LSP_INVALID_REQUEST = -32600,
    LSP_METHOD_NOT_FOUND = -32601,
    LSP_INVALID_PARAMS = -32602,
    LSP_INTERNAL_ERROR = -32603,
    LSP_NOT_INITIALIZED = -32002,
    LSP_CANCELLED = -32800,
    LSP_REQUEST_FAILED = -32803
};

/* Ends the process, with a message. For a worker, that fails only its own request. */
_Noreturn void lsp_out_of_memory(void);

static inline void lsp_require(bool allocated) {
    if (!allocated) {
        lsp_out_of_memory();
    }
}

/* These never give NULL. */
__attribute__((returns_nonnull)) void *lsp_allocate(size_t size);
__attribute__((returns_nonnull)) char *lsp_copy(const char *text);

/* What lies at a path such as "textDocument.uri", or NULL. */
json_t *lsp_member(const json_t *object, const char *path);

/* The same if it is a string. */
const char *lsp_member_text(const json_t *object, const char *path);

/* A string, with U+FFFD for each byte that is not UTF-8. */
json_t *lsp_string(const char *text, size_t size);
__attribute__((format(printf, 1, 2))) json_t *lsp_format(const char *format, ...);

/* An error object. It takes over the message. */
json_t *lsp_error(enum lsp_error code, json_t *message);

/* `key` is "result" or "error". It takes over the value, and a NULL id is null. */
json_t *lsp_response(json_t *id, const char *key, json_t *value);

/* In a new block: the path of a file URI, or else the URI itself. */
char *lsp_path_of_uri(const char *uri);

/* The path must be absolute. */
json_t *lsp_uri_of_path(const char *path);

#endif
