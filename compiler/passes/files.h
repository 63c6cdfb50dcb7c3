/* Finds and reads the files that a scene names. */
#ifndef COMPILER_PASSES_FILES_H
#define COMPILER_PASSES_FILES_H

#include "compiler/compilation.h"

/* Reads the file that a clause names, looking beside the scene, in each -I folder and in the
 * working directory. False, with a diagnostic, if it cannot. */
bool read_included(struct compilation *c, const struct ast_clause *clause, bool is_texture,
                   struct source *source);

#endif
