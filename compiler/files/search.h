/* Finds and reads the files that a scene names. */
#ifndef COMPILER_FILES_SEARCH_H
#define COMPILER_FILES_SEARCH_H

#include "compiler/compilation.h"

/* The name in a quoted string, in a new block. */
char *search_unquote(struct heap *heap, struct span string);

/* Reads the file that a quoted string names, looking beside the file that holds the string, in
 * each -I folder and in the working directory. The source lasts as long as the heap. NULL, with a
 * diagnostic, if it cannot. */
struct source *search_read(struct compilation *c, struct span string, bool is_texture,
                           struct file_identity *identity);

enum {
    FILE_SHOWN_NAME_BYTES = 256 /* of a name that a message quotes */
};

/* A file that a model names. */
struct file_reference {
    struct span at;   /* in the file that names it, or standing for that file */
    const char *name; /* with no quotes or escapes left, and with either kind of slash */
    bool is_optional; /* it is only a warning if the file is missing or damaged */
};

/* Reads such a file, beside the one that names it, in any letter case. A path from another machine
 * is tried again without its first folders. Otherwise as search_read. */
struct source *search_read_reference(struct compilation *c, const struct file_reference *reference,
                                     struct file_identity *identity);

/* Reports a file past LIMIT_SOURCE_BYTES. */
void search_refuse_size(struct compilation *c, struct span span, const char *name);

#endif
