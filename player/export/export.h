/* Renders frames off screen and writes them out. */
#ifndef PLAYER_EXPORT_EXPORT_H
#define PLAYER_EXPORT_EXPORT_H

#include "player/render/renderer.h"
#include "player/stage.h"

/* Writes frames with the current context. `output` is what -o takes. It prints its own errors, and
 * leaves the view at the last frame and framebuffer 0 bound. */
enum exit_status export_frames(struct stage *stage, struct renderer *renderer, const char *output,
                               struct frame_range frames);

/* Carries out -o, with a context of its own that needs no display. */
enum exit_status export_run(struct stage *stage);

#endif
