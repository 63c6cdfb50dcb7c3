/* The shapes' areas, volumes and boxes, against arithmetic. Each is tried with constants, and again
 * with k depending on t, in which case k is 1 at the frame that is measured. */
#include "runtime/pose/shape.h"
#include "tests/support/check.h"
#include "tests/support/fixture.h"

#include <stdio.h>

static const double FRAME = 50;

struct measures {
    double area;
    double volume; /* positive for a closed surface that faces outwards */
    vec3 low, high;
};

struct expectation {
    const char *shape;
    struct measures measures;
};

static void add_mesh(const struct shape_mesh *mesh, const mat4 *world, struct measures *sum) {
    for (const uint32_t *at = mesh->indices;
         at < mesh->indices + 3 * (size_t)mesh->record->triangle_count; at += 3) {
        vec3 p[3];
        for (int i = 0; i < 3; i++) {
            p[i] = vec4_xyz(mat4_apply(world, shape_vertex(mesh, at[i])));
            sum->low = vec3_min(sum->low, p[i]);
            sum->high = vec3_max(sum->high, p[i]);
        }
        vec3 normal = vec3_cross(vec3_sub(p[1], p[0]), vec3_sub(p[2], p[0]));
        sum->area += vec3_length(normal) / 2;
        sum->volume += vec3_dot(vec3_add(p[0], (vec3){1, 2, 0}), normal) / 6;
    }
}

/* Of the root, which is a mesh or a compound of them. */
static struct measures measure(const struct pose *pose) {
    const struct fmt_tables *tables = pose->tables;
    const struct fmt_node *root = &tables->nodes[tables->nodes_count - 1];
    struct measures sum = {.low = {INFINITY, INFINITY, INFINITY},
                           {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < (root->kind == FMT_MESH ? 1 : root->count); i++) {
        uint32_t instance = root->kind == FMT_MESH ? fmt_root_instance(tables) : root->first + i;
        struct shape_mesh mesh =
            shape_mesh(pose, &tables->nodes[tables->instances[instance].child]);
        mat4 local = pose_local(pose, instance);
        if (pose->instances[instance].lod != LOD_NONE) {
            add_mesh(&mesh, &local, &sum);
        }
    }
    return sum;
}

static scene_view *open_shape(const char *shape, const char *k) {
    char text[512];
    snprintf(text, sizeof text, "(Let k %s) (%s) (Render s)", k, shape);
    scene_view *view = fixture_view(text, (scene_view_options){0});
    pose_evaluate(&view->pose, &view->edits, FRAME);
    return view;
}

/* A torus is the coarsest: its 88 by 192 sides lose (2 pi)^2/6 (1/88^2 + 1/192^2) of its volume. */
static void check_near(const char *shape, const char *what, double actual, double expected) {
    CHECK(fabs(actual - expected) <= 1.2e-3 * fabs(expected) + 1e-5, "(%s): %s is %.9g, not %.9g",
          shape, what, actual, expected);
}

static void check_all(const struct expectation *cases, size_t count) {
    for (size_t i = 0; i < 2 * count; i++) {
        const char *shape = cases[i / 2].shape;
        const struct measures *expected = &cases[i / 2].measures;
        scene_view *view = open_shape(shape, i % 2 == 0 ? "1" : "{0.5 + t/100}");
        struct measures found = measure(&view->pose);
        check_near(shape, "the area", found.area, expected->area);
        check_near(shape, "the volume", isnan(expected->volume) ? 0 : found.volume,
                   isnan(expected->volume) ? 0 : expected->volume);
        check_near(shape, "the box's error", 0.01 * vec3_length(vec3_sub(found.low, expected->low)),
                   0);
        check_near(shape, "the box's error",
                   0.01 * vec3_length(vec3_sub(found.high, expected->high)), 0);
        fixture_close(view);
    }
}

static void flat_shapes_have_their_areas(void **state) {
    (void)state;
    const double pi = M_PI;
    const struct expectation cases[] = {
        {"Rect s", {4, 0, {-1, -1, 0}, {1, 1, 0}}},
        {"Rect s (size {3k} 5)", {15, 0, {-1.5, -2.5, 0}, {1.5, 2.5, 0}}},
        {"Rect s (size 4 {3k}) (round k)", {12 - 4 + pi, 0, {-2, -1.5, 0}, {2, 1.5, 0}}},
        {"Rect s (size 4 2) (round {9k})", {4 + pi, 0, {-2, -1, 0}, {2, 1, 0}}},
        {"Circle s (radius {3k})", {9 * pi, 0, {-3, -3, 0}, {3, 3, 0}}},
        {"Circle s (radius 3) (inner {2k})", {5 * pi, 0, {-3, -3, 0}, {3, 3, 0}}},
        {"Circle s (radius 2) (arc 0 {90k})", {pi, 0, {0, 0, 0}, {2, 2, 0}}},
        {"Circle s (radius 2) (inner 1) (arc 90 {-90k})", {1.5 * pi, 0, {0, -2, 0}, {2, 2, 0}}},
        {"Circle s (arc 0 {900k})", {pi, 0, {-1, -1, 0}, {1, 1, 0}}},
        {"Circle s (radius k) (sides 3)",
         {0.75 * sqrt(3), 0, {-0.5, -sqrt(0.75), 0}, {1, sqrt(0.75), 0}}},
        {"Polygon s (p 0 0) (p 0 2) (p k 2) (p k k) (p 2 k) (p 2 0)", {3, 0, {0, 0, 0}, {2, 2, 0}}},
        {"Polygon s (p 0 0) (p {2k} {2k}) (p {2k} 0) (p 0 {2k})", {2, 0, {0, 0, 0}, {2, 2, 0}}},
        {"Polygon s (For i 0 3 (Let r {2k - 1}) (p {r cos(i pi/2)} {r sin(i pi/2)}))",
         {2, 0, {-1, -1, 0}, {1, 1, 0}}},
        {"Polygon s (p 0 0) (p 2 0) (If {k < 1} (p 2 1) (Else (p 2 3))) (p 0 3)",
         {6, 0, {0, 0, 0}, {2, 3, 0}}},
    };
    check_all(cases, COUNT_OF(cases));
}

static void solids_are_closed_and_face_outwards(void **state) {
    (void)state;
    const double pi = M_PI;
    const double ring = 0.75 * 3 * pi;
    const struct expectation cases[] = {
        {"Box s", {24, 8, {-1, -1, -1}, {1, 1, 1}}},
        {"Box s (size k 2 {4k})", {28, 8, {-0.5, -1, -2}, {0.5, 1, 2}}},
        {"Cylinder s (radius {2k}) (height {3k})", {20 * pi, 12 * pi, {-2, -1.5, -2}, {2, 1.5, 2}}},
        {"Cylinder s (radius {3k} 0) (height 4)", {24 * pi, 12 * pi, {-3, -2, -3}, {3, 2, 3}}},
        {"Cylinder s (radius 1 {4k}) (height 4)", {42 * pi, 28 * pi, {-4, -2, -4}, {4, 2, 4}}},
        {"Cylinder s (bottom k 0 0) (top 4 4 0)",
         {12 * pi, 5 * pi, {0.2, -0.6, -1}, {4.8, 4.6, 1}}},
        {"Cylinder s (radius 3 0) (bottom 0 0 0) (top 0 {-4k} 0)",
         {24 * pi, 12 * pi, {-3, -4, -3}, {3, 0, 3}}},
        {"Torus s", {pi * pi, pi * pi / 8, {-1.25, -0.25, -1.25}, {1.25, 0.25, 1.25}}},
        {"Torus s (radius 3 k)", {12 * pi * pi, 6 * pi * pi, {-4, -1, -4}, {4, 1, 4}}},
        {"Rect s (round k) (size 4 2) (extrude {3k})",
         {8 + 2 * pi + 3 * (4 + 2 * pi), 3 * (4 + pi), {-2, -1, -1.5}, {2, 1, 1.5}}},
        {"Circle s (radius 2) (inner k) (arc 0 270) (extrude 1)",
         {2 * ring + 4.5 * pi + 2, ring, {-2, -2, -0.5}, {2, 2, 0.5}}},
        {"Polygon s (p 0 0) (p 0 {3k}) (p 4 0) (extrude 2)", {12 + 24, 12, {0, 0, -1}, {4, 3, 1}}},
    };
    check_all(cases, COUNT_OF(cases));
}

static void patches_follow_their_formulas(void **state) {
    (void)state;
    const struct expectation cases[] = {
        {"Patch s (u 0 {3k} 7) (v 0 2 5) (p u v {4k u/3})", {10, NAN, {0, 0, 0}, {3, 2, 4}}},
        {"Patch s (u 0 tau 200) (v 0 pi 200) (Let r {k sin(v)}) (p {r sin(u)} {-k cos(v)} {r "
         "cos(u)})",
         {4 * M_PI, 4 * M_PI / 3, {-1, -1, -1}, {1, 1, 1}}},
    };
    check_all(cases, COUNT_OF(cases));
}

/* A sphere's normals are its positions, at its seam and its poles too. */
static void a_patch_is_smooth_where_its_edges_meet(void **state) {
    (void)state;
    for (int moves = 0; moves < 2; moves++) {
        scene_view *view = open_shape(
            "Patch s (u 0 tau 12) (v 0 pi 12) (p {k sin(v) sin(u)} {-k cos(v)} {k sin(v) cos(u)})",
            moves ? "{0.5 + t/100}" : "1");
        pose_enclose(&view->pose);
        struct shape_mesh mesh = shape_mesh(&view->pose, &view->pose.tables->nodes[0]);
        assert_int_equal(mesh.record->vertex_count, 13 * 13);
        for (uint32_t i = 0; i < mesh.record->vertex_count; i++) {
            assert_within(
                vec3_dot(vec3_unit(vec3_from_floats(mesh.normals[i].v)), shape_vertex(&mesh, i)), 1,
                0.01);
        }
        fixture_close(view);
    }
}

/* Each coarser circle's outline stays as near the true one as it claims, and has its area. */
static void approximations_keep_their_word(void **state) {
    (void)state;
    scene_view *view = open_shape("Circle s (radius 3)", "1");
    const struct fmt_tables *tables = view->pose.tables;
    int levels = 0;
    for (struct fmt_approximation coarser = fmt_approximation(tables, tables->nodes[0].first);
         coarser.mesh != FMT_NONE; coarser = fmt_approximation(tables, coarser.mesh), levels++) {
        struct shape_mesh mesh = shape_mesh_at(&view->pose, coarser.mesh);
        uint32_t count = mesh.record->vertex_count;
        for (uint32_t i = 0; i < count; i++) {
            vec3 middle = vec3_scale(
                vec3_add(shape_vertex(&mesh, i), shape_vertex(&mesh, (i + 1) % count)), 0.5);
            assert_within(vec3_length(shape_vertex(&mesh, i)), 3, 6 * coarser.error[0]);
            assert_within(vec3_length(middle), 3, 6 * coarser.error[0]);
        }
        struct measures sum = {0};
        mat4 identity = mat4_identity();
        add_mesh(&mesh, &identity, &sum);
        assert_within(sum.area, 9 * M_PI, 1e-4);
    }
    assert_int_equal(levels, 4);
    fixture_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_shapes_have_their_areas),
        cmocka_unit_test(solids_are_closed_and_face_outwards),
        cmocka_unit_test(patches_follow_their_formulas),
        cmocka_unit_test(a_patch_is_smooth_where_its_edges_meet),
        cmocka_unit_test(approximations_keep_their_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
