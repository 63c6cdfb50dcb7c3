#include "player/export/write/encoder.h"

#include "player/complain.h"
#include "player/export/image/matte.h"
#include "player/export/write/pipeline.h"
#include "player/export/write/progress.h"
#include "player/export/write/writer.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    MOST_WORKERS = 32,       /* the stages that go in order keep no more busy */
    WORKERS_BYTES = 1 << 28, /* of pixels, unless one picture is larger */
    SPARE_SLOTS = 2          /* the picture that is being rendered, and that before the oldest */
};

struct slot {
    struct picture picture;
    int64_t number;
};

struct encoder {
    struct pipeline *pipeline;
    int64_t submitted;
    size_t slot_count;
    struct slot slots[MOST_WORKERS + SPARE_SLOTS]; /* a ring */
    struct encoding encodings[MOST_WORKERS];       /* one for each worker */
    atomic_bool lacked_memory;

    /* Each of these belongs to a stage that goes in order. */
    struct indexer indexer;
    struct writer writer;
    struct progress progress;
};

static struct slot *slot_of(struct encoder *encoder, int64_t item) {
    return &encoder->slots[(size_t)item % encoder->slot_count];
}

/* ---- Stages ---- */

static bool check_memory(struct encoder *encoder, bool sufficed) {
    if (!sufficed) {
        encoder->lacked_memory = true;
    }
    return sufficed;
}

/* Only the first stage may call it. */
static const struct picture *extract_alpha(struct encoder *encoder, int64_t item) {
    const struct picture *picture = &slot_of(encoder, item)->picture;
    if (picture->has_alpha) {
        size_t area = picture_area(picture);
        matte_extract(picture->pixels, picture->pixels + area, area);
    }
    return picture;
}

static bool encode_png(void *context, size_t worker, int64_t item) {
    struct encoder *encoder = context;
    return check_memory(encoder,
                        png_encode(&encoder->encodings[worker].png, extract_alpha(encoder, item)));
}

static bool prepare_clear_video(void *context, size_t worker, int64_t item) {
    (void)worker;
    matte_bleed(extract_alpha(context, item));
    return true;
}

static bool find_changes(void *context, size_t worker, int64_t item) {
    struct encoder *encoder = context;
    const struct picture *previous = item == 0 ? NULL : &slot_of(encoder, item - 1)->picture;
    return check_memory(encoder, changes_find(&encoder->encodings[worker].gif.changes,
                                              extract_alpha(encoder, item), previous));
}

static bool choose_colors(void *context, size_t worker, int64_t item) {
    struct encoder *encoder = context;
    struct gif_frame *frame = &encoder->encodings[worker].gif;
    return check_memory(encoder, indexer_choose(&encoder->indexer, &slot_of(encoder, item)->picture,
                                                &frame->changes, &frame->table));
}

static bool compress_gif(void *context, size_t worker, int64_t item) {
    struct encoder *encoder = context;
    return check_memory(
        encoder, gif_compress(&encoder->encodings[worker].gif, &slot_of(encoder, item)->picture));
}

static bool write_out(void *context, size_t worker, int64_t item) {
    struct encoder *encoder = context;
    const struct slot *slot = slot_of(encoder, item);
    if (!writer_add(&encoder->writer, &slot->picture, &encoder->encodings[worker], slot->number)) {
        return false;
    }
    progress_show(&encoder->progress, item + 1);
    return true;
}

static const struct stage *stages_for(const struct destination *destination, bool has_alpha) {
    static const struct stage gif[PIPELINE_MOST_STAGES] = {
        {find_changes, false}, {choose_colors, true}, {compress_gif, false}, {write_out, true}};
    static const struct stage png[PIPELINE_MOST_STAGES] = {{encode_png, false}, {write_out, true}};
    static const struct stage clear_video[PIPELINE_MOST_STAGES] = {{prepare_clear_video, false},
                                                                   {write_out, true}};
    static const struct stage raw[PIPELINE_MOST_STAGES] = {{write_out, true}};
    if (destination->kind == DESTINATION_GIF) {
        return gif;
    }
    return destination->format == STILL_PNG ? png : has_alpha ? clear_video : raw;
}

/* ---- The thread that renders ---- */

static size_t lesser(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t slot_size(const struct picture *format) {
    return picture_area(format) * sizeof *format->pixels * (format->has_alpha ? 2 : 1);
}

static size_t count_workers(const struct stage *stages, const struct picture *format,
                            size_t wanted) {
    size_t affordable = lesser(WORKERS_BYTES / slot_size(format), MOST_WORKERS);
    return stages[0].is_in_order || affordable == 0 ? 1 : lesser(wanted, affordable);
}

static bool allocate_slots(struct encoder *encoder, const struct picture *format) {
    for (size_t i = 0; i < encoder->slot_count; i++) {
        struct picture *picture = &encoder->slots[i].picture;
        *picture = *format;
        if ((picture->pixels = malloc(slot_size(format))) == NULL) {
            return false;
        }
    }
    return true;
}

static void destroy(struct encoder *encoder) {
    for (size_t i = 0; i < encoder->slot_count; i++) {
        free(encoder->slots[i].picture.pixels);
    }
    for (size_t i = 0; i < MOST_WORKERS; i++) {
        gif_frame_free(&encoder->encodings[i].gif);
        png_encoder_free(&encoder->encodings[i].png);
    }
    indexer_free(&encoder->indexer);
    free(encoder);
}

struct encoder *encoder_start(const struct destination *destination,
                              const struct timeline *timeline, struct picture format, int threads) {
    struct encoder *encoder = calloc(1, sizeof *encoder);
    if (encoder == NULL) {
        COMPLAIN("out of memory");
        return NULL;
    }
    const struct stage *stages = stages_for(destination, format.has_alpha);
    size_t pictures = (size_t)timeline->count;
    size_t workers = count_workers(stages, &format, lesser((size_t)threads, pictures));
    encoder->slot_count = lesser(workers + SPARE_SLOTS, pictures);
    encoder->writer.destination = destination;
    encoder->writer.timeline = *timeline;
    encoder->progress = progress_start(timeline->count);
    if (!allocate_slots(encoder, &format) ||
        (encoder->pipeline = pipeline_start(stages, workers, encoder)) == NULL) {
        COMPLAIN("cannot start exporting: %s", errno == ENOMEM ? "out of memory" : strerror(errno));
        destroy(encoder);
        return NULL;
    }
    return encoder;
}

/* A GIF's picture is needed until the next is finished, which is compared with it. */
uint32_t *encoder_reserve(struct encoder *encoder) {
    int64_t evicted = encoder->submitted - (int64_t)encoder->slot_count;
    int64_t last_reader = evicted + (encoder->writer.destination->kind == DESTINATION_GIF);
    return pipeline_await(encoder->pipeline, evicted < 0 ? 0 : last_reader + 1)
               ? slot_of(encoder, encoder->submitted)->picture.pixels
               : NULL;
}

void encoder_submit(struct encoder *encoder, int64_t number) {
    slot_of(encoder, encoder->submitted++)->number = number;
    pipeline_submit(encoder->pipeline);
}

bool encoder_finish(struct encoder *encoder) {
    bool complete = pipeline_finish(encoder->pipeline) == encoder->writer.timeline.count;
    progress_erase(&encoder->progress);
    if (encoder->lacked_memory) {
        COMPLAIN("out of memory");
    }
    complete = writer_finish(&encoder->writer, complete);
    destroy(encoder);
    return complete;
}
