/* Shades a dot from the lobes of the subtree that it stands for. Each lobe counts for as much of
 * the picture as it would cover. Which of them would hide which is not known. */
#ifndef PLAYER_RENDER_PREFILTER_DOTS_H
#define PLAYER_RENDER_PREFILTER_DOTS_H

#include "player/render/prefilter/prefilter.h"
#include "runtime/view.h"

/* How dots are lit, and from where they are seen. */
struct dot_lighting {
    const struct lights *lights;
    bool perspective;
    vec3 eye;  /* in perspective */
    vec3 back; /* otherwise, the way to the viewer */
};

struct dot_shade {
    vec3 color;
    double opacity;
};

/* Zeroed, it is ready for dots_begin. */
struct dots {
    const scene_view *view;
    const struct dot_lighting *lighting; /* NULL in a flat scene */
    struct prefilter prefilter;

    /* The last dot that was shaded in full. In a fractal, the next few are usually its like. */
    struct {
        const struct prefiltered *subtree;
        struct walk_frame frame;
        double reach; /* how far it could move, and be lit and seen the same */
        struct dot_shade shade;
    } last;
};

void dots_free(struct dots *dots);

/* Call it before each frame. */
void dots_begin(struct dots *dots, const scene_view *view, const struct dot_lighting *lighting,
                struct surfaces *surfaces);

/* False when memory runs out. */
bool dots_shade(struct dots *dots, const struct drawable *drawable, struct dot_shade *shade);

/* Whether a subtree's dots are opaque, and have one colour however they are placed. */
static inline bool dots_are_plain(const struct dots *dots, const struct prefiltered *subtree) {
    return subtree->count == 1 && subtree->lobes->opacity == 1 &&
           (dots->lighting == NULL || subtree->lobes->kind != LOBE_FACES);
}

static inline vec3 dots_plain_color(const struct prefiltered *subtree, vec3 inherited) {
    return color_clamp(reflectance_color(subtree->lobes->ambient, inherited));
}

/* Where a node is in the picture, and the rows that give how its x and y change with a step from
 * its hull's centre. All are in pixels, from the top left. */
struct footprint {
    double x, y;
    vec3 across, down;
};

struct footprint dots_footprint(const struct dots *dots, const struct drawable *drawable);

#endif
