/* What only the window asks of the renderer: the highlight, and drawing after other code has. */
#include "player/export/image/picture.h"
#include "player/render/gl/framebuffer.h"
#include "player/render/gl/gl_renderer.h"
#include "player/render/gl/headless.h"
#include "player/render/raster/rasteriser.h"
#include "tests/support/check.h"
#include "tests/support/fixture.h"

#include <glad/gl.h>

enum {
    SIDE = 40, /* a pixel is a unit */
    MIDDLE = SIDE / 2,
    BLUE = 0xFF0000,
    GREEN = 0x00FF00,
    TINTED_BLUE = 0xA66680, /* halfway to 1, 0.8, 0.3 */
    BOX = 0x4DCCFF
};

/* Two copies of one blue shape, at x = ±10, and a green one over the middle of the left. */
#define SHAPES                                                    \
    "(G one (I it shape (S 6.5 6.5 1) (color 0 0 1)))"            \
    "(G shapes (I left one (T -10 0 0)) (I right one (T 10 0 0))" \
    "  (I cover shape (S 2 2 2) (T -10 0) (color 0 1 0)))"
#define STUDIO                                                                              \
    "(Camera eye (perspective 0) (l -20) (r 20) (b -20) (t 20)) (Light sky (type ambient) " \
    "(color 1 1 1)) (G top (I eye eye (T 0 0 9)) (I sky sky) (I all shapes)) (Render top)"

static const char *const SCENES[] = {
    "(Include shape \"square.obj\")" SHAPES "(Render shapes)",
    "(Include shape \"square.obj\")" SHAPES STUDIO,
    "(Sphere shape)" SHAPES STUDIO,
};

static struct headless headless;
static struct framebuffer framebuffer;
static uint32_t pixels[SIDE * SIDE];

static int start(void **state) {
    (void)state;
    return headless_open(&headless) && framebuffer_create(&framebuffer, SIDE, SIDE, 1) ? 0 : -1;
}

static int stop(void **state) {
    (void)state;
    framebuffer_destroy(&framebuffer);
    headless_close(&headless);
    return 0;
}

static bool are_alike(uint32_t a, uint32_t b) {
    bool alike = true;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        alike &= abs((int)(a >> shift & 255) - (int)(b >> shift & 255)) <= 1;
    }
    return alike;
}

/* Along the row that the tests look at. */
static void assert_rasterised_alike(scene_view *view, const struct render_options *options) {
    static uint32_t others[SIDE * SIDE];
    struct renderer *rasteriser = rasteriser_create(view->file, (struct raster_settings){1, 2});
    assert_int_equal(rasteriser->render(rasteriser, view, options, others), SCENE_OK);
    rasteriser->destroy(rasteriser);
    for (int i = MIDDLE * SIDE; i < (MIDDLE + 1) * SIDE; i++) {
        CHECK(are_alike(others[i], pixels[i]), "at x = %d is %06X, not %06X", i % SIDE, others[i],
              pixels[i]);
    }
}

static void draw_with(struct gl_renderer *renderer, scene_view *view,
                      const struct render_options *options) {
    framebuffer_bind(&framebuffer);
    assert_int_equal(gl_renderer_draw(renderer, view, options), SCENE_OK);
    framebuffer_read(&framebuffer, pixels);
    if (view_is_flat(view) && view->width == SIDE) {
        assert_rasterised_alike(view, options);
    }
}

static void draw(struct gl_renderer *renderer, scene_view *view, size_t highlight_count) {
    draw_with(renderer, view, &(struct render_options){.highlight_count = highlight_count});
}

static void assert_color(int x, uint32_t expected) {
    uint32_t actual = pixels[MIDDLE * SIDE + x] & PICTURE_COLOR_BITS;
    CHECK(are_alike(actual, expected), "at x = %d is %06X, not %06X", x, actual, expected);
}

static void only_the_copy_that_was_hit_is_tinted_and_boxed(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        scene_view *view = fixture_view(SCENES[i], (scene_view_options){SIDE, SIDE, 0, false});
        struct gl_renderer *renderer = gl_renderer_create(view->file);
        size_t count = 0;
        assert_int_equal(scene_pick(view, 6, MIDDLE, &count), SCENE_OK);
        assert_int_equal(count, 1);
        draw(renderer, view, SIZE_MAX);
        assert_color(3, BOX);
        assert_color(6, TINTED_BLUE);
        assert_color(10, GREEN);
        assert_color(26, BLUE);
        draw(renderer, view, 0);
        assert_color(6, BLUE);
        gl_renderer_destroy(renderer);
        fixture_close(view);
    }
}

static void a_compound_is_tinted_throughout_and_has_one_box(void **state) {
    (void)state;
    scene_view *view = fixture_view("(Line line (p -15 {t}) (p 0 0) (p 15 0) (width 3))"
                                    "(G top (I it line (S 1.1 2.5) (color 0 0 1))) (Render top)",
                                    (scene_view_options){SIDE, SIDE, 0, false});
    struct gl_renderer *renderer = gl_renderer_create(view->file);
    size_t count = 0;
    assert_int_equal(scene_pick(view, 8, MIDDLE, &count), SCENE_OK);
    assert_int_equal(count, 1);
    draw(renderer, view, SIZE_MAX);
    assert_color(1, BOX);
    for (int x = 3; x < SIDE - 3; x++) {
        assert_color(x, TINTED_BLUE);
    }
    gl_renderer_destroy(renderer);
    fixture_close(view);
}

static void the_state_that_an_overlay_leaves_changes_nothing(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        scene_view *view = fixture_view(SCENES[i], (scene_view_options){SIDE, SIDE, 0, false});
        struct gl_renderer *renderer = gl_renderer_create(view->file);
        draw(renderer, view, 0);
        glEnable(GL_BLEND);
        glBlendFunc(GL_ZERO, GL_ZERO);
        glDepthMask(GL_FALSE);
        glViewport(0, 0, 1, 1);
        glUseProgram(0);
        glBindVertexArray(0);
        glBindBuffer(GL_ARRAY_BUFFER, 0);
        draw(renderer, view, 0);
        assert_color(6, BLUE);
        assert_color(10, GREEN);
        gl_renderer_destroy(renderer);
        fixture_close(view);
    }
}

static void a_still_scene_follows_the_background_and_the_size(void **state) {
    (void)state;
    scene_view *view = fixture_view(
        "(Include s \"square.obj\") (G top (I it s (S 16 20) (color 0 0 1))) (Render top)",
        (scene_view_options){SIDE, SIDE, 0, false});
    struct gl_renderer *renderer = gl_renderer_create(view->file);
    for (int frame = 0; frame < 9; frame++) {
        const struct render_options options = {.background = {0, frame >= 3, 0}};
        view_resize(view, frame >= 6 ? SIDE / 2 : SIDE, SIDE);
        draw_with(renderer, view, &options);
        assert_color(1, frame >= 3 ? GREEN : 0);
        assert_color(3, frame >= 6 ? BLUE : frame >= 3 ? GREEN : 0);
    }
    gl_renderer_destroy(renderer);
    fixture_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_copy_that_was_hit_is_tinted_and_boxed),
        cmocka_unit_test(a_compound_is_tinted_throughout_and_has_one_box),
        cmocka_unit_test(a_still_scene_follows_the_background_and_the_size),
        cmocka_unit_test(the_state_that_an_overlay_leaves_changes_nothing),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
