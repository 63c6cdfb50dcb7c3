/* A shape, or one part of a compound, with what has been chosen to draw it. */
#ifndef PLAYER_RENDER_GL_ITEM_H
#define PLAYER_RENDER_GL_ITEM_H

#include "player/render/surface.h"
#include "runtime/walk/cull.h"

struct draw_item {
    const struct drawable *drawable;
    struct shape_mesh mesh; /* a cube's, or a mesh's in the form that suits its size; else unset */
    struct surface surface;
};

static inline enum fmt_node_kind item_kind(const struct draw_item *item) {
    return item->drawable->frame->node->kind;
}

#endif
