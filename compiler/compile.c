#include "compiler/compile.h"

#include "compiler/compilation.h"
#include "compiler/emit/emit.h"
#include "compiler/passes/passes.h"
#include "compiler/syntax/parse.h"
#include "format/write.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* Gives 0 or an errno value. */
static int read_scene(struct compilation *c, struct compile_file scene) {
    c->scene.name = scene.name;
    if (scene.bytes != NULL) {
        return source_copy(&c->heap, &c->scene, scene.bytes, scene.size);
    }
    if (strcmp(scene.name, "-") == 0) {
        c->scene.name = "<stdin>";
        return source_read(&c->heap, &c->scene, STDIN_FILENO);
    }
    int descriptor = open(scene.name, O_RDONLY | O_CLOEXEC);
    return descriptor < 0 ? errno : source_read(&c->heap, &c->scene, descriptor);
}

/* Each pass copes with the holes that errors leave, so that one run reports all it can. */
static void analyze(struct compilation *c) {
    resolve_names(c);
    order_graph(c);
    load_assets(c);
    choose_view(c);
    choose_light_numbers(c);
    count_lights(c);
    check_values(c);
    check_frames(c);
    check_use(c);
}

/* With `tables` NULL it only checks. */
static enum exit_status translate(struct compilation *c, struct compile_file scene,
                                  struct fmt_tables *tables) {
    int error = read_scene(c, scene);
    if (error == EFBIG) {
        parse_refuse_size(c, (struct span){0}, c->scene.name);
    } else if (error != 0) {
        reporter_trouble(c->reporter, "cannot read %s: %s", c->scene.name, strerror(error));
        return STATUS_TROUBLE;
    } else if (parse_scene(c)) {
        analyze(c);
    }
    if (c->diagnostics.errors == 0 && tables != NULL) {
        emit_tables(c, tables);
    }
    diagnose_flush(c);
    return c->diagnostics.errors == 0 ? STATUS_DONE : STATUS_BAD_INPUT;
}

static enum exit_status translate_or_escape(struct compilation *c, struct compile_file scene,
                                            struct fmt_tables *tables) {
    switch (setjmp(*c->heap.escape)) {
    case 0:
        return translate(c, scene, tables);
    case ESCAPE_TOO_MANY_ERRORS:
        diagnose_flush(c);
        reporter_cut_short(c->reporter, c->scene.name);
        return STATUS_BAD_INPUT;
    default:
        reporter_trouble(c->reporter, "out of memory while compiling %s", c->scene.name);
        return STATUS_TROUBLE;
    }
}

enum exit_status compile_scene(struct compile_file scene, const struct compile_options *options,
                               struct reporter *reporter, compile_consumer *consume,
                               void *context) {
    jmp_buf escape;
    struct compilation c = {
        .options = options, .reporter = reporter, .heap.escape = &escape, .reading = &c.scene};
    struct fmt_tables tables = {0};
    enum exit_status status = translate_or_escape(&c, scene, consume == NULL ? NULL : &tables);
    if (status == STATUS_DONE && consume != NULL) {
        status = consume(context, &tables);
    }
    heap_release(&c.heap);
    return status;
}

struct stream_job {
    struct reporter reporter;
    FILE *binary;
    bool deflate;
};

static enum exit_status write_to_stream(void *context, const struct fmt_tables *tables) {
    struct stream_job *job = context;
    if (fmt_write(tables, job->deflate, job->binary) != FMT_WRITTEN || fflush(job->binary) != 0) {
        reporter_trouble(&job->reporter, "cannot write the compiled scene: %s", strerror(errno));
        return STATUS_TROUBLE;
    }
    return STATUS_DONE;
}

enum exit_status compile_to_stream(struct compile_file scene, const struct compile_options *options,
                                   FILE *binary, FILE *messages) {
    struct stream_job job = {
        {.text = messages, .max_errors = DEFAULT_MAX_ERRORS}, binary, options->deflate};
    return compile_scene(scene, options, &job.reporter, write_to_stream, &job);
}
