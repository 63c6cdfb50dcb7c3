#include "player/ui/desktop/placement.h"

#include <math.h>

enum {
    GAP = 12,
    TITLE_BAR = 40, /* room enough for one */
    SIDES = 3,
    WEIGHT_OF_FIRST = 4
};

static double shared_area(struct ui_rect a, struct ui_rect b) {
    return fmax(0, fmin(a.x + a.width, b.x + b.width) - fmax(a.x, b.x)) *
           fmax(0, fmin(a.y + a.height, b.y + b.height) - fmax(a.y, b.y));
}

static struct ui_rect onto_screen(struct ui_point corner, struct ui_point size,
                                  struct ui_rect screen) {
    return (struct ui_rect){fmax(screen.x, fmin(corner.x, screen.x + screen.width - size.x)),
                            fmax(screen.y, fmin(corner.y, screen.y + screen.height - size.y)),
                            size.x, size.y};
}

/* Distance is small beside area, so it decides only between places that cover about as much. */
static double cost_of(struct ui_rect rect, const struct ui_rect *others, size_t count,
                      struct ui_rect anchor) {
    double cost = hypot(rect.x - (anchor.x + anchor.width), rect.y - anchor.y);
    for (size_t i = 0; i < count; i++) {
        cost += shared_area(rect, others[i]) * (i == 0 ? WEIGHT_OF_FIRST : 1);
    }
    return cost;
}

struct ui_point ui_place(struct ui_point size, struct ui_rect screen, const struct ui_rect *others,
                         size_t count, size_t anchor) {
    struct ui_point best = {0, 0};
    double least = INFINITY;
    for (const struct ui_rect *other = others; other < others + count; other++) {
        const struct ui_point corners[SIDES] = {{other->x + other->width + GAP, other->y},
                                                {other->x, other->y + other->height + TITLE_BAR},
                                                {other->x - GAP - size.x, other->y}};
        for (size_t side = 0; side < SIDES; side++) {
            struct ui_rect rect = onto_screen(corners[side], size, screen);
            double cost = cost_of(rect, others, count, others[anchor]);
            if (cost < least) {
                least = cost;
                best = (struct ui_point){rect.x, rect.y};
            }
        }
    }
    return best;
}
