#include "player/export/glb/inheritance.h"

static void extend(struct exporter *e, const struct chain **chain, uint32_t instance, bool wanted) {
    struct chain link = {*chain, instance};
    const struct memo *memo = wanted ? asset_memo(&e->asset, MEMO_LINK, &link, sizeof link) : NULL;
    *chain = memo == NULL ? *chain : memo->key;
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

double chain_opacity(const struct exporter *e, const struct chain *chain) {
    double opacity = 1;
    for (; chain != NULL; chain = chain->rest) {
        opacity *= pose_opacity(e->pose, (uint32_t)chain->instance);
    }
    return opacity;
}

enum lod chain_lod(const struct exporter *e, const struct chain *chain) {
    enum lod lod = LOD_FULL;
    for (; chain != NULL; chain = chain->rest) {
        enum lod own = e->pose->instances[chain->instance].lod;
        lod = own < lod ? own : lod;
    }
    return lod;
}
