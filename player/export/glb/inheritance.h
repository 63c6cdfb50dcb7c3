/* What a node takes from the instances on its path, at every frame. glTF inherits only transforms,
 * so the rest is worked into the leaves. */
#ifndef PLAYER_EXPORT_GLB_INHERITANCE_H
#define PLAYER_EXPORT_GLB_INHERITANCE_H

#include "player/export/glb/tracks.h"

/* Some of the instances on a path, innermost first. Equal chains have one address. */
struct chain {
    const struct chain *rest;
    size_t instance;
};

struct inheritance {
    const struct chain *fading;    /* the instances whose opacity changes */
    const struct chain *vanishing; /* those of them that reach 0 */
    const struct chain *detailing; /* those that ever have a lod of 1 or 2 */
    const struct chain *switching; /* those that are sometimes left out */
    double opacity;                /* the product of the others */
    fmt_tuple color;               /* or none, for white */
    uint8_t lods;                  /* a bit for each lod above 0 that it may have */
};

#define INHERITANCE_OF_ROOT \
    ((struct inheritance){.opacity = 1, .color = FMT_NONE, .lods = 1 << LOD_FULL})

struct inheritance inherit(struct exporter *e, struct inheritance above, uint32_t instance);

/* At the pose's frame. */
double chain_opacity(const struct exporter *e, const struct chain *chain);
enum lod chain_lod(const struct exporter *e, const struct chain *chain);

#endif
