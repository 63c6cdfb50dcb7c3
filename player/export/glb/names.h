/* three.js finds what it animates by name, and tells copies of `leg` apart as `leg_1`, `leg_2`,
 * even if something else is called that. Such names are twins, and what has one is kept still: its
 * motion goes to a node with no name. */
#ifndef PLAYER_EXPORT_GLB_NAMES_H
#define PLAYER_EXPORT_GLB_NAMES_H

#include "player/export/glb/exporter.h"

#define VIEW_NAME "view"

void names_survey(struct exporter *e);
bool name_is_twin(struct exporter *e, const char *name);

#endif
