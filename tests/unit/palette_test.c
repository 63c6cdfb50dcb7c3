#include "player/export/image/indexer.h"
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
    for (unsigned most = 1; most <= PALETTE_COLORS; most *= 4) {
        for (size_t i = 0; i < AREA; i++) {
            swatches[i] = (struct swatch){(uint32_t)random_below(&random, 1 << 24), 1};
        }
        palette_choose(&palette, swatches, AREA, most);
        assert_int_equal(palette.count, most);
        size_t remembered = 0;
        for (size_t i = 0; i < 2 * (size_t)AREA; i++) {
            uint32_t color = swatches[i % AREA].color; /* the second time, from its memory */
            int least = INT_MAX;
            for (unsigned k = 0; k < most; k++) {
                least = (int)fmin(least, squared_distance(color, palette.colors[k]));
            }
            remembered += palette.recent[color_hash(color)].color == color;
            struct palette_match match = palette_match(&palette, color);
            assert_int_equal(match.error, least);
            assert_int_equal(squared_distance(color, palette.colors[match.index]), least);
        }
        assert_true(remembered > AREA * 9 / 10); /* about one colour in 16 shares its hash */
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

static void a_palette_is_kept_until_the_colours_move_on(void **state) {
    (void)state;
    struct indexer *indexer = indexer_create(SIDE, SIDE);
    CHECK(indexer != NULL && indexer_convert(indexer, gradient(0, 0)), "out of memory");
    uint32_t first[PALETTE_COLORS];
    memcpy(first, indexer->palette.colors, sizeof first);
    assert_true(indexer_convert(indexer, gradient(5, 1)));
    assert_true(indexer->is_partial);
    assert_memory_equal(first, indexer->palette.colors, sizeof first);
    assert_true(indexer_convert(indexer, gradient(5, 9)));
    assert_int_equal(color_channel(indexer->palette.colors[0], 2), 9);
    indexer_destroy(indexer);
}

static void one_pixel_of_a_new_colour_renews_the_palette(void **state) {
    (void)state;
    struct indexer *indexer = indexer_create(SIDE, SIDE);
    CHECK(indexer != NULL && indexer_convert(indexer, gradient(0, 0)), "out of memory");
    const struct picture *next = gradient(5, 0);
    next->pixels[AREA - SIDE] = rgb(30, 30, 60); /* at the top left */
    assert_true(indexer_convert(indexer, next));
    assert_int_equal(indexer->palette.colors[indexer->indices[0]], rgb(30, 30, 60));
    indexer_destroy(indexer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_is_the_nearest_of_all),
        cmocka_unit_test(clusters_become_their_weighted_means),
        cmocka_unit_test(a_palette_is_kept_until_the_colours_move_on),
        cmocka_unit_test(one_pixel_of_a_new_colour_renews_the_palette),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
