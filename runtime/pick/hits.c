#include "runtime/pick/hits.h"

#include <stdlib.h>

void hits_clear(struct hits *hits) {
    hits->list.count = hits->steps.count = hits->recent.count = 0;
}

void hits_free(struct hits *hits) {
    free(hits->list.items);
    free(hits->steps.items);
    free(hits->recent.items);
    free(hits->trail.items);
}

/* Makes `recent` the steps of the frame's path, adding those that the last hit's did not have. */
static bool record_path(struct hits *hits, const struct walk_frame *frame) {
    const struct walk_frame *path = frame - frame->depth;
    size_t shared = 0;
    while (shared < hits->recent.count && shared < frame->depth &&
           hits->steps.items[hits->recent.items[shared]].instance == path[shared].instance) {
        shared++;
    }
    hits->recent.count = shared;
    for (size_t i = shared; i <= frame->depth; i++) {
        struct hit_step step = {path[i].instance, i == 0 ? FMT_NONE : hits->recent.items[i - 1]};
        if (hits->steps.count == FMT_NONE ||
            !ARRAY_PUSH(&hits->recent, (uint32_t)hits->steps.count) ||
            !ARRAY_PUSH(&hits->steps, step)) {
            return false;
        }
    }
    return true;
}

bool hits_add(struct hits *hits, const struct walk_frame *frame, const scene_hit *record) {
    return ARRAY_RESERVE(&hits->trail, (size_t)frame->depth + 1) && record_path(hits, frame) &&
           ARRAY_PUSH(&hits->list,
                      (struct hit){*record, hits->recent.items[frame->depth], frame->depth});
}

scene_hit *hits_newest_on(struct hits *hits, const struct walk_frame *frame) {
    const struct walk_frame *path = frame - frame->depth;
    bool same = hits->recent.count == (size_t)frame->depth + 1;
    for (size_t i = hits->recent.count; same && i-- > 0;) {
        same = hits->steps.items[hits->recent.items[i]].instance == path[i].instance;
    }
    return same ? &hits->list.items[hits->list.count - 1].record : NULL;
}

static int compare_hits(const void *left, const void *right) {
    const struct hit *a = left;
    const struct hit *b = right;
    if (a->record.near != b->record.near) {
        return a->record.near < b->record.near ? -1 : 1;
    }
    return (a->last_step < b->last_step) - (a->last_step > b->last_step);
}

void hits_sort(struct hits *hits) {
    if (hits->list.count > 1) {
        qsort(hits->list.items, hits->list.count, sizeof *hits->list.items, compare_hits);
    }
}

const uint32_t *hits_trail(struct hits *hits, size_t hit, size_t *length) {
    *length = (size_t)hits->list.items[hit].depth + 1;
    uint32_t step = hits->list.items[hit].last_step;
    for (size_t i = *length; i-- > 0; step = hits->steps.items[step].parent) {
        hits->trail.items[i] = hits->steps.items[step].instance;
    }
    return hits->trail.items;
}
