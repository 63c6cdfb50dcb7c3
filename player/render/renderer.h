/* What every renderer does: a view, as last evaluated, goes in, and pixels come out. Exporters know
 * no more of a renderer than this. */
#ifndef PLAYER_RENDER_RENDERER_H
#define PLAYER_RENDER_RENDERER_H

#include "runtime/view.h"

struct render_options {
    double background[3];
    bool boxes;             /* level boxes */
    size_t highlight_count; /* how many of the last pick's hits to highlight, from the nearest */

    /* Unless it is NULL, a slow renderer calls it now and then with the share that is done. If
     * that gives false, the renderer may leave the picture unfinished. */
    bool (*report_progress)(double share, void *context);
    void *context;
};

/* An implementation makes this the first member of its own state. It serves one file at one size.
 */
struct renderer {
    /* Fills width × height pixels, from the bottom row up. A pixel's bytes are red, green, blue,
     * and one that means nothing. SCENE_ERROR_SYSTEM comes after a message. */
    scene_status (*render)(struct renderer *renderer, scene_view *view,
                           const struct render_options *options, uint32_t *pixels);
    void (*destroy)(struct renderer *renderer);

    /* Unless it is NULL, this does what scene_evaluate does, on the renderer's threads. */
    void (*evaluate)(struct renderer *renderer, scene_view *view, double t);
};

/* Brings a view to the frame that is about to be rendered. */
static inline void renderer_evaluate(struct renderer *renderer, scene_view *view, double t) {
    if (renderer->evaluate != NULL) {
        renderer->evaluate(renderer, view, t);
    } else {
        scene_evaluate(view, t);
    }
}

#endif
