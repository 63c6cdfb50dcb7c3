/* Matrices, colours, levels of detail and boxes, against values worked out by hand. */
#include "tests/support/check.h"
#include "tests/support/fixture.h"
#include "tests/support/leaves.h"

#define SQUARE "(Include s \"square.obj\")\n"

static const vec3 UNIT_X = {1, 0, 0};

static scene_view *open_scene(const char *text) {
    return fixture_view(text, (scene_view_options){0});
}

static struct box box_of(scene_view *view, const char *node) {
    pose_enclose(&view->pose);
    return view->pose.nodes[fixture_element(view, node)].box;
}

static void the_first_transform_acts_first(void **state) {
    (void)state;
    scene_view *view = open_scene(SQUARE "(G arm (I a s (S 2 3) (R {3t}) (T 10 0))"
                                         "       (I b s (T 10 0) (R {3t}) (S 2 3))"
                                         "       (I c s (R {4t} 1 1 1))"
                                         "       (I d s (Xform 1 {t/10} 5  0 1 6  0 0 1)))"
                                         "(G top (I arm arm (T 0 100))) (Render top)");
    assert_vec3(leaf_point(view, 30, "top/arm/a", UNIT_X), 10, 102, 0);
    assert_vec3(leaf_point(view, 30, "top/arm/b", UNIT_X), 0, 133, 0);
    assert_vec3(leaf_point(view, 30, "top/arm/c", UNIT_X), 0, 101, 0);
    assert_vec3(leaf_point(view, 30, "top/arm/d", (vec3){1, 1, 0}), 9, 107, 0);
    assert_vec3(leaf_point(view, 0, "top/arm/a", UNIT_X), 12, 100, 0);
    fixture_close(view);
}

static void the_nearest_colour_wins_unclamped(void **state) {
    (void)state;
    scene_view *view = open_scene(SQUARE "(G pair (I own s (color {t} 0 -1)) (I heir s))"
                                         "(G top (I blue pair (color 0 0 1)) (I plain pair))"
                                         "(Render top)");
    assert_vec3(leaf_at(view, 7, "top/blue/own").color, 7, 0, -1);
    assert_vec3(leaf_at(view, 7, "top/blue/heir").color, 0, 0, 1);
    assert_vec3(leaf_at(view, 7, "top/plain/heir").color, 1, 1, 1);
    fixture_close(view);
}

static void the_lowest_lod_wins_truncated_and_clamped(void **state) {
    (void)state;
    scene_view *view = open_scene(SQUARE "(G pair (I two s (lod 2)) (I full s))"
                                         "(G top (I p pair (lod {t}))) (Render top)");
    assert_int_equal(leaf_at(view, 99, "top/p/full").lod, 3);
    assert_int_equal(leaf_at(view, 99, "top/p/two").lod, 2);
    assert_int_equal(leaf_at(view, 1.99, "top/p/two").lod, 1);
    assert_int_equal(leaves_at(view, 0.99)->count, 0);
    assert_int_equal(leaves_at(view, -5)->count, 0);
    fixture_close(view);
}

static void a_box_encloses_the_corners_of_its_childrens_boxes(void **state) {
    (void)state;
    scene_view *view = open_scene(SQUARE "(Light lamp (type point))"
                                         "(G inner (I a s (R 45)) (I gone s (T 50 0) (lod 0))"
                                         "         (I l lamp (T 0 70 0)))"
                                         "(G top (I i inner (R -45) (T {t} 0))) (Render top)");
    scene_evaluate(view, 5);
    assert_vec3(box_of(view, "inner").max, sqrt(2), sqrt(2), 0);
    assert_vec3(box_of(view, "top").min, 3, -2, 0);
    assert_vec3(box_of(view, "top").max, 7, 2, 0);
    fixture_close(view);
}

static void boxes_follow_a_morph_and_a_radius(void **state) {
    (void)state;
    scene_view *view = open_scene("(Include m \"square.obj\" (morph \"wide.obj\" {t}))"
                                  "(Sphere ball (radius {t})) (G top (I m m) (I b ball))"
                                  "(Render top)");
    scene_evaluate(view, 0.5);
    assert_vec3(box_of(view, "top").max, 2, 1, 0.5);
    scene_evaluate(view, 2);
    assert_vec3(box_of(view, "top").min, -5, -2, -2);
    fixture_close(view);
}

static void a_value_that_is_not_finite_hides_its_instance_for_that_frame(void **state) {
    (void)state;
    scene_view *view = open_scene(SQUARE "(Sphere ball (radius {1/(t-4)}))\n"
                                         "(G top (I still s)\n"
                                         "  (I moved s (T {1/(t-1)} 0))\n"
                                         "  (I tinted s (color {1/(t-2)} 0 0))\n"
                                         "  (I leveled s (lod {3+1/(t-3)^2}))\n"
                                         "  (I ball ball)) (Render top)");
    assert_int_equal(leaves_at(view, 0)->count, 5);
    assert_false(view->warnings.first[WARNING_NOT_FINITE].raised);
    for (int t = 1; t <= 4; t++) {
        assert_int_equal(leaves_at(view, t)->count, 4);
    }
    assert_int_equal(leaves_at(view, 5)->count, 5);
    assert_int_equal(view->warnings.first[WARNING_NOT_FINITE].place.line, 4);
    assert_close(view->warnings.first[WARNING_NOT_FINITE].t, 1);
    fixture_close(view);
}

static void a_matrix_that_overflows_hides_its_leaf(void **state) {
    (void)state;
    scene_view *view = open_scene(SQUARE "(G own (I a s (S {10^t} 1) (S {10^t} 1)))\n"
                                         "(G inner (I a s (S {10^t} 1)))\n"
                                         "(G top (I own own) (I nested inner (S {10^t} 1)))"
                                         "(Render top)");
    assert_int_equal(leaves_at(view, 100)->count, 2);
    assert_int_equal(leaves_at(view, 200)->count, 0);
    assert_int_equal(view->warnings.first[WARNING_NOT_FINITE].place.line, 2);
    fixture_close(view);
}

static void a_bottom_row_divides_and_w_below_zero_leaves_out(void **state) {
    (void)state;
    scene_view *view = open_scene(SQUARE "(G inner (I a s))\n"
                                         "(G top (I i inner (Xform 1 0 0  0 1 0  {t} 0 1)))"
                                         "(Render top)");
    assert_vec3(leaf_point(view, 0.5, "top/i/a", (vec3){1, 1, 0}), 1 / 1.5, 1 / 1.5, 0);
    assert_vec3(box_of(view, "top").min, -2, -2, 0);
    assert_false(view->warnings.first[WARNING_BEHIND_HORIZON].raised);
    assert_int_equal(leaves_at(view, 1)->count, 0);
    assert_true(view->warnings.first[WARNING_BEHIND_HORIZON].raised);
    fixture_close(view);
}

static void a_cs4451_group_carries_its_transformation(void **state) {
    (void)state;
    scene_view *view = open_scene("cube c 1 0.5 0\n"
                                  "mesh m\n3\n0 0 0\n1 0 0\n0 1 0\n1\n1 0 0 3 0 1 2\n"
                                  "group x\nrotateX 90\nc c\n"
                                  "group y\nrotateY 90\nx\n"
                                  "group axis\nrotate 0 0 2 90\nc m\n"
                                  "group top\nscale 2 3 4\ny axis\n"
                                  "window w\nsize 40 30\nlookat 0 0 9 0 0 0\n"
                                  "perspective 30 1 20\ntop\n");
    assert_vec3(leaf_point(view, 0, "top/y/x/c~2", (vec3){0, 1, 0}), 2, 0, 0);
    assert_vec3(leaf_point(view, 0, "top/axis/c", UNIT_X), 0, 3, 0);
    assert_vec3(leaf_at(view, 0, "top/axis/c").color, 1, 0.5, 0);
    assert_false(leaf_at(view, 0, "top/axis/m").has_color);
    fixture_close(view);
}

static bool stop_at_second(const scene_leaf *leaf, void *context) {
    (void)leaf;
    return ++*(int *)context < 2;
}

static void a_visitor_may_stop_the_visit(void **state) {
    (void)state;
    scene_view *view = open_scene(SQUARE "(G top (I a s) (I b s) (I c s)) (Render top)");
    int seen = 0;
    assert_int_equal(scene_visit_leaves(view, stop_at_second, &seen), SCENE_OK);
    assert_int_equal(seen, 2);
    fixture_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_transform_acts_first),
        cmocka_unit_test(the_nearest_colour_wins_unclamped),
        cmocka_unit_test(the_lowest_lod_wins_truncated_and_clamped),
        cmocka_unit_test(a_box_encloses_the_corners_of_its_childrens_boxes),
        cmocka_unit_test(boxes_follow_a_morph_and_a_radius),
        cmocka_unit_test(a_value_that_is_not_finite_hides_its_instance_for_that_frame),
        cmocka_unit_test(a_matrix_that_overflows_hides_its_leaf),
        cmocka_unit_test(a_bottom_row_divides_and_w_below_zero_leaves_out),
        cmocka_unit_test(a_cs4451_group_carries_its_transformation),
        cmocka_unit_test(a_visitor_may_stop_the_visit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
