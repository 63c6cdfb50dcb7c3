/* Guesses what kind of file some bytes are, to explain why they are of no use where they stand. */
#ifndef COMPILER_FILES_SIGNATURE_H
#define COMPILER_FILES_SIGNATURE_H

#include "compiler/base/source.h"

struct signature {
    const char *kind;   /* "an STL model", or NULL if nothing is known */
    const char *advice; /* what to do with such a file */
};

/* For a file that an Include names. It goes by the first bytes alone, so a sound OBJ may match. */
struct signature signature_of(const struct source *file);

/* Whether that guess is as good as certain. */
bool signature_is_magic(const struct source *file);

#endif
