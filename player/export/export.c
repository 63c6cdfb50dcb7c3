#include "player/export/export.h"

#include "player/complain.h"
#include "player/export/image/gif.h"
#include "player/export/write/encoder.h"
#include "player/export/write/progress.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct job {
    struct destination destination;
    struct frame_range frames;
    double fraction; /* added to each frame's number, for -t */
    struct export_hooks hooks;
};

static enum exit_status render_frames(struct document *document, struct renderer *renderer,
                                      const struct job *job, struct encoder *encoder) {
    struct frame_progress progress = {0};
    struct render_options options = {
        .boxes = document->boxes, .report_progress = frame_progress_show, .context = &progress};
    memcpy(options.background, document->settings.background, sizeof options.background);
    for (int64_t done = 0; done < frame_range_count(&job->frames); done++) {
        if (job->hooks.before_frame != NULL) {
            job->hooks.before_frame(done, job->hooks.context);
        }
        uint32_t *pixels = encoder_reserve(encoder);
        if (pixels == NULL) {
            return STATUS_TROUBLE;
        }
        int64_t frame = job->frames.first + done * job->frames.step;
        scene_evaluate(document->view, (double)frame + job->fraction);
        progress.t = document->view->pose.t;
        scene_status rendered = renderer->render(renderer, document->view, &options, pixels);
        frame_progress_erase(&progress);
        enum exit_status status = document_check(document, rendered);
        document_print_warnings(document);
        if (status != STATUS_DONE) {
            return status;
        }
        encoder_submit(encoder, job->hooks.from_zero ? done : frame);
    }
    return STATUS_DONE;
}

static enum exit_status run_job(struct document *document, struct renderer *renderer,
                                const struct job *job) {
    const scene_view *view = document->view;
    struct encoder *encoder =
        encoder_start(&job->destination, job->frames, view->width, view->height);
    if (encoder == NULL) {
        return STATUS_TROUBLE;
    }
    enum exit_status status = render_frames(document, renderer, job, encoder);
    return encoder_finish(encoder) || status != STATUS_DONE ? status : STATUS_TROUBLE;
}

enum exit_status export_frames(struct document *document, struct renderer *renderer,
                               const char *output, struct frame_range frames,
                               const struct export_hooks *hooks) {
    struct job job = {.frames = frames, .hooks = *hooks};
    return destination_parse(&job.destination, output) ? run_job(document, renderer, &job)
                                                       : STATUS_TROUBLE;
}

static bool is_same_file(const char *one, const char *other) {
    struct stat a;
    struct stat b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static bool is_sensible(const struct job *job, const struct options *options) {
    const struct destination *destination = &job->destination;
    if (destination->kind == DESTINATION_STILL && frame_range_count(&job->frames) > 1) {
        COMPLAIN("%s holds one frame; for several, put %%04d in its name or export a .gif",
                 destination->name);
    } else if (destination->kind == DESTINATION_SEQUENCE && job->fraction != 0) {
        COMPLAIN("files are numbered by whole frames, so -t must be whole for %s", options->output);
    } else if (destination->kind == DESTINATION_GIF && job->frames.step > GIF_LONGEST_STEP) {
        COMPLAIN("a GIF cannot pause for a step of more than %d frames", GIF_LONGEST_STEP);
    } else if (destination->kind == DESTINATION_STDOUT && isatty(STDOUT_FILENO)) {
        COMPLAIN("-o - writes binary frames, and standard output is a terminal; redirect it");
    } else if (destination->kind != DESTINATION_SEQUENCE &&
               is_same_file(destination->name, options->input)) {
        COMPLAIN("%s is the scene itself; choose another name for the output", destination->name);
    } else {
        return true;
    }
    return false;
}

/* With -t, a film starts there, and is as long as it would be without. */
static bool plan_job(struct job *job, const struct document *document) {
    const struct options *options = document->options;
    const struct frame_range *own = &document->settings.frames;
    *job = (struct job){.frames = options->frames};
    if (!destination_parse(&job->destination, options->output)) {
        return false;
    }
    if (!options->has_frames) {
        bool still = job->destination.kind == DESTINATION_STILL;
        double t = still || options->has_t ? options->t : (double)own->first;
        int64_t count = still ? 1 : frame_range_count(own);
        int64_t first = (int64_t)t; /* towards zero, so that the fraction is exact */
        job->frames = (struct frame_range){first, first + count - 1, 1};
        job->fraction = t - (double)first;
    }
    return is_sensible(job, options);
}

enum exit_status export_run(struct document *document, renderer_factory *create_renderer) {
    struct job job;
    if (!plan_job(&job, document)) {
        return STATUS_TROUBLE;
    }
    view_clear_warnings(document->view); /* they may be about a frame that is not exported */
    struct renderer *renderer = create_renderer(document);
    if (renderer == NULL) {
        return STATUS_TROUBLE;
    }
    enum exit_status status = run_job(document, renderer, &job);
    renderer->destroy(renderer);
    return status;
}
