/* The verifier's entry, with the checks on plain values and on the scene's own record. */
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

bool fmt_verify(struct fmt_verifier *verifier) {
    return verify_scene(verifier) && verify_numbers(verifier) && fmt_verify_programs(verifier) &&
           fmt_verify_meshes(verifier) && fmt_verify_textures(verifier) &&
           fmt_verify_graph(verifier);
}
