/* The hits of a pick, with their paths. */
#ifndef RUNTIME_PICK_HITS_H
#define RUNTIME_PICK_HITS_H

#include "common/array.h"
#include "runtime/scene.h"
#include "runtime/walk/walk.h"

/* A step in a path. Hits share the steps that their paths have in common. */
struct hit_step {
    uint32_t instance;
    uint32_t parent; /* FMT_NONE at the root */
};

struct hit {
    scene_hit record;
    uint32_t last_step; /* later in tree order is greater */
    uint32_t depth;
};

struct hits {
    ARRAY(struct hit) list;
    ARRAY(struct hit_step) steps;
    ARRAY(uint32_t) recent; /* the newest hit's steps, from the root down */
    ARRAY(uint32_t) trail;  /* what hits_trail returns */
};

/* Widens a hit's range of depths, which starts out empty (near > far). */
static inline void hit_add_depth(scene_hit *hit, double depth) {
    hit->near = min_of(clamp_to(depth, 0, 1), hit->near);
    hit->far = max_of(clamp_to(depth, 0, 1), hit->far);
}

void hits_clear(struct hits *hits);
void hits_free(struct hits *hits);

/* Hits are added in tree order. False when memory runs out. */
bool hits_add(struct hits *hits, const struct walk_frame *frame, const scene_hit *record);

/* The newest hit, if it is on the node that `frame` stands for; otherwise NULL. */
scene_hit *hits_newest_on(struct hits *hits, const struct walk_frame *frame);

/* Nearest first; of two equally near, the one that is painted later. */
void hits_sort(struct hits *hits);

/* The instances on a hit's path, from the root's down, valid until the next call. */
const uint32_t *hits_trail(struct hits *hits, size_t hit, size_t *length);

#endif
