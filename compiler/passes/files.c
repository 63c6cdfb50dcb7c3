#include "compiler/passes/files.h"

#include "compiler/syntax/parse.h"
#include "compiler/syntax/words.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

enum {
    NOT_A_FILE = -1 /* beside errno's values: a device, a pipe or a socket */
};

/* The folder is the first `size` bytes of `folder`. */
static char *join(struct heap *heap, const char *folder, size_t size, const char *name) {
    size = *name == '/' || *name == '\\' ? 0 : size;
    char *path = heap_format(heap, "%.*s%s%s", (int)size, folder,
                             size == 0 || folder[size - 1] == '/' ? "" : "/", name);
    for (char *at = path + size; (at = strchr(at, '\\')) != NULL;) {
        *at = '/';
    }
    return path;
}

static size_t folder_size(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash == NULL ? 0 : (size_t)(slash - path) + 1;
}

/* Opening a pipe or a device could block, or act on it, so only a file is opened. */
static int read_path(struct compilation *c, const char *path, struct source *source) {
    const struct compile_options *options = c->options;
    if (options->on_path != NULL && !options->on_path(options->context, path)) {
        heap_exhausted(&c->heap);
    }
    source->name = path;
    struct stat status;
    if (stat(path, &status) != 0) {
        return errno == ENOTDIR ? ENOENT : errno;
    }
    if (!S_ISREG(status.st_mode)) {
        return S_ISDIR(status.st_mode) ? EISDIR : NOT_A_FILE;
    }
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    return descriptor < 0 ? errno : source_read(&c->heap, source, descriptor);
}

static char *beside_scene(struct compilation *c, const char *name) {
    return join(&c->heap, c->scene.name, folder_size(c->scene.name), name);
}

static int read_from_disk(struct compilation *c, const char *name, struct source *source) {
    const struct compile_options *options = c->options;
    int error = read_path(c, beside_scene(c, name), source);
    for (size_t i = 0; error == ENOENT && i <= options->folder_count; i++) {
        const char *folder = i < options->folder_count ? options->folders[i] : "";
        error = read_path(c, join(&c->heap, folder, strlen(folder), name), source);
    }
    return error;
}

static int read_from_memory(struct compilation *c, const char *name, struct source *source) {
    for (size_t i = 0; i < c->options->file_count; i++) {
        const struct compile_file *file = &c->options->files[i];
        if (strcmp(file->name, name) == 0) {
            source->name = file->name;
            return source_copy(&c->heap, source, file->bytes, file->size);
        }
    }
    return ENOENT;
}

/* A scene from Windows or macOS often has a name's letter case wrong. */
static void suggest_file(struct compilation *c, const char *name) {
    const char *path = beside_scene(c, name);
    const char *base = path + folder_size(path);
    struct suggestion suggestion = suggestion_for(base, strlen(base));
    suggestion.distance = suggestion.distance < 3 ? suggestion.distance : 3;
    char best[NAME_MAX + 1] = "";
    DIR *folder = opendir(heap_format(&c->heap, "%.*s.", (int)folder_size(path), path));
    if (folder == NULL) {
        return;
    }
    for (const struct dirent *entry = NULL; (entry = readdir(folder)) != NULL;) {
        if (suggestion_offer(&suggestion, entry->d_name)) {
            snprintf(best, sizeof best, "%s", entry->d_name);
            suggestion.best = best;
        }
    }
    closedir(folder);
    word_suggest(c, &suggestion);
}

static void refuse_missing(struct compilation *c, struct span span, const char *name,
                           bool is_texture) {
    if (is_texture) {
        diagnose_leniently(c, DIAG_MISSING_TEXTURE, span, "cannot find the texture %s",
                           QUOTE(c, span));
    } else {
        diagnose(c, DIAG_MISSING_FILE, span, "cannot find %s", QUOTE(c, span));
    }
    if (c->options->files == NULL && !c->diagnostics.muted) {
        suggest_file(c, name);
    }
    if (*name != '/') {
        diagnose_hint(c, "looked beside the scene, in each -I folder and in the working directory");
    }
}

bool read_included(struct compilation *c, const struct ast_clause *clause, bool is_texture,
                   struct source *source) {
    const char *name = ast_symbol_name(&c->ast, ast_values(&c->ast, clause)->index);
    struct span span = ast_clause_span(clause);
    int error = (c->options->files != NULL ? read_from_memory : read_from_disk)(c, name, source);
    if (error == ENOENT) {
        refuse_missing(c, span, name, is_texture);
    } else if (error == EFBIG) {
        parse_refuse_size(c, span, source->name);
    } else if (error != 0) {
        diagnose(c, DIAG_UNREADABLE_FILE, span, "cannot read %s: %s", QUOTE(c, span),
                 error == EISDIR       ? "it is a folder"
                 : error == NOT_A_FILE ? "it is a device or a pipe, not a file"
                                       : strerror(error));
    }
    return error == 0;
}
