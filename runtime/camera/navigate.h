/* The user's changes to the scene's own camera. Positions and lengths are in pixels of the view,
 * from the top left. */
#ifndef RUNTIME_CAMERA_NAVIGATE_H
#define RUNTIME_CAMERA_NAVIGATE_H

#include "runtime/camera/camera.h"
#include "runtime/scene.h"

/* Zeroed, it changes nothing. */
struct navigation {
    bool fitted; /* `lens` stands in for the scene's camera */
    bool has_pivot;
    struct lens lens;
    vec3 pivot;        /* in the world's frame */
    double yaw, pitch; /* degrees */
    double zoom;       /* the logarithm of the magnification */
    vec3 shift;        /* in the world's frame */
};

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

/* `base`, with the user's changes. */
struct lens navigate_lens(const struct navigation *navigation, const struct lens *base);

#endif
