/* The keys of matrices that depend on t. A viewer blends each factor by itself, so the factors are
 * keyed together, each key carries on from the last, and it is their product that must not stray.
 */
#ifndef PLAYER_EXPORT_GLB_MATRICES_H
#define PLAYER_EXPORT_GLB_MATRICES_H

#include "player/export/glb/decompose.h"
#include "player/export/glb/tracks.h"

struct moving_matrix {
    const struct fmt_step *step;
    uint32_t instance;
    uint32_t tracks[FACTOR_TRANSLATION]; /* the shear's may be none */
    struct decomposition latest;         /* at the last key */
};

static inline enum value_kind factor_kind(enum factor factor) {
    return factor == FACTOR_SHEAR || factor == FACTOR_ROTATION ? VALUE_QUATERNION : VALUE_NUMBERS;
}

/* Takes charge of its tracks, unless it has none or that is done. */
void matrices_add(struct exporter *e, struct moving_matrix matrix);

void matrices_find_keys(struct exporter *e);

#endif
