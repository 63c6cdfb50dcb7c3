/* What a node takes from the instances on its path, at every frame. glTF inherits only transforms,
 * so the rest is worked into the leaves. */
#ifndef PLAYER_EXPORT_GLB_INHERITANCE_H
#define PLAYER_EXPORT_GLB_INHERITANCE_H

#include "player/export/glb/tracks.h"

/* Some of the instances on a path: the number of the innermost's link, from 1, or 0 for none. Equal
 * chains have one number. */
typedef uint32_t chain_id;

struct link {
    chain_id rest;
    uint32_t instance;
    double most_opacity; /* this and the next two are of the whole chain */
    double opacity;
    enum lod lod;
    uint64_t revision; /* of the pose that those two are from */
};

struct inheritance {
    chain_id fading;    /* the instances whose opacity changes */
    chain_id vanishing; /* those of them that reach 0 */
    chain_id detailing; /* those that ever have a lod of 1 or 2 */
    chain_id switching; /* those that are sometimes left out */
    double opacity;     /* the product of the others */
    fmt_tuple color;    /* or none, for white */
    uint8_t lods;       /* a bit for each lod above 0 that it may have */
};

#define INHERITANCE_OF_ROOT \
    ((struct inheritance){.opacity = 1, .color = FMT_NONE, .lods = 1 << LOD_FULL})

struct inheritance inherit(struct exporter *e, struct inheritance above, uint32_t instance);

/* A chain's first link, at the pose's frame. */
struct link chain_now(struct exporter *e, chain_id chain);

#endif
