#include "player/export/write/encoder.h"

#include "player/complain.h"
#include "player/export/write/progress.h"
#include "player/export/write/writer.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    SLOTS = 3 /* one to render into, one to encode, and one to even out their speeds */
};

struct encoder {
    struct writer writer;
    int64_t total;
    struct picture slots[SLOTS];
    int64_t numbers[SLOTS];
    pthread_t thread;

    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t changed;
    int64_t submitted, written;
    bool closed; /* nothing more will be submitted */
    bool failed;
};

/* False when no more will come. */
static bool await_picture(struct encoder *encoder) {
    pthread_mutex_lock(&encoder->lock);
    while (encoder->written == encoder->submitted && !encoder->closed) {
        pthread_cond_wait(&encoder->changed, &encoder->lock);
    }
    bool arrived = encoder->written < encoder->submitted;
    pthread_mutex_unlock(&encoder->lock);
    return arrived;
}

static void count_one(struct encoder *encoder, int64_t *count) {
    pthread_mutex_lock(&encoder->lock);
    ++*count;
    pthread_cond_signal(&encoder->changed);
    pthread_mutex_unlock(&encoder->lock);
}

static void raise_flag(struct encoder *encoder, bool *flag) {
    pthread_mutex_lock(&encoder->lock);
    *flag = true;
    pthread_cond_signal(&encoder->changed);
    pthread_mutex_unlock(&encoder->lock);
}

static void *encode(void *context) {
    struct encoder *encoder = context;
    struct progress progress = progress_start(encoder->total);
    while (await_picture(encoder) &&
           writer_add(&encoder->writer, &encoder->slots[encoder->written % SLOTS],
                      encoder->numbers[encoder->written % SLOTS])) {
        count_one(encoder, &encoder->written);
        progress_show(&progress, encoder->written);
    }
    progress_erase(&progress);
    if (!writer_finish(&encoder->writer, encoder->written == encoder->total)) {
        raise_flag(encoder, &encoder->failed);
    }
    return NULL;
}

static void destroy(struct encoder *encoder) {
    for (size_t i = 0; i < SLOTS; i++) {
        free(encoder->slots[i].pixels);
    }
    free(encoder);
}

struct encoder *encoder_start(const struct destination *destination,
                              const struct timeline *timeline, struct picture format) {
    struct encoder *encoder = malloc(sizeof *encoder);
    if (encoder == NULL) {
        COMPLAIN("out of memory");
        return NULL;
    }
    *encoder = (struct encoder){.writer = {.destination = destination, .timeline = *timeline},
                                .total = timeline->count,
                                .lock = PTHREAD_MUTEX_INITIALIZER,
                                .changed = PTHREAD_COND_INITIALIZER};
    bool allocated = true;
    for (int64_t i = 0; i < SLOTS && i < encoder->total; i++) {
        struct picture *slot = &encoder->slots[i];
        *slot = format;
        slot->pixels = malloc(picture_area(slot) * sizeof *slot->pixels);
        allocated &= slot->pixels != NULL;
    }
    int error = allocated ? pthread_create(&encoder->thread, NULL, encode, encoder) : 0;
    if (!allocated || error != 0) {
        COMPLAIN("cannot start exporting: %s", allocated ? strerror(error) : "out of memory");
        destroy(encoder);
        return NULL;
    }
    return encoder;
}

uint32_t *encoder_reserve(struct encoder *encoder) {
    pthread_mutex_lock(&encoder->lock);
    while (encoder->submitted - encoder->written == SLOTS && !encoder->failed) {
        pthread_cond_wait(&encoder->changed, &encoder->lock);
    }
    uint32_t *pixels = encoder->failed ? NULL : encoder->slots[encoder->submitted % SLOTS].pixels;
    pthread_mutex_unlock(&encoder->lock);
    return pixels;
}

void encoder_submit(struct encoder *encoder, int64_t number) {
    encoder->numbers[encoder->submitted % SLOTS] = number;
    count_one(encoder, &encoder->submitted);
}

bool encoder_finish(struct encoder *encoder) {
    raise_flag(encoder, &encoder->closed);
    pthread_join(encoder->thread, NULL);
    bool written = !encoder->failed;
    destroy(encoder);
    return written;
}
