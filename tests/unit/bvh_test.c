/* The BVHs over large groups: when picks build them, and that they change nothing but the work. */
#include "runtime/pose/bvh.h"
#include "tests/support/check.h"
#include "tests/support/crowd.h"
#include "tests/support/fixture.h"

#include <stdio.h>
#include <string.h>

enum {
    CHILDREN = 2000,
    MANY_PICKS = 100
};

static void pick_often(scene_view *view) {
    for (int i = 0; i < MANY_PICKS; i++) {
        assert_int_equal(scene_pick(view, i, i, NULL), SCENE_OK);
    }
}

static scene_status ignore(const struct drawable *drawable, void *context) {
    (void)drawable;
    (void)context;
    return SCENE_OK;
}

static void bvhs_are_built_only_for_what_is_picked_often(void **state) {
    (void)state;
    scene_view *view = crowd_open(1, 100, 1);
    for (int frame = 0; frame < MANY_PICKS; frame++) {
        scene_evaluate(view, frame);
        assert_int_equal(view_visit_drawables(view, view_camera(view), NULL, ignore, NULL),
                         SCENE_OK);
    }
    assert_null(view->pose.bvh_nodes.items);
    for (int frame = 0; frame < MANY_PICKS; frame++) {
        scene_evaluate(view, frame);
        assert_int_equal(scene_pick(view, 9, 9, NULL), SCENE_OK);
        assert_int_not_equal(view->pose.bvh_coverage, BVHS_FOR_ALL);
    }
    assert_int_equal(view->pose.bvh_coverage, BVHS_FOR_STILL);
    pick_often(view);
    assert_int_equal(view->pose.bvh_coverage, BVHS_FOR_ALL);
    for (int edit = 0; edit < MANY_PICKS; edit++) {
        assert_true(edits_hide(&view->edits, fixture_element(view, "still/i0"), edit % 2));
        scene_evaluate(view, 0);
        assert_int_equal(scene_pick(view, 9, 9, NULL), SCENE_OK);
        assert_int_equal(view->pose.bvh_coverage, BVHS_FOR_NONE);
    }
    fixture_close(view);
}

struct picks {
    char *text; /* every bit of every hit; to be freed */
    uint64_t boxes;
};

/* Rays, or rectangles, scattered over the picture. `scanning` keeps BVHs from being built. */
static struct picks pick_around(scene_view *view, bool by_ray, bool scanning) {
    struct picks picks = {0};
    size_t size = 0;
    FILE *stream = open_memstream(&picks.text, &size);
    for (int i = 0; i < (by_ray ? 2000 : 200); i++) {
        int x = 20 + i * 37 % (CROWD_SIDE - 41);
        int y = 20 + i * 53 % (CROWD_SIDE - 43);
        size_t count = 0;
        view->box_tests = 0;
        if (scanning) {
            memset(view->pose.unaided_queries, 0, sizeof view->pose.unaided_queries);
        }
        assert_int_equal(by_ray ? scene_pick(view, x, y, &count)
                                : scene_pick_rectangle(view, x, y, 5, 4, &count),
                         SCENE_OK);
        picks.boxes += by_ray ? view->rays.work.boxes : view->box_tests;
        for (size_t k = 0; k < count; k++) {
            const scene_hit *hit = scene_hit_at(view, k);
            fprintf(stream, "%d %s %s %a %a %d\n", i, scene_hit_path(view, k), hit->element,
                    hit->near, hit->far, hit->face);
        }
    }
    fclose(stream);
    return picks;
}

static void assert_bvhs_only_save_work(scene_view *view, scene_view *plain) {
    pick_often(view);
    for (int by_ray = 0; by_ray <= 1; by_ray++) {
        struct picks quick = pick_around(view, by_ray, false);
        struct picks slow = pick_around(plain, by_ray, true);
        assert_non_null(strstr(slow.text, " cluster ")); /* a dot */
        assert_string_equal(quick.text, slow.text);
        assert_true(quick.boxes < slow.boxes / 5);
        free(quick.text);
        free(slow.text);
    }
}

static void picks_are_the_same_with_bvhs_through_time_and_edits(void **state) {
    (void)state;
    const struct fmt_transformation turn = {.kind = FMT_ROTATE_Z, .arguments = {40}};
    scene_view *views[] = {crowd_open(2, CHILDREN, 0.6), crowd_open(2, CHILDREN, 0.6)};
    for (int change = 0; change < 3; change++) {
        for (size_t i = 0; i < COUNT_OF(views); i++) {
            if (change == 2) {
                assert_true(
                    edits_transform(&views[i]->edits, fixture_element(views[i], "tetra"), &turn));
                assert_true(edits_hide(&views[i]->edits, fixture_element(views[i], "ball"), true));
            }
            scene_evaluate(views[i], 4 * change);
        }
        assert_bvhs_only_save_work(views[0], views[1]);
    }
    fixture_close(views[0]);
    fixture_close(views[1]);
}

/* A lattice of side × side squares that fills the picture, and one child far away. */
static uint64_t boxes_in_lattice(int side) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fputs("(Include s \"square.obj\") (Render g) (G g (I far s (T 1e20 0))", stream);
    for (int i = 0; i < side * side; i++) {
        int row = i / side;
        fprintf(stream, "(I i%d s (T %d %d) (S %g %g))", i, 2 * (i % side) + 1 - side,
                2 * row + 1 - side, 20.0 / side, 20.0 / side);
    }
    fputs(")", stream);
    fclose(stream);
    scene_view *view = fixture_view(text, (scene_view_options){0});
    pick_often(view);
    struct picks picks = pick_around(view, true, false);
    assert_non_null(strstr(picks.text, "\n1999 g/i"));
    free(picks.text);
    free(text);
    fixture_close(view);
    return picks.boxes;
}

static void a_hundred_times_the_children_take_under_three_times_the_boxes(void **state) {
    (void)state;
    assert_true(boxes_in_lattice(160) < 3 * boxes_in_lattice(16));
}

/* Both groups' children count, whether they are tested or not, and so do the root and its three. */
static void max_nodes_is_the_same_with_bvhs(void **state) {
    (void)state;
    scene_view *view = crowd_open(3, 100, 0.001);
    for (int i = 0; i < MANY_PICKS; i++) {
        view->max_nodes = 203 + (uint64_t)i % 2;
        assert_int_equal(scene_pick(view, CROWD_SIDE / 2, CROWD_SIDE / 2, NULL),
                         i % 2 == 0 ? SCENE_ERROR_NODES : SCENE_OK);
    }
    assert_int_equal(view->pose.bvh_coverage, BVHS_FOR_ALL);
    fixture_close(view);
}

/* Squares are written from right to left, half a unit apart, so four lie under any point. */
static void flat_hits_found_through_a_bvh_come_topmost_first(void **state) {
    (void)state;
    char text[4096] = "(Include s \"square.obj\") (Render g) (G g";
    for (int i = 0; i < 80; i++) {
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "(I i%d s (T %g 0))%s", i, 20 - i / 2.0,
                 i == 79 ? ")" : "");
    }
    scene_view *view = fixture_view(text, (scene_view_options){0});
    assert_true(pose_build_bvhs(&view->pose, BVHS_FOR_ALL, NULL));
    for (int unit = 2; unit < 38; unit++) {
        size_t count = 0;
        assert_int_equal(scene_pick(view, 15 * unit + 3, 299, &count), SCENE_OK);
        assert_int_equal(count, 4);
        assert_true(view->rays.work.boxes < 80);
        for (int k = 0; k < 4; k++) {
            char path[32];
            snprintf(path, sizeof path, "g/i%d", 81 - 2 * unit - k);
            assert_string_equal(scene_hit_path(view, (size_t)k), path);
        }
    }
    fixture_close(view);
}

/* They all have one centre, and one has no bounds, since its matrix crosses w = 0. */
static void coincident_and_unbounded_children_are_all_found(void **state) {
    (void)state;
    char text[2048] = "(Include s \"square.obj\") (Render g) (G wide (I a s) (I b s (T -9 0)))"
                      "(G g (I bent wide (Xform 1 0 0  0 1 0  0.2 0 1))";
    for (int i = 0; i < 2 * BVH_LEAST_CHILDREN; i++) {
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "(I i%d s)%s", i,
                 i + 1 == 2 * BVH_LEAST_CHILDREN ? ")" : "");
    }
    scene_view *view = fixture_view(text, (scene_view_options){0});
    size_t count = 0;
    vec3 point;
    assert_true(pose_build_bvhs(&view->pose, BVHS_FOR_ALL, NULL));
    assert_int_not_equal(pose_bvh_root(&view->pose, pose_root(&view->pose)), FMT_NONE);
    assert_int_equal(scene_pick(view, 303, 299, &count), SCENE_OK);
    assert_int_equal(count, 2 * BVH_LEAST_CHILDREN + 1);
    assert_int_equal(view_nearest_point(view, 303, 300, &point), SCENE_OK);
    assert_vec3(point, 0.2, 0, 0);
    assert_int_equal(view->rays.work.primitives, 2 * count);
    fixture_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bvhs_are_built_only_for_what_is_picked_often),
        cmocka_unit_test(picks_are_the_same_with_bvhs_through_time_and_edits),
        cmocka_unit_test(a_hundred_times_the_children_take_under_three_times_the_boxes),
        cmocka_unit_test(max_nodes_is_the_same_with_bvhs),
        cmocka_unit_test(flat_hits_found_through_a_bvh_come_topmost_first),
        cmocka_unit_test(coincident_and_unbounded_children_are_all_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
