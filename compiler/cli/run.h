/* One run of scenec over its scenes: the diagnostics, the compiled file and the make rule. */
#ifndef COMPILER_CLI_RUN_H
#define COMPILER_CLI_RUN_H

#include "common/status.h"
#include "compiler/cli/command.h"
#include "compiler/cli/inputs.h"

/* Adds every path that it looks at to `inputs`. */
enum exit_status run_command(const struct command *command, input_list *inputs);

/* Runs the language server, within any --confine folder. */
enum exit_status run_server(const struct command *command);

#endif
