/* Checks that the flags go together, and fills in what they leave out. */
#include "compiler/cli/command.h"

#include "common/output.h"
#include "compiler/cli/flags.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    DEFAULT_MAX_ERRORS = 20
};

static bool replace_extension(char result[PATH_MAX], const char *path, const char *extension) {
    const char *slash = strrchr(path, '/');
    const char *base = slash == NULL ? path : slash + 1;
    const char *dot = strrchr(base, '.');
    size_t size = dot == NULL || dot == base ? strlen(path) : (size_t)(dot - path);
    return snprintf(result, PATH_MAX, "%.*s%s", (int)size, path, extension) < PATH_MAX ||
           REFUSE("%s: %s", path, strerror(ENAMETOOLONG));
}

static bool name_outputs(struct command *command) {
    const char *input = command->inputs.items[0];
    const char *slash = strrchr(input, '/');
    if (command->output == NULL) {
        if (strcmp(input, "-") == 0) {
            return REFUSE("standard input needs -o or --check");
        }
        command->output = command->default_output;
        if (!replace_extension(command->default_output, slash == NULL ? input : slash + 1,
                               ".bin")) {
            return false;
        }
    } else if (strcmp(command->output, "-") == 0 &&
               (command->reporter.format != REPORT_TEXT || command->rule_file != NULL ||
                command->watch || isatty(STDOUT_FILENO))) {
        return REFUSE(
            "-o - needs a pipe or a file to itself: no terminal, --diagnostics, -MD or --watch");
    }
    if (command->rule_file == command->default_rule_file && output_is_stream(command->output)) {
        return REFUSE("-MD cannot name its rule after %s, which is no file; use -MF",
                      command->output);
    }
    return command->rule_file == NULL ||
           replace_extension(command->default_rule_file, command->output, ".d");
}

static bool complete_format(const struct command *command) {
    if ((command->mode != COMMAND_COMPILE && command->mode != COMMAND_CHECK) || command->watch) {
        return REFUSE("--format goes with --check, but with no other way of running");
    }
    if (command->output != NULL || command->rule_file != NULL) {
        return REFUSE("--format rewrites its files, so it takes no -o, -MD or -MF; for a copy, "
                      "use 'scenec --format - <old >new'");
    }
    for (size_t i = 0; command->mode != COMMAND_CHECK && i < command->inputs.count; i++) {
        if (strcmp(command->inputs.items[i], "-") == 0 && command->reporter.format != REPORT_TEXT) {
            return REFUSE("'--format -' needs standard output to itself, so no --diagnostics");
        }
    }
    return true;
}

static bool complete_lsp(struct command *command) {
    command->options.folders = command->folders.items;
    command->options.folder_count = command->folders.count;
    if (command->mode != COMMAND_COMPILE || command->formats || command->watch) {
        return REFUSE("--lsp goes with no other way of running");
    }
    return (command->inputs.count == 0 && command->defines.count == 0 && command->output == NULL &&
            command->rule_file == NULL && command->inputs_descriptor < 0) ||
           REFUSE("--lsp gets its scenes from the editor, so it takes no file, -D, -o, -MD, -MF or "
                  "--inputs-fd");
}

static bool complete(struct command *command) {
    size_t count = command->inputs.count;
    if (command->serves) {
        return complete_lsp(command);
    }
    if (count == 0) {
        return REFUSE("no input file; try --help");
    }
    if (command->formats) {
        return complete_format(command);
    }
    if (count > 1 && command->mode != COMMAND_CHECK) {
        return REFUSE("only --check and --format take several files; found '%s' and '%s'",
                      command->inputs.items[0], command->inputs.items[1]);
    }
    for (size_t i = 0; command->watch && i < count; i++) {
        if (command->mode == COMMAND_DUMP || strcmp(command->inputs.items[i], "-") == 0) {
            return REFUSE("--watch needs a scene in a file");
        }
    }
    command->options.folders = command->folders.items;
    command->options.defines = command->defines.items;
    command->options.define_count = command->defines.count;
    command->options.folder_count = command->folders.count;
    if (command->mode == COMMAND_COMPILE) {
        return name_outputs(command);
    }
    command->options.checks_frames = true;
    return (command->output == NULL && command->rule_file == NULL) ||
           REFUSE("--check and --dump write no file, so they take no -o, -MD or -MF");
}

bool command_parse(struct command *command, int argc, char **argv) {
    *command = (struct command){
        .inputs_descriptor = -1,
        .options.max_errors = DEFAULT_MAX_ERRORS,
        .reporter = {.text = stderr, .machine = stdout, .color = text_wants_color()}};
    return flags_read(command, argc, argv) &&
           (command->mode == COMMAND_HELP || command->mode == COMMAND_VERSION || complete(command));
}

void command_release(struct command *command) {
    free(command->inputs.items);
    free(command->folders.items);
    free(command->defines.items);
}
