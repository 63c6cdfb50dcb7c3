/* The first stage: text to a syntax tree. It reports syntax, and nothing else. */
#ifndef COMPILER_PARSE_H
#define COMPILER_PARSE_H

#include "compiler/compilation.h"
#include "compiler/syntax/tree.h"

/* Tells a scene's language, and reads it to its end whatever mistakes it holds. False if the file
 * is no scene at all. */
bool parse_scene(struct compilation *c, struct source *source, struct syntax_tree *tree);

/* Readies a file for a scanner. False, with an error, if it is not UTF-8. */
bool parse_prepare(struct compilation *c, struct source *source);

#endif
