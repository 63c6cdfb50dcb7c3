/* --format, for one file. */
#ifndef COMPILER_CLI_REFORMAT_H
#define COMPILER_CLI_REFORMAT_H

#include "common/status.h"
#include "compiler/cli/command.h"

/* Rewrites the file if its layout would change or, with --check, only names it. "-" is a filter. */
enum exit_status reformat_file(const struct command *command, const char *path,
                               const struct file_reader *reader, struct reporter *reporter);

#endif
