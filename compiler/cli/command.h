/* scenec's command line. */
#ifndef COMPILER_CLI_COMMAND_H
#define COMPILER_CLI_COMMAND_H

#include "compiler/diagnostics/reporter.h"
#include "compiler/options.h"

#include <limits.h>

enum command_mode {
    COMMAND_COMPILE,
    COMMAND_CHECK,
    COMMAND_DUMP,
    COMMAND_HELP,
    COMMAND_VERSION
};

struct command {
    enum command_mode mode;
    bool watch;
    bool formats; /* the files, in place of compiling them, or checks their layout */
    bool serves;  /* --lsp */
    ARRAY(const char *) inputs;
    ARRAY(const char *) folders;
    ARRAY(const char *) defines;
    const char *output;    /* "-" is standard output */
    const char *rule_file; /* for make, or NULL */
    int inputs_descriptor; /* --inputs-fd, or -1 */
    struct compile_options options;
    struct reporter reporter; /* as it starts each run */

    char confined_to[PATH_MAX]; /* as realpath gives it, or empty */
    char default_output[PATH_MAX];
    char default_rule_file[PATH_MAX];
};

/* False, with a message, after wrong usage. Either way the caller releases the command. */
bool command_parse(struct command *command, int argc, char **argv);
void command_release(struct command *command);

void command_print_help(FILE *stream);

#endif
