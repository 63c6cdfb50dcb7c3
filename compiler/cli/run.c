#include "compiler/cli/run.h"

#include "common/output.h"
#include "common/text.h"
#include "common/watch.h"
#include "compiler/cli/reformat.h"
#include "compiler/compile.h"
#include "compiler/files/confine.h"
#include "compiler/lsp/lsp.h"
#include "format/write.h"

#include <errno.h>
#include <string.h>

struct run {
    const struct command *command;
    struct reporter reporter;
    input_list *inputs;
    bool written;
};

/* Reads from the disk, within any --confine folder, and notes each included file that it tries. */
static int read_file(void *context, const char *path, enum file_role role, struct heap *heap,
                     struct file_contents *contents) {
    struct run *run = context;
    const char *folder = run->command->confined_to;
    bool is_stdin = role == FILE_SCENE && strcmp(path, "-") == 0;
    if (*folder != '\0' && !is_stdin && !confine_allows(folder, path)) {
        return FILE_IS_OUTSIDE;
    }
    if (role == FILE_INCLUDED && !inputs_add(run->inputs, path)) {
        heap_exhausted(heap);
    }
    if (run->command->inputs_descriptor >= 0 && !is_stdin) {
        watch_write_record(run->command->inputs_descriptor, path);
    }
    return file_read_from_disk(NULL, path, role, heap, contents);
}

static bool cannot_write(struct run *run, const char *path) {
    reporter_trouble(&run->reporter, "cannot write %s: %s", path, strerror(errno));
    return false;
}

static bool spares_inputs(struct run *run, const char *path) {
    const char *input = inputs_find(run->inputs, path);
    if (input != NULL) {
        reporter_trouble(&run->reporter, "the output %s would overwrite the input %s", path, input);
    }
    return input == NULL;
}

static bool write_rule(struct run *run) {
    const struct command *command = run->command;
    struct output output;
    if (output_is_same(command->rule_file, command->output)) {
        reporter_trouble(&run->reporter, "%s cannot be both the compiled scene and its make rule",
                         command->output);
        return false;
    }
    if (!output_open(&output, command->rule_file)) {
        return cannot_write(run, command->rule_file);
    }
    if (!inputs_write_rule(run->inputs, command->output, output.stream)) {
        output_discard(&output);
        reporter_trouble(&run->reporter,
                         "cannot write %s: make cannot read a name that holds ; | \\ a tab or a "
                         "line break, or ends in )",
                         command->rule_file);
        return false;
    }
    return output_commit(&output) || cannot_write(run, command->rule_file);
}

static bool is_named_as_picture(const char *path) {
    static const char *const extensions[] = {
        ".apng", ".avif", ".bmp",  ".exr",  ".gif",  ".hdr", ".heic", ".ico", ".jpeg",
        ".jpg",  ".jxl",  ".pam",  ".pbm",  ".pgm",  ".png", ".pnm",  ".ppm", ".svg",
        ".tga",  ".tif",  ".tiff", ".webp", ".avi",  ".flv", ".m4v",  ".mkv", ".mov",
        ".mp4",  ".mpeg", ".mpg",  ".ogv",  ".webm", ".wmv", ".y4m"};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension != NULL && i < COUNT_OF(extensions); i++) {
        if (strcasecmp(extension, extensions[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool write_scene(struct run *run, const struct fmt_tables *tables) {
    const struct command *command = run->command;
    struct output output;
    if (!output_open(&output, command->output)) {
        return cannot_write(run, command->output);
    }
    if (fmt_write(tables, command->options.deflate, output.stream) != FMT_WRITTEN) {
        output_discard(&output);
        return cannot_write(run, command->output);
    }
    if (!output_commit(&output)) {
        return cannot_write(run, command->output);
    }
    if (is_named_as_picture(command->output) && !command->options.no_warnings) {
        text_complain("scenec", "note",
                      "%s holds a compiled scene, not a picture or a film; sceneplay makes those, "
                      "as in 'sceneplay scene.bin -o shot.png'",
                      command->output);
    }
    return true;
}

/* The rule goes first, so that a failure cannot leave a new scene that make thinks is complete. */
static void write_outputs(void *context, const struct fmt_tables *tables) {
    struct run *run = context;
    const struct command *command = run->command;
    if (strcmp(command->output, "-") == 0) {
        run->written = fmt_write(tables, command->options.deflate, stdout) == FMT_WRITTEN ||
                       cannot_write(run, "to standard output");
    } else {
        run->written = spares_inputs(run, command->output) &&
                       (command->rule_file == NULL ||
                        (spares_inputs(run, command->rule_file) && write_rule(run))) &&
                       write_scene(run, tables);
    }
}

static enum exit_status conclude(struct run *run, const char *name, struct compile_result result) {
    switch (result.outcome) {
    case COMPILE_SOUND:
        return run->command->mode == COMMAND_CHECK || run->written ? STATUS_DONE : STATUS_TROUBLE;
    case COMPILE_FAULTY:
        return STATUS_BAD_INPUT;
    case COMPILE_BAD_DEFINE:
        return STATUS_TROUBLE;
    case COMPILE_TOO_MANY_ERRORS:
        reporter_cut_short(&run->reporter, name);
        return STATUS_BAD_INPUT;
    case COMPILE_UNREADABLE:
        reporter_trouble(&run->reporter, "cannot read %s: %s", name,
                         file_failure_text(result.failure));
        return STATUS_TROUBLE;
    default:
        reporter_trouble(&run->reporter, "out of memory while compiling %s", name);
        return STATUS_TROUBLE;
    }
}

static enum exit_status run_scene(struct run *run, const char *path) {
    const struct command *command = run->command;
    if (!inputs_add(run->inputs, strcmp(path, "-") == 0 ? INPUTS_STDIN : path)) {
        reporter_trouble(&run->reporter, "out of memory");
        return STATUS_TROUBLE;
    }
    bool writes = command->mode == COMMAND_COMPILE;
    if (writes && strcmp(command->output, "-") != 0 && !spares_inputs(run, command->output)) {
        return STATUS_TROUBLE;
    }
    struct compile_host host = {{read_file, run}, reporter_sink(&run->reporter)};
    return conclude(
        run, compile_scene_name(path),
        compile_scene(path, &command->options, &host, writes ? write_outputs : NULL, run));
}

enum exit_status run_command(const struct command *command, input_list *inputs) {
    struct run run = {command, command->reporter, inputs, false};
    enum exit_status worst = STATUS_DONE;
    reporter_begin(&run.reporter);
    for (size_t i = 0; i < command->inputs.count; i++) {
        const char *path = command->inputs.items[i];
        enum exit_status status =
            command->formats ? reformat_file(command, path, &(struct file_reader){read_file, &run},
                                             &run.reporter)
                             : run_scene(&run, path);
        worst = status > worst ? status : worst;
    }
    reporter_end(&run.reporter, command->formats ? 0 : command->inputs.count);
    return worst;
}

enum exit_status run_server(const struct command *command) {
    input_list inputs = {0};
    struct run run = {command, .inputs = &inputs};
    return lsp_serve(&command->options, (struct file_reader){read_file, &run});
}
