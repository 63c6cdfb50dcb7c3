/* What the features share: one request, and the function that answers each kind. */
#ifndef COMPILER_LSP_REQUEST_H
#define COMPILER_LSP_REQUEST_H

#include "compiler/lsp/analysis.h"

struct request {
    const struct workspace *workspace;
    const json_t *params;
    const char *uri;
    struct analysis *analysis; /* of its document */
    struct heap *heap;
    struct position_map map;
    uint32_t offset; /* of its position, if it has one */
    json_t *error;
};

/* Makes the response an error, and gives NULL. It takes over the message. */
json_t *request_refuse(struct request *r, enum lsp_error code, json_t *message);

/* False if the position at a path in the parameters is malformed. */
bool request_offset(const struct request *r, const char *path, uint32_t *offset);

static inline json_t *request_range(const struct request *r, struct span span) {
    return position_map_range(&r->map, span.start, span.end);
}

/* A MarkupContent of code and then prose, either of which may be empty. `formats` is the path of
 * the client's list of those that it shows there. */
json_t *request_markup(const struct request *r, const char *formats, const char *code,
                       const char *prose);

/* Each gives its result, or NULL for null. */
json_t *answer_code_action(struct request *r);
json_t *answer_color_presentation(struct request *r);
json_t *answer_colors(struct request *r);
json_t *answer_completion(struct request *r);
json_t *answer_definition(struct request *r);
json_t *answer_formatting(struct request *r);
json_t *answer_highlights(struct request *r);
json_t *answer_hover(struct request *r);
json_t *answer_outline(struct request *r);
json_t *answer_prepare_rename(struct request *r);
json_t *answer_references(struct request *r);
json_t *answer_rename(struct request *r);
json_t *answer_signature_help(struct request *r);

#endif
