/* What a walk of the tree prunes, collapses, gathers and refuses. */
#include "runtime/view.h"
#include "tests/support/check.h"
#include "tests/support/fixture.h"

#include <stdio.h>

#define SQUARE "(Include s \"square.obj\")\n"

struct census {
    size_t counts[DRAWABLE_DOT + 1];
    vec3 colors[8]; /* of the first drawables */
    size_t total;
};

static scene_status count_drawable(const struct drawable *drawable, void *context) {
    struct census *census = context;
    census->counts[drawable->kind]++;
    if (census->total < COUNT_OF(census->colors)) {
        census->colors[census->total] = drawable->color;
    }
    census->total++;
    return SCENE_OK;
}

static struct census census_of(scene_view *view, bool levels, scene_status expected) {
    struct census census = {0};
    assert_int_equal(
        levels ? view_visit_level_boxes(view, view_camera(view), count_drawable, &census)
               : view_visit_drawables(view, view_camera(view), NULL, count_drawable, &census),
        expected);
    return census;
}

/* `start` defines g0. Each further group is `body`, in which @ stands for the group before. */
static scene_view *open_tower(const char *start, const char *body, int levels,
                              scene_view_options options) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fputs(start, stream);
    for (int level = 1; level <= levels; level++) {
        fprintf(stream, "(G g%d ", level);
        for (const char *at = body; *at != '\0'; at++) {
            fprintf(stream, *at == '@' ? "g%d" : "%c", *at == '@' ? level - 1 : *at);
        }
        fputs(")\n", stream);
    }
    fprintf(stream, "(Render g%d)", levels);
    fclose(stream);
    scene_view *view = fixture_view(text, options);
    free(text);
    return view;
}

static const char BIG_SQUARE[] = SQUARE "(G g0 (I s s (S 20 20)))";
static const char QUARTERS[] = "(I a @ (S .5 .5) (T -10 -10)) (I b @ (S .5 .5) (T 10 -10))"
                               "(I c @ (S .5 .5) (T -10 10)) (I d @ (S .5 .5) (T 10 10))";

static void what_is_off_the_picture_is_not_visited(void **state) {
    (void)state;
    scene_view *view = open_tower(SQUARE "(G g0 (I s s))", "(I here @) (I away @ (T 100 0))", 50,
                                  (scene_view_options){.max_nodes = 200});
    assert_int_equal(census_of(view, false, SCENE_OK).counts[DRAWABLE_SHAPE], 1);
    fixture_close(view);
}

/* At 48 pixels, a sixth-level quarter is the first that is smaller than a pixel. */
static void a_subtree_under_a_pixel_is_one_dot_unless_exact(void **state) {
    (void)state;
    scene_view *view = open_tower(BIG_SQUARE, QUARTERS, 8, (scene_view_options){48, 48, 0, false});
    struct census census = census_of(view, false, SCENE_OK);
    assert_int_equal(census.counts[DRAWABLE_DOT], 64 * 64);
    assert_int_equal(census.counts[DRAWABLE_SHAPE], 0);
    size_t count = 0;
    assert_int_equal(scene_pick(view, 0, 0, &count), SCENE_OK);
    assert_int_equal(count, 1);
    assert_string_equal(scene_hit_path(view, 0), "g8/c/c/c/c/c/c");
    view->exact = true;
    assert_int_equal(census_of(view, false, SCENE_OK).counts[DRAWABLE_SHAPE], 256 * 256);
    fixture_close(view);
}

static scene_status count_by_pixel(const struct drawable *drawable, void *counts) {
    assert_int_equal(drawable->kind, DRAWABLE_DOT);
    ((size_t(*)[48])counts)[drawable->dot.y][drawable->dot.x]++;
    return SCENE_OK;
}

/* Moved by half their spacing, the centres of a quarter of the dots lie on the edges of pixels. */
static void each_dot_is_picked_in_the_pixel_that_it_is_drawn_in(void **state) {
    (void)state;
    size_t counts[48][48] = {0};
    scene_view *view = open_tower(SQUARE "(G g0 (I s s (S 20 20) (T -160 160)))", QUARTERS, 9,
                                  (scene_view_options){48, 48, 0, false});
    assert_int_equal(view_visit_drawables(view, view_camera(view), NULL, count_by_pixel, counts),
                     SCENE_OK);
    size_t total = 0;
    for (int i = 0; i < 48 * 48; i++) {
        size_t count = 0;
        assert_int_equal(scene_pick(view, i % 48, i / 48, &count), SCENE_OK);
        assert_int_equal(count, counts[i / 48][i % 48]);
        total += count;
    }
    assert_in_range(total, 63 * 63, 64 * 64);
    fixture_close(view);
}

static void a_dot_inherits_a_colour_and_a_lone_leaf_is_never_one(void **state) {
    (void)state;
    scene_view *view =
        fixture_view(SQUARE "(G four (I r s (color 9 0 0)) (I a s) (I b s) (I c s))"
                            "(G eight (I a four) (I b four))"
                            "(G one (I s s))"
                            "(G top (I dot eight (S .001 .001) (color 0 0 1))"
                            "       (I lone one (S .001 .001) (T 5 0))) (Render top)",
                     (scene_view_options){0});
    struct census census = census_of(view, false, SCENE_OK);
    assert_int_equal(census.counts[DRAWABLE_DOT], 1);
    assert_int_equal(census.counts[DRAWABLE_SHAPE], 1);
    assert_vec3(census.colors[0], 0, 0, 1);
    fixture_close(view);
}

static void level_boxes_come_innermost_first_in_six_colours(void **state) {
    (void)state;
    scene_view *view = open_tower(SQUARE "(G g0 (I s s) (I speck s (S .01 .01)))",
                                  "(I i @ (lod 1))", 5, (scene_view_options){0});
    struct census census = census_of(view, true, SCENE_OK);
    static const vec3 expected[] = {{1, 0, 0}, {1, 0, 1}, {0, 0, 1}, {0, 1, 1},
                                    {0, 1, 0}, {1, 1, 0}, {1, 0, 0}};
    assert_int_equal(census.total, COUNT_OF(expected));
    assert_memory_equal(census.colors, expected, sizeof expected);
    view->exact = true;
    assert_int_equal(census_of(view, true, SCENE_OK).total, COUNT_OF(expected) + 1);
    fixture_close(view);
}

static bool count_leaf(const scene_leaf *leaf, void *context) {
    (void)leaf;
    ++*(size_t *)context;
    return true;
}

/* Two levels of quarters make 1 + 4 + 16 groups, and 16 leaves. */
static void max_nodes_is_met_exactly_and_refused_before_any_work(void **state) {
    (void)state;
    scene_view *view = open_tower(BIG_SQUARE, QUARTERS, 2, (scene_view_options){.max_nodes = 37});
    size_t count = 0;
    assert_int_equal(census_of(view, false, SCENE_OK).total, 16);
    assert_int_equal(census_of(view, true, SCENE_OK).total, 37);
    assert_int_equal(scene_visit_leaves(view, count_leaf, &count), SCENE_OK);
    view->max_nodes = 36;
    assert_int_equal(census_of(view, false, SCENE_ERROR_NODES).total, 0);
    assert_int_equal(census_of(view, true, SCENE_ERROR_NODES).total, 0);
    assert_int_equal(scene_visit_leaves(view, count_leaf, &count), SCENE_ERROR_NODES);
    assert_int_equal(count, 16);
    assert_int_equal(scene_pick_rectangle(view, 0, 0, 600, 600, &count), SCENE_ERROR_NODES);
    assert_int_equal(count, 0);
    fixture_close(view);
}

static void a_hit_is_followed_until_it_is_hidden(void **state) {
    (void)state;
    scene_view *view = fixture_view(SQUARE "(G inner (I s s)) (G top (I i inner (lod {3-t})))"
                                           "(Render top)",
                                    (scene_view_options){0});
    struct census census = {0};
    size_t count = 0;
    assert_int_equal(scene_pick(view, 300, 300, &count), SCENE_OK);
    for (int t = 0; t <= 3; t++) {
        scene_evaluate(view, t);
        assert_int_equal(view_visit_hit(view, view_camera(view), 0, count_drawable, &census),
                         SCENE_OK);
    }
    assert_int_equal(census.counts[DRAWABLE_SHAPE], 2);
    assert_int_equal(census.counts[DRAWABLE_BOX], 1);
    fixture_close(view);
}

static scene_status gather(scene_view *view, double t, struct lights *lights) {
    scene_evaluate(view, t);
    return view_gather_lights(view, view_camera(view), lights);
}

static void lights_are_placed_summed_and_switched(void **state) {
    (void)state;
    scene_view *view = fixture_view("(Light glow (color .1 .2 .3)) (Material m (ma 1))"
                                    "(Light lamp (type {t}) (color 2 2 2) (falloff 2))"
                                    "(Sphere ball (material m))"
                                    "(G top (I a glow) (I b glow) (I off glow (lod 0)) (I s ball)"
                                    "       (I l lamp (R 90 0 1 0) (T 500 0 0))) (Render top)",
                                    (scene_view_options){0});
    struct lights lights;
    assert_int_equal(gather(view, 3, &lights), SCENE_OK);
    assert_vec3(lights.ambient, 0.2, 0.4, 0.6);
    assert_int_equal(lights.count, 1);
    assert_int_equal(lights.items[0].type, FMT_LIGHT_POINT);
    assert_true(lights.items[0].offset == 0.15);
    assert_vec3(lights.items[0].position, 500, 0, 0);
    assert_vec3(lights.items[0].direction, -1, 0, 0);
    assert_int_equal(gather(view, 2, &lights), SCENE_OK);
    assert_int_equal(lights.items[0].type, FMT_LIGHT_POINT);
    assert_true(lights.items[0].offset == 0);
    assert_int_equal(gather(view, 4, &lights), SCENE_OK);
    assert_int_equal(lights.count, 0);
    fixture_close(view);
}

static void sixty_four_lights_may_shine(void **state) {
    (void)state;
    scene_view *view =
        open_tower("(Light l (type point)) (G g0 (I l l))", "(I a @) (I b @) (I more l (lod {t}))",
                   6, (scene_view_options){0});
    struct lights lights;
    assert_int_equal(gather(view, 0, &lights), SCENE_OK);
    assert_int_equal(lights.count, LIMIT_LIGHTS);
    assert_int_equal(gather(view, 3, &lights), SCENE_ERROR_LIGHTS);
    fixture_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_off_the_picture_is_not_visited),
        cmocka_unit_test(a_subtree_under_a_pixel_is_one_dot_unless_exact),
        cmocka_unit_test(each_dot_is_picked_in_the_pixel_that_it_is_drawn_in),
        cmocka_unit_test(a_dot_inherits_a_colour_and_a_lone_leaf_is_never_one),
        cmocka_unit_test(level_boxes_come_innermost_first_in_six_colours),
        cmocka_unit_test(max_nodes_is_met_exactly_and_refused_before_any_work),
        cmocka_unit_test(a_hit_is_followed_until_it_is_hidden),
        cmocka_unit_test(lights_are_placed_summed_and_switched),
        cmocka_unit_test(sixty_four_lights_may_shine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
