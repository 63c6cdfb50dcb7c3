/* The verifier's entry, with the checks on plain values and on the scene's own records. */
#include "format/verify.h"

#include "format/limits.h"

#include <math.h>

static bool verify_numbers(struct fmt_verifier *v) {
    const struct fmt_tables *t = v->tables;
    FOR_EACH_RECORD(FMT_CONSTANTS_SECTION, constants) {
        REQUIRE(isfinite(t->constants[v->record]), "it is not finite");
    }
    FOR_EACH_RECORD(FMT_REFERENCES_SECTION, references) {
        uint32_t reference = t->references[v->record];
        REQUIRE(reference & FMT_ANIMATED ? (reference ^ FMT_ANIMATED) < t->expressions_count
                                         : reference < t->constants_count,
                "it refers to no value");
    }
    FOR_EACH_RECORD(FMT_TRANSFORMATIONS_SECTION, transformations) {
        const struct fmt_transformation *transformation = &t->transformations[v->record];
        REQUIRE(transformation->kind < FMT_TRANSFORMATION_KINDS, "its kind is unknown");
        for (size_t i = 0; i < 4; i++) {
            REQUIRE(isfinite(transformation->arguments[i]), "an argument is not finite");
        }
    }
    return true;
}

static bool is_picture_side(uint32_t pixels) {
    return pixels >= 1 && pixels <= LIMIT_PICTURE_SIDE;
}

static bool verify_scene(struct fmt_verifier *v) {
    const struct fmt_tables *t = v->tables;
    const uint32_t known_flags = FMT_SCENE_FLAT | FMT_SCENE_LOOKAT | FMT_SCENE_PANEL;
    v->record = 0;
    v->section = FMT_STRINGS_SECTION;
    REQUIRE(t->strings_count > 0 && t->strings[t->strings_count - 1] == '\0',
            "the last string does not end");
    v->section = FMT_SCENE_SECTION;
    REQUIRE(t->scene_count == 1, "there must be exactly one");
    REQUIRE((t->scene->flags & ~known_flags) == 0, "a flag is unknown");
    REQUIRE(t->scene->title < t->strings_count && t->scene->source < t->strings_count,
            "a name is out of range");
    REQUIRE((t->scene->flags & FMT_SCENE_LOOKAT) == 0 ||
                (is_picture_side(t->scene->width) && is_picture_side(t->scene->height)),
            "its size is out of range");
    return true;
}

static bool verify_settings(struct fmt_verifier *v) {
    const uint32_t known_flags = FMT_SETTINGS_FRAMES | FMT_SETTINGS_SIZE | FMT_SETTINGS_BOXES;
    FOR_EACH_RECORD(FMT_SETTINGS_SECTION, settings) {
        const struct fmt_settings *settings = v->tables->settings;
        REQUIRE(v->record == 0, "there may be only one");
        REQUIRE((settings->flags & ~known_flags) == 0, "a flag is unknown");
        REQUIRE((settings->flags & FMT_SETTINGS_FRAMES) == 0 ||
                    settings->first_frame <= settings->last_frame,
                "its frames run backwards");
        REQUIRE((settings->flags & FMT_SETTINGS_SIZE) == 0 ||
                    (is_picture_side(settings->width) && is_picture_side(settings->height)),
                "its size is out of range");
        REQUIRE(settings->samples >= 1 && settings->samples <= FMT_MAX_SAMPLES,
                "its samples are out of range");
        for (size_t i = 0; i < 3; i++) {
            REQUIRE(settings->background[i] >= 0 && settings->background[i] <= 1,
                    "its background is out of range");
        }
        REQUIRE(settings->extent > 0 && isfinite(settings->extent), "its extent is out of range");
    }
    return true;
}

/* Checks a section that is empty, or else gives a source to each of `owners` records. */
static bool verify_source_indices(struct fmt_verifier *v, enum fmt_section_kind kind,
                                  uint32_t owners) {
    struct fmt_bytes bytes = fmt_tables_get(v->tables, kind);
    const uint32_t *indices = bytes.start;
    size_t count = bytes.size / sizeof *indices;
    v->section = kind;
    v->record = 0;
    REQUIRE(count == 0 || count == owners, "there are too few or too many");
    for (; v->tables->sources_count > 0 && v->record < count; v->record++) {
        REQUIRE(indices[v->record] < v->tables->sources_count, "it is out of range");
    }
    return true;
}

static bool verify_sources(struct fmt_verifier *v) {
    const struct fmt_tables *t = v->tables;
    FOR_EACH_RECORD(FMT_SOURCES_SECTION, sources) {
        REQUIRE(t->sources[v->record] < t->strings_count, "its name is out of range");
    }
    return verify_source_indices(v, FMT_NODE_SOURCES_SECTION, t->nodes_count) &&
           verify_source_indices(v, FMT_EXPRESSION_SOURCES_SECTION, t->expressions_count);
}

bool fmt_verify(struct fmt_verifier *verifier) {
    return verify_scene(verifier) && verify_numbers(verifier) && fmt_verify_programs(verifier) &&
           fmt_verify_meshes(verifier) && fmt_verify_textures(verifier) &&
           fmt_verify_graph(verifier) && verify_settings(verifier) && verify_sources(verifier) &&
           fmt_verify_extensions(verifier);
}
