/* The element list and the edit dialog, with no window. */
#include "common/text.h"
#include "player/panel/editor.h"
#include "player/panel/list.h"
#include "tests/support/check.h"
#include "tests/support/fixture.h"
#include "tests/support/input.h"

#include <stdio.h>
#include <string.h>

#define WINDOW "window w\nsize 300 300\nlookat 0 0 10 0 0 0\nperspective 30 1 20\ncar\n"
#define PARTS                              \
    "cube tyre 1 1 1\n"                    \
    "group front\ntranslate 1 2 3\ntyre\n" \
    "group back\nrotateY 30\ntyre\n"

static const char CAR[] = PARTS "group car\nidentity\nfront back\n" WINDOW;
static const char LONGER_CAR[] =
    PARTS "cube roof 1 1 1\ngroup car\nidentity\nroof back front\n" WINDOW;

static scene_view *open_list(struct list *list, const char *text) {
    scene_view *view = fixture_view(text, (scene_view_options){0});
    CHECK(list_init(list, &view->edits), "out of memory");
    list_resize(list, (struct ui_point){400, 300});
    return view;
}

static void close_list(struct list *list, scene_view *view) {
    list_free(list);
    fixture_close(view);
}

/* A row is a dot for each level and its name, after "-" if unticked, "~" if below such a row, and
 * ">" if selected. */
static void assert_rows(const struct list *list, const char *expected) {
    const struct rows *rows = &list->rows;
    char text[256] = "";
    for (size_t i = 0; i < rows_count(rows); i++) {
        size_t size = strlen(text);
        snprintf(text + size, sizeof text - size, "%s%s%s%s%.*s%s", i == 0 ? "" : " ",
                 i == rows->selected ? ">" : "", rows_is_ticked(rows, i) ? "" : "-",
                 rows_at(rows, i)->shaded ? "~" : "", rows_at(rows, i)->depth, "......",
                 element_name(list->edits->tables, list_element(list, i)));
    }
    assert_string_equal(text, expected);
}

static struct ui_point middle_of(const struct list *list, size_t row, enum list_part part) {
    return ui_rect_middle(list_rect(list, (struct list_spot){row, part}));
}

static enum list_outcome click(struct list *list, size_t row, enum list_part part) {
    struct ui_point at = middle_of(list, row, part);
    list_handle(list, LEFT_BUTTON(UI_PRESS, at));
    return list_handle(list, LEFT_BUTTON(UI_RELEASE, at));
}

/* ---- The list ---- */

static void the_parts_of_a_shape_have_no_rows(void **state) {
    (void)state;
    struct list list;
    scene_view *view = open_list(
        &list, "(G top (I rod (Line (p 0 0 0) (p 1 t 0) (p 2 0 1))) (I (Box))) (Render top)");
    assert_true(view->tables->node_extensions_count > 0);
    assert_rows(&list, "top .rod .box");
    assert_int_equal(rows_child_count(&list.rows, 1), 0);
    close_list(&list, view);
}

static void rows_fold_and_unfold(void **state) {
    (void)state;
    struct list list;
    scene_view *view = open_list(&list, CAR);
    assert_rows(&list, "car .front ..tyre .back ..tyre");
    click(&list, 4, LIST_NAME);
    click(&list, 1, LIST_ARROW);
    assert_rows(&list, "car .front .back >..tyre");
    click(&list, 0, LIST_ARROW);
    assert_rows(&list, ">car");
    list_handle(&list, KEY(UI_RIGHT));
    assert_rows(&list, ">car .front .back");
    list_handle(&list, SHIFT_KEY(UI_RIGHT));
    list_handle(&list, KEY(UI_END));
    list_handle(&list, KEY(UI_LEFT));
    assert_rows(&list, "car .front ..tyre >.back ..tyre");
    close_list(&list, view);
}

static void unticking_shows_wherever_the_element_is_used(void **state) {
    (void)state;
    struct list list;
    scene_view *view = open_list(&list, CAR);
    click(&list, 2, LIST_CHECKBOX);
    assert_rows(&list, "car .front -..tyre .back -..tyre");
    click(&list, 4, LIST_CHECKBOX);
    click(&list, 1, LIST_CHECKBOX);
    assert_rows(&list, "car -.front ~..tyre .back ..tyre");
    assert_true(edits_is_hidden(&view->edits, fixture_element(view, "front")));
    close_list(&list, view);
}

static void a_press_that_slides_off_does_nothing(void **state) {
    (void)state;
    struct list list;
    scene_view *view = open_list(&list, CAR);
    list_handle(&list, LEFT_BUTTON(UI_PRESS, middle_of(&list, 1, LIST_CHECKBOX)));
    list_handle(&list, LEFT_BUTTON(UI_RELEASE, middle_of(&list, 3, LIST_CHECKBOX)));
    assert_rows(&list, "car .front ..tyre .back ..tyre");
    close_list(&list, view);
}

static void a_click_during_a_jiggle_does_nothing(void **state) {
    (void)state;
    struct list list;
    scene_view *view = open_list(&list, CAR);
    double *now = &view->edits.now[JIGGLE_BY_WALL];
    element_id front = fixture_element(view, "front");
    *now = 10;
    click(&list, 1, LIST_JIGGLE);
    *now = 11;
    click(&list, 1, LIST_JIGGLE);
    click(&list, 3, LIST_JIGGLE);
    *now = 11.25;
    assert_close(edits_jiggle_angle(&view->edits, front), 45 * (1 - 1.25 / 3));
    assert_close(edits_jiggle_angle(&view->edits, fixture_element(view, "back")),
                 45 * (1 - 0.25 / 3));
    *now = 13.25;
    assert_close(edits_jiggle_angle(&view->edits, front), 0);
    click(&list, 1, LIST_JIGGLE);
    *now = 14;
    assert_close(edits_jiggle_angle(&view->edits, front), -45 * (1 - 0.75 / 3));
    close_list(&list, view);
}

static void a_click_during_a_jiggle_from_the_command_line_does_nothing(void **state) {
    (void)state;
    struct list list;
    scene_view *view = open_list(&list, CAR);
    assert_true(edits_jiggle(&view->edits, list_element(&list, 1), JIGGLE_BY_FRAME, 0));
    scene_evaluate(view, 7);
    click(&list, 1, LIST_JIGGLE);
    assert_false(edits_is_jiggling(&view->edits, FMT_NONE, JIGGLE_BY_WALL));
    close_list(&list, view);
}

static void edit_leads_to_a_shape_that_was_set_by_its_name(void **state) {
    (void)state;
    struct list list;
    scene_view *view = open_list(&list, "(Sphere ball) (G top (I one ball)) (Render top)");
    element_id ball = fixture_element(view, "ball");
    assert_int_equal(list_edited_element(&list, 1), fixture_element(view, "one"));
    assert_true(edits_transform(&view->edits, ball,
                                &(struct fmt_transformation){FMT_SCALE, .arguments = {1, 3, 1}}));
    assert_int_equal(list_edited_element(&list, 1), ball);
    close_list(&list, view);
}

static void a_reload_keeps_folds_and_selection_by_name(void **state) {
    (void)state;
    struct list list;
    scene_view *old = open_list(&list, CAR);
    click(&list, 2, LIST_NAME);
    click(&list, 3, LIST_ARROW);
    scene_view *view = fixture_view(LONGER_CAR, (scene_view_options){0});
    assert_true(list_reload(&list, &view->edits));
    fixture_close(old);
    assert_rows(&list, "car .roof .back .front >..tyre");
    close_list(&list, view);
}

static void a_tick_shows_in_every_form(void **state) {
    (void)state;
    struct list list;
    scene_view *view = open_list(&list, "(G g (params (r 1)) (I ball (Sphere (radius r))))\n"
                                        "(G top (I a g) (I b g (with (r 2)))) (Render top)");
    click(&list, 4, LIST_CHECKBOX);
    assert_rows(&list, "top .a -..ball .b -..ball");
    close_list(&list, view);
}

#define RUNS(last) "(Sphere s) (G top (For k 0 " #last " (I a s) (I ab s)) (I end s)) (Render top)"

/* assert_rows names a run after its first instance. */
static void long_runs_are_gathered(void **state) {
    (void)state;
    struct list list;
    scene_view *view = open_list(&list, RUNS(49999));
    assert_rows(&list, "top .a[0] .ab[0] .end");
    assert_int_equal(click(&list, 2, LIST_EDIT), LIST_CHANGED);
    click(&list, 2, LIST_CHECKBOX);
    assert_rows(&list, "top .a[0] >-.ab[0] .end");
    scene_evaluate(view, 0);
    assert_close(pose_root(&view->pose)->shapes, 50001);

    uint32_t trail[] = {fmt_root_instance(view->tables),
                        fixture_element(view, "ab[777]") - view->tables->nodes_count};
    assert_true(list_reveal(&list, trail, COUNT_OF(trail)));
    assert_int_equal(list.rows.selected, 3 + 777);
    assert_int_equal(rows_at(&list.rows, 3 + 777)->tree_depth, 1);
    list_handle(&list, CHARACTER('x'));
    assert_true(rows_is_ticked(&list.rows, 2));

    scene_view *newer = fixture_view(RUNS(999), (scene_view_options){0});
    assert_true(list_reload(&list, &newer->edits));
    fixture_close(view);
    assert_int_equal(rows_count(&list.rows), 4 + 1000);
    assert_int_equal(list.rows.selected, 3 + 777);
    close_list(&list, newer);
}

static void a_run_is_gathered_from_twenty_on(void **state) {
    (void)state;
    struct list list;
    scene_view *view = open_list(&list, RUNS(18));
    assert_int_equal(rows_child_count(&list.rows, 0), 2 * 19 + 1);
    close_list(&list, view);
    view = open_list(&list, RUNS(19));
    assert_int_equal(rows_child_count(&list.rows, 0), 3);
    close_list(&list, view);
}

/* Each group holds the one before it twice. */
static scene_view *open_doubling(struct list *list, int levels) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fputs("(Include g0 \"square.obj\")\n", stream);
    for (int i = 1; i <= levels; i++) {
        fprintf(stream, "(G g%d (I a g%d) (I b g%d))\n", i, i - 1, i - 1);
    }
    fprintf(stream, "(Render g%d)\n", levels);
    fclose(stream);
    scene_view *view = open_list(list, text);
    free(text);
    return view;
}

static void a_huge_graph_has_rows_only_where_it_is_open(void **state) {
    (void)state;
    enum {
        LEVELS = 200,
        OPEN_LEVELS = 8 /* 511 rows; one more would pass the budget */
    };
    struct list list;
    scene_view *view = open_doubling(&list, LEVELS);
    assert_int_equal(rows_count(&list.rows), 511);

    const struct fmt_tables *tables = view->tables;
    uint32_t trail[LEVELS + 1] = {fmt_root_instance(tables)};
    for (size_t i = 1; i <= LEVELS; i++) {
        trail[i] = tables->nodes[tables->instances[trail[i - 1]].child].first + 1;
    }
    assert_true(list_reveal(&list, trail, LEVELS + 1));
    assert_int_equal(rows_count(&list.rows), 511 + 2 * (LEVELS - OPEN_LEVELS));
    size_t row = list.rows.selected;
    assert_int_equal(row, rows_count(&list.rows) - 1);
    assert_in_range(row, list_top(&list), list_bottom(&list) - 1);
    assert_true(list_rect(&list, (struct list_spot){row, LIST_NAME}).width >= 90);
    close_list(&list, view);
}

/* ---- The dialog ---- */

static void click_spot(struct editor *editor, int row, int column) {
    struct ui_point at = ui_rect_middle(editor_rect((struct editor_spot){row, column}));
    editor_handle(editor, LEFT_BUTTON(UI_PRESS, at));
    editor_handle(editor, LEFT_BUTTON(UI_RELEASE, at));
}

static void assert_in_force(const struct editor *editor, enum fmt_transformation_kind kind,
                            const double *arguments) {
    struct fmt_transformation actual = edits_transformation(editor->edits, editor->element);
    assert_int_equal(actual.kind, kind);
    assert_int_equal(editor->ticked, kind);
    for (uint32_t i = 0; i < fmt_transformations[kind].argument_count; i++) {
        assert_close(actual.arguments[i], arguments[i]);
    }
}

static scene_view *open_editor(struct editor *editor, const char *name) {
    scene_view *view = fixture_view(CAR, (scene_view_options){0});
    editor_init(editor, &view->edits, fixture_element(view, name));
    return view;
}

static void each_keystroke_that_makes_a_number_is_applied(void **state) {
    (void)state;
    struct editor editor;
    scene_view *view = open_editor(&editor, "front");
    assert_false(editor_is_edited(&editor));
    editor_handle(&editor, KEY(UI_TAB));
    editor_handle(&editor, CHARACTER('-'));
    assert_in_force(&editor, FMT_TRANSLATE, (double[]){1, 2, 3});
    editor_handle(&editor, CHARACTER('4'));
    assert_in_force(&editor, FMT_TRANSLATE, (double[]){1, -4, 3});
    editor_handle(&editor, CHARACTER('e'));
    editor_handle(&editor, KEY(UI_TAB));
    assert_in_force(&editor, FMT_TRANSLATE, (double[]){1, -4, 3});
    assert_string_equal(editor.fields[FMT_TRANSLATE][1].text, "-4");
    fixture_close(view);
}

static void all_seven_kinds_can_be_ticked_and_reverted(void **state) {
    (void)state;
    static const double starts[FMT_TRANSFORMATION_KINDS][4] = {
        [FMT_SCALE] = {1, 1, 1}, [FMT_ROTATE] = {0, 0, 1, 0}, [FMT_ROTATE_Y] = {30}};
    struct editor editor;
    scene_view *view = open_editor(&editor, "back");
    for (enum fmt_transformation_kind kind = 0; kind < FMT_TRANSFORMATION_KINDS; kind++) {
        click_spot(&editor, (int)kind, EDITOR_CHECKBOX);
        assert_in_force(&editor, kind, starts[kind]);
    }
    click_spot(&editor, EDITOR_BUTTONS, EDITOR_REVERT);
    assert_in_force(&editor, FMT_ROTATE_Y, starts[FMT_ROTATE_Y]);
    assert_false(editor_is_edited(&editor));
    fixture_close(view);
}

static void tab_goes_round_every_control(void **state) {
    (void)state;
    const int controls = 7 + (3 + 3 + 4 + 1 + 1 + 1) + 2; /* checkboxes, fields and buttons */
    struct editor editor;
    scene_view *view = open_editor(&editor, "car");
    struct editor_spot start = editor.focus;
    for (int i = 1; i <= controls; i++) {
        editor_handle(&editor, KEY(UI_TAB));
        assert_int_equal(editor_is_same_spot(editor.focus, start), i == controls);
    }
    assert_false(editor_is_edited(&editor));
    editor_handle(&editor, SHIFT_KEY(UI_TAB));
    assert_int_equal(editor_handle(&editor, KEY(UI_ENTER)), EDITOR_DISMISSED);
    fixture_close(view);
}

int main(void) {
    text_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_parts_of_a_shape_have_no_rows),
        cmocka_unit_test(rows_fold_and_unfold),
        cmocka_unit_test(unticking_shows_wherever_the_element_is_used),
        cmocka_unit_test(a_press_that_slides_off_does_nothing),
        cmocka_unit_test(a_click_during_a_jiggle_does_nothing),
        cmocka_unit_test(a_click_during_a_jiggle_from_the_command_line_does_nothing),
        cmocka_unit_test(edit_leads_to_a_shape_that_was_set_by_its_name),
        cmocka_unit_test(a_tick_shows_in_every_form),
        cmocka_unit_test(long_runs_are_gathered),
        cmocka_unit_test(a_run_is_gathered_from_twenty_on),
        cmocka_unit_test(a_reload_keeps_folds_and_selection_by_name),
        cmocka_unit_test(a_huge_graph_has_rows_only_where_it_is_open),
        cmocka_unit_test(each_keystroke_that_makes_a_number_is_applied),
        cmocka_unit_test(all_seven_kinds_can_be_ticked_and_reverted),
        cmocka_unit_test(tab_goes_round_every_control),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
