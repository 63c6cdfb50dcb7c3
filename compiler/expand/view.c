/* A scene is flat unless something that its root reaches needs, or can leave, the plane z = 0. */
#include "compiler/expand/expander.h"
#include "runtime/math/transform.h"

#include <string.h>

void view_note_solid(struct expander *e, struct span span) {
    while (span.source->named_at.source != NULL) {
        span = span.source->named_at;
    }
    if (e->solid_at.source == NULL || span.start < e->solid_at.start) {
        e->solid_at = span;
    }
}

/* The larger of two sizes. A NaN, which stands for a value that depends on t, counts as 1. */
static double larger(double a, double b) {
    return max_of(isnan(a) ? 1 : fabs(a), isnan(b) ? 1 : fabs(b));
}

/* A half turn about an axis in the plane only mirrors it. */
static bool is_flat_turn(const double arguments[4]) {
    if (arguments[1] == 0 && arguments[2] == 0) {
        return true;
    }
    mat4 turn = mat4_identity();
    transform_step(&turn, FMT_STEP_ROTATE, arguments);
    return is_negligible(turn.row[2].x, 1) && is_negligible(turn.row[2].y, 1);
}

double view_follow_step(struct expander *e, enum fmt_step_kind kind, const double *arguments,
                        struct span span, double size) {
    const double *a = arguments;
    bool is_flat = true;
    if (kind == FMT_STEP_TRANSLATE) {
        size += larger(a[0], a[1]);
        is_flat = is_negligible(a[2], size);
    } else if (kind == FMT_STEP_SCALE) {
        size *= larger(a[0], a[1]);
    } else if (kind == FMT_STEP_ROTATE) {
        is_flat = is_flat_turn(a);
    } else if (kind != FMT_STEP_ROTATE_Z) {
        double stretch = larger(larger(a[0], a[1]), larger(a[4], a[5]));
        size = size * stretch + larger(a[3], a[7]);
        is_flat = is_negligible(a[8], stretch) && is_negligible(a[9], stretch) &&
                  is_negligible(a[11], size);
    }
    if (!is_flat) {
        view_note_solid(e, span);
    }
    return size;
}

double view_follow_transformation(struct expander *e, const struct fmt_transformation *own,
                                  struct span span, double size) {
    if (program_scene(e->program)->tree.language == LANGUAGE_CS4451) {
        return size; /* such a scene is 3D whatever it holds */
    }
    mat4 matrix = transform_matrix(own);
    double entries[FMT_MAX_TUPLE];
    memcpy(entries, &matrix, sizeof entries);
    return view_follow_step(e, FMT_STEP_AFFINE, entries, span, size);
}

void view_choose(struct expander *e) {
    const struct module *module = program_scene(e->program);
    struct fmt_scene *scene = &e->graph->scene;
    enum compile_view view =
        e->c->options->view != COMPILE_VIEW_GUESS ? e->c->options->view : e->view;
    struct span solid_at = e->solid_at;
    if (module->tree.language == LANGUAGE_CS4451) {
        scene->flags = FMT_SCENE_LOOKAT | FMT_SCENE_PANEL;
        solid_at = (struct span){module->source, module->settings.span.start, 0};
    }
    if (view == COMPILE_VIEW_FLAT || (view == COMPILE_VIEW_GUESS && solid_at.source == NULL)) {
        scene->flags = (scene->flags & FMT_SCENE_PANEL) | FMT_SCENE_FLAT;
    } else if (solid_at.source != NULL) {
        scene->solid_line = source_line(solid_at.source, solid_at.start);
    }
}
