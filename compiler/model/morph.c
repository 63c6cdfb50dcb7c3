/* A model that morphs to another is the first one, with the second's positions and normals. */
#include "compiler/model/model.h"

#include <string.h>

static bool are_same(const index_list *a, const index_list *b) {
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->items, b->items, a->count * sizeof *a->items) == 0);
}

static bool have_same_primitives(const struct mesh *a, const struct mesh *b) {
    return a->positions.count == b->positions.count && are_same(&a->triangles, &b->triangles) &&
           are_same(&a->lines, &b->lines) && are_same(&a->points, &b->points);
}

bool model_can_morph(const struct model *from, const struct model *to) {
    bool same = from->meshes.count == to->meshes.count && from->parts.count == to->parts.count;
    for (size_t i = 0; same && i < from->meshes.count; i++) {
        same = have_same_primitives(&from->meshes.items[i], &to->meshes.items[i]);
    }
    for (size_t i = 0; same && i < from->parts.count; i++) {
        const struct model_part *a = &from->parts.items[i];
        const struct model_part *b = &to->parts.items[i];
        same = a->mesh == b->mesh && model_same_matrix(&a->matrix, &b->matrix);
    }
    return same;
}

struct model model_morph(struct heap *heap, const struct model *from, const struct model *to) {
    struct model both = *from;
    both.meshes.items = heap_resize(heap, NULL, from->meshes.count, sizeof *both.meshes.items);
    for (size_t i = 0; i < from->meshes.count; i++) {
        both.meshes.items[i] = from->meshes.items[i];
        both.meshes.items[i].morph = &to->meshes.items[i];
    }
    return both;
}
