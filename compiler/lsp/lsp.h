/* The language server. */
#ifndef COMPILER_LSP_LSP_H
#define COMPILER_LSP_LSP_H

#include "common/status.h"
#include "compiler/options.h"

/* Serves one client on standard input and output, until it says to exit or goes. `disk` reads the
 * files that the client does not have open. */
enum exit_status lsp_serve(const struct compile_options *options, struct file_reader disk);

#endif
