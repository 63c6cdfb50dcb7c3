/* The window's clock. */
#include "player/window/playhead.h"
#include "tests/support/check.h"

static void thirty_frames_pass_in_a_second(void **state) {
    (void)state;
    struct playhead playhead = {0};
    playhead_seek(&playhead, 10.75, 100);
    assert_close(playhead_frame(&playhead, 100.03), 10);
    assert_close(playhead_frame(&playhead, 100.04), 11);
    assert_close(playhead_frame(&playhead, 101), 40);
    assert_close(playhead_frame(&playhead, 100 + 86400), 10 + 30 * 86400);
}

static void waking_at_each_tick_shows_each_frame_once(void **state) {
    (void)state;
    double now = 12345.678;
    struct playhead playhead = {.since = now};
    for (int frame = 1; frame <= 100000; frame++) {
        now = playhead_next_tick(&playhead, now);
        assert_close(playhead_frame(&playhead, now), frame);
    }
}

static void a_pause_takes_no_frames_but_still_ticks(void **state) {
    (void)state;
    struct playhead playhead = {0};
    playhead_pause(&playhead, true, 2);
    assert_close(playhead_frame(&playhead, 50), 60);
    assert_close(playhead_next_tick(&playhead, 50), 50 + 1.0 / 30);
    playhead_pause(&playhead, false, 50);
    assert_close(playhead_frame(&playhead, 51), 90);
}

static void a_step_pauses_and_stops_at_the_start(void **state) {
    (void)state;
    struct playhead playhead = {0};
    playhead_step(&playhead, -1, 1);
    assert_close(playhead_frame(&playhead, 9), 29);
    playhead_step(&playhead, -40, 9);
    assert_close(playhead_frame(&playhead, 9), 0);
    playhead_seek(&playhead, -5, 9);
    playhead_step(&playhead, 1, 9);
    assert_close(playhead_frame(&playhead, 20), -4);
}

static void a_loop_goes_round_both_ways(void **state) {
    (void)state;
    struct playhead playhead = {0};
    playhead_set_loop(&playhead, true, 10, 29, 0);
    assert_close(playhead_frame(&playhead, 0), 10);
    assert_close(playhead_frame(&playhead, 19.0 / 30), 29);
    assert_close(playhead_frame(&playhead, 20.0 / 30), 10);
    assert_close(playhead_frame(&playhead, 3), 10 + 90 % 20);
    playhead_step(&playhead, -1, 2);
    assert_close(playhead_frame(&playhead, 9), 29);
    playhead_step(&playhead, 1, 9);
    assert_close(playhead_frame(&playhead, 9), 10);
}

static void a_new_loop_keeps_the_frame_if_it_has_it(void **state) {
    (void)state;
    struct playhead playhead = {0};
    playhead_set_loop(&playhead, true, 0, 19, 0);
    playhead_set_loop(&playhead, true, 5, 99, 1);
    assert_close(playhead_frame(&playhead, 1), 10);
    playhead_set_loop(&playhead, true, -9, -5, 1);
    assert_close(playhead_frame(&playhead, 1), -9);
    playhead_set_loop(&playhead, false, 0, 99, 1);
    assert_close(playhead_frame(&playhead, 11), 291);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thirty_frames_pass_in_a_second),
        cmocka_unit_test(waking_at_each_tick_shows_each_frame_once),
        cmocka_unit_test(a_pause_takes_no_frames_but_still_ticks),
        cmocka_unit_test(a_step_pauses_and_stops_at_the_start),
        cmocka_unit_test(a_loop_goes_round_both_ways),
        cmocka_unit_test(a_new_loop_keeps_the_frame_if_it_has_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
