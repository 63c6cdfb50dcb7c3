/* A view's leaves, kept for a test to look at. */
#ifndef TESTS_SUPPORT_LEAVES_H
#define TESTS_SUPPORT_LEAVES_H

#include "runtime/view.h"

struct kept_leaf {
    char path[96];
    mat4 world;
    vec3 color;
    bool has_color;
    int lod;
};

struct kept_leaves {
    size_t count;
    struct kept_leaf items[128];
};

/* The leaves at frame `t`, until the next call. It fails the test if they do not fit. */
const struct kept_leaves *leaves_at(scene_view *view, double t);

/* The leaf with that path at frame `t`. It fails the test if there is none. */
struct kept_leaf leaf_at(scene_view *view, double t, const char *path);

/* Where that leaf puts one of its own points. */
vec3 leaf_point(scene_view *view, double t, const char *path, vec3 point);

#endif
