/* A radix sort, of keys that hold a triangle's nearness above its number. */
#include "player/render/depth_sort.h"

#include <stdlib.h>
#include <string.h>

enum {
    NUMBER_BITS = 32,
    DIGIT_BITS = 10,
    DIGITS = 1 << DIGIT_BITS,
    MOST_NEARNESS = DIGITS * DIGITS - 1
};

void depth_sort_free(struct depth_sort *sort) {
    free(sort->depths.items);
    free(sort->keys.items);
    free(sort->indices.items);
}

static void make_keys(struct depth_sort *sort, const struct shape_mesh *mesh, vec3 away) {
    double *depths = sort->depths.items;
    double nearest = INFINITY;
    double farthest = -INFINITY;
    for (uint32_t i = 0; i < mesh->record->vertex_count; i++) {
        depths[i] = vec3_dot(away, shape_vertex(mesh, i));
        nearest = min_of(depths[i], nearest);
        farthest = max_of(depths[i], farthest);
    }
    double scale = MOST_NEARNESS / (farthest - nearest);
    for (size_t i = 0; i < mesh->record->triangle_count; i++) {
        const uint32_t *corners = mesh->indices + 3 * i;
        double depth = (depths[corners[0]] + depths[corners[1]] + depths[corners[2]]) / 3;
        uint64_t nearness = (uint64_t)clamp_to((farthest - depth) * scale, 0, MOST_NEARNESS);
        sort->keys.items[i] = nearness << NUMBER_BITS | i;
    }
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, unsigned shift) {
    uint32_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[(from[i] >> shift) % DIGITS + 1]++;
    }
    for (size_t digit = 1; digit < DIGITS; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[(from[i] >> shift) % DIGITS]++] = from[i];
    }
}

const uint32_t *depth_sort_triangles(struct depth_sort *sort, const struct shape_mesh *mesh,
                                     vec3 away) {
    size_t count = mesh->record->triangle_count;
    if (!ARRAY_RESERVE(&sort->depths, mesh->record->vertex_count) ||
        !ARRAY_RESERVE(&sort->keys, 2 * count) || !ARRAY_RESERVE(&sort->indices, 3 * count)) {
        return NULL;
    }
    uint64_t *keys = sort->keys.items;
    make_keys(sort, mesh, away);
    sort_by_digit(keys, keys + count, count, NUMBER_BITS);
    sort_by_digit(keys + count, keys, count, NUMBER_BITS + DIGIT_BITS);
    for (size_t i = 0; i < count; i++) {
        memcpy(sort->indices.items + 3 * i, mesh->indices + 3 * (size_t)(uint32_t)keys[i],
               3 * sizeof *mesh->indices);
    }
    return sort->indices.items;
}
