/* Reads assets. A file is decoded, and its faults are reported, once: however often it is named,
 * and by whatever spelling or link. */
#ifndef COMPILER_ASSETS_LOADER_H
#define COMPILER_ASSETS_LOADER_H

#include "compiler/assets/assets.h"
#include "compiler/base/names.h"
#include "compiler/compilation.h"
#include "compiler/syntax/tree.h"

/* All but the first two fields start as zero. */
struct asset_loader {
    struct compilation *c;
    struct assets *assets;
    struct names keys;       /* the spellings and the identities of the files that were tried */
    ARRAY(uint32_t) results; /* for each key */
    size_t texel_count;
};

/* Each gives an index in the assets, or FMT_NONE after an error. A `string` is a quoted name. */
uint32_t load_texture(struct asset_loader *loader, struct span string);

/* `morph` is zero for a shape that has none. `wants_materials` is for an OBJ. */
uint32_t load_shape(struct asset_loader *loader, struct span string, struct span morph,
                    bool wants_materials);

/* For a CS4451 polygon or mesh. */
uint32_t load_written_shape(struct asset_loader *loader, const struct syntax *element);

void asset_loader_discard(struct asset_loader *loader);

#endif
