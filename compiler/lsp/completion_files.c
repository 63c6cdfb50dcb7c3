/* Offers the folders, and the files of the right kind, beside the scene and in each -I folder. */
#include "compiler/lsp/completion.h"

#include <stdlib.h>
#include <sys/stat.h>

static bool has_extension(const char *name, const char *extensions) {
    const char *dot = strrchr(name, '.');
    const char *found = dot == NULL ? NULL : strcasestr(extensions, dot);
    return found != NULL && found[strlen(dot)] == ' ';
}

static const char *extensions_for(enum syntax_kind kind) {
    return kind == SYNTAX_IMPORT                            ? ".scd .txt .cs4451 "
           : kind == SYNTAX_FONT                            ? ".ttf .otf .ttc .pfb .woff .woff2 "
           : kind == SYNTAX_IMAGE || kind == SYNTAX_TEXTURE ? ".png .jpg .jpeg .bmp "
                                                            : ".obj .stl .ply .gltf .glb ";
}

static int by_spelling(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* `base` is empty, or ends with a slash. */
static void offer_files_in(struct completion *c, const char *base) {
    struct span typed = c->cursor.is_in_string ? c->cursor.folder : span_prefix(c->cursor.word, 0);
    char *folder =
        heap_format(c->heap, "%s%.*s", span_size(typed) > 0 && *span_text(typed) == '/' ? "" : base,
                    SPAN_ARGUMENTS(typed));
    for (char *at = folder; (at = strchr(at, '\\')) != NULL;) {
        *at = '/';
    }
    struct file_contents listing;
    if (workspace_read(&c->r->analysis->reading, heap_format(c->heap, "%s.", folder), FILE_FOLDER,
                       c->heap, &listing) != 0) {
        return;
    }
    ARRAY(const char *) names = {0};
    HEAP_RESERVE(c->heap, &names, 1);
    for (const char *name = listing.bytes; *name != '\0'; name += strlen(name) + 1) {
        HEAP_PUSH(c->heap, &names, name);
    }
    qsort(names.items, names.count, sizeof *names.items, by_spelling);
    const char *extensions = extensions_for(bracket_kind(cursor_bracket(&c->cursor, 0)));
    const char *opening = c->cursor.is_in_string ? "" : "\"";
    bool is_closed = c->cursor.is_in_string && !ends_line(next_byte(c)) && next_byte(c) != ')';
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const char *path = heap_format(c->heap, "%s%s", folder, name);
        struct stat status;
        if (*name == '.' || strcmp(path, c->cursor.word.source->name) == 0) {
            continue;
        }
        if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
            offer(c, (struct item){ITEM_FOLDER, heap_format(c->heap, "%s/", name),
                                   .text = heap_format(c->heap, "%s%s/", opening, name)});
        } else if (has_extension(name, extensions)) {
            offer(c, (struct item){ITEM_FILE, name,
                                   .text = heap_format(c->heap, "%s%s%s", opening, name,
                                                       is_closed ? "" : "\"")});
        }
    }
}

void offer_files(struct completion *c) {
    const char *scene = c->cursor.word.source->name;
    const char *slash = strrchr(scene, '/');
    const struct compile_options *options = &c->r->workspace->options;
    offer_files_in(
        c, heap_format(c->heap, "%.*s", slash == NULL ? 0 : (int)(slash - scene) + 1, scene));
    for (size_t i = 0; i < options->folder_count; i++) {
        offer_files_in(c, heap_format(c->heap, "%s/", options->folders[i]));
    }
}
