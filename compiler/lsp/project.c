#include "compiler/lsp/project.h"

#include "compiler/base/names.h"

#include <fts.h>
#include <stdlib.h>
#include <strings.h>

struct search {
    struct analysis *origin;
    struct heap *heap;
    struct span name;
    const char *home;  /* the real path of the declaration's file */
    struct names seen; /* the real paths of the files that have been searched */
    struct project_mentions found;
};

static char *real_path(struct heap *heap, const char *path) {
    char *real = workspace_real_path(path);
    char *copy = heap_format(heap, "%s", real);
    free(real);
    return copy;
}

static bool is_seen(const struct search *s, const char *real) {
    return names_find(&s->seen, real, strlen(real)) != NAME_NONE;
}

static void search_module(struct search *s, struct analysis *a, const struct module *module,
                          struct span declared) {
    char *path = real_path(s->heap, module->source->name);
    if (is_seen(s, path)) {
        return;
    }
    names_intern(s->heap, &s->seen, path, strlen(path));
    mention_list mentions = mentions_of(a, module, declared, s->heap);
    if (mentions.count > 0) {
        struct position_map map = analysis_map(a, module->source);
        char *text = memcpy(heap_resize(s->heap, NULL, map.size + 1, 1), map.text, map.size + 1);
        HEAP_PUSH(s->heap, &s->found.files,
                  (struct project_file){heap_format(s->heap, "%s", module->source->name),
                                        position_map_of(s->heap, text, map.size), mentions,
                                        module->source == declared.source});
    }
}

/* Each analysis has its own copy of the declaration's file, if it reaches it at all. */
static void search_analysis(struct search *s, struct analysis *a) {
    struct span declared = {NULL, s->name.start, s->name.end};
    for (size_t i = 0; i < a->program.modules.count; i++) {
        const struct source *source = a->program.modules.items[i]->source;
        if (source->size == s->name.source->size &&
            strcmp(real_path(&a->c.heap, source->name), s->home) == 0) {
            declared.source = source;
        }
    }
    size_t before = s->found.files.count;
    for (size_t i = 0; declared.source != NULL && i < a->program.modules.count; i++) {
        search_module(s, a, a->program.modules.items[i], declared);
    }
    if (s->found.files.count > before) {
        HEAP_PUSH(s->heap, &s->found.scenes, heap_format(s->heap, "%s", a->source.name));
    }
}

/* Only a file that holds the name and an Import is worth parsing. */
static bool may_mention(const struct search *s, const char *path) {
    struct file_contents contents;
    if (workspace_read(&s->origin->reading, path, FILE_SCENE, s->heap, &contents) != 0) {
        return false;
    }
    bool may =
        memmem(contents.bytes, contents.size, span_text(s->name), span_size(s->name)) != NULL &&
        strcasestr(contents.bytes, "import") != NULL;
    heap_free(contents.bytes);
    return may;
}

static void search_scene(struct search *s, const char *path) {
    if (is_seen(s, real_path(s->heap, path)) || !may_mention(s, path)) {
        return;
    }
    struct analysis a;
    if (analysis_begin(&a, s->origin->reading.workspace, path, s->heap->escape) == 0) {
        search_analysis(s, &a);
    }
    analysis_end(&a);
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* It enters no hidden folder, and follows no link to one that lies within. */
static void search_folder(struct search *s, char *folder, bool is_deep) {
    FTS *tree = fts_open((char *[]){folder, NULL},
                         FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_NOSTAT, by_name);
    for (FTSENT *entry = NULL; tree != NULL && (entry = fts_read(tree)) != NULL;) {
        const char *extension = strrchr(entry->fts_name, '.');
        if (entry->fts_info == FTS_D && entry->fts_level > 0 &&
            (!is_deep || *entry->fts_name == '.')) {
            fts_set(tree, entry, FTS_SKIP);
        } else if (extension != NULL && strcasecmp(extension, ".scd") == 0) {
            search_scene(s, entry->fts_path);
        }
    }
    if (tree != NULL) {
        fts_close(tree);
    }
}

static bool is_seen_by_importers(struct analysis *a, const struct declaration *declaration) {
    struct ancestry ancestry =
        ancestry_of(&a->c.heap, declaration->module, declaration->name.start);
    return declaration->kind == DECLARES_PARAMETER ||
           (declaration->kind != DECLARES_ARGUMENT &&
            ancestry.nodes.items[1].span.start == declaration->node.span.start);
}

struct project_mentions project_find_mentions(struct analysis *a,
                                              const struct declaration *declaration) {
    const struct workspace *workspace = a->reading.workspace;
    struct heap *heap = &a->c.heap;
    struct search s = {a, heap, declaration->name,
                       .home = real_path(heap, declaration->name.source->name)};
    search_analysis(&s, a);
    if (!is_seen_by_importers(a, declaration)) {
        return s.found;
    }
    for (size_t i = 0; i < workspace->documents.count; i++) {
        search_scene(&s, workspace->documents.items[i]->path);
    }
    if (*s.home == '/') {
        int size = (int)(strrchr(s.home, '/') - s.home) + 1;
        search_folder(&s, heap_format(heap, "%.*s", size, s.home), false);
    }
    for (void *at = json_object_iter(workspace->folders); at != NULL;
         at = json_object_iter_next(workspace->folders, at)) {
        char *folder = lsp_path_of_uri(json_object_iter_key(at));
        search_folder(&s, folder, true);
        free(folder);
    }
    return s.found;
}
