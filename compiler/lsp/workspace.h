/* What the client has told the server: its abilities, its folders and its open documents. The
 * compiler reads through here, so an unsaved buffer stands in for its file. */
#ifndef COMPILER_LSP_WORKSPACE_H
#define COMPILER_LSP_WORKSPACE_H

#include "compiler/lsp/protocol.h"
#include "compiler/options.h"

struct document {
    char *uri;
    char *path;
    char *real_path;
    bool says_cs4451; /* which matters only until its first word is typed */
    json_int_t version;
    uint64_t revision; /* no other text of any document has had it */
    ARRAY(char) text;  /* followed by a NUL */

    /* What the last check found, or NULL. */
    json_t *diagnostics;
    json_t *inputs; /* each path that it tried, with its stamp */
    uint64_t diagnosed_revision;
    enum {
        DOCUMENT_UNCHECKED, /* since it or an input last changed */
        DOCUMENT_LACKS_FRAMES,
        DOCUMENT_CHECKED
    } state;
    bool postpones_frames;
    bool has_bad_frame; /* when they were last to be tried */
    bool is_previewed;  /* the diagnostics are errors of syntax and names alone */
};

struct workspace {
    struct compile_options options;
    struct file_reader disk;
    json_t *capabilities;
    json_t *folders; /* an object whose keys are their URIs */
    ARRAY(struct document *) documents;
    uint64_t revisions;
};

/* Whether the client has an ability, such as "completion.completionItem.snippetSupport". */
bool workspace_supports(const struct workspace *workspace, const char *ability);

/* These give NULL if no such document is open. */
struct document *workspace_find(const struct workspace *workspace, const char *uri);
const struct document *workspace_find_path(const struct workspace *workspace, const char *path);

/* Takes a TextDocumentItem, which replaces any document of its URI. NULL if it is malformed. */
struct document *workspace_open(struct workspace *workspace, const json_t *item);

/* Takes a didChange's parameters. False if a change is malformed; those before it stand. */
bool workspace_change(struct workspace *workspace, struct document *document, const json_t *params);

void workspace_close(struct workspace *workspace, struct document *document);
void workspace_release(struct workspace *workspace);

/* In a new block: the path with no links or dots, as far as it exists. */
char *workspace_real_path(const char *path);

/* The URI by which the client knows a file. */
json_t *workspace_uri(const struct workspace *workspace, const char *path);

/* The context of workspace_read. */
struct workspace_reading {
    const struct workspace *workspace;
    json_t *inputs; /* gets each path that is tried, with its stamp; or NULL */
};

/* A file_reader's function. A buffer keeps its offsets: a byte order mark becomes blanks. */
int workspace_read(void *reading, const char *path, enum file_role role, struct heap *heap,
                   struct file_contents *contents);

/* Whether any of those paths now gives something else, from a buffer or from the disk. */
bool workspace_has_changed(const struct workspace *workspace, json_t *inputs);

#endif
