/* Streams of rays, against arithmetic and against the same rays cast alone. */
#include "runtime/pose/bvh.h"
#include "runtime/stream/state.h"
#include "tests/support/check.h"
#include "tests/support/fixture.h"
#include "tests/support/random.h"

#include <stdio.h>

struct casting {
    scene_view *view;
    struct stream *stream;
    struct stream_target target;
    struct stream_ray rays[STREAM_RAYS];
    struct stream_hit hits[STREAM_RAYS];
};

static void open_scene(struct casting *casting, const char *text) {
    *casting = (struct casting){.view = fixture_view(text, (scene_view_options){0}),
                                .stream = stream_create()};
    assert_non_null(casting->stream);
    assert_true(pose_build_bvhs(&casting->view->pose, BVHS_FOR_ALL, NULL));
    assert_true(pose_build_mesh_bvhs(&casting->view->pose, BVHS_FOR_ALL, NULL));
    casting->target = stream_target_of(&casting->view->pose);
}

static void close_scene(struct casting *casting) {
    free(casting->stream);
    fixture_close(casting->view);
}

static void cast(struct casting *casting, struct stream_query query) {
    query.rays = casting->rays;
    stream_cast(casting->stream, &casting->target, &query, casting->hits);
}

/* ---- Arithmetic ---- */

#define ROW                                                              \
    "(Sphere ball) (Include s \"square.obj\")"                           \
    "(G row (I a ball) (I b ball (T 0 0 -5)) (I c ball (S 2) (T 5 0 0))" \
    "  (I twin ball (T 10 0 0)) (I again ball (T 10 0 0)) (I wall s (T 15 0 0)))"

static struct stream_ray down_from(double x, double t_min, double t_max) {
    return (struct stream_ray){{x, 0, 10}, t_min, {0, 0, -1}, t_max};
}

/* 0.6 from its axis, a unit sphere is 0.8 deep. */
static void a_stream_answers_what_is_plain_and_defers_the_rest(void **state) {
    (void)state;
    const struct {
        struct stream_ray ray;
        enum stream_outcome nearest, any;
        double t;
    } cases[] = {
        {down_from(0.6, 0, INFINITY), STREAM_HIT, STREAM_HIT, 9.2},
        {down_from(0.6, 10, INFINITY), STREAM_HIT, STREAM_HIT, 10.8},
        {down_from(0.6, 11, INFINITY), STREAM_HIT, STREAM_HIT, 14.2},
        {down_from(0.6, 9.3, 10.7), STREAM_MISS, STREAM_MISS, 0},
        {down_from(0.6, 16, INFINITY), STREAM_MISS, STREAM_MISS, 0},
        {down_from(6.2, -INFINITY, INFINITY), STREAM_HIT, STREAM_HIT, 8.4},
        {down_from(2, 0, INFINITY), STREAM_MISS, STREAM_MISS, 0},
        {down_from(10, 0, INFINITY), STREAM_DEFERRED, STREAM_HIT, 0},      /* two in one place */
        {down_from(15, 0, INFINITY), STREAM_DEFERRED, STREAM_DEFERRED, 0}, /* no ball */
        {down_from(1e25, 0, INFINITY), STREAM_DEFERRED, STREAM_DEFERRED, 0}};
    struct casting casting;
    open_scene(&casting, ROW "(Render row)");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        casting.rays[i] = cases[i].ray;
    }
    for (int any = 0; any < 2; any++) {
        cast(&casting, (struct stream_query){.count = COUNT_OF(cases), .any = any});
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            CHECK(casting.hits[i].outcome == (any ? cases[i].any : cases[i].nearest), "case %zu",
                  i);
            if (!any && cases[i].nearest == STREAM_HIT) {
                assert_close(casting.hits[i].t, cases[i].t);
            }
        }
    }
    close_scene(&casting);
}

static enum stream_outcome sum_ts(const struct stream_crossing *crossing, void *sum) {
    *(double *)sum += crossing->t;
    return STREAM_MISS;
}

static void a_filter_is_given_each_crossing_once(void **state) {
    (void)state;
    struct casting casting;
    double sum = 0;
    open_scene(&casting, ROW "(Render row)");
    casting.rays[0] = down_from(0.6, 10, INFINITY);
    cast(&casting, (struct stream_query){.count = 1, .filter = sum_ts, .context = &sum});
    assert_int_equal(casting.hits[0].outcome, STREAM_MISS);
    assert_close(sum, 10.8 + 14.2 + 15.8);
    close_scene(&casting);
}

/* Each of 20,000 nested spheres has a box that the ray meets, and none is crossed in its range. */
static void endless_work_and_uneven_scaling_are_deferred(void **state) {
    (void)state;
    static const char *const scenes[] = {
        "(Sphere ball) (G g (For i 1 20000 (I s ball (S {100 + i})))) (Render g)",
        ROW "(G top (I row row (S 1 1 100))) (Render top)"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        struct casting casting;
        open_scene(&casting, scenes[i]);
        casting.rays[0] = down_from(0, 0, 1);
        cast(&casting, (struct stream_query){.count = 1});
        assert_int_equal(casting.hits[0].outcome, STREAM_DEFERRED);
        close_scene(&casting);
    }
}

/* ---- Against lone rays ---- */

static vec3 random_point(struct random *random, double reach) {
    return (vec3){random_between(random, -reach, reach), random_between(random, -reach, reach),
                  random_between(random, -reach, reach)};
}

/* Gives 1 for a hit. */
static int compare_ray(struct casting *casting, size_t i, bool any) {
    const struct stream_ray *ray = &casting->rays[i];
    scene_view *view = casting->view;
    const struct ray_query query = {ray_make(ray->origin, ray->direction, ray->t_min, ray->t_max),
                                    LIMIT_DEFAULT_NODES, .frameless = true};
    struct ray_hit alone;
    struct ray_hit hit;
    assert_int_equal(ray_nearest(&view->pose, &query, &view->rays, &alone), SCENE_OK);
    assert_int_equal(casting->hits[i].outcome, alone.path == NULL ? STREAM_MISS : STREAM_HIT);
    if (alone.path != NULL && !any) {
        stream_complete_hit(&casting->target, &casting->hits[i], &query.ray, &view->rays, &hit);
        assert_int_equal(hit.depth, alone.depth);
        assert_memory_equal(hit.path, alone.path, (hit.depth + 1) * sizeof *hit.path);
        assert_int_equal(hit.triangle, alone.triangle);
        assert_close(hit.t, alone.t);
        assert_close(hit.u, alone.u);
        assert_vec3(hit.point, alone.point.x, alone.point.y, alone.point.z);
    }
    return alone.path != NULL;
}

static void compare_scene(const char *text, double reach) {
    struct casting casting;
    struct random random = random_seeded(1);
    open_scene(&casting, text);
    const bool has_avx2 = casting.stream->has_avx2;
    int hits = 0;
    int rays = 0;
    for (size_t count = 1; count <= STREAM_RAYS; count += 17) {
        for (size_t i = 0; i < count; i++) {
            vec3 origin = random_point(&random, 2 * reach);
            vec3 direction = vec3_sub(random_point(&random, reach), origin);
            direction.y = i % 5 == 0 ? -0.0 : direction.y;
            casting.rays[i] = (struct stream_ray){origin, (double)(i % 3), vec3_unit(direction),
                                                  i % 2 == 0 ? INFINITY : 2 * reach};
        }
        for (int kind = 0; kind < 4; kind++) {
            casting.stream->has_avx2 = has_avx2 && kind < 2;
            cast(&casting, (struct stream_query){.count = count, .any = kind % 2});
            for (size_t i = 0; i < count; i++, rays++) {
                hits += compare_ray(&casting, i, kind % 2);
            }
        }
    }
    CHECK(hits > rays / 20 && hits < rays - rays / 20, "%d of %d rays hit", hits, rays);
    close_scene(&casting);
}

static void streams_agree_with_lone_rays_wherever_the_scene_is_placed(void **state) {
    (void)state;
    static const char *const shapes[] = {
        "(Sphere ball) (G it (For i 1 700 (I s ball (S {0.5 + 0.4 sin(i)})"
        "  (T {9 sin(i i)} {9 sin(3 i i + 1)} {9 sin(7 i i + 2)}))))",
        "(Torus it (radius 6 2.5))"};
    static const char *const placements[] = {"", "(R 40 1 2 3) (S 1.2 -1 0.9) (T 1 2 -1)"};
    for (size_t i = 0; i < COUNT_OF(shapes) * COUNT_OF(placements); i++) {
        char text[512];
        snprintf(text, sizeof text, "%s (G top (I it it %s)) (Render top)", shapes[i / 2],
                 placements[i % 2]);
        compare_scene(text, 9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stream_answers_what_is_plain_and_defers_the_rest),
        cmocka_unit_test(a_filter_is_given_each_crossing_once),
        cmocka_unit_test(endless_work_and_uneven_scaling_are_deferred),
        cmocka_unit_test(streams_agree_with_lone_rays_wherever_the_scene_is_placed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
