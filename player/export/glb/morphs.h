/* Morph targets: of a mesh that morphs, its other form; and of one that deforms, a basis for how it
 * differs from its first frame. A wave has two, however many frames it runs for. */
#ifndef PLAYER_EXPORT_GLB_MORPHS_H
#define PLAYER_EXPORT_GLB_MORPHS_H

#include "player/export/glb/vertices.h"

struct morph {
    uint32_t count; /* of targets */
    uint32_t first; /* accessor. Target by target, there is one for each attribute that moves */
    uint32_t curve; /* of the weights, if it deforms */
    bool moves[MORPHING_ATTRIBUTES];
};

/* Writes the targets of every mesh that shows, and brings those that deform to the first frame. */
void morphs_write(struct exporter *e);

/* Writes a primitive's targets, for those of its attributes that are wanted. */
void morph_put_targets(struct list *json, const struct morph *morph,
                       const bool wanted[MORPHING_ATTRIBUTES]);

/* Writes and animates the weights of the open node, which shows a mesh node. */
void morph_put_weights(struct exporter *e, struct list *json, const struct fmt_node *node);

#endif
