/* The inside of a scene_view, for the runtime and the player. */
#ifndef RUNTIME_VIEW_H
#define RUNTIME_VIEW_H

#include "runtime/camera/navigate.h"
#include "runtime/file.h"
#include "runtime/pick/hits.h"
#include "runtime/pose/pose.h"
#include "runtime/walk/cull.h"
#include "runtime/walk/lights.h"

/* What a frame left out or replaced. */
enum view_warning {
    VIEW_NOT_FINITE,      /* an expression, or a matrix, stopped being finite */
    VIEW_BEHIND_HORIZON,  /* a leaf has w ≤ 0 at a corner of its box */
    VIEW_SINGULAR_CAMERA, /* the default view stands in for it */
    VIEW_WARNINGS
};

struct view_notice {
    bool raised;
    uint32_t line; /* in the source */
    double t;
};

/* A camera, with the pose's revision and the size that it was made for. */
struct kept_camera {
    struct camera camera;
    uint64_t revision;
    int width, height;
};

struct scene_view {
    const scene_file *file;
    const struct fmt_tables *tables;
    int width, height;
    uint64_t max_nodes;
    bool exact;
    struct edits edits; /* call scene_evaluate after changing them */
    struct pose pose;
    struct navigation navigation;              /* changed only through view_steer */
    struct view_notice notices[VIEW_WARNINGS]; /* the first of each kind */
    bool has_default_lens;
    struct lens default_lens;
    struct kept_camera kept;
    struct walk_frame *frames; /* the stack that every walk of this view uses */
    ARRAY(char) path;          /* its count leaves out the NUL */
    struct hits hits;
};

static inline bool view_is_flat(const scene_view *view) {
    return (view->tables->scene->flags & FMT_SCENE_FLAT) != 0;
}

/* The camera at the view's frame and size. The next call may overwrite it. */
const struct camera *view_camera(scene_view *view);

/* Each side is within 1..LIMIT_PICTURE_SIDE. */
void view_resize(scene_view *view, int width, int height);

/* Sets the clock of clicked jiggles, in seconds, for the next evaluation. */
void view_set_wall_clock(scene_view *view, double seconds);

/* Undoes all navigation, and frames a scene with no camera afresh. */
void view_reset_camera(scene_view *view);

/* Looks from where the view of another file did, unless one is flat and the other is not. */
void view_carry_over(scene_view *view, const scene_view *old);

/* The navigation, about to be changed. */
static inline struct navigation *view_steer(scene_view *view) {
    view->kept.revision = 0;
    return &view->navigation;
}

/* Whether a leaf, or a box, can be shown where its matrix puts it. If not, this raises a warning.
 */
bool view_admits(scene_view *view, const struct walk_frame *frame);

/* Ends the view's path with a step: after its first `parent_size` bytes, and a slash if there are
 * any. False when memory runs out. */
bool view_extend_path(scene_view *view, size_t parent_size, uint32_t instance);

void view_warn(scene_view *view, enum view_warning warning, uint32_t line);

void view_clear_warnings(scene_view *view);

/* A phrase for a warning, to follow "file:line: warning: ". */
const char *view_warning_text(enum view_warning warning);

/* Visits, in tree order, whatever may show in a region of the picture, which is all of it if
 * `region` is NULL. If that is past the view's max_nodes, it refuses before it visits any. */
scene_status view_visit_drawables(scene_view *view, const struct camera *camera,
                                  const struct region *region, drawable_visitor *visitor,
                                  void *context);

/* The same for what may lie under one point of the picture. */
scene_status view_visit_under_point(scene_view *view, const struct camera *camera, double x,
                                    double y, drawable_visitor *visitor, void *context);

/* Visits the level boxes, each after those inside it, as DRAWABLE_BOX in the colour of its level.
 */
scene_status view_visit_level_boxes(scene_view *view, const struct camera *camera,
                                    drawable_visitor *visitor, void *context);

/* Visits what a hit of the last pick has become at the view's frame, if it is still visible: its
 * shape, or else its box. Hits outlast evaluations and edits. */
scene_status view_visit_hit(scene_view *view, const struct camera *camera, size_t hit,
                            drawable_visitor *visitor, void *context);

/* A scene with no light at all, shining or not, gets a headlight and some ambient light. */
scene_status view_gather_lights(scene_view *view, const struct camera *camera,
                                struct lights *lights);

#endif
