/* Which leaves the last pick hit. They are tinted as they are drawn, so whatever covers them still
 * does. */
#ifndef PLAYER_RENDER_HIGHLIGHT_H
#define PLAYER_RENDER_HIGHLIGHT_H

#include "runtime/view.h"

#define HIGHLIGHT_COLOR ((vec3){1, 0.8, 0.3})
#define HIGHLIGHT_SHARE 0.5

/* Zeroed, it is empty. */
struct highlight {
    ARRAY(uint64_t) paths; /* their hashes, sorted */
};

/* Chooses the view's nearest `count` hits. False when memory runs out. */
bool highlight_choose(struct highlight *highlight, scene_view *view, size_t count);

bool highlight_has(const struct highlight *highlight, const struct walk_frame *frame);

void highlight_free(struct highlight *highlight);

static inline vec3 highlight_tint(vec3 color, bool highlighted) {
    return highlighted ? vec3_add_scaled(color, HIGHLIGHT_SHARE, vec3_sub(HIGHLIGHT_COLOR, color))
                       : color;
}

#endif
