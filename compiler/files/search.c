#include "compiler/files/search.h"

#include "compiler/diagnostics/suggest.h"
#include "format/limits.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

enum {
    TAIL_STEPS = 4 /* of a path from another machine that are tried, counting the file's name */
};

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

static char *beside_namer(const struct search *s) {
    const char *namer = s->string.source->name;
    return join(&s->c->heap, namer, folder_size(namer), s->name);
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
    int first_failure = try_path(s, beside_namer(s), FILE_INCLUDED);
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
    const char *path = beside_namer(s);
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

static struct source *source_of(const struct search *s, const char *naming,
                                struct file_identity *identity) {
    struct source *source = heap_resize(&s->c->heap, NULL, 1, sizeof *source);
    *source = (struct source){s->path, s->contents.bytes, s->contents.size, .named_at = s->string,
                              .naming = naming};
    *identity = s->contents.identity;
    return source;
}

char *search_unquote(struct heap *heap, struct span string) {
    return heap_format(heap, "%.*s", (int)span_size(string) - 2, span_text(string) + 1);
}

struct source *search_read(struct compilation *c, struct span string, bool is_texture,
                           struct file_identity *identity) {
    char *name = search_unquote(&c->heap, string);
    struct search s = {.c = c, .string = string, .name = name};
    struct source *source = NULL;
    int failure = try_each_folder(&s);
    if (failure == 0) {
        source = source_of(&s, "included", identity);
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

/* ---- The files that a model names ---- */

static bool is_absolute(const char *name) {
    return *name == '/' || *name == '\\' || (*name != '\0' && name[1] == ':');
}

/* Gives one step of a path the letter case that it has in its folder. False if it is not there. */
static bool mend_case(struct search *s, const char *path, char *step, size_t size) {
    if (strspn(step, ".") >= size) {
        return true;
    }
    if (try_path(s, heap_format(&s->c->heap, "%.*s.", (int)(step - path), path), FILE_FOLDER) !=
        0) {
        return false;
    }
    const char *best = NULL;
    for (const char *name = s->contents.bytes; *name != '\0'; name += strlen(name) + 1) {
        bool is_alike = strncasecmp(name, step, size) == 0 && name[size] == '\0';
        if (is_alike && (best == NULL || memcmp(name, step, size) == 0 ||
                         (memcmp(best, step, size) != 0 && strcmp(name, best) < 0))) {
            best = name;
        }
    }
    if (best != NULL) {
        memcpy(step, best, size);
    }
    heap_free(s->contents.bytes);
    return best != NULL;
}

/* Windows and macOS ignore letter case, so the models made there often have it wrong. */
static int try_any_case(struct search *s) {
    int failure = try_path(s, beside_namer(s), FILE_INCLUDED);
    if (failure != ENOENT || is_absolute(s->name)) {
        return failure;
    }
    char *path = beside_namer(s);
    for (char *step = path + strlen(path) - strlen(s->name); *step != '\0';
         step += strspn(step, "/")) {
        size_t size = strcspn(step, "/");
        if (!mend_case(s, path, step, size)) {
            heap_free(path);
            return ENOENT;
        }
        step += size;
    }
    return try_path(s, path, FILE_INCLUDED);
}

/* Exporters write the paths of their own machine, and people then gather the files in one folder.
 * Only a name that leads outside as it stands is blamed on --confine. */
static int try_each_tail(struct search *s, bool is_optional) {
    const char *name = s->name;
    int first_failure = try_any_case(s);
    bool retries = is_absolute(name) ? first_failure == ENOENT || first_failure == FILE_IS_OUTSIDE
                                     : first_failure == ENOENT && is_optional;
    size_t folders = 0;
    for (size_t i = strlen(name); retries && i > 0; i--) {
        if (strchr("/\\", name[i - 1]) != NULL && strchr("/\\", name[i]) == NULL) {
            s->name = name + i;
            retries = ++folders < TAIL_STEPS;
        }
    }
    for (; s->name != name && *s->name != '\0'; s->name += strspn(s->name, "/\\")) {
        if (*s->name != '.' && try_any_case(s) == 0) {
            return 0;
        }
        s->name += strcspn(s->name, "/\\");
    }
    s->name = name;
    return first_failure;
}

static void refuse_reference(struct search *s, int failure, bool is_optional) {
    struct compilation *c = s->c;
    enum diagnostic_code code = failure == FILE_IS_OUTSIDE ? DIAG_OUTSIDE_FOLDER
                                : is_optional              ? DIAG_SKIPPED_FILE
                                : failure == ENOENT        ? DIAG_MISSING_FILE
                                                           : DIAG_UNREADABLE_FILE;
    if (failure == EFBIG) {
        search_refuse_size(c, s->string, s->name);
    } else if (failure != ENOENT) {
        diagnose(c, code, s->string, "cannot read \"%.*s\": %s", FILE_SHOWN_NAME_BYTES, s->name,
                 file_failure_text(failure));
    } else {
        diagnose(c, code, s->string, "cannot find \"%.*s\"", FILE_SHOWN_NAME_BYTES, s->name);
        if (diagnose_was_kept(c)) {
            suggest_file(s);
        }
    }
}

struct source *search_read_reference(struct compilation *c, const struct file_reference *reference,
                                     struct file_identity *identity) {
    struct search s = {.c = c, .string = reference->at, .name = reference->name};
    int failure = *s.name == '\0' ? ENOENT : try_each_tail(&s, reference->is_optional);
    if (failure != 0) {
        refuse_reference(&s, failure, reference->is_optional);
        heap_free(s.path);
        return NULL;
    }
    return source_of(&s, "named", identity);
}
