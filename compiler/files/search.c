#include "compiler/files/search.h"

#include "compiler/diagnostics/suggest.h"
#include "format/limits.h"

#include <errno.h>
#include <string.h>

struct search {
    struct compilation *c;
    struct span string;
    const char *name;
    char *path; /* the last that was tried */
    struct file_contents contents;
    bool skipped_outside; /* a place was not looked in, because of --confine */
};

static size_t folder_size(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash == NULL ? 0 : (size_t)(slash - path) + 1;
}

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

static char *beside_scene(const struct search *s) {
    const char *scene = s->string.source->name;
    return join(&s->c->heap, scene, folder_size(scene), s->name);
}

static int try_path(struct search *s, char *path, enum file_role role) {
    const struct file_reader *reader = &s->c->host->reader;
    heap_free(s->path);
    s->path = path;
    return reader->read(reader->context, path, role, &s->c->heap, &s->contents);
}

/* A file that is nowhere else is blamed on --confine only if its own name leads outside. */
static int try_each_folder(struct search *s) {
    const struct compile_options *options = s->c->options;
    int first_failure = try_path(s, beside_scene(s), FILE_INCLUDED);
    int failure = first_failure;
    for (size_t i = 0; failure == ENOENT || failure == FILE_IS_OUTSIDE; i++) {
        s->skipped_outside |= failure == FILE_IS_OUTSIDE;
        if (i > options->folder_count) {
            return first_failure;
        }
        const char *folder = i < options->folder_count ? options->folders[i] : "";
        failure = try_path(s, join(&s->c->heap, folder, strlen(folder), s->name), FILE_INCLUDED);
    }
    return failure;
}

/* A scene from Windows or macOS often has a name's letter case wrong. */
static void suggest_file(struct search *s) {
    const char *path = beside_scene(s);
    const char *base = path + folder_size(path);
    struct suggestion suggestion = suggestion_for(base, strlen(base));
    suggestion.distance = suggestion.distance < 3 ? suggestion.distance : 3;
    char *folder = heap_format(&s->c->heap, "%.*s.", (int)folder_size(path), path);
    if (try_path(s, folder, FILE_FOLDER) == 0) {
        for (const char *name = s->contents.bytes; *name != '\0'; name += strlen(name) + 1) {
            suggestion_offer(&suggestion, name);
        }
        diagnose_suggestion(s->c, &suggestion);
        heap_free(s->contents.bytes);
    }
}

static void refuse_missing(struct search *s, bool is_texture) {
    struct compilation *c = s->c;
    if (is_texture) {
        diagnose_leniently(c, DIAG_MISSING_TEXTURE, s->string, "cannot find the texture %s",
                           QUOTE(s->string));
    } else {
        diagnose(c, DIAG_MISSING_FILE, s->string, "cannot find %s", QUOTE(s->string));
    }
    if (diagnose_was_kept(c)) {
        suggest_file(s);
    }
    if (*s->name != '/') {
        diagnose_hint(c,
                      "looked beside the scene, in each -I folder and in the working directory%s",
                      s->skipped_outside ? ", as far as --confine allows" : "");
    }
}

void search_refuse_size(struct compilation *c, struct span span, const char *name) {
    diagnose(c, DIAG_LIMIT, span, "'%s' is larger than the limit of %d bytes", name,
             LIMIT_SOURCE_BYTES);
}

struct source *search_read(struct compilation *c, struct span string, bool is_texture,
                           struct file_identity *identity) {
    char *name = heap_format(&c->heap, "%.*s", (int)span_size(string) - 2, span_text(string) + 1);
    struct search s = {.c = c, .string = string, .name = name};
    struct source *source = NULL;
    int failure = try_each_folder(&s);
    if (failure == 0) {
        source = heap_resize(&c->heap, NULL, 1, sizeof *source);
        *source = (struct source){s.path, s.contents.bytes, s.contents.size, .named_at = string,
                                  .naming = "included"};
        *identity = s.contents.identity;
    } else if (failure == ENOENT) {
        refuse_missing(&s, is_texture);
    } else if (failure == EFBIG) {
        search_refuse_size(c, string, s.path);
    } else {
        diagnose(c, failure == FILE_IS_OUTSIDE ? DIAG_OUTSIDE_FOLDER : DIAG_UNREADABLE_FILE, string,
                 "cannot read %s: %s", QUOTE(string), file_failure_text(failure));
    }
    heap_free(name);
    return source;
}
