/* Swatches for the colours that are written as plain numbers or in hexadecimal, and the text for
 * one that is picked. */
#include "compiler/lsp/request.h"
#include "compiler/syntax/words.h"

struct swatch {
    struct span span; /* of its values; zero if the node is no such colour */
    double rgb[3];
    bool is_hsv;
    bool is_hexadecimal;
};

static double clamped(double number) {
    return fmin(fmax(number, 0), 1);
}

static void rgb_of_hsv(const double hsv[3], double rgb[3]) {
    static const double first_sectors[3] = {5, 3, 1};
    for (size_t i = 0; i < 3; i++) {
        double sector = fmod(6 * (hsv[0] - floor(hsv[0])) + first_sectors[i], 6);
        rgb[i] = hsv[2] * (1 - hsv[1] * clamped(2 - fabs(sector - 2)));
    }
}

static void hsv_of_rgb(const double rgb[3], double hsv[3]) {
    size_t largest = rgb[0] >= rgb[1] && rgb[0] >= rgb[2] ? 0 : rgb[1] >= rgb[2] ? 1 : 2;
    double value = rgb[largest];
    double chroma = value - fmin(rgb[0], fmin(rgb[1], rgb[2]));
    double lean = rgb[(largest + 1) % 3] - rgb[(largest + 2) % 3];
    hsv[0] = chroma == 0 ? 0 : fmod(2 * (double)largest + lean / chroma + 6, 6) / 6;
    hsv[1] = chroma == 0 ? 0 : chroma / value;
    hsv[2] = value;
}

/* One with a comment among its numbers has none, since picking would take the comment away. */
static struct swatch swatch_of(const struct syntax *node) {
    if (node->kind != SYNTAX_COLOR && node->kind != SYNTAX_BACKGROUND && node->kind != SYNTAX_HSV &&
        node->kind != SYNTAX_FACE) {
        return (struct swatch){0};
    }
    struct syntax value = syntax_first(node);
    struct swatch swatch = {value.span, .is_hsv = node->kind == SYNTAX_HSV,
                            .is_hexadecimal = value.kind == SYNTAX_STRING};
    if (swatch.is_hexadecimal) {
        return word_color(value.span, swatch.rgb) ? swatch : (struct swatch){0};
    }
    double numbers[3];
    for (size_t i = 0; i < 3; i++, syntax_next(&value)) {
        if (value.kind != SYNTAX_NUMBER) {
            return (struct swatch){0};
        }
        numbers[i] = swatch.rgb[i] = number_read(span_text(value.span), NULL);
        swatch.span.end = value.span.end;
    }
    if (swatch.is_hsv) {
        rgb_of_hsv(numbers, swatch.rgb);
    }
    return memchr(span_text(swatch.span), '#', span_size(swatch.span)) == NULL ? swatch
                                                                               : (struct swatch){0};
}

/* NOLINTNEXTLINE(misc-no-recursion): LIMIT_LIST_NESTING bounds the depth */
static void add_swatches(const struct request *r, const struct syntax *list, json_t *colors) {
    for (struct syntax node = syntax_children(list); syntax_next(&node);) {
        struct swatch swatch = swatch_of(&node);
        if (swatch.span.source != NULL) {
            json_array_append_new(colors,
                                  json_pack("{so s{sf sf sf sf}}", "range",
                                            request_range(r, swatch.span), "color", "red",
                                            clamped(swatch.rgb[0]), "green", clamped(swatch.rgb[1]),
                                            "blue", clamped(swatch.rgb[2]), "alpha", 1.0));
        } else if (!syntax_is_value(node.kind) && syntax_has_children(&node)) {
            add_swatches(r, &node, colors);
        }
    }
}

json_t *answer_colors(struct request *r) {
    struct syntax file = syntax_root(&analysis_scene(r->analysis)->tree);
    json_t *colors = json_array();
    add_swatches(r, &file, colors);
    return colors;
}

/* Three decimals tell apart the 256 levels of a picker. */
static json_t *presentation_of_numbers(const double numbers[3]) {
    return json_pack("{so}", "label",
                     json_sprintf("%g %g %g", round(numbers[0] * 1000) / 1000,
                                  round(numbers[1] * 1000) / 1000,
                                  round(numbers[2] * 1000) / 1000));
}

/* The way that it is written now comes first. */
json_t *answer_color_presentation(struct request *r) {
    double rgb[3];
    if (json_unpack(lsp_member(r->params, "color"), "{sF sF sF}", "red", &rgb[0], "green", &rgb[1],
                    "blue", &rgb[2]) != 0) {
        return request_refuse(r, LSP_INVALID_PARAMS,
                              json_string("a color needs red, green and blue"));
    }
    for (size_t i = 0; i < 3; i++) {
        rgb[i] = clamped(rgb[i]);
    }
    const struct module *scene = analysis_scene(r->analysis);
    struct ancestry ancestry = ancestry_of(r->heap, scene, r->offset);
    struct syntax clause = ancestor(&ancestry, 1);
    struct swatch swatch = swatch_of(&clause);
    double hsv[3];
    hsv_of_rgb(rgb, hsv);
    json_t *presentations = json_pack("[o]", presentation_of_numbers(swatch.is_hsv ? hsv : rgb));
    if (!swatch.is_hsv && scene->tree.language == LANGUAGE_SCD) {
        json_t *label = json_sprintf("\"#%02lx%02lx%02lx\"", lround(rgb[0] * UINT8_MAX),
                                     lround(rgb[1] * UINT8_MAX), lround(rgb[2] * UINT8_MAX));
        json_array_insert_new(presentations, !swatch.is_hexadecimal,
                              json_pack("{so}", "label", label));
    }
    for (size_t i = 0; i < json_array_size(presentations); i++) {
        json_t *presentation = json_array_get(presentations, i);
        json_object_set_new(presentation, "textEdit",
                            json_pack("{sO sO}", "range", lsp_member(r->params, "range"), "newText",
                                      lsp_member(presentation, "label")));
    }
    return presentations;
}
