/* Random picks against GL_SELECT. To stay away from edges, each is held between two selections: it
 * must have all that a slightly smaller one has, and nothing that a slightly larger one lacks. */
#include "tests/oracle/selection.h"
#include "tests/support/check.h"
#include "tests/support/fixture.h"
#include "tests/support/random.h"

#include <string.h>

enum {
    SIDE = 100,
    SCENES = 30,
    PICKS = 25
};

static const double MARGIN = 0.1; /* pixels */
static const double DEPTH_TOLERANCE = 2e-4;

/* Mesa 22 leaks a buffer for each selection. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): LeakSanitizer's name */
const char *__lsan_default_suppressions(void);

const char *__lsan_default_suppressions(void) {
    return "leak:_dri.so";
}

static size_t key_of(const char *path) {
    size_t key = 0;
    for (const char *step = strstr(path, "/i"); step != NULL; step = strstr(step + 1, "/i")) {
        key = key * SELECTION_BASE + (size_t)(step[2] - '0') + 1;
    }
    return key;
}

/* Our orthographic depths span the scene, and the oracle's span the camera's whole range. */
static double oracle_depth(const struct camera *camera, double depth) {
    const struct lens *lens = &camera->lens;
    double distance = lens->near + depth * (lens->far - lens->near);
    return lens->projection == PROJECT_ORTHOGRAPHIC
               ? (distance - MODEL_NEAR) / (MODEL_FAR - MODEL_NEAR)
               : depth;
}

static struct selection our_selection(scene_view *view, size_t count) {
    struct selection ours = {0};
    for (size_t i = 0; i < count; i++) {
        const scene_hit *hit = scene_hit_at(view, i);
        struct selected *leaf = &ours.leaves[key_of(scene_hit_path(view, i))];
        assert_false(leaf->hit);
        assert_true(i == 0 || scene_hit_at(view, i - 1)->near <= hit->near);
        *leaf = (struct selected){true, oracle_depth(view_camera(view), hit->near),
                                  oracle_depth(view_camera(view), hit->far)};
    }
    return ours;
}

/* Returns how many hits `part` has. */
static size_t assert_part_of(const struct selection *part, const struct selection *whole,
                             int seed) {
    size_t count = 0;
    for (size_t key = 0; key < SELECTION_KEYS; key++) {
        const struct selected *a = &part->leaves[key];
        const struct selected *b = &whole->leaves[key];
        CHECK(!a->hit || (b->hit && b->near - DEPTH_TOLERANCE <= a->near &&
                          a->far <= b->far + DEPTH_TOLERANCE),
              "scene %d, leaf %zu: %f..%f is not within %f..%f", seed, key, a->near, a->far,
              b->near, b->far);
        count += a->hit;
    }
    return count;
}

static struct window grown(struct window window, double by) {
    return (struct window){window.x - by, window.y - by, window.width + 2 * by,
                           window.height + 2 * by};
}

/* What is hit on all four sides of a point, with the depths that all four have. */
static struct selection select_all_round(const struct model *model, double x, double y) {
    struct selection common = {0};
    for (int i = 0; i < 4; i++) {
        struct window spot = {x + (i & 1 ? MARGIN : -MARGIN), y + (i & 2 ? MARGIN : -MARGIN), 0, 0};
        struct selection probe = selection_pick(model, SIDE, grown(spot, MARGIN / 4), false);
        for (size_t key = 0; key < SELECTION_KEYS; key++) {
            struct selected a = probe.leaves[key];
            struct selected b = i == 0 ? a : common.leaves[key];
            common.leaves[key] =
                (struct selected){a.hit && b.hit, fmax(a.near, b.near), fmin(a.far, b.far)};
        }
    }
    return common;
}

static size_t compare_pick(const struct model *model, scene_view *view, int seed,
                           struct random *random, bool by_ray) {
    int x = 30 + random_below(random, 40);
    int y = 30 + random_below(random, 40);
    int width = 1 + random_below(random, 20);
    int height = 1 + random_below(random, 20);
    size_t count = 0;
    assert_int_equal(by_ray ? scene_pick(view, x, y, &count)
                            : scene_pick_rectangle(view, x, y, width, height, &count),
                     SCENE_OK);
    struct window window =
        by_ray ? (struct window){x + 0.5, y + 0.5, 0, 0} : (struct window){x, y, width, height};
    struct selection ours = our_selection(view, count);
    struct selection larger = selection_pick(model, SIDE, grown(window, MARGIN), true);
    struct selection smaller = by_ray ? select_all_round(model, window.x, window.y)
                                      : selection_pick(model, SIDE, grown(window, -MARGIN), false);
    assert_part_of(&ours, &larger, seed);
    return assert_part_of(&smaller, &ours, seed);
}

static void compare_picks(bool by_ray) {
    size_t certain_hits = 0;
    for (int seed = 0; seed < SCENES; seed++) {
        struct model model = model_make(seed);
        struct random random = random_seeded(seed + SCENES);
        scene_view *view = model_open(&model, SIDE);
        for (int i = 0; i < PICKS; i++) {
            certain_hits += compare_pick(&model, view, seed, &random, by_ray);
        }
        fixture_close(view);
    }
    print_message("%zu hits confirmed\n", certain_hits);
    assert_true(certain_hits > SCENES * PICKS / 4);
}

static void rays_agree_with_the_selection_buffer(void **state) {
    (void)state;
    compare_picks(true);
}

static void rectangles_agree_with_the_selection_buffer(void **state) {
    (void)state;
    compare_picks(false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_agree_with_the_selection_buffer),
        cmocka_unit_test(rectangles_agree_with_the_selection_buffer),
    };
    if (!selection_open()) {
        fputs("cannot make an OpenGL compatibility context\n", stderr);
        return EXIT_FAILURE;
    }
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    selection_close();
    return failures;
}
