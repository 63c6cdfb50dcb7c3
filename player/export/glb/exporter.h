/* What the parts of a glTF export share. Between passes over time, the pose is at the first frame,
 * whose values are the ones that the JSON holds. */
#ifndef PLAYER_EXPORT_GLB_EXPORTER_H
#define PLAYER_EXPORT_GLB_EXPORTER_H

#include "player/export/glb/asset.h"
#include "player/export/timeline.h"
#include "player/render/surface.h"
#include "runtime/view.h"
#include "runtime/vm.h"

/* What glTF cannot hold. */
enum loss {
    LOSS_PROJECTIVE,
    LOSS_FACING,
    LOSS_PAINTING_ORDER,
    LOSS_LEVEL_BOXES,
    LOSS_BACKGROUND,
    LOSS_AMBIENT,
    LOSS_FALLOFF,
    LOSS_OFF_CENTER,
    LOSS_HELD,
    LOSS_DEFORMATION,
    LOSSES
};

/* What an instance does at some time in the animation. */
struct behavior {
    uint8_t lods;  /* a bit for each lod of its own */
    bool shears;   /* by an affine step that depends on t */
    bool tilts;    /* out of the plane of a flat scene */
    bool fades;    /* its opacity changes */
    bool vanishes; /* it reaches 0 */
    float opacity; /* the greatest */
};

struct exporter {
    struct asset asset;
    scene_view *view;
    const struct pose *pose;
    struct pose steps; /* has only a t, and the results of expressions then */
    const struct fmt_tables *tables;
    const struct timeline *timeline;
    int64_t ticks_per_picture;
    int64_t ticks; /* in the animation; 0 for a still */

    struct behavior *behaviors; /* for each instance */
    double *copies;             /* of each node in the expanded tree */
    bool *holds_shapes;         /* for each node, shown or not */
    struct morph *morphs;       /* for each mesh */
    ARRAY(struct link) links;
    ARRAY(struct track) tracks;
    ARRAY(struct channel) channels;
    ARRAY(struct moving_matrix) matrices;
    bool has_twin_names; /* see names.h */
    struct surfaces surfaces;

    double layer_gap; /* between the shapes of a flat scene; 0 where depth decides */
    uint32_t layers;  /* so far */
    vec3 ambient;     /* the scene's own ambient light */
    vec3 eye;         /* this and the next: of the first frame's view */
    struct facing facing;
    bool lost[LOSSES];
};

/* Time is counted in ticks, from the first picture. An interval is a frame or a picture, whichever
 * is shorter. */
enum {
    TICKS_PER_INTERVAL = 64,
    DEEPEST_SPLIT = 10 /* of an interval, by probe_between */
};

/* Where a span is tried and split. It is off the middle, where a wave may meet its own chord. */
static inline double probe_between(double from, double to) {
    return from + (to - from > 1 ? round((to - from) * 25 / TICKS_PER_INTERVAL) : 0.5);
}

/* Where it is tried again, as a share of the span, since an S may cross its chord at any one place.
 */
#define SECOND_PROBE 0.78

static inline double tick_seconds(const struct exporter *e, double tick) {
    return timeline_seconds(e->timeline, 1) * tick / (double)e->ticks_per_picture;
}

static inline double tick_t(const struct exporter *e, double tick) {
    int64_t picture = (int64_t)tick / e->ticks_per_picture;
    double from = timeline_t(e->timeline, picture);
    double rest = tick - (double)(picture * e->ticks_per_picture);
    return from +
           (timeline_t(e->timeline, picture + 1) - from) * rest / (double)e->ticks_per_picture;
}

/* Brings only the steps to a tick, which costs far less than the pose that is made from them. */
static inline void exporter_seek_steps(struct exporter *e, double tick) {
    e->steps.t = tick_t(e, tick);
    for (uint32_t i = 0; i < e->tables->programs_count; i++) {
        vm_run(&e->tables->programs[i], e->tables->code, e->tables->operands, e->steps.t,
               e->steps.results);
    }
}

/* Brings the pose to where the steps are. */
static inline void exporter_catch_up(struct exporter *e) {
    if (e->pose->t != e->steps.t) {
        scene_evaluate(e->view, e->steps.t);
    }
}

static inline void exporter_seek(struct exporter *e, double tick) {
    exporter_seek_steps(e, tick);
    scene_evaluate(e->view, e->steps.t);
}

static inline bool exporter_is_sound(const struct exporter *e) {
    return e->asset.failure == ASSET_SOUND;
}

static inline bool exporter_animates(const struct exporter *e, fmt_tuple tuple) {
    return e->ticks > 0 && fmt_is_animated(tuple);
}

static inline bool is_shape(const struct fmt_node *node) {
    return node->kind == FMT_MESH || node->kind == FMT_CUBE || node->kind == FMT_SPHERE;
}

/* A number that a float can hold; a NaN becomes 0. */
static inline double float_range(double value) {
    return isnan(value) ? 0 : clamp_to(value, -FLT_MAX / 2, FLT_MAX / 2);
}

static inline vec4 vec4_from(vec3 v, double w) {
    return (vec4){v.x, v.y, v.z, w};
}

static inline double vec4_dot(vec4 a, vec4 b) {
    return vec3_dot(vec4_xyz(a), vec4_xyz(b)) + a.w * b.w;
}

static inline double vec4_length(vec4 v) {
    return sqrt(vec4_dot(v, v));
}

static inline vec4 vec4_in_float_range(vec4 v) {
    return (vec4){float_range(v.x), float_range(v.y), float_range(v.z), float_range(v.w)};
}

static inline double vec3_largest(vec3 v) {
    return max_of(v.x, max_of(v.y, v.z));
}

/* Our colours are what a screen shows, and glTF's are linear. */
static inline double linear_channel(double shown) {
    return shown > 0.04045 ? pow((shown + 0.055) / 1.055, 2.4) : max_of(shown, 0) / 12.92;
}

static inline vec3 linear_color(vec3 shown) {
    return (vec3){linear_channel(shown.x), linear_channel(shown.y), linear_channel(shown.z)};
}

#endif
