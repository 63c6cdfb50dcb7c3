/* Chooses what draws the picture. A flat scene is quicker to rasterise than to give to a driver
 * that is software too. */
#include "player/window/player.h"

#include "player/render/raster/rasteriser.h"

#include <glad/gl.h>

static bool is_software_driver(void) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader"};
    const char *name = (const char *)glGetString(GL_RENDERER);
    bool found = false;
    for (size_t i = 0; name != NULL && i < COUNT_OF(names); i++) {
        found |= strstr(name, names[i]) != NULL;
    }
    return found;
}

bool drawing_init(struct drawing *drawing, const struct player *player, const scene_view *view) {
    enum renderer_choice choice = player->options->renderer;
    *drawing = (struct drawing){
        .gl = gl_renderer_create(view->file),
        .rasterises = view_is_flat(view) &&
                      (choice == RENDERER_AUTO ? is_software_driver() : choice == RENDERER_CPU)};
    return drawing->gl != NULL;
}

static void drop_rasteriser(struct drawing *drawing) {
    if (drawing->rasteriser != NULL) {
        drawing->rasteriser->destroy(drawing->rasteriser);
        drawing->rasteriser = NULL;
    }
}

void drawing_free(struct drawing *drawing) {
    gl_renderer_destroy(drawing->gl);
    drop_rasteriser(drawing);
    ui_canvas_free(&drawing->canvas);
}

void drawing_evaluate(const struct drawing *drawing, scene_view *view, double t) {
    if (drawing->rasteriser != NULL) {
        renderer_evaluate(drawing->rasteriser, view, t);
    } else {
        scene_evaluate(view, t);
    }
}

/* As with OpenGL, a frame that is refused shows the background. */
static void clear_canvas(struct ui_canvas *canvas, const double background[3]) {
    const struct ui_color color = {(uint8_t)lround(UINT8_MAX * background[0]),
                                   (uint8_t)lround(UINT8_MAX * background[1]),
                                   (uint8_t)lround(UINT8_MAX * background[2]), UINT8_MAX};
    for (size_t i = 0; i < canvas->pixels.count; i++) {
        canvas->pixels.items[i] = color;
    }
}

scene_status drawing_rasterise(struct drawing *drawing, const struct settings *settings,
                               scene_view *view, const struct render_options *options) {
    if (drawing->rasteriser == NULL || drawing->samples != settings->samples) {
        drop_rasteriser(drawing);
        drawing->samples = settings->samples;
        drawing->rasteriser = rasteriser_create(
            view->file, (struct raster_settings){settings->samples, settings->threads});
    }
    if (drawing->rasteriser == NULL ||
        !ui_canvas_reset(&drawing->canvas, view->width, view->height, 1)) {
        return SCENE_ERROR_MEMORY;
    }
    scene_status status = drawing->rasteriser->render(drawing->rasteriser, view, options,
                                                      (uint32_t *)drawing->canvas.pixels.items);
    if (status != SCENE_OK) {
        clear_canvas(&drawing->canvas, options->background);
    }
    return status;
}
