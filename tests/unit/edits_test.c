/* Finding, hiding, editing and jiggling elements. */
#include "tests/support/check.h"
#include "tests/support/crowd.h"
#include "tests/support/fixture.h"
#include "tests/support/leaves.h"

#include <stdio.h>

static const char PAIRS[] = "(Include s \"square.obj\")"
                            "(G pair (I left s (T -5 0)) (I right s (T 5 0)))"
                            "(G odd (I left s))"
                            "(G top (I one pair) (I two pair (T 0 10)) (I odd odd)) (Render top)";

static const char CUBES[] =
    "cube c 1 1 1\ngroup arm\ntranslate 5 0 0\nc\ngroup top\nidentity\narm c\n"
    "window w\nsize 40 30\nlookat 0 0 9 0 0 0\nperspective 30 1 20\ntop\n";

static const vec3 UNIT_X = {1, 0, 0};

static scene_view *open_scene(const char *text) {
    return fixture_view(text, (scene_view_options){0});
}

static void names_and_paths_find_elements(void **state) {
    (void)state;
    scene_view *view = open_scene(PAIRS);
    element_id right = fixture_element(view, "pair/right");
    assert_string_equal(element_name(view->tables, right), "right");
    assert_int_equal(fixture_element(view, "top/two/right"), right);
    assert_int_equal(fixture_element(view, "right"), right);
    static const char *const unknown[] = {"left", "", "pai", "pair/", "pair/up", "s/left", "/top"};
    for (size_t i = 0; i < COUNT_OF(unknown); i++) {
        assert_int_equal(fixture_find(view->tables, unknown[i]), FMT_NONE);
    }
    fixture_close(view);
}

#define SQUARE "(Include s \"square.obj\")\n"

/* Hides what a name means, and says how many elements that is. */
static size_t hide(scene_view *view, const char *name, bool hidden) {
    element_list found = {0};
    assert_true(edits_prepare(&view->edits) && elements_find(&view->edits.names, name, &found));
    for (size_t i = 0; i < found.count; i++) {
        assert_true(edits_hide(&view->edits, found.items[i], hidden));
    }
    free(found.items);
    return found.count;
}

/* 6 cells, 2 rows of 2 and 3, a lamp, and 2 arms of 2. */
static const char FORMS[] =
    SQUARE "(G board (For i 1 2 (For j -1 1 (I cell s))))\n"
           "(G row (params (n 2)) (For k 1 n (I p s)))\n"
           "(G left (I arm (G (I rod s) (I bob (Sphere)))))\n"
           "(G right (I arm (G (I rod s) (I hand s))))\n"
           "(G top (I board) (I short row) (I long row (with (n 3))) (I left) (I right)\n"
           "    (If {t < 5} (I lamp s) (Else (I lamp row (with (n 1))))))\n"
           "(Render top)";

static void names_reach_forms_rounds_and_branches(void **state) {
    (void)state;
    static const struct {
        const char *name;
        size_t elements, hidden_early, hidden_late;
    } cases[] = {
        {"board/cell", 6, 6, 6},    {"cell", 6, 6, 6},
        {"board/cell[2]", 3, 3, 3}, {"top/board/cell[2][-1]", 1, 1, 1},
        {"board/cell[", 0, 0, 0},   {"board/cel", 0, 0, 0},
        {"board/cell[3]", 0, 0, 0}, {"row", 1, 5, 6},
        {"row/p[1]", 1, 2, 3},      {"top/short/p[2]", 1, 2, 2},
        {"p[3]", 1, 1, 1},          {"p", 3, 5, 6},
        {"top/lamp", 1, 1, 1},      {"lamp", 1, 1, 1},
        {"top/lamp/p[1]", 1, 2, 3}, {"arm", 2, 4, 4},
        {"arm/rod", 2, 2, 2},       {"left/arm/rod", 1, 1, 1},
        {"rod", 0, 0, 0},           {"bob", 1, 1, 1},
    };
    scene_view *view = open_scene(FORMS);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK(hide(view, cases[i].name, true) == cases[i].elements &&
                  leaves_at(view, 0)->count == 16 - cases[i].hidden_early &&
                  leaves_at(view, 9)->count == 16 - cases[i].hidden_late,
              "%s hides the wrong things", cases[i].name);
        hide(view, cases[i].name, false);
    }
    fixture_close(view);
}

/* Then no lookup or edit can cost as much as there are forms. */
static void forms_add_nothing_to_the_index(void **state) {
    (void)state;
    size_t entries[2];
    for (size_t i = 0; i < 2; i++) {
        char text[256];
        snprintf(text, sizeof text,
                 SQUARE "(G g (params (n 0)) (For k 1 3 (I p s (T n 0))) (If n (I more g (with (n "
                        "{n - 1})))))\n"
                        "(G top (I g (with (n %d)))) (Render top)",
                 i == 0 ? 1 : 500);
        scene_view *view = open_scene(text);
        assert_int_equal(hide(view, "g/p", true), 3);
        assert_int_equal(leaves_at(view, 0)->count, 0);
        entries[i] = view->edits.names.entries.count;
        fixture_close(view);
    }
    assert_int_equal(entries[0], entries[1]);
}

static void edits_carry_over_to_new_forms_and_keep_namesakes_apart(void **state) {
    (void)state;
    scene_view *old = open_scene(FORMS);
    hide(old, "row/p[2]", true);
    hide(old, "right/arm/rod", true);
    hide(old, "arm", true);
    const struct fmt_tables *tables = old->tables;
    uint32_t right_arm = tables->nodes[fixture_element(old, "right")].first;
    assert_true(edits_hide(&old->edits, tables->instances[right_arm].child, false));
    scene_view *view = open_scene("\n" SQUARE "(G right (I arm (G (I hand s) (I rod s))))\n"
                                  "(G left (I arm (G (I rod s))))\n"
                                  "(G row (params (n 2)) (For k 2 n (I p s)))\n"
                                  "(G top (I right) (I left) (I a row) (I b row (with (n 4))))\n"
                                  "(Render top)");
    assert_true(edits_carry_over(&view->edits, &old->edits));
    fixture_close(old);
    const struct kept_leaves *leaves = leaves_at(view, 0);
    assert_int_equal(leaves->count, 3);
    assert_string_equal(leaves->items[0].path, "top/right/arm/hand");
    assert_string_equal(leaves->items[1].path, "top/b/p[3]");
    fixture_close(view);
}

/* A lookup follows one chain, so short chains are what makes many lookups cost their sum. */
static void the_index_finds_each_of_many_names_in_a_few_steps(void **state) {
    (void)state;
    enum {
        CHILDREN = 5000
    };
    scene_view *view = crowd_open(1, CHILDREN, 1);
    const struct fmt_tables *tables = view->tables;
    uint32_t first = tables->nodes_count + tables->nodes[fixture_element(view, "still")].first;
    struct name_index names;
    element_list found = {0};
    assert_true(name_index_init(&names, tables));
    for (uint32_t i = 0; i < CHILDREN; i++) {
        char name[32];
        snprintf(name, sizeof name, "top/still/i%u", i);
        assert_true(elements_find(&names, name, &found));
        CHECK(found.count == 1 && found.items[0] == first + i, "%s is not found", name);
    }
    for (size_t bucket = 0; bucket <= names.mask; bucket++) {
        size_t length = 0;
        for (uint32_t entry = names.buckets[bucket]; entry != FMT_NONE;
             entry = names.entries.items[entry].next) {
            length++;
        }
        assert_in_range(length, 0, 16);
    }
    free(found.items);
    name_index_free(&names);
    fixture_close(view);
}

static void hiding_acts_wherever_the_element_is_used(void **state) {
    (void)state;
    static const struct {
        const char *name;
        size_t left;
    } cases[] = {{"top/one/left", 3}, {"top/one", 3}, {"pair", 1}, {"s", 0}, {"top", 0}};
    scene_view *view = open_scene(PAIRS);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        element_id element = fixture_element(view, cases[i].name);
        assert_true(edits_hide(&view->edits, element, true));
        assert_int_equal(leaves_at(view, 0)->count, cases[i].left);
        assert_true(edits_hide(&view->edits, element, false));
        assert_int_equal(leaves_at(view, 0)->count, 5);
    }
    fixture_close(view);
}

static void an_edit_follows_an_instance_and_replaces_a_groups_own(void **state) {
    (void)state;
    const struct fmt_transformation turn = {.kind = FMT_ROTATE_Z, .arguments = {90}};
    scene_view *view = open_scene(PAIRS);
    assert_true(edits_transform(&view->edits, fixture_element(view, "right"), &turn));
    assert_vec3(leaf_point(view, 0, "top/two/right", UNIT_X), 0, 16, 0);
    fixture_close(view);

    view = open_scene(CUBES);
    element_id arm = fixture_element(view, "top/arm");
    assert_int_equal(edits_transformation(&view->edits, arm).kind, FMT_TRANSLATE);
    assert_true(edits_transform(&view->edits, arm, &turn));
    assert_vec3(leaf_point(view, 0, "top/arm/c", UNIT_X), 0, 1, 0);
    const struct fmt_transformation no_axis = {.kind = FMT_ROTATE, .arguments = {0, 0, 0, 90}};
    assert_true(edits_transform(&view->edits, arm, &no_axis));
    assert_vec3(leaf_point(view, 0, "top/arm/c", UNIT_X), 1, 0, 0);
    edits_revert(&view->edits, arm);
    assert_vec3(leaf_point(view, 0, "top/arm/c", UNIT_X), 6, 0, 0);
    fixture_close(view);
}

static double degrees_at(scene_view *view, double t) {
    vec3 tip = leaf_point(view, t, "top/arm/c", UNIT_X);
    return atan2(tip.y, tip.x - 5) / MATH_DEGREE;
}

static void a_jiggle_swings_for_three_seconds_before_its_own_transform(void **state) {
    (void)state;
    scene_view *view = open_scene(CUBES);
    element_id arm = fixture_element(view, "arm");
    assert_true(edits_jiggle(&view->edits, arm, JIGGLE_BY_FRAME, 4));
    assert_true(edits_jiggle(&view->edits, arm, JIGGLE_BY_FRAME, 2.1)); /* during the next */
    assert_true(edits_jiggle(&view->edits, arm, JIGGLE_BY_FRAME, 1));
    assert_close(degrees_at(view, 29), 0);
    assert_close(degrees_at(view, 30 * 1.25), 45 * (1 - 0.25 / 3));
    assert_close(degrees_at(view, 30 * 2.75), -45 * (1 - 1.75 / 3));
    assert_close(degrees_at(view, 30 * 4.25), 45 * (1 - 0.25 / 3));
    assert_close(degrees_at(view, 30 * 7.25), 0);
    fixture_close(view);
}

static void a_clicked_jiggle_runs_while_the_frame_stands_still(void **state) {
    (void)state;
    scene_view *view = open_scene(CUBES);
    element_id arm = fixture_element(view, "arm");
    assert_true(edits_jiggle(&view->edits, arm, JIGGLE_BY_WALL, 100));
    view->edits.now[JIGGLE_BY_WALL] = 101.25;
    assert_close(degrees_at(view, 0), 45 * (1 - 1.25 / 3));
    assert_true(edits_is_jiggling(&view->edits, arm, JIGGLE_BY_WALL));
    view->edits.now[JIGGLE_BY_WALL] = 103.25;
    assert_close(degrees_at(view, 0), 0);
    assert_false(edits_is_jiggling(&view->edits, FMT_NONE, JIGGLE_BY_WALL));
    fixture_close(view);
}

static void edits_carry_over_to_a_changed_file_by_name(void **state) {
    (void)state;
    const struct fmt_transformation lift = {.kind = FMT_TRANSLATE, .arguments = {0, 1, 0}};
    scene_view *old = open_scene(PAIRS);
    assert_true(edits_hide(&old->edits, fixture_element(old, "pair/left"), true));
    assert_true(edits_hide(&old->edits, fixture_element(old, "odd/left"), true));
    assert_true(edits_hide(&old->edits, fixture_element(old, "top/two"), true));
    assert_true(edits_transform(&old->edits, fixture_element(old, "pair"), &lift));
    assert_true(edits_jiggle(&old->edits, fixture_element(old, "s"), JIGGLE_BY_FRAME, 1));
    scene_view *view = open_scene("(Include s \"square.obj\") (G top (I new s) (I one pair))"
                                  "(G pair (I right s) (I left s)) (Render top)");
    assert_true(edits_carry_over(&view->edits, &old->edits));
    fixture_close(old);
    assert_int_equal(leaves_at(view, 0)->count, 2);
    assert_vec3(leaf_point(view, 0, "top/one/right", UNIT_X), 1, 1, 0);
    assert_close(leaf_point(view, 37.5, "top/new", UNIT_X).y, sin(41.25 * MATH_DEGREE));
    fixture_close(view);
}

static void an_edit_waits_for_its_element_to_come_back(void **state) {
    (void)state;
    const struct fmt_transformation lift = {.kind = FMT_TRANSLATE, .arguments = {0, 1, 0}};
    const char *whole = "(Include s \"square.obj\") (G g (I a s) (I b s)) (Render g)";
    const char *bare = "(Sphere ball) (Render ball)";
    const char *const saves[] = {bare, bare, whole};
    scene_view *view = open_scene(whole);
    assert_true(edits_hide(&view->edits, fixture_element(view, "a"), true));
    assert_true(edits_transform(&view->edits, fixture_element(view, "s"), &lift));
    for (size_t i = 0; i < COUNT_OF(saves); i++) {
        scene_view *old = view;
        view = open_scene(saves[i]);
        assert_true(edits_carry_over(&view->edits, &old->edits));
        fixture_close(old);
    }
    assert_int_equal(leaves_at(view, 0)->count, 1);
    assert_vec3(leaf_point(view, 0, "g/b", UNIT_X), 1, 1, 0);
    fixture_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_and_paths_find_elements),
        cmocka_unit_test(names_reach_forms_rounds_and_branches),
        cmocka_unit_test(forms_add_nothing_to_the_index),
        cmocka_unit_test(edits_carry_over_to_new_forms_and_keep_namesakes_apart),
        cmocka_unit_test(the_index_finds_each_of_many_names_in_a_few_steps),
        cmocka_unit_test(hiding_acts_wherever_the_element_is_used),
        cmocka_unit_test(an_edit_follows_an_instance_and_replaces_a_groups_own),
        cmocka_unit_test(a_jiggle_swings_for_three_seconds_before_its_own_transform),
        cmocka_unit_test(a_clicked_jiggle_runs_while_the_frame_stands_still),
        cmocka_unit_test(edits_carry_over_to_a_changed_file_by_name),
        cmocka_unit_test(an_edit_waits_for_its_element_to_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
