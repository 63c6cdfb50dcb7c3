/* The stages, in order: text, syntax tree, resolved program, graph, tables. Each takes the last
 * one's result as const, and copes with the holes that errors leave, so that one run reports all it
 * can. */
#include "compiler/compile.h"

#include "compiler/emit/emit.h"
#include "compiler/expand/expand.h"
#include "compiler/files/search.h"
#include "compiler/parse.h"
#include "compiler/resolve/resolve.h"

#include <errno.h>
#include <string.h>

/* What must outlast an escape, since diagnostics refer to it. */
struct job {
    struct compilation c;
    struct source source;
    struct fmt_tables tables;
};

const char *compile_scene_name(const char *path) {
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}

static void build_graph(struct compilation *c, const struct syntax_tree *tree,
                        struct assets *assets, struct graph *graph) {
    struct program program;
    resolve_scene(c, tree, &program, assets);
    expand_scene(c, &program, assets, graph);
    struct findings findings = check_graph(c, graph);
    if (!findings_are_empty(&findings)) {
        expand_to_report(c, &program, assets, &findings);
    }
    resolve_warn_of_unused(c, &program);
    program_discard(&program);
}

static void translate(struct job *job, bool wants_tables) {
    struct compilation *c = &job->c;
    struct syntax_tree tree;
    if (!parse_scene(c, &job->source, &tree)) {
        return;
    }
    struct assets assets = {0};
    struct graph graph;
    build_graph(c, &tree, &assets, &graph);
    syntax_discard(&tree);
    source_discard(&job->source);
    if (wants_tables && c->diagnostics.errors == 0) {
        emit_tables(c, &graph, &job->source, &job->tables);
    }
}

static struct compile_result read_and_translate(struct job *job, const char *path,
                                                bool wants_tables) {
    struct compilation *c = &job->c;
    const struct file_reader *reader = &c->host->reader;
    struct file_contents contents;
    int failure = reader->read(reader->context, path, FILE_SCENE, &c->heap, &contents);
    if (failure == EFBIG) {
        search_refuse_size(c, span_of_file(&job->source), job->source.name);
    } else if (failure != 0) {
        return (struct compile_result){COMPILE_UNREADABLE, failure};
    } else {
        job->source.text = contents.bytes;
        job->source.size = contents.size;
        translate(job, wants_tables);
    }
    diagnose_flush(c);
    return (struct compile_result){c->diagnostics.errors == 0 ? COMPILE_SOUND : COMPILE_FAULTY, 0};
}

static struct compile_result run_or_escape(struct job *job, const char *path, bool wants_tables) {
    switch (setjmp(*job->c.heap.escape)) {
    case 0:
        return read_and_translate(job, path, wants_tables);
    case ESCAPE_TOO_MANY_ERRORS:
        diagnose_flush(&job->c);
        return (struct compile_result){COMPILE_TOO_MANY_ERRORS, 0};
    default:
        return (struct compile_result){COMPILE_OUT_OF_MEMORY, 0};
    }
}

struct compile_result compile_scene(const char *path, const struct compile_options *options,
                                    const struct compile_host *host, compile_consumer *consume,
                                    void *context) {
    jmp_buf escape;
    struct job job = {.c = {.options = options, .host = host, .heap.escape = &escape},
                      .source.name = compile_scene_name(path)};
    struct compile_result result = run_or_escape(&job, path, consume != NULL);
    if (result.outcome == COMPILE_SOUND && consume != NULL) {
        consume(context, &job.tables);
    }
    heap_release(&job.c.heap);
    return result;
}
