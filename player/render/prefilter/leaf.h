/* The lobes of one leaf, in its own frame. */
#ifndef PLAYER_RENDER_PREFILTER_LEAF_H
#define PLAYER_RENDER_PREFILTER_LEAF_H

#include "player/render/prefilter/lobes.h"
#include "player/render/surface.h"

/* Adds a shape, or at LOD_BOX any node's box, as it is drawn at that level of detail. */
void leaf_add_lobes(struct mixture *mixture, const struct pose *pose, struct surfaces *surfaces,
                    uint32_t node, enum lod lod, bool lit);

#endif
