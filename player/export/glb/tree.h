/* Expands the graph, since a glTF node has only one parent. Each instance on a path becomes a named
 * node with the matrix that a list gives it. All other nodes have no names. */
#ifndef PLAYER_EXPORT_GLB_TREE_H
#define PLAYER_EXPORT_GLB_TREE_H

#include "player/export/glb/exporter.h"

/* Gives the outermost node, or FMT_NONE if the root never shows. */
uint32_t tree_write(struct exporter *e);

#endif
