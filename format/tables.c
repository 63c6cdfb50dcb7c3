#include "format/tables.h"

#include "format/opcodes.h"

const struct fmt_section_info fmt_sections[FMT_SECTION_KINDS] = {
#define X(name, field, type, flags) {#field, sizeof(type), flags},
    FMT_SECTIONS(X)
#undef X
};

#define POPS(form) ((form) == FMT_FORM_OPERAND ? 0 : (form) == FMT_FORM_KEYED ? 1 : (form))

const struct fmt_opcode_info fmt_opcodes[FMT_OP_COUNT] = {
#define X(name, mnemonic, form, result) {mnemonic, FMT_FORM_##form, POPS(FMT_FORM_##form)},
    FMT_OPERATIONS(X)
#undef X
};

const struct fmt_transformation_info fmt_transformations[FMT_TRANSFORMATION_KINDS] = {
    [FMT_IDENTITY] = {"identity", 0}, [FMT_TRANSLATE] = {"translate", 3},
    [FMT_SCALE] = {"scale", 3},       [FMT_ROTATE] = {"rotate", 4},
    [FMT_ROTATE_X] = {"rotateX", 1},  [FMT_ROTATE_Y] = {"rotateY", 1},
    [FMT_ROTATE_Z] = {"rotateZ", 1},
};

const uint8_t fmt_step_arguments[FMT_STEP_KINDS] = {
    [FMT_STEP_TRANSLATE] = 3, [FMT_STEP_SCALE] = 3,   [FMT_STEP_ROTATE_Z] = 1,
    [FMT_STEP_ROTATE] = 4,    [FMT_STEP_AFFINE] = 12, [FMT_STEP_MATRIX] = 16,
};

const uint8_t fmt_node_parameters[FMT_NODE_KINDS] = {
    [FMT_MESH] = 1,
    [FMT_SPHERE] = 1,
    [FMT_LIGHT] = FMT_LIGHT_PARAMETERS,
    [FMT_CAMERA] = FMT_CAMERA_PARAMETERS,
};

const char *const fmt_node_kind_names[FMT_NODE_KINDS] = {
    [FMT_GROUP] = "group",   [FMT_MESH] = "mesh",   [FMT_CUBE] = "cube",
    [FMT_SPHERE] = "sphere", [FMT_LIGHT] = "light", [FMT_CAMERA] = "camera",
};

struct fmt_bytes fmt_tables_get(const struct fmt_tables *tables, enum fmt_section_kind kind) {
    switch (kind) {
#define X(name, field, type, flags) \
    case FMT_##name##_SECTION:      \
        return (struct fmt_bytes){tables->field, tables->field##_count * sizeof(type)};
        FMT_SECTIONS(X)
#undef X
    default:
        return (struct fmt_bytes){0};
    }
}

void fmt_tables_set(struct fmt_tables *tables, enum fmt_section_kind kind, struct fmt_bytes bytes) {
    switch (kind) {
#define X(name, field, type, flags)                                    \
    case FMT_##name##_SECTION:                                         \
        tables->field = bytes.start;                                   \
        tables->field##_count = (uint32_t)(bytes.size / sizeof(type)); \
        break;
        FMT_SECTIONS(X)
#undef X
    default:
        break;
    }
}

struct fmt_settings fmt_settings_of(const struct fmt_tables *tables) {
    struct fmt_settings settings = {
        .flags = tables->scene->flags & FMT_SCENE_FLAT ? FMT_SETTINGS_BOXES : 0,
        .samples = 1,
        .extent = FMT_DEFAULT_EXTENT};
    if (tables->settings_count > 0) {
        settings = *tables->settings;
    }
    if ((settings.flags & FMT_SETTINGS_FRAMES) == 0) {
        settings.first_frame = 0;
        settings.last_frame = DEFAULT_FRAME_COUNT - 1;
    }
    return settings;
}

/* The last program that starts no later. Those with no expressions come before it. */
enum fmt_spelling fmt_usual_spelling(const struct fmt_node *nodes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (nodes[i].kind == FMT_LIGHT && nodes[i].first != 0) {
            return FMT_SPELLING_MS;
        }
    }
    return FMT_SPELLING_KS;
}

const struct fmt_program *fmt_program_of(const struct fmt_tables *tables, uint32_t expression) {
    uint32_t low = 0;
    for (uint32_t high = tables->programs_count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(tables->programs[middle].first_expression <= expression ? &low : &high) = middle;
    }
    return &tables->programs[low];
}

/* Any of the three sections may be absent, which leaves only the main file's name. */
static const char *source_of(const struct fmt_tables *tables, const uint32_t *sources,
                             uint32_t count, uint32_t index) {
    bool known = count > 0 && tables->sources_count > 0;
    return tables->strings + (known ? tables->sources[sources[index]] : tables->scene->source);
}

const char *fmt_node_source(const struct fmt_tables *tables, uint32_t node) {
    return source_of(tables, tables->node_sources, tables->node_sources_count, node);
}

const char *fmt_expression_source(const struct fmt_tables *tables, uint32_t expression) {
    return source_of(tables, tables->expression_sources, tables->expression_sources_count,
                     expression);
}
