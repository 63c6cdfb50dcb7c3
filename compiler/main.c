#include "common/text.h"
#include "common/watch.h"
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

static enum exit_status run_once(const struct command *command) {
    input_list inputs = {0};
    enum exit_status status = run_command(command, &inputs);
    inputs_release(&inputs);
    return status;
}

static bool watch_inputs(struct watch *watch, const input_list *inputs) {
    watch_clear(watch);
    for (size_t i = 0; i < inputs->count; i++) {
        if (!watch_add(watch, inputs->items[i].path, &inputs->items[i].status)) {
            return false;
        }
    }
    return inputs->count > 0;
}

/* It ends only by a signal, or when it cannot go on. */
static enum exit_status run_at_each_save(const struct command *command) {
    struct watch *watch = watch_create();
    bool watching = watch != NULL;
    while (watching) {
        input_list inputs = {0};
        enum exit_status status = run_command(command, &inputs);
        watching = watch_inputs(watch, &inputs);
        inputs_release(&inputs);
        if (!watching || !flush_stdout()) {
            break;
        }
        announce(command, status);
        watch_wait(watch);
    }
    if (!watching) {
        text_complain("scenec", "error", "cannot watch for saves: %s", strerror(errno));
    }
    watch_destroy(watch);
    return STATUS_TROUBLE;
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
        return command->serves  ? run_server(command)
               : command->watch ? run_at_each_save(command)
                                : run_once(command);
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
