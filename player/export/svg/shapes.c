/* Leaves and boxes, as paths. */
#include "player/export/svg/writer.h"

/* A path, with where its vertices are. */
struct placed_path {
    struct path path;
    const struct variant *variant;
    const struct shape_mesh *mesh; /* or NULL, for the corners of the node's box */
    double tolerance;
};

void svg_write_color(struct svg *svg, vec3 color) {
    color = vec3_scale(color_clamp(color), UINT8_MAX);
    fprintf(svg->out, "#%02lx%02lx%02lx", lround(color.x), lround(color.y), lround(color.z));
}

/* ---- Paths ---- */

static vec3 point_at(const struct track *tracks, size_t sample) {
    return (vec3){track_at(&tracks[0], sample), track_at(&tracks[1], sample),
                  track_at(&tracks[2], sample)};
}

static vec3 vertex_at(const struct svg *svg, const struct placed_path *placed, uint32_t vertex,
                      size_t sample) {
    const struct node_facts *facts = &svg->nodes[placed->variant->node];
    vec3 point = placed->mesh == NULL      ? box_corner(&(struct box){point_at(facts->box, sample),
                                                                      point_at(facts->box + 3, sample)},
                                                        vertex)
                 : facts->vertices == NULL ? shape_vertex(placed->mesh, vertex)
                                           : point_at(facts->vertices + 3 * (size_t)vertex, sample);
    if (placed->variant->matrix == NULL) {
        return point;
    }
    vec4 moved =
        mat4_apply((const mat4 *)series_at(placed->variant->matrix, sample, FMT_MAX_TUPLE), point);
    return vec3_scale(vec4_xyz(moved), 1 / moved.w);
}

static void write_path_data(struct svg *svg, size_t sample, const void *context) {
    const struct placed_path *placed = context;
    bool starts = true;
    for (const uint32_t *step = placed->path.steps; step < placed->path.steps + placed->path.count;
         step++) {
        if (*step < PATH_ENDS) {
            vec3 point = vertex_at(svg, placed, *step, sample);
            fputc(starts ? 'M' : ' ', svg->out);
            svg_number(svg, point.x, placed->tolerance);
            fputc(' ', svg->out);
            svg_number(svg, point.y, placed->tolerance);
        } else if (*step == PATH_CLOSES) {
            fputc('Z', svg->out);
        }
        starts = *step >= PATH_ENDS;
    }
}

static bool may_move(const struct svg *svg, const struct placed_path *placed) {
    const struct variant *variant = placed->variant;
    bool moves = variant->matrix != NULL && variant->matrix->varies;
    const struct track *tracks =
        placed->mesh == NULL ? svg->nodes[variant->node].box : svg->nodes[variant->node].vertices;
    size_t count = tracks == NULL         ? 0
                   : placed->mesh == NULL ? 6
                                          : 3 * (size_t)placed->mesh->record->vertex_count;
    for (size_t i = 0; i < count; i++) {
        moves |= tracks[i].values != NULL;
    }
    return moves;
}

static const double *sample_path(struct svg *svg, const struct placed_path *placed) {
    double *numbers = svg_allocate_numbers(svg, 2 * placed->path.count * svg->samples);
    for (size_t i = 0; i < placed->path.count * svg->samples; i++) {
        uint32_t step = placed->path.steps[i % placed->path.count];
        vec3 point =
            step < PATH_ENDS ? vertex_at(svg, placed, step, i / placed->path.count) : (vec3){0};
        numbers[2 * i] = point.x;
        numbers[2 * i + 1] = point.y;
    }
    return numbers;
}

/* Ends a <path> that has its other attributes. */
static void end_path(struct svg *svg, const struct placed_path *placed) {
    struct animation data = {"d", .width = 2 * placed->path.count, .tolerance = placed->tolerance,
                             write_path_data, placed};
    animation_write_base(svg, &data);
    data.numbers = may_move(svg, placed) ? sample_path(svg, placed) : NULL;
    if (data.numbers == NULL || !animation_varies(svg, &data)) {
        fputs("/>", svg->out);
        return;
    }
    fputc('>', svg->out);
    animation_write(svg, &data);
    fputs("</path>", svg->out);
}

/* Of the frame that it is written in, which with a matrix is not the node's own. */
static double scale_of(const struct svg *svg, const struct variant *variant) {
    double scale = svg->nodes[variant->node].scale;
    return variant->matrix == NULL ? scale
                                   : scale / svg_stretch((const mat4 *)variant->matrix->numbers);
}

static struct placed_path place_path(const struct svg *svg, const struct variant *variant,
                                     const struct shape_mesh *mesh, struct path path) {
    return (struct placed_path){path, variant, mesh,
                                svg_tolerance(svg, variant->node) *
                                    svg->nodes[variant->node].scale / scale_of(svg, variant)};
}

/* Where a viewer can, the style sheet makes it one pixel wide under any matrix. */
static void write_hairline(struct svg *svg, const struct variant *variant, const char *color) {
    double width = 1 / scale_of(svg, variant);
    fprintf(svg->out, " class=\"hairline\" fill=\"none\" stroke=\"%s\" stroke-width=\"", color);
    svg_number(svg, width, width / 10);
    fputc('"', svg->out);
}

/* ---- Boxes ---- */

void svg_write_box(struct svg *svg, const struct variant *variant, const char *color) {
    uint32_t edges[] = {0, 1,           3,         2, PATH_CLOSES, 4,        5, 7,
                        6, PATH_CLOSES, 0,         4, PATH_ENDS,   1,        5, PATH_ENDS,
                        2, 6,           PATH_ENDS, 3, 7,           PATH_ENDS};
    struct placed_path placed = place_path(
        svg, variant, NULL, (struct path){edges, variant->matrix == NULL ? 5 : COUNT_OF(edges)});
    fputs("<path", svg->out);
    write_hairline(svg, variant, color);
    end_path(svg, &placed);
}

/* ---- Meshes ---- */

static vec4 tint_of_triangle(struct svg *svg, const struct surface *surface,
                             const struct shape_mesh *mesh, uint32_t triangle) {
    vec4 first = surface_tint(surface, mesh, mesh->indices[3 * (size_t)triangle]);
    vec4 offset = {0};
    for (size_t i = 1; i < 3; i++) {
        vec4 difference = vec4_add_scaled(
            surface_tint(surface, mesh, mesh->indices[3 * (size_t)triangle + i]), -1, first);
        svg->losses[LOSS_GRADIENT] |=
            vec3_length(vec4_xyz(difference)) + fabs(difference.w) > 0 || mesh->deforms;
        offset = vec4_add_scaled(offset, 1.0 / 3, difference);
    }
    return vec4_add_scaled(first, 1, offset);
}

static void write_alpha(struct svg *svg, double alpha) {
    if (alpha < 1) {
        fprintf(svg->out, " opacity=\"%.3g\"", alpha);
    }
}

/* A path for each run of triangles of one colour. */
static void write_tinted_faces(struct svg *svg, const struct variant *variant,
                               const struct shape_mesh *mesh, const struct surface *surface) {
    for (uint32_t first = 0, end = 0; first < mesh->record->triangle_count; first = end) {
        vec4 tint = tint_of_triangle(svg, surface, mesh, first);
        for (end = first + 1; end < mesh->record->triangle_count; end++) {
            vec4 next = tint_of_triangle(svg, surface, mesh, end);
            if (next.x != tint.x || next.y != tint.y || next.z != tint.z || next.w != tint.w) {
                break;
            }
        }
        struct placed_path placed =
            place_path(svg, variant, mesh, path_of_triangles(svg, mesh, first, end - first));
        fputs("<path fill=\"", svg->out);
        svg_write_color(svg, color_multiply(surface->line_color, vec4_xyz(tint)));
        fputc('"', svg->out);
        write_alpha(svg, surface->alpha * tint.w);
        end_path(svg, &placed);
    }
}

static bool uvs_repeat(const struct shape_mesh *mesh) {
    bool found = false;
    for (size_t i = 0; i < 2 * (size_t)mesh->record->vertex_count; i++) {
        found |= fabs(mesh->uvs[i / 2].v[i % 2] - 0.5) > 0.501;
    }
    return found;
}

static void write_map(struct svg *svg, const char *attribute, const mat4 *map) {
    const vec4 *rows = map->row;
    fprintf(svg->out, " %s=\"matrix(%.7g %.7g %.7g %.7g %.9g %.9g)\"", attribute, rows[0].x,
            rows[1].x, rows[0].y, rows[1].y, rows[0].w, rows[1].w);
}

/* A pattern would show its far edge along the near one, so an image that fits is clipped instead.
 */
static void write_textured_faces(struct svg *svg, const struct placed_path *placed,
                                 const struct surface *surface, const mat4 *map) {
    size_t id = placed->variant->id;
    size_t image = texture_define(svg, surface);
    if (uvs_repeat(placed->mesh) && surface->material.extension.wrap[0] != FMT_WRAP_CLAMP) {
        fprintf(svg->out,
                "<pattern id=\"p%zu\" width=\"1\" height=\"1\" patternUnits=\"userSpaceOnUse\"",
                id);
        write_map(svg, "patternTransform", map);
        fprintf(svg->out, "><use xlink:href=\"#t%zu\"/></pattern><path fill=\"url(#p%zu)\"", image,
                id);
        write_alpha(svg, surface->alpha);
        end_path(svg, placed);
        return;
    }
    fprintf(svg->out, "<clipPath id=\"p%zu\"><path", id);
    end_path(svg, placed);
    fprintf(svg->out, "</clipPath><g clip-path=\"url(#p%zu)\"><use xlink:href=\"#t%zu\"", id,
            image);
    write_map(svg, "transform", map);
    write_alpha(svg, surface->alpha);
    fputs("/></g>", svg->out);
}

static void write_faces(struct svg *svg, const struct variant *variant,
                        const struct shape_mesh *mesh) {
    struct surface surface = svg_surface(svg, &svg->tables->nodes[variant->node], (vec3){1, 1, 1});
    if (surface.takes_vertex_colors || surface.takes_vertex_alphas) {
        write_tinted_faces(svg, variant, mesh, &surface);
        return;
    }
    struct placed_path placed = place_path(
        svg, variant, mesh, path_of_triangles(svg, mesh, 0, mesh->record->triangle_count));
    bool is_textured = surface.material.texture != FMT_NONE && mesh->uvs != NULL;
    mat4 map;
    if (is_textured && variant->matrix == NULL && !may_move(svg, &placed) &&
        texture_find_map(mesh, &map)) {
        write_textured_faces(svg, &placed, &surface, &map);
        return;
    }
    svg->losses[LOSS_TEXTURE] |= is_textured;
    fputs("<path fill=\"currentColor\"", svg->out);
    write_alpha(svg, surface.alpha);
    end_path(svg, &placed);
}

static void write_mesh(struct svg *svg, const struct variant *variant) {
    const struct fmt_node *node = &svg->tables->nodes[variant->node];
    uint32_t drawn = svg->nodes[variant->node].mesh;
    deform_vertices(svg->pose, drawn);
    struct shape_mesh mesh =
        drawn == node->first ? shape_mesh(svg->pose, node) : shape_mesh_at(svg->pose, drawn);
    if (variant->drawing == DRAW_FILLED && mesh.record->triangle_count > 0) {
        write_faces(svg, variant, &mesh);
    }
    struct placed_path lines = place_path(
        svg, variant, &mesh, path_of_lines(svg, &mesh, variant->drawing == DRAW_OUTLINED));
    if (lines.path.count > 0) {
        fputs("<path", svg->out);
        write_hairline(svg, variant, "currentColor");
        end_path(svg, &lines);
    }
}

/* Only a scene that is told to be flat has these. Each is its section by z = 0. */
static void write_solid(struct svg *svg, const struct variant *variant) {
    const struct track *radius = svg->nodes[variant->node].vertices;
    struct animation size = {"r", .width = 1, svg->numbers,
                             .tolerance = svg_tolerance(svg, variant->node)};
    fputs(radius == NULL ? "<rect x=\"-.5\" y=\"-.5\" width=\"1\" height=\"1\"" : "<circle",
          svg->out);
    if (variant->drawing == DRAW_OUTLINED) {
        write_hairline(svg, variant, "currentColor");
    } else {
        fputs(" fill=\"currentColor\"", svg->out);
    }
    if (radius == NULL) {
        fputs("/>", svg->out);
        return;
    }
    for (size_t i = 0; i < svg->samples; i++) {
        svg->numbers[i] = track_at(radius, i);
    }
    animation_write_base(svg, &size);
    fputc('>', svg->out);
    if (animation_varies(svg, &size)) {
        animation_write(svg, &size);
    }
    fputs("</circle>", svg->out);
}

void svg_write_leaf(struct svg *svg, const struct variant *variant) {
    (svg->tables->nodes[variant->node].kind == FMT_MESH ? write_mesh : write_solid)(svg, variant);
}
