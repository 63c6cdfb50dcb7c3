/* Uses a tracer as an export and a window do, for ThreadSanitizer to watch.
 *
 *     race SCENE            fails if any way of tracing a frame gives other pixels than the first
 *     race SCENE careless   also reads the pixels as they are written, which must be reported */
#include "player/render/trace/tracer.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 70,
    HEIGHT = 50,
    SAMPLES = 2,
    DEPTH = 3
};

static const struct render_options OPTIONS = {.background = {0.1, 0.2, 0.3}, .boxes = true};

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "race: it is not so that %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static void finish(struct tracer *tracer) {
    static uint32_t shown[WIDTH * HEIGHT];
    struct trace_progress progress = {0};
    while (!progress.ended) {
        double before = progress.share;
        tracer_copy(tracer, shown);
        progress = tracer_wait(tracer, 0.001);
        require(progress.share >= before, "progress only grows");
    }
    require(progress.status == SCENE_OK && progress.covered && progress.share == 1, "it finishes");
}

int main(int argc, char **argv) {
    static uint32_t alone[WIDTH * HEIGHT];
    static uint32_t together[WIDTH * HEIGHT];
    scene_file *file = argc > 1 ? scene_open(argv[1], NULL) : NULL;
    scene_view *view = NULL;
    const scene_view_options size = {.width = WIDTH, .height = HEIGHT};
    require(file != NULL && scene_view_create(file, &size, &view) == SCENE_OK, "the scene opens");
    struct tracer *one = tracer_create(file, (struct trace_settings){SAMPLES, DEPTH, 1});
    struct tracer *many = tracer_create(file, (struct trace_settings){SAMPLES, DEPTH, 4});
    require(one != NULL && many != NULL, "there is memory");
    for (int frame = 0; frame < 3; frame++) {
        scene_evaluate(view, frame);
        for (int milliseconds = 0; milliseconds < 3; milliseconds++) {
            tracer_start(many, view, &OPTIONS, together, true);
            tracer_wait(many, 0.001 * milliseconds);
            tracer_stop(many);
            struct trace_progress stopped = tracer_wait(many, 0);
            require(stopped.ended && stopped.status == SCENE_OK, "stopping is no failure");
        }
        memset(together, 0, sizeof together);
        tracer_start(many, view, &OPTIONS, together, frame % 2 == 0);
        while (argc > 2 && *(const volatile uint32_t *)together == 0) {
            sched_yield();
        }
        finish(many);
        tracer_start(one, view, &OPTIONS, alone, false);
        finish(one);
        require(memcmp(alone, together, sizeof alone) == 0, "the pixels are the same");
    }
    tracer_destroy(one);
    tracer_destroy(many);
    scene_view_destroy(view);
    scene_close(file);
    return EXIT_SUCCESS;
}
