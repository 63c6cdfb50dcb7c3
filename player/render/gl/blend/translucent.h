/* Translucent leaves and dots. They wait in a queue: in 3D until all that is opaque has been drawn,
 * and in a flat scene along with whatever follows them, which keeps its order. */
#ifndef PLAYER_RENDER_GL_BLEND_TRANSLUCENT_H
#define PLAYER_RENDER_GL_BLEND_TRANSLUCENT_H

#include "player/render/gl/blend/dot_samples.h"
#include "player/render/gl/blend/passes.h"
#include "player/render/gl/blend/queue.h"
#include "player/render/gl/blend/topology.h"
#include "player/render/gl/painter.h"

/* Zeroed, it is ready for translucent_begin. */
struct translucent {
    struct painter *painter;
    const struct camera *camera;
    struct queue queue;
    struct topologies topologies;
    struct dot_samples samples;
    struct passes passes;
};

void translucent_free(struct translucent *translucent);

void translucent_begin(struct translucent *translucent, struct painter *painter,
                       const struct camera *camera);

/* Whether a thing must wait in the queue. */
static inline bool translucent_takes(const struct translucent *translucent, struct style style) {
    return style.alpha != ALPHA_OPAQUE ||
           (translucent->queue.entries.count > 0 && translucent->painter->flat);
}

/* These are false when memory runs out. */
bool translucent_add_leaf(struct translucent *translucent, const struct drawable *drawable,
                          struct style style);
bool translucent_add_dot(struct translucent *translucent, const struct drawable *drawable,
                         const struct footprint *footprint, vec3 color, struct style style);

/* Draws what the painter holds, and then the queue. */
bool translucent_flush(struct translucent *translucent);

#endif
