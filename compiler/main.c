#include "common/text.h"
#include "compiler/cli/run.h"
#include "compiler/dump.h"
#include "runtime/scene.h"

#include <errno.h>
#include <malloc.h>
#include <string.h>

static bool flush_stdout(void) {
    return fflush(stdout) == 0 && !ferror(stdout);
}

static void announce(const struct command *command, enum exit_status status) {
    if (status == STATUS_DONE && command->mode == COMMAND_COMPILE) {
        text_complain("scenec", "watching", "wrote %s", command->output);
    } else {
        text_complain("scenec", "watching",
                      status == STATUS_DONE ? "no errors" : "failed; waiting for the next save");
    }
}

/* With --watch it ends only by a signal, or when it cannot go on. */
static enum exit_status run_scenes(const struct command *command) {
    for (;;) {
        input_list inputs = {0};
        enum exit_status status = run_command(command, &inputs);
        bool again = command->watch && inputs.count > 0 && flush_stdout();
        if (again) {
            announce(command, status);
            inputs_await_change(&inputs);
        }
        inputs_release(&inputs);
        if (!again) {
            return status;
        }
    }
}

static enum exit_status obey(const struct command *command) {
    switch (command->mode) {
    case COMMAND_HELP:
        command_print_help(stdout);
        return STATUS_DONE;
    case COMMAND_VERSION:
        puts("scenec " SCENE_VERSION);
        return STATUS_DONE;
    case COMMAND_DUMP:
        return dump_file(command->inputs.items[0]);
    default:
        return run_scenes(command);
    }
}

int main(int argc, char **argv) {
    static char line[BUFSIZ];
    setvbuf(stderr, line, _IOLBF, sizeof line);
    /* Left to itself, malloc raises this once a large file is freed, and then copies arrays to grow
     * them where it could remap them. */
    mallopt(M_MMAP_THRESHOLD, 1 << 17);
    text_init();
    struct command command;
    enum exit_status status = command_parse(&command, argc, argv) ? obey(&command) : STATUS_TROUBLE;
    bool has_said_so =
        status == STATUS_TROUBLE && command.output != NULL && strcmp(command.output, "-") == 0;
    if (!flush_stdout() && !has_said_so) {
        text_complain("scenec", "error", "cannot write to standard output: %s", strerror(errno));
        status = STATUS_TROUBLE;
    }
    command_release(&command);
    return (int)status;
}
