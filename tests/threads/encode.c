/* Uses the encoder as an export does, on made-up pictures, for ThreadSanitizer to watch.
 *
 *     encode THREADS OUTPUT            the status is 2 if it cannot be written
 *     encode THREADS OUTPUT clear      the pictures have alpha
 *     encode THREADS OUTPUT stopped    the export stops half way
 *     encode THREADS OUTPUT careless   it draws on a picture that it has handed over, which must be
 *                                      reported */
#include "common/status.h"
#include "player/export/write/encoder.h"

#include <sched.h>
#include <stdlib.h>
#include <time.h>

enum {
    WIDTH = 70,
    HEIGHT = 50,
    FRAMES = 40,
    PATIENCE = 60 /* seconds */
};

/* A patch that slides, and by turns has few colours and too many for a palette. */
static void draw(uint32_t *pixels, uint32_t frame, uint32_t background) {
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        uint32_t color = frame / 5 % 2 == 0 ? (i + frame) % 9 : i * (frame / 3 + 1) * 997;
        pixels[i] = i % WIDTH - frame < WIDTH / 3 ? color : background;
    }
}

/* It takes no lock, so nothing orders it with a worker that reads the picture, however late. */
static void scribble(uint32_t *pixels) {
    for (time_t end = time(NULL) + PATIENCE; time(NULL) < end; sched_yield()) {
        draw(pixels, 0, 1);
    }
}

int main(int argc, char **argv) {
    const char *manner = argc > 3 ? argv[3] : "";
    const struct picture format = {WIDTH, HEIGHT, .has_alpha = strcmp(manner, "clear") == 0};
    const struct timeline timeline = timeline_of_frames((struct frame_range){1, FRAMES, 1}, 0);
    const uint32_t count = strcmp(manner, "stopped") == 0 ? FRAMES / 2 : FRAMES;
    struct destination destination;
    struct encoder *encoder =
        argc > 2 && destination_parse(&destination, argv[2])
            ? encoder_start(&destination, &timeline, format, (int)strtol(argv[1], NULL, 10))
            : NULL;
    if (encoder == NULL) {
        return EXIT_FAILURE;
    }
    uint32_t *pixels = NULL;
    for (uint32_t frame = 0; frame < count && (pixels = encoder_reserve(encoder)) != NULL;
         frame++) {
        draw(pixels, frame, 0);
        if (format.has_alpha) {
            draw(pixels + picture_area(&format), frame, PICTURE_COLOR_BITS);
        }
        encoder_submit(encoder, frame);
        if (strcmp(manner, "careless") == 0) {
            scribble(pixels);
            break;
        }
    }
    return encoder_finish(encoder) ? STATUS_DONE : STATUS_TROUBLE;
}
