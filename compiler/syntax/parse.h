/* The front ends. Each reads `c->reading` to its end, whatever mistakes it holds. */
#ifndef COMPILER_SYNTAX_PARSE_H
#define COMPILER_SYNTAX_PARSE_H

#include "compiler/compilation.h"

/* Tells the language and builds the AST. False if the file is no scene at all. */
bool parse_scene(struct compilation *c);

void parse_scd(struct compilation *c);
void parse_cs4451(struct compilation *c);

/* False if the file has errors, which leaves `polygons` unfit for use. */
bool parse_obj(struct compilation *c, struct polygons *polygons);

/* Readies the file for a scanner. False, with an error, if it is not UTF-8. */
bool parse_prepare(struct compilation *c);

/* Reports a file past LIMIT_SOURCE_BYTES. */
void parse_refuse_size(struct compilation *c, struct span span, const char *name);

#endif
