/* Rays in the world: the nearest hit, any hit, or all of them.
 *
 * A query only reads the pose, so threads may share one, each with a scratch of its own. The pose
 * must be enclosed; before many queries, call pose_build_bvhs, which does that too. */
#ifndef RUNTIME_RAY_RAY_H
#define RUNTIME_RAY_RAY_H

#include "format/read.h"
#include "runtime/scene.h"
#include "runtime/walk/warnings.h"

/* A ray is the line in which two planes meet. A plane moves into a child's frame by the child's own
 * matrix, with no inverse, so a flattened or projected shape is hit just as it is drawn. */
struct ray {
    vec4 across, up;     /* both are 0 on the ray */
    vec4 along;          /* gives t at a point of the ray */
    double t_min, t_max; /* both included; either may be infinite */

    /* Its footprint at t is where |across| and |up| are at most radius + spread·t. Only specks are
     * hit by the footprint; surfaces are hit by the line. */
    double radius, spread;
};

/* The points origin + t·direction, with no footprint. `direction` is of any length but zero. */
struct ray ray_make(vec3 origin, vec3 direction, double t_min, double t_max);

enum ray_hit_kind {
    RAY_HIT_SHAPE, /* a mesh, cube or sphere, from either side, at LOD_FULL or LOD_OUTLINE */
    RAY_HIT_BOX,   /* a face of the box that stands for a LOD_BOX subtree */
    RAY_HIT_SPECK  /* the centre of a group that the query's speck test accepted */
};

/* One crossing of a surface. No ray slips between triangles that share a side: one that passes
 * exactly through it hits both. */
struct ray_hit {
    enum ray_hit_kind kind;
    const struct walk_frame *frame; /* in the scratch, until that is used again */
    double t;
    vec3 point;        /* in the frame's own coordinates; frame->world takes it to the world */
    uint32_t triangle; /* in the mesh, or FMT_NONE */
    double u, v;       /* the weights of that triangle's second and third corner */
    bool repeat;       /* the last hit that counted was on the same leaf */
};

/* Whether a hit counts. */
typedef bool ray_filter(const struct ray_hit *hit, void *context);

/* Anything but SCENE_OK ends the query, which then returns it. */
typedef scene_status ray_visitor(const struct ray_hit *hit, void *context);

enum speck_verdict {
    SPECK_TOO_LARGE, /* look inside the group as usual */
    SPECK_MISSED,
    SPECK_HIT
};

/* Decides whether a whole group counts as one point. It is asked about each group near the ray that
 * has SPECK_LEAST_SHAPES or more and is no wider than the footprint, and about some wider ones. */
typedef enum speck_verdict speck_test(const struct walk_frame *group, void *context);

struct ray_query {
    struct ray ray;
    uint64_t max_nodes; /* past this, SCENE_ERROR_NODES. Entering a group counts all its children */
    ray_filter *filter; /* this and the rest may be NULL */
    speck_test *speck;
    void *context;
    struct warnings *warnings;
};

/* The work that the last query did. */
struct ray_work {
    uint64_t nodes;      /* as max_nodes counts them */
    uint64_t boxes;      /* tested among the children of groups */
    uint64_t primitives; /* triangles and spheres tested */
};

struct ray_scratch {
    struct ray_work work;
    struct ray_level *levels; /* this and the next two: one for each step of the longest path */
    struct walk_frame *frames;
    uint32_t *nearest_path;
    uint32_t *pending; /* one for each instance; a group's children to come lie in its own range */
};

/* It serves any pose of that file. False when memory runs out; ray_scratch_free is safe anyway. */
bool ray_scratch_init(struct ray_scratch *scratch, const struct fmt_file *file);
void ray_scratch_free(struct ray_scratch *scratch);

/* The hit of least t; of equally near leaves, the later in tree order. On a miss or a failure,
 * hit->frame is NULL. */
scene_status ray_nearest(const struct pose *pose, const struct ray_query *query,
                         struct ray_scratch *scratch, struct ray_hit *hit);

/* Whether there is a hit. It stops at the first that it finds. */
scene_status ray_any(const struct pose *pose, const struct ray_query *query,
                     struct ray_scratch *scratch, bool *found);

/* Visits every hit: the leaves in tree order, and each one's hits in no order. Past max_nodes it
 * refuses before it visits any. */
scene_status ray_all(const struct pose *pose, const struct ray_query *query,
                     struct ray_scratch *scratch, ray_visitor *visitor);

#endif
