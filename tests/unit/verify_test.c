/* The reader against files that are built by hand or frozen, so that the compiler has no part in
 * these tests. */
#include "common/array.h"
#include "format/limits.h"
#include "format/opcodes.h"
#include "format/write.h"
#include "runtime/file.h"
#include "tests/support/check.h"
#include "tests/support/exercise.h"
#include "tests/support/packing.h"

#include <string.h>

enum {
    MESH,
    SPHERE,
    LIGHT,
    CAMERA,
    GROUP,
    NODES
};

/* One record or more in every section. */
struct sample {
    struct fmt_scene scene[1];
    char strings[8];
    struct fmt_node nodes[NODES];
    struct fmt_instance instances[NODES];
    struct fmt_step steps[2];
    struct fmt_transformation transformations[1];
    struct fmt_material materials[1];
    double constants[17];
    uint32_t references[3];
    struct fmt_program programs[2];
    uint8_t code[9];
    double operands[2];
    uint32_t expressions[2];
    struct fmt_mesh meshes[1];
    struct fmt_float3 vectors[6];
    struct fmt_float2 uvs[3];
    uint32_t indices[6];
    uint32_t faces[1];
    struct fmt_bound bounds[2];
    struct fmt_texture textures[1];
    struct fmt_texel texels[64];
    fmt_tuple opacities[NODES];
    struct fmt_settings settings[1];
    uint32_t sources[2];
    uint32_t node_sources[NODES];
    uint32_t expression_sources[2];

    /* These say nothing; extension_test.c has some that do. */
    struct fmt_approximation approximations[1];
    struct fmt_node_extension node_extensions[NODES];
    struct fmt_material_extension material_extensions[1];
    struct fmt_mesh_extension mesh_extensions[1];
    uint32_t welds[1];
    float alphas[1];
    uint8_t spellings[1];
};

#define NONE FMT_NONE

static const struct sample SAMPLE = {
    .scene = {{.title = 1}},
    .strings = "\0top\0it",
    .nodes = {{FMT_MESH, 5, 1, 0, 0, FMT_ANIMATED, NONE, 0, NONE},
              {FMT_SPHERE, 5, 2, 0, 0, 0, 0, NONE, 0},
              {FMT_LIGHT, 5, 3, 0, 0, 0, NONE, NONE, NONE},
              {FMT_CAMERA, 5, 4, 0, 0, 7, NONE, NONE, NONE},
              {FMT_GROUP, 1, 5, 0, 4, NONE, NONE, NONE, NONE}},
    .instances = {{5, 6, 0, MESH, 0, 1, 0, 14},
                  {5, 7, 0, SPHERE, 1, 0, NONE, NONE},
                  {5, 8, 0, LIGHT, 1, 0, NONE, NONE},
                  {5, 9, 0, CAMERA, 1, 1, NONE, NONE},
                  {1, 10, FMT_INSTANCE_MENTION, GROUP, 2, 0, NONE, NONE}},
    .steps = {{FMT_STEP_SCALE, FMT_ANIMATED}, {FMT_STEP_TRANSLATE, 12}},
    .transformations = {{FMT_ROTATE_X, 0, {30}}},
    .materials = {{5, 1, 0, 0, 0}},
    .constants = {1, 1, 1, 1, 0, 0, 0, 1, -1, 1, -1, 1, 1, 0, 3, 0, 0},
    .references = {FMT_ANIMATED, 0, 1},
    .programs = {{0, 3, 2, 0, 0, 1}, {3, 6, 3, 1, 1, 1}},
    .code = {FMT_OP_T, FMT_OP_CONST, FMT_OP_ADD, FMT_OP_T, FMT_OP_T, FMT_OP_LOAD, FMT_OP_KEYS, 1,
             0},
    .operands = {1, 0},
    .expressions = {6, 7},
    .meshes = {{.min = {-2, -2, 0},
                .max = {2, 2, 0},
                .radius = 3,
                .vertex_count = 3,
                .normals = NONE,
                .colors = 3,
                .morph_positions = 3,
                .morph_normals = NONE,
                .triangle_count = 1,
                .line_count = 1,
                .point_count = 1,
                .bound_count = 2}},
    .vectors = {{{-2, -2}}, {{2, -2}}, {{0, 2}}, {{-2, -2}}, {{2, -2}}, {{1, 2}}},
    .indices = {0, 1, 2, 0, 1, 2},
    .faces = {7},
    .bounds = {{{-2, -2, 0}, {2, 2, 0}, 2, 0}, {{-2, -2, 0}, {2, 2, 0}, 0, 1}},
    .textures = {{8, 8, 0, {{0}}}},
    .opacities = {FMT_ANIMATED, 0, NONE, NONE, NONE},
    .settings = {{FMT_SETTINGS_FRAMES | FMT_SETTINGS_SIZE, -5, 5, 40, 30, 4, {0, 0.5, 1}, 20}},
    .sources = {1, 5},
    .node_sources = {1, 1, 1, 1, 0},
    .expression_sources = {0, 1},
    .approximations = {{.mesh = NONE}},
    .node_extensions = {{0, NONE}, {0, NONE}, {0, NONE}, {0, NONE}, {0, NONE}},
    .material_extensions = {{.alpha = 1, .reflectance = NONE}},
    .mesh_extensions = {{NONE, NONE, NONE, NONE, NONE}},
};

static struct fmt_tables tables_of(const struct sample *sample) {
    return (struct fmt_tables){
#define X(name, field, type, flags) \
    .field = sample->field, .field##_count = COUNT_OF(sample->field),
        FMT_SECTIONS(X)
#undef X
    };
}

static struct image pack_sample(bool deflate) {
    struct fmt_tables tables = tables_of(&SAMPLE);
    return pack(&tables, deflate);
}

#define BROKEN(field, value, complaint) \
    { offsetof(struct sample, field), value, complaint }

static const struct {
    size_t offset;
    uint32_t value;
    const char *complaint;
} BREAKAGES[] = {
    BROKEN(scene[0].flags, 8, "scene[0]: a flag"),
    BROKEN(scene[0].flags, FMT_SCENE_LOOKAT, "scene[0]: its size"),
    BROKEN(scene[0].title, 8, "scene[0]: a name"),
    BROKEN(scene[0].source, 8, "scene[0]: a name"),
    BROKEN(strings[4], 0x41414141, "does not end"),
    BROKEN(references[0], FMT_ANIMATED | 2, "references[0]"),
    BROKEN(references[2], 17, "references[2]"),
    BROKEN(transformations[0].kind, FMT_TRANSFORMATION_KINDS, "transformations[0]: its kind"),
    BROKEN(programs[0].code_size, 10, "its code is misplaced"),
    BROKEN(programs[0].code_size, 2, "one result"),
    BROKEN(programs[0].stack_size, 1, "overflows its stack"),
    BROKEN(programs[0].stack_size, LIMIT_STACK, NULL),
    BROKEN(programs[0].stack_size, LIMIT_STACK + 1, "stack is too large"),
    BROKEN(programs[0].first_operand, 1, "operands are misplaced"),
    BROKEN(programs[0].first_expression, 1, "expressions are misplaced"),
    BROKEN(programs[1].expression_count, 0, "has no program"),
    BROKEN(code[0], FMT_OP_COUNT, "opcode is unknown"),
    BROKEN(code[0], FMT_OP_NEG, "pops an empty stack"),
    BROKEN(meshes[0].vertex_count, LIMIT_MESH_ITEMS, "vertices are out of range"),
    BROKEN(meshes[0].vertex_count, LIMIT_MESH_ITEMS + 1, "too large"),
    BROKEN(meshes[0].positions, NONE, "vertices are out of range"),
    BROKEN(meshes[0].normals, 4, "vertices are out of range"),
    BROKEN(meshes[0].colors, 4, "vertices are out of range"),
    BROKEN(meshes[0].morph_positions, 4, "vertices are out of range"),
    BROKEN(meshes[0].morph_normals, 4, "vertices are out of range"),
    BROKEN(meshes[0].uvs, 1, "vertices are out of range"),
    BROKEN(meshes[0].line_count, 0x80000001, "indices are misplaced"),
    BROKEN(meshes[0].first_face, 1, "faces are misplaced"),
    BROKEN(meshes[0].bound_count, 3, "BVH is misplaced"),
    BROKEN(indices[5], 3, "an index"),
    BROKEN(bounds[0].first, 0, "out of order"),
    BROKEN(bounds[0].first, 3, "out of order"),
    BROKEN(bounds[1].count, 2, "out of order"),
    BROKEN(textures[0].width, 0, "textures[0]: its size"),
    BROKEN(textures[0].height, LIMIT_TEXTURE_SIDE + 1, "textures[0]: its size"),
    BROKEN(textures[0].height, 9, "texels are misplaced"),
    BROKEN(spellings[0], FMT_SPELLINGS, "it is unknown"),
    BROKEN(materials[0].name, 8, "materials[0]: its name"),
    BROKEN(materials[0].color, 15, "materials[0]: a value"),
    BROKEN(materials[0].parameters, NONE, "materials[0]: a value"),
    BROKEN(materials[0].texture, 1, "its texture"),
    BROKEN(steps[0].kind, FMT_STEP_KINDS, "steps[0]: its kind"),
    BROKEN(steps[0].kind, FMT_STEP_ROTATE, "steps[0]: a value"),
    BROKEN(instances[1].name, 8, "instances[1]: its name"),
    BROKEN(instances[1].flags, 3, "instances[1]: a flag"),
    BROKEN(instances[1].first_step, 0, "steps are misplaced"),
    BROKEN(instances[1].lod, 17, "instances[1]: a value"),
    BROKEN(instances[1].child, GROUP, "does not come before"),
    BROKEN(instances[4].child, MESH, "the last node"),
    BROKEN(nodes[MESH].kind, FMT_NODE_KINDS, "nodes[0]: its kind"),
    BROKEN(nodes[MESH].name, 8, "nodes[0]: its name"),
    BROKEN(nodes[MESH].first, 1, "its mesh"),
    BROKEN(nodes[MESH].count, 1, "a leaf has children"),
    BROKEN(nodes[MESH].material, 1, "its material"),
    BROKEN(nodes[MESH].transformation, 1, "its transformation"),
    BROKEN(nodes[SPHERE].parameters, NONE, "no parameters"),
    BROKEN(nodes[LIGHT].first, FMT_LIGHT_TYPES, "its numbering"),
    BROKEN(nodes[CAMERA].parameters, 11, "nodes[3]: a value"),
    BROKEN(nodes[GROUP].count, 5, "instances are misplaced"),
    BROKEN(nodes[GROUP].count, 3, "has no group"),
    BROKEN(nodes[GROUP].color, 0, "a leaf's values"),
    BROKEN(programs[1].code_size, 5, "cut short"),
    BROKEN(programs[1].code_size, 4, "cut short"),
    BROKEN(code[5], FMT_OP_LOAD | FMT_OP_EASE << 8, "a curve has no keys"),
    BROKEN(code[5], FMT_OP_LOAD | FMT_OP_SPLINE << 8 | 2 << 16, "pops an empty stack"),
    BROKEN(code[5], FMT_OP_LOAD | FMT_OP_KEYS << 8 | 0x101 << 16, "pops an empty stack"),
    BROKEN(code[1], FMT_OP_LOAD | FMT_OP_ADD << 8, "programs[0]: it loads"),
    BROKEN(opacities[4], 17, "opacities[4]: it is out of range"),
    BROKEN(opacities[0], FMT_ANIMATED | 3, "opacities[0]: it is out of range"),
    BROKEN(settings[0].flags, 8, "settings[0]: a flag"),
    BROKEN(settings[0].first_frame, 5, NULL),
    BROKEN(settings[0].first_frame, 6, "run backwards"),
    BROKEN(settings[0].width, 0, "settings[0]: its size"),
    BROKEN(settings[0].height, LIMIT_PICTURE_SIDE, NULL),
    BROKEN(settings[0].height, LIMIT_PICTURE_SIDE + 1, "settings[0]: its size"),
    BROKEN(settings[0].samples, 0, "its samples"),
    BROKEN(settings[0].samples, FMT_MAX_SAMPLES, NULL),
    BROKEN(settings[0].samples, FMT_MAX_SAMPLES + 1, "its samples"),
    BROKEN(sources[1], 8, "sources[1]: its name"),
    BROKEN(node_sources[4], 2, "node_sources[4]: it is out of range"),
    BROKEN(expression_sources[1], 2, "expression_sources[1]: it is out of range"),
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

static void missing_records_and_numbers_that_are_not_finite_are_refused(void **state) {
    (void)state;
    struct sample sample = SAMPLE;
    struct fmt_tables tables = tables_of(&sample);
    expect_tables(&tables, NULL);
    tables.nodes_count = 0;
    expect_tables(&tables, "there is no root");
    sample.bounds[1] = sample.bounds[0];
    expect_tables(&tables, "leaves out a triangle");
    sample.transformations[0].arguments[3] = NAN;
    expect_tables(&tables, "an argument is not finite");
    sample.constants[16] = INFINITY;
    expect_tables(&tables, "constants[16]");
    tables.scene_count = 0;
    expect_tables(&tables, "exactly one");
}

static void numbers_out_of_range_are_refused(void **state) {
    (void)state;
    static const struct {
        size_t offset;
        double value;
        const char *complaint;
    } numbers[] = {
        BROKEN(operands[1], 1, "programs[1]: it loads"),
        BROKEN(operands[1], 0.5, "it loads"),
        BROKEN(operands[1], -1, "it loads"),
        BROKEN(operands[1], NAN, "it loads"),
        BROKEN(settings[0].background[0], -0.1, "its background"),
        BROKEN(settings[0].background[1], NAN, "its background"),
        BROKEN(settings[0].background[2], 1.1, "its background"),
        BROKEN(settings[0].extent, 0, "its extent"),
        BROKEN(settings[0].extent, INFINITY, "its extent"),
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sample sample = SAMPLE;
        memcpy((char *)&sample + numbers[i].offset, &numbers[i].value, sizeof(double));
        struct fmt_tables tables = tables_of(&sample);
        expect_tables(&tables, numbers[i].complaint);
    }
}

static void sections_of_the_wrong_length_are_refused(void **state) {
    (void)state;
    struct fmt_tables tables = tables_of(&SAMPLE);
    tables.expression_sources_count--;
    expect_tables(&tables, "expression_sources[0]: there are too few");
    tables.node_sources_count--;
    expect_tables(&tables, "node_sources[0]: there are too few");
    const struct fmt_settings twice[] = {SAMPLE.settings[0], SAMPLE.settings[0]};
    tables.settings = twice;
    tables.settings_count = COUNT_OF(twice);
    expect_tables(&tables, "only one");
    tables.opacities_count--;
    expect_tables(&tables, "opacities[0]: there are too few");
}

static void expect_chain(uint32_t depth, const char *complaint) {
    static struct fmt_node nodes[LIMIT_DEPTH + 1];
    static struct fmt_instance instances[LIMIT_DEPTH + 1];
    for (uint32_t i = 0; i < depth; i++) {
        nodes[i] = (struct fmt_node){FMT_GROUP, 0, 1, i - (i > 0), i > 0, NONE, NONE, NONE, NONE};
        instances[i] = (struct fmt_instance){0, 1, FMT_INSTANCE_MENTION, i, 0, 0, NONE, NONE};
    }
    struct fmt_tables tables = tables_of(&SAMPLE);
    tables.opacities_count = tables.node_sources_count = tables.node_extensions_count = 0;
    tables.nodes = nodes;
    tables.instances = instances;
    tables.nodes_count = tables.instances_count = depth;
    expect_tables(&tables, complaint);
}

static void depth_is_limited(void **state) {
    (void)state;
    expect_chain(LIMIT_DEPTH, NULL);
    expect_chain(LIMIT_DEPTH + 1, "nested too deeply");
}

/* Sets a field of the header or of the table, and repairs the checksum. */
static struct image with_word(struct image image, size_t offset, uint32_t value) {
    memcpy(image.bytes + offset, &value, sizeof value);
    exercise_repair(image.bytes, image.size);
    return image;
}

#define ENTRY(kind, field)                                             \
    (sizeof(struct fmt_header) + (kind) * sizeof(struct fmt_section) + \
     offsetof(struct fmt_section, field))

static void expect_word(bool deflate, size_t offset, uint32_t value, const char *complaint) {
    expect(with_word(pack_sample(deflate), offset, value), SCENE_ERROR_FORMAT, complaint);
}

static void a_broken_container_is_refused(void **state) {
    (void)state;
    expect_word(false, 0, 0, "compile it with scenec first");
    expect_word(false, offsetof(struct fmt_header, section_count), 65, "table of sections");
    expect_word(false, ENTRY(1, offset), 0, "section 1 is misplaced");
    expect_word(false, ENTRY(1, stored_size), UINT32_MAX, "section 1 is misplaced");
    expect_word(false, ENTRY(1, kind), 99, "unknown kind");
    expect_word(false, ENTRY(1, flags), 4, "unknown flag");
    expect_word(false, ENTRY(1, size), 7, "impossible size");
    expect_word(false, ENTRY(FMT_CODE_SECTION, kind), FMT_STRINGS_SECTION, "repeats a kind");
    expect_word(true, ENTRY(FMT_TEXELS_SECTION, size), 1 << 30, "impossible size");
    expect_word(true, ENTRY(FMT_TEXELS_SECTION, size), 260, "texels do not inflate");
    expect(with_word(pack_sample(false), offsetof(struct fmt_header, version), 7),
           SCENE_ERROR_VERSION,
           "format version 7, where 1 to 2 is wanted; it needs a newer player");
    expect(with_word(pack_sample(false), offsetof(struct fmt_header, version), 0),
           SCENE_ERROR_VERSION, "format version 0, where 1 to 2 is wanted; compile it again");
}

/* A NULL complaint means that version 1 holds the tables. */
static void expect_as_version_1(const struct fmt_tables *tables, const char *complaint) {
    struct image image = pack(tables, false);
    struct fmt_header header;
    memcpy(&header, image.bytes, sizeof header);
    assert_int_equal(header.version, complaint == NULL ? 1 : 2);
    expect(with_word(image, offsetof(struct fmt_header, version), 1),
           complaint == NULL ? SCENE_OK : SCENE_ERROR_FORMAT, complaint);
}

static void only_what_is_new_needs_version_2(void **state) {
    (void)state;
    struct fmt_tables old = tables_of(&SAMPLE);
    old.opacities_count = old.settings_count = old.welds_count = old.alphas_count = 0;
    old.node_extensions_count = old.material_extensions_count = old.mesh_extensions_count = 0;
    expect_as_version_1(&old, "opcode is unknown");
    old.programs_count = old.operands_count = 1;
    old.expressions_count = old.expression_sources_count = 1;
    old.code_count = SAMPLE.programs[0].code_size;
    expect_as_version_1(&old, NULL);
    struct fmt_instance instances[COUNT_OF(SAMPLE.instances)];
    struct fmt_tables choosing = old;
    memcpy(instances, old.instances, sizeof instances);
    instances[0].flags = FMT_INSTANCE_CHOICE;
    choosing.instances = instances;
    expect_as_version_1(&choosing, "a flag is unknown");
    static const enum fmt_section_kind added[] = {
        FMT_OPACITIES_SECTION,       FMT_SETTINGS_SECTION,
        FMT_NODE_EXTENSIONS_SECTION, FMT_MATERIAL_EXTENSIONS_SECTION,
        FMT_MESH_EXTENSIONS_SECTION, FMT_WELDS_SECTION,
        FMT_ALPHAS_SECTION};
    const struct fmt_tables all = tables_of(&SAMPLE);
    for (size_t i = 0; i < COUNT_OF(added); i++) {
        struct fmt_tables tables = old;
        fmt_tables_set(&tables, added[i], fmt_tables_get(&all, added[i]));
        expect_as_version_1(&tables, "its version lacks");
    }
}

static void an_unknown_optional_section_is_skipped(void **state) {
    (void)state;
    struct sample sample = SAMPLE;
    sample.meshes[0].uvs = NONE;
    struct fmt_tables tables = tables_of(&sample);
    struct image image = with_word(pack(&tables, false), ENTRY(FMT_UVS_SECTION, kind), 99);
    expect(with_word(image, ENTRY(FMT_UVS_SECTION, flags), FMT_SECTION_OPTIONAL), SCENE_OK, NULL);
}

/* Each section in turn is made one of an unknown kind. One that was written as optional must not
 * be missed, and any other must stop the reader. */
static void a_file_does_without_exactly_its_optional_sections(void **state) {
    (void)state;
    for (uint32_t kind = 0; kind < FMT_SECTION_KINDS; kind++) {
        for (int deflate = 0; deflate <= 1; deflate++) {
            struct image image = with_word(pack_sample(deflate), ENTRY(kind, kind), 99);
            if (fmt_sections[kind].flags & FMT_SECTION_OPTIONAL) {
                scene_file *file = scene_open_buffer(image.bytes, image.size, NULL);
                assert_non_null(file);
                exercise_file(file);
                scene_close(file);
                free(image.bytes);
            } else {
                expect(image, SCENE_ERROR_FORMAT, "unknown kind");
            }
        }
    }
}

static void too_large_a_file_is_neither_written_nor_read(void **state) {
    (void)state;
    struct fmt_tables tables = tables_of(&SAMPLE);
    tables.texels_count = LIMIT_FILE_BYTES / sizeof(struct fmt_texel);
    assert_int_equal(fmt_write(&tables, false, NULL), FMT_WRITE_TOO_LARGE);
    scene_error error;
    assert_null(scene_open_buffer("", (size_t)LIMIT_FILE_BYTES + 1, &error));
    assert_non_null(strstr(error.message, "too large"));
}

static void every_truncation_and_changed_byte_is_refused(void **state) {
    (void)state;
    for (int deflate = 0; deflate <= 1; deflate++) {
        struct image image = pack_sample(deflate);
        for (size_t at = 0; at < image.size; at++) {
            assert_null(scene_open_buffer(image.bytes, at, NULL));
            for (int change = 0; change < 255; change++) {
                ((uint8_t *)image.bytes)[at]++;
                assert_null(scene_open_buffer(image.bytes, image.size, NULL));
            }
            ((uint8_t *)image.bytes)[at]++;
        }
        expect(image, SCENE_OK, NULL);
    }
}

static void what_passes_with_a_repaired_checksum_is_safe_to_use(void **state) {
    (void)state;
    mutilate(pack_sample(false));
}

/* The tests run from the top of the tree. Each file is packed again without deflating, since a
 * change to a zlib stream would never reach the records. */
static void so_it_is_with_the_frozen_files(void **state) {
    (void)state;
    static const char *const paths[] = {"tests/format/v2/authored.bin",
                                        "tests/format/v2/gathered.bin",
                                        "tests/format/v2/shaped.bin"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        scene_file *file = scene_open(paths[i], NULL);
        CHECK(file != NULL, "%s does not open", paths[i]);
        mutilate(pack(&file->contents.tables, false));
        scene_close(file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_broken_rule_is_named),
        cmocka_unit_test(missing_records_and_numbers_that_are_not_finite_are_refused),
        cmocka_unit_test(numbers_out_of_range_are_refused),
        cmocka_unit_test(sections_of_the_wrong_length_are_refused),
        cmocka_unit_test(only_what_is_new_needs_version_2),
        cmocka_unit_test(depth_is_limited),
        cmocka_unit_test(a_broken_container_is_refused),
        cmocka_unit_test(an_unknown_optional_section_is_skipped),
        cmocka_unit_test(a_file_does_without_exactly_its_optional_sections),
        cmocka_unit_test(too_large_a_file_is_neither_written_nor_read),
        cmocka_unit_test(every_truncation_and_changed_byte_is_refused),
        cmocka_unit_test(what_passes_with_a_repaired_checksum_is_safe_to_use),
        cmocka_unit_test(so_it_is_with_the_frozen_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
