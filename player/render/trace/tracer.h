/* The ray tracer. It draws on threads of its own, so a window can show its picture as it grows.
 * docs/tracing.md says what the picture shows. */
#ifndef PLAYER_RENDER_TRACE_TRACER_H
#define PLAYER_RENDER_TRACE_TRACER_H

#include "player/render/renderer.h"

struct trace_settings {
    int samples; /* in each pixel */
    int depth;   /* the most bounces of a ray */
    int threads;
};

struct trace_progress {
    bool ended;          /* it is finished, has failed, or was stopped */
    scene_status status; /* once it has ended; SCENE_OK if it was stopped */
    bool covered;        /* every pixel has a colour, if only a coarse one */
    double share;        /* of the work that is done, from 0 to 1 */
};

/* It serves one file, which is not flat, at any size. NULL when memory runs out. */
struct tracer *tracer_create(const scene_file *file, struct trace_settings settings);

/* It stops first. NULL is ignored. */
void tracer_destroy(struct tracer *tracer);

/* Stops any picture, starts one of the view as last evaluated, and returns at once. The pixels are
 * as a renderer's. If `progressive`, coarse pictures come before the last, which is the same.
 *
 * Until the picture has ended, or tracer_stop returns, the view and the pixels are the tracer's:
 * do not evaluate, pick, draw, resize or navigate the view, and read the pixels with tracer_copy.
 */
void tracer_start(struct tracer *tracer, scene_view *view, const struct render_options *options,
                  uint32_t *pixels, bool progressive);

/* Waits for the picture to end, for at most so many seconds, which may be 0. */
struct trace_progress tracer_wait(struct tracer *tracer, double seconds);

/* Copies the pixels as they stand. */
void tracer_copy(struct tracer *tracer, uint32_t *pixels);

/* Asks the picture to end, and does not wait for that. */
void tracer_cancel(struct tracer *tracer);

/* Ends the picture, within a few milliseconds. It does nothing if there is none. */
void tracer_stop(struct tracer *tracer);

/* A tracer as a renderer, for exports. NULL, after a message, when memory runs out. */
struct renderer *tracer_renderer(const scene_file *file, struct trace_settings settings);

/* Whether a traced picture of the view's frame would show glass or mirrors. */
bool tracer_has_more_to_show(const scene_view *view);

#endif
