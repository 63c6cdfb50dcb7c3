/* Rays in the world: the nearest hit, any hit, or all of them.
 *
 * A query only reads the pose, so threads may share one, each with a scratch of its own. The pose
 * must be enclosed. Before many queries, call pose_build_bvhs, which does that too, and before a
 * great many, pose_build_mesh_bvhs. */
#ifndef RUNTIME_RAY_RAY_H
#define RUNTIME_RAY_RAY_H

#include "format/read.h"
#include "runtime/math/plane.h"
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

    /* It may be given as origin + t·direction too, or only so; the planes are then ray_axes'. */
    bool has_planes, has_origin;
    vec3 origin, direction;
    double t_per_length; /* 1 over the direction's length */
};

/* Unit vectors at right angles to a unit direction and to each other, as Duff and others find them.
 */
ALWAYS_INLINE void ray_axes(vec3 direction, vec3 *across, vec3 *up) {
    double sign = copysign(1, direction.z);
    double a = -1 / (sign + direction.z);
    double b = direction.x * direction.y * a;
    *across = (vec3){1 + sign * direction.x * direction.x * a, sign * b, -sign * direction.x};
    *up = (vec3){b, sign + direction.y * direction.y * a, -direction.y};
}

/* Makes it the points origin + t·direction from t = 0 on, with no footprint. */
ALWAYS_INLINE void ray_aim(struct ray *ray, vec3 origin, vec3 direction, double t_per_length) {
    ray->t_min = ray->radius = ray->spread = 0;
    ray->t_max = INFINITY;
    ray->has_planes = false;
    ray->has_origin = true;
    ray->origin = origin;
    ray->direction = direction;
    ray->t_per_length = t_per_length;
}

/* `direction` is of any length but zero. */
static inline struct ray ray_make(vec3 origin, vec3 direction, double t_min, double t_max) {
    struct ray ray = {0};
    ray_aim(&ray, origin, direction, 1 / vec3_length(direction));
    ray.t_min = t_min;
    ray.t_max = t_max;
    return ray;
}

/* A ray's planes in some node's frame. They are the rows of a matrix, which is held by its columns,
 * so that all four are applied to a point p at once. On the ray, t is along·p / w·p. */
typedef double ray_column __attribute__((vector_size(4 * sizeof(double)), aligned(8)));

struct local_ray {
    ray_column x, y, z, w;
    ray_column magnitude; /* the sum of each |w| on the way here, which rounding grows with */
    bool projective;      /* else w·p is 1 */
};

enum ray_row {
    RAY_ACROSS,
    RAY_UP,
    RAY_ALONG,
    RAY_W
};

static inline vec4 ray_plane(const struct local_ray *ray, enum ray_row row) {
    return (vec4){ray->x[row], ray->y[row], ray->z[row], ray->w[row]};
}

enum ray_hit_kind {
    RAY_HIT_SHAPE, /* a mesh, cube or sphere, from either side, at LOD_FULL or LOD_OUTLINE */
    RAY_HIT_BOX,   /* a face of the box that stands for a LOD_BOX subtree */
    RAY_HIT_SPECK  /* the centre of a group that the query's speck test accepted */
};

/* One crossing of a surface. No ray slips between triangles that share a side: one that passes
 * exactly through it hits both. What it points to is in the scratch, until that is used again. */
struct ray_hit {
    const struct walk_frame *frame; /* of a compound, the part's; NULL if the query is frameless */
    const uint32_t *path;           /* its instances, from the root's to path[depth] */
    const struct local_ray *ray;    /* in its own frame */
    const struct pose_node *state;  /* of its node */
    /* Or NULL. A frameless query does not enter a pose's ball: `ray` and `point` are then in the
     * group's frame, and if that is the world's, `ray` may be NULL. */
    const vec4 *ball;
    enum ray_hit_kind kind;
    enum lod lod; /* the lowest on its path */
    uint32_t depth;
    uint32_t node;
    uint32_t triangle; /* in the mesh, or FMT_NONE */
    bool repeat;       /* the last hit, whether it counted or not, was on the same leaf */
    double t;
    double error; /* how far rounding may have moved the surface, as the ray's planes measure */
    vec3 point;   /* in its own frame; frame->world takes it to the world */
    double u, v;  /* the weights of that triangle's second and third corner */
};

/* Surfaces whose t differ by no more than this are in one place, even if seen at a slant. */
static inline double ray_hit_slack(const struct ray_hit *hit) {
    return 16 * hit->error;
}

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
 * has SPECK_LEAST_SHAPES or more and is no wider than the footprint, and about some wider ones.
 * `group` says only which and where it is. */
typedef enum speck_verdict speck_test(const struct ray_hit *group, void *context);

struct ray_query {
    struct ray ray;
    uint64_t max_nodes; /* past this, SCENE_ERROR_NODES. Entering a group counts all its children */
    bool counts_steps;  /* max_nodes limits the work's steps instead */
    bool frameless;     /* hits come with no frames, which is much quicker */
    bool faces_only;    /* boxes and outlines are not hit */
    bool thin;          /* "near the ray" is on its line, and not in all of its footprint */
    ray_filter *filter; /* this and the rest may be NULL */
    speck_test *speck;
    void *context;
    const struct facing *facing;
    struct warnings *warnings;
    const atomic_bool *cancelled; /* once it is set, the query soon ends as if past max_nodes */
};

/* The work that the last query did. */
struct ray_work {
    uint64_t nodes;      /* as max_nodes counts them */
    uint64_t boxes;      /* tested among the children of groups */
    uint64_t primitives; /* triangles and spheres tested exactly */
    uint64_t steps; /* instances entered, primitives, and tests of up to eight things at once */
};

struct ray_scratch {
    struct ray_work work;
    bool has_avx2;            /* clearing it changes only the speed */
    struct ray_level *levels; /* this and the next three: one for each step of the longest path */
    struct walk_frame *frames;
    uint32_t *path, *nearest_path;
    struct local_ray nearest_ray;
    struct ray_candidate *candidates; /* a stack, with room for each instance */
};

/* It serves any pose of that file. False when memory runs out; ray_scratch_free is safe anyway. */
bool ray_scratch_init(struct ray_scratch *scratch, const struct fmt_file *file);
void ray_scratch_free(struct ray_scratch *scratch);

/* The hit of least t; of equally near ones, the later in tree order. On a miss or a failure, its
 * path and frame are NULL. */
scene_status ray_nearest(const struct pose *pose, const struct ray_query *query,
                         struct ray_scratch *scratch, struct ray_hit *hit);

/* Whether there is a hit. It stops at the first that it finds. The filter is given each leaf's hits
 * one after another. */
scene_status ray_any(const struct pose *pose, const struct ray_query *query,
                     struct ray_scratch *scratch, bool *found);

/* Visits every hit: the leaves in tree order, and each one's hits in no order. Past max_nodes it
 * refuses before it visits any, unless it counts steps. */
scene_status ray_all(const struct pose *pose, const struct ray_query *query,
                     struct ray_scratch *scratch, ray_visitor *visitor);

/* The frame of the nearest hit that a frameless query has just found. */
const struct walk_frame *ray_frame(const struct pose *pose, const struct ray_query *query,
                                   struct ray_scratch *scratch, const struct ray_hit *hit);

/* Whether the end of one path comes after that of another in tree order. */
static inline bool path_follows(const uint32_t *path, uint32_t depth, const uint32_t *other,
                                uint32_t other_depth) {
    uint32_t step = 0;
    while (step < depth && step < other_depth && path[step] == other[step]) {
        step++;
    }
    return path[step] > other[step];
}

#endif
