/* The inside of a scene_view, for the player and for runtime/view/, which implements it. The
 * runtime's other folders know nothing of views. */
#ifndef RUNTIME_VIEW_H
#define RUNTIME_VIEW_H

#include "runtime/camera/navigation.h"
#include "runtime/file.h"
#include "runtime/pick/hits.h"
#include "runtime/pose/pose.h"
#include "runtime/ray/ray.h"
#include "runtime/walk/cull.h"
#include "runtime/walk/lights.h"

/* A camera, with the pose's revision and the size that it was made for. */
struct cached_camera {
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
    struct navigation navigation; /* changed only through navigate_* and view_* */
    struct warnings warnings;
    bool boxes_refused;   /* the last visit was past max_nodes for its level boxes alone */
    bool tracing_refused; /* the last traced picture was past max_nodes in one tile */
    bool has_default_lens;
    struct lens default_lens;
    struct cached_camera cached;
    struct walk_frame *frames; /* the stack that every walk of this view uses */
    uint32_t *children;        /* for culling */
    uint64_t box_tests;        /* that culling has made */
    uint64_t picks;            /* so far */
    struct ray_scratch rays;
    ARRAY(char) path; /* its count leaves out the NUL */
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

/* Makes another view of the same file show what one does, for another thread to draw. It has yet to
 * be evaluated. False when memory runs out. */
bool view_copy(scene_view *copy, const scene_view *original);

/* Ends the view's path with a step: after its first `parent_size` bytes, and a slash if there are
 * any. False when memory runs out. */
bool view_extend_path(scene_view *view, size_t parent_size, uint32_t instance);

void view_clear_warnings(scene_view *view);

/* ---- Drawing and picking ---- */

/* Encloses the pose, and gives what a walk of it through a camera needs. */
struct cull view_cull(scene_view *view, const struct camera *camera);

/* Visits, in tree order, whatever may show in a region of the picture, which is all of it if
 * `region` is NULL. If that is past the view's max_nodes, it refuses before it visits any. */
scene_status view_visit_drawables(scene_view *view, const struct camera *camera,
                                  const struct region *region, drawable_visitor *visitor,
                                  void *context);

/* Visits the level boxes, each after those inside it, as DRAWABLE_BOX in its level's colour. */
scene_status view_visit_level_boxes(scene_view *view, const struct camera *camera,
                                    drawable_visitor *visitor, void *context);

/* Visits what a hit of the last pick has become at the view's frame, if it is still visible: its
 * shape, or else its box. Hits outlast evaluations and edits. */
scene_status view_visit_hit(scene_view *view, const struct camera *camera, size_t hit,
                            drawable_visitor *visitor, void *context);

/* A scene with no light at all, shining or not, gets a headlight and some ambient light. */
scene_status view_gather_lights(scene_view *view, const struct camera *camera,
                                struct lights *lights);

/* The nearest point that shows at a place in the picture, or else the scene's middle. It leaves the
 * last pick's hits alone. */
scene_status view_nearest_point(scene_view *view, double x, double y, vec3 *point);

/* ---- Navigating, in pixels of the view from its top left ---- */

/* Turns the scene as a right drag does: a positive yaw moves its near side to the right, and a
 * positive pitch moves it down. A flat scene does not turn. */
scene_status navigate_orbit(scene_view *view, double yaw, double pitch);

/* Drags the scene right and down. */
scene_status navigate_pan(scene_view *view, double right, double down);

/* Magnifies by `factor`, keeping still what lies at x, y. */
scene_status navigate_zoom(scene_view *view, double factor, double x, double y);

/* Keeps the direction of view, and frames the geometry of the whole frames from `first` to `last`
 * with a camera that holds still. The view stays at its frame. */
void navigate_fit(scene_view *view, double first, double last);

void navigate_reset(scene_view *view);

#endif
