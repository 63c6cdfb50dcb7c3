/* scenec --dump: a compiled scene's sections, graph and bytecode, as text. */
#ifndef COMPILER_DUMP_H
#define COMPILER_DUMP_H

#include "common/status.h"

/* Prints to stdout, and any error to stderr. The caller checks that stdout took it all. */
enum exit_status dump_file(const char *path);

#endif
