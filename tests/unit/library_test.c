/* The promises of scene.h about files, arguments and threads. */
#include "format/limits.h"
#include "tests/support/check.h"
#include "tests/support/fixture.h"
#include "tests/support/model.h"

#include <pthread.h>
#include <string.h>
#include <unistd.h>

enum {
    SIDE = 40
};

static void assert_refused(const char *path, scene_status status, const char *cause) {
    scene_error error;
    assert_null(scene_open(path, &error));
    assert_null(scene_open(path, NULL));
    assert_int_equal(error.status, status);
    CHECK(strstr(error.message, cause) != NULL, "%s: %s", path, error.message);
}

static void what_cannot_be_a_scene_is_refused_with_the_cause(void **state) {
    (void)state;
    char path[] = P_tmpdir "/scene-XXXXXX";
    int descriptor = mkstemp(path);
    assert_refused(path, SCENE_ERROR_FORMAT, "empty");
    assert_int_equal(ftruncate(descriptor, LIMIT_FILE_BYTES), 0);
    assert_refused(path, SCENE_ERROR_FORMAT, "not a compiled scene");
    assert_int_equal(ftruncate(descriptor, LIMIT_FILE_BYTES + 1L), 0);
    assert_refused(path, SCENE_ERROR_FORMAT, "too large");
    close(descriptor);
    unlink(path);
    assert_refused(path, SCENE_ERROR_SYSTEM, "No such file");
    assert_refused(P_tmpdir, SCENE_ERROR_SYSTEM, "folder");
    assert_refused("/dev/zero", SCENE_ERROR_SYSTEM, "not a regular file");
    assert_null(scene_open_buffer(NULL, 0, NULL));
    scene_close(NULL);
}

static void a_picture_has_a_greatest_size(void **state) {
    (void)state;
    scene_view *largest = fixture_view("(Sphere s) (Render s)",
                                       (scene_view_options){LIMIT_PICTURE_SIDE, 1, 0, false});
    const scene_view_options wrong[] = {{.width = LIMIT_PICTURE_SIDE + 1}, {.height = -1}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        scene_view *view = largest;
        assert_int_equal(scene_view_create(largest->file, &wrong[i], &view), SCENE_ERROR_ARGUMENT);
        assert_null(view);
        scene_view_destroy(view);
    }
    assert_string_equal(scene_status_text((scene_status)99), "unknown status");
    fixture_close(largest);
}

struct player {
    const scene_file *file;
    double speed;
    double digest; /* of every hit's depth and path */
};

static void *play(void *context) {
    struct player *player = context;
    scene_view *view = NULL;
    scene_view_create(player->file, &(scene_view_options){.width = SIDE, .height = SIDE}, &view);
    for (int frame = 0; frame < 200; frame++) {
        size_t count = 0;
        scene_evaluate(view, player->speed * frame);
        scene_pick_rectangle(view, 0, 0, SIDE, SIDE, &count);
        for (size_t i = 0; i < count; i++) {
            player->digest += scene_hit_at(view, i)->near * (double)strlen(scene_hit_path(view, i));
        }
    }
    scene_view_destroy(view);
    return NULL;
}

static void two_threads_play_one_file_as_each_would_alone(void **state) {
    (void)state;
    struct model model = model_make(MODEL_PERSPECTIVE);
    scene_view *view = model_open(&model, SIDE);
    struct player alone[] = {{view->file, 0.01, 0}, {view->file, 0.05, 0}};
    struct player together[] = {alone[0], alone[1]};
    play(&alone[0]);
    play(&alone[1]);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, play, &together[0]), 0);
    play(&together[1]);
    pthread_join(thread, NULL);
    assert_true(alone[0].digest != alone[1].digest);
    assert_true(together[0].digest == alone[0].digest && together[1].digest == alone[1].digest);
    fixture_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_cannot_be_a_scene_is_refused_with_the_cause),
        cmocka_unit_test(a_picture_has_a_greatest_size),
        cmocka_unit_test(two_threads_play_one_file_as_each_would_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
