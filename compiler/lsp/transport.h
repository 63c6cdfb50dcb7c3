/* Messages as they travel: headers, an empty line, and as many bytes of JSON as the headers say. */
#ifndef COMPILER_LSP_TRANSPORT_H
#define COMPILER_LSP_TRANSPORT_H

#include "compiler/lsp/protocol.h"

#include <stdio.h>

/* What has been read from a pipe. A zeroed one is empty. */
typedef ARRAY(char) received_bytes;

/* Reads once. False at the end of the input. */
bool transport_read(received_bytes *bytes, int descriptor);

/* A zeroed one is ready, and free(inbox.bytes.items) releases it. */
struct inbox {
    received_bytes bytes;
    size_t taken;
    size_t length; /* of the body, once a header has given it */
    bool has_header;
    bool has_length;
    bool is_at_body;
    bool is_lost; /* it has complained, and looks for the next Content-Length */
};

/* Takes the next message, or else sets `complaint`. False if more bytes must come first. */
bool inbox_take(struct inbox *inbox, json_t **message, json_t **complaint);

void transport_send_text(FILE *stream, const char *body, size_t size);

/* It takes over the message. */
void transport_send(FILE *stream, json_t *message);

#endif
