#include "player/export/export.h"

#include "common/output.h"
#include "player/complain.h"
#include "player/export/gif/gif.h"
#include "player/export/glb/glb.h"
#include "player/export/html.h"
#include "player/export/pictures.h"
#include "player/export/svg/svg.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A format that is written from the graph, with no renderer. */
struct graph_format {
    const char *extension;
    /* It prints its own errors, but for those of writing to the stream. */
    enum exit_status (*write)(struct document *document, const struct timeline *timeline,
                              FILE *stream);
    bool holds_moments; /* with -t alone it holds that frame, and not a film from there */
    bool holds_alpha;
};

static const struct graph_format graph_formats[] = {
    {".glb", glb_write, true, true},
    {".svg", svg_write, true, true},
    {".html", html_write, false, false},
};

static const struct graph_format *find_graph_format(const char *name) {
    for (size_t i = 0; i < COUNT_OF(graph_formats); i++) {
        if (destination_has_extension(name, graph_formats[i].extension)) {
            return &graph_formats[i];
        }
    }
    return NULL;
}

bool export_draws_pictures(const struct options *options) {
    return find_graph_format(options->output) == NULL;
}

/* ---- What is asked for ---- */

/* With -t, a film starts there, and is as long as it would be without. */
static struct timeline plan_timeline(const struct document *document, bool is_one_moment) {
    const struct options *options = document->options;
    const struct frame_range *own = &document->settings.frames;
    struct frame_range frames = options->frames;
    double fraction = 0;
    if (!options->has_frames) {
        double t = is_one_moment || options->has_t ? options->t : (double)own->first;
        int64_t first = (int64_t)t; /* towards zero, so that the fraction is exact */
        frames =
            (struct frame_range){first, first + (is_one_moment ? 0 : own->last - own->first), 1};
        fraction = t - (double)first;
    }
    return options->rate == 0 || (is_one_moment && frames.first == frames.last)
               ? timeline_of_frames(frames, fraction)
               : timeline_at_rate(frames, fraction, options->rate);
}

static bool is_same_file(const char *one, const char *other) {
    struct stat a;
    struct stat b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

/* A sequence may be endless, so only the numbers that the file's path holds are tried. */
static bool would_replace(const struct destination *destination, const struct timeline *timeline,
                          const char *file) {
    if (destination->kind != DESTINATION_SEQUENCE) {
        return destination->kind != DESTINATION_STDOUT && is_same_file(destination->name, file);
    }
    for (const char *at = file; (at = strpbrk(at, "-0123456789")) != NULL; at++) {
        char path[PATH_MAX];
        int64_t number = strtoll(at, NULL, 10);
        if (timeline_has_number(timeline, number) && destination_path(destination, number, path) &&
            is_same_file(path, file)) {
            return true;
        }
    }
    return false;
}

static bool spares_sources(const struct sources *sources, const struct destination *destination,
                           const struct timeline *timeline) {
    for (size_t at = 0; at < sources->paths.count; at += strlen(sources->paths.items + at) + 1) {
        const char *source = sources->paths.items + at;
        if (would_replace(destination, timeline, source)) {
            COMPLAIN("the scene is made from %s; choose another name for the output", source);
            return false;
        }
    }
    return true;
}

static bool is_sensible(const struct document *document, const struct destination *destination,
                        const struct timeline *timeline, bool holds_alpha) {
    const struct options *options = document->options;
    if (timeline->count == 0) {
        COMPLAIN("at that --fps, no picture falls within the frames to export");
    } else if (options->transparent && !holds_alpha) {
        COMPLAIN("%s cannot be --transparent; a .png, .gif, .webm or .svg can", options->output);
    } else if (destination->kind != DESTINATION_SEQUENCE &&
               is_same_file(destination->name, options->input)) {
        COMPLAIN("%s is the scene itself; choose another name for the output", destination->name);
    } else {
        return spares_sources(&document->sources, destination, timeline);
    }
    return false;
}

static bool suits_pictures(const struct document *document, const struct picture_job *job) {
    const struct options *options = document->options;
    const struct destination *destination = &job->destination;
    double delay = timeline_seconds(&job->timeline, 1);
    if (destination->kind == DESTINATION_STILL && job->timeline.count > 1) {
        COMPLAIN("%s holds one frame; for several, put %%04d in its name or export a .gif",
                 destination->name);
    } else if (destination->kind == DESTINATION_SEQUENCE && job->timeline.fraction != 0) {
        COMPLAIN("files are numbered by whole frames, so -t must be whole for %s", options->output);
    } else if (destination->kind == DESTINATION_GIF && delay > GIF_LONGEST_DELAY) {
        COMPLAIN("a GIF cannot pause for a step of more than %d frames",
                 (int)(GIF_LONGEST_DELAY * FRAMES_PER_SECOND));
    } else if (destination->kind == DESTINATION_GIF && delay < GIF_SHORTEST_DELAY / 2) {
        COMPLAIN("a GIF cannot hold more than %g pictures a second", 2 / GIF_SHORTEST_DELAY);
    } else if (destination->kind == DESTINATION_STDOUT && isatty(STDOUT_FILENO)) {
        COMPLAIN("-o - writes binary frames, and standard output is a terminal; redirect it");
    } else {
        return is_sensible(document, destination, &job->timeline,
                           destination_holds_alpha(destination));
    }
    return false;
}

/* ---- Carrying it out ---- */

static enum exit_status write_graph(struct document *document, const struct graph_format *format,
                                    const char *name, const struct timeline *timeline) {
    struct output output;
    if (output_open(&output, name)) {
        enum exit_status status = format->write(document, timeline, output.stream);
        if (status != STATUS_DONE) {
            output_discard(&output);
            return status;
        }
        if (output_commit(&output)) {
            return STATUS_DONE;
        }
    }
    COMPLAIN("cannot write %s: %s", name, strerror(errno));
    return STATUS_TROUBLE;
}

static enum exit_status export_graph(struct document *document, const struct graph_format *format) {
    const struct options *options = document->options;
    struct timeline timeline = plan_timeline(document, format->holds_moments && options->has_t);
    struct destination destination;
    if (options->trace) {
        COMPLAIN("--trace draws pictures, and a %s file holds the scene itself", format->extension);
        return STATUS_TROUBLE;
    }
    return destination_parse_single(&destination, options->output) &&
                   is_sensible(document, &destination, &timeline, format->holds_alpha)
               ? write_graph(document, format, destination.name, &timeline)
               : STATUS_TROUBLE;
}

static enum exit_status export_pictures(struct document *document,
                                        renderer_factory *create_renderer) {
    struct picture_job job = {0};
    if (!destination_parse(&job.destination, document->options->output)) {
        return STATUS_TROUBLE;
    }
    job.timeline = plan_timeline(document, job.destination.kind == DESTINATION_STILL);
    struct renderer *renderer = suits_pictures(document, &job) ? create_renderer(document) : NULL;
    if (renderer == NULL) {
        return STATUS_TROUBLE;
    }
    if (job.destination.kind == DESTINATION_GIF &&
        timeline_seconds(&job.timeline, 1) < GIF_SHORTEST_DELAY) {
        WARN("browsers slow down a GIF of more than %g pictures a second", 1 / GIF_SHORTEST_DELAY);
    }
    enum exit_status status = pictures_export(document, renderer, &job);
    renderer->destroy(renderer);
    return status;
}

enum exit_status export_run(struct document *document, renderer_factory *create_renderer) {
    const struct graph_format *format = find_graph_format(document->options->output);
    view_clear_warnings(document->view); /* they may be about a frame that is not exported */
    return format != NULL ? export_graph(document, format)
                          : export_pictures(document, create_renderer);
}

enum exit_status export_frames(struct document *document, struct renderer *renderer,
                               const char *output, struct frame_range frames,
                               const struct export_hooks *hooks) {
    struct picture_job job = {.timeline = timeline_of_frames(frames, 0), .hooks = *hooks};
    return destination_parse(&job.destination, output) ? pictures_export(document, renderer, &job)
                                                       : STATUS_TROUBLE;
}
