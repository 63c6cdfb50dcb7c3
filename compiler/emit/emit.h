/* Turns a checked AST into the format's tables. */
#ifndef COMPILER_EMIT_EMIT_H
#define COMPILER_EMIT_EMIT_H

#include "compiler/compilation.h"

/* The scene must have no errors. The tables live in the compilation's heap, and the scene's text
 * and much of the AST are given back to make room for them. Only a limit can make this fail. */
void emit_tables(struct compilation *c, struct fmt_tables *tables);

#endif
