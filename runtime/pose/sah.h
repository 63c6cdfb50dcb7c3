/* Builds an eight-wide BVH over boxes, by the surface area heuristic. */
#ifndef RUNTIME_POSE_SAH_H
#define RUNTIME_POSE_SAH_H

#include "common/array.h"

#include <stdatomic.h>
#include <stdint.h>

enum {
    BVH_LANES = 8,
    BVH_MOST_LEVELS = 36
};

/* Set in a reference to a node. Without it, a reference is to a leaf. */
#define BVH_INNER UINT32_C(0x80000000)

/* Up to eight boxes, laid out to be tested side by side. Each is a little larger than what it
 * holds, by more than a test in single precision can lose. An unused lane has an empty box.
 *
 * A lane's number has a bit for each axis on whose high side its box lies, roughly. So a ray that
 * runs backwards along the axes of `octant` comes to the lanes in the order of lane ^ octant. */
struct bvh_node {
    float bounds[2][3][BVH_LANES];  /* the least, and then the greatest, along each axis */
    uint32_t references[BVH_LANES]; /* FMT_NONE in an unused lane */
};

typedef ARRAY(struct bvh_node) bvh_node_list;

/* As ARRAY_RESERVE, but aligned for the cache, and if it is large, in huge pages: a search leaps
 * about in memory. */
#define BVH_RESERVE(array, extra)                                           \
    ((array)->capacity - (array)->count >= (extra) ||                       \
     bvh_grow(&(array)->items, &(array)->capacity, (array)->count, (extra), \
              sizeof *(array)->items))

bool bvh_grow(void *items, size_t *capacity, size_t count, size_t extra, size_t item_size);

/* The box is finite, and each fourth number is 0. */
struct bvh_item {
    float min[4], max[4];
    uint32_t id;
};

struct bvh_builder {
    bvh_node_list *nodes;
    size_t leaf_size; /* the most items in a leaf, which cost no more to test than one does */

    /* Gives a leaf's reference, or FMT_NONE when memory runs out. If NULL, that is the item's id.
     */
    uint32_t (*add_leaf)(const struct bvh_item *items, size_t count, void *context);
    void *context;
    const atomic_bool *cancelled; /* or NULL */
};

static inline bool is_cancelled(const atomic_bool *cancelled) {
    return cancelled != NULL && atomic_load_explicit(cancelled, memory_order_relaxed);
}

/* Reorders the items, of which there is at least one, and gives a reference to the root node.
 * FMT_NONE when memory runs out, or it is cancelled. */
uint32_t sah_build(const struct bvh_builder *builder, struct bvh_item *items, size_t count);

#endif
