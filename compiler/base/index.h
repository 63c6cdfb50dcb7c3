/* A hash index over items that are numbered, and stored, by its user. A zeroed one is empty. */
#ifndef COMPILER_BASE_INDEX_H
#define COMPILER_BASE_INDEX_H

#include "compiler/base/heap.h"

#include <stdint.h>
#include <string.h>

#define INDEX_VACANT UINT32_MAX

struct index_slot {
    uint32_t hash;
    uint32_t item;
};

struct index {
    struct index_slot *slots;
    size_t capacity;
    size_t count;
};

/* Whether stored item number `item` equals the one that `key` describes. */
typedef bool index_matches(const void *key, uint32_t item);

static inline uint64_t index_mix(uint64_t state, uint64_t word) {
    state = (state ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return state ^ state >> 32;
}

static inline uint32_t index_hash(const void *bytes, size_t size, uint32_t seed) {
    const unsigned char *at = bytes;
    uint64_t state = index_mix(seed, (uint64_t)size << 32);
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        state = index_mix(state, word);
    }
    for (word = 0; size > 0; size--) {
        word = word << 8 | *at++;
    }
    return (uint32_t)index_mix(index_mix(state, word), 0);
}

static inline uint32_t index_hash_address(const void *address) {
    return (uint32_t)((uintptr_t)address * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

/* Makes room for `count` items in all, which saves growing step by step. */
void index_reserve(struct heap *heap, struct index *index, size_t count);

void index_discard(struct index *index);

/* ---- Looking up, inline so that `matches` is too ---- */

/* Scaling the hash, unlike masking it, allows any capacity. */
static inline size_t index_home(const struct index *index, uint32_t hash) {
    return (size_t)((uint64_t)hash * index->capacity >> 32);
}

static inline size_t index_slot_after(const struct index *index, size_t slot) {
    return slot + 1 == index->capacity ? 0 : slot + 1;
}

static inline size_t index_capacity_for(size_t count) {
    return count + count / 3 + 2;
}

/* In a large index each lookup misses the cache, unless its hash is known a little earlier. */
static inline void index_prefetch(const struct index *index, uint32_t hash) {
    __builtin_prefetch(&index->slots[index_home(index, hash)]);
}

/* The slot of the item that matches, or else the vacant one where it belongs. */
static inline struct index_slot *index_probe(const struct index *index, uint32_t hash,
                                             index_matches *matches, const void *key) {
    size_t slot = index_home(index, hash);
    while (index->slots[slot].item != INDEX_VACANT &&
           (index->slots[slot].hash != hash || !matches(key, index->slots[slot].item))) {
        slot = index_slot_after(index, slot);
    }
    return &index->slots[slot];
}

/* Gives the item that matches `key`. If none does, it enters `fresh` and gives that. */
static inline uint32_t index_intern(struct heap *heap, struct index *index, uint32_t hash,
                                    index_matches *matches, const void *key, uint32_t fresh) {
    if (index->capacity < index_capacity_for(index->count + 1)) {
        index_reserve(heap, index, 2 * index->count + 16);
    }
    struct index_slot *slot = index_probe(index, hash, matches, key);
    if (slot->item == INDEX_VACANT) {
        *slot = (struct index_slot){hash, fresh};
        index->count++;
    }
    return slot->item;
}

/* The item that matches `key`, or INDEX_VACANT. */
static inline uint32_t index_find(const struct index *index, uint32_t hash, index_matches *matches,
                                  const void *key) {
    return index->count == 0 ? INDEX_VACANT : index_probe(index, hash, matches, key)->item;
}

#endif
