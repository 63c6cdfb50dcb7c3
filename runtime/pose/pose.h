/* The graph at one frame. A local matrix belongs to an instance and a box to a node, however often
 * they are used, so evaluating costs as much as the source is long. */
#ifndef RUNTIME_POSE_POSE_H
#define RUNTIME_POSE_POSE_H

#include "runtime/pose/bounds.h"
#include "runtime/pose/edits.h"
#include "runtime/pose/sah.h"

enum lod {
    LOD_NONE,
    LOD_BOX,
    LOD_OUTLINE,
    LOD_FULL
};

/* A subtree that is smaller than a pixel may be drawn or hit as one point, if it has this many
 * shapes. Fewer are cheap, and ordinary scenes then stay exact. */
enum {
    SPECK_LEAST_SHAPES = 8
};

struct pose_traits {
    bool finite;    /* its own values are finite */
    bool lit;       /* a light shines in the subtree */
    bool has_light; /* this and the next: hidden or not, but no camera that an If leaves out */
    bool has_camera;
    bool animated; /* something in the subtree depends on t */
    bool compound; /* this and the next two: its extension's flags */
    bool part;
    bool facing;
    bool holds_facing;  /* a facing leaf lies below it */
    bool vertex_colors; /* a leaf has colours of its own, on some part */
};

/* Bounds on the ratio of the largest scale to the smallest in every world matrix of a group. */
struct unevenness {
    double in_space;
    double in_plane; /* within z = 0; infinite unless each matrix on the way keeps that level */
};

#define EVEN ((struct unevenness){1, 1})

struct pose_node {
    double visits;            /* nodes in the visible, expanded subtree: this one, and no parts */
    double shapes;            /* how many of them are geometry whose opacity is not 0 */
    uint32_t camera_instance; /* the last of its instances that leads to a camera */
    uint32_t bvh_root;        /* read it through pose_bvh_root */
    struct pose_traits traits;
    bool reached; /* scratch for a search from the root */

    /* A group has these only after pose_enclose, and the first two only if it has geometry. */
    struct hull hull; /* tight, for pruning */
    bool pickable;    /* it holds a face, a sphere or a lod 1 box: not just lines and points */
    struct box box;   /* the one that is displayed */
    struct unevenness unevenness; /* only if it holds a facing leaf */
};

struct pose_instance {
    uint8_t lod;       /* its own; LOD_NONE too when it is hidden, or a value is not finite */
    bool has_geometry; /* it leads to a shape that shows, and whose opacity is not 0 */
    bool projective;   /* its matrix has a bottom row of its own */
    bool animated;     /* its own values depend on t */
};

/* Which large groups have an up-to-date BVH. An edit outdates them all, and a change of t only
 * those of animated groups. */
enum bvh_coverage {
    BVHS_FOR_NONE,
    BVHS_FOR_STILL,
    BVHS_FOR_ALL
};

enum {
    TRUNK_STEPS = 8
};

/* The groups from the root down that each have just one child with geometry. Every ray would pass
 * through them all, so it starts at their end. */
struct trunk {
    uint32_t length; /* of the path; 0 if the pose has none */
    uint32_t path[TRUNK_STEPS];
    uint32_t bvh_root; /* of its end, or FMT_NONE */
    bool is_identity;
    vec4 top_rows[3]; /* from the frame of the path's end to the world's */
};

typedef void pose_step(void *context, uint32_t node);

/* Takes a step for every node, each after its children. It may take those of groups that are not
 * compounds on several threads at once, and takes the others in order. */
struct pose_scheduler {
    void (*run)(struct pose_scheduler *scheduler, pose_step *step, void *context);
};

struct pose {
    const struct fmt_tables *tables;
    struct pose_scheduler *scheduler; /* or NULL; it changes no result */
    double t;
    uint64_t revision;   /* counts the evaluations that did any work */
    uint64_t moment;     /* counts those that changed t */
    bool enclosed;       /* since the last evaluation */
    bool still_enclosed; /* what does not depend on t is enclosed */
    bool jiggling;       /* at the last evaluation */
    bool all_opaque;     /* opacities are ignored; mark the edits as changed after changing it */
    _Atomic uint32_t
        broken_instance; /* the first that the last evaluation found not finite, or FMT_NONE */
    double *results;     /* for each expression */
    struct pose_node *nodes;
    struct deformed_mesh **deformed; /* for each mesh, or NULL; see deform.h */
    uint32_t nodes_evaluated; /* by the last evaluation that did any work, if it had no scheduler */

    /* For each instance. They lie apart, since a search scans the first two to skip children. */
    struct pose_instance *instances;
    struct compact_hull *hulls; /* in its group's frame, if it has geometry; after pose_enclose */
    vec4 (*top_rows)[3];
    vec4 *bottom_rows; /* touched only where projective, so usually never paged in */

    enum bvh_coverage bvh_coverage;
    bvh_node_list bvh_nodes; /* the still groups' first */
    size_t still_bvh_nodes;
    /* For each instance in one of those BVHs: if it is a sphere that stays round and has no
     * texture, its centre and the square of its radius, in the group's frame. Otherwise that square
     * is negative. */
    vec4 *balls;
    struct trunk trunk;         /* only with BVHS_FOR_ALL */
    struct mesh_bvh *mesh_bvhs; /* or NULL; see mesh_bvh.h */
    /* For a client that waits to see whether BVHs would pay: its queries since a coverage was
     * last outdated. */
    uint32_t unaided_queries[BVHS_FOR_ALL + 1];
};

/* False when memory runs out. pose_free is safe either way. */
bool pose_init(struct pose *pose, const struct fmt_tables *tables);
void pose_free(struct pose *pose);

/* Allocates nothing. Unless the edits changed, it redoes only what depends on t. */
void pose_evaluate(struct pose *pose, struct edits *edits, double t);

/* Brings the groups' boxes and hulls up to date, and the normals and BVHs of meshes that deform.
 * Whatever looks through a camera calls it; a list of the leaves needs none of them. */
void pose_enclose(struct pose *pose);

static inline void pose_for_each_node(const struct pose *pose, pose_step *step, void *context) {
    if (pose->scheduler != NULL) {
        pose->scheduler->run(pose->scheduler, step, context);
        return;
    }
    for (uint32_t i = 0; i < pose->tables->nodes_count; i++) {
        step(context, i);
    }
}

/* A tuple's `count` numbers, which lie either in the file or in `scratch`. */
static inline const double *pose_tuple(const struct pose *pose, fmt_tuple tuple, size_t count,
                                       double *scratch) {
    const struct fmt_tables *tables = pose->tables;
    if ((tuple & FMT_ANIMATED) == 0) {
        return tables->constants + tuple;
    }
    const uint32_t *references = tables->references + (tuple ^ FMT_ANIMATED);
    for (size_t i = 0; i < count; i++) {
        scratch[i] = references[i] & FMT_ANIMATED ? pose->results[references[i] ^ FMT_ANIMATED]
                                                  : tables->constants[references[i]];
    }
    return scratch;
}

/* An absent tuple counts as finite. */
static inline bool pose_tuple_is_finite(const struct pose *pose, fmt_tuple tuple, size_t count) {
    double scratch[FMT_MAX_TUPLE];
    bool finite = true;
    if (fmt_is_animated(tuple)) {
        const double *values = pose_tuple(pose, tuple, count, scratch);
        for (size_t i = 0; i < count; i++) {
            finite &= isfinite(values[i]) != 0;
        }
    }
    return finite;
}

/* A colour tuple's value, or `otherwise` when it is absent. */
static inline vec3 pose_color(const struct pose *pose, fmt_tuple color, vec3 otherwise) {
    double scratch[3];
    return color == FMT_NONE ? otherwise : vec3_from_doubles(pose_tuple(pose, color, 3, scratch));
}

/* An instance's own opacity, in 0..1 unless a value that is not finite has hidden the instance. */
static inline double pose_opacity(const struct pose *pose, uint32_t instance) {
    fmt_tuple opacity = fmt_opacity(pose->tables, instance);
    double scratch = 0;
    return opacity == FMT_NONE || pose->all_opaque
               ? 1
               : clamp_to(*pose_tuple(pose, opacity, 1, &scratch), 0, 1);
}

static inline vec3 color_clamp(vec3 color) {
    return (vec3){clamp_to(color.x, 0, 1), clamp_to(color.y, 0, 1), clamp_to(color.z, 0, 1)};
}

/* From the child's own frame to the group's, with the child's transformation and any edits. */
static inline mat4 pose_local(const struct pose *pose, uint32_t instance) {
    const vec4 *top = pose->top_rows[instance];
    vec4 bottom =
        pose->instances[instance].projective ? pose->bottom_rows[instance] : (vec4){0, 0, 0, 1};
    return (mat4){{top[0], top[1], top[2], bottom}};
}

/* A hull round what is drawn for a node that has geometry: at LOD_BOX, that is its box. */
static inline struct hull pose_drawn_hull(const struct pose_node *state, enum lod lod) {
    return lod == LOD_BOX && !box_is_empty(&state->box) ? hull_of_box(&state->box) : state->hull;
}

static inline const struct pose_node *pose_root(const struct pose *pose) {
    return &pose->nodes[pose->tables->nodes_count - 1];
}

/* A hull round all the geometry, in the world's frame, once that is enclosed. */
struct hull pose_scene_hull(const struct pose *pose);

/* Whether any value depends on t. */
static inline bool pose_is_animated(const struct pose *pose) {
    return pose->tables->expressions_count > 0;
}

#endif
