#include "tests/support/leaves.h"

#include "tests/support/check.h"

#include <stdio.h>
#include <string.h>

static bool keep(const scene_leaf *leaf, void *context) {
    struct kept_leaves *leaves = context;
    CHECK(leaves->count < COUNT_OF(leaves->items), "too many leaves at %s", leaf->path);
    struct kept_leaf *kept = &leaves->items[leaves->count++];
    *kept = (struct kept_leaf){
        .color = vec3_from_doubles(leaf->color), .has_color = leaf->has_color, .lod = leaf->lod};
    snprintf(kept->path, sizeof kept->path, "%s", leaf->path);
    memcpy(&kept->world, leaf->matrix, sizeof kept->world);
    return true;
}

const struct kept_leaves *leaves_at(scene_view *view, double t) {
    static struct kept_leaves leaves;
    leaves.count = 0;
    scene_evaluate(view, t);
    assert_int_equal(scene_visit_leaves(view, keep, &leaves), SCENE_OK);
    return &leaves;
}

struct kept_leaf leaf_at(scene_view *view, double t, const char *path) {
    const struct kept_leaves *leaves = leaves_at(view, t);
    size_t i = 0;
    while (i < leaves->count && strcmp(leaves->items[i].path, path) != 0) {
        i++;
    }
    CHECK(i < leaves->count, "no leaf is at %s", path);
    return leaves->items[i];
}

vec3 leaf_point(scene_view *view, double t, const char *path, vec3 point) {
    struct kept_leaf leaf = leaf_at(view, t, path);
    return mat4_point(&leaf.world, point);
}
