/* All that the threads share while they trace one picture. They only read it. */
#ifndef PLAYER_RENDER_TRACE_SNAPSHOT_H
#define PLAYER_RENDER_TRACE_SNAPSHOT_H

#include "player/render/highlight.h"
#include "player/render/surface.h"
#include "player/render/texture.h"
#include "player/render/trace/marks.h"
#include "runtime/stream/stream.h"

/* A mesh, a cube or a sphere, at this frame. */
struct snapshot_shape {
    enum fmt_node_kind kind;
    bool inherits;      /* the colour on its path multiplies the surface's */
    bool mirrors_color; /* what it mirrors takes its colour, and not its highlights' */
    struct surface surface;
    const struct mipmaps *mipmaps; /* or NULL */
    struct shape_mesh mesh;        /* of a mesh */
};

/* A ball that is lit, opaque and in the world's own frame is shaded from this alone. */
struct plain_ball {
    vec3 color;
    const struct snapshot_shape *shape; /* NULL for any other child */
};

/* It serves one file. */
struct snapshot {
    const scene_view *view;
    const struct pose *pose;
    struct camera camera;
    double half_pixel; /* in the eye's frame; in perspective, at a distance of 1 */
    double unit;       /* the most that 1 of the eye's frame is in the world */
    vec3 background;
    int depth;
    struct lights lights;
    bool casts_shadows; /* the headlight does not */
    bool has_specks;    /* or might have */
    bool is_opaque;     /* every surface stops all light */
    struct stream_target streamed;
    ARRAY(struct plain_ball) balls; /* for the streamed group's instances, or empty */
    uint32_t first_ball;
    struct snapshot_shape *shapes; /* by node */
    struct surfaces surfaces;
    struct mipmaps *mipmaps; /* for each texture, plain and then premultiplied */
    size_t mipmaps_count;
    struct marks marks;
    struct highlight highlight;
    const atomic_bool *cancelled;
};

static inline const struct snapshot_shape *snapshot_shape_of(const struct snapshot *snapshot,
                                                             uint32_t instance) {
    return &snapshot->shapes[snapshot->pose->tables->instances[instance].child];
}

/* It starts out zeroed. False when memory runs out; snapshot_free is safe either way. */
bool snapshot_init(struct snapshot *snapshot, const struct fmt_tables *tables);

/* Builds the view's BVHs too. If it is cancelled, it gives some error. */
scene_status snapshot_prepare(struct snapshot *snapshot, scene_view *view,
                              const struct render_options *options);

void snapshot_free(struct snapshot *snapshot);

#endif
