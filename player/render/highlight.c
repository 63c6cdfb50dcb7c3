#include "player/render/highlight.h"

#include <stdlib.h>

static uint64_t hash_step(uint64_t hash, uint32_t instance) {
    hash = (hash + instance + 1) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

static int compare_hashes(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

bool highlight_choose(struct highlight *highlight, scene_view *view, size_t count) {
    highlight->paths.count = 0;
    if (count == 0) {
        return true;
    }
    if (!ARRAY_RESERVE(&highlight->paths, count)) {
        return false;
    }
    for (size_t hit = 0; hit < count; hit++) {
        size_t length = 0;
        const uint32_t *trail = hits_trail(&view->hits, hit, &length);
        uint64_t hash = 0;
        for (size_t i = 0; i < length; i++) {
            hash = hash_step(hash, trail[i]);
        }
        highlight->paths.items[highlight->paths.count++] = hash;
    }
    qsort(highlight->paths.items, count, sizeof(uint64_t), compare_hashes);
    return true;
}

bool highlight_has(const struct highlight *highlight, const struct walk_frame *frame) {
    if (highlight->paths.count == 0) {
        return false;
    }
    frame = walk_leaf(frame);
    uint64_t hash = 0;
    for (const struct walk_frame *step = frame - frame->depth; step <= frame; step++) {
        hash = hash_step(hash, step->instance);
    }
    return bsearch(&hash, highlight->paths.items, highlight->paths.count, sizeof hash,
                   compare_hashes) != NULL;
}

void highlight_free(struct highlight *highlight) {
    free(highlight->paths.items);
}
