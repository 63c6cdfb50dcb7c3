/* A CS4451 window: its title, its size and its camera. */
#include "compiler/expand/expander.h"
#include "compiler/syntax/words.h"
#include "format/limits.h"

#include <string.h>

/* From one of a setting's numbers to a later one, counted from 0. */
static struct span numbers_span(const struct syntax *setting, size_t first, size_t last) {
    struct syntax number = syntax_first(setting);
    struct span span = number.span;
    for (size_t i = 1; i <= last && syntax_next(&number); i++) {
        span = i <= first ? number.span : span_join(span, number.span);
    }
    return span;
}

static void set_size(struct expander *e, const struct syntax *setting, const double *size) {
    for (size_t i = 0; i < 2; i++) {
        if (size[i] < 1 || size[i] > LIMIT_PICTURE_SIDE || size[i] != floor(size[i])) {
            struct span word = numbers_span(setting, i, i);
            diagnose(e->c, DIAG_BAD_SIZE, word,
                     "a window's %s is a whole number of pixels from 1 to %d; found '%s'",
                     i == 0 ? "width" : "height", LIMIT_PICTURE_SIDE, QUOTE(word));
            return;
        }
    }
    e->graph->scene.width = (uint32_t)size[0];
    e->graph->scene.height = (uint32_t)size[1];
}

static void set_eye(struct expander *e, const struct syntax *setting, const double *points) {
    struct fmt_scene *scene = &e->graph->scene;
    memcpy(scene->eye, points, sizeof scene->eye);
    memcpy(scene->target, points + 3, sizeof scene->target);
    double distance =
        vec3_length(vec3_sub(vec3_from_doubles(scene->eye), vec3_from_doubles(scene->target)));
    if (distance == 0 || !isfinite(distance)) {
        diagnose(e->c, DIAG_BAD_CAMERA, numbers_span(setting, 0, 5),
                 "the eye is %s, so it has no direction to look in",
                 distance == 0 ? "at its target" : "too far from its target");
    }
}

static void set_perspective(struct expander *e, const struct syntax *setting,
                            const double *numbers) {
    struct fmt_scene *scene = &e->graph->scene;
    scene->fovy = numbers[0];
    scene->near = numbers[1];
    scene->far = numbers[2];
    if (scene->fovy <= 0 || scene->fovy >= 180) {
        diagnose(e->c, DIAG_BAD_CAMERA, numbers_span(setting, 0, 0),
                 "the field of view must be between 0 and 180 degrees; found %g", scene->fovy);
    }
    if (scene->near <= 0) {
        diagnose(e->c, DIAG_BAD_CAMERA, numbers_span(setting, 1, 1),
                 "near must be more than 0; found %g", scene->near);
    } else if (scene->near >= scene->far) {
        diagnose(e->c, DIAG_BAD_CAMERA, numbers_span(setting, 1, 2),
                 "near (%g) must be less than far (%g)", scene->near, scene->far);
    }
}

void expand_window(struct expander *e, const struct syntax *window) {
    struct syntax part = syntax_first(window);
    if (span_size(part.span) > LIMIT_NAME_BYTES) {
        word_check_name(e->c, part.span);
    } else if (!word_refuse_encoding(e->c, part.span)) {
        e->graph->scene.title = add_name(e, part.span);
    }
    while (syntax_next(&part)) {
        struct clause clause;
        if (part.kind >= SYNTAX_SIZE && clause_evaluate(e, &part, &clause)) {
            (part.kind == SYNTAX_SIZE             ? set_size
             : part.kind == SYNTAX_EYE_AND_TARGET ? set_eye
                                                  : set_perspective)(e, &part, clause.constants);
        }
    }
}
