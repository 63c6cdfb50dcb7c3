#include "player/document.h"

#include "format/limits.h"
#include "player/complain.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static enum exit_status open_file(struct document *document) {
    const struct options *options = document->options;
    scene_error error;
    document->file = options->command == COMMAND_WINDOW ? file_open_copy(options->input, &error)
                                                        : scene_open(options->input, &error);
    if (document->file == NULL) {
        COMPLAIN("%s: %s", options->input, error.message);
        return file_is_at_fault(&error) ? STATUS_BAD_INPUT : STATUS_TROUBLE;
    }
    scene_view_options view = {options->width, options->height, options->max_nodes, options->exact};
    return document_check(document, scene_view_create(document->file, &view, &document->view));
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
    if (element_namesakes(names, name, namesakes) < 2) {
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

static enum exit_status apply_edit(struct document *document, const struct name_index *names,
                                   const struct edit_option *edit) {
    element_list found = {0};
    bool done = elements_find(names, edit->name, &found);
    for (size_t i = 0; i < found.count && done; i++) {
        done = record_edit(&document->view->edits, found.items[i], edit);
    }
    free(found.items);
    if (done && found.count == 0) {
        return refuse_name(document, names, edit->name);
    }
    return document_check(document, done ? SCENE_OK : SCENE_ERROR_MEMORY);
}

static enum exit_status apply_edits(struct document *document) {
    const struct options *options = document->options;
    struct name_index names;
    bool indexed = name_index_init(&names, document->view->tables);
    enum exit_status status = document_check(document, indexed ? SCENE_OK : SCENE_ERROR_MEMORY);
    for (size_t i = 0; status == STATUS_DONE && i < options->edits.count; i++) {
        status = apply_edit(document, &names, &options->edits.items[i]);
    }
    name_index_free(&names);
    return status;
}

/* The view is aimed at frame 0, whichever frames are shown, so that every command and every part of
 * a split export agree on it. */
static scene_status aim(scene_view *view, const struct options *options) {
    scene_status status = SCENE_OK;
    scene_evaluate(view, 0);
    if (options->has_orbit && view_is_flat(view)) {
        WARN("--orbit does not turn a flat scene; compile it with scenec --view=3d");
    } else if (options->has_orbit) {
        status = navigate_orbit(view, options->yaw, options->pitch);
    }
    if (status == SCENE_OK && options->has_fit) {
        navigate_fit(view, (double)options->fit.first, (double)options->fit.last);
    }
    view_clear_warnings(view); /* they are about frames that may never show */
    return status;
}

enum exit_status document_open(struct document *document, const struct options *options) {
    *document = (struct document){.options = options};
    enum exit_status status = open_file(document);
    if (status == STATUS_DONE && options->edits.count > 0) {
        status = apply_edits(document);
    }
    if (status == STATUS_DONE && (options->has_orbit || options->has_fit)) {
        status = document_check(document, aim(document->view, options));
    }
    if (status != STATUS_DONE) {
        document_close(document);
        return status;
    }
    scene_evaluate(document->view,
                   options->has_frames ? (double)options->frames.first : options->t);
    document->boxes = options->boxes == CHOICE_DEFAULT ? view_is_flat(document->view)
                                                       : options->boxes == CHOICE_ON;
    return STATUS_DONE;
}

void document_close(struct document *document) {
    scene_view_destroy(document->view);
    scene_close(document->file);
    document->view = NULL;
    document->file = NULL;
}

void document_print_warnings(struct document *document) {
    const scene_view *view = document->view;
    for (enum warning_kind kind = 0; view != NULL && kind < WARNING_KINDS; kind++) {
        const struct warning *warning = &view->warnings.first[kind];
        if (warning->raised && !document->warned[kind]) {
            const char *source = view->tables->strings + view->tables->scene->source;
            text_write_plain(stderr, source, strlen(source));
            fprintf(stderr, ":%" PRIu32 ": warning: at t = %.15g, %s\n", warning->line, warning->t,
                    warning_text(kind));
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
