#include "compiler/lsp/analysis.h"

#include "compiler/parse.h"
#include "compiler/resolve/resolve.h"
#include "compiler/scd/keywords.h"
#include "compiler/syntax/builder.h"

static void make_empty_tree(struct analysis *a, struct syntax_tree *tree) {
    struct heap *heap = &a->c.heap;
    const struct document *document = workspace_find_path(a->reading.workspace, a->source.name);
    if (a->source.text == NULL) {
        a->source.text = heap_filled(heap, 1, 1, 0);
        source_normalize(heap, &a->source);
    }
    bool is_cs4451 = document != NULL && document->says_cs4451;
    *tree = (struct syntax_tree){.source = &a->source,
                                 .language = is_cs4451 ? LANGUAGE_CS4451 : LANGUAGE_SCD};
    struct syntax_builder builder = syntax_begin(heap, tree);
    syntax_finish(&builder);
}

int analysis_begin(struct analysis *a, const struct workspace *workspace, const char *path,
                   jmp_buf *escape) {
    *a = (struct analysis){{&a->options, &a->host, .heap.escape = escape},
                           workspace->options,
                           {.reader = {workspace_read, &a->reading}},
                           {workspace, NULL},
                           .source.name = path};
    a->options.max_errors = 0;
    struct file_contents contents;
    int failure = workspace_read(&a->reading, path, FILE_SCENE, &a->c.heap, &contents);
    if (failure != 0) {
        return failure;
    }
    a->source.text = contents.bytes;
    a->source.size = contents.size;
    struct parsed_file file = {.source = &a->source, .identity = contents.identity};
    if (!parse_scene(&a->c, &a->source, &file.tree)) {
        make_empty_tree(a, &file.tree);
    }
    resolve_scene(&a->c, &file, &a->program, NULL);
    return 0;
}

void analysis_end(struct analysis *a) {
    heap_release(&a->c.heap);
}

void analysis_report(struct analysis *a, struct diagnostic_sink sink) {
    a->host.sink = sink;
    diagnose_flush(&a->c);
}

struct position_map analysis_map(struct analysis *a, const struct source *source) {
    const struct document *document = workspace_find_path(a->reading.workspace, source->name);
    return document != NULL
               ? position_map_of(&a->c.heap, document->text.items, document->text.count)
               : position_map_of(&a->c.heap, source->text, source->size);
}

/* ---- Finding nodes ---- */

struct ancestry ancestry_of(struct heap *heap, const struct module *module, uint32_t offset) {
    struct ancestry ancestry = {.heap = heap};
    HEAP_PUSH(heap, &ancestry.nodes, syntax_root(&module->tree));
    ancestry_move(&ancestry, offset);
    return ancestry;
}

void ancestry_move(struct ancestry *ancestry, uint32_t offset) {
    for (ancestry->depth = 1; syntax_has_children(&ancestry->nodes.items[ancestry->depth - 1]);
         ancestry->depth++) {
        if (ancestry->depth == ancestry->nodes.count) {
            struct syntax first = syntax_first(&ancestry->nodes.items[ancestry->depth - 1]);
            HEAP_PUSH(ancestry->heap, &ancestry->nodes, first);
        }
        struct syntax *node = &ancestry->nodes.items[ancestry->depth];
        while (node->kind != SYNTAX_NONE && node->span.end <= offset) {
            syntax_next(node);
            ancestry->nodes.count = ancestry->depth + 1;
        }
        if (node->kind == SYNTAX_NONE || node->span.start > offset) {
            return;
        }
    }
}

struct syntax bracket_at(struct heap *heap, const struct module *module, uint32_t offset) {
    struct ancestry ancestry = ancestry_of(heap, module, offset);
    struct syntax node = ancestor(&ancestry, 0);
    HEAP_DISCARD(&ancestry.nodes);
    return ancestry.depth > 1 && node.span.start == offset ? node : (struct syntax){0};
}

enum syntax_kind intended_kind(const struct syntax *node, enum syntax_kind parent) {
    if (node->kind != SYNTAX_ERROR || *span_text(node->span) != '(') {
        return node->kind;
    }
    if (parent == SYNTAX_PARAMETERS || parent == SYNTAX_ARGUMENTS || parent == SYNTAX_LET) {
        return parent == SYNTAX_PARAMETERS  ? SYNTAX_PARAMETER
               : parent == SYNTAX_ARGUMENTS ? SYNTAX_ARGUMENT
                                            : SYNTAX_SIGNATURE;
    }
    const struct scd_keyword *keyword = scd_find_keyword(syntax_keyword(node), SCD_ANYWHERE);
    return keyword == NULL ? SYNTAX_ERROR : keyword->kind;
}
