/* Finds and reads the files that a scene names. */
#ifndef COMPILER_FILES_SEARCH_H
#define COMPILER_FILES_SEARCH_H

#include "compiler/compilation.h"

/* Reads the file that a quoted string names, looking beside the file that holds the string, in
 * each -I folder and in the working directory. The source lasts as long as the heap. NULL, with a
 * diagnostic, if it cannot. */
struct source *search_read(struct compilation *c, struct span string, bool is_texture,
                           struct file_identity *identity);

/* Reports a file past LIMIT_SOURCE_BYTES. */
void search_refuse_size(struct compilation *c, struct span span, const char *name);

#endif
