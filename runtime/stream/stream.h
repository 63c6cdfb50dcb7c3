/* Casts many rays at once, where the scene is one mesh, or one group that is mostly round spheres.
 *
 * A lone ray waits for each node to load, and then for a branch that cannot be predicted. The rays
 * of a stream take one step each in turn, with no such branch, so the processor overlaps them. A
 * stream answers only what is plain, and defers any other ray to the queries of ray/ray.h. */
#ifndef RUNTIME_STREAM_STREAM_H
#define RUNTIME_STREAM_STREAM_H

#include "runtime/pose/mesh_bvh.h"
#include "runtime/ray/ray.h"

enum {
    STREAM_RAYS = 256
};

/* What streams search in one pose: the mesh or group at the end of its trunk, which is the path
 * from the root as far as that does not branch. Threads may share it. */
struct stream_target {
    const struct pose *pose;
    const struct bvh_node *nodes; /* NULL if the pose does not suit, and every ray is deferred */
    uint32_t root;
    const struct mesh_bvh *mesh; /* NULL for a group */
    uint32_t instance;           /* that places either */
    double
        reach;   /* in its frame, a bound on |x| + |y| + |z| of its points and the world's origin */
    vec3 offset; /* the trunk's translation */
    mat4 inverse; /* of its matrix */
};

/* The pose has all its BVHs. */
struct stream_target stream_target_of(const struct pose *pose);

enum stream_outcome {
    STREAM_MISS,
    STREAM_HIT,
    STREAM_DEFERRED
};

/* The direction is a unit vector. */
struct stream_ray {
    vec3 origin;
    double t_min;
    vec3 direction;
    double t_max;
};

struct stream_hit {
    enum stream_outcome outcome;
    uint32_t primitive; /* this and the rest are of a nearest hit: its instance, or its triangle */
    double t, u, v;
    vec3 point; /* in the frame of the trunk's end */
};

/* One place where a ray crosses a surface. */
struct stream_crossing {
    uint32_t ray;      /* in the stream */
    uint32_t instance; /* that places the sphere or the mesh */
    double t;
};

/* Whether a crossing is a hit, is to be ignored, or defers its ray. They come in no order. */
typedef enum stream_outcome stream_filter(const struct stream_crossing *crossing, void *context);

struct stream_query {
    const struct stream_ray *rays; /* room for STREAM_RAYS, all of which may be read */
    size_t count;
    bool any;              /* any hit will do, and only its outcome is given */
    stream_filter *filter; /* or NULL */
    void *context;
};

/* One thread's scratch, to be freed. NULL when memory runs out. */
struct stream *stream_create(void);

/* Gives a result for each ray, and returns the steps that it took, as ray_work counts them. */
uint64_t stream_cast(struct stream *stream, const struct stream_target *target,
                     const struct stream_query *query, struct stream_hit *hits);

/* A nearest hit as a frameless query for the same ray would give it. That ray's direction may be of
 * any length. */
void stream_complete_hit(const struct stream_target *target, const struct stream_hit *found,
                         const struct ray *ray, struct ray_scratch *scratch, struct ray_hit *hit);

#endif
