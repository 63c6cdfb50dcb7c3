/* The compiler's general index would take several times as long: this one has no calls in its loop,
 * and asks for each slot some time before it looks at it. */
#include "compiler/mesh/weld.h"

#include <string.h>

enum {
    BATCH = 192 /* corners */
};

/* Adding zero turns -0 into 0, so that equal places have equal bits. */
static inline uint64_t bits_of(float coordinate) {
    uint32_t bits = 0;
    coordinate += 0.0F;
    memcpy(&bits, &coordinate, sizeof bits);
    return bits;
}

static inline uint64_t hash_of(const struct fmt_float3 *place) {
    uint64_t hash =
        (bits_of(place->v[0]) << 32 | bits_of(place->v[1])) * UINT64_C(0x9E3779B97F4A7C15);
    return (hash ^ hash >> 32 ^ bits_of(place->v[2])) * UINT64_C(0xD6E8FEB86659FD93);
}

static inline uint32_t home_of(uint64_t hash, int bits) {
    return (uint32_t)(hash >> (64 - bits));
}

/* A slot's low bits hold its vertex, and the rest more of the hash, which saves fetching a position
 * that cannot match. */
static inline uint32_t tag_of(uint64_t hash, int bits) {
    return (uint32_t)(hash >> 32) << bits;
}

static inline bool is_same(const struct fmt_float3 *a, const struct fmt_float3 *b) {
    return a->v[0] == b->v[0] && a->v[1] == b->v[1] && a->v[2] == b->v[2];
}

/* Keeps the table at most half full with `count` vertices. */
static void make_room(struct welder *welder, size_t count) {
    if (welder->slots != NULL && 2 * count <= (size_t)1 << welder->bits) {
        return;
    }
    while (2 * count > (size_t)1 << welder->bits) {
        welder->bits++;
    }
    uint32_t last = (UINT32_C(1) << welder->bits) - 1;
    heap_free(welder->slots);
    welder->slots = heap_filled(welder->heap, (size_t)last + 1, sizeof *welder->slots, 0xFF);
    for (uint32_t i = 0; i < welder->mesh->positions.count; i++) {
        uint64_t hash = hash_of(&welder->mesh->positions.items[i]);
        uint32_t slot = home_of(hash, welder->bits);
        while (welder->slots[slot] != FMT_NONE) {
            slot = (slot + 1) & last;
        }
        welder->slots[slot] = tag_of(hash, welder->bits) | i;
    }
}

struct welder weld_begin(struct heap *heap, struct mesh *mesh, size_t expected) {
    struct welder welder = {heap, mesh, NULL, 1};
    HEAP_RESERVE(heap, &mesh->positions, expected + BATCH);
    make_room(&welder, expected + BATCH);
    return welder;
}

static void weld_batch(struct welder *welder, const struct fmt_float3 *corners, size_t count,
                       uint32_t *vertices) {
    struct mesh *mesh = welder->mesh;
    HEAP_RESERVE(welder->heap, &mesh->positions, count);
    make_room(welder, mesh->positions.count + count);
    struct fmt_float3 *positions = mesh->positions.items;
    uint32_t fresh = (uint32_t)mesh->positions.count;
    uint32_t *slots = welder->slots;
    int bits = welder->bits;
    uint32_t last = (UINT32_C(1) << bits) - 1;
    uint64_t hashes[BATCH];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_of(&corners[i]);
        __builtin_prefetch(&slots[home_of(hashes[i], bits)]);
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = home_of(hashes[i], bits);
        uint32_t tag = tag_of(hashes[i], bits);
        while (slots[slot] != FMT_NONE && ((slots[slot] ^ tag) > last ||
                                           !is_same(&positions[slots[slot] & last], &corners[i]))) {
            slot = (slot + 1) & last;
        }
        if (slots[slot] == FMT_NONE) {
            positions[fresh] = corners[i];
            slots[slot] = tag | fresh++;
        }
        vertices[i] = slots[slot] & last;
    }
    mesh->positions.count = fresh;
}

void weld(struct welder *welder, const struct fmt_float3 *corners, size_t count,
          uint32_t *vertices) {
    for (size_t done = 0; done < count; done += BATCH) {
        weld_batch(welder, corners + done, count - done < BATCH ? count - done : BATCH,
                   vertices + done);
    }
}

void weld_end(struct welder *welder) {
    heap_free(welder->slots);
}
