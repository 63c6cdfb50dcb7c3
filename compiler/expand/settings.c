/* A scene's own settings: an SCD Scene, or a CS4451 window with its camera. */
#include "compiler/expand/expander.h"
#include "compiler/syntax/words.h"
#include "format/limits.h"

#include <float.h>
#include <string.h>

enum {
    DEFAULT_SAMPLES = 4,
    DEFAULT_EXTENT = 20
};

/* From one of a setting's numbers to a later one, counted from 0. */
static struct span numbers_span(const struct syntax *setting, size_t first, size_t last) {
    struct syntax number = syntax_first(setting);
    struct span span = number.span;
    for (size_t i = 1; i <= last && syntax_next(&number); i++) {
        span = i <= first ? number.span : span_join(span, number.span);
    }
    return span;
}

/* False, with an error, unless a setting's numbers are whole and within a range. */
static bool require_whole(struct expander *e, const struct syntax *setting,
                          const struct clause *clause, const char *what, double least,
                          double most) {
    for (size_t i = 0; i < clause->count; i++) {
        double number = clause->constants[i];
        if (number < least || number > most || number != floor(number)) {
            diagnose(e->c, DIAG_BAD_SETTING, numbers_span(setting, i, i),
                     "%s a whole number from %.0f to %.0f; found %.15g", what, least, most, number);
            return false;
        }
    }
    return true;
}

static void set_size(struct expander *e, const struct syntax *setting, const double *size) {
    struct graph *graph = e->graph;
    for (size_t i = 0; i < 2; i++) {
        if (size[i] < 1 || size[i] > LIMIT_PICTURE_SIDE || size[i] != floor(size[i])) {
            struct span word = numbers_span(setting, i, i);
            diagnose(e->c, DIAG_BAD_SIZE, word,
                     "a %s's %s is a whole number of pixels from 1 to %d; found '%s'",
                     graph->has_settings ? "picture" : "window", i == 0 ? "width" : "height",
                     LIMIT_PICTURE_SIDE, QUOTE(word));
            return;
        }
    }
    *(graph->has_settings ? &graph->settings.width : &graph->scene.width) = (uint32_t)size[0];
    *(graph->has_settings ? &graph->settings.height : &graph->scene.height) = (uint32_t)size[1];
    graph->settings.flags |= FMT_SETTINGS_SIZE;
}

static void set_frames(struct expander *e, const struct syntax *setting,
                       const struct clause *clause) {
    struct fmt_settings *settings = &e->graph->settings;
    if (!require_whole(e, setting, clause, "a frame is", INT32_MIN, INT32_MAX)) {
        return;
    }
    if (clause->constants[0] > clause->constants[1]) {
        diagnose(e->c, DIAG_BAD_SETTING, numbers_span(setting, 0, 1),
                 "the first frame comes after the last");
        return;
    }
    settings->first_frame = (int32_t)clause->constants[0];
    settings->last_frame = (int32_t)clause->constants[1];
    settings->flags |= FMT_SETTINGS_FRAMES;
}

static void set_background(struct expander *e, struct clause *clause) {
    clause->kind = SYNTAX_COLOR;
    check_clause(e, clause, SYNTAX_SCENE);
    for (size_t i = 0; i < 3; i++) {
        e->graph->settings.background[i] = clamp_to(clause->constants[i], 0, 1);
    }
}

static void set_extent(struct expander *e, const struct clause *clause) {
    e->graph->settings.extent = clause->constants[0];
    if (!(clause->constants[0] >= DBL_MIN)) {
        diagnose(e->c, DIAG_BAD_SETTING, clause->span, "the extent must be more than 0; found %g",
                 clause->constants[0]);
    }
}

static void set_view(struct expander *e, struct span word) {
    e->view = span_spells(word, "flat") ? COMPILE_VIEW_FLAT : COMPILE_VIEW_3D;
    if (e->view == COMPILE_VIEW_3D && !span_spells(word, "3d")) {
        diagnose(e->c, DIAG_BAD_SETTING, word, "a view is flat or 3d; found '%s'", QUOTE(word));
    }
}

/* In a title, \" is a quote, and any other backslash is itself. */
static void unescape_quotes(char *text) {
    char *kept = text;
    for (; *text != '\0'; text++) {
        *kept = *text;
        kept += text[0] != '\\' || text[1] != '"';
    }
    *kept = '\0';
}

static void set_title(struct expander *e, struct span title) {
    if (span_size(title) > LIMIT_NAME_BYTES) {
        word_check_name(e->c, title);
    } else if (!word_refuse_encoding(e->c, title)) {
        e->graph->scene.title = add_name(e, title);
        if (program_scene(e->program)->tree.language == LANGUAGE_SCD) {
            unescape_quotes(e->graph->names.items + e->graph->scene.title);
        }
    }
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

static void set_numbers(struct expander *e, const struct syntax *setting, struct clause *clause) {
    struct fmt_settings *settings = &e->graph->settings;
    if (!graph_constants(e->graph, clause->values, clause->count, clause->constants)) {
        diagnose(e->c, DIAG_BAD_SETTING, setting->span, "a scene's setting cannot depend on t");
    } else if (setting->kind == SYNTAX_SIZE) {
        set_size(e, setting, clause->constants);
    } else if (setting->kind == SYNTAX_EYE_AND_TARGET) {
        set_eye(e, setting, clause->constants);
    } else if (setting->kind == SYNTAX_PERSPECTIVE) {
        set_perspective(e, setting, clause->constants);
    } else if (setting->kind == SYNTAX_FRAMES) {
        set_frames(e, setting, clause);
    } else if (setting->kind == SYNTAX_BACKGROUND) {
        set_background(e, clause);
    } else if (setting->kind == SYNTAX_EXTENT) {
        set_extent(e, clause);
    } else if (setting->kind == SYNTAX_BOXES) {
        settings->flags = (settings->flags & ~(uint32_t)FMT_SETTINGS_BOXES) |
                          (clause->constants[0] != 0 ? FMT_SETTINGS_BOXES : 0);
    } else if (require_whole(e, setting, clause, "the samples are", 1, FMT_MAX_SAMPLES)) {
        settings->samples = (uint32_t)clause->constants[0];
    }
}

void expand_settings(struct expander *e, const struct syntax *settings) {
    e->graph->has_settings = settings->kind == SYNTAX_SCENE;
    e->graph->settings =
        (struct fmt_settings){.samples = DEFAULT_SAMPLES, .extent = DEFAULT_EXTENT};
    for (struct syntax part = syntax_children(settings); syntax_next(&part);) {
        struct span word = syntax_has_children(&part) ? syntax_first(&part).span : part.span;
        struct clause clause;
        if (part.kind == SYNTAX_WORD) {
            set_title(e, word);
        } else if (part.kind == SYNTAX_TITLE) {
            set_title(e, (struct span){word.source, word.start + 1, word.end - 1});
        } else if (part.kind == SYNTAX_VIEW) {
            set_view(e, word);
        } else if (part.kind >= SYNTAX_TRANSLATE && clause_evaluate(e, &part, &clause)) {
            set_numbers(e, &part, &clause);
        }
    }
}
