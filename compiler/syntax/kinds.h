/* The kinds of node in a syntax tree. Each comment lists a kind's children, in order. */
#ifndef COMPILER_SYNTAX_KINDS_H
#define COMPILER_SYNTAX_KINDS_H

#include "format/records.h"

#include <stdbool.h>
#include <stddef.h>

enum syntax_kind {
    SYNTAX_NONE,    /* past a node's last child */
    SYNTAX_FILE,    /* statements */
    SYNTAX_ERROR,   /* a mistake has been reported in it; it holds whatever could be read */
    SYNTAX_SKIPPED, /* an unknown or misplaced statement, whose inside was not read */

    /* Tokens. */
    SYNTAX_NUMBER,
    SYNTAX_STRING,    /* with its quotes */
    SYNTAX_WORD,      /* a light's type, a view, an alignment, or a window's title */
    SYNTAX_NAME,      /* where it is defined; empty if an error has cost it */
    SYNTAX_REFERENCE, /* a use of a name */
    SYNTAX_T,

    /* Expressions. A chain's operands are grouped from the left. Like brackets and commas, the
     * operators between them are no nodes; syntax_operator_after finds them. */
    SYNTAX_BRACES,      /* an expression */
    SYNTAX_PARENTHESES, /* an expression */
    SYNTAX_CALL,        /* a reference and arguments; a product, if the name is a number's */
    SYNTAX_UNARY,       /* an operand; the operator is the node's first character */
    SYNTAX_POWER,       /* a chain */
    SYNTAX_PRODUCT,     /* a chain */
    SYNTAX_SUM,         /* a chain */
    SYNTAX_COMPARISON,  /* a chain of two */
    SYNTAX_AND,         /* a chain */
    SYNTAX_OR,          /* a chain */

    /* Definitions: a name, unless one stands in an instance, and then clauses. */
    SYNTAX_GROUP,   /* perhaps parameters, then items: instances, Lets, Fors and Ifs */
    SYNTAX_INCLUDE, /* a string comes before the clauses */
    SYNTAX_POLYGON, /* a list of vertices follows */
    SYNTAX_MESH,    /* lists of vertices and of faces follow */
    SYNTAX_CUBE,
    SYNTAX_SPHERE,
    SYNTAX_RECT,
    SYNTAX_CIRCLE,
    SYNTAX_SCD_POLYGON, /* this and the next may also hold Lets, and Fors and Ifs of points */
    SYNTAX_LINE,
    SYNTAX_TEXT,  /* words come before the clauses */
    SYNTAX_IMAGE, /* a string comes before the clauses */
    SYNTAX_BOX,
    SYNTAX_CYLINDER,
    SYNTAX_TORUS,
    SYNTAX_PATCH, /* it may also hold Lets */
    SYNTAX_LIGHT,
    SYNTAX_AMBIENT_LIGHT,
    SYNTAX_POINT_LIGHT,
    SYNTAX_CAMERA,
    SYNTAX_MATERIAL,

    /* Other statements. */
    SYNTAX_RENDER,     /* a reference */
    SYNTAX_WINDOW,     /* a title, clauses and perhaps a reference */
    SYNTAX_INSTANCE,   /* perhaps a name, then a reference or a definition, and clauses */
    SYNTAX_LET,        /* a name or a signature, and a value */
    SYNTAX_SIGNATURE,  /* the names of a function and of its parameters */
    SYNTAX_FOR,        /* a name, two or three values, and items */
    SYNTAX_IF,         /* a value, items, and perhaps an Else */
    SYNTAX_ELSE,       /* items */
    SYNTAX_PARAMETERS, /* parameters */
    SYNTAX_PARAMETER,  /* a name and a value */
    SYNTAX_ARGUMENTS,  /* arguments */
    SYNTAX_ARGUMENT,   /* a reference and a value */
    SYNTAX_IMPORT,     /* a name and a string */
    SYNTAX_LIBRARY,
    SYNTAX_SCENE,    /* clauses */
    SYNTAX_VERTICES, /* a count, and vertices */
    SYNTAX_FACES,    /* a count, and faces */
    SYNTAX_WORDS,    /* a string with its quotes, whose children are the braces in it */

    /* Clauses that name something. */
    SYNTAX_USE_MATERIAL, /* a reference */
    SYNTAX_TEXTURE,      /* a string */
    SYNTAX_TITLE,        /* a string */
    SYNTAX_VIEW,         /* a word */
    SYNTAX_FONT,         /* a string */
    SYNTAX_ALIGN,        /* a word */
    SYNTAX_MORPH,        /* a string and a value */

    /* Clauses of values, which are numbers, names with or without a sign, or braces. */
    SYNTAX_TRANSLATE,
    SYNTAX_SCALE,
    SYNTAX_ROTATE,
    SYNTAX_XFORM,
    SYNTAX_LOOKAT,
    SYNTAX_COLOR, /* or a string */
    SYNTAX_HSV,
    SYNTAX_TIME,
    SYNTAX_OPACITY,
    SYNTAX_FRAMES,
    SYNTAX_BACKGROUND, /* or a string */
    SYNTAX_EXTENT,
    SYNTAX_BOXES,
    SYNTAX_SAMPLES,
    SYNTAX_FIELD_OF_VIEW,
    SYNTAX_LOD,
    SYNTAX_FIT,
    SYNTAX_MATERIALS,
    SYNTAX_REFLECTANCE,
    SYNTAX_OFFSET,
    SYNTAX_POINT, /* the shapes' own clauses run from here to SYNTAX_FACING */
    SYNTAX_PLANE_SIZE,
    SYNTAX_BOX_SIZE,
    SYNTAX_TEXT_SIZE,
    SYNTAX_ROUND,
    SYNTAX_CIRCLE_RADIUS,
    SYNTAX_RADII,
    SYNTAX_INNER,
    SYNTAX_WIDTH,
    SYNTAX_HEIGHT,
    SYNTAX_EXTRUDE,
    SYNTAX_ARC,
    SYNTAX_SIDES,
    SYNTAX_BOTTOM,
    SYNTAX_TOP,
    SYNTAX_U,
    SYNTAX_V,
    SYNTAX_CLOSED,
    SYNTAX_ARROW,
    SYNTAX_FACING,
    SYNTAX_RADIUS,
    SYNTAX_TYPE, /* or a word */
    SYNTAX_FALLOFF,
    SYNTAX_DEAD_DISTANCE,
    SYNTAX_ANGULAR_FALLOFF,
    SYNTAX_CAMERA_KEY, /* + enum fmt_camera_parameter */
    SYNTAX_MATERIAL_KEY = SYNTAX_CAMERA_KEY + FMT_CAMERA_PARAMETERS,       /* + its parameter */
    SYNTAX_TRANSFORMATION = SYNTAX_MATERIAL_KEY + FMT_MATERIAL_PARAMETERS, /* + its kind */
    SYNTAX_SIZE = SYNTAX_TRANSFORMATION + FMT_TRANSFORMATION_KINDS,
    SYNTAX_EYE_AND_TARGET,
    SYNTAX_PERSPECTIVE,
    SYNTAX_VERTEX,
    SYNTAX_FACE, /* a colour, a count and that many corners */
    SYNTAX_KINDS
};

/* Whether a child of a clause or of a statement's head is one of its values. */
static inline bool syntax_is_value(enum syntax_kind kind) {
    return kind == SYNTAX_NUMBER || (kind >= SYNTAX_REFERENCE && kind <= SYNTAX_OR);
}

static inline bool syntax_is_definition(enum syntax_kind kind) {
    return kind >= SYNTAX_GROUP && kind <= SYNTAX_MATERIAL;
}

/* Whether it is one of the shapes that the compiler makes meshes for. */
static inline bool syntax_is_generated_shape(enum syntax_kind kind) {
    return kind >= SYNTAX_RECT && kind <= SYNTAX_PATCH;
}

static inline bool syntax_is_transform(enum syntax_kind kind) {
    return kind >= SYNTAX_TRANSLATE && kind <= SYNTAX_LOOKAT;
}

static inline bool syntax_is_material_key(enum syntax_kind kind) {
    return kind >= SYNTAX_MATERIAL_KEY && kind < SYNTAX_TRANSFORMATION;
}

static inline bool syntax_is_transformation(enum syntax_kind kind) {
    return kind >= SYNTAX_TRANSFORMATION && kind < SYNTAX_SIZE;
}

/* The numbers of values that a clause may have: bit n is set if it may have n. */
uint32_t syntax_forms(enum syntax_kind clause);

/* How many of a clause's values count: its longest form within `found`, or -1 if there is none. */
static inline int syntax_form_within(enum syntax_kind clause, size_t found) {
    uint32_t forms = syntax_forms(clause) & (found < 31 ? (UINT32_C(2) << found) - 1 : UINT32_MAX);
    return forms == 0 ? -1 : 31 - __builtin_clz(forms);
}

/* What a definition defines: "group", "shape", "light"... */
const char *syntax_definition_noun(enum syntax_kind definition);

#endif
