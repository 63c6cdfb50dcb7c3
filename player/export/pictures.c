#include "player/export/pictures.h"

#include "player/export/write/encoder.h"
#include "player/export/write/progress.h"

struct shoot {
    struct document *document;
    struct renderer *renderer;
    const struct export_hooks *hooks;
};

struct exposure {
    struct frame_progress progress;
    const struct export_hooks *hooks;
};

static bool was_cancelled(const struct export_hooks *hooks) {
    return hooks->is_cancelled != NULL && hooks->is_cancelled(hooks->context);
}

static bool report_progress(double share, void *context) {
    struct exposure *exposure = context;
    frame_progress_show(share, &exposure->progress);
    return !was_cancelled(exposure->hooks);
}

static scene_status render_over(const struct shoot *shoot, const double background[3],
                                uint32_t *pixels) {
    struct document *document = shoot->document;
    struct exposure exposure = {{.t = document->view->pose.t}, shoot->hooks};
    struct render_options options = {.background = {background[0], background[1], background[2]},
                                     .boxes = document->boxes,
                                     .report_progress = report_progress,
                                     .context = &exposure};
    scene_status status =
        shoot->renderer->render(shoot->renderer, document->view, &options, pixels);
    frame_progress_erase(&exposure.progress);
    return status;
}

static scene_status render(const struct shoot *shoot, uint32_t *pixels) {
    const scene_view *view = shoot->document->view;
    if (!shoot->document->options->transparent) {
        return render_over(shoot, shoot->document->settings.background, pixels);
    }
    scene_status status = render_over(shoot, (double[]){0, 0, 0}, pixels);
    uint32_t *over_white = pixels + (size_t)view->width * (size_t)view->height;
    return status == SCENE_OK ? render_over(shoot, (double[]){1, 1, 1}, over_white) : status;
}

static enum exit_status render_all(const struct shoot *shoot, const struct picture_job *job,
                                   struct encoder *encoder) {
    struct document *document = shoot->document;
    for (int64_t done = 0; done < job->timeline.count; done++) {
        if (job->hooks.before_frame != NULL) {
            job->hooks.before_frame(done, job->hooks.context);
        }
        uint32_t *pixels = encoder_reserve(encoder);
        if (pixels == NULL) {
            return STATUS_TROUBLE;
        }
        renderer_evaluate(shoot->renderer, document->view, timeline_t(&job->timeline, done));
        enum exit_status status = document_check(document, render(shoot, pixels));
        document_print_warnings(document);
        if (status != STATUS_DONE) {
            return status;
        }
        if (was_cancelled(&job->hooks)) {
            return STATUS_TROUBLE;
        }
        encoder_submit(encoder,
                       job->hooks.from_zero ? done : timeline_number(&job->timeline, done));
    }
    return STATUS_DONE;
}

enum exit_status pictures_export(struct document *document, struct renderer *renderer,
                                 const struct picture_job *job) {
    struct picture format = {document->view->width, document->view->height,
                             .has_alpha = document->options->transparent};
    struct encoder *encoder =
        encoder_start(&job->destination, &job->timeline, format, document->settings.threads);
    if (encoder == NULL) {
        return STATUS_TROUBLE;
    }
    enum exit_status status =
        render_all(&(struct shoot){document, renderer, &job->hooks}, job, encoder);
    return encoder_finish(encoder) || status != STATUS_DONE ? status : STATUS_TROUBLE;
}
