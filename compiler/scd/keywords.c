#include "compiler/scd/keywords.h"

#include "compiler/scd/grammar.h"

#define STATEMENT(word, token, kind, words, holds, form) \
    { word, token, SCD_FILE, kind, words, words, holds, form }
#define CLAUSE(word, token, places, key, shortest, longest, form) \
    { word, token, places, key, shortest, longest, 0, form }
#define NUMBERS(word, places, key, shortest, longest) \
    CLAUSE(word, TOKEN_NUMERIC_KEY, places, key, shortest, longest, NULL)
#define LIGHT(word, key) NUMBERS(word, SCD_LIGHT, key, 1, 1)
#define CAMERA(word, parameter) NUMBERS(word, SCD_CAMERA, KEY_CAMERA + (parameter), 1, 1)
#define SURFACE(word, parameter) NUMBERS(word, SCD_MATERIAL, KEY_SURFACE + (parameter), 1, 1)

/* The commonest come first. */
static const struct scd_keyword keywords[] = {
    {"I", TOKEN_INSTANCE, SCD_GROUP, 0, 2, 2, SCD_INSTANCE, "(I id child (T x y) ...)"},
    NUMBERS("T", SCD_INSTANCE, KEY_TRANSLATE, 2, 3),
    NUMBERS("S", SCD_INSTANCE, KEY_SCALE, 2, 3),
    NUMBERS("R", SCD_INSTANCE, KEY_ROTATE, 1, 4),
    NUMBERS("Xform", SCD_INSTANCE, KEY_XFORM, 9, 16),
    NUMBERS("color", SCD_INSTANCE | SCD_LIGHT | SCD_MATERIAL, KEY_COLOR, 3, 3),
    NUMBERS("lod", SCD_INSTANCE, KEY_LOD, 1, 1),

    STATEMENT("G", TOKEN_GROUP, FMT_GROUP, 1, SCD_GROUP, "(G name (I id child ...) ...)"),
    STATEMENT("Include", TOKEN_INCLUDE, FMT_MESH, 2, SCD_SHAPE, "(Include name \"file.obj\")"),
    STATEMENT("Sphere", TOKEN_DEFINITION, FMT_SPHERE, 1, SCD_SPHERE, "(Sphere name (radius r))"),
    STATEMENT("Material", TOKEN_DEFINITION, AST_MATERIAL, 1, SCD_MATERIAL,
              "(Material name (color r g b) ...)"),
    STATEMENT("Light", TOKEN_DEFINITION, FMT_LIGHT, 1, SCD_LIGHT, "(Light name (type point) ...)"),
    STATEMENT("Camera", TOKEN_DEFINITION, FMT_CAMERA, 1, SCD_CAMERA, "(Camera name (n 1) ...)"),
    STATEMENT("Render", TOKEN_RENDER, 0, 1, 0, "(Render name)"),

    NUMBERS("radius", SCD_SPHERE, KEY_RADIUS, 1, 1),
    CLAUSE("material", TOKEN_MATERIAL, SCD_SHAPE | SCD_SPHERE, KEY_MATERIAL, 0, 0,
           "(material name)"),
    CLAUSE("morph", TOKEN_MORPH, SCD_SHAPE, KEY_WEIGHT, 1, 1, "(morph \"file.obj\" weight)"),

    CLAUSE("type", TOKEN_TYPE, SCD_LIGHT, KEY_TYPE, 1, 1, "(type point)"),
    LIGHT("falloff", KEY_FALLOFF),
    LIGHT("deaddistance", KEY_DEAD_DISTANCE),
    LIGHT("angularfalloff", KEY_ANGULAR_FALLOFF),

    CAMERA("perspective", FMT_CAMERA_PERSPECTIVE),
    CAMERA("l", FMT_CAMERA_LEFT),
    CAMERA("r", FMT_CAMERA_RIGHT),
    CAMERA("b", FMT_CAMERA_BOTTOM),
    CAMERA("t", FMT_CAMERA_TOP),
    CAMERA("n", FMT_CAMERA_NEAR),
    CAMERA("f", FMT_CAMERA_FAR),

    CLAUSE("texture", TOKEN_TEXTURE, SCD_MATERIAL, KEY_FILE, 0, 0, "(texture \"file.png\")"),
    SURFACE("ka", FMT_MATERIAL_AMBIENT),
    SURFACE("kd", FMT_MATERIAL_DIFFUSE),
    SURFACE("ks", FMT_MATERIAL_SPECULAR),
    SURFACE("ksp", FMT_MATERIAL_EXPONENT),
    SURFACE("ksm", FMT_MATERIAL_METALNESS),
    SURFACE("kt", FMT_MATERIAL_TRANSPARENCY),
    SURFACE("ktn", FMT_MATERIAL_REFRACTION),
    SURFACE("ma", FMT_MATERIAL_AMBIENT),
    SURFACE("ml", FMT_MATERIAL_DIFFUSE),
    SURFACE("ms", FMT_MATERIAL_SPECULAR),
    SURFACE("msp", FMT_MATERIAL_EXPONENT),
    SURFACE("msm", FMT_MATERIAL_METALNESS),
    SURFACE("mt", FMT_MATERIAL_TRANSPARENCY),
    SURFACE("mtn", FMT_MATERIAL_REFRACTION),
};

const struct scd_keyword *scd_find_keyword(const struct source *source, struct span word,
                                           unsigned places) {
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if ((keywords[i].places & places) != 0 && source_spells(source, word, keywords[i].word)) {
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
