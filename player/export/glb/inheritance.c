#include "player/export/glb/inheritance.h"

/* NOLINTNEXTLINE(misc-no-recursion): to LIMIT_DEPTH */
static const struct link *refresh(struct exporter *e, chain_id chain) {
    static const struct link empty = {.most_opacity = 1, .opacity = 1, .lod = LOD_FULL};
    if (chain == 0) {
        return &empty;
    }
    struct link *link = &e->links.items[chain - 1];
    if (link->revision != e->pose->revision) {
        const struct link *rest = refresh(e, link->rest);
        enum lod own = e->pose->instances[link->instance].lod;
        link->most_opacity = rest->most_opacity * e->behaviors[link->instance].opacity;
        link->opacity = rest->opacity * pose_opacity(e->pose, link->instance);
        link->lod = own < rest->lod ? own : rest->lod;
        link->revision = e->pose->revision;
    }
    return link;
}

struct link chain_now(struct exporter *e, chain_id chain) {
    return *refresh(e, chain);
}

static void extend(struct exporter *e, chain_id *chain, uint32_t instance, bool wanted) {
    const uint32_t key[] = {*chain, instance};
    struct memo *memo = wanted ? asset_memo(&e->asset, MEMO_LINK, key, sizeof key) : NULL;
    if (memo != NULL && memo->index == FMT_NONE) {
        asset_check(&e->asset,
                    ARRAY_PUSH(&e->links, (struct link){.rest = *chain, .instance = instance}));
        memo->index = (uint32_t)e->links.count;
    }
    *chain = memo == NULL ? *chain : memo->index;
}

/* The set of the lower of two lods, one from each set. */
static uint8_t lower_lods(unsigned one, unsigned other) {
    unsigned lods = 0;
    for (enum lod lod = LOD_BOX; lod <= LOD_FULL; lod++) {
        lods |= one >> lod != 0 && other >> lod != 0 ? (one | other) & 1U << lod : 0;
    }
    return (uint8_t)lods;
}

struct inheritance inherit(struct exporter *e, struct inheritance above, uint32_t instance) {
    const struct fmt_instance *record = &e->tables->instances[instance];
    const struct behavior *behavior = &e->behaviors[instance];
    fmt_tuple own = e->tables->nodes[record->child].color;
    extend(e, &above.fading, instance, behavior->fades);
    extend(e, &above.vanishing, instance, behavior->fades && behavior->vanishes);
    extend(e, &above.detailing, instance, behavior->lods & (1 << LOD_BOX | 1 << LOD_OUTLINE));
    extend(e, &above.switching, instance, behavior->lods & 1 << LOD_NONE);
    above.opacity *= behavior->fades ? 1 : behavior->opacity;
    above.color = own != FMT_NONE ? own : record->color != FMT_NONE ? record->color : above.color;
    above.lods = lower_lods(above.lods, behavior->lods);
    return above;
}
