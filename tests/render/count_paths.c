/* Exports as `sceneplay -o` does, with the same options, and then prints how often the renderer
 * took each of its paths: a name and a value to a line. It draws with OpenGL, and counts the pixels
 * of a flat scene in which the rasteriser would have differed. */
#include "player/export/export.h"
#include "player/render/gl/depth.h"
#include "player/render/gl/headless.h"
#include "player/render/gl/offscreen.h"
#include "player/render/raster/rasteriser.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TOLERANCE = 3 /* of 255 */
};

static struct headless headless;
static struct gl_renderer *counted;
static struct renderer *driver, *rasteriser;
static uint64_t compared, unlike;

static bool are_alike(uint32_t a, uint32_t b) {
    bool alike = true;
    for (int shift = 0; shift < 24; shift += 8) {
        alike &= abs((int)(a >> shift & UINT8_MAX) - (int)(b >> shift & UINT8_MAX)) <= TOLERANCE;
    }
    return alike;
}

static scene_status render_both(struct renderer *both, scene_view *view,
                                const struct render_options *options, uint32_t *pixels) {
    (void)both;
    size_t area = (size_t)view->width * (size_t)view->height;
    uint32_t *others = malloc(area * sizeof *others);
    scene_status status =
        others == NULL ? SCENE_ERROR_MEMORY : driver->render(driver, view, options, pixels);
    if (status == SCENE_OK) {
        status = rasteriser->render(rasteriser, view, options, others);
    }
    for (size_t i = 0; status == SCENE_OK && i < area; i++) {
        compared++;
        unlike += !are_alike(pixels[i], others[i]);
    }
    free(others);
    return status;
}

static void destroy_both(struct renderer *both) {
    (void)both;
    driver->destroy(driver);
    rasteriser->destroy(rasteriser);
}

static struct renderer *create_counted(const struct document *document) {
    static struct renderer both = {.render = render_both, .destroy = destroy_both};
    int samples = document->settings.samples;
    counted = headless_open(&headless) ? gl_renderer_create(document->file) : NULL;
    driver = counted == NULL ? NULL : offscreen_borrow(counted, document->view, samples);
    if (driver == NULL || !view_is_flat(document->view)) {
        return driver;
    }
    rasteriser = rasteriser_create(document->file, (struct raster_settings){samples, 2});
    return rasteriser == NULL ? NULL : &both;
}

static enum exit_status export_and_count(struct document *document) {
    enum exit_status status = export_run(document, create_counted);
    if (status == STATUS_DONE) {
        const struct gl_statistics *statistics = gl_renderer_statistics(counted);
#define X(name) printf(#name " %" PRIu64 "\n", statistics->name);
        GL_STATISTICS(X)
#undef X
        printf("compared %" PRIu64 "\nunlike %" PRIu64 "\n", compared, unlike);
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
