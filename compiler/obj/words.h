/* Takes apart the lines that hold names, whose spaces and '#'s no scanner can judge. */
#ifndef COMPILER_OBJ_WORDS_H
#define COMPILER_OBJ_WORDS_H

#include "compiler/base/source.h"

/* What follows a span on its line, without the blanks at either end. */
struct span obj_rest_of_line(struct span before);

/* Takes the first word off such a span. It is empty if there is none. */
struct span obj_take_word(struct span *rest);

/* Up to the first word that starts with '#'. */
struct span obj_without_comment(struct span rest);

/* False if the word is anything but one finite number. */
bool obj_word_is_number(struct span word, double *number);

/* A file's name, without any quotes round it, in a new block. */
char *obj_file_name(struct heap *heap, struct span name);

#endif
