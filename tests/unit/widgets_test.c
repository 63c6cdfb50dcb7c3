/* The widgets, with no window. */
#include "common/text.h"
#include "player/ui/desktop/placement.h"
#include "player/ui/widgets/field.h"
#include "player/ui/widgets/scroll.h"
#include "tests/support/check.h"
#include "tests/support/input.h"

#include <string.h>

static struct ui_field typed_over(double value, const char *text) {
    struct ui_field field = {.step = 0.1};
    ui_field_set(&field, value);
    for (; *text != '\0'; text++) {
        ui_field_handle(&field, CHARACTER(*text));
    }
    return field;
}

static void a_field_keeps_its_last_number(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double value;
        bool is_number;
    } cases[] = {
        {"5", 5, true},    {"-.5", -0.5, true}, {"5.", 5, true},        {"+1e3", 1000, true},
        {" 2 ", 2, true},  {"-", 7, false},     {".", 7, false},        {"3e", 3, false},
        {"3e-", 3, false}, {"1,5", 1, false},   {"1/2", 1, false},      {"0x10", 0, false},
        {"nan", 7, false}, {"inf", 7, false},   {"1e999", 1e99, false}, {"1 2", 1, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct ui_field field = typed_over(7, cases[i].text);
        assert_string_equal(field.text, cases[i].text);
        assert_close(field.value, cases[i].value);
        assert_int_equal(ui_field_is_number(&field), cases[i].is_number);
    }
}

static void a_field_edits_at_its_caret(void **state) {
    (void)state;
    struct ui_field field = typed_over(0, "1234");
    ui_field_handle(&field, KEY(UI_LEFT));
    ui_field_handle(&field, KEY(UI_BACKSPACE));
    ui_field_handle(&field, CHARACTER('.'));
    assert_string_equal(field.text, "12.4");
    ui_field_handle(&field, KEY(UI_HOME));
    ui_field_handle(&field, KEY(UI_BACKSPACE));
    ui_field_handle(&field, KEY(UI_DELETE));
    ui_field_handle(&field, KEY(UI_END));
    ui_field_handle(&field, KEY(UI_DELETE));
    assert_string_equal(field.text, "2.4");
    ui_field_handle(&field, KEY(UI_SELECT_ALL));
    assert_false(ui_field_handle(&field, KEY(UI_BACKSPACE)));
    assert_string_equal(field.text, "");
    assert_close(field.value, 2.4);
}

static void a_full_field_takes_no_more(void **state) {
    (void)state;
    struct ui_field field = typed_over(0, "0.000000000000000000000000000000000000000000001");
    assert_int_equal(strlen(field.text), sizeof field.text - 1);
}

static void nudges_give_round_numbers(void **state) {
    (void)state;
    struct ui_field field = typed_over(0, "0.3");
    for (int i = 0; i < 3; i++) {
        assert_true(ui_field_handle(&field, KEY(UI_DOWN)));
    }
    assert_string_equal(field.text, "0");
    ui_field_handle(&field, SHIFT_KEY(UI_UP));
    assert_string_equal(field.text, "1");
}

static void scrolling_stays_within_the_rows(void **state) {
    (void)state;
    struct ui_scroll scroll = {.track = {0, 0, 10, 200}, .count = 100000, .page = 10};
    ui_scroll_by(&scroll, -5);
    assert_close(scroll.top, 0);
    ui_scroll_show(&scroll, 9);
    assert_close(scroll.top, 0);
    ui_scroll_show(&scroll, 10);
    assert_close(scroll.top, 1);
    ui_scroll_show(&scroll, 5000);
    assert_close(scroll.top, 4995);
    assert_true(ui_scroll_handle(&scroll, &(struct ui_event){.kind = UI_WHEEL, .notches = 2}));
    assert_close(scroll.top, 4989);
}

static void the_bar_drags_from_end_to_end(void **state) {
    (void)state;
    struct ui_scroll scroll = {.track = {0, 0, 10, 200}, .count = 100000, .page = 10};
    struct ui_point middle = {5, 100};
    struct ui_point below = {-50, 900};
    assert_false(ui_scroll_handle(&scroll, LEFT_BUTTON(UI_MOVE, middle)));
    assert_true(ui_scroll_handle(&scroll, LEFT_BUTTON(UI_PRESS, middle)));
    assert_close(scroll.top, 99990 / 2.0);
    assert_true(ui_scroll_handle(&scroll, LEFT_BUTTON(UI_RELEASE, below)));
    assert_close(scroll.top, 99990);
    assert_false(ui_scroll_handle(&scroll, LEFT_BUTTON(UI_MOVE, middle)));
}

static void labels_break_between_characters(void **state) {
    (void)state;
    double two = ui_label_width("éé", SIZE_MAX);
    assert_int_equal(ui_label_fit("éééé", two + 1), strlen("éé"));
    assert_string_equal(ui_label_tail("aaaéé", two + 1), "éé");
    assert_int_equal(ui_label_wrap("one two three", ui_label_width("one two th", SIZE_MAX)), 8);
    assert_int_equal(ui_label_wrap("éé", 0), strlen("é"));
}

static void what_cannot_be_drawn_is_spelt_out(void **state) {
    (void)state;
    assert_close(ui_label_width("\x1B", SIZE_MAX), ui_label_width("<U+001B>", SIZE_MAX));
    assert_close(ui_label_width("魚", SIZE_MAX), ui_label_width("<U+9B5A>", SIZE_MAX));
}

static void a_canvas_scales_points_and_clips(void **state) {
    (void)state;
    struct ui_canvas canvas = {0};
    CHECK(ui_canvas_reset(&canvas, 8, 8, 2), "out of memory");
    ui_canvas_clip(&canvas, (struct ui_rect){0, 0, 3, 100});
    ui_canvas_fill(&canvas, (struct ui_rect){1, -50, 100, 52}, 0, (struct ui_color){9, 9, 9, 255});
    for (int i = 0; i < 64; i++) {
        bool inside = i % 8 >= 2 && i % 8 < 6 && i / 8 < 4;
        assert_int_equal(canvas.pixels.items[i].alpha, inside ? 255 : 0);
    }
    ui_canvas_free(&canvas);
}

static void a_new_window_keeps_clear_of_the_scene(void **state) {
    (void)state;
    const struct ui_rect others[] = {{0, 0, 600, 600}, {612, 0, 400, 590}};
    const struct ui_point size = {480, 330};
    struct ui_point wide = ui_place(size, (struct ui_rect){0, 0, 1920, 1080}, others, 2, 1);
    assert_true(wide.x >= 1012 && wide.y == 0);
    struct ui_point tall = ui_place(size, (struct ui_rect){0, 0, 1280, 1024}, others, 2, 1);
    assert_true(tall.y >= 600 && tall.y + size.y <= 1024);
    struct ui_point small = ui_place(size, (struct ui_rect){0, 0, 1100, 620}, others, 2, 1);
    assert_true(small.x >= 600 && small.x + size.x <= 1100 && small.y + size.y <= 620);
}

int main(void) {
    text_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_keeps_its_last_number),
        cmocka_unit_test(a_field_edits_at_its_caret),
        cmocka_unit_test(a_full_field_takes_no_more),
        cmocka_unit_test(nudges_give_round_numbers),
        cmocka_unit_test(scrolling_stays_within_the_rows),
        cmocka_unit_test(the_bar_drags_from_end_to_end),
        cmocka_unit_test(labels_break_between_characters),
        cmocka_unit_test(what_cannot_be_drawn_is_spelt_out),
        cmocka_unit_test(a_canvas_scales_points_and_clips),
        cmocka_unit_test(a_new_window_keeps_clear_of_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
