/* The lobes of whole subtrees, for drawing them as dots. They are worked out from the leaves up,
 * once for each node of the graph, and only for the nodes that some dot stands for. */
#ifndef PLAYER_RENDER_PREFILTER_PREFILTER_H
#define PLAYER_RENDER_PREFILTER_PREFILTER_H

#include "player/render/prefilter/lobes.h"
#include "player/render/surface.h"
#include "runtime/walk/walk.h"

struct prefiltered {
    uint64_t generation; /* in which it was made; 0 if never */
    size_t count;
    struct lobe *lobes;
};

/* A node that waits for its children, of which those before `next` are ready. */
struct prefilter_task {
    uint32_t node, next;
    enum lod lod;
};

/* Zeroed, it is empty. It serves one file. */
struct prefilter {
    const struct pose *pose;
    struct surfaces *surfaces;
    uint64_t revision; /* of the pose */
    bool lit;
    uint64_t generation;       /* grows whenever one of those changes */
    uint64_t still_generation; /* since which a leaf that does not depend on t is up to date */
    struct prefiltered *nodes; /* for each node, at each level of detail that shows */
    size_t count;
    ARRAY(struct prefilter_task) tasks;
};

void prefilter_free(struct prefilter *prefilter);

/* Call it before each frame. A scene that is not `lit` shows its colours as they are. */
void prefilter_begin(struct prefilter *prefilter, const struct pose *pose,
                     struct surfaces *surfaces, bool lit);

/* The lobes of a node of the enclosed pose, in its own frame. NULL when memory runs out. */
const struct prefiltered *prefilter_find(struct prefilter *prefilter, uint32_t node, enum lod lod);

#endif
