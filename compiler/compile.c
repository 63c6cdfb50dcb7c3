/* The stages, in order: text, syntax tree, resolved program, graph, tables. Each takes the last
 * one's result as const, and copes with the holes that errors leave, so that one run reports all it
 * can. */
#include "compiler/compile.h"

#include "compiler/emit/emit.h"
#include "compiler/expand/expand.h"
#include "compiler/files/search.h"
#include "compiler/parse.h"
#include "compiler/resolve/resolve.h"
#include "compiler/scd/additions.h"

#include <errno.h>
#include <string.h>

/* What must outlast an escape, since diagnostics refer to it. */
struct job {
    struct compilation c;
    struct source source;
    struct file_identity identity;
    struct additions additions;
    struct assets assets;
    struct graph graph;
    struct fmt_tables tables;
    bool wants_tables;
    bool has_bad_define;
};

const char *compile_scene_name(const char *path) {
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}

static void build_graph(struct job *job) {
    struct compilation *c = &job->c;
    struct parsed_file file = {.source = &job->source, .identity = job->identity};
    if (!parse_scene(c, file.source, &file.tree)) {
        return;
    }
    struct program program;
    resolve_scene(c, &file, &program, &job->assets);
    job->has_bad_define = program.has_bad_define;
    expand_scene(c, &program, &job->assets, &job->graph);
    struct findings findings = check_graph(c, &job->graph);
    if (!findings_are_empty(&findings)) {
        expand_to_report(c, &program, &job->assets, &findings);
    }
    if (job->wants_tables && job->graph.root == FMT_NONE && !c->diagnostics.broken) {
        diagnose(
            c, DIAG_NO_ROOT, program_scene(&program)->library,
            "a library with no Render has nothing to show; import it, or check it with --check");
    }
    resolve_warn_of_unused(c, &program);
    program_discard(&program);
}

/* Gives 0, or ESCAPE_TOO_MANY_ERRORS if that cut it short. */
static int try_to_build_graph(struct job *job) {
    jmp_buf escape;
    jmp_buf *outer = job->c.heap.escape;
    job->c.heap.escape = &escape;
    switch (setjmp(escape)) {
    case 0:
        build_graph(job);
        job->c.heap.escape = outer;
        return 0;
    case ESCAPE_TOO_MANY_ERRORS:
        job->c.heap.escape = outer;
        return ESCAPE_TOO_MANY_ERRORS;
    default:
        longjmp(*outer, ESCAPE_OUT_OF_MEMORY);
    }
}

static void translate(struct job *job) {
    struct compilation *c = &job->c;
    int reason = try_to_build_graph(job);
    while (c->diagnostics.broken && !job->has_bad_define && additions_retry(c)) {
        c->diagnostics = (struct diagnostics){0};
        job->assets = (struct assets){0};
        graph_discard(&job->graph);
        reason = try_to_build_graph(job);
    }
    if (reason != 0) {
        longjmp(*c->heap.escape, reason);
    }
    source_discard(&job->source);
    if (job->wants_tables && c->diagnostics.errors == 0) {
        emit_tables(c, &job->graph, &job->source, &job->tables);
        assets_discard_shapes(&job->assets); /* whose memory then serves for writing the file */
    }
}

static struct compile_result read_and_translate(struct job *job, const char *path) {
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
        job->identity = contents.identity;
        translate(job);
    }
    diagnose_flush(c);
    return (struct compile_result){c->diagnostics.errors == 0 ? COMPILE_SOUND
                                   : job->has_bad_define      ? COMPILE_BAD_DEFINE
                                                              : COMPILE_FAULTY,
                                   0};
}

static struct compile_result run_or_escape(struct job *job, const char *path) {
    switch (setjmp(*job->c.heap.escape)) {
    case 0:
        return read_and_translate(job, path);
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
                      .source.name = compile_scene_name(path),
                      .wants_tables = consume != NULL};
    bool expects_additions = options->define_count > 0 || options->has_max_instances;
    job.c.additions = options->lenient && !expects_additions ? &job.additions : NULL;
    struct compile_result result = run_or_escape(&job, path);
    if (result.outcome == COMPILE_SOUND && consume != NULL) {
        consume(context, &job.tables);
    }
    heap_release(&job.c.heap);
    return result;
}
