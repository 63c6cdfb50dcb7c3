/* Places a node. Transforms are given in the order that they act, and each keeps a track of its
 * own, so a turn stays a turn whatever follows it. What one node cannot hold goes to unnamed
 * parents. */
#ifndef PLAYER_EXPORT_GLB_PLACEMENT_H
#define PLAYER_EXPORT_GLB_PLACEMENT_H

#include "player/export/glb/decompose.h"
#include "player/export/glb/tracks.h"

struct placement {
    struct exporter *exporter;
    struct list *json;  /* with the node open; or NULL, only to find `depth_scale` */
    mat4 pending;       /* the constant transforms since the last that moves */
    enum factor filled; /* the last that the open node has */
    bool ignores_w;     /* of its matrices, since it places no shape */
    bool holds_still;   /* the open node may not be animated */
    double depth_scale; /* in a flat scene, what it all does to z: constant, and never 0 */
};

struct placement placement_start(struct exporter *e, struct list *json);

/* Ends the outermost node, and gives its index. */
uint32_t placement_end(struct placement *placement);

void place_matrix(struct placement *placement, const mat4 *matrix);
void place_property(struct placement *placement, enum factor factor, struct property property);

/* Lifts a shape of a flat scene along its z. */
void place_layer(struct placement *placement, double height);

/* An instance's transforms and edits, and a switch if it is ever left out. */
void place_steps(struct placement *placement, uint32_t instance);

#endif
