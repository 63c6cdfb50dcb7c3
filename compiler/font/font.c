#include "compiler/font/font.h"

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <freetype/ftmodapi.h>
#include <freetype/ftoutln.h>
#include <math.h>

static const double USUAL_CAP_HEIGHT = 0.7;
static const double MOST_CURVE_SIDES = 64;

/* ---- Opening ---- */

static void *allocate(FT_Memory memory, long size) {
    return heap_resize(memory->user, NULL, (size_t)size, 1);
}

static void *reallocate(FT_Memory memory, long old_size, long size, void *block) {
    (void)old_size;
    return heap_resize(memory->user, block, (size_t)size, 1);
}

static void release(FT_Memory memory, void *block) {
    (void)memory;
    heap_free(block);
}

static double in_ems(const struct font *font, long units) {
    return (double)units / font->face->units_per_EM;
}

static bool load_glyph(const struct font *font, uint32_t glyph) {
    return FT_Load_Glyph(font->face, glyph, FT_LOAD_NO_SCALE) == 0 &&
           font->face->glyph->format == FT_GLYPH_FORMAT_OUTLINE;
}

static void measure(struct font *font) {
    uint32_t capital = font_glyph(font, 'H');
    font->cap_height = capital != 0 && load_glyph(font, capital)
                           ? in_ems(font, font->face->glyph->metrics.horiBearingY)
                           : USUAL_CAP_HEIGHT;
    font->line_height = in_ems(font, font->face->height);
}

const char *font_open(struct heap *heap, const void *bytes, size_t size, struct font *font) {
    FT_Memory memory = heap_resize(heap, NULL, 1, sizeof *memory);
    *memory = (struct FT_MemoryRec_){heap, allocate, release, reallocate};
    FT_Library library = NULL;
    FT_New_Library(memory, &library);
    FT_Add_Default_Modules(library);
    FT_Error error = FT_New_Memory_Face(library, bytes, (FT_Long)size, 0, &font->face);
    if (error != 0) {
        return error == FT_Err_Unknown_File_Format ? "is not a TrueType or OpenType font"
                                                   : "is damaged, or is no font";
    }
    if (!FT_IS_SCALABLE(font->face) || font->face->units_per_EM == 0) {
        return "holds only bitmaps, and Text needs outlines";
    }
    measure(font);
    return NULL;
}

/* ---- Metrics ---- */

uint32_t font_glyph(const struct font *font, uint32_t character) {
    return FT_Get_Char_Index(font->face, character);
}

double font_advance(const struct font *font, uint32_t glyph) {
    FT_Fixed advance = 0;
    FT_Get_Advance(font->face, glyph, FT_LOAD_NO_SCALE, &advance);
    return in_ems(font, advance);
}

double font_kerning(const struct font *font, uint32_t left, uint32_t right) {
    FT_Vector kerning = {0};
    FT_Get_Kerning(font->face, left, right, FT_KERNING_UNSCALED, &kerning);
    return in_ems(font, kerning.x);
}

/* ---- Outlines ---- */

struct flattening {
    struct heap *heap;
    const struct font *font;
    double tolerance;
    struct outline *outline;
    size_t first; /* of the contour's points */
    struct outline_point pen;
};

static bool coincide(struct outline_point a, struct outline_point b) {
    return a.x == b.x && a.y == b.y;
}

/* FreeType halves coordinates to find the points that a font leaves implied, so they come doubled.
 */
static struct outline_point point_of(const struct flattening *f, const FT_Vector *doubled) {
    return (struct outline_point){in_ems(f->font, doubled->x) / 2, in_ems(f->font, doubled->y) / 2};
}

static void draw_to(struct flattening *f, struct outline_point point) {
    if (!coincide(point, f->pen)) {
        HEAP_PUSH(f->heap, &f->outline->points, point);
    }
    f->pen = point;
}

/* A contour ends where it starts, so it needs no point of its own there. */
static void end_contour(struct flattening *f) {
    struct outline *outline = f->outline;
    if (outline->points.count - f->first < 3) {
        outline->points.count = f->first;
    } else {
        HEAP_PUSH(f->heap, &outline->ends, (uint32_t)outline->points.count);
    }
    f->first = outline->points.count;
}

/* A cubic's sides stray by at most 3/4 of its points' second difference, over their number squared.
 */
static void draw_cubic(struct flattening *f, struct outline_point b, struct outline_point c,
                       struct outline_point d) {
    struct outline_point a = f->pen;
    double bend = fmax(hypot(a.x - 2 * b.x + c.x, a.y - 2 * b.y + c.y),
                       hypot(b.x - 2 * c.x + d.x, b.y - 2 * c.y + d.y));
    int sides = (int)fmin(ceil(sqrt(0.75 * bend / f->tolerance)), MOST_CURVE_SIDES);
    for (int i = 1; i < sides; i++) {
        double s = (double)i / sides;
        double r = 1 - s;
        draw_to(f, (struct outline_point){
                       r * r * (r * a.x + 3 * s * b.x) + s * s * (3 * r * c.x + s * d.x),
                       r * r * (r * a.y + 3 * s * b.y) + s * s * (3 * r * c.y + s * d.y)});
    }
    draw_to(f, d);
}

static int on_move(const FT_Vector *to, void *context) {
    struct flattening *f = context;
    end_contour(f);
    f->pen = point_of(f, to);
    return 0;
}

static int on_line(const FT_Vector *to, void *f) {
    draw_to(f, point_of(f, to));
    return 0;
}

static struct outline_point two_thirds(struct outline_point from, struct outline_point to) {
    return (struct outline_point){(from.x + 2 * to.x) / 3, (from.y + 2 * to.y) / 3};
}

static int on_conic(const FT_Vector *control, const FT_Vector *to, void *context) {
    struct flattening *f = context;
    struct outline_point end = point_of(f, to);
    draw_cubic(f, two_thirds(f->pen, point_of(f, control)), two_thirds(end, point_of(f, control)),
               end);
    return 0;
}

static int on_cubic(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *f) {
    draw_cubic(f, point_of(f, first), point_of(f, second), point_of(f, to));
    return 0;
}

bool font_outline(struct heap *heap, const struct font *font, uint32_t glyph, double tolerance,
                  struct outline *outline) {
    static const FT_Outline_Funcs functions = {on_move, on_line, on_conic, on_cubic, .shift = 1};
    struct flattening f = {heap, font, tolerance, outline, .first = 0};
    if (!load_glyph(font, glyph) ||
        FT_Outline_Decompose(&font->face->glyph->outline, &functions, &f) != 0) {
        return false;
    }
    end_contour(&f);
    outline->is_nonzero = (font->face->glyph->outline.flags & FT_OUTLINE_EVEN_ODD_FILL) == 0;
    return true;
}
