/* Every diagnostic. Codes are stable, and docs/diagnostics.md gives an example of each. */
#ifndef COMPILER_DIAGNOSTICS_CODES_H
#define COMPILER_DIAGNOSTICS_CODES_H

#include <stdbool.h>

/* X(NAME, code, severity, summary, what --lenient does instead or NULL) */
#define DIAGNOSTICS(X)                                                                            \
    X(ENCODING, "encoding", ERROR, "The text is not UTF-8", NULL)                                 \
    X(EMPTY_FILE, "empty-file", ERROR, "The scene file is empty", NULL)                           \
    X(UNKNOWN_FORMAT, "unknown-format", ERROR, "The file is in neither scene language", NULL)     \
    X(SYNTAX, "syntax", ERROR, "Something else was expected here", NULL)                          \
    X(UNCLOSED, "unclosed", ERROR, "A bracket or a quote is never closed", NULL)                  \
    X(UNOPENED, "unopened", ERROR, "An opening bracket is missing", NULL)                         \
    X(BAD_NAME, "bad-name", ERROR, "A name holds a character that names cannot", NULL)            \
    X(BAD_NUMBER, "bad-number", ERROR, "A number is malformed", NULL)                             \
    X(NOT_FINITE, "not-finite", ERROR, "A constant is infinite, undefined or too large", NULL)    \
    X(TOO_FEW_NUMBERS, "too-few-numbers", ERROR, "Numbers are missing", NULL)                     \
    X(UNKNOWN_STATEMENT, "unknown-statement", ERROR, "No such statement or element", "skips it")  \
    X(UNKNOWN_KEY, "unknown-key", ERROR, "No such key or transformation", "skips it")             \
    X(MISPLACED, "misplaced", ERROR, "A statement or key stands where it cannot", "skips it")     \
    X(UNKNOWN_SYMBOL, "unknown-symbol", ERROR, "No such variable or function", NULL)              \
    X(BAD_CALL, "bad-call", ERROR, "A function has the wrong number of arguments", NULL)          \
    X(UNDEFINED_NAME, "undefined-name", ERROR, "A name is never defined", "drops the instance")   \
    X(UNDEFINED_MATERIAL, "undefined-material", ERROR, "A material is never defined",             \
      "leaves the material off")                                                                  \
    X(DUPLICATE_NAME, "duplicate-name", ERROR, "A name is defined twice", NULL)                   \
    X(DUPLICATE_INSTANCE, "duplicate-instance", ERROR, "A group uses an instance id twice",       \
      "keeps both instances")                                                                     \
    X(CYCLE, "cycle", ERROR, "A group, a value or an import depends on itself", NULL)             \
    X(NO_ROOT, "no-root", ERROR, "The scene has no Render, window or root", NULL)                 \
    X(BAD_ROOT, "bad-root", ERROR, "The root is not a group or a shape", NULL)                    \
    X(AMBIGUOUS_ROOT, "ambiguous-root", ERROR, "Several elements could be the root", NULL)        \
    X(DUPLICATE_WINDOW, "duplicate-window", ERROR, "The file has a second window", NULL)          \
    X(MISSING_LINE, "missing-line", ERROR, "An element lacks one of its lines", NULL)             \
    X(COUNT_MISMATCH, "count-mismatch", ERROR, "A count does not match what follows it", NULL)    \
    X(BAD_INDEX, "bad-index", ERROR, "A vertex index is out of range", NULL)                      \
    X(ZERO_AXIS, "zero-axis", ERROR, "A rotation's axis is zero", NULL)                           \
    X(BAD_CAMERA, "bad-camera", ERROR, "A camera can see nothing", NULL)                          \
    X(BAD_SIZE, "bad-size", ERROR, "A window's size is impossible", NULL)                         \
    X(BAD_LIGHT_TYPE, "bad-light-type", ERROR, "No such type of light", NULL)                     \
    X(MISSING_FILE, "missing-file", ERROR, "An included file cannot be found", NULL)              \
    X(MISSING_TEXTURE, "missing-texture", ERROR, "A texture cannot be found",                     \
      "leaves the texture off")                                                                   \
    X(UNREADABLE_FILE, "unreadable-file", ERROR, "An included file cannot be read", NULL)         \
    X(OUTSIDE_FOLDER, "outside-folder", ERROR, "A file lies outside the --confine folder", NULL)  \
    X(NOT_A_MODEL, "not-a-model", ERROR, "An included file is no model", NULL)                    \
    X(BAD_IMAGE, "bad-image", ERROR, "A texture is not a sound PNG, JPEG or BMP image", NULL)     \
    X(MORPH_MISMATCH, "morph-mismatch", ERROR, "The two forms of a morph differ in faces", NULL)  \
    X(BAD_COLOR, "bad-color", ERROR, "A colour in quotes is malformed", NULL)                     \
    X(BAD_SHAPE, "bad-shape", ERROR, "A shape's size or points make no sense", NULL)              \
    X(BAD_FONT, "bad-font", ERROR, "A font is not a sound font of outlines", NULL)                \
    X(BAD_LOOP, "bad-loop", ERROR, "A loop's range is not of whole constants", NULL)              \
    X(BAD_KEYS, "bad-keys", ERROR, "The keys of a curve do not rise", NULL)                       \
    X(BAD_ARGUMENT, "bad-argument", ERROR, "An argument is unknown or repeated", NULL)            \
    X(BAD_SETTING, "bad-setting", ERROR, "A Scene's setting is impossible", NULL)                 \
    X(DUPLICATE_SCENE, "duplicate-scene", ERROR, "The file has a second Scene", NULL)             \
    X(BAD_MODEL, "bad-model", ERROR, "A model is damaged or cut short", NULL)                     \
    X(UNSUPPORTED_MODEL, "unsupported-model", ERROR,                                              \
      "A model needs a version or an extension that we lack", NULL)                               \
    X(UNFORMATTED, "unformatted", ERROR, "The file is not in the standard layout", NULL)          \
    X(LIMIT, "limit", ERROR, "The scene is past one of the compiler's limits", NULL)              \
    X(UNUSED_DEFINITION, "unused-definition", WARNING, "Nothing uses a definition", NULL)         \
    X(UNUSED_VALUE, "unused-value", WARNING, "Nothing uses a Let or a parameter", NULL)           \
    X(UNUSED_IMPORT, "unused-import", WARNING, "Nothing uses an import", NULL)                    \
    X(SURPLUS_NUMBERS, "surplus-numbers", WARNING, "Extra numbers are dropped", NULL)             \
    X(REPEATED, "repeated", WARNING, "Something is given twice, and the last counts", NULL)       \
    X(COLOR_RANGE, "color-range", WARNING, "A colour is outside 0..1", NULL)                      \
    X(LOD_RANGE, "lod-range", WARNING, "A level of detail is outside 0..3", NULL)                 \
    X(ZERO_SCALE, "zero-scale", WARNING, "A shape is scaled to nothing", NULL)                    \
    X(NEGATIVE_RADIUS, "negative-radius", WARNING, "A sphere's radius is negative", NULL)         \
    X(NOT_FINITE_AT, "not-finite-at", WARNING, "An expression is not finite at some frame", NULL) \
    X(BAD_SHAPE_AT, "bad-shape-at", WARNING, "A shape's size makes no sense at some frame", NULL) \
    X(MISSING_GLYPH, "missing-glyph", WARNING, "A font lacks a character", NULL)                  \
    X(CHAINED_POWER, "chained-power", WARNING, "a^b^c is read from the left", NULL)               \
    X(LIGHT_NUMBERING, "light-numbering", WARNING, "A light's numbered type is ambiguous", NULL)  \
    X(IMPLICIT_ROOT, "implicit-root", WARNING, "The window names no root", NULL)                  \
    X(POLYGONE, "polygone", WARNING, "'polygone' is read as 'polygon'", NULL)                     \
    X(MISSING_COLOR, "missing-color", WARNING, "A polygon has no colour", NULL)                   \
    X(ONE_BASED_MESH, "one-based-mesh", WARNING, "A mesh's indices are read from 1", NULL)        \
    X(SHORT_FACE, "short-face", WARNING, "A face or a line has too few corners", NULL)            \
    X(DEGENERATE_FACE, "degenerate-face", WARNING, "A face has no area", NULL)                    \
    X(BAD_ATTRIBUTE_INDEX, "bad-attribute-index", WARNING, "A vt or vn index is out of range",    \
      NULL)                                                                                       \
    X(FREE_FORM, "free-form", WARNING, "Free-form curves and surfaces are skipped", NULL)         \
    X(EMPTY_MESH, "empty-mesh", WARNING, "A shape has nothing to draw", NULL)                     \
    X(UNMAPPED_TEXTURE, "unmapped-texture", WARNING, "A textured mesh has no vt", NULL)           \
    X(MORPH_OVERLAP, "morph-overlap", WARNING, "A face may fill wrongly as it morphs", NULL)      \
    X(BAD_ATTRIBUTE, "bad-attribute", WARNING, "A vt or vn is not finite", NULL)                  \
    X(SKIPPED_CALL, "skipped-call", WARNING, "An OBJ's call statement is skipped", NULL)          \
    X(SKIPPED_FILE, "skipped-file", WARNING, "A model goes without a file that it names", NULL)   \
    X(BAD_MATERIAL, "bad-material", WARNING, "An MTL material is undefined or malformed", NULL)   \
    X(OVERFLOW, "overflow", WARNING, "Constant transforms multiply to infinity", NULL)

enum diagnostic_code {
#define X(name, code, severity, summary, leniency) DIAG_##name,
    DIAGNOSTICS(X)
#undef X
    DIAG_CODE_COUNT
};

enum severity {
    SEVERITY_WARNING,
    SEVERITY_ERROR
};

struct diagnostic_info {
    const char *code;
    enum severity severity;
    const char *summary;
    const char *leniency;
};

extern const struct diagnostic_info diagnostic_table[DIAG_CODE_COUNT];

/* These warnings are about scenes that an earlier release passed in silence. -Werror leaves them
 * as warnings, so that an upgrade fails no build; -Werror=CODE promotes them. */
static inline bool diagnostic_is_advisory(enum diagnostic_code code) {
    return code == DIAG_BAD_ATTRIBUTE || code == DIAG_SKIPPED_CALL || code == DIAG_OVERFLOW;
}

static inline const char *severity_name(enum severity severity) {
    return severity == SEVERITY_ERROR ? "error" : "warning";
}

#endif
