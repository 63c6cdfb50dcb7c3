/* What is drawn is what is picked: in random scenes, each pixel away from an edge has the colour of
 * its nearest hit, and a rectangle's hits include every leaf that shows in it. */
#include "player/render/gl/framebuffer.h"
#include "player/render/gl/gl_renderer.h"
#include "player/render/gl/headless.h"
#include "tests/support/check.h"
#include "tests/support/fixture.h"
#include "tests/support/model.h"

#include <string.h>

enum {
    SIDE = 100,
    SCENES = 30,
    TILE = 10,
    BLACK = 0,
    COLOR_BITS = 0xFFFFFF,
    CONTESTED = 1 << 24 /* two surfaces are too close for a depth buffer */
};

static uint32_t drawn[SIDE][SIDE]; /* from the bottom row up */
static uint32_t picked[SIDE][SIDE];

static uint32_t color_of_hit(const struct model *model, scene_view *view, size_t hit) {
    int node = MODEL_SHAPES + MODEL_GROUPS - 1;
    uint32_t color = BLACK;
    for (const char *step = strstr(scene_hit_path(view, hit), "/i"); step != NULL;
         step = strstr(step + 1, "/i")) {
        const struct model_instance *it = &model->instances[node - MODEL_SHAPES][step[2] - '0'];
        color = (uint32_t)(it->color[0] | it->color[1] << 8 | it->color[2] << 16);
        node = it->child;
    }
    return color;
}

static uint32_t picked_color(const struct model *model, scene_view *view, int x, int y) {
    size_t count = 0;
    assert_int_equal(scene_pick(view, x, y, &count), SCENE_OK);
    if (count > 1 && model->view != MODEL_FLAT &&
        scene_hit_at(view, 1)->near - scene_hit_at(view, 0)->near < 1e-4) {
        return CONTESTED;
    }
    return count == 0 ? BLACK : color_of_hit(model, view, 0);
}

static bool is_away_from_edges(int x, int y) {
    bool away = x > 0 && y > 0 && x < SIDE - 1 && y < SIDE - 1 && picked[y][x] != CONTESTED;
    for (int i = 0; i < 9 && away; i++) {
        away = picked[y - 1 + i / 3][x - 1 + i % 3] == picked[y][x];
    }
    return away;
}

static bool tile_picks_color(const struct model *model, scene_view *view, int x, int y,
                             uint32_t color) {
    size_t count = 0;
    assert_int_equal(scene_pick_rectangle(view, x - x % TILE, y - y % TILE, TILE, TILE, &count),
                     SCENE_OK);
    bool found = color == BLACK;
    for (size_t i = 0; i < count && !found; i++) {
        found = color_of_hit(model, view, i) == color;
    }
    return found;
}

static void draw(scene_view *view, const struct framebuffer *framebuffer) {
    struct gl_renderer *renderer = gl_renderer_create(view->file);
    assert_non_null(renderer);
    framebuffer_bind(framebuffer);
    assert_int_equal(gl_renderer_draw(renderer, view, &(struct render_options){0}), SCENE_OK);
    framebuffer_read(framebuffer, &drawn[0][0]);
    gl_renderer_destroy(renderer);
}

/* Returns how many coloured pixels it compared. */
static size_t compare_scene(int seed, const struct framebuffer *framebuffer) {
    struct model model = model_make(seed);
    scene_view *view = model_open(&model, SIDE);
    draw(view, framebuffer);
    for (int i = 0; i < SIDE * SIDE; i++) {
        picked[i / SIDE][i % SIDE] = picked_color(&model, view, i % SIDE, i / SIDE);
    }
    size_t compared = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE;
        int y = i / SIDE;
        uint32_t color = drawn[SIDE - 1 - y][x] & COLOR_BITS;
        if (is_away_from_edges(x, y)) {
            CHECK(color == picked[y][x], "scene %d, pixel %d,%d: drawn %06x, picked %06x", seed, x,
                  y, color, picked[y][x]);
            assert_true(tile_picks_color(&model, view, x, y, color));
            compared += color != BLACK;
        }
    }
    fixture_close(view);
    return compared;
}

static void picks_agree_with_the_rendered_pixels(void **state) {
    (void)state;
    struct headless headless;
    struct framebuffer framebuffer;
    assert_true(headless_open(&headless));
    assert_true(framebuffer_create(&framebuffer, SIDE, SIDE, 1));
    size_t compared = 0;
    for (int seed = 0; seed < SCENES; seed++) {
        compared += compare_scene(seed, &framebuffer);
    }
    print_message("%zu coloured pixels confirmed\n", compared);
    assert_true(compared > (size_t)SCENES * 100);
    framebuffer_destroy(&framebuffer);
    headless_close(&headless);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(picks_agree_with_the_rendered_pixels)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
