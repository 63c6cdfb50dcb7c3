/* Lays out text, as a part for each glyph. A number that depends on t has every digit in every
 * place, each shown only while it is the right one, and the pen's position is an expression. */
#include "compiler/shapes/glyph.h"
#include "format/limits.h"

/* In ems. */
struct placed_glyph {
    uint32_t glyph;
    union value x;
    double y;
    union value is_shown;
};

struct layout {
    struct shape_builder *b;
    const struct text *text;
    ARRAY(struct placed_glyph) glyphs;
    size_t line_start; /* of the glyphs */
    union value pen;
    double baseline;
    uint32_t previous; /* the glyph to kern with, or 0 */
    double widest;     /* line, at the first frame; only for a texture */
};

static void place(struct layout *l, uint32_t glyph, double offset, union value is_shown) {
    HEAP_PUSH(l->b->heap, &l->glyphs,
              (struct placed_glyph){glyph, value_add(&l->b->a, l->pen, NUMBER(offset)), l->baseline,
                                    is_shown});
}

/* `is_shown` is 0 or 1. */
static void advance(struct layout *l, double width, union value is_shown) {
    l->pen = value_add(&l->b->a, l->pen, value_scale(&l->b->a, is_shown, width));
}

static void add_character(struct layout *l, uint32_t character, union value is_shown) {
    const struct font *font = l->text->font;
    uint32_t glyph = font_glyph(font, character);
    advance(l, l->previous == 0 ? 0 : font_kerning(font, l->previous, glyph), is_shown);
    place(l, glyph, 0, is_shown);
    advance(l, font_advance(font, glyph), is_shown);
    l->previous = value_is_expression(is_shown) ? 0 : glyph;
}

/* Every digit takes the widest one's room, so that a number does not shake as it counts. */
static void add_digit(struct layout *l, union value digit, union value is_shown) {
    const struct arithmetic *a = &l->b->a;
    const struct font *font = l->text->font;
    double widest = 0;
    for (uint32_t i = 0; i < 10; i++) {
        widest = max_of(widest, font_advance(font, font_glyph(font, '0' + i)));
    }
    digit = OPERATE(a, IF, is_shown, digit, NUMBER(-1));
    for (uint32_t i = 0; i < 10; i++) {
        uint32_t glyph = font_glyph(font, '0' + i);
        place(l, glyph, (widest - font_advance(font, glyph)) / 2,
              OPERATE(a, EQUAL, digit, NUMBER(i)));
    }
    advance(l, widest, is_shown);
    l->previous = 0;
}

union value text_digits(const struct arithmetic *a, union value number, int decimals) {
    return OPERATE(a, ROUND, value_scale(a, OPERATE(a, ABS, number), pow(10, decimals)));
}

/* One with too many digits is not finite, and so is left out with a warning. */
static void add_number(struct layout *l, union value number, int decimals) {
    const struct arithmetic *a = &l->b->a;
    union value digits = text_digits(a, number, decimals);
    digits = OPERATE(a, DIV, digits, OPERATE(a, LESS, digits, NUMBER(pow(10, LIMIT_TEXT_DIGITS))));
    add_character(l, '-', OPERATE(a, LESS, value_mul(a, number, digits), NUMBER(0)));
    for (int power = LIMIT_TEXT_DIGITS; power-- > 0;) {
        union value leading = OPERATE(a, FLOOR, OPERATE(a, DIV, digits, NUMBER(pow(10, power))));
        union value is_shown =
            power <= decimals ? NUMBER(1) : OPERATE(a, GREATER, leading, NUMBER(0));
        add_digit(l, OPERATE(a, MOD, leading, NUMBER(10)), is_shown);
        if (power == decimals && decimals > 0) {
            add_character(l, '.', NUMBER(1));
        }
    }
}

static void end_line(struct layout *l) {
    struct shape_builder *b = l->b;
    union value shift = value_scale(&b->a, l->pen, l->text->alignment);
    for (; l->line_start < l->glyphs.count; l->line_start++) {
        union value *x = &l->glyphs.items[l->line_start].x;
        *x = value_sub(&b->a, *x, shift);
    }
    if (b->needs_uvs) {
        samples_update(b->heap, &b->samples, b->graph);
        l->widest = fmax(l->widest, sample_number(&b->samples, 0, l->pen));
    }
    l->pen = NUMBER(0);
    l->previous = 0;
}

static void lay_out(struct layout *l) {
    for (const struct text_item *item = l->text->items; item < l->text->items + l->text->count;
         item++) {
        if (item->decimals >= 0) {
            add_number(l, item->number, item->decimals);
        } else if (item->character != '\n') {
            add_character(l, item->character, NUMBER(1));
        } else {
            end_line(l);
            l->baseline -= l->text->font->line_height;
        }
    }
    end_line(l);
}

/* A texture covers the block of lines, so each glyph has its own share of it. */
static struct texture_window window_for(const struct layout *l, const struct placed_glyph *placed) {
    if (!l->b->needs_uvs) {
        return (struct texture_window){0};
    }
    const struct font *font = l->text->font;
    double x = sample_number(&l->b->samples, 0, placed->x);
    double bottom = l->baseline - (font->line_height - font->cap_height) / 2;
    return (struct texture_window){-l->widest * l->text->alignment - (isfinite(x) ? x : 0),
                                   bottom - placed->y, l->widest, font->line_height - l->baseline};
}

static bool add_part(struct layout *l, const struct placed_glyph *placed) {
    struct shape_builder *b = l->b;
    const struct text *text = l->text;
    uint32_t geometry = glyph_geometry(b, text->font, placed->glyph, window_for(l, placed));
    if (geometry != FMT_NONE && b->graph->geometries.items[geometry].mesh->faces.count > 0) {
        struct affine matrix = shape_flat_scaling(b, text->size, text->size);
        double middle = (text->font->cap_height + l->baseline) / 2;
        matrix.origin = vector_mul(
            &b->a, (struct vector){placed->x, NUMBER(placed->y - middle), NUMBER(0)}, text->size);
        shape_add_chosen_part(b, placed->is_shown, geometry, matrix);
    }
    return geometry != FMT_NONE;
}

bool shape_text(struct shape_builder *b, const struct text *text) {
    struct layout l = {b, text, .pen = NUMBER(0)};
    lay_out(&l);
    bool sound = true;
    for (size_t i = 0; sound && i < l.glyphs.count; i++) {
        sound = add_part(&l, &l.glyphs.items[i]);
    }
    HEAP_DISCARD(&l.glyphs);
    return sound;
}
