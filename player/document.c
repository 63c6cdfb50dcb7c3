#include "player/document.h"

#include "format/limits.h"
#include "player/complain.h"

#include <inttypes.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

static int usable_cores(void) {
    cpu_set_t cores; /* too small only for a machine with more than LIMIT_THREADS */
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : LIMIT_THREADS;
}

struct settings document_settings(const struct options *options, const scene_file *file) {
    int32_t first = 0;
    int32_t last = 0;
    bool loops = scene_frames(file, &first, &last);
    struct settings settings = {
        .frames = {first, last, 1},
        .loops = loops,
        .depth = options->depth,
        .threads = options->threads > 0 ? options->threads : usable_cores(),
        .samples = options->samples > 0 ? options->samples : scene_samples(file),
        .boxes =
            options->boxes == CHOICE_DEFAULT ? scene_boxes(file) : options->boxes == CHOICE_ON};
    scene_background(file, settings.background);
    if (options->has_background) {
        memcpy(settings.background, options->background, sizeof settings.background);
    }
    return settings;
}

static bool record_edit(struct edits *edits, element_id element, const struct edit_option *edit) {
    switch (edit->kind) {
    case EDIT_HIDE:
        return edits_hide(edits, element, true);
    case EDIT_SET:
        return edits_transform(edits, element, &edit->transformation);
    default:
        return edits_jiggle(edits, element, JIGGLE_BY_FRAME, edit->start / FRAMES_PER_SECOND);
    }
}

static enum exit_status refuse_name(const struct document *document, const struct name_index *names,
                                    const char *name) {
    const char *input = document->options->input;
    element_id namesakes[2];
    if (!element_is_ambiguous(names, name, namesakes)) {
        COMPLAIN("%s: no element is named '%s'; give a name, group/instance, or a path as --list "
                 "prints it",
                 input, name);
        return STATUS_TROUBLE;
    }
    char *first = element_full_name(names, namesakes[0]);
    char *second = element_full_name(names, namesakes[1]);
    if (first != NULL && second != NULL) {
        COMPLAIN("%s: several instances are named '%s'; say which, as in '%s' or '%s'", input, name,
                 first, second);
    } else {
        document_check(document, SCENE_ERROR_MEMORY);
    }
    free(first);
    free(second);
    return STATUS_TROUBLE;
}

/* Gives how many elements the name means. False when memory runs out. */
static bool apply_edit(struct edits *edits, const struct edit_option *edit, size_t *count) {
    element_list found = {0};
    bool done = edits_prepare(edits) && elements_find(&edits->names, edit->name, &found);
    for (size_t i = 0; i < found.count && done; i++) {
        done = record_edit(edits, found.items[i], edit);
    }
    free(found.items);
    *count = found.count;
    return done;
}

static enum exit_status apply_edits(struct document *document) {
    struct edits *edits = &document->view->edits;
    for (size_t i = 0; i < document->options->edits.count; i++) {
        const struct edit_option *edit = &document->options->edits.items[i];
        size_t count = 0;
        if (!apply_edit(edits, edit, &count)) {
            return document_check(document, SCENE_ERROR_MEMORY);
        }
        if (count == 0) {
            return refuse_name(document, &edits->names, edit->name);
        }
    }
    return STATUS_DONE;
}

bool document_repeat_edits(const struct document *document, scene_view *view) {
    bool done = true;
    for (size_t i = 0, count = 0; i < document->options->edits.count && done; i++) {
        done = apply_edit(&view->edits, &document->options->edits.items[i], &count);
    }
    return done;
}

/* The view is aimed at frame 0, whichever frames are shown, so that every command and every part of
 * a split export agree on it. */
enum exit_status document_aim(const struct document *document) {
    const struct options *options = document->options;
    scene_view *view = document->view;
    scene_status status = SCENE_OK;
    scene_evaluate(view, 0);
    if (options->has_orbit && view_is_flat(view)) {
        WARN("--orbit does not turn a flat scene; compile it with scenec --view=3d");
    } else if (options->has_orbit) {
        status = navigate_orbit(view, options->yaw, options->pitch);
    }
    if (status == SCENE_OK && options->has_fit) {
        struct frame_range frames =
            options->has_fit_frames ? options->fit : document->settings.frames;
        navigate_fit(view, (double)frames.first, (double)frames.last);
    }
    view_clear_warnings(view); /* they are about frames that may never show */
    return document_check(document, status);
}

static double starting_frame(const struct document *document) {
    const struct options *options = document->options;
    if (options->has_frames) {
        return (double)options->frames.first;
    }
    return options->command == COMMAND_WINDOW && !options->has_t
               ? (double)document->settings.frames.first
               : options->t;
}

static bool renderer_suits(const struct document *document) {
    const struct options *options = document->options;
    if (options->renderer == RENDERER_CPU && !options->trace && !view_is_flat(document->view)) {
        COMPLAIN(
            "--renderer cpu draws only flat scenes, and %s is 3D; --trace needs no OpenGL either",
            options->input);
        return false;
    }
    return true;
}

enum exit_status document_adopt(struct document *document, const struct options *options,
                                scene_file *file) {
    *document = (struct document){
        .options = options, .file = file, .settings = document_settings(options, file)};
    document->boxes = document->settings.boxes;
    scene_view_options view = {options->width, options->height, options->max_nodes, options->exact};
    enum exit_status status =
        document_check(document, scene_view_create(file, &view, &document->view));
    if (status == STATUS_DONE) {
        status = renderer_suits(document) ? apply_edits(document) : STATUS_TROUBLE;
    }
    if (status == STATUS_DONE && (options->has_orbit || options->has_fit)) {
        status = document_aim(document);
    }
    if (status != STATUS_DONE) {
        document_close(document);
        return status;
    }
    scene_evaluate(document->view, starting_frame(document));
    return STATUS_DONE;
}

enum exit_status document_open(struct document *document, const struct options *options) {
    scene_error error;
    scene_file *file = options->command == COMMAND_WINDOW ? file_open_copy(options->input, &error)
                                                          : scene_open(options->input, &error);
    if (file == NULL) {
        *document = (struct document){.options = options};
        COMPLAIN("%s: %s", options->input, error.message);
        return file_is_at_fault(&error) ? STATUS_BAD_INPUT : STATUS_TROUBLE;
    }
    return document_adopt(document, options, file);
}

void document_close(struct document *document) {
    scene_view_destroy(document->view);
    scene_close(document->file);
    document->view = NULL;
    document->file = NULL;
    free(document->sources.paths.items);
    document->sources = (struct sources){0};
}

void document_print_warnings(struct document *document) {
    const scene_view *view = document->view;
    for (enum warning_kind kind = 0; view != NULL && kind < WARNING_KINDS; kind++) {
        const struct warning *warning = &view->warnings.first[kind];
        if (warning->raised && !document->warned[kind]) {
            const char *source = warning->place.file;
            text_write_plain(stderr, source, strlen(source));
            fprintf(stderr, ":%" PRIu32 ": warning: at t = %.15g, %s\n", warning->place.line,
                    warning->t, warning_text(kind));
            document->warned[kind] = true;
        }
    }
}

static const char *way_to_fewer_nodes(const scene_view *view) {
    if (view->boxes_refused) {
        return "leave out the level boxes with --no-boxes";
    }
    return view->exact ? "leave out --exact" : "--hide part of the scene";
}

enum exit_status document_check(const struct document *document, scene_status status) {
    const scene_view *view = document->view;
    const char *input = document->options->input;
    switch (status) {
    case SCENE_OK:
        return STATUS_DONE;
    case SCENE_ERROR_NODES:
        if (view->tracing_refused) {
            COMPLAIN("%s: frame %.15g takes more than %" PRIu64 " steps to trace in one part of "
                     "the picture; raise --max-nodes, lower --depth, or %s",
                     input, view->pose.t, view->max_nodes, way_to_fewer_nodes(view));
            return STATUS_BAD_INPUT;
        }
        COMPLAIN("%s: frame %.15g has more than %" PRIu64
                 " nodes to visit; raise --max-nodes, or %s",
                 input, view->pose.t, view->max_nodes, way_to_fewer_nodes(view));
        return STATUS_BAD_INPUT;
    case SCENE_ERROR_LIGHTS:
        COMPLAIN("%s: more than %d lights shine in frame %.15g, counting each copy", input,
                 LIMIT_LIGHTS, view->pose.t);
        return STATUS_BAD_INPUT;
    case SCENE_ERROR_SYSTEM: /* the renderer has said why */
        return STATUS_TROUBLE;
    default:
        COMPLAIN("%s: %s", input, scene_status_text(status));
        return STATUS_TROUBLE;
    }
}
