/* The document: its size, its definitions, and the root's place in the picture. */
#include "common/text.h"
#include "player/complain.h"
#include "player/export/svg/writer.h"

/* Viewers expand every <use>, and librsvg refuses half a million. */
static const double MOST_EXPANDED = 2e5;

/* ---- Definitions ---- */

static bool is_dot(const struct svg *svg, uint32_t node) {
    return svg->cuts_small && svg->nodes[node].pixels < 1 &&
           svg->pose->nodes[node].shapes >= SPECK_LEAST_SHAPES;
}

/* It takes the colour of its first leaf, and covers a pixel. */
static void write_dot(struct svg *svg, const struct variant *variant) {
    const struct fmt_tables *tables = svg->tables;
    vec3 center = svg->pose->nodes[variant->node].hull.center;
    double radius = 0.6 / svg->nodes[variant->node].scale;
    double values[INSTANCE_TRACKS];
    bool has_color = false;
    for (const struct fmt_node *node = &tables->nodes[variant->node]; node->count > 0;
         node = &tables->nodes[tables->instances[node->first].child]) {
        if (svg_instance_has_color(svg, node->first)) {
            svg_instance_at(svg, node->first, 0, values);
            has_color = true;
        }
    }
    fprintf(svg->out, "<circle cx=\"%.4g\" cy=\"%.4g\" r=\"%.3g\" opacity=\"%.3g\" fill=\"",
            center.x, center.y, radius,
            variant->opacity == NULL ? 1 : variant->opacity->numbers[0]);
    if (has_color) {
        svg_write_color(svg, vec3_from_doubles(values + TRACK_COLOR));
    }
    fputs(has_color ? "\"/>" : "currentColor\"/>", svg->out);
    svg->losses[LOSS_SMALL] = true;
}

static void write_children(struct svg *svg, const struct variant *variant) {
    const struct fmt_node *node = &svg->tables->nodes[variant->node];
    for (uint32_t i = 0; i < node->count; i++) {
        svg_write_instance(svg, variant, node->first + i);
    }
}

static void write_definition(struct svg *svg, const struct variant *variant) {
    static const char *const level_colors[LEVEL_COLORS] = {"#f00", "#ff0", "#0f0",
                                                           "#0ff", "#00f", "#f0f"};
    fprintf(svg->out, "<g id=\"n%zu\">\n", variant->id);
    if (variant->drawing >= DRAW_LEVELS) {
        if (!svg->pose->nodes[variant->node].traits.compound) {
            write_children(svg, variant);
        }
        svg_write_box(svg, variant, level_colors[variant->drawing - DRAW_LEVELS]);
    } else if (variant->drawing == DRAW_BOX) {
        svg_write_box(svg, variant, "currentColor");
    } else if (svg->tables->nodes[variant->node].kind != FMT_GROUP) {
        svg_write_leaf(svg, variant);
    } else if (is_dot(svg, variant->node) && variant->matrix == NULL) {
        write_dot(svg, variant);
    } else {
        write_children(svg, variant);
    }
    fputs("</g>\n", svg->out);
}

/* ---- The whole ---- */

static void write_head(struct svg *svg) {
    const struct document *document = svg->document;
    int width = document->view->width;
    int height = document->view->height;
    fprintf(
        svg->out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n<title>",
        width, height, width, height);
    text_write_markup(svg->out, svg->tables->strings + svg->tables->scene->title);
    fputs("</title>\n<style>@supports (vector-effect: non-scaling-stroke) { "
          ".hairline { vector-effect: non-scaling-stroke; stroke-width: 1px } }</style>\n",
          svg->out);
    if (!document->options->transparent) {
        fprintf(svg->out, "<rect width=\"%d\" height=\"%d\" fill=\"", width, height);
        svg_write_color(svg, vec3_from_doubles(document->settings.background));
        fputs("\"/>\n", svg->out);
    }
}

static void write_root(struct svg *svg) {
    scene_view *view = svg->document->view;
    const vec4 *clip = view_camera(view)->clip.row;
    double x = view->width / 2.0;
    double y = view->height / 2.0;
    fprintf(svg->out,
            "<g color=\"#fff\" stroke-linecap=\"square\" stroke-linejoin=\"round\" "
            "transform=\"matrix(%.12g 0 0 %.12g %.12g %.12g)\">\n",
            x * clip[0].x, -y * clip[1].y, x * (1 + clip[0].w), y * (1 - clip[1].w));
    svg_write_instance(svg, &(struct variant){.drawing = DRAW_FILLED},
                       fmt_root_instance(svg->tables));
    if (svg->document->boxes) {
        svg_write_instance(svg, &(struct variant){.drawing = DRAW_LEVELS + LEVEL_COLORS - 1},
                           fmt_root_instance(svg->tables));
    }
    fputs("</g>\n", svg->out);
}

static void report_losses(const struct svg *svg) {
    static const char *const losses[SVG_LOSSES] = {
        [LOSS_GRADIENT] =
            "SVG has no colours at vertices, so each triangle has its first frame's mean",
        [LOSS_TEXTURE] =
            "SVG can only lay a texture flat and still, so one is replaced by its mean colour",
        [LOSS_SOLID] =
            "a sphere or a cube that is turned out of the plane is written as its section",
        [LOSS_SMALL] = "subtrees under a pixel are written as dots, so that viewers can open the "
                       "file; --exact keeps them"};
    for (size_t i = 0; i < SVG_LOSSES; i++) {
        if (svg->losses[i]) {
            NOTE("%s", losses[i]);
        }
    }
}

/* A group that holds a facing text is defined again for each place where it stands. */
static double count_facing_places(struct svg *svg) {
    const struct fmt_tables *tables = svg->tables;
    double *places = svg_allocate(svg, tables->nodes_count, sizeof *places);
    for (uint32_t i = 0; i < tables->nodes_count; i++) {
        places[i] = svg->nodes[i].scale > 0 && svg->pose->nodes[i].traits.holds_facing;
        for (uint32_t k = 0; places[i] > 0 && k < tables->nodes[i].count; k++) {
            places[i] += places[tables->instances[tables->nodes[i].first + k].child];
        }
    }
    return places[tables->instances[fmt_root_instance(tables)].child];
}

static void prepare(struct svg *svg) {
    const struct fmt_tables *tables = svg->tables;
    scene_view *view = svg->document->view;
    bool moves = pose_is_animated(svg->pose) || svg->document->options->edits.count > 0;
    svg->samples = moves && svg->timeline->count > 1 ? 2 * (size_t)svg->timeline->count + 1 : 1;
    svg->matrices = (mat4 *)svg_allocate_numbers(svg, FMT_MAX_TUPLE * svg->samples);
    svg->candidate = (struct series *)svg_allocate_numbers(svg, FMT_MAX_TUPLE * (svg->samples + 1));
    svg->numbers = svg_allocate_numbers(svg, SCRATCH_NUMBERS * svg->samples);
    svg->keys = svg_allocate(svg, 2 * svg->samples, sizeof *svg->keys);
    svg->nodes = svg_allocate(svg, tables->nodes_count, sizeof *svg->nodes);
    svg->instances = svg_allocate(svg, tables->instances_count, sizeof(struct track *));
    svg->textures_written = svg_allocate(svg, 2 * (size_t)tables->textures_count, sizeof(bool));
    if (!surfaces_init(&svg->surfaces, tables)) {
        svg_exhausted(svg);
    }
    svg_sample(svg);
    svg_allow_definitions(svg, count_facing_places(svg));
    svg->cuts_small = !view->exact && pose_root(svg->pose)->visits > MOST_EXPANDED;
}

static enum exit_status write_or_escape(struct svg *svg) {
    switch (setjmp(svg->escape)) {
    case 0:
        break;
    case STATUS_BAD_INPUT:
        return STATUS_BAD_INPUT;
    default:
        return STATUS_TROUBLE;
    }
    prepare(svg);
    write_head(svg);
    write_root(svg);
    fputs("<defs>\n", svg->out);
    for (size_t i = 0; i < svg->variants.count && !ferror(svg->out); i++) {
        write_definition(svg, svg->variants.items[i]);
    }
    fputs("</defs>\n</svg>\n", svg->out);
    report_losses(svg);
    return STATUS_DONE;
}

enum exit_status svg_write(struct document *document, const struct timeline *timeline,
                           FILE *stream) {
    scene_view *view = document->view;
    const struct fmt_scene *scene = view->tables->scene;
    if (!view_is_flat(view)) {
        char cause[sizeof ", from line 4294967295"] = "";
        snprintf(cause, scene->solid_line == 0 ? 0 : sizeof cause, ", from line %u",
                 scene->solid_line);
        COMPLAIN("%s: SVG holds only flat scenes, and this one is 3D%s; export a .glb, a .html or "
                 "a picture",
                 document->options->input, cause);
        return STATUS_TROUBLE;
    }
    struct svg svg = {document, view->tables, &view->pose, timeline, .out = stream};
    enum exit_status status = write_or_escape(&svg);
    svg_free(&svg);
    return status;
}
