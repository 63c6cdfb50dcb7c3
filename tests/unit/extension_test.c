/* Compounds, meshes that deform and the other extensions, in a file that is built by hand: what the
 * verifier refuses, and what the runtime makes of the rest. */
#include "format/opcodes.h"
#include "runtime/pose/shape.h"
#include "tests/support/check.h"
#include "tests/support/fixture.h"
#include "tests/support/leaves.h"
#include "tests/support/packing.h"

#include <string.h>

#define NONE FMT_NONE
#define AT(reference) (FMT_ANIMATED | (reference))

enum node {
    ROOF_PART,
    BALL_PART,
    HOUSE, /* a compound of the roof, and from t = 1 a ball above it */
    ROOF,
    LAMP,
    TOP,
    NODES
};

enum mesh {
    SLOPE, /* the roof's first triangle, with tuples for its positions, normals and colours */
    RIDGE, /* two triangles that meet along y at a height of t, with a vertex doubled */
    MESHES
};

/* The references of the constants 0, 1 and -1, and of the expressions t and 1 / (5 - t). */
#define O 0
#define I 1
#define M 2
#define T AT(0)
#define POLE AT(1)

enum {
    ONES = 3,  /* seven constants */
    ABOVE = 9, /* 1 0 9 */
    RIDGE_POSITIONS = 27,
    RIDGE_COLORS = 42,
    TIME = 57 /* a reference */
};

struct sample {
    struct fmt_scene scene[1];
    char strings[28];
    struct fmt_node nodes[NODES];
    struct fmt_instance instances[6];
    struct fmt_step steps[2];
    struct fmt_transformation transformations[1];
    struct fmt_material materials[1];
    double constants[16];
    uint32_t references[58];
    struct fmt_program programs[2];
    uint8_t code[6];
    double operands[2];
    uint32_t expressions[2];
    struct fmt_mesh meshes[MESHES];
    struct fmt_float3 vectors[5];
    uint32_t indices[9];
    uint32_t faces[3];
    struct fmt_bound bounds[3];
    fmt_tuple opacities[6];
    struct fmt_approximation approximations[MESHES];
    struct fmt_node_extension node_extensions[NODES];
    struct fmt_material_extension material_extensions[1];
    struct fmt_mesh_extension mesh_extensions[MESHES];
    uint32_t welds[5];
    float alphas[5];
};

/* clang-format off */
static const struct sample SAMPLE = {
    .scene = {{.flags = FMT_SCENE_LOOKAT, .width = 101, .height = 101, .eye = {0, 0, 30},
               .fovy = 20, .near = 10, .far = 50}},
    .strings = "\0top\0house\0roof\0lamp\0stray",
    .nodes = {[ROOF_PART] = {FMT_MESH, 21, 1, RIDGE, 0, NONE, NONE, 0, NONE},
              [BALL_PART] = {FMT_SPHERE, 21, 1, 0, 0, ONES, NONE, NONE, NONE},
              [HOUSE] = {FMT_GROUP, 5, 2, 0, 2, NONE, NONE, NONE, NONE},
              [ROOF] = {FMT_MESH, 11, 3, RIDGE, 0, NONE, NONE, NONE, NONE},
              [LAMP] = {FMT_LIGHT, 16, 4, 0, 0, ONES, NONE, NONE, NONE},
              [TOP] = {FMT_GROUP, 1, 5, 2, 3, NONE, NONE, NONE, NONE}},
    .instances = {{21, 2, 0, ROOF_PART, 0, 0, NONE, NONE},
                  {21, 2, 0, BALL_PART, 0, 1, NONE, AT(TIME)},
                  {5, 6, 0, HOUSE, 1, 0, NONE, NONE},
                  {11, 7, 0, ROOF, 1, 1, NONE, NONE},
                  {16, 8, 0, LAMP, 2, 0, NONE, NONE},
                  {1, 9, FMT_INSTANCE_MENTION, TOP, 2, 0, NONE, NONE}},
    .steps = {{FMT_STEP_TRANSLATE, ABOVE}, {FMT_STEP_TRANSLATE, 12}},
    .materials = {{0, 1, NONE, ONES, NONE}},
    .constants = {0, 1, -1, 1, 1, 1, 1, 1, 1, 1, 0, 9, 0, 40, 0},
    .references = {M, O, O,  O, M, T,  O, I, T,
                   O, O, T,  T, O, T,  O, O, POLE,
                   O, O, O,  T, T, T,  I, I, I,
                   M, O, O,  O, M, T,  O, I, T,  I, O, O,  O, I, T,
                   I, I, I,  I, I, I,  I, I, I,  O, T, POLE,  I, I, I,
                   T},
    .programs = {{0, 1, 1, 0, 0, 1}, {1, 5, 3, 0, 1, 1}},
    .code = {FMT_OP_T, FMT_OP_CONST, FMT_OP_CONST, FMT_OP_T, FMT_OP_SUB, FMT_OP_DIV},
    .operands = {1, 5},
    .expressions = {20, 21},
    .meshes = {[SLOPE] = {.vertex_count = 3, .morph_positions = NONE, .morph_normals = NONE,
                          .uvs = NONE, .triangle_count = 1},
               [RIDGE] = {.origin = {0, 0, 8}, .vertex_count = 5, .morph_positions = NONE,
                          .morph_normals = NONE, .uvs = NONE, .first_index = 3, .triangle_count = 2,
                          .first_face = 1, .bound_count = 3}},
    .indices = {0, 1, 2,  0, 1, 2,  1, 3, 4},
    .faces = {0, 6 << FMT_FACE_SHIFT, 7 << FMT_FACE_SHIFT},
    .bounds = {{.first = 3}, {.first = 0, .count = 1}, {.first = 1, .count = 1}},
    .opacities = {NONE, NONE, NONE, NONE, NONE, NONE},
    .approximations = {{.mesh = NONE}, {SLOPE, {0.5F, 0, 0}}},
    .node_extensions = {{FMT_NODE_PART, NONE}, {FMT_NODE_PART, NONE}, {FMT_NODE_COMPOUND, NONE},
                        {0, NONE}, {0, ONES}, {0, NONE}},
    .material_extensions = {{FMT_MATERIAL_MASKED, {FMT_WRAP_CLAMP, FMT_WRAP_MIRROR}, 0.5F, 0.25F,
                             AT(TIME)}},
    .mesh_extensions = {{AT(0), AT(9), AT(18), NONE, 0},
                        {AT(RIDGE_POSITIONS), NONE, AT(RIDGE_COLORS), 0, 0}},
    .welds = {0, 1, 2, 3, 2},
    .alphas = {0, 0.25F, 0.5F, 0.75F, 1},
};

#define SAMPLE_SECTIONS(X)                                                                        \
    X(scene) X(strings) X(nodes) X(instances) X(steps) X(transformations) X(materials)            \
    X(constants) X(references) X(programs) X(code) X(operands) X(expressions) X(meshes)           \
    X(vectors) X(indices) X(faces) X(bounds) X(opacities) X(approximations) X(node_extensions)    \
    X(material_extensions) X(mesh_extensions) X(welds) X(alphas)
/* clang-format on */

static struct fmt_tables tables_of(const struct sample *sample) {
    return (struct fmt_tables){
#define X(field) .field = sample->field, .field##_count = COUNT_OF(sample->field),
        SAMPLE_SECTIONS(X)
#undef X
    };
}

/* ---- The verifier ---- */

#define BROKEN(field, value, complaint) \
    { offsetof(struct sample, field), value, complaint }

static const struct {
    size_t offset;
    uint32_t value;
    const char *complaint;
} BREAKAGES[] = {
    BROKEN(node_extensions[HOUSE].flags, FMT_NODE_COMPOUND | FMT_NODE_FACING, NULL),
    BROKEN(node_extensions[HOUSE].flags, FMT_NODE_COMPOUND | FMT_NODE_PART, "[2]: its flags"),
    BROKEN(node_extensions[ROOF].flags, FMT_NODE_FACING, "[3]: its flags"),
    BROKEN(node_extensions[ROOF].flags, 8, "[3]: its flags"),
    BROKEN(node_extensions[ROOF].flags, FMT_NODE_COMPOUND, "not a group"),
    BROKEN(node_extensions[LAMP].flags, FMT_NODE_PART, "neither a mesh nor a sphere"),
    BROKEN(node_extensions[ROOF].flags, FMT_NODE_PART, "[5]: parts belong in compounds"),
    BROKEN(node_extensions[BALL_PART].flags, 0, "[2]: parts belong in compounds"),
    BROKEN(node_extensions[TOP].flags, FMT_NODE_COMPOUND, "[5]: parts belong in compounds"),
    BROKEN(node_extensions[ROOF].offset, 0, "only a light"),
    BROKEN(node_extensions[LAMP].offset, 16, "node_extensions[4]: a value"),
    BROKEN(nodes[BALL_PART].transformation, 0, "a part has a transformation"),
    BROKEN(instances[1].flags, FMT_INSTANCE_MENTION, "a part has a flag"),
    BROKEN(opacities[1], 0, "or an opacity"),
    BROKEN(material_extensions[0].flags, 31, NULL),
    BROKEN(material_extensions[0].flags, 32, "material_extensions[0]: a flag"),
    BROKEN(material_extensions[0].wrap, FMT_WRAPS, "a wrap"),
    BROKEN(material_extensions[0].wrap, FMT_WRAPS << 16, "a wrap"),
    BROKEN(material_extensions[0].reflectance, AT(58), "material_extensions[0]: a value"),
    BROKEN(mesh_extensions[SLOPE].positions, 0, "[0]: a tuple is misplaced"),
    BROKEN(mesh_extensions[SLOPE].normals, AT(8), "[0]: a tuple is misplaced"),
    BROKEN(mesh_extensions[RIDGE].positions, AT(RIDGE_POSITIONS - 1), "[1]: a tuple is misplaced"),
    BROKEN(mesh_extensions[RIDGE].colors, AT(RIDGE_COLORS + 1), NULL),
    BROKEN(mesh_extensions[RIDGE].colors, AT(RIDGE_COLORS + 2), "[1]: a tuple is misplaced"),
    BROKEN(meshes[RIDGE].morph_positions, 0, "both deforms and morphs"),
    BROKEN(meshes[SLOPE].normals, NONE, "an attribute that its mesh lacks"),
    BROKEN(meshes[SLOPE].colors, NONE, "an attribute that its mesh lacks"),
    BROKEN(mesh_extensions[RIDGE].alphas, 1, "its alphas"),
    BROKEN(mesh_extensions[RIDGE].positions, NONE, "no normals to give"),
    BROKEN(mesh_extensions[SLOPE].welds, 0, "no normals to give"),
    BROKEN(meshes[RIDGE].normals, NONE, "no normals to give"),
    BROKEN(mesh_extensions[RIDGE].welds, 1, "its welds are out of range"),
    BROKEN(welds[1], 2, "a weld names"),
    BROKEN(welds[2], 1, "a weld names"),
    BROKEN(bounds[0].first, 1, "two children"),
    BROKEN(bounds[0].first, 2, "two children"),
    BROKEN(approximations[RIDGE].mesh, RIDGE, "does not come before"),
    BROKEN(mesh_extensions[SLOPE].alphas, NONE, "its attributes"),
};

static void each_broken_rule_is_named(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(BREAKAGES); i++) {
        struct sample sample = SAMPLE;
        memcpy((char *)&sample + BREAKAGES[i].offset, &BREAKAGES[i].value, sizeof(uint32_t));
        struct fmt_tables tables = tables_of(&sample);
        expect_tables(&tables, BREAKAGES[i].complaint);
    }
}

static void numbers_out_of_range_are_refused(void **state) {
    (void)state;
    static const struct {
        size_t offset;
        float value;
        const char *complaint;
    } numbers[] = {
        BROKEN(alphas[4], 1.01F, "alphas[4]"),
        BROKEN(alphas[0], NAN, "alphas[0]"),
        BROKEN(material_extensions[0].alpha, -0.01F, "its alpha"),
        BROKEN(material_extensions[0].cutoff, NAN, "its cutoff"),
        BROKEN(approximations[RIDGE].error[2], -1, "its error"),
        BROKEN(approximations[RIDGE].error[1], INFINITY, "its error"),
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sample sample = SAMPLE;
        memcpy((char *)&sample + numbers[i].offset, &numbers[i].value, sizeof(float));
        struct fmt_tables tables = tables_of(&sample);
        expect_tables(&tables, numbers[i].complaint);
    }
}

static void sections_of_the_wrong_length_are_refused(void **state) {
    (void)state;
    struct fmt_tables tables = tables_of(&SAMPLE);
    tables.approximations_count--;
    expect_tables(&tables, "approximations[0]: there are too few");
    tables.mesh_extensions_count--;
    expect_tables(&tables, "mesh_extensions[0]: there are too few");
    const struct fmt_material_extension twice[] = {FMT_PLAIN_MATERIAL, FMT_PLAIN_MATERIAL};
    tables.material_extensions = twice;
    tables.material_extensions_count = COUNT_OF(twice);
    expect_tables(&tables, "material_extensions[0]: there are too few or too many");
    tables.node_extensions_count--;
    expect_tables(&tables, "node_extensions[0]: there are too few");
}

static void rules_that_take_several_changes_to_break_are_named(void **state) {
    (void)state;
    struct sample sample = SAMPLE;
    struct fmt_tables tables = tables_of(&sample);
    tables.mesh_extensions_count = 0;
    sample.meshes[SLOPE].morph_positions = 0;
    expect_tables(&tables, "it or its mesh morphs");
    sample.meshes[SLOPE].triangle_count = sample.meshes[RIDGE].first_face = 0;
    sample.meshes[SLOPE].point_count = sample.meshes[SLOPE].line_count = 1;
    expect_tables(&tables, "no coarser");
    tables.mesh_extensions_count = MESHES;
    sample.meshes[SLOPE].point_count = sample.meshes[SLOPE].line_count = 0;
    sample.meshes[SLOPE].vertex_count = sample.meshes[RIDGE].first_index = 0;
    expect_tables(&tables, "mesh_extensions[0]: a tuple is misplaced");
    sample.steps[0] = (struct fmt_step){FMT_STEP_MATRIX, 0};
    expect_tables(&tables, "not affine");
    tables.nodes_count = tables.node_extensions_count = tables.instances_count = 1;
    tables.opacities_count = 0;
    sample.instances[0].flags = FMT_INSTANCE_MENTION;
    expect_tables(&tables, "is the root");
}

static void what_passes_with_a_repaired_checksum_is_safe_to_use(void **state) {
    (void)state;
    struct sample sample = SAMPLE;
    sample.node_extensions[HOUSE].flags |= FMT_NODE_FACING;
    struct fmt_tables tables = tables_of(&sample);
    mutilate(pack(&tables, false));
}

/* ---- The runtime ---- */

static scene_view *open_sample(const struct sample *sample, double t) {
    struct fmt_tables tables = tables_of(sample);
    struct image image = pack(&tables, false);
    scene_view *view =
        fixture_open((struct fixture_binary){image.bytes, image.size}, (scene_view_options){0});
    free(image.bytes);
    scene_evaluate(view, t);
    return view;
}

#define assert_floats(actual, x, y, z)       \
    do {                                     \
        assert_within((actual)[0], x, 1e-6); \
        assert_within((actual)[1], y, 1e-6); \
        assert_within((actual)[2], z, 1e-6); \
    } while (0)

static void a_mesh_follows_t_with_its_box_its_normals_and_its_bvh(void **state) {
    (void)state;
    scene_view *view = open_sample(&SAMPLE, 0);
    for (int t = 4; t > 0; t -= 2) {
        scene_evaluate(view, t);
        pose_enclose(&view->pose);
        struct shape_mesh mesh = shape_mesh(&view->pose, &view->tables->nodes[ROOF]);
        double slant = hypot(t, 1);
        assert_true(mesh.deforms);
        assert_vec3(shape_vertex(&mesh, 2), 0, 1, t);
        assert_vec3(view->pose.nodes[ROOF].box.min, -1, -1, 0);
        assert_vec3(view->pose.nodes[ROOF].box.max, 1, 1, t);
        assert_floats(mesh.colors[3].v, 0, t, 1.0 / (5 - t));
        assert_floats(mesh.normals[0].v, -t / slant, 0, 1 / slant);
        assert_floats(mesh.normals[3].v, t / slant, 0, 1 / slant);
        assert_floats(mesh.normals[2].v, 0, 0, 1);
        assert_floats(mesh.normals[4].v, 0, 0, 1);
        assert_floats(mesh.bounds[0].min, -1, -1, -8);
        assert_floats(mesh.bounds[0].max, 1, 1, t - 8);
        assert_floats(mesh.bounds[1].max, 0, 1, t - 8);
        assert_floats(mesh.bounds[2].min, 0, -1, -8);
        assert_close(mesh.alphas[3], 0.75);
    }
    fixture_close(view);
}

static void an_approximation_deforms_only_when_it_is_asked_for(void **state) {
    (void)state;
    scene_view *view = open_sample(&SAMPLE, 3);
    pose_enclose(&view->pose);
    assert_int_equal(pose_deformed(&view->pose, SLOPE)->placed_at, 0);
    assert_true(deform_mesh(&view->pose, SLOPE));
    struct shape_mesh mesh = shape_mesh_at(&view->pose, SLOPE);
    assert_vec3(shape_vertex(&mesh, 1), 0, -1, 3);
    assert_floats(mesh.normals[1].v, sqrt(0.5), 0, sqrt(0.5));
    assert_floats(mesh.colors[1].v, 3, 3, 3);
    scene_evaluate(view, 5);
    assert_true(deform_mesh(&view->pose, SLOPE));
    assert_floats(mesh.normals[2].v, 0, 0, 0); /* it is not finite, so its faces are flat */
    fixture_close(view);
}

static void an_edit_does_not_deform_a_mesh_again(void **state) {
    (void)state;
    scene_view *view = open_sample(&SAMPLE, 3);
    struct fmt_float3 *positions = pose_deformed(&view->pose, RIDGE)->positions;
    positions[0].v[2] = 7;
    assert_true(edits_hide(&view->edits, fixture_element(view, "lamp"), true));
    scene_evaluate(view, 3);
    assert_close(positions[0].v[2], 7);
    scene_evaluate(view, 2);
    assert_close(positions[0].v[2], -8);
    fixture_close(view);
}

static void a_material_has_its_extension(void **state) {
    (void)state;
    scene_view *view = open_sample(&SAMPLE, 0.125);
    const struct fmt_node *nodes = view->tables->nodes;
    struct shape_material own = shape_material(&view->pose, &nodes[ROOF_PART], (vec3){0, 0, 0});
    assert_memory_equal(&own.extension, SAMPLE.material_extensions, sizeof own.extension);
    assert_close(own.reflectance, 0.125);
    struct shape_material none = shape_material(&view->pose, &nodes[ROOF], (vec3){0, 0, 0});
    assert_true(none.extension.flags == 0 && none.extension.alpha == 1 && none.reflectance == 0);
    fixture_close(view);
}

static void assert_left_out(scene_view *view, double t, uint32_t line) {
    const struct kept_leaves *leaves = leaves_at(view, t);
    assert_int_equal(leaves->count, 1);
    assert_string_equal(leaves->items[0].path, "top/lamp");
    assert_true(view->warnings.first[WARNING_NOT_FINITE].raised);
    assert_int_equal(view->warnings.first[WARNING_NOT_FINITE].place.line, line);
    view_clear_warnings(view);
    assert_int_equal(leaves_at(view, 4)->count, 3);
    assert_false(view->warnings.first[WARNING_NOT_FINITE].raised);
}

static void a_vertex_that_is_not_finite_hides_its_whole_leaf(void **state) {
    (void)state;
    scene_view *view = open_sample(&SAMPLE, 0);
    assert_left_out(view, 5, SAMPLE.expressions[1]);
    assert_left_out(view, 1e38, SAMPLE.nodes[HOUSE].line); /* too large for a mesh's floats */
    fixture_close(view);
    struct sample sample = SAMPLE;
    sample.references[RIDGE_COLORS + 11] = O;
    sample.references[RIDGE_POSITIONS + 4] = POLE;
    sample.operands[0] = 0; /* which makes it a NaN */
    view = open_sample(&sample, 0);
    assert_left_out(view, 5, SAMPLE.expressions[1]);
    fixture_close(view);
}

static void a_compound_is_one_leaf_and_its_parts_have_no_names(void **state) {
    (void)state;
    scene_view *view = open_sample(&SAMPLE, 2);
    assert_int_equal(leaves_at(view, 2)->count, 3);
    assert_false(leaf_at(view, 2, "top/house").has_color);
    assert_close(pose_root(&view->pose)->visits, 4);
    assert_close(pose_root(&view->pose)->shapes, 2);
    assert_int_equal(fixture_find(view->tables, "house"), HOUSE);
    assert_int_equal(fixture_find(view->tables, "stray"), FMT_NONE);
    assert_int_equal(fixture_find(view->tables, "house/stray"), FMT_NONE);
    fixture_close(view);
}

/* The window depth of the height z, from the sample's camera. */
static double depth_of(double z) {
    return (1 / 10.0 - 1 / (30 - z)) / (1 / 10.0 - 1 / 50.0);
}

static void a_pick_has_one_hit_for_all_the_parts(void **state) {
    (void)state;
    struct sample sample = SAMPLE;
    sample.scene[0].eye[0] = sample.scene[0].target[0] = 0.5;
    scene_view *view = open_sample(&sample, 0.5);
    size_t count = 0;
    assert_int_equal(scene_pick(view, 50, 50, &count), SCENE_OK);
    assert_int_equal(count, 1);
    assert_int_equal(scene_hit_at(view, 0)->face, 7);
    assert_close(scene_hit_at(view, 0)->point[2], 0.25);

    scene_evaluate(view, 2);
    assert_int_equal(scene_pick(view, 50, 50, &count), SCENE_OK);
    assert_int_equal(count, 1);
    const scene_hit *hit = scene_hit_at(view, 0);
    assert_string_equal(scene_hit_path(view, 0), "top/house");
    assert_string_equal(hit->element, "house");
    assert_int_equal(hit->face, -1);
    assert_close(hit->near, depth_of(9 + sqrt(0.75)));
    assert_close(hit->far, depth_of(1));

    assert_int_equal(scene_pick_rectangle(view, 0, 0, 101, 101, &count), SCENE_OK);
    assert_int_equal(count, 1);
    assert_string_equal(scene_hit_path(view, 0), "top/house");
    assert_close(scene_hit_at(view, 0)->near, depth_of(10));
    assert_close(scene_hit_at(view, 0)->far, depth_of(0));
    fixture_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_broken_rule_is_named),
        cmocka_unit_test(numbers_out_of_range_are_refused),
        cmocka_unit_test(sections_of_the_wrong_length_are_refused),
        cmocka_unit_test(rules_that_take_several_changes_to_break_are_named),
        cmocka_unit_test(what_passes_with_a_repaired_checksum_is_safe_to_use),
        cmocka_unit_test(a_mesh_follows_t_with_its_box_its_normals_and_its_bvh),
        cmocka_unit_test(an_approximation_deforms_only_when_it_is_asked_for),
        cmocka_unit_test(an_edit_does_not_deform_a_mesh_again),
        cmocka_unit_test(a_material_has_its_extension),
        cmocka_unit_test(a_vertex_that_is_not_finite_hides_its_whole_leaf),
        cmocka_unit_test(a_compound_is_one_leaf_and_its_parts_have_no_names),
        cmocka_unit_test(a_pick_has_one_hit_for_all_the_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
