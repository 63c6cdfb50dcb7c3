/* One query's search of the graph. */
#ifndef RUNTIME_RAY_TRAVERSAL_H
#define RUNTIME_RAY_TRAVERSAL_H

#include "runtime/ray/slabs.h"

/* One step of the path that is being followed. */
struct ray_level {
    struct local_ray ray;
    bool has_ray; /* in the world's frame, it is made only when it is first needed */
    enum lod lod;
    uint32_t depth;

    /* For a group. Its children to come, and nodes of its BVH, are the candidates from `first` up.
     */
    struct ray_candidate *first;
    bool has_slabs; /* else they were found by a scan, or are in tree order */
    struct slabs slabs;
    double t_max; /* that the slabs' range was set for */
};

enum goal {
    FIND_NEAREST,
    FIND_ANY,
    FIND_ALL,
    COUNT_NODES
};

struct traversal {
    const struct pose *pose;
    const struct ray_query *query;
    struct ray_scratch *scratch;
    enum goal goal;
    ray_visitor *visitor;
    struct ray_hit *nearest;

    /* The search sets up the rest. */
    scene_status status;
    bool found, stopped;
    double t_max;
    bool in_world;      /* the node at hand has the world's frame, and the ray its origin */
    uint32_t placed;    /* frames that match the path */
    struct ray_hit hit; /* the node at hand, and its latest crossing */
};

/* The same search, compiled for any processor and for one with AVX2. */
void traverse(struct traversal *traversal);
void traverse_avx2(struct traversal *traversal);

/* Brings the frames from `placed` to `depth` in line with a path, and gives the last. */
static inline const struct walk_frame *place_frames(const struct pose *pose,
                                                    const struct facing *facing,
                                                    struct walk_frame *frames, const uint32_t *path,
                                                    uint32_t placed, uint32_t depth) {
    struct walk walk = walk_start(pose, frames, WALK_GEOMETRY);
    walk.facing = facing;
    walk.at = placed == 0 ? NULL : &frames[placed - 1];
    for (; placed <= depth; placed++) {
        walk_descend(&walk, path[placed]);
    }
    return &frames[depth];
}

#endif
