#include "compiler/lsp/request.h"

json_t *request_refuse(struct request *r, enum lsp_error code, json_t *message) {
    r->error = lsp_error(code, message);
    return NULL;
}

bool request_offset(const struct request *r, const char *path, uint32_t *offset) {
    size_t found = 0;
    bool sound = position_to_offset(r->map.text, r->map.size, lsp_member(r->params, path), &found);
    *offset = found < r->analysis->source.size ? (uint32_t)found : r->analysis->source.size;
    return sound;
}

/* More backticks than the code has in a row, so that nothing in it can end the block. */
static const char *fence_for(struct heap *heap, const char *code) {
    size_t size = 3;
    for (size_t run = 0; *code != '\0'; code++) {
        run = *code == '`' ? run + 1 : 0;
        size = run < size ? size : run + 1;
    }
    return memset(heap_filled(heap, size + 1, 1, 0), '`', size);
}

json_t *request_markup(const struct request *r, const char *formats, const char *code,
                       const char *prose) {
    const json_t *list =
        lsp_member(lsp_member(r->workspace->capabilities, "textDocument"), formats);
    const char *preferred = json_string_value(json_array_get(list, 0));
    bool is_markdown = preferred != NULL && strcmp(preferred, "markdown") == 0;
    if (is_markdown && *code != '\0') {
        const char *fence = fence_for(r->heap, code);
        bool is_scd = analysis_scene(r->analysis)->tree.language == LANGUAGE_SCD;
        code = heap_format(r->heap, "%s%s\n%s\n%s", fence, is_scd ? "scd" : "cs4451", code, fence);
    }
    return json_pack(
        "{ss so}", "kind", is_markdown ? "markdown" : "plaintext", "value",
        lsp_format("%s%s%s", code, *code != '\0' && *prose != '\0' ? "\n\n" : "", prose));
}
