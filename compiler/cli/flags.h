/* Reads scenec's flags, each on its own. */
#ifndef COMPILER_CLI_FLAGS_H
#define COMPILER_CLI_FLAGS_H

#include "common/text.h"
#include "compiler/cli/command.h"

#define REFUSE(...) (text_complain("scenec", "error", __VA_ARGS__), false)

/* False, with a message, at a wrong one. It stops at --help and at --version. */
bool flags_read(struct command *command, int argc, char **argv);

#endif
