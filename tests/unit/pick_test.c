/* Picks whose answers follow from arithmetic. tests/oracle compares random ones with OpenGL. */
#include "runtime/ray/triangles.h"
#include "tests/support/check.h"
#include "tests/support/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SQUARE "(Include s \"square.obj\")\n"
#define BALL "(Sphere ball)\n"
/* At the origin, with a field of 90 degrees. */
#define EYE "(Camera eye (l -1) (r 1) (b -1) (t 1))\n"

/* In a flat scene a pixel is a unit, and pixel (20, 19) holds the point (0.5, 0.5). */
static scene_view *open_flat(const char *text) {
    return fixture_view(text, (scene_view_options){.width = 40, .height = 40});
}

/* The centre of pixel (50, 50) is on the axis. */
static scene_view *open_solid(const char *text) {
    return fixture_view(text, (scene_view_options){.width = 101, .height = 101});
}

/* The paths of the last pick's hits, each followed by a space. */
static const char *paths_of(scene_view *view, size_t count) {
    static char paths[256];
    paths[0] = '\0';
    for (size_t i = 0; i < count; i++) {
        size_t used = strlen(paths);
        snprintf(paths + used, sizeof paths - used, "%s ", scene_hit_path(view, i));
    }
    return paths;
}

static const char *under(scene_view *view, int x, int y) {
    size_t count = 0;
    assert_int_equal(scene_pick(view, x, y, &count), SCENE_OK);
    return paths_of(view, count);
}

static const char *within(scene_view *view, int x, int y, int width, int height) {
    size_t count = 0;
    assert_int_equal(scene_pick_rectangle(view, x, y, width, height, &count), SCENE_OK);
    return paths_of(view, count);
}

static void assert_depths(const scene_view *view, size_t hit, double near, double far) {
    assert_close(scene_hit_at(view, hit)->near, 1 - 1 / near);
    assert_close(scene_hit_at(view, hit)->far, 1 - 1 / far);
}

static void flat_hits_come_topmost_first(void **state) {
    (void)state;
    scene_view *view = open_flat(SQUARE "(G top (I low s) (I mirror s (S -1 1)) (I away s (T 9 0))"
                                        "       (I outline s (lod 2)) (I gone s (lod 0)))"
                                        "(Render top)");
    assert_string_equal(under(view, 20, 19), "top/outline top/mirror top/low ");
    const scene_hit *hit = scene_hit_at(view, 0);
    assert_string_equal(hit->element, "s");
    assert_vec3(vec3_from_doubles(hit->point), 0.5, 0.5, 0);
    assert_close(hit->near, 0.5);
    assert_null(scene_hit_at(view, 3));
    assert_null(scene_hit_path(view, 3));
    assert_string_equal(under(view, 21, 19), "");
    fixture_close(view);
}

static void geometry_is_tested_and_not_its_box(void **state) {
    (void)state;
    scene_view *view = open_flat("(Include e \"ell.obj\") (Include w \"wire.obj\")"
                                 "(G top (I e e (S 10 10)) (I w w (S 10 10))) (Render top)");
    assert_string_equal(under(view, 25, 14), "");
    assert_string_equal(under(view, 14, 14), "top/e ");
    assert_string_equal(within(view, 21, 0, 19, 19), "");
    assert_string_equal(within(view, 19, 0, 21, 19), "top/e ");
    assert_false(scene_hit_at(view, 0)->has_point);
    fixture_close(view);
}

static void a_lod_1_subtree_picks_as_its_box(void **state) {
    (void)state;
    scene_view *view = open_flat(SQUARE "(G pair (I l s (T -9 0)) (I r s (T 9 0) (lod 1)))"
                                        "(G top (I p pair (lod 1))) (Render top)");
    assert_string_equal(under(view, 20, 19), "top/p ");
    assert_int_equal(scene_hit_at(view, 0)->face, -1);
    assert_string_equal(within(view, 0, 0, 40, 40), "top/p ");
    fixture_close(view);
}

static void a_ray_gives_the_face_and_its_weights(void **state) {
    (void)state;
    scene_view *view = open_solid(EYE "(Include t \"tetra.obj\")"
                                      "(G top (I e eye) (I t t (T -0.2 -0.3 -5))) (Render top)");
    assert_string_equal(under(view, 50, 50), "top/t ");
    const scene_hit *hit = scene_hit_at(view, 0);
    assert_int_equal(hit->face, 3);
    assert_close(hit->u, 0.3);
    assert_close(hit->v, 0.5);
    assert_vec3(vec3_from_doubles(hit->point), 0, 0, -4.5);
    assert_depths(view, 0, 4.5, 5);
    fixture_close(view);
}

static void spheres_are_true_at_any_size_and_from_inside(void **state) {
    (void)state;
    scene_view *view = open_solid(EYE BALL "(Sphere wall (radius 100000))"
                                           "(G top (I e eye) (I wall wall (T 0 0 -100020))"
                                           "  (I round ball (S 30 30 30))"
                                           "  (I egg ball (S 1 1 2) (T 0.6 0 -10))) (Render top)");
    assert_string_equal(under(view, 50, 50), "top/egg top/wall top/round ");
    assert_depths(view, 0, 10 - 1.6, 10 + 1.6);
    assert_depths(view, 1, 20, 200020);
    assert_depths(view, 2, 30, 30);
    fixture_close(view);
}

static void a_rectangle_gives_the_depths_inside_it(void **state) {
    (void)state;
    scene_view *view = fixture_view(EYE BALL SQUARE "(G top (I e eye) (I b ball (T -0.6 0 -10))"
                                                    "  (I s s (S 2 1 1) (R 30 0 1 0) (T 0 0 -20)))"
                                                    "(Render top)",
                                    (scene_view_options){.width = 100, .height = 100});
    assert_string_equal(within(view, 0, 0, 100, 100), "top/b top/s ");
    assert_depths(view, 0, 9, 11);
    assert_depths(view, 1, 19, 21);
    assert_string_equal(within(view, 50, 0, 50, 100), "top/b top/s ");
    assert_depths(view, 0, 10 - 0.8, 10 + 0.8);
    assert_depths(view, 1, 20, 21);
    fixture_close(view);
}

static void a_flattened_shape_picks_while_it_has_an_area(void **state) {
    (void)state;
    scene_view *view = open_solid(EYE BALL "(Include t \"tetra.obj\")"
                                           "(G both (I b ball) (I t t (T -0.2 -0.2 0)))"
                                           "(G top (I e eye) (I disc both (S 1 1 0) (T 0 0 -4))"
                                           "  (I line both (S 1 0 0) (T 0 0 -3))"
                                           "  (I point both (S 0 0 0) (T 0 0 -2))) (Render top)");
    assert_string_equal(under(view, 50, 50), "top/disc/t top/disc/b ");
    assert_depths(view, 1, 4, 4);
    assert_string_equal(within(view, 40, 40, 20, 20), "top/disc/t top/disc/b ");
    fixture_close(view);
}

/* Whether the last ray was spared most of the first mesh's triangles, as only its BVH can do. */
static bool tested_few_triangles(const scene_view *view) {
    return view->rays.work.primitives < view->tables->meshes[0].triangle_count / 2;
}

/* With weight w the hill is z = (1 - 2w)(1 - x² - y²), stretched in y by 1 + w. */
static void a_bvh_follows_a_morph_also_past_its_ends(void **state) {
    (void)state;
    scene_view *view = open_solid(EYE "(Include h \"hill.obj\" (morph \"dale.obj\" {t}))"
                                      "(G top (I e eye) (I h h (T -0.5 {-0.75(1+t)} -9)))"
                                      "(Render top)");
    assert_true(view->tables->meshes[0].bound_count > 0);
    static const double weights[] = {0, 0.25, 1, 3};
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        scene_evaluate(view, weights[i]);
        assert_string_equal(under(view, 50, 50), "top/h ");
        assert_close(scene_hit_at(view, 0)->point[2], (1 - 2 * weights[i]) * 0.1875 - 9);
        assert_int_equal(tested_few_triangles(view), weights[i] <= 1);
    }
    fixture_close(view);
}

static void every_face_of_a_bvh_is_found_by_its_number(void **state) {
    (void)state;
    scene_view *view = fixture_view(
        "(Camera eye (perspective 0) (l -1) (r 1) (b -1) (t 1)) (Include h \"hill.obj\")"
        "(G top (I e eye) (I h h (T 0.01 0.02 -9))) (Render top)",
        (scene_view_options){FIXTURE_HILL_CELLS, FIXTURE_HILL_CELLS, 0, false});
    for (int face = 0; face < FIXTURE_HILL_CELLS * FIXTURE_HILL_CELLS; face++) {
        int row = FIXTURE_HILL_CELLS - 1 - face / FIXTURE_HILL_CELLS;
        assert_string_equal(under(view, face % FIXTURE_HILL_CELLS, row), "top/h ");
        assert_int_equal(scene_hit_at(view, 0)->face, face);
        assert_true(tested_few_triangles(view));
    }
    fixture_close(view);
}

static bool admit_any_box(void *context, const struct fmt_bound *bound) {
    (void)context;
    (void)bound;
    return true;
}

static void count_triangle(void *counts, const vec3 corners[3], uint32_t triangle) {
    (void)corners;
    ((int *)counts)[triangle]++;
}

/* A zigzag strip of triangles. */
static scene_view *open_strip(int triangles) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fprintf(stream, "mesh m\n%d\n", triangles + 2);
    for (int i = 0; i < triangles + 2; i++) {
        fprintf(stream, "%d %d 0\n", i, i % 2);
    }
    fprintf(stream, "%d\n", triangles);
    for (int i = 0; i < triangles; i++) {
        fprintf(stream, "1 1 1 3 %d %d %d\n", i, i + 1, i + 2);
    }
    fputs("window w\nsize 9 9\nlookat 0 0 9 0 0 0\nperspective 30 1 20\nm\n", stream);
    fclose(stream);
    scene_view *view = open_solid(text);
    free(text);
    return view;
}

static void a_search_that_fills_its_lists_offers_each_triangle_once(void **state) {
    (void)state;
    int counts[1000] = {0};
    scene_view *view = open_strip(COUNT_OF(counts));
    assert_true(view->tables->meshes[0].bound_count > 4 * SEARCH_LEAVES);
    struct shape_mesh mesh = shape_mesh(&view->pose, view->tables->nodes);
    const struct fmt_bound *bounds = mesh.bounds;
    CHECK(bounds != NULL, "the strip has no BVH");
    triangles_in_bvh(&mesh, bounds, admit_any_box, NULL, count_triangle, counts);
    for (size_t face = 0; face < COUNT_OF(counts); face++) {
        assert_int_equal(counts[face], 1);
    }
    fixture_close(view);
}

static void a_pixel_outside_the_picture_is_refused(void **state) {
    (void)state;
    scene_view *view = open_flat(SQUARE "(Render s)");
    size_t count = 9;
    assert_string_equal(within(view, 0, 0, 40, 40), "s ");
    assert_int_equal(scene_pick(view, 40, 0, &count), SCENE_ERROR_ARGUMENT);
    assert_int_equal(count, 0);
    assert_int_equal(scene_pick(view, 0, -1, &count), SCENE_ERROR_ARGUMENT);
    assert_int_equal(scene_pick_rectangle(view, 1, 0, 40, 1, &count), SCENE_ERROR_ARGUMENT);
    assert_int_equal(scene_pick_rectangle(view, 1, 1, 1, INT32_MAX, &count), SCENE_ERROR_ARGUMENT);
    assert_int_equal(scene_pick_rectangle(view, 1, 1, 0, 1, &count), SCENE_ERROR_ARGUMENT);
    fixture_close(view);
}

static void the_count_may_be_null(void **state) {
    (void)state;
    scene_view *view = open_flat(SQUARE "(Render s)");
    assert_int_equal(scene_pick(view, 20, 19, NULL), SCENE_OK);
    assert_string_equal(scene_hit_path(view, 0), "s");
    assert_int_equal(scene_pick(view, 40, 0, NULL), SCENE_ERROR_ARGUMENT);
    assert_null(scene_hit_at(view, 0));
    assert_int_equal(scene_pick_rectangle(view, 0, 0, 40, 40, NULL), SCENE_OK);
    assert_string_equal(scene_hit_path(view, 0), "s");
    assert_int_equal(scene_pick_rectangle(view, 0, 0, 41, 40, NULL), SCENE_ERROR_ARGUMENT);
    fixture_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_hits_come_topmost_first),
        cmocka_unit_test(geometry_is_tested_and_not_its_box),
        cmocka_unit_test(a_lod_1_subtree_picks_as_its_box),
        cmocka_unit_test(a_ray_gives_the_face_and_its_weights),
        cmocka_unit_test(spheres_are_true_at_any_size_and_from_inside),
        cmocka_unit_test(a_rectangle_gives_the_depths_inside_it),
        cmocka_unit_test(a_flattened_shape_picks_while_it_has_an_area),
        cmocka_unit_test(a_bvh_follows_a_morph_also_past_its_ends),
        cmocka_unit_test(every_face_of_a_bvh_is_found_by_its_number),
        cmocka_unit_test(a_search_that_fills_its_lists_offers_each_triangle_once),
        cmocka_unit_test(a_pixel_outside_the_picture_is_refused),
        cmocka_unit_test(the_count_may_be_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
