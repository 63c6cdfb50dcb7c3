/* Turns a file's bytes into an asset. Each is false after an error. */
#ifndef COMPILER_ASSETS_DECODE_H
#define COMPILER_ASSETS_DECODE_H

#include "compiler/assets/assets.h"
#include "compiler/compilation.h"
#include "compiler/syntax/tree.h"

bool decode_model(struct compilation *c, struct source *file, struct polygons *polygons);

/* `texel_count` is of the scene's textures so far, which this adds to. */
bool decode_texture(struct compilation *c, const struct source *file, size_t *texel_count,
                    struct texture *texture);

/* For a CS4451 polygon or mesh. */
bool decode_written_shape(struct compilation *c, const struct syntax *element,
                          struct polygons *polygons);

#endif
