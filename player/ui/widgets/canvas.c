#include "player/ui/widgets/canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool ui_canvas_reset(struct ui_canvas *canvas, int width, int height, double scale) {
    size_t count = (size_t)width * (size_t)height;
    canvas->pixels.count = 0;
    if (!ARRAY_RESERVE(&canvas->pixels, count + 1)) {
        return false;
    }
    memset(canvas->pixels.items, 0, count * sizeof *canvas->pixels.items);
    canvas->pixels.count = count;
    canvas->width = width;
    canvas->height = height;
    canvas->scale = scale;
    canvas->clip = (struct ui_area){0, 0, width, height};
    return true;
}

void ui_canvas_free(struct ui_canvas *canvas) {
    free(canvas->pixels.items);
    *canvas = (struct ui_canvas){0};
}

static struct ui_area area_of(const struct ui_canvas *canvas, struct ui_rect rect) {
    return (struct ui_area){(int)lround(rect.x * canvas->scale),
                            (int)lround(rect.y * canvas->scale),
                            (int)lround((rect.x + rect.width) * canvas->scale),
                            (int)lround((rect.y + rect.height) * canvas->scale)};
}

static struct ui_area overlap(struct ui_area a, struct ui_area b) {
    return (struct ui_area){a.left > b.left ? a.left : b.left, a.top > b.top ? a.top : b.top,
                            a.right < b.right ? a.right : b.right,
                            a.bottom < b.bottom ? a.bottom : b.bottom};
}

struct ui_area ui_canvas_clip(struct ui_canvas *canvas, struct ui_rect rect) {
    struct ui_area old = canvas->clip;
    canvas->clip = overlap(old, area_of(canvas, rect));
    return old;
}

static uint8_t mix(unsigned under, unsigned over, unsigned weight) {
    return (uint8_t)((under * (255 - weight) + over * weight + 127) / 255);
}

static void blend(struct ui_canvas *canvas, int x, int y, struct ui_color color, unsigned weight) {
    struct ui_color *pixel = &canvas->pixels.items[(size_t)y * (size_t)canvas->width + (size_t)x];
    *pixel = weight == 255 ? color
                           : (struct ui_color){mix(pixel->red, color.red, weight),
                                               mix(pixel->green, color.green, weight),
                                               mix(pixel->blue, color.blue, weight),
                                               mix(pixel->alpha, 255, weight)};
}

void ui_canvas_blend(struct ui_canvas *canvas, int x, int y, struct ui_color color,
                     double coverage) {
    const struct ui_area *clip = &canvas->clip;
    if (coverage > 0 && x >= clip->left && x < clip->right && y >= clip->top && y < clip->bottom) {
        blend(canvas, x, y, color, (unsigned)lround(fmin(coverage, 1) * color.alpha));
    }
}

/* How far a pixel's centre reaches into the rounded end of a span; negative between the ends. */
static double overhang(int pixel, int start, int end, double radius) {
    return fabs(pixel + 0.5 - (start + end) / 2.0) - (end - start) / 2.0 + radius;
}

void ui_canvas_fill(struct ui_canvas *canvas, struct ui_rect rect, double radius,
                    struct ui_color color) {
    struct ui_area whole = area_of(canvas, rect);
    struct ui_area shown = overlap(whole, canvas->clip);
    radius *= canvas->scale;
    for (int y = shown.top; y < shown.bottom; y++) {
        double down = overhang(y, whole.top, whole.bottom, radius);
        for (int x = shown.left; x < shown.right; x++) {
            double across = down > 0 ? overhang(x, whole.left, whole.right, radius) : 0;
            if (across > 0) {
                ui_canvas_blend(canvas, x, y, color, radius + 0.5 - hypot(across, down));
            } else {
                blend(canvas, x, y, color, color.alpha);
            }
        }
    }
}

static double distance_to_segment(struct ui_point point, const struct ui_point ends[2]) {
    struct ui_point along = {ends[1].x - ends[0].x, ends[1].y - ends[0].y};
    struct ui_point offset = {point.x - ends[0].x, point.y - ends[0].y};
    double share =
        (offset.x * along.x + offset.y * along.y) / (along.x * along.x + along.y * along.y);
    share = fmin(fmax(share, 0), 1);
    return hypot(offset.x - share * along.x, offset.y - share * along.y);
}

void ui_canvas_stroke(struct ui_canvas *canvas, const struct ui_point points[3], double width,
                      struct ui_color color) {
    struct ui_point bend = points[1];
    double reach = width + fmax(hypot(points[0].x - bend.x, points[0].y - bend.y),
                                hypot(points[2].x - bend.x, points[2].y - bend.y));
    struct ui_area area =
        area_of(canvas, ui_rect_inset((struct ui_rect){bend.x, bend.y, 0, 0}, -reach, -reach));
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            struct ui_point at = {(x + 0.5) / canvas->scale, (y + 0.5) / canvas->scale};
            double distance =
                fmin(distance_to_segment(at, points), distance_to_segment(at, points + 1));
            ui_canvas_blend(canvas, x, y, color, 0.5 + (width / 2 - distance) * canvas->scale);
        }
    }
}
