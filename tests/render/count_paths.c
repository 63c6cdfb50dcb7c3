/* Exports as `sceneplay -o` does, with the same options, and then prints how often the renderer
 * took each of its paths: a name and a value to a line. */
#include "player/export/export.h"
#include "player/render/gl/depth.h"
#include "player/render/gl/headless.h"
#include "player/render/gl/offscreen.h"

#include <inttypes.h>
#include <stdio.h>

static struct headless headless;
static struct gl_renderer *counted;

static struct renderer *create_counted(const struct document *document) {
    counted = headless_open(&headless) ? gl_renderer_create(document->file) : NULL;
    return counted == NULL ? NULL
                           : offscreen_borrow(counted, document->view, document->settings.samples);
}

static enum exit_status export_and_count(struct document *document) {
    enum exit_status status = export_run(document, create_counted);
    if (status == STATUS_DONE) {
        const struct gl_statistics *statistics = gl_renderer_statistics(counted);
#define X(name) printf(#name " %" PRIu64 "\n", statistics->name);
        GL_STATISTICS(X)
#undef X
        printf("clip_control %d\n", depth_has_clip_control());
        printf("platform %s\n", headless.on_device ? "device" : "surfaceless");
    }
    gl_renderer_destroy(counted);
    return status;
}

int main(int argc, char **argv) {
    struct options options;
    struct document document;
    enum exit_status status = STATUS_TROUBLE;
    if (options_parse(&options, argc, argv) && options.command == COMMAND_EXPORT &&
        document_open(&document, &options) == STATUS_DONE) {
        status = export_and_count(&document);
        document_close(&document);
    }
    options_free(&options);
    return (int)status;
}
