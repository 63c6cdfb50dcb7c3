/* Leaves and dots that wait to be blended, and the order to draw them in.
 *
 * Only things that share a pixel need keep their order. So each goes in the first layer that is
 * after all that it covers, or in the last of theirs if one draw call can take them all. A frame
 * then has about as many layers as things lie over one another, however many there are. */
#ifndef PLAYER_RENDER_GL_BLEND_QUEUE_H
#define PLAYER_RENDER_GL_BLEND_QUEUE_H

#include "player/render/gl/paint/batch.h"
#include "runtime/walk/cull.h"

/* What a thing needs, to be blended once in each sample: see passes.h. */
enum self_overlap {
    OVERLAP_NONE,
    OVERLAP_ANY_WINS, /* the mask */
    OVERLAP_NEAREST_WINS,
    OVERLAP_SHOWS_THROUGH /* its surfaces show through one another: see crossfade.h */
};

/* Things with the same number can usually share a draw call. */
enum {
    CALL_DOTS,
    CALL_PAINT,
    CALL_FIRST_SOLID
};

struct queued {
    double distance; /* ahead of the eye */
    struct region bounds;
    uint32_t call;
    enum self_overlap overlap;
    uint32_t payload; /* in the dots, if that is its call, or else in the leaves */
    uint32_t layer, rank;
};

/* A copy of a drawable, whose shape may be a whole compound. Its frame has no ancestors. */
struct queued_leaf {
    struct walk_frame frame;
    enum drawable_kind kind;
    struct style style;
};

/* The last thing to cover a square of pixels. */
struct queue_tile {
    uint32_t layer, call;
};

/* Zeroed, it is empty. */
struct queue {
    ARRAY(struct queued) entries;
    ARRAY(struct queued_leaf) leaves;
    ARRAY(struct batch_vertex) dots;
    ARRAY(struct queue_tile) tiles;
};

void queue_free(struct queue *queue);
void queue_clear(struct queue *queue);

/* These are false when memory runs out. The caller fills in an entry as far as its overlap. */
bool queue_add_leaf(struct queue *queue, struct queued entry, const struct drawable *drawable,
                    struct style style);
bool queue_add_dot(struct queue *queue, double distance, int x, int y, struct batch_vertex dot);

/* Sorts the entries by layer, and within that by overlap. They then give the picture that drawing
 * them farthest first would, where those equally far go in the order in which they were added. */
bool queue_arrange(struct queue *queue, int width, int height);

#endif
