/* What the language server's workers do, in one process: a check of the text, and every request at
 * one place in it. The same bytes are also read as messages. */
#include "common/text.h"
#include "compiler/base/index.h"
#include "compiler/lsp/diagnostics.h"
#include "compiler/lsp/features.h"
#include "compiler/lsp/positions.h"
#include "compiler/lsp/transport.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

#define URI "untitled:scene"

static const char PARTS[] =
    "(Let n 1) (Let (f x) x) (Material m) (G a (params (k n)) (I (Box (size k))))"
    "(Render a)";

/* Whatever is sent must be whole, and be UTF-8. */
static void require_sendable(json_t *message) {
    char *text = json_dumps(message, JSON_COMPACT);
    if (text == NULL) {
        abort();
    }
    free(text);
    json_decref(message);
}

/* The inbox gets the bytes in two parts, as from a pipe. */
static void read_as_messages(struct workspace *workspace, const uint8_t *data, size_t size) {
    struct inbox inbox = {0};
    for (size_t i = 0; i <= size; i++) {
        json_t *message = NULL;
        json_t *complaint = NULL;
        while ((i == size / 2 || i == size) && inbox_take(&inbox, &message, &complaint)) {
            workspace_change(workspace, workspace->documents.items[0], message);
            json_decref(message);
            json_decref(complaint);
        }
        lsp_require(i == size || ARRAY_PUSH(&inbox.bytes, (char)data[i]));
    }
    free(inbox.bytes.items);
}

static void ask_everything(const struct workspace *workspace, json_t *range) {
    static const char *const methods[] = {
        "codeAction",    "colorPresentation", "completion",     "definition",
        "documentColor", "documentHighlight", "documentSymbol", "formatting",
        "hover",         "references",        "rename",         "signatureHelp"};
    json_t *params = json_pack("{s{ss} so sO ss s{si si si}}", "textDocument", "uri", URI, "range",
                               range, "position", lsp_member(range, "start"), "newName", "n",
                               "color", "red", 1, "green", 0, "blue", 0);
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        json_t *request = json_pack("{si ss+ sO}", "id", 1, "method", "textDocument/", methods[i],
                                    "params", params);
        require_sendable(features_answer(workspace, request));
        json_decref(request);
    }
    json_decref(params);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    text_init();
    struct memory_files files = {.scene = {"parts.scd", PARTS, sizeof PARTS - 1}};
    uint32_t choice = index_hash(data, size, 0);
    struct workspace workspace = {
        {.lenient = (choice & 1) != 0, .has_max_instances = true, .max_instances = 200},
        .disk = memory_reader(&files)};
    json_t *item = json_pack("{ss so}", "uri", URI, "text", lsp_string((const char *)data, size));
    struct document *document = workspace_open(&workspace, item);
    json_decref(item);
    read_as_messages(&workspace, data, size);
    json_t *report = diagnostics_check(&workspace, document, CHECK_NAMES);
    document->diagnostics = json_incref(lsp_member(report, "diagnostics"));
    document->diagnosed_revision = document->revision; /* the scenes' fuzzer covers expansion */
    require_sendable(report);

    struct heap heap = {0};
    struct position_map map = position_map_of(&heap, document->text.items, document->text.count);
    size_t offset = (choice & 6) == 0 ? map.size : (choice >> 3) % (map.size + 1);
    ask_everything(&workspace, position_map_range(&map, offset, offset));
    heap_release(&heap);
    workspace_release(&workspace);
    return 0;
}
