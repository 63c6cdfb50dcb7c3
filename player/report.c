#include "player/report.h"

#include "player/complain.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* ---- Values ---- */

static void print_plain(const char *text) {
    text_write_plain(stdout, text, strlen(text));
}

/* It reads back as the same double. */
static void print_json_number(double number) {
    char text[32];
    if (number == 0 || number == 1) {
        putchar(number == 0 ? '0' : '1');
    } else if (!isfinite(number)) {
        fputs("null", stdout);
    } else {
        snprintf(text, sizeof text, "%.15g", number);
        if (strtod(text, NULL) != number) {
            snprintf(text, sizeof text, "%.17g", number);
        }
        fputs(text, stdout);
    }
}

/* These print a member of a JSON object that is already open and has another before it. */
static void add_string(const char *key, const char *text) {
    printf(",\"%s\":", key);
    text_write_json(stdout, text);
}

static void add_number(const char *key, double number) {
    printf(",\"%s\":", key);
    print_json_number(number);
}

static void add_numbers(const char *key, const double *numbers, size_t count) {
    printf(",\"%s\":", key);
    for (size_t i = 0; i < count; i++) {
        putchar(i == 0 ? '[' : ',');
        print_json_number(numbers[i]);
    }
    putchar(']');
}

static void add_place(scene_place place) {
    add_string("file", place.file);
    add_number("line", place.line);
}

static void open_object(const char *key, const char *text) {
    printf("{\"%s\":", key);
    text_write_json(stdout, text);
}

/* Adding zero turns -0 into 0. */
static void print_triple(const char *label, double x, double y, double z) {
    printf("  %s %.6g %.6g %.6g", label, x + 0, y + 0, z + 0);
}

/* A script may have read the text of a plain version 1 scene since 1.0.0, so that stays as it is.
 */
static bool shows_places(const struct document *document) {
    const struct fmt_file *file = &document->file->contents;
    return document->options->json || file->header->version > 1 || file->tables.sources_count > 0 ||
           isatty(STDOUT_FILENO);
}

/* With the place, if that has a file. */
static void end_line(scene_place place) {
    if (place.file != NULL) {
        fputs("  ", stdout);
        print_plain(place.file);
        printf(":%" PRIu32, place.line);
    }
    putchar('\n');
}

enum exit_status report_flush(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return STATUS_DONE;
    }
    COMPLAIN("cannot write to standard output: %s", strerror(errno));
    return STATUS_TROUBLE;
}

/* ---- --list ---- */

static bool print_json_leaf(const scene_leaf *leaf, void *context) {
    (void)context;
    open_object("path", leaf->path);
    add_string("kind", leaf->kind);
    add_string("element", leaf->element);
    if (leaf->has_color) {
        add_numbers("color", leaf->color, COUNT_OF(leaf->color));
    } else {
        fputs(",\"color\":null", stdout);
    }
    add_number("lod", leaf->lod);
    add_numbers("matrix", leaf->matrix, COUNT_OF(leaf->matrix));
    add_number("opacity", scene_leaf_opacity(leaf));
    add_place(scene_leaf_place(leaf));
    puts("}");
    return !ferror(stdout);
}

static bool print_leaf(const scene_leaf *leaf, void *context) {
    const bool *places = context;
    print_plain(leaf->path);
    printf("  %s ", leaf->kind);
    print_plain(leaf->element);
    printf("  lod %d", leaf->lod);
    if (leaf->has_color) {
        print_triple("color", leaf->color[0], leaf->color[1], leaf->color[2]);
    }
    print_triple("at", leaf->matrix[3], leaf->matrix[7], leaf->matrix[11]);
    if (scene_leaf_opacity(leaf) < 1) {
        printf("  opacity %.6g", scene_leaf_opacity(leaf));
    }
    end_line(*places ? scene_leaf_place(leaf) : (scene_place){0});
    return !ferror(stdout);
}

enum exit_status report_list(struct document *document) {
    bool places = shows_places(document);
    scene_status status = scene_visit_leaves(
        document->view, document->options->json ? print_json_leaf : print_leaf, &places);
    return status == SCENE_OK ? report_flush() : document_check(document, status);
}

/* ---- --pick ---- */

static void print_json_hit(const scene_hit *hit, const char *path, scene_place place) {
    open_object("path", path);
    add_string("element", hit->element);
    add_number("near", hit->near);
    add_number("far", hit->far);
    if (hit->has_point) {
        add_numbers("point", hit->point, COUNT_OF(hit->point));
    }
    if (hit->face >= 0) {
        add_number("face", hit->face);
        add_number("u", hit->u);
        add_number("v", hit->v);
    }
    add_place(place);
    puts("}");
}

static void print_hit(const scene_hit *hit, const char *path, scene_place place) {
    print_plain(path);
    fputs("  ", stdout);
    print_plain(hit->element);
    printf("  depth %.6g to %.6g", hit->near, hit->far);
    if (hit->has_point) {
        print_triple("at", hit->point[0], hit->point[1], hit->point[2]);
    }
    if (hit->face >= 0) {
        printf("  face %" PRId32 "  u %.4g  v %.4g", hit->face, hit->u + 0, hit->v + 0);
    }
    end_line(place);
}

enum exit_status report_hits(struct document *document, size_t count) {
    bool places = shows_places(document);
    for (size_t i = 0; i < count && !ferror(stdout); i++) {
        const char *path = scene_hit_path(document->view, i);
        if (path == NULL) {
            return document_check(document, SCENE_ERROR_MEMORY);
        }
        scene_place place = places ? scene_hit_place(document->view, i) : (scene_place){0};
        (document->options->json ? print_json_hit : print_hit)(scene_hit_at(document->view, i),
                                                               path, place);
    }
    return report_flush();
}

enum exit_status report_pick(struct document *document) {
    const struct options *options = document->options;
    scene_view *view = document->view;
    bool by_ray = options->pick.width == 0;
    size_t count = 0;
    scene_status status =
        by_ray ? scene_pick(view, options->pick.x, options->pick.y, &count)
               : scene_pick_rectangle(view, options->pick.x, options->pick.y, options->pick.width,
                                      options->pick.height, &count);
    if (status == SCENE_ERROR_ARGUMENT) {
        COMPLAIN("the %s outside the picture, whose pixels run from 0,0 to %d,%d",
                 by_ray ? "pixel to pick is" : "rectangle to pick reaches", view->width - 1,
                 view->height - 1);
        return STATUS_TROUBLE;
    }
    return status == SCENE_OK ? report_hits(document, count) : document_check(document, status);
}

/* ---- --info ---- */

static void print_count(bool json, const char *name, double count) {
    if (json) {
        add_number(name, count);
    } else {
        printf("%-13s%.15g\n", name, count);
    }
}

static void print_text(bool json, const char *name, const char *text) {
    if (json) {
        add_string(name, text);
    } else {
        printf("%-13s", name);
        print_plain(text);
        putchar('\n');
    }
}

static void print_view(const scene_view *view, bool json) {
    const struct fmt_scene *scene = view->tables->scene;
    const char *kind = view_is_flat(view) ? "flat" : "3d";
    print_text(json, "source", view->tables->strings + scene->source);
    print_text(json, "title", view->tables->strings + scene->title);
    if (json || scene->solid_line == 0 || view_is_flat(view)) {
        print_text(json, "view", kind);
    } else {
        printf("%-13s%s, because of line %" PRIu32 "\n", "view", kind, scene->solid_line);
    }
    if (json) {
        add_number("solid_line", scene->solid_line == 0 ? (double)NAN : scene->solid_line);
    }
    print_count(json, "width", view->width);
    print_count(json, "height", view->height);
}

/* As the scene has them, whatever the flags say. */
static void print_settings(const scene_file *file, bool json) {
    struct fmt_settings settings = fmt_settings_of(&file->contents.tables);
    const double *color = settings.background;
    if (json) {
        if (settings.flags & FMT_SETTINGS_FRAMES) {
            add_numbers("frames", (double[]){settings.first_frame, settings.last_frame}, 2);
        } else {
            fputs(",\"frames\":null", stdout);
        }
        add_numbers("background", color, 3);
        printf(",\"boxes\":%s", scene_boxes(file) ? "true" : "false");
    } else if (file->contents.tables.settings_count == 0) {
        return;
    } else {
        if (settings.flags & FMT_SETTINGS_FRAMES) {
            printf("%-13s%" PRId32 " to %" PRId32 "\n", "frames", settings.first_frame,
                   settings.last_frame);
        }
        printf("%-13s%.6g %.6g %.6g\n", "background", color[0], color[1], color[2]);
        print_text(json, "boxes", scene_boxes(file) ? "on" : "off");
    }
    print_count(json, "extent", settings.extent);
    print_count(json, "samples", settings.samples);
}

static void print_sources(const struct fmt_tables *tables, bool json) {
    if (json) {
        fputs(",\"imports\":[", stdout);
    }
    for (uint32_t i = 1; i < tables->sources_count; i++) {
        if (json) {
            fputs(i == 1 ? "" : ",", stdout);
            text_write_json(stdout, tables->strings + tables->sources[i]);
        } else {
            print_text(json, "import", tables->strings + tables->sources[i]);
        }
    }
    fputs(json ? "]" : "", stdout);
}

/* As the source has them: a compound is one node, and a mesh's approximations are left out. */
struct counts {
    double nodes, instances, depth, meshes, vertices, triangles;
};

/* `depths` has room for each node's, and `used` starts false for each mesh. */
static void count_node(const struct fmt_tables *tables, uint32_t index, uint32_t *depths,
                       bool *used, struct counts *counts) {
    const struct fmt_node *node = &tables->nodes[index];
    uint32_t children = fmt_is_compound(tables, index) ? 0 : node->count;
    depths[index] = 1;
    for (uint32_t i = 0; i < children; i++) {
        uint32_t below = depths[tables->instances[node->first + i].child];
        depths[index] = below < depths[index] ? depths[index] : below + 1;
    }
    counts->depth = depths[index]; /* the root comes last */
    counts->nodes += !fmt_is_part(tables, index);
    counts->instances += children;
    if (node->kind == FMT_MESH && !used[node->first]) {
        used[node->first] = true;
        counts->meshes++;
        counts->vertices += tables->meshes[node->first].vertex_count;
        counts->triangles += tables->meshes[node->first].triangle_count;
    }
}

/* False when memory runs out. */
static bool count_all(const struct fmt_tables *tables, struct counts *counts) {
    uint32_t *depths = calloc(tables->nodes_count, sizeof *depths);
    bool *used = calloc((size_t)tables->meshes_count + 1, sizeof *used);
    bool enough = depths != NULL && used != NULL;
    for (uint32_t i = 0; enough && i < tables->nodes_count; i++) {
        count_node(tables, i, depths, used, counts);
    }
    free(depths);
    free(used);
    return enough;
}

static void print_counts(const scene_view *view, const struct counts *counts, bool json) {
    const struct fmt_tables *tables = view->tables;
    print_count(json, "nodes", counts->nodes);
    print_count(json, "instances", counts->instances);
    print_count(json, "depth", counts->depth);
    print_count(json, "shapes", pose_root(&view->pose)->shapes);
    print_count(json, "meshes", counts->meshes);
    print_count(json, "vertices", counts->vertices);
    print_count(json, "triangles", counts->triangles);
    print_count(json, "materials", tables->materials_count);
    print_count(json, "textures", tables->textures_count);
    print_count(json, "expressions", tables->expressions_count);
    print_count(json, "programs", tables->programs_count);
}

static void print_sections(const struct fmt_file *file, bool json) {
    const char *separator = "";
    fputs(json ? ",\"sections\":[" : "\nsection               bytes      stored\n", stdout);
    for (uint32_t i = 0; i < file->header->section_count; i++) {
        const struct fmt_section *section = &file->sections[i];
        const char *name =
            section->kind < FMT_SECTION_KINDS ? fmt_sections[section->kind].name : "unknown";
        if (json) {
            printf("%s{\"name\":\"%s\",\"bytes\":%" PRIu32 ",\"stored\":%" PRIu32 "}", separator,
                   name, section->size, section->stored_size);
            separator = ",";
        } else {
            printf("%s %*" PRIu32 "%12" PRIu32 "\n", name, 26 - (int)strlen(name), section->size,
                   section->stored_size);
        }
    }
    fputs(json ? "]}\n" : "", stdout);
}

enum exit_status report_info(struct document *document) {
    const struct fmt_file *file = &document->file->contents;
    bool json = document->options->json;
    struct counts counts = {0};
    if (!count_all(&file->tables, &counts)) {
        return document_check(document, SCENE_ERROR_MEMORY);
    }
    if (json) {
        open_object("file", document->options->input);
    } else {
        print_text(json, "file", document->options->input);
    }
    print_count(json, "version", file->header->version);
    print_count(json, "bytes", file->header->file_size);
    print_view(document->view, json);
    print_settings(document->file, json);
    print_sources(&file->tables, json);
    print_counts(document->view, &counts, json);
    print_sections(file, json);
    return report_flush();
}
