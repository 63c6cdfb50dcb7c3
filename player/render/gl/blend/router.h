/* Decides what each leaf needs, to be blended: whether it waits in a queue, in how many pieces, and
 * through which passes.
 *
 * An opacity belongs to a leaf, which is blended once. A material's alpha and transmission belong
 * to each surface, so those are blended one over another, from the farthest. */
#ifndef PLAYER_RENDER_GL_BLEND_ROUTER_H
#define PLAYER_RENDER_GL_BLEND_ROUTER_H

#include "player/render/gl/blend/queue.h"
#include "player/render/gl/blend/topology.h"
#include "player/render/gl/painter.h"

struct router {
    struct painter *painter;
    const struct camera *camera;
    struct topologies topologies;
};

/* Whether a thing must wait, whatever its material. In a flat scene, all wait behind the first. */
static inline bool router_queues(const struct router *router, const struct queue *queue,
                                 struct style style) {
    return style.alpha != ALPHA_OPAQUE || (queue->entries.count > 0 && router->painter->flat);
}

/* How far ahead of the eye a node's centre is. In a flat scene, all are equally far. */
double router_distance(const struct router *router, const struct walk_frame *frame);

/* These queue what must wait, and paint the rest at once. They are false when memory runs out. The
 * first takes a box, a shape or a part, and the second a compound whose opacity is below 1. */
bool router_take(struct router *router, struct queue *queue, const struct drawable *drawable,
                 struct style style);
bool router_take_compound(struct router *router, struct queue *queue,
                          const struct walk_frame *frame, struct style style);

#endif
