/* Opacity in poses, walks and picks. */
#include "tests/support/check.h"
#include "tests/support/fixture.h"

enum {
    SIDE = 40
};

static scene_view *faded_view(const char *text) {
    return fixture_view(text, (scene_view_options){.width = SIDE, .height = SIDE});
}

static bool count_leaf(const scene_leaf *leaf, void *context) {
    (void)leaf;
    ++*(size_t *)context;
    return true;
}

static scene_status add_opacity(const struct drawable *drawable, void *context) {
    assert_true(drawable->frame->opacity > 0);
    *(double *)context += drawable->frame->opacity;
    return SCENE_OK;
}

static void expect(scene_view *view, double t, size_t listed, size_t picked, double drawn) {
    size_t count = 0;
    double sum = 0;
    scene_evaluate(view, t);
    assert_int_equal(scene_visit_leaves(view, count_leaf, &count), SCENE_OK);
    assert_int_equal(count, listed);
    assert_int_equal(scene_pick(view, SIDE / 2, SIDE / 2, &count), SCENE_OK);
    assert_int_equal(count, picked);
    assert_int_equal(scene_pick_rectangle(view, 0, 0, SIDE, SIDE, &count), SCENE_OK);
    assert_int_equal(count, picked);
    view_visit_drawables(view, view_camera(view), NULL, add_opacity, &sum);
    assert_close(sum, drawn);
}

static void opacity_is_clamped_and_multiplied(void **state) {
    (void)state;
    scene_view *view = faded_view("(Include s \"square.obj\")\n"
                                  "(G pair (I a s (opacity {t})) (I b s))\n"
                                  "(G top (I p pair (opacity 0.5)))\n"
                                  "(Render top)");
    expect(view, 0.5, 2, 2, 0.25 + 0.5);
    expect(view, 7, 2, 2, 0.5 + 0.5);
    expect(view, 0, 2, 1, 0.5);
    expect(view, -1, 2, 1, 0.5);
    expect(view, 1, 2, 2, 0.5 + 0.5);
    fixture_close(view);
}

static void an_opacity_that_is_not_finite_hides_its_instance(void **state) {
    (void)state;
    scene_view *view = faded_view("(Include s \"square.obj\")\n"
                                  "(G top (I a s (opacity {1 / (t - 2)})) (I b s))\n"
                                  "(Render top)");
    expect(view, 4, 2, 2, 0.5 + 1);
    assert_false(view->warnings.first[WARNING_NOT_FINITE].raised);
    expect(view, 2, 1, 1, 1);
    assert_true(view->warnings.first[WARNING_NOT_FINITE].raised);
    fixture_close(view);
}

static void the_default_view_frames_what_has_yet_to_fade_in(void **state) {
    (void)state;
    scene_view *view = faded_view("(Sphere s (radius 1))\n"
                                  "(G top (I a s (T 500 0 0) (opacity {t})))\n"
                                  "(Render top)");
    expect(view, 0, 1, 0, 0);
    expect(view, 1, 1, 1, 1);
    fixture_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opacity_is_clamped_and_multiplied),
        cmocka_unit_test(an_opacity_that_is_not_finite_hides_its_instance),
        cmocka_unit_test(the_default_view_frames_what_has_yet_to_fade_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
