/* Where cameras put points in the picture, before and after the user moves them. */
#include "tests/support/check.h"
#include "tests/support/fixture.h"

#include <stdio.h>

#define SQUARE "(Include s \"square.obj\")\n"
#define BALL "(Sphere ball)\n"
#define WIDE_EYE "(Camera eye (l -1) (r 1) (b -1) (t 1))\n"

static const char BALL_AHEAD[] =
    BALL WIDE_EYE "(G top (I b ball) (I e eye (T 0 0 11))) (Render top)";

static scene_view *open_scene(const char *text, int width, int height) {
    return fixture_view(text, (scene_view_options){.width = width, .height = height});
}

/* A point's position in pixels from the top left, and its window depth. */
static vec3 seen_at(scene_view *view, double x, double y, double z) {
    vec3 device = mat4_point(&view_camera(view)->clip, (vec3){x, y, z});
    return (vec3){(1 + device.x) / 2 * view->width, (1 - device.y) / 2 * view->height,
                  (1 + device.z) / 2};
}

static vec3 eye_of(scene_view *view) {
    return mat4_origin(&view_camera(view)->lens.placement);
}

static void a_flat_scene_spans_forty_along_the_shorter_side(void **state) {
    (void)state;
    scene_view *view = open_scene(SQUARE "(Render s)", 0, 0);
    assert_vec3(seen_at(view, 20, 10, 0), 600, 150, 0.5);
    view->width = 200;
    view->height = 100;
    assert_vec3(seen_at(view, 20, 20, 0), 150, 0, 0.5);
    view->height = 400;
    assert_vec3(seen_at(view, 20, 20, 0), 200, 100, 0.5);
    fixture_close(view);
}

static void a_camera_keeps_its_height_and_widens(void **state) {
    (void)state;
    scene_view *view = open_scene(BALL "(Camera eye (l 0) (r 4) (b -1) (t 1) (n -2))"
                                       "(G top (I b ball) (I e eye (T 0 0 10))) (Render top)",
                                  0, 0);
    assert_int_equal(view->width, 1200);
    assert_int_equal(view->height, 600);
    assert_vec3(seen_at(view, 20, 5, 0), 1200, 0, 1 - 2.0 / 10);
    view->width = 600;
    assert_vec3(seen_at(view, 15, 5, 0), 600, 0, 1 - 2.0 / 10);
    fixture_close(view);
}

static void orthographic_depth_spans_the_scene(void **state) {
    (void)state;
    scene_view *view = open_scene(BALL "(Camera eye (perspective 0) (l -2) (r 2) (b -2) (t 2))"
                                       "(G top (I b ball) (I e eye (T 0 0 10))) (Render top)",
                                  100, 100);
    assert_vec3(seen_at(view, 1, 1, 0), 75, 25, 0.5);
    assert_within(seen_at(view, 0, 0, 1).z, 0, 1e-3);
    assert_within(seen_at(view, 0, 0, -1).z, 1, 1e-3);
    fixture_close(view);
}

static void the_last_camera_wins_even_hidden(void **state) {
    (void)state;
    scene_view *view = open_scene(BALL WIDE_EYE "(G rig (I e eye (T {t} 0 0)))"
                                                "(G top (I e eye) (I r rig (T 0 0 5) (lod 0))"
                                                "       (I b ball)) (Render top)",
                                  100, 100);
    scene_evaluate(view, 3);
    assert_vec3(eye_of(view), 3, 0, 5);
    fixture_close(view);
}

static void a_singular_camera_gives_way_with_a_warning(void **state) {
    (void)state;
    scene_view *view = open_scene(BALL WIDE_EYE "(G top (I b ball)\n(I e eye (S {t-1} 1 1)))"
                                                "(Render top)",
                                  100, 100);
    assert_vec3(eye_of(view), 0, 0, 0);
    assert_false(view->warnings.first[WARNING_SINGULAR_CAMERA].raised);
    scene_evaluate(view, 1);
    assert_within(seen_at(view, 0, 0, 0).x, 50, 1e-6);
    assert_int_equal(view->warnings.first[WARNING_SINGULAR_CAMERA].place.line, 4);
    fixture_close(view);
}

static void a_lookat_follows_gluperspective_even_straight_down(void **state) {
    (void)state;
    scene_view *view = open_scene("cube c 1 1 1\nwindow w\nsize 200 100\nlookat 0 10 0 0 0 0\n"
                                  "perspective 90 5 20\nc\n",
                                  0, 0);
    assert_vec3(seen_at(view, 10, 0, -5), 150, 25, 20.0 * (10 - 5) / (10 * (20 - 5)));
    view->width = 50;
    assert_close(seen_at(view, 5, 0, 0).x, 50);
    fixture_close(view);
}

static void the_default_view_is_fitted_once_from_above_and_aside(void **state) {
    (void)state;
    scene_view *view = open_scene(BALL "(G top (I b ball (S 50 50 50) (T {1000+t} 0 0)))"
                                       "(Render top)",
                                  100, 100);
    scene_evaluate(view, 40);
    assert_true(edits_hide(&view->edits, fixture_element(view, "ball"), true));
    vec3 eye = eye_of(view);
    assert_true(eye.x > 1000 && eye.y > 0 && eye.z > 50);
    assert_within(seen_at(view, 1000, 0, 0).x, 50, 1e-6);
    assert_in_range(seen_at(view, 1000, 50, 0).y, 5, 20);
    assert_close(view->pose.t, 40);
    assert_close(pose_root(&view->pose)->shapes, 0);
    fixture_close(view);
}

static void an_orbit_turns_about_what_the_centre_ray_hits(void **state) {
    (void)state;
    scene_view *view = open_scene(BALL_AHEAD, 100, 100);
    assert_int_equal(navigate_orbit(view, 90, 0), SCENE_OK);
    assert_vec3(eye_of(view), -10, 0, 1);
    assert_int_equal(navigate_orbit(view, -90, 90), SCENE_OK);
    assert_vec3(eye_of(view), 0, 10, 1);
    navigate_reset(view);
    assert_vec3(eye_of(view), 0, 0, 11);
    fixture_close(view);
}

/* The ball's near side is at z = 1, and the camera backs away from z = 11. */
static void the_pivot_stays_in_place_while_the_camera_moves(void **state) {
    (void)state;
    scene_view *view = open_scene(
        BALL "(Camera c) (G top (I b ball) (I c c (T 0 0 {11+t}))) (Render top)", 100, 100);
    assert_int_equal(navigate_orbit(view, 90, 0), SCENE_OK);
    scene_evaluate(view, 20);
    assert_vec3(eye_of(view), -30, 0, 1);
    assert_int_equal(navigate_zoom(view, 2, 50, 50), SCENE_OK);
    assert_vec3(eye_of(view), -15, 0, 1);
    fixture_close(view);
}

#define LOOKAT(numbers) \
    "cube c 1 1 1\nwindow w\nsize 9 9\nlookat " numbers "\nperspective 30 1 99\nc\n"

static void an_orbit_turns_about_a_reloaded_files_own_target(void **state) {
    (void)state;
    scene_view *old = open_scene(LOOKAT("0 0 5 0 0 0"), 100, 100);
    scene_view *view = open_scene(LOOKAT("7 0 20 7 0 0"), 100, 100);
    assert_int_equal(navigate_orbit(old, 90, 0), SCENE_OK);
    view_carry_over(view, old);
    assert_vec3(eye_of(view), -13, 0, 0);
    fixture_close(old);
    fixture_close(view);
}

static void a_fit_keeps_a_mirrored_picture_mirrored(void **state) {
    (void)state;
    static const struct {
        const char *keys, *clauses;
        bool mirrors_x, mirrors_y;
    } cases[] = {{"", "", false, false},
                 {"", "(S -1 1 1)", true, false},
                 {"", "(S 1 -1 1)", false, true},
                 {"(l 1) (r -1)", "", true, false},
                 {"(b 1) (t -1)", "(S -1 1 1)", true, true}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 BALL "(Camera c %s) (G top (I b ball) (I c c %s (T 0 0 9))) (Render top)",
                 cases[i].keys, cases[i].clauses);
        scene_view *view = open_scene(text, 100, 100);
        navigate_fit(view, 0, 0);
        assert_int_equal(seen_at(view, 1, 1, 0).x < 50, cases[i].mirrors_x);
        assert_int_equal(seen_at(view, 1, 1, 0).y > 50, cases[i].mirrors_y);
        fixture_close(view);
    }
}

static void a_drag_moves_and_a_zoom_keeps_the_point_under_the_pointer(void **state) {
    (void)state;
    const char *const scenes[] = {BALL_AHEAD, SQUARE "(Render s)"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        scene_view *view = open_scene(scenes[i], 100, 100);
        double gap = seen_at(view, 2, 0, 1).x - 50;
        assert_int_equal(navigate_pan(view, 7, 9), SCENE_OK);
        assert_int_equal(navigate_zoom(view, 3, 57, 59), SCENE_OK);
        assert_close(seen_at(view, 0, 0, 1).x, 57);
        assert_close(seen_at(view, 0, 0, 1).y, 59);
        assert_close(seen_at(view, 2, 0, 1).x, 57 + 3 * gap);
        fixture_close(view);
    }
}

/* The nested turns double the displayed box, which a fit must not go by. */
static void a_fit_frames_real_geometry_over_its_frames(void **state) {
    (void)state;
    scene_view *view = open_scene(SQUARE "(G inner (I s s (R 45)))"
                                         "(G top (I i inner (R -45) (T {100+t} 0))) (Render top)",
                                  100, 100);
    navigate_fit(view, 2, 10);
    assert_vec3(seen_at(view, 101, 0, 0), 3, 50, 0.5);
    assert_vec3(seen_at(view, 111, 0, 0), 97, 50, 0.5);
    assert_close(view->pose.t, 0);
    fixture_close(view);
}

static void a_fit_in_perspective_touches_a_sphere(void **state) {
    (void)state;
    scene_view *view = open_scene(BALL_AHEAD, 100, 100);
    navigate_fit(view, 0, 99);
    assert_vec3(eye_of(view), 0, 0, 1 / sin(atan(0.94)));
    assert_true(edits_hide(&view->edits, fixture_element(view, "ball"), true));
    navigate_reset(view);
    navigate_fit(view, 0, 99);
    assert_vec3(eye_of(view), 0, 0, 11);
    fixture_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flat_scene_spans_forty_along_the_shorter_side),
        cmocka_unit_test(a_camera_keeps_its_height_and_widens),
        cmocka_unit_test(orthographic_depth_spans_the_scene),
        cmocka_unit_test(the_last_camera_wins_even_hidden),
        cmocka_unit_test(a_singular_camera_gives_way_with_a_warning),
        cmocka_unit_test(a_lookat_follows_gluperspective_even_straight_down),
        cmocka_unit_test(the_default_view_is_fitted_once_from_above_and_aside),
        cmocka_unit_test(an_orbit_turns_about_what_the_centre_ray_hits),
        cmocka_unit_test(the_pivot_stays_in_place_while_the_camera_moves),
        cmocka_unit_test(an_orbit_turns_about_a_reloaded_files_own_target),
        cmocka_unit_test(a_fit_keeps_a_mirrored_picture_mirrored),
        cmocka_unit_test(a_drag_moves_and_a_zoom_keeps_the_point_under_the_pointer),
        cmocka_unit_test(a_fit_frames_real_geometry_over_its_frames),
        cmocka_unit_test(a_fit_in_perspective_touches_a_sphere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
