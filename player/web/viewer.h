/* What the page calls: one scene, drawn in the current WebGL2 context. Places are in pixels from
 * the picture's top left. A function that fails is false or NULL, after a message on standard
 * error.
 *
 * rules.mk exports every function that is named here, and page/module.d.ts has their types. */
#ifndef PLAYER_WEB_VIEWER_H
#define PLAYER_WEB_VIEWER_H

#include <stdbool.h>
#include <stddef.h>

/* `contents` holds sceneplay's options, each ending in a NUL, then another NUL, then the scene. */
bool viewer_open(char *contents, size_t size);

bool viewer_is_flat(void);

/* Whether any frame may differ from another. */
bool viewer_moves(void);

void viewer_seek(double t);
void viewer_resize(int width, int height);
bool viewer_draw(void);

/* Deletes all that it has made in the context. The next drawing makes it again. */
void viewer_release(void);

/* Highlights the nearest hit under a place, or failing that within `reach` of it. Gives its path,
 * which is empty if there is none. */
const char *viewer_pick(double x, double y, double reach);
void viewer_clear_pick(void);

/* As navigate_orbit, navigate_pan and navigate_zoom. */
bool viewer_orbit(double yaw, double pitch);
bool viewer_pan(double right, double down);
bool viewer_zoom(double factor, double x, double y);

void viewer_fit(double first, double last);

/* Goes back to the view that the options give. */
bool viewer_reset(void);

void viewer_toggle_boxes(void);

#endif
