/* sceneplay: plays, exports, picks and lists a scene. */
#include "common/text.h"
#include "player/complain.h"
#include "player/export/export.h"
#include "player/render/gl/offscreen.h"
#include "player/render/raster/rasteriser.h"
#include "player/render/trace/tracer.h"
#include "player/report.h"
#include "player/source/source.h"
#include "player/window/window.h"

#include <signal.h>
#include <unistd.h>

static struct renderer *create_renderer(const struct document *document) {
    const struct options *options = document->options;
    const struct settings *settings = &document->settings;
    if (view_is_flat(document->view) && (options->trace || options->renderer != RENDERER_OPENGL)) {
        return rasteriser_create(document->file,
                                 (struct raster_settings){settings->samples, settings->threads});
    }
    if (options->trace) {
        return tracer_renderer(
            document->file,
            (struct trace_settings){settings->samples, settings->depth, settings->threads});
    }
    return offscreen_create(document->view, settings->samples);
}

static enum exit_status export_pictures(struct document *document) {
    enum exit_status status = export_run(document, create_renderer);
    if (status == STATUS_DONE && !document->options->trace &&
        export_draws_pictures(document->options) && tracer_has_more_to_show(document->view)) {
        NOTE("this scene has glass or mirrors, which --trace would show");
    }
    return status;
}

/* The window compiles a source for itself, since it outlasts errors. */
static enum exit_status open_scene(struct document *document, const struct options *options) {
    if (source_is_at(options->input)) {
        return options->command == COMMAND_WINDOW ? STATUS_DONE : source_open(document, options);
    }
    enum exit_status status = document_open(document, options);
    if (status == STATUS_DONE && options->passed_on.count > 0) {
        COMPLAIN("%s is for a scene's source, and %s is already compiled",
                 options->passed_on.items[0], options->input);
        document_close(document);
        return STATUS_TROUBLE;
    }
    return status;
}

static enum exit_status run_on_scene(const struct options *options) {
    static enum exit_status (*const commands[])(struct document *) = {
        [COMMAND_WINDOW] = window_run, [COMMAND_EXPORT] = export_pictures,
        [COMMAND_PICK] = report_pick,  [COMMAND_LIST] = report_list,
        [COMMAND_INFO] = report_info,
    };
    struct document document = {.options = options};
    enum exit_status status = open_scene(&document, options);
    if (status == STATUS_DONE) {
        status = commands[options->command](&document);
        document_print_warnings(&document);
        document_close(&document);
    }
    return status;
}

static enum exit_status run(const struct options *options) {
    if (options->command != COMMAND_HELP && options->command != COMMAND_VERSION) {
        return run_on_scene(options);
    }
    fputs(options->command == COMMAND_HELP ? options_help : "sceneplay " SCENE_VERSION "\n",
          stdout);
    return report_flush();
}

int main(int argc, char **argv) {
    static char buffer[1 << 16]; /* frames and long lists go through it */
    if (!isatty(STDOUT_FILENO)) {
        setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    }
    text_init();
    signal(SIGXFSZ, SIG_IGN); /* past a file size limit, a write then fails as on a full disk */
    struct options options;
    enum exit_status status = options_parse(&options, argc, argv) ? run(&options) : STATUS_TROUBLE;
    options_free(&options);
    return (int)status;
}
