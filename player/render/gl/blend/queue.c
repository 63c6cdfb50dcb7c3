#include "player/render/gl/blend/queue.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_TILE_SIDE = 2,    /* in pixels */
    MOST_TILES_ACROSS = 512 /* which bounds the work for each thing */
};

/* What no other thing shares. */
static const uint32_t CALL_ALONE = UINT32_MAX;

void queue_free(struct queue *queue) {
    free(queue->entries.items);
    free(queue->leaves.items);
    free(queue->dots.items);
    free(queue->tiles.items);
}

void queue_clear(struct queue *queue) {
    queue->entries.count = queue->leaves.count = queue->dots.count = 0;
}

static bool add_entry(struct queue *queue, struct queued entry, size_t payload) {
    entry.payload = (uint32_t)payload;
    entry.rank = (uint32_t)queue->entries.count;
    return queue->entries.count < UINT32_MAX && ARRAY_PUSH(&queue->entries, entry);
}

bool queue_add_leaf(struct queue *queue, struct queued entry, const struct drawable *drawable,
                    struct style style) {
    return ARRAY_PUSH(&queue->leaves,
                      (struct queued_leaf){*drawable->frame, drawable->kind, style}) &&
           add_entry(queue, entry, queue->leaves.count - 1);
}

bool queue_add_dot(struct queue *queue, double distance, int x, int y, struct batch_vertex dot) {
    struct queued entry = {.distance = distance, .bounds = {x, y, 1, 1}, .call = CALL_DOTS};
    return ARRAY_PUSH(&queue->dots, dot) && add_entry(queue, entry, queue->dots.count - 1);
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_distances(const void *left, const void *right) {
    const struct queued *a = left;
    const struct queued *b = right;
    return a->distance != b->distance ? ORDER(b->distance, a->distance) : ORDER(a->rank, b->rank);
}

static int compare_layers(const void *left, const void *right) {
    const struct queued *a = left;
    const struct queued *b = right;
    return a->layer != b->layer       ? ORDER(a->layer, b->layer)
           : a->overlap != b->overlap ? ORDER(a->overlap, b->overlap)
           : a->call != b->call       ? ORDER(a->call, b->call)
                                      : ORDER(a->rank, b->rank);
}

static void sort(struct queue *queue, int (*compare)(const void *, const void *)) {
    struct queued *entries = queue->entries.items;
    for (size_t i = 1; i < queue->entries.count; i++) {
        if (compare(&entries[i - 1], &entries[i]) > 0) {
            qsort(entries, queue->entries.count, sizeof *entries, compare);
            return;
        }
    }
}

static bool is_one_call(const struct queue *queue) {
    const struct queued *entries = queue->entries.items;
    for (size_t i = 0; i < queue->entries.count; i++) {
        if (entries[i].overlap != OVERLAP_NONE || entries[i].call != entries[0].call) {
            return false;
        }
    }
    return true;
}

struct grid {
    struct queue_tile *tiles;
    size_t columns;
    int side;
};

static void choose_layer(const struct grid *grid, struct queued *entry) {
    const struct region *bounds = &entry->bounds;
    size_t left = (size_t)(bounds->x / grid->side);
    size_t right = (size_t)((bounds->x + bounds->width - 1) / grid->side);
    size_t top = (size_t)(bounds->y / grid->side);
    size_t bottom = (size_t)((bounds->y + bounds->height - 1) / grid->side);
    struct queue_tile own = {0, entry->overlap == OVERLAP_NONE ? entry->call : CALL_ALONE};
    for (size_t y = top; y <= bottom; y++) {
        for (size_t x = left; x <= right; x++) {
            struct queue_tile below = grid->tiles[y * grid->columns + x];
            uint32_t least = below.layer + (below.call != own.call || own.call == CALL_ALONE);
            own.layer = least > own.layer ? least : own.layer;
        }
    }
    for (size_t y = top; y <= bottom; y++) {
        for (size_t x = left; x <= right; x++) {
            grid->tiles[y * grid->columns + x] = own;
        }
    }
    entry->layer = own.layer;
}

bool queue_arrange(struct queue *queue, int width, int height) {
    sort(queue, compare_distances);
    if (is_one_call(queue)) {
        return true;
    }
    int side = LEAST_TILE_SIDE + (width > height ? width : height) / MOST_TILES_ACROSS;
    size_t columns = (size_t)(width / side) + 1;
    size_t count = columns * ((size_t)(height / side) + 1);
    if (!ARRAY_RESERVE(&queue->tiles, count)) {
        return false;
    }
    struct grid grid = {memset(queue->tiles.items, 0, count * sizeof *grid.tiles), columns, side};
    for (size_t i = 0; i < queue->entries.count; i++) {
        queue->entries.items[i].rank = (uint32_t)i;
        choose_layer(&grid, &queue->entries.items[i]);
    }
    sort(queue, compare_layers);
    return true;
}
