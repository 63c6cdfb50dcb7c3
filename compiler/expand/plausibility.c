/* A value that depends on t reads as NaN here, which fails every comparison and so passes. */
#include "compiler/expand/expander.h"
#include "compiler/syntax/words.h"

static void check_color(struct compilation *c, struct span span, const double *rgb,
                        bool may_exceed) {
    for (int i = 0; i < 3; i++) {
        if (rgb[i] < 0 || (rgb[i] > 1 && !may_exceed)) {
            diagnose(c, DIAG_COLOR_RANGE, span,
                     may_exceed ? "this light's colour is negative" : WORD_COLOR_RANGE);
            if (rgb[0] > 2 || rgb[1] > 2 || rgb[2] > 2) {
                diagnose_hint(c, "for a colour in 0..255, divide each part by 255");
            }
            return;
        }
    }
}

static void check_axis(struct compilation *c, struct span span, const double *axis,
                       const char *form) {
    if (axis[0] == 0 && axis[1] == 0 && axis[2] == 0) {
        diagnose(c, DIAG_ZERO_AXIS, span, "cannot rotate about the axis 0 0 0");
        diagnose_hint(c, "the form is %s", form);
    }
}

/* In three dimensions, one zero only flattens a shape. */
static void check_scale(const struct expander *e, const struct clause *clause) {
    const double *factors = clause->constants;
    int zeros_in_plane = (factors[0] == 0) + (factors[clause->count > 1] == 0);
    int zeros = zeros_in_plane + (clause->count == 3 && factors[2] == 0);
    if (zeros > 1 || (zeros_in_plane > 0 && e->findings->squashed_flat)) {
        diagnose(e->c, DIAG_ZERO_SCALE, clause->span, "this scales the shape to nothing");
    }
}

static void check_radius(struct compilation *c, struct span span, double radius) {
    if (radius == 0) {
        diagnose(c, DIAG_ZERO_SCALE, span, "a sphere of radius 0 is nothing");
    } else if (radius < 0) {
        diagnose(c, DIAG_NEGATIVE_RADIUS, span, "the radius is negative, and is read as %g",
                 -radius);
    }
}

void check_clause(struct expander *e, const struct clause *clause, enum syntax_kind owner) {
    struct compilation *c = e->c;
    enum syntax_kind kind = clause->kind;
    struct span span = clause->span;
    const double *numbers = clause->constants;
    if (kind == SYNTAX_COLOR) {
        check_color(c, span, numbers, owner == SYNTAX_LIGHT);
    } else if (kind == SYNTAX_SCALE || kind == SYNTAX_TRANSFORMATION + FMT_SCALE) {
        check_scale(e, clause);
    } else if (kind == SYNTAX_ROTATE && clause->count == 4) {
        check_axis(c, span, numbers + 1, "(R angle x y z)");
    } else if (kind == SYNTAX_TRANSFORMATION + FMT_ROTATE) {
        check_axis(c, span, numbers, "rotate x y z angle");
    } else if (kind == SYNTAX_RADIUS) {
        check_radius(c, span, *numbers);
    } else if (kind == SYNTAX_LOD && (*numbers < 0 || *numbers > 3)) {
        diagnose(c, DIAG_LOD_RANGE, span, "lod %g is outside 0..3, and is read as %d", *numbers,
                 *numbers < 0 ? 0 : 3);
    } else if (kind == SYNTAX_TYPE && (*numbers <= -1 || *numbers >= FMT_LIGHT_TYPES)) {
        diagnose(c, DIAG_BAD_LIGHT_TYPE, span,
                 "there is no light type %g; write 0 to 3, or ambient, directional, point or spot",
                 *numbers);
    }
}

/* The clause for one of two parameters that are at fault together. */
static struct span either(const struct span *spans, int first, int second) {
    return spans[second].source != NULL ? spans[second] : spans[first];
}

void check_camera(struct expander *e, const union value values[FMT_CAMERA_PARAMETERS],
                  const struct span spans[FMT_CAMERA_PARAMETERS]) {
    struct compilation *c = e->c;
    double numbers[FMT_CAMERA_PARAMETERS];
    graph_constants(e->graph, values, COUNT_OF(numbers), numbers);
    if (numbers[FMT_CAMERA_LEFT] == numbers[FMT_CAMERA_RIGHT]) {
        diagnose(c, DIAG_BAD_CAMERA, either(spans, FMT_CAMERA_LEFT, FMT_CAMERA_RIGHT),
                 "l and r are equal, so the view has no width");
    }
    if (numbers[FMT_CAMERA_BOTTOM] == numbers[FMT_CAMERA_TOP]) {
        diagnose(c, DIAG_BAD_CAMERA, either(spans, FMT_CAMERA_BOTTOM, FMT_CAMERA_TOP),
                 "b and t are equal, so the view has no height");
    }
    double near = fabs(numbers[FMT_CAMERA_NEAR]);
    double far = fabs(numbers[FMT_CAMERA_FAR]);
    if (near == 0 && fabs(numbers[FMT_CAMERA_PERSPECTIVE]) > 0) {
        diagnose(c, DIAG_BAD_CAMERA, spans[FMT_CAMERA_NEAR],
                 "a perspective camera's n cannot be 0");
    } else if (near >= far && spans[FMT_CAMERA_FAR].source != NULL) {
        diagnose(c, DIAG_BAD_CAMERA, spans[FMT_CAMERA_FAR], "near (%g) must be less than far (%g)",
                 near, far);
    }
}
