/* Lights, by KHR_lights_punctual. */
#ifndef PLAYER_EXPORT_GLB_LIGHTS_H
#define PLAYER_EXPORT_GLB_LIGHTS_H

#include "player/export/glb/inheritance.h"

/* Gives the open node its light, unless that is ambient or off. `position` is in the world. */
void light_put(struct exporter *e, struct list *json, const struct fmt_node *node,
               const struct inheritance *inheritance, vec3 position);

/* Gives the open node the headlight, if the scene is lit by one. */
void light_put_headlight(struct exporter *e, struct list *json);

#endif
