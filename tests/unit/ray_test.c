/* The nearest hit, any hit and all hits of rays in the world, against arithmetic and brute force.
 */
#include "runtime/pose/bvh.h"
#include "runtime/pose/mesh_bvh.h"
#include "runtime/pose/shape.h"
#include "tests/support/check.h"
#include "tests/support/crowd.h"
#include "tests/support/fixture.h"
#include "tests/support/leaves.h"
#include "tests/support/random.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#define SHAPES "(Sphere ball) (Include s \"square.obj\") (Include hill \"hill.obj\")\n"

static const vec3 AHEAD = {0, 0, -1};

static scene_view *prepared(scene_view *view) {
    assert_true(pose_build_bvhs(&view->pose, BVHS_FOR_ALL, NULL));
    assert_true(pose_build_mesh_bvhs(&view->pose, BVHS_FOR_ALL, NULL));
    return view;
}

static scene_view *open_scene(const char *text) {
    return prepared(fixture_view(text, (scene_view_options){0}));
}

static struct ray_query query_of(vec3 origin, vec3 direction, double t_min, double t_max) {
    return (struct ray_query){.ray = ray_make(origin, direction, t_min, t_max),
                              .max_nodes = LIMIT_DEFAULT_NODES};
}

static struct ray_hit nearest(scene_view *view, struct ray_query query) {
    struct ray_hit hit;
    assert_int_equal(ray_nearest(&view->pose, &query, &view->rays, &hit), SCENE_OK);
    return hit;
}

static bool any(scene_view *view, struct ray_query query) {
    bool found = false;
    assert_int_equal(ray_any(&view->pose, &query, &view->rays, &found), SCENE_OK);
    return found;
}

static const char *name_of(const scene_view *view, struct ray_hit hit) {
    CHECK(hit.frame != NULL, "the ray missed");
    return view->tables->strings + view->tables->instances[hit.frame->instance].name;
}

/* Where a ray crosses surfaces. */
struct crossings {
    size_t count;
    double t[4096];
};

static void add_t(struct crossings *crossings, double t) {
    CHECK(crossings->count < COUNT_OF(crossings->t), "there are too many crossings");
    size_t place = crossings->count++;
    for (; place > 0 && crossings->t[place - 1] > t; place--) {
        crossings->t[place] = crossings->t[place - 1];
    }
    crossings->t[place] = t;
}

static scene_status add_hit(const struct ray_hit *hit, void *crossings) {
    add_t(crossings, hit->t);
    return SCENE_OK;
}

/* In order of t, until the next call. */
static const struct crossings *all(scene_view *view, struct ray_query query) {
    static struct crossings crossings;
    crossings.count = 0;
    query.context = &crossings;
    assert_int_equal(ray_all(&view->pose, &query, &view->rays, add_hit), SCENE_OK);
    return &crossings;
}

/* ---- Arithmetic ---- */

static const char ROW[] =
    SHAPES "(G top (I far ball (T 0 0 -20)) (I egg ball (S 1 1 2) (T 0 0 -10))"
           "  (I wall s (T 0 0 -4)) (I gone s (lod 0)) (I back s (T 0 0 6)))"
           "(Render top)";

/* 0.6 from its axis, a unit sphere is 0.8 deep. The direction's length halves each t. */
static void the_three_queries_agree_with_arithmetic(void **state) {
    (void)state;
    static const double expected[] = {2, 4.2, 5.8, 9.6, 10.4};
    const vec3 origin = {0.6, 0, 0};
    const vec3 direction = {0, 0, -2};
    scene_view *view = open_scene(ROW);
    const struct crossings *crossings = all(view, query_of(origin, direction, 0, INFINITY));
    assert_int_equal(crossings->count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_close(crossings->t[i], expected[i]);
    }
    struct ray_hit hit = nearest(view, query_of(origin, direction, 5, INFINITY));
    assert_string_equal(name_of(view, hit), "egg");
    assert_close(hit.t, 5.8);
    assert_vec3(hit.point, 0.6, 0, -0.8);
    assert_vec3(mat4_point(&hit.frame->world, hit.point), 0.6, 0, -11.6);
    assert_close(nearest(view, query_of(origin, direction, -INFINITY, 0)).t, -3);
    assert_null(nearest(view, query_of(origin, direction, 11, INFINITY)).frame);
    assert_true(any(view, query_of(origin, direction, 2, 2)));
    assert_false(any(view, query_of(origin, direction, 2.1, 4.1)));
    fixture_close(view);
}

static bool is_on_a_sphere(const struct ray_hit *hit, void *context) {
    (void)context;
    return hit->frame->node->kind == FMT_SPHERE;
}

static void a_filter_lets_a_ray_pass(void **state) {
    (void)state;
    scene_view *view = open_scene(ROW);
    struct ray_query query = query_of((vec3){0.6, 0, 0}, AHEAD, 0, INFINITY);
    query.filter = is_on_a_sphere;
    assert_close(nearest(view, query).t, 8.4);
    assert_int_equal(all(view, query)->count, 4);
    query.ray.t_max = 8;
    assert_false(any(view, query));
    fixture_close(view);
}

static void of_equally_near_leaves_the_later_is_the_nearest(void **state) {
    (void)state;
    scene_view *view = open_scene(SHAPES "(G pair (I a s) (I b s) (I deep s (T 0 0 -9)))"
                                         "(G top (I first s) (I p pair)) (Render top)");
    struct ray_hit hit = nearest(view, query_of((vec3){0.5, 0.25, 1}, AHEAD, 0, INFINITY));
    assert_string_equal(name_of(view, hit), "b");
    fixture_close(view);
}

/* The last matrix has w = 2 - z/2, so it puts the ball's poles at z = 2/3 and z = -2/5. */
static void flattened_projected_and_boxed_things_are_hit(void **state) {
    (void)state;
    scene_view *view = open_scene(
        SHAPES "(G top (I disc hill (S 1 1 0) (T 10 0 0)) (I line hill (S 1 0 0) (T 20 0 0))"
               "  (I box ball (T 30 0 0) (lod 1))"
               "  (I bent ball (Xform 1 0 0 0  0 1 0 0  0 0 1 0  0 0 -0.5 2))) (Render top)");
    assert_close(nearest(view, query_of((vec3){7.1, 0.2, 3}, (vec3){1, 0, -1}, 0, 9)).t, 3);
    assert_false(any(view, query_of((vec3){20, 0, 3}, AHEAD, 0, 9)));
    struct ray_hit hit = nearest(view, query_of((vec3){30.9, 0.8, 3}, AHEAD, 0, 9));
    assert_int_equal(hit.kind, RAY_HIT_BOX);
    assert_close(hit.t, 2);
    const struct crossings *crossings = all(view, query_of((vec3){0, 0, 3}, AHEAD, 0, 9));
    assert_int_equal(crossings->count, 2);
    assert_close(crossings->t[0], 3 - 2.0 / 3);
    assert_close(crossings->t[1], 3.4);
    fixture_close(view);
}

/* A double resolves 1e-7 at a billion, and 1e-11 at 100,000. */
static void distant_and_huge_spheres_are_precise(void **state) {
    (void)state;
    scene_view *view = open_scene(SHAPES "(Sphere floor (radius 100000))"
                                         "(G top (I floor floor (T 0 -100000 0))"
                                         "  (I far ball (T 1e9 1e9 1e9))) (Render top)");
    for (int x = 0; x < 100; x++) {
        double drop = x * x / (1e5 + sqrt(1e10 - x * x));
        assert_close(nearest(view, query_of((vec3){x, 1, 0}, (vec3){0, -1, 0}, 0, 9)).t, 1 + drop);
        assert_false(any(view, query_of((vec3){x, 1e-9 - drop, 0}, (vec3){1, 1, 0}, 0, 9)));
    }
    const vec3 diagonal = {1, 1, 1};
    assert_within(nearest(view, query_of(diagonal, diagonal, 0, INFINITY)).t,
                  1e9 - 1 - sqrt(1. / 3), 1e-6);
    assert_within(nearest(view, query_of((vec3){1e9 + 0.6, 1e9, 1e9 + 5}, AHEAD, 0, 9)).t, 4.2,
                  1e-6);
    fixture_close(view);
}

/* In the row's frame the ray's direction overflows, so no box of its BVH can be ruled out. */
static void a_group_too_small_for_floats_is_searched_whole(void **state) {
    (void)state;
    scene_view *view =
        open_scene(SHAPES "(G row (For k 0 4 (I b ball (T {3k} 0 0) (S 1e-80 1e-80 1e-80))))"
                          "(G top (I row row (S 1e80 1e80 1e80))) (Render top)");
    const struct ray_query query = query_of((vec3){0, 0, 5}, AHEAD, 0, INFINITY);
    const struct crossings *crossings = all(view, query);
    assert_int_equal(crossings->count, 2);
    assert_close(crossings->t[1], 6);
    assert_close(nearest(view, query).t, 4);
    fixture_close(view);
}

/* Each ray is aimed at a corner or a side that triangles share. */
static void no_ray_slips_between_triangles(void **state) {
    (void)state;
    scene_view *view = open_scene(SHAPES "(G top (I h hill (S 3 .7 1.1) (R 33 1 2 3) (T 1e6 7 9)))"
                                         "(Render top)");
    mat4 world = leaf_at(view, 0, "top/h").world;
    struct random random = random_seeded(1);
    const double cell = 2.0 / FIXTURE_HILL_CELLS;
    for (int i = 0; i < 20000; i++) {
        double x = cell * (random_below(&random, FIXTURE_HILL_CELLS - 2) + 1) - 1;
        double y = cell * (random_below(&random, FIXTURE_HILL_CELLS - 2) + 1) - 1;
        double share = i % 2 == 0 ? 0 : random_between(&random, 0, 1);
        vec3 aim = {x + share * cell, y, 1 - x * x - y * y - share * cell * (2 * x + cell)};
        vec3 from = {random_between(&random, -2, 2), random_between(&random, -2, 2), 20};
        vec3 origin = mat4_point(&world, from);
        struct ray_query query = query_of(origin, vec3_sub(mat4_point(&world, aim), origin), 0, 2);
        assert_true(any(view, query) && all(view, query)->count > 0);
        assert_within(nearest(view, query).t, 1, 1e-6);
    }
    fixture_close(view);
}

/* ---- Brute force: every leaf, by its inverse matrix and the textbook's formulas ---- */

struct brute_force {
    const scene_view *view;
    vec3 origin, direction;
    double t_max;
    struct crossings crossings;
};

static void add_in_range(struct brute_force *brute, double t) {
    if (t >= 0 && t <= brute->t_max) {
        add_t(&brute->crossings, t);
    }
}

/* Möller and Trumbore's test. */
static void try_triangles(struct brute_force *brute, const struct shape_mesh *mesh, vec3 origin,
                          vec3 direction) {
    for (size_t i = 0; i < mesh->record->triangle_count; i++) {
        vec3 corner = shape_vertex(mesh, mesh->indices[3 * i]);
        vec3 first = vec3_sub(shape_vertex(mesh, mesh->indices[3 * i + 1]), corner);
        vec3 second = vec3_sub(shape_vertex(mesh, mesh->indices[3 * i + 2]), corner);
        vec3 p = vec3_cross(direction, second);
        vec3 q = vec3_cross(vec3_sub(origin, corner), first);
        double u = vec3_dot(vec3_sub(origin, corner), p) / vec3_dot(first, p);
        double v = vec3_dot(direction, q) / vec3_dot(first, p);
        if (u >= 0 && v >= 0 && u + v <= 1) {
            add_in_range(brute, vec3_dot(second, q) / vec3_dot(first, p));
        }
    }
}

static bool try_leaf(const scene_leaf *leaf, void *context) {
    struct brute_force *brute = context;
    const struct fmt_node *node = brute->view->tables->nodes;
    while (brute->view->tables->strings + node->name != leaf->element) {
        node++;
    }
    mat4 world;
    mat4 inverse;
    memcpy(&world, leaf->matrix, sizeof world);
    CHECK(mat4_invert_affine(&world, &inverse), "%s is singular", leaf->path);
    vec3 origin = mat4_point(&inverse, brute->origin);
    vec3 direction = mat4_direction(&inverse, brute->direction);
    if (node->kind == FMT_MESH) {
        struct shape_mesh mesh = shape_mesh(&brute->view->pose, node);
        try_triangles(brute, &mesh, origin, direction);
    } else if (node->kind == FMT_SPHERE) {
        double a = vec3_dot(direction, direction);
        double b = vec3_dot(origin, direction);
        double root = sqrt(b * b - a * (vec3_dot(origin, origin) - 1));
        add_in_range(brute, (-b - root) / a);
        add_in_range(brute, (-b + root) / a);
    }
    return true;
}

static vec3 random_point(struct random *random) {
    double x = random_between(random, -CROWD_REACH, CROWD_REACH);
    double y = random_between(random, -CROWD_REACH, CROWD_REACH);
    return (vec3){x, y, random_between(random, -CROWD_REACH, CROWD_REACH)};
}

/* Returns how many boxes the queries tested. */
static uint64_t compare_with_brute_force(scene_view *view) {
    static struct brute_force brute;
    struct random random = random_seeded(2);
    uint64_t boxes = 0;
    int misses = 0;
    for (int i = 0; i < 100; i++) {
        brute = (struct brute_force){.view = view, .t_max = i % 2 == 0 ? 0.7 : INFINITY};
        brute.origin = random_point(&random);
        brute.direction = random_point(&random);
        assert_int_equal(scene_visit_leaves(view, try_leaf, &brute), SCENE_OK);
        struct ray_query query = query_of(brute.origin, brute.direction, 0, brute.t_max);
        const struct crossings *found = all(view, query);
        boxes += view->rays.work.boxes;
        assert_int_equal(found->count, brute.crossings.count);
        for (size_t k = 0; k < found->count; k++) {
            assert_close(found->t[k], brute.crossings.t[k]);
        }
        assert_int_equal(any(view, query), found->count > 0);
        boxes += view->rays.work.boxes;
        struct ray_hit hit = nearest(view, query);
        boxes += view->rays.work.boxes;
        assert_true(found->count == 0 ? hit.frame == NULL : hit.frame && hit.t == found->t[0]);
        misses += found->count == 0;
    }
    assert_in_range(misses, 10, 70);
    return boxes;
}

static void queries_agree_with_brute_force_with_and_without_bvhs(void **state) {
    (void)state;
    const struct fmt_transformation shift = {.kind = FMT_TRANSLATE, .arguments = {5, 0, 0}};
    scene_view *view = crowd_open(1, 500, 1.5);
    for (int change = 0; change < 3; change++) {
        if (change == 2) {
            assert_true(edits_transform(&view->edits, fixture_element(view, "ball"), &shift));
            assert_true(edits_hide(&view->edits, fixture_element(view, "tetra"), true));
        }
        scene_evaluate(view, 3 * change);
        pose_enclose(&view->pose);
        uint64_t scanning = compare_with_brute_force(view);
        assert_true(compare_with_brute_force(prepared(view)) < scanning / 2);
    }
    fixture_close(view);
}

/* ---- Work ---- */

enum {
    LAYERS = 1000
};

/* Layers lie three units apart from z = 0 up, and are written out of order. */
static int height_of(int layer) {
    return 3 * (layer * 7 % LAYERS);
}

static void write_layers_as_instances(FILE *stream) {
    fputs(SHAPES "(Render g) (G g", stream);
    for (int i = 0; i < LAYERS; i++) {
        fprintf(stream, "(I i%d s (T 0 0 %d))", i, height_of(i));
    }
    fputs(")", stream);
}

static void write_layers_as_a_mesh(FILE *stream) {
    fprintf(stream, "mesh m\n%d\n", 3 * LAYERS);
    for (int i = 0; i < LAYERS; i++) {
        fprintf(stream, "-1 -1 %d\n2 -1 %d\n-1 2 %d\n", height_of(i), height_of(i), height_of(i));
    }
    fprintf(stream, "%d\n", LAYERS);
    for (int i = 0; i < LAYERS; i++) {
        fprintf(stream, "1 1 1 3 %d %d %d\n", 3 * i, 3 * i + 1, 3 * i + 2);
    }
    fputs("window w\nsize 9 9\nlookat 0 0 9 0 0 0\nperspective 30 1 20\nm\n", stream);
}

static scene_view *open_layers(bool as_one_mesh) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    (as_one_mesh ? write_layers_as_a_mesh : write_layers_as_instances)(stream);
    fclose(stream);
    scene_view *view = open_scene(text);
    free(text);
    return view;
}

static uint64_t work_done(const scene_view *view) {
    return view->rays.work.boxes + view->rays.work.primitives;
}

static void nearest_and_any_stop_early_from_either_end(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        scene_view *view = open_layers(i / 2);
        vec3 origin = {0.3, 0.1, i % 2 ? 3 * LAYERS : -3};
        struct ray_query query = query_of(origin, (vec3){0, 0, i % 2 ? -1 : 1}, 0, INFINITY);
        assert_int_equal(all(view, query)->count, LAYERS);
        assert_close(nearest(view, query).t, 3);
        assert_in_range(work_done(view), 1, LAYERS / 10);
        assert_true(any(view, query));
        assert_in_range(work_done(view), 1, LAYERS / 20);
        query.ray.t_max = 7;
        assert_int_equal(all(view, query)->count, 2);
        assert_in_range(work_done(view), 1, LAYERS / 10);
        fixture_close(view);
    }
}

/* Each level holds the one before twice, the second copy moved by `step` times its level. */
static scene_view *open_doubled(int step) {
    char text[4096] = SHAPES "(G g0 (I s s)) (Render g50)";
    for (int level = 1; level <= 50; level++) {
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "(G g%d (I a g%d) (I b g%d (T 0 0 %d)))", level,
                 level - 1, level - 1, step * level);
    }
    return open_scene(text);
}

static void nothing_is_expanded_and_endless_work_is_refused(void **state) {
    (void)state;
    struct ray_query query = query_of((vec3){0.3, 0.1, 1}, AHEAD, 0, INFINITY);
    query.max_nodes = 1000;
    scene_view *view = open_doubled(-1);
    assert_close(nearest(view, query).t, 1);
    assert_int_equal(view->rays.work.primitives, 2);
    assert_int_equal(ray_all(&view->pose, &query, &view->rays, NULL), SCENE_ERROR_NODES);
    fixture_close(view);

    struct ray_hit hit;
    view = open_doubled(0);
    assert_true(any(view, query));
    assert_int_equal(ray_nearest(&view->pose, &query, &view->rays, &hit), SCENE_ERROR_NODES);
    assert_null(hit.frame);
    fixture_close(view);
}

/* ---- Threads ---- */

struct caster {
    const scene_view *view;
    int seed;
    double digest; /* of every answer */
};

static scene_status add_to_digest(const struct ray_hit *hit, void *digest) {
    *(double *)digest += hit->t * hit->frame->instance;
    return SCENE_OK;
}

static void *cast_rays(void *context) {
    struct caster *caster = context;
    const struct pose *pose = &caster->view->pose;
    struct random random = random_seeded(caster->seed);
    struct ray_scratch scratch;
    bool ready = ray_scratch_init(&scratch, &caster->view->file->contents);
    for (int i = 0; ready && i < 10000; i++) {
        vec3 origin = random_point(&random);
        struct ray_query query = query_of(origin, random_point(&random), 0, INFINITY);
        struct ray_hit hit;
        bool found = false;
        query.context = &caster->digest;
        ray_all(pose, &query, &scratch, add_to_digest);
        ray_any(pose, &query, &scratch, &found);
        ray_nearest(pose, &query, &scratch, &hit);
        if (found && hit.frame != NULL) {
            add_to_digest(&hit, &caster->digest);
        }
    }
    ray_scratch_free(&scratch);
    return NULL;
}

static void two_threads_cast_at_one_pose_as_each_would_alone(void **state) {
    (void)state;
    scene_view *view = prepared(crowd_open(1, 500, 1.5));
    struct caster alone[] = {{view, 1, 0}, {view, 2, 0}};
    struct caster together[] = {alone[0], alone[1]};
    cast_rays(&alone[0]);
    cast_rays(&alone[1]);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, cast_rays, &together[0]), 0);
    cast_rays(&together[1]);
    pthread_join(thread, NULL);
    assert_true(alone[0].digest != alone[1].digest);
    assert_true(together[0].digest == alone[0].digest && together[1].digest == alone[1].digest);
    fixture_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_three_queries_agree_with_arithmetic),
        cmocka_unit_test(a_filter_lets_a_ray_pass),
        cmocka_unit_test(of_equally_near_leaves_the_later_is_the_nearest),
        cmocka_unit_test(flattened_projected_and_boxed_things_are_hit),
        cmocka_unit_test(distant_and_huge_spheres_are_precise),
        cmocka_unit_test(a_group_too_small_for_floats_is_searched_whole),
        cmocka_unit_test(no_ray_slips_between_triangles),
        cmocka_unit_test(queries_agree_with_brute_force_with_and_without_bvhs),
        cmocka_unit_test(nearest_and_any_stop_early_from_either_end),
        cmocka_unit_test(nothing_is_expanded_and_endless_work_is_refused),
        cmocka_unit_test(two_threads_cast_at_one_pose_as_each_would_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
