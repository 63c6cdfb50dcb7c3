#include "player/export/gif/gif.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

#include <limits.h>
#include <string.h>

enum {
    SIDE = 64,
    AREA = SIDE * SIDE
};

static uint32_t rgb(int red, int green, int blue) {
    return (uint32_t)(red | green << 8 | blue << 16);
}

static int squared_distance(uint32_t a, uint32_t b) {
    int sum = 0;
    for (unsigned i = 0; i < 3; i++) {
        int difference = color_channel(a, i) - color_channel(b, i);
        sum += difference * difference;
    }
    return sum;
}

static void a_match_is_the_nearest_of_all(void **state) {
    (void)state;
    static struct palette palette;
    static struct swatch swatches[AREA];
    struct random random = random_seeded(1);
    const unsigned sizes[] = {1, 4, 31, 32, 33, 100, 225, 255, PALETTE_COLORS};
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        const unsigned most = sizes[size];
        for (size_t i = 0; i < AREA; i++) {
            swatches[i] = (struct swatch){(uint32_t)random_below(&random, 1 << 24), 1};
        }
        palette_choose(&palette, swatches, AREA, most);
        assert_int_equal(palette.count, most);
        for (size_t i = 0; i < 2 * (size_t)AREA; i++) {
            uint32_t color =
                i < AREA ? swatches[i].color : (uint32_t)random_below(&random, 1 << 24);
            int least = INT_MAX;
            for (unsigned k = 0; k < most; k++) {
                least = (int)fmin(least, squared_distance(color, palette.colors[k]));
            }
            struct palette_match match = palette_match(&palette, color);
            assert_int_equal(match.error, least);
            assert_int_equal(squared_distance(color, palette.colors[match.index]), least);
        }
    }
}

static void clusters_become_their_weighted_means(void **state) {
    (void)state;
    struct swatch swatches[] = {
        {rgb(0, 0, 200), 3}, {rgb(10, 0, 0), 1}, {rgb(0, 0, 204), 1}, {rgb(20, 0, 0), 4}};
    uint32_t colors[2];
    assert_int_equal(quantize(swatches, COUNT_OF(swatches), colors, 2), 2);
    assert_int_equal(colors[colors[0] > colors[1]], rgb(18, 0, 0));
    assert_int_equal(colors[colors[0] < colors[1]], rgb(0, 0, 201));
}

/* A gradient of 4,096 colours, slid `shift` pixels along. */
static const struct picture *gradient(int shift, int blue) {
    static uint32_t pixels[AREA];
    static const struct picture picture = {SIDE, SIDE, .pixels = pixels};
    for (int i = 0; i < AREA; i++) {
        pixels[i] = rgb((i + shift) % SIDE, i / SIDE, blue);
    }
    return &picture;
}

static void choose(struct indexer *indexer, struct gif_frame *frame,
                   const struct picture *picture) {
    CHECK(changes_find(&frame->changes, picture, NULL) &&
              indexer_choose(indexer, picture, &frame->changes, &frame->table),
          "out of memory");
}

static void a_palette_is_kept_until_the_colours_move_on(void **state) {
    (void)state;
    struct indexer indexer = {0};
    struct gif_frame frame = {0};
    choose(&indexer, &frame, gradient(0, 0));
    const struct color_table first = frame.table;
    choose(&indexer, &frame, gradient(5, 1));
    assert_memory_equal(first.colors, frame.table.colors, sizeof first.colors);
    choose(&indexer, &frame, gradient(5, 9));
    assert_int_equal(color_channel(frame.table.colors[0], 2), 9);
    indexer_free(&indexer);
    gif_frame_free(&frame);
}

static void one_pixel_of_a_new_colour_renews_the_palette(void **state) {
    (void)state;
    struct indexer indexer = {0};
    struct gif_frame frame = {0};
    choose(&indexer, &frame, gradient(0, 0));
    const struct picture *next = gradient(5, 0);
    next->pixels[AREA - SIDE] = rgb(30, 30, 60); /* at the top left */
    choose(&indexer, &frame, next);
    assert_int_equal(frame.table.colors[frame.table.indices.items[0]], rgb(30, 30, 60));
    indexer_free(&indexer);
    gif_frame_free(&frame);
}

/* A pixel's top byte means nothing without alpha, and is all that matters with it. */
static void one_changed_pixel_is_found_wherever_it_lies(void **state) {
    (void)state;
    enum {
        WIDTH = 37,
        HEIGHT = 2
    };
    uint32_t before[WIDTH * HEIGHT] = {0};
    uint32_t after[WIDTH * HEIGHT];
    struct changes changes = {0};
    for (int i = 0; i < 2 * WIDTH * HEIGHT; i++) {
        const bool has_alpha = i % 2 == 1;
        const int at = i / 2;
        for (size_t k = 0; k < COUNT_OF(after); k++) {
            after[k] = has_alpha ? 0x7FFFFFFF : 0xFF000000;
        }
        const uint32_t color = UINT32_C(1) << i % 24;
        after[at] = has_alpha ? 0x80000000 | color : color;
        CHECK(changes_find(&changes, &(struct picture){WIDTH, HEIGHT, after, has_alpha},
                           &(struct picture){WIDTH, HEIGHT, before, has_alpha}),
              "out of memory");
        const struct span span = {(uint16_t)(at % WIDTH), (uint16_t)(HEIGHT - 1 - at / WIDTH), 1};
        assert_int_equal(changes.spans.count, 1);
        assert_memory_equal(changes.spans.items, &span, sizeof span);
        assert_int_equal(changes.swatches.items[0].color, color);
    }
    changes_free(&changes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_is_the_nearest_of_all),
        cmocka_unit_test(clusters_become_their_weighted_means),
        cmocka_unit_test(a_palette_is_kept_until_the_colours_move_on),
        cmocka_unit_test(one_pixel_of_a_new_colour_renews_the_palette),
        cmocka_unit_test(one_changed_pixel_is_found_wherever_it_lies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
