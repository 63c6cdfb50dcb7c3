/* The CS4451 front end. */
#ifndef COMPILER_CS4451_CS4451_H
#define COMPILER_CS4451_CS4451_H

#include "compiler/compilation.h"
#include "compiler/syntax/builder.h"

/* Adds the elements of the builder's source to its tree, whatever mistakes they hold. */
void cs4451_read(struct compilation *c, struct syntax_builder *builder);

#endif
