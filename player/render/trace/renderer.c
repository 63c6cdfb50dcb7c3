/* A tracer behind the interface that exporters know. */
#include "player/complain.h"
#include "player/render/trace/tracer.h"

#include <stdlib.h>

static const double SECONDS_BETWEEN_REPORTS = 0.5;

struct trace_renderer {
    struct renderer interface;
    struct tracer *tracer;
};

static scene_status render(struct renderer *renderer, scene_view *view,
                           const struct render_options *options, uint32_t *pixels) {
    struct tracer *tracer = ((struct trace_renderer *)renderer)->tracer;
    tracer_start(tracer, view, options, pixels, false);
    for (;;) {
        struct trace_progress progress = tracer_wait(tracer, SECONDS_BETWEEN_REPORTS);
        if (progress.ended) {
            return progress.status;
        }
        if (options->report_progress != NULL &&
            !options->report_progress(progress.share, options->context)) {
            tracer_cancel(tracer);
        }
    }
}

static void destroy(struct renderer *renderer) {
    tracer_destroy(((struct trace_renderer *)renderer)->tracer);
    free(renderer);
}

struct renderer *tracer_renderer(const scene_file *file, struct trace_settings settings) {
    struct trace_renderer *renderer = malloc(sizeof *renderer);
    struct tracer *tracer = renderer == NULL ? NULL : tracer_create(file, settings);
    if (tracer == NULL) {
        free(renderer);
        COMPLAIN("out of memory");
        return NULL;
    }
    *renderer = (struct trace_renderer){{.render = render, .destroy = destroy}, tracer};
    return &renderer->interface;
}
