#include "compiler/syntax/kinds.h"

#include "format/tables.h"

#define FORM(count) (UINT32_C(1) << (count))

uint32_t syntax_forms(enum syntax_kind clause) {
    switch (clause) {
    case SYNTAX_TRANSLATE:
    case SYNTAX_FOR:
    case SYNTAX_POINT:
        return FORM(2) | FORM(3);
    case SYNTAX_SCALE:
        return FORM(1) | FORM(2) | FORM(3);
    case SYNTAX_LOOKAT:
        return FORM(6) | FORM(9);
    case SYNTAX_ROTATE:
        return FORM(1) | FORM(4);
    case SYNTAX_XFORM:
        return FORM(9) | FORM(16);
    case SYNTAX_SIZE:
    case SYNTAX_FRAMES:
    case SYNTAX_ARC:
        return FORM(2);
    case SYNTAX_PLANE_SIZE:
    case SYNTAX_RADII:
        return FORM(1) | FORM(2);
    case SYNTAX_BOX_SIZE:
        return FORM(1) | FORM(3);
    case SYNTAX_MATERIALS:
    case SYNTAX_CLOSED:
    case SYNTAX_ARROW:
    case SYNTAX_FACING:
        return FORM(0);
    case SYNTAX_BOTTOM:
    case SYNTAX_TOP:
    case SYNTAX_U:
    case SYNTAX_V:
    case SYNTAX_COLOR:
    case SYNTAX_HSV:
    case SYNTAX_BACKGROUND:
    case SYNTAX_PERSPECTIVE:
    case SYNTAX_VERTEX:
        return FORM(3);
    case SYNTAX_EYE_AND_TARGET:
        return FORM(6);
    default:
        return FORM(syntax_is_transformation(clause)
                        ? fmt_transformations[clause - SYNTAX_TRANSFORMATION].argument_count
                        : 1);
    }
}

const char *syntax_definition_noun(enum syntax_kind definition) {
    static const char *const nouns[] = {
        [SYNTAX_GROUP] = "group",       [SYNTAX_INCLUDE] = "shape",
        [SYNTAX_POLYGON] = "shape",     [SYNTAX_MESH] = "shape",
        [SYNTAX_CUBE] = "cube",         [SYNTAX_SPHERE] = "sphere",
        [SYNTAX_LIGHT] = "light",       [SYNTAX_AMBIENT_LIGHT] = "light",
        [SYNTAX_POINT_LIGHT] = "light", [SYNTAX_CAMERA] = "camera",
        [SYNTAX_MATERIAL] = "material"};
    return syntax_is_generated_shape(definition) ? "shape" : nouns[definition];
}
