/* Turns a file's bytes into an asset. Each is false after an error. */
#ifndef COMPILER_ASSETS_DECODE_H
#define COMPILER_ASSETS_DECODE_H

#include "compiler/assets/assets.h"
#include "compiler/model/reader.h"
#include "compiler/syntax/tree.h"

/* Fills in the reader's model or else, for an OBJ whose materials are not wanted, `polygons`. */
enum decoded {
    DECODED_NOTHING,
    DECODED_POLYGONS,
    DECODED_MODEL
};

enum decoded decode_model(struct model_reader *reader, bool wants_materials,
                          struct polygons *polygons);

/* `file` has its bytes. `texel_count` is of the scene's textures so far, which this adds to. */
bool decode_texture(struct compilation *c, const struct model_image *file, size_t *texel_count,
                    struct texture *texture);

/* Gives `colors`, or white for NULL, with the alpha of `mask`, at the size of the larger. */
bool mask_texture(struct compilation *c, const struct texture *colors, const struct texture *mask,
                  struct span at, size_t *texel_count, struct texture *texture);

/* For a CS4451 polygon or mesh. */
bool decode_written_shape(struct compilation *c, const struct syntax *element,
                          struct polygons *polygons);

#endif
