#include "compiler/scd/keywords.h"

#include "compiler/scd/grammar.h"

#define STATEMENT(word, token, kind, words, holds, form) \
    { word, token, SCD_FILE, kind, words, holds, false, form }
#define CLAUSE(word, token, places, kind, words, form) \
    { word, token, places, kind, words, 0, false, form }
#define NUMBERS(word, places, kind) CLAUSE(word, TOKEN_NUMERIC_KEY, places, kind, 0, NULL)
#define ADDITION(word, token, places, kind, words, holds, form) \
    { word, token, places, kind, words, holds, true, form }
#define ADDED_NUMBERS(word, places, kind) \
    ADDITION(word, TOKEN_NUMERIC_KEY, places, kind, 0, 0, NULL)
#define INLINE(word, token, kind, holds, form) \
    { word, token, SCD_INSTANCE_HEAD, kind, 0, holds, false, form }
#define SHAPE(word, tokens, kind, words, holds, keys)                                         \
    ADDITION(word, TOKEN_##tokens, SCD_FILE, kind, words, holds, "(" word " name " keys ")"), \
        INLINE(word, TOKEN_INLINE_##tokens, kind, holds, "(" word " " keys ")")
#define SHAPE_KEY(word, places, kind, form) \
    ADDITION(word, TOKEN_NUMERIC_KEY, places, kind, 0, 0, form)
#define COLORED (SCD_INSTANCE | SCD_LIGHT | SCD_MATERIAL | SCD_PATCH)
#define CAMERA(word, parameter) NUMBERS(word, SCD_CAMERA, SYNTAX_CAMERA_KEY + (parameter))
#define MATERIAL(word, parameter) NUMBERS(word, SCD_MATERIAL, SYNTAX_MATERIAL_KEY + (parameter))

/* The commonest come first. */
static const struct scd_keyword keywords[] = {
    {"I", TOKEN_INSTANCE, SCD_GROUP, SYNTAX_INSTANCE, 2, SCD_INSTANCE | SCD_INSTANCE_HEAD, false,
     "(I id child (T x y) ...)"},
    NUMBERS("T", SCD_INSTANCE, SYNTAX_TRANSLATE),
    NUMBERS("S", SCD_INSTANCE, SYNTAX_SCALE),
    NUMBERS("R", SCD_INSTANCE, SYNTAX_ROTATE),
    NUMBERS("Xform", SCD_INSTANCE, SYNTAX_XFORM),
    CLAUSE("color", TOKEN_COLOR, COLORED, SYNTAX_COLOR, 0, NULL),
    NUMBERS("lod", SCD_INSTANCE, SYNTAX_LOD),
    STATEMENT("G", TOKEN_GROUP, SYNTAX_GROUP, 1, SCD_GROUP | SCD_GROUP_HEAD,
              "(G name (I id child ...) ...)"),
    STATEMENT("Include", TOKEN_INCLUDE, SYNTAX_INCLUDE, 2, SCD_INCLUDE,
              "(Include name \"file.obj\")"),
    STATEMENT("Sphere", TOKEN_DEFINITION, SYNTAX_SPHERE, 1, SCD_SPHERE, "(Sphere name (radius r))"),
    STATEMENT("Material", TOKEN_DEFINITION, SYNTAX_MATERIAL, 1, SCD_MATERIAL,
              "(Material name (color r g b) ...)"),
    STATEMENT("Light", TOKEN_DEFINITION, SYNTAX_LIGHT, 1, SCD_LIGHT,
              "(Light name (type point) ...)"),
    STATEMENT("Camera", TOKEN_DEFINITION, SYNTAX_CAMERA, 1, SCD_CAMERA, "(Camera name (n 1) ...)"),
    STATEMENT("Render", TOKEN_RENDER, SYNTAX_RENDER, 1, 0, "(Render name)"),
    NUMBERS("radius", SCD_SPHERE, SYNTAX_RADIUS),
    CLAUSE("material", TOKEN_MATERIAL, SCD_INCLUDE | SCD_SPHERE | SCD_GENERATED_SHAPES,
           SYNTAX_USE_MATERIAL, 1, "(material name)"),
    CLAUSE("morph", TOKEN_MORPH, SCD_INCLUDE, SYNTAX_MORPH, 2, "(morph \"file.obj\" weight)"),
    CLAUSE("type", TOKEN_NUMERIC_KEY, SCD_LIGHT, SYNTAX_TYPE, 1, "(type point)"),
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

    CLAUSE("texture", TOKEN_FILE_KEY, SCD_MATERIAL, SYNTAX_TEXTURE, 1, "(texture \"file.png\")"),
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

    ADDITION("Let", TOKEN_LET, SCD_FILE | SCD_GROUP | SCD_POINTS | SCD_PATCH, SYNTAX_LET, 2,
             SCD_LET_HEAD, "(Let name value) or (Let (name a b) value)"),
    ADDITION("For", TOKEN_FOR, SCD_GROUP, SYNTAX_FOR, 3, SCD_GROUP,
             "(For name first last (I ...) ...)"),
    ADDITION("If", TOKEN_IF, SCD_GROUP, SYNTAX_IF, 1, SCD_GROUP | SCD_IF,
             "(If {condition} (I ...) ... (Else (I ...) ...))"),
    ADDITION("Else", TOKEN_ELSE, SCD_IF, SYNTAX_ELSE, 0, SCD_GROUP, "(Else (I ...) ...)"),
    ADDITION("params", TOKEN_BINDINGS, SCD_GROUP_HEAD, SYNTAX_PARAMETERS, 0, SCD_PARAMETERS,
             "(params (name default) ...)"),
    ADDITION("with", TOKEN_BINDINGS, SCD_INSTANCE, SYNTAX_ARGUMENTS, 0, SCD_ARGUMENTS,
             "(with (name value) ...)"),
    ADDED_NUMBERS("lookat", SCD_INSTANCE, SYNTAX_LOOKAT),
    ADDED_NUMBERS("hsv", COLORED, SYNTAX_HSV),
    ADDED_NUMBERS("time", SCD_INSTANCE, SYNTAX_TIME),
    ADDED_NUMBERS("opacity", SCD_INSTANCE, SYNTAX_OPACITY),
    ADDED_NUMBERS("fov", SCD_CAMERA, SYNTAX_FIELD_OF_VIEW),
    ADDITION("Import", TOKEN_IMPORT, SCD_FILE, SYNTAX_IMPORT, 2, 0, "(Import name \"file.scd\")"),
    ADDITION("Library", TOKEN_LIBRARY, SCD_FILE, SYNTAX_LIBRARY, 0, 0, "(Library)"),
    ADDITION("Scene", TOKEN_SCENE, SCD_FILE, SYNTAX_SCENE, 0, SCD_SCENE,
             "(Scene (frames 0 99) ...)"),
    ADDED_NUMBERS("frames", SCD_SCENE, SYNTAX_FRAMES),
    ADDED_NUMBERS("size", SCD_SCENE, SYNTAX_SIZE),
    ADDITION("background", TOKEN_COLOR, SCD_SCENE, SYNTAX_BACKGROUND, 0, 0, NULL),
    ADDITION("title", TOKEN_TITLE, SCD_SCENE, SYNTAX_TITLE, 1, 0, "(title \"words\")"),
    ADDITION("view", TOKEN_WORD_KEY, SCD_SCENE, SYNTAX_VIEW, 1, 0, "(view flat) or (view 3d)"),
    ADDED_NUMBERS("extent", SCD_SCENE, SYNTAX_EXTENT),
    ADDED_NUMBERS("boxes", SCD_SCENE, SYNTAX_BOXES),
    ADDED_NUMBERS("samples", SCD_SCENE, SYNTAX_SAMPLES),
    SHAPE_KEY("fit", SCD_INCLUDE, SYNTAX_FIT, "(fit size)"),
    SHAPE_KEY("materials", SCD_INCLUDE, SYNTAX_MATERIALS, "(materials)"),
    ADDED_NUMBERS("kr", SCD_MATERIAL, SYNTAX_REFLECTANCE),
    ADDED_NUMBERS("offset", SCD_LIGHT, SYNTAX_OFFSET),

    INLINE("G", TOKEN_INLINE_GROUP, SYNTAX_GROUP, SCD_GROUP | SCD_GROUP_HEAD,
           "(G (I id child ...) ...)"),
    INLINE("Include", TOKEN_INLINE_INCLUDE, SYNTAX_INCLUDE, SCD_INCLUDE, "(Include \"file.obj\")"),
    INLINE("Sphere", TOKEN_INLINE_DEFINITION, SYNTAX_SPHERE, SCD_SPHERE, "(Sphere (radius r))"),
    INLINE("Light", TOKEN_INLINE_DEFINITION, SYNTAX_LIGHT, SCD_LIGHT, "(Light (type point) ...)"),
    INLINE("Camera", TOKEN_INLINE_DEFINITION, SYNTAX_CAMERA, SCD_CAMERA, "(Camera (n 1) ...)"),

    SHAPE("Rect", DEFINITION, SYNTAX_RECT, 1, SCD_RECT, "(size w h) ..."),
    SHAPE("Circle", DEFINITION, SYNTAX_CIRCLE, 1, SCD_CIRCLE, "(radius r) ..."),
    SHAPE("Polygon", DEFINITION, SYNTAX_SCD_POLYGON, 1, SCD_POLYGON | SCD_POINTS, "(p x y) ..."),
    SHAPE("Line", DEFINITION, SYNTAX_LINE, 1, SCD_LINE | SCD_POINTS, "(p x y) ..."),
    SHAPE("Text", TEXT, SYNTAX_TEXT, 2, SCD_TEXT, "\"words\" ..."),
    SHAPE("Image", INCLUDE, SYNTAX_IMAGE, 2, SCD_IMAGE, "\"file.png\" ..."),
    SHAPE("Box", DEFINITION, SYNTAX_BOX, 1, SCD_BOX, "(size x y z)"),
    SHAPE("Cylinder", DEFINITION, SYNTAX_CYLINDER, 1, SCD_CYLINDER, "(radius r) (height h)"),
    SHAPE("Torus", DEFINITION, SYNTAX_TORUS, 1, SCD_TORUS, "(radius ring tube)"),
    SHAPE("Patch", DEFINITION, SYNTAX_PATCH, 1, SCD_PATCH, "(u A B N) (v A B N) (p x y z)"),
    SHAPE_KEY("p", SCD_POINTS, SYNTAX_POINT, "(p x y)"),
    SHAPE_KEY("u", SCD_PATCH, SYNTAX_U, "(u first last cells)"),
    SHAPE_KEY("v", SCD_PATCH, SYNTAX_V, "(v first last cells)"),
    SHAPE_KEY("p", SCD_PATCH, SYNTAX_VERTEX, "(p x y z)"),
    SHAPE_KEY("size", SCD_RECT | SCD_IMAGE, SYNTAX_PLANE_SIZE, "(size width height)"),
    SHAPE_KEY("size", SCD_BOX, SYNTAX_BOX_SIZE, "(size x y z)"),
    SHAPE_KEY("size", SCD_TEXT, SYNTAX_TEXT_SIZE, NULL),
    SHAPE_KEY("round", SCD_RECT, SYNTAX_ROUND, "(round radius)"),
    SHAPE_KEY("radius", SCD_CIRCLE, SYNTAX_CIRCLE_RADIUS, NULL),
    SHAPE_KEY("radius", SCD_CYLINDER | SCD_TORUS, SYNTAX_RADII, NULL),
    SHAPE_KEY("inner", SCD_CIRCLE, SYNTAX_INNER, "(inner radius)"),
    SHAPE_KEY("arc", SCD_CIRCLE, SYNTAX_ARC, "(arc from to), in degrees"),
    SHAPE_KEY("sides", SCD_CIRCLE, SYNTAX_SIDES, NULL),
    SHAPE_KEY("width", SCD_LINE, SYNTAX_WIDTH, NULL),
    SHAPE_KEY("closed", SCD_LINE, SYNTAX_CLOSED, "(closed)"),
    SHAPE_KEY("arrow", SCD_LINE, SYNTAX_ARROW, "(arrow)"),
    SHAPE_KEY("height", SCD_CYLINDER, SYNTAX_HEIGHT, NULL),
    SHAPE_KEY("bottom", SCD_CYLINDER, SYNTAX_BOTTOM, "(bottom x y z)"),
    SHAPE_KEY("top", SCD_CYLINDER, SYNTAX_TOP, "(top x y z)"),
    SHAPE_KEY("extrude", SCD_RECT | SCD_CIRCLE | SCD_POLYGON | SCD_TEXT, SYNTAX_EXTRUDE,
              "(extrude depth)"),
    SHAPE_KEY("facing", SCD_TEXT, SYNTAX_FACING, "(facing)"),
    ADDITION("align", TOKEN_WORD_KEY, SCD_TEXT, SYNTAX_ALIGN, 1, 0,
             "(align left), (align center) or (align right)"),
    ADDITION("font", TOKEN_FILE_KEY, SCD_TEXT, SYNTAX_FONT, 1, 0, "(font \"file.ttf\")"),
    ADDITION("For", TOKEN_FOR, SCD_POINTS, SYNTAX_FOR, 3, SCD_POINTS,
             "(For name first last (p x y) ...)"),
    ADDITION("If", TOKEN_IF, SCD_POINTS, SYNTAX_IF, 1, SCD_POINTS | SCD_IF_OF_POINTS,
             "(If {condition} (p x y) ... (Else (p x y) ...))"),
    ADDITION("Else", TOKEN_ELSE, SCD_IF_OF_POINTS, SYNTAX_ELSE, 0, SCD_POINTS,
             "(Else (p x y) ...)"),
};

/* What a bracket is where any name may start it. */
static const struct scd_keyword named_brackets[] = {
    CLAUSE("a parameter", TOKEN_BINDING, SCD_PARAMETERS, SYNTAX_PARAMETER, 1, "(name default)"),
    CLAUSE("an argument", TOKEN_BINDING, SCD_ARGUMENTS, SYNTAX_ARGUMENT, 1, "(name value)"),
    CLAUSE("a function's name", TOKEN_SIGNATURE, SCD_LET_HEAD, SYNTAX_SIGNATURE, 0,
           "(Let (name a b) value)"),
};

const struct scd_keyword *scd_find_keyword(struct span word, unsigned places) {
    for (size_t i = 0; (places & SCD_OF_NAMES) != 0 && i < COUNT_OF(named_brackets); i++) {
        if ((named_brackets[i].places & places) != 0) {
            return span_size(word) == 0 ? NULL : &named_brackets[i];
        }
    }
    int initial = *span_text(word) | ' ';
    for (const struct scd_keyword *at = keywords; at < keywords + COUNT_OF(keywords); at++) {
        if ((*at->word | ' ') == initial && (at->places & places) != 0 &&
            span_spells(word, at->word)) {
            return at;
        }
    }
    return NULL;
}

const struct scd_keyword *scd_keyword_at(size_t index) {
    return index < COUNT_OF(keywords) ? &keywords[index] : NULL;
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
    bool places_take_names = (place & SCD_OF_NAMES) != 0;
    for (size_t i = COUNT_OF(keywords); i-- > 0;) {
        if ((keywords[i].places & place) != 0) {
            const char *joint = listed == 0 ? "" : listed == 1 ? " or " : ", ";
            list = heap_format(heap, "%s%s%s", keywords[i].word, joint, list);
            listed++;
        }
    }
    return listed == 0 ? (places_take_names ? "a name" : "')'") : list;
}

const char *scd_place_phrase(unsigned places) {
    static const char *const phrases[] = {
        "at the top level", "in a group",     "in an instance",
        "in an Include",    "in a Sphere",    "in a Light",
        "in a Camera",      "in a Material",  "in a Scene",
        "in a Rect",        "in a Circle",    "in a Polygon",
        "in a Line",        "in a Text",      "in an Image",
        "in a Box",         "in a Cylinder",  "in a Torus",
        "in a Patch",       "after an Else",  "in params",
        "in with",          "first in a Let", "among the points of a Polygon or a Line",
        "last in an If",    "last in an If",  "first in a group",
        "in an instance"};
    return phrases[__builtin_ctz(places)];
}
