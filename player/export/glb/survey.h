/* What must be known of the whole animation before any node is written. */
#ifndef PLAYER_EXPORT_GLB_SURVEY_H
#define PLAYER_EXPORT_GLB_SURVEY_H

#include "player/export/glb/exporter.h"

/* Finds which nodes hold shapes. It comes first. */
void survey_graph(struct exporter *e);

/* Adds what each instance does at the pose's frame to its behaviour. */
void survey_moment(struct exporter *e);

/* Finds how often each node is placed, at any moment surveyed, and gives the sum. */
double survey_copies(struct exporter *e);

/* After that, how many bytes the names of all those copies take. */
size_t survey_name_bytes(const struct exporter *e);

/* Likewise, the space to leave between the shapes of a flat scene: 0 if one leaves the plane. */
double survey_layer_gap(const struct exporter *e);

static inline bool survey_shows(const struct exporter *e, uint32_t instance) {
    return e->behaviors[instance].lods >> LOD_BOX != 0;
}

#endif
