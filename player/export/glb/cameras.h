#ifndef PLAYER_EXPORT_GLB_CAMERAS_H
#define PLAYER_EXPORT_GLB_CAMERAS_H

#include "player/export/glb/exporter.h"

/* Writes a node whose camera sees what our pictures do, through cuts, --orbit and --fit. */
uint32_t camera_write_view(struct exporter *e);

/* Gives the open node the camera that a camera node describes. */
void camera_put(struct exporter *e, struct list *json, const struct fmt_node *node);

#endif
