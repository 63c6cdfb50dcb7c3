#include "compiler/scd/keywords.h"

#include "compiler/scd/grammar.h"

#define STATEMENT(word, token, kind, words, holds, form) \
    { word, token, SCD_FILE, kind, words, holds, form }
#define CLAUSE(word, token, places, kind, words, form) \
    { word, token, places, kind, words, 0, form }
#define NUMBERS(word, places, kind) CLAUSE(word, TOKEN_NUMERIC_KEY, places, kind, 0, NULL)
#define CAMERA(word, parameter) NUMBERS(word, SCD_CAMERA, SYNTAX_CAMERA_KEY + (parameter))
#define MATERIAL(word, parameter) NUMBERS(word, SCD_MATERIAL, SYNTAX_MATERIAL_KEY + (parameter))

/* The commonest come first. */
static const struct scd_keyword keywords[] = {
    {"I", TOKEN_INSTANCE, SCD_GROUP, SYNTAX_INSTANCE, 2, SCD_INSTANCE, "(I id child (T x y) ...)"},
    NUMBERS("T", SCD_INSTANCE, SYNTAX_TRANSLATE),
    NUMBERS("S", SCD_INSTANCE, SYNTAX_SCALE),
    NUMBERS("R", SCD_INSTANCE, SYNTAX_ROTATE),
    NUMBERS("Xform", SCD_INSTANCE, SYNTAX_XFORM),
    NUMBERS("color", SCD_INSTANCE | SCD_LIGHT | SCD_MATERIAL, SYNTAX_COLOR),
    NUMBERS("lod", SCD_INSTANCE, SYNTAX_LOD),
    STATEMENT("G", TOKEN_GROUP, SYNTAX_GROUP, 1, SCD_GROUP, "(G name (I id child ...) ...)"),
    STATEMENT("Include", TOKEN_INCLUDE, SYNTAX_INCLUDE, 2, SCD_SHAPE,
              "(Include name \"file.obj\")"),
    STATEMENT("Sphere", TOKEN_DEFINITION, SYNTAX_SPHERE, 1, SCD_SPHERE, "(Sphere name (radius r))"),
    STATEMENT("Material", TOKEN_DEFINITION, SYNTAX_MATERIAL, 1, SCD_MATERIAL,
              "(Material name (color r g b) ...)"),
    STATEMENT("Light", TOKEN_DEFINITION, SYNTAX_LIGHT, 1, SCD_LIGHT,
              "(Light name (type point) ...)"),
    STATEMENT("Camera", TOKEN_DEFINITION, SYNTAX_CAMERA, 1, SCD_CAMERA, "(Camera name (n 1) ...)"),
    STATEMENT("Render", TOKEN_RENDER, SYNTAX_RENDER, 1, 0, "(Render name)"),
    NUMBERS("radius", SCD_SPHERE, SYNTAX_RADIUS),
    CLAUSE("material", TOKEN_MATERIAL, SCD_SHAPE | SCD_SPHERE, SYNTAX_USE_MATERIAL, 1,
           "(material name)"),
    CLAUSE("morph", TOKEN_MORPH, SCD_SHAPE, SYNTAX_MORPH, 2, "(morph \"file.obj\" weight)"),
    CLAUSE("type", TOKEN_TYPE, SCD_LIGHT, SYNTAX_TYPE, 1, "(type point)"),
    NUMBERS("falloff", SCD_LIGHT, SYNTAX_FALLOFF),
    NUMBERS("deaddistance", SCD_LIGHT, SYNTAX_DEAD_DISTANCE),
    NUMBERS("angularfalloff", SCD_LIGHT, SYNTAX_ANGULAR_FALLOFF),
    CAMERA("perspective", FMT_CAMERA_PERSPECTIVE),
    CAMERA("l", FMT_CAMERA_LEFT),
    CAMERA("r", FMT_CAMERA_RIGHT),
    CAMERA("b", FMT_CAMERA_BOTTOM),
    CAMERA("t", FMT_CAMERA_TOP),
    CAMERA("n", FMT_CAMERA_NEAR),
    CAMERA("f", FMT_CAMERA_FAR),

    CLAUSE("texture", TOKEN_TEXTURE, SCD_MATERIAL, SYNTAX_TEXTURE, 1, "(texture \"file.png\")"),
    MATERIAL("ka", FMT_MATERIAL_AMBIENT),
    MATERIAL("kd", FMT_MATERIAL_DIFFUSE),
    MATERIAL("ks", FMT_MATERIAL_SPECULAR),
    MATERIAL("ksp", FMT_MATERIAL_EXPONENT),
    MATERIAL("ksm", FMT_MATERIAL_METALNESS),
    MATERIAL("kt", FMT_MATERIAL_TRANSPARENCY),
    MATERIAL("ktn", FMT_MATERIAL_REFRACTION),
    MATERIAL("ma", FMT_MATERIAL_AMBIENT),
    MATERIAL("ml", FMT_MATERIAL_DIFFUSE),
    MATERIAL("ms", FMT_MATERIAL_SPECULAR),
    MATERIAL("msp", FMT_MATERIAL_EXPONENT),
    MATERIAL("msm", FMT_MATERIAL_METALNESS),
    MATERIAL("mt", FMT_MATERIAL_TRANSPARENCY),
    MATERIAL("mtn", FMT_MATERIAL_REFRACTION),
};

const struct scd_keyword *scd_find_keyword(struct span word, unsigned places) {
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if ((keywords[i].places & places) != 0 && span_spells(word, keywords[i].word)) {
            return &keywords[i];
        }
    }
    return NULL;
}

void scd_offer_keywords(struct suggestion *suggestion, unsigned place) {
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if ((keywords[i].places & place) != 0) {
            suggestion_offer(suggestion, keywords[i].word);
        }
    }
}

const char *scd_list_keywords(struct heap *heap, unsigned place) {
    const char *list = "";
    size_t listed = 0;
    for (size_t i = COUNT_OF(keywords); i-- > 0;) {
        if ((keywords[i].places & place) != 0) {
            const char *joint = listed == 0 ? "" : listed == 1 ? " or " : ", ";
            list = heap_format(heap, "%s%s%s", keywords[i].word, joint, list);
            listed++;
        }
    }
    return list;
}

const char *scd_place_phrase(unsigned places) {
    static const char *const phrases[] = {"at the top level", "in a group",   "in an instance",
                                          "in an Include",    "in a Sphere",  "in a Light",
                                          "in a Camera",      "in a Material"};
    return phrases[__builtin_ctz(places)];
}
