/* Translucent leaves and dots. They wait in a queue: in 3D until all that is opaque has been drawn,
 * and in a flat scene along with whatever follows them, which keeps its order. */
#ifndef PLAYER_RENDER_GL_BLEND_TRANSLUCENT_H
#define PLAYER_RENDER_GL_BLEND_TRANSLUCENT_H

#include "player/render/gl/blend/crossfade.h"
#include "player/render/gl/blend/router.h"
#include "player/render/prefilter/dot_samples.h"

/* Zeroed, it is ready for translucent_begin. */
struct translucent {
    struct router router;
    struct queue queue;
    struct queue crossfaded; /* the translucent surfaces of the leaves that are being crossfaded */
    struct dot_samples samples;
    struct passes passes;
    struct crossfade crossfade;
    bool failed; /* there has been a message, and something was not drawn */
};

void translucent_free(struct translucent *translucent);

void translucent_begin(struct translucent *translucent, struct painter *painter,
                       const struct camera *camera);

/* Whether a dot must wait in the queue. */
static inline bool translucent_takes(const struct translucent *translucent, struct style style) {
    return router_queues(&translucent->router, &translucent->queue, style);
}

/* These are false when memory runs out. The first paints at once what need not wait. */
bool translucent_draw_leaf(struct translucent *translucent, const struct drawable *drawable,
                           struct style style);
bool translucent_add_dot(struct translucent *translucent, const struct drawable *drawable,
                         const struct footprint *footprint, vec3 color, struct style style);

/* Draws what the painter holds, and then the queue. */
bool translucent_flush(struct translucent *translucent);

#endif
