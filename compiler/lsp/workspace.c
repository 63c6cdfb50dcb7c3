#include "compiler/lsp/workspace.h"

#include "compiler/lsp/positions.h"
#include "format/limits.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

bool workspace_supports(const struct workspace *workspace, const char *ability) {
    return json_is_true(lsp_member(lsp_member(workspace->capabilities, "textDocument"), ability));
}

/* ---- Finding documents ---- */

char *workspace_real_path(const char *path) {
    char *real = realpath(path, NULL);
    const char *slash = strrchr(path, '/');
    if (real == NULL && slash != NULL) { /* a buffer that has never been saved */
        char *folder = lsp_copy(path);
        folder[slash - path] = '\0';
        char *real_folder = realpath(folder, NULL);
        lsp_require(real_folder == NULL || asprintf(&real, "%s%s", real_folder, slash) >= 0);
        free(real_folder);
        free(folder);
    }
    return real != NULL ? real : lsp_copy(path);
}

struct document *workspace_find(const struct workspace *workspace, const char *uri) {
    for (size_t i = 0; uri != NULL && i < workspace->documents.count; i++) {
        if (strcmp(workspace->documents.items[i]->uri, uri) == 0) {
            return workspace->documents.items[i];
        }
    }
    return NULL;
}

/* One file may be open under two names, and then each is its own buffer. */
const struct document *workspace_find_path(const struct workspace *workspace, const char *path) {
    char *real = workspace_real_path(path);
    const struct document *found = NULL;
    for (size_t i = 0; i < workspace->documents.count; i++) {
        const struct document *document = workspace->documents.items[i];
        if (strcmp(document->path, path) == 0 ||
            (found == NULL && strcmp(document->real_path, real) == 0)) {
            found = document;
        }
    }
    free(real);
    return found;
}

json_t *workspace_uri(const struct workspace *workspace, const char *path) {
    const struct document *document = workspace_find_path(workspace, path);
    if (document != NULL) {
        return json_string(document->uri);
    }
    char *real = workspace_real_path(path);
    json_t *uri = lsp_uri_of_path(real);
    free(real);
    return uri;
}

/* ---- Changing them ---- */

static void splice(struct document *document, size_t start, size_t end, const json_t *text) {
    size_t size = json_string_length(text);
    lsp_require(ARRAY_RESERVE(&document->text, size + 1) && document->text.items != NULL);
    char *bytes = document->text.items;
    memmove(bytes + start + size, bytes + end, document->text.count - end);
    memcpy(bytes + start, json_string_value(text), size);
    document->text.count += size - (end - start);
    bytes[document->text.count] = '\0';
}

static void note_revision(struct workspace *workspace, struct document *document,
                          const json_t *version) {
    document->version = json_integer_value(version);
    document->revision = ++workspace->revisions;
    document->state = DOCUMENT_UNCHECKED;
}

struct document *workspace_open(struct workspace *workspace, const json_t *item) {
    const char *uri = lsp_member_text(item, "uri");
    const char *language = lsp_member_text(item, "languageId");
    const json_t *text = lsp_member(item, "text");
    if (uri == NULL || !json_is_string(text)) {
        return NULL;
    }
    struct document *document = workspace_find(workspace, uri);
    if (document == NULL) {
        document = lsp_allocate(sizeof *document);
        *document = (struct document){lsp_copy(uri), .path = lsp_path_of_uri(uri)};
        document->real_path = workspace_real_path(document->path);
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
        lsp_require(ARRAY_PUSH(&workspace->documents, document));
    }
    document->says_cs4451 = language != NULL && strcmp(language, "cs4451") == 0;
    splice(document, 0, document->text.count, text);
    note_revision(workspace, document, lsp_member(item, "version"));
    return document;
}

static bool apply_change(struct document *document, const json_t *change) {
    const json_t *range = lsp_member(change, "range");
    const json_t *text = lsp_member(change, "text");
    const char *bytes = document->text.items;
    size_t size = document->text.count;
    size_t start = 0;
    size_t end = size;
    bool sound =
        json_is_string(text) &&
        (range == NULL || json_is_null(range) ||
         (position_to_offset(bytes, size, lsp_member(range, "start"), &start) &&
          position_to_offset(bytes, size, lsp_member(range, "end"), &end) && start <= end));
    if (sound) {
        splice(document, start, end, text);
    }
    return sound;
}

bool workspace_change(struct workspace *workspace, struct document *document,
                      const json_t *params) {
    const json_t *changes = lsp_member(params, "contentChanges");
    bool sound = json_is_array(changes);
    for (size_t i = 0; sound && i < json_array_size(changes); i++) {
        sound = apply_change(document, json_array_get(changes, i));
    }
    note_revision(workspace, document, lsp_member(params, "textDocument.version"));
    return sound;
}

void workspace_close(struct workspace *workspace, struct document *document) {
    struct document **slot = workspace->documents.items;
    while (*slot != document) {
        slot++;
    }
    *slot = workspace->documents.items[--workspace->documents.count];
    json_decref(document->diagnostics);
    json_decref(document->inputs);
    free(document->text.items);
    free(document->real_path);
    free(document->path);
    free(document->uri);
    free(document);
}

void workspace_release(struct workspace *workspace) {
    while (workspace->documents.count > 0) {
        workspace_close(workspace, workspace->documents.items[0]);
    }
    free(workspace->documents.items);
    json_decref(workspace->capabilities);
    json_decref(workspace->folders);
}

/* ---- Reading ---- */

/* It differs whenever what the path gives may differ. */
static json_t *stamp_of(const struct workspace *workspace, const char *path) {
    const struct document *document = workspace_find_path(workspace, path);
    struct stat status;
    if (document != NULL) {
        return json_integer((json_int_t)document->revision);
    }
    return stat(path, &status) != 0
               ? json_null()
               : json_sprintf("%ju %jd %jd.%ld", (uintmax_t)status.st_ino, (intmax_t)status.st_size,
                              (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

/* A path is kept as a URI, since it need not be UTF-8. */
static void note_input(const struct workspace_reading *reading, const char *path) {
    char *real = *path == '/' ? lsp_copy(path) : NULL;
    if (real == NULL) {
        char *folder = realpath(".", NULL);
        lsp_require(asprintf(&real, "%s/%s", folder == NULL ? "" : folder, path) >= 0);
        free(folder);
    }
    json_t *uri = lsp_uri_of_path(real);
    if (json_object_get(reading->inputs, json_string_value(uri)) == NULL) {
        json_object_set_new(reading->inputs, json_string_value(uri),
                            stamp_of(reading->workspace, real));
    }
    json_decref(uri);
    free(real);
}

bool workspace_has_changed(const struct workspace *workspace, json_t *inputs) {
    bool has_changed = false;
    const char *uri = NULL;
    const json_t *stamp = NULL;
    json_object_foreach(inputs, uri, stamp) {
        char *path = lsp_path_of_uri(uri);
        json_t *now = stamp_of(workspace, path);
        has_changed |= !json_equal(stamp, now);
        json_decref(now);
        free(path);
    }
    return has_changed;
}

int workspace_read(void *reading, const char *path, enum file_role role, struct heap *heap,
                   struct file_contents *contents) {
    const struct workspace *workspace = ((const struct workspace_reading *)reading)->workspace;
    if (role == FILE_INCLUDED && ((const struct workspace_reading *)reading)->inputs != NULL) {
        note_input(reading, path);
    }
    const struct document *document =
        role == FILE_FOLDER ? NULL : workspace_find_path(workspace, path);
    if (document == NULL) { /* never as a scene, which could be a pipe or the client's messages */
        return workspace->disk.read(workspace->disk.context, path,
                                    role == FILE_FOLDER ? role : FILE_INCLUDED, heap, contents);
    }
    size_t size = document->text.count;
    if (size > LIMIT_SOURCE_BYTES) {
        return EFBIG;
    }
    *contents = (struct file_contents){
        memcpy(heap_resize(heap, NULL, size + 1, 1), document->text.items, size + 1),
        (uint32_t)size,
        {UINT64_MAX, document->revision}};
    if (strncmp(contents->bytes, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        memset(contents->bytes, ' ', strlen(BYTE_ORDER_MARK));
    }
    return 0;
}
