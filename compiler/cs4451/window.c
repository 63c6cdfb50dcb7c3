/* The actions for the window: its title, its size, its camera and the root. */
#include "compiler/cs4451/grammar.h"
#include "compiler/cs4451/parser.h"
#include "compiler/syntax/words.h"
#include "format/limits.h"

#include <string.h>

/* The title is the rest of the line, so it may hold spaces and punctuation. */
void cs4451_window(struct cs4451_parser *p, const struct line *header) {
    struct compilation *c = p->c;
    struct ast *ast = &c->ast;
    cs4451_begin(p, header);
    memset(p->settings, 0, sizeof p->settings);
    if (ast->has_window) {
        diagnose(c, DIAG_DUPLICATE_WINDOW, p->header, "a second window; a file has exactly one");
        diagnose_note(c, ast->window_span, "the first is here");
        p->lacks_line = true;
        return;
    }
    ast->has_window = true;
    ast->window_span = p->header;
    struct span title = line_from(header, header->words.count > 1);
    if (span_size(title) > LIMIT_NAME_BYTES) {
        word_check_name(c, title);
    } else if (!word_refuse_encoding(c, title)) {
        ast->scene.title =
            ast_add_name(&c->heap, ast, c->scene.text + title.start, span_size(title));
    }
}

static void set_size(struct compilation *c, const struct line *line, const double *size) {
    for (size_t i = 0; i < 2; i++) {
        if (size[i] < 1 || size[i] > LIMIT_PICTURE_SIDE || size[i] != floor(size[i])) {
            diagnose(c, DIAG_BAD_SIZE, line_word(line, 1 + i),
                     "a window's %s is a whole number of pixels from 1 to %d; found '%s'",
                     i == 0 ? "width" : "height", LIMIT_PICTURE_SIDE,
                     QUOTE(c, line_word(line, 1 + i)));
            return;
        }
    }
    c->ast.scene.width = (uint32_t)size[0];
    c->ast.scene.height = (uint32_t)size[1];
}

static void set_lookat(struct compilation *c, const struct line *line, const double *points) {
    struct fmt_scene *scene = &c->ast.scene;
    memcpy(scene->eye, points, sizeof scene->eye);
    memcpy(scene->target, points + 3, sizeof scene->target);
    double distance =
        vec3_length(vec3_sub(vec3_from_doubles(scene->eye), vec3_from_doubles(scene->target)));
    if (distance == 0 || !isfinite(distance)) {
        diagnose(c, DIAG_BAD_CAMERA, line_from(line, 1),
                 "the eye is %s, so it has no direction to look in",
                 distance == 0 ? "at its target" : "too far from its target");
    }
}

static void set_perspective(struct compilation *c, const struct line *line, const double *numbers) {
    struct fmt_scene *scene = &c->ast.scene;
    scene->fovy = numbers[0];
    scene->near = numbers[1];
    scene->far = numbers[2];
    if (scene->fovy <= 0 || scene->fovy >= 180) {
        diagnose(c, DIAG_BAD_CAMERA, line_word(line, 1),
                 "the field of view must be between 0 and 180 degrees; found %g", scene->fovy);
    }
    if (scene->near <= 0) {
        diagnose(c, DIAG_BAD_CAMERA, line_word(line, 2), "near must be more than 0; found %g",
                 scene->near);
    } else if (scene->near >= scene->far) {
        diagnose(c, DIAG_BAD_CAMERA, line_from(line, 2), "near (%g) must be less than far (%g)",
                 scene->near, scene->far);
    }
}

static const struct {
    const char *form;
    size_t count;
    void (*set)(struct compilation *c, const struct line *line, const double *numbers);
} settings[SETTING_KINDS] = {
    [SETTING_SIZE] = {"'size width height'", 2, set_size},
    [SETTING_LOOKAT] = {"'lookat', the eye and its target", 6, set_lookat},
    [SETTING_PERSPECTIVE] = {"'perspective fovy near far'", 3, set_perspective},
};

void cs4451_setting(struct cs4451_parser *p, const struct line *line) {
    struct compilation *c = p->c;
    struct span word = line_word(line, 0);
    if (line->keyword == NULL) {
        struct suggestion suggestion = cs4451_nearest(&c->scene, word, LINE_SETTING);
        diagnose(c, DIAG_UNKNOWN_KEY, word, "expected size, lookat or perspective, found '%s'",
                 QUOTE(c, word));
        word_suggest(c, &suggestion);
        p->lacks_line = true;
        return;
    }
    int kind = line->keyword->meaning;
    if (span_size(p->settings[kind]) > 0) {
        diagnose(c, DIAG_REPEATED, word, "a second '%s'; the last one counts", line->keyword->word);
        diagnose_note(c, p->settings[kind], "the earlier one is here");
    }
    p->settings[kind] = word;
    double numbers[6] = {0};
    if (cs4451_numbers(p, line, 1, settings[kind].count, line->keyword->word, numbers)) {
        settings[kind].set(c, line, numbers);
    }
}

void cs4451_end_window(struct cs4451_parser *p, const struct line *root) {
    struct compilation *c = p->c;
    for (int kind = 0; kind < SETTING_KINDS; kind++) {
        if (span_size(p->settings[kind]) == 0) {
            cs4451_missing(p, settings[kind].form);
        }
    }
    if (root != NULL) {
        cs4451_end_line(p, root, 1, "a window has one root; put several elements in a group");
        HEAP_PUSH(&c->heap, &c->ast.roots, word_reference(c, line_word(root, 0)));
    }
}
