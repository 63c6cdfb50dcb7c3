/* Compounds in walks, boxes and picks, and those that face the viewer. The scenes are ordinary ones
 * in which the group `tag` is then made a compound, so that its parts are shapes we know exactly.
 */
#include "tests/support/check.h"
#include "tests/support/fixture.h"
#include "tests/support/leaves.h"
#include "tests/support/packing.h"
#include "tests/support/random.h"

#include <string.h>

enum {
    SIDE = 200,
    MOST_NODES = 16,
    TEXT_BYTES = 4096
};

/* A rectangle from 0 0 to 4 2, in two parts. */
#define TAG                         \
    "(Include part \"square.obj\")" \
    "(G tag (I left part (T 1 1)) (I right part (T 3 1)))"

/* It sees -10..10 at the origin. */
#define EYE "(Camera eye (perspective 0) (l -10) (r 10) (b -10) (t 10) (n 1) (f 999))"

static scene_view *open_with(uint32_t flags, const char *text, uint64_t max_nodes) {
    scene_view *plain = fixture_view(text, (scene_view_options){0});
    struct fmt_tables tables = *plain->tables;
    struct fmt_node_extension extensions[MOST_NODES];
    CHECK(tables.nodes_count <= MOST_NODES, "the scene is too large");
    for (uint32_t i = 0; i < tables.nodes_count; i++) {
        const char *name = element_name(&tables, i);
        extensions[i] = FMT_PLAIN_NODE;
        extensions[i].flags |= strcmp(name, "tag") == 0 ? FMT_NODE_COMPOUND | flags : 0;
        extensions[i].flags |= strncmp(name, "part", 4) == 0 ? FMT_NODE_PART : 0;
    }
    tables.node_extensions = extensions;
    tables.node_extensions_count = tables.nodes_count;
    struct image image = pack(&tables, false);
    scene_view *view = fixture_open((struct fixture_binary){image.bytes, image.size},
                                    (scene_view_options){SIDE, SIDE, max_nodes, true});
    free(image.bytes);
    fixture_close(plain);
    return view;
}

static scene_view *open_facing(const char *text) {
    return open_with(FMT_NODE_FACING, text, 0);
}

/* The box, in pixels, round the square parts or the boxes that a visit gives. */
struct drawn {
    struct box pixels;
    size_t count, repeats;
};

static scene_status note(const struct drawable *drawable, void *context) {
    struct drawn *drawn = context;
    for (unsigned corner = 0; corner < 8; corner++) {
        vec3 at = mat4_point(&drawable->clip, box_corner(&drawable->frame->state->box, corner));
        box_add_point(&drawn->pixels, (vec3){(1 + at.x) * SIDE / 2, (1 - at.y) * SIDE / 2, at.z});
    }
    drawn->count++;
    drawn->repeats += drawable->repeat;
    return SCENE_OK;
}

static struct drawn draw(scene_view *view) {
    struct drawn drawn = {.pixels = box_empty()};
    assert_int_equal(view_visit_drawables(view, view_camera(view), NULL, note, &drawn), SCENE_OK);
    return drawn;
}

static void assert_covers(struct drawn drawn, double x, double y, double width, double height) {
    assert_within(drawn.pixels.min.x, x, 1e-6);
    assert_within(drawn.pixels.max.x, x + width, 1e-6);
    assert_within(drawn.pixels.min.y, y, 1e-6);
    assert_within(drawn.pixels.max.y, y + height, 1e-6);
    assert_close(drawn.pixels.min.z, drawn.pixels.max.z);
}

static size_t hits_in(scene_view *view, int x, int y) {
    size_t by_rectangle = 0;
    size_t by_ray = 0;
    assert_int_equal(scene_pick_rectangle(view, x, y, 1, 1, &by_rectangle), SCENE_OK);
    assert_int_equal(scene_pick(view, x, y, &by_ray), SCENE_OK);
    assert_int_equal(by_ray, by_rectangle);
    return by_ray;
}

/* The tag stands on the picture's centre, so high and twice as wide, to draw, pick and highlight.
 */
static void assert_upright(const char *text, int height) {
    scene_view *view = open_facing(text);
    const int middle = SIDE / 2;
    assert_covers(draw(view), middle, middle - height, 2 * height, height);
    assert_int_equal(hits_in(view, middle + 2 * height + 1, middle - 2), 0);
    assert_int_equal(hits_in(view, middle + 1, middle - height - 2), 0);
    assert_int_equal(hits_in(view, middle - 2, middle + 1), 0);
    assert_int_equal(hits_in(view, middle + 2 * height - 2, middle - height + 2), 1);
    struct drawn lit = {.pixels = box_empty()};
    assert_int_equal(view_visit_hit(view, view_camera(view), 0, note, &lit), SCENE_OK);
    assert_covers(lit, middle, middle - height, 2 * height, height);
    fixture_close(view);
}

static void a_facing_leaf_is_upright_from_any_side_and_under_any_turn(void **state) {
    (void)state;
    assert_upright(TAG EYE "(G top (I tag (R 70 1 2 3))"
                           "  (I eye (T 0 0 50) (R 25 0 0 1) (R 130 3 1 0))) (Render top)",
                   20);
    assert_upright(TAG "(Camera eye (l -1) (r 1) (b -1) (t 1) (n 5))"
                       "(G top (I tag (S -1 1 1)) (I eye (T 0 0 50) (R 200 1 1 0))) (Render top)",
                   20);
    assert_upright(TAG "(Camera eye (l 1) (r -1) (b -1) (t 1) (n 5))"
                       "(G top (I tag) (I eye (T 0 0 50))) (Render top)",
                   20);
    assert_upright(TAG "(G top (I tag (R 140))) (Render top)", 10);
    assert_upright(TAG "(Render tag)", 10);
}

static void its_size_keeps_the_area_that_its_matrix_gives(void **state) {
    (void)state;
    assert_upright(TAG "(G top (I tag (S 2 2) (R 30))) (Render top)", 20);
    assert_upright(TAG "(G top (I tag (S 9 1) (R 30))) (Render top)", 30);
    assert_upright(TAG EYE "(G top (I tag (S 2)) (I eye (T 0 0 50) (R 90 0 1 0))) (Render top)",
                   40);
    assert_upright(TAG EYE
                   "(G flat (I tag))"
                   "(G top (I flat (S 2 2 0)) (I eye (T 0 0 50) (R 90 0 1 0))) (Render top)",
                   40);
}

static void a_list_gives_its_matrix_without_the_turn(void **state) {
    (void)state;
    scene_view *view = open_facing(TAG "(G top (I tag (R 90) (T 5 0))) (Render top)");
    assert_vec3(leaf_point(view, 0, "top/tag", (vec3){1, 0, 0}), 5, 1, 0);
    fixture_close(view);
}

static void a_fit_frames_it_as_it_is_turned(void **state) {
    (void)state;
    scene_view *view = open_facing(TAG EYE "(G top (I tag (R 90 0 1 0) (T 7 8 9))"
                                           "  (I eye (T 0 0 50) (R 40 1 1 1))) (Render top)");
    navigate_fit(view, 0, 0);
    assert_covers(draw(view), 0.03 * SIDE, 0.265 * SIDE, 0.94 * SIDE, 0.47 * SIDE);
    fixture_close(view);
}

/* ---- Hulls ---- */

struct containment {
    struct random *random;
    bool flat;
    size_t tests;
};

/* How far a hull in that frame reaches along a direction of the world. */
static double reach_of(const struct hull *hull, const struct walk_frame *frame, vec3 direction) {
    vec4 plane = vec4_times((vec4){direction.x, direction.y, direction.z, 0}, &frame->world);
    return vec4_at(plane, hull->center) + hull_reach(hull, vec4_xyz(plane));
}

static scene_status check_ancestors(const struct drawable *drawable, void *context) {
    struct containment *check = context;
    const struct walk_frame *part = drawable->frame;
    for (const struct walk_frame *above = part - part->depth; above < part; above++) {
        struct hull box = hull_of_box(&above->state->box);
        assert_true(hull_is_bounded(&above->state->hull));
        for (int i = 0; i < 50; i++, check->tests++) {
            vec3 direction = {random_between(check->random, -1, 1),
                              random_between(check->random, -1, 1),
                              check->flat ? 0 : random_between(check->random, -1, 1)};
            double reach = reach_of(&part->state->hull, part, direction) - 1e-9;
            assert_true(reach <= reach_of(&above->state->hull, above, direction));
            assert_true(reach <= reach_of(&box, above, direction));
        }
    }
    return SCENE_OK;
}

/* Only the top instances move, so what is below them is still while its hulls must change. */
static void write_nest(char text[TEXT_BYTES], struct random *random, bool flat) {
    static const char *const groups[] = {"tag", "low", "high", "top"};
    FILE *stream = fmemopen(text, TEXT_BYTES, "w");
    CHECK(stream != NULL, "out of memory");
    fputs(flat ? TAG "(Scene (view flat) (extent 9999))" : TAG, stream);
    for (size_t level = 1; level < COUNT_OF(groups); level++) {
        fprintf(stream, "(G %s", groups[level]);
        for (int child = 0; child < 2; child++) {
            double scale[3];
            for (size_t i = 0; i < 3; i++) {
                scale[i] = exp(random_between(random, -1, 1));
            }
            bool tilts = !flat || random_one_in(random, 8);
            fprintf(stream, " (I i%d %s (S {%f + %d t} %f %f) (R %f %s) (T %d 1))", child,
                    groups[level - 1], scale[0], level == 3, scale[1], scale[2],
                    random_between(random, 0, 360), tilts ? "1 2 3" : "", child);
        }
        fputs(")", stream);
    }
    fputs("(Render top)", stream);
    fclose(stream);
}

static void its_ancestors_hold_every_turn_under_uneven_scale(void **state) {
    (void)state;
    for (int seed = 0; seed < 100; seed++) {
        struct random random = random_seeded(seed);
        struct containment check = {&random, seed % 2 == 0, 0};
        char text[TEXT_BYTES];
        write_nest(text, &random, check.flat);
        scene_view *view = open_facing(text);
        for (int t = 0; t < 30; t += 10) {
            scene_evaluate(view, t);
            navigate_orbit(view, random_between(&random, 0, 360), random_between(&random, 0, 360));
            view_visit_drawables(view, view_camera(view), NULL, check_ancestors, &check);
        }
        assert_true(check.tests > 0);
        fixture_close(view);
    }
}

/* The pixels at the middles of the parts that are a few pixels wide. */
struct middles {
    size_t count;
    vec3 pixels[16];
};

static scene_status note_middle(const struct drawable *drawable, void *context) {
    struct middles *middles = context;
    struct drawn drawn = {.pixels = box_empty()};
    note(drawable, &drawn);
    if (box_half(&drawn.pixels).x > 2) {
        middles->pixels[middles->count++] = box_center(&drawn.pixels);
    }
    return SCENE_OK;
}

static void no_hull_keeps_a_pick_from_it(void **state) {
    (void)state;
    size_t picks = 0;
    for (int seed = 0; seed < 100; seed++) {
        struct random random = random_seeded(seed);
        struct middles middles = {0};
        char text[TEXT_BYTES];
        write_nest(text, &random, seed % 2 == 0);
        scene_view *view = open_facing(text);
        scene_evaluate(view, 3);
        navigate_orbit(view, random_between(&random, 0, 360), random_between(&random, 0, 360));
        navigate_fit(view, 3, 3);
        view_visit_drawables(view, view_camera(view), NULL, note_middle, &middles);
        for (size_t i = 0; i < middles.count; i++, picks++) {
            size_t count = 0;
            scene_pick(view, (int)middles.pixels[i].x, (int)middles.pixels[i].y, &count);
            assert_true(count > 0);
        }
        fixture_close(view);
    }
    assert_true(picks > 1000);
}

/* ---- Any compound ---- */

static void its_box_touches_parts_that_are_turned(void **state) {
    (void)state;
    scene_view *view = open_with(0,
                                 "(Include part \"tetra.obj\") (Sphere part2)"
                                 "(G tag (I a part (R 45)) (I b part2 (S 2 1 1) (R 45) (T 0 -9 0))"
                                 "  (I c part (R 45) (T 9 0 0)) (I d part (T 0 99 0) (lod 0)))"
                                 "(Render tag)",
                                 0);
    pose_enclose(&view->pose);
    assert_vec3(pose_root(&view->pose)->box.min, -sqrt(2.5), -9 - sqrt(2.5), -1);
    assert_vec3(pose_root(&view->pose)->box.max, 9 + sqrt(0.5), sqrt(0.5), 1);
    fixture_close(view);
}

static void it_has_one_level_box_and_one_box_at_lod_1(void **state) {
    (void)state;
    scene_view *view = open_with(0, TAG "(G top (I tag (lod {3 - 2t}))) (Render top)", 0);
    struct drawn parts = draw(view);
    assert_true(parts.count == 2 && parts.repeats == 1);
    struct drawn levels = {.pixels = box_empty()};
    assert_int_equal(view_visit_level_boxes(view, view_camera(view), note, &levels), SCENE_OK);
    assert_int_equal(levels.count, 2);
    scene_evaluate(view, 1);
    assert_int_equal(draw(view).count, 1);
    assert_covers(draw(view), 100, 90, 20, 10);
    assert_int_equal(hits_in(view, 115, 95), 1);
    fixture_close(view);
}

static void its_parts_cost_no_nodes_of_the_budget(void **state) {
    (void)state;
    const char *text = TAG "(G top (I a tag) (I b tag)) (Render top)";
    scene_view *view = open_with(0, text, 3);
    assert_int_equal(leaves_at(view, 0)->count, 2);
    assert_int_equal(draw(view).repeats, 2);
    assert_int_equal(hits_in(view, 115, 95), 2);
    fixture_close(view);
    view = open_with(0, text, 2);
    assert_int_equal(view_visit_drawables(view, view_camera(view), NULL, note, NULL),
                     SCENE_ERROR_NODES);
    fixture_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_facing_leaf_is_upright_from_any_side_and_under_any_turn),
        cmocka_unit_test(its_size_keeps_the_area_that_its_matrix_gives),
        cmocka_unit_test(a_list_gives_its_matrix_without_the_turn),
        cmocka_unit_test(a_fit_frames_it_as_it_is_turned),
        cmocka_unit_test(its_ancestors_hold_every_turn_under_uneven_scale),
        cmocka_unit_test(no_hull_keeps_a_pick_from_it),
        cmocka_unit_test(its_box_touches_parts_that_are_turned),
        cmocka_unit_test(it_has_one_level_box_and_one_box_at_lod_1),
        cmocka_unit_test(its_parts_cost_no_nodes_of_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
