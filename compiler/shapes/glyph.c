#include "compiler/shapes/glyph.h"

/* In ems. They stay under a quarter of a pixel up to 30, 250 and 2,500 pixels to the em. */
static const double TOLERANCES[] = {8e-3, 1e-3, 1e-4};

/* An outline that turns by less than this is shaded as a curve. */
static const double SMOOTH_COSINE = 0.8;

struct glyph {
    const struct font *font;
    uint32_t number;
    struct texture_window window;
    bool is_damaged;
};

/* Each side of the filled outline adds its outward normal, by its length, to its two ends. */
static void smooth_outline(struct shape_builder *b, struct figure *figure) {
    vec3(*sides)[2] = heap_filled(b->heap, figure->points.count, sizeof *sides, 0);
    for (size_t i = 0; i < 3 * figure->pieces.count; i++) {
        const struct polygon_piece *piece = &figure->pieces.items[i / 3];
        uint32_t from = piece->corners[i % 3];
        uint32_t to = piece->corners[(i + 1) % 3];
        if ((piece->outline >> i % 3 & 1) != 0) {
            vec3 along = vec3_sub(vector_numbers(figure->points.items[to].position),
                                  vector_numbers(figure->points.items[from].position));
            sides[from][0] = sides[to][1] = (vec3){along.y, -along.x, 0};
        }
    }
    for (size_t i = 0; i < figure->points.count; i++) {
        if (vec3_dot(sides[i][0], sides[i][1]) >
            SMOOTH_COSINE * vec3_length(sides[i][0]) * vec3_length(sides[i][1])) {
            vec3 normal = vec3_unit(vec3_add(sides[i][0], sides[i][1]));
            figure->points.items[i].normal = VECTOR(normal.x, normal.y, 0);
        }
    }
    heap_free(sides);
}

static bool fill_outline(struct shape_builder *b, const struct outline *outline,
                         struct figure *figure) {
    flat_corner *corners = heap_filled(b->heap, outline->points.count, sizeof *corners, 0);
    for (size_t i = 0; i < outline->points.count; i++) {
        corners[i][0] = outline->points.items[i].x;
        corners[i][1] = outline->points.items[i].y;
        figure_add_point(b, figure, VECTOR(corners[i][0], corners[i][1], 0), VECTOR(0, 0, 0));
    }
    struct contours contours = {corners, outline->ends.items, (uint32_t)outline->ends.count,
                                outline->is_nonzero};
    bool is_cut = figure_fill_contours(b, figure, &contours) == TESSELLATED;
    smooth_outline(b, figure);
    heap_free(corners);
    return is_cut;
}

static void tessellate_glyph(struct shape_builder *b, const struct recipe *recipe, int level,
                             struct surface *s) {
    struct glyph *glyph = recipe->context;
    struct outline outline = {0};
    struct figure figure = {0};
    glyph->is_damaged |=
        !font_outline(b->heap, glyph->font, glyph->number, TOLERANCES[level], &outline) ||
        (outline.ends.count > 0 && !fill_outline(b, &outline, &figure));
    figure_finish(b, &figure, recipe->is_extruded, s);
    s->window = glyph->window;
    s->deviation = (struct deviation){{1, 1, 0}, .length = TOLERANCES[level]};
    HEAP_DISCARD(&outline.points);
    HEAP_DISCARD(&outline.ends);
}

uint32_t glyph_geometry(struct shape_builder *b, const struct font *font, uint32_t glyph,
                        struct texture_window window) {
    struct glyph wanted = {font, glyph, window, false};
    const union value values[] = {{.bits = (uintptr_t)font}, NUMBER(glyph),
                                  NUMBER(window.left),       NUMBER(window.bottom),
                                  NUMBER(window.width),      NUMBER(window.height)};
    uint32_t geometry = geometry_for(b, &(struct recipe){GEOMETRY_GLYPH, values, COUNT_OF(values),
                                                         &wanted, shape_is_extruded(b),
                                                         COUNT_OF(TOLERANCES), tessellate_glyph});
    return wanted.is_damaged ? FMT_NONE : geometry;
}
