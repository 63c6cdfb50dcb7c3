#include "player/ui/widgets/label.h"

#include "common/text.h"
#include "common/typeface.h"

#include <math.h>
#include <stb/stb_image.h>
#include <stb/stb_truetype.h>
#include <string.h>

enum {
    EM = 13, /* points */
    LONGEST_CHARACTER = 4
};

static const double BASELINE = 4.5; /* below the middle of the line */
static const double SLACK = 1e-6; /* so that a text fits in its own width, whatever the rounding */

static const stbtt_fontinfo *typeface(void) {
    static stbtt_fontinfo font;
    if (font.data == NULL) {
        stbi_zlib_decode_noheader_buffer(typeface_room, typeface_room_size, typeface_deflated,
                                         typeface_deflated_size);
        stbtt_InitFont(&font, (const unsigned char *)typeface_room, 0);
    }
    return &font;
}

/* What stands for one character. */
struct cluster {
    size_t size; /* of the character, in bytes */
    size_t count;
    int glyphs[sizeof "<U+10FFFF>"];
};

static struct cluster cluster_at(const char *text) {
    uint32_t character = 0;
    struct cluster cluster = {.count = 1};
    cluster.size = text_decode(text, strnlen(text, LONGEST_CHARACTER), &character);
    cluster.glyphs[0] = stbtt_FindGlyphIndex(typeface(), (int)character);
    if (cluster.glyphs[0] == 0 || text_is_control(character)) {
        char number[16];
        cluster.count = (size_t)snprintf(number, sizeof number, "<U+%04X>", character);
        for (size_t i = 0; i < cluster.count; i++) {
            cluster.glyphs[i] = stbtt_FindGlyphIndex(typeface(), number[i]);
        }
    }
    return cluster;
}

static double glyph_width(int glyph) {
    int advance = 0;
    stbtt_GetGlyphHMetrics(typeface(), glyph, &advance, NULL);
    return advance * (double)stbtt_ScaleForMappingEmToPixels(typeface(), EM);
}

static double cluster_width(const struct cluster *cluster) {
    double width = 0;
    for (size_t i = 0; i < cluster->count; i++) {
        width += glyph_width(cluster->glyphs[i]);
    }
    return width;
}

double ui_label_width(const char *text, size_t size) {
    double width = 0;
    for (size_t at = 0; at < size && text[at] != '\0';) {
        struct cluster cluster = cluster_at(text + at);
        width += cluster_width(&cluster);
        at += cluster.size;
    }
    return width;
}

size_t ui_label_fit(const char *text, double width) {
    size_t at = 0;
    while (text[at] != '\0') {
        struct cluster cluster = cluster_at(text + at);
        width -= cluster_width(&cluster);
        if (width < -SLACK) {
            break;
        }
        at += cluster.size;
    }
    return at;
}

size_t ui_label_wrap(const char *text, double width) {
    size_t size = ui_label_fit(text, width);
    const char *space = text[size] == '\0' ? NULL : memrchr(text, ' ', size + 1);
    if (space != NULL) {
        return (size_t)(space - text) + 1;
    }
    return size == 0 && text[0] != '\0' ? cluster_at(text).size : size;
}

const char *ui_label_tail(const char *text, double width) {
    const char *tail = text + strlen(text);
    while (tail > text) {
        const char *start = tail - 1;
        while (start > text && (*start & 0xC0) == 0x80) { /* inside a character */
            start--;
        }
        width -= ui_label_width(start, (size_t)(tail - start));
        if (width < -SLACK) {
            break;
        }
        tail = start;
    }
    return tail;
}

static void paint_glyph(struct ui_canvas *canvas, struct ui_point pen, int glyph,
                        struct ui_color color) {
    float size = stbtt_ScaleForMappingEmToPixels(typeface(), (float)(EM * canvas->scale));
    double pen_x = pen.x * canvas->scale;
    int width = 0, height = 0, left = 0, top = 0;
    unsigned char *bitmap =
        stbtt_GetGlyphBitmapSubpixel(typeface(), size, size, (float)(pen_x - floor(pen_x)), 0,
                                     glyph, &width, &height, &left, &top);
    left += (int)floor(pen_x);
    top += (int)lround((pen.y + BASELINE) * canvas->scale);
    for (int i = 0; bitmap != NULL && i < width * height; i++) {
        /* Blending in sRGB thins light strokes on a dark ground; this makes up for it. */
        double coverage = bitmap[i] / 255.0;
        ui_canvas_blend(canvas, left + i % width, top + i / width, color,
                        coverage * (1.4 - 0.4 * coverage));
    }
    stbtt_FreeBitmap(bitmap, NULL);
}

double ui_label_paint(struct ui_canvas *canvas, struct ui_point start, const char *text,
                      size_t size, struct ui_color color) {
    for (size_t at = 0; at < size && text[at] != '\0';) {
        struct cluster cluster = cluster_at(text + at);
        for (size_t i = 0; i < cluster.count; i++) {
            paint_glyph(canvas, start, cluster.glyphs[i], color);
            start.x += glyph_width(cluster.glyphs[i]);
        }
        at += cluster.size;
    }
    return start.x;
}

double ui_label(struct ui_canvas *canvas, struct ui_rect rect, const char *text,
                struct ui_color color) {
    struct ui_point pen = {rect.x, ui_rect_middle(rect).y};
    if (text[ui_label_fit(text, rect.width)] == '\0') {
        return ui_label_paint(canvas, pen, text, SIZE_MAX, color);
    }
    double room = rect.width - ui_label_width("…", SIZE_MAX);
    pen.x = ui_label_paint(canvas, pen, text, ui_label_fit(text, room), color);
    return room < 0 ? pen.x : ui_label_paint(canvas, pen, "…", SIZE_MAX, color);
}
