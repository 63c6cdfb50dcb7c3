/* The SCD front end. */
#ifndef COMPILER_SCD_SCD_H
#define COMPILER_SCD_SCD_H

#include "compiler/compilation.h"
#include "compiler/syntax/builder.h"

/* Adds the statements of the builder's source to its tree, whatever mistakes they hold. */
void scd_read(struct compilation *c, struct syntax_builder *builder);

#endif
