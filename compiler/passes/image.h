/* Decodes a texture. */
#ifndef COMPILER_PASSES_IMAGE_H
#define COMPILER_PASSES_IMAGE_H

#include "compiler/compilation.h"

/* Reads PNG, JPEG or BMP, whatever the file is called. False, with an error at `span`, if not. */
bool decode_image(struct compilation *c, const struct source *file, struct span span,
                  struct ast_image *decoded);

#endif
