/* Rasterises some frames of a flat scene, for ThreadSanitizer to watch.
 *
 *     rasterise SCENE   fails if four threads give another picture or warning than one */
#include "player/render/raster/rasteriser.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 130,
    HEIGHT = 90,
    FRAMES = 3
};

struct film {
    uint32_t pixels[FRAMES][WIDTH * HEIGHT];
    uint32_t warned_line;
};

static bool shoot(const scene_file *file, int threads, struct film *film) {
    const scene_view_options size = {.width = WIDTH, .height = HEIGHT};
    struct renderer *renderer = rasteriser_create(file, (struct raster_settings){4, threads});
    scene_view *view = NULL;
    if (renderer == NULL || scene_view_create(file, &size, &view) != SCENE_OK) {
        return false;
    }
    bool is_drawn = true;
    for (int frame = 0; is_drawn && frame < FRAMES; frame++) {
        const struct render_options options = {.boxes = frame == 1, .highlight_count = frame == 2};
        size_t hits = 0;
        renderer_evaluate(renderer, view, frame + 1);
        is_drawn = scene_pick(view, WIDTH / 2, HEIGHT / 2, &hits) == SCENE_OK &&
                   renderer->render(renderer, view, &options, film->pixels[frame]) == SCENE_OK;
    }
    film->warned_line = view->warnings.first[WARNING_NOT_FINITE].place.line;
    renderer->destroy(renderer);
    scene_view_destroy(view);
    return is_drawn;
}

int main(int argc, char **argv) {
    static struct film alone;
    static struct film together;
    scene_file *file = argc > 1 ? scene_open(argv[1], NULL) : NULL;
    if (file == NULL || !shoot(file, 4, &together) || !shoot(file, 1, &alone) ||
        memcmp(&alone, &together, sizeof alone) != 0) {
        fputs("rasterise: the frames fail, or differ\n", stderr);
        return EXIT_FAILURE;
    }
    scene_close(file);
    return EXIT_SUCCESS;
}
