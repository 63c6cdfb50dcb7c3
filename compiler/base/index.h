/* A hash index over items that are numbered, and stored, by its user. A zeroed one is empty. */
#ifndef COMPILER_BASE_INDEX_H
#define COMPILER_BASE_INDEX_H

#include "compiler/base/heap.h"

#include <stdint.h>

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

uint32_t index_hash(const void *bytes, size_t size, uint32_t seed);

static inline uint32_t index_hash_address(const void *address) {
    return (uint32_t)((uintptr_t)address * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

/* Makes room for `count` items in all, which saves growing step by step. */
void index_reserve(struct heap *heap, struct index *index, size_t count);

/* Gives the item that matches `key`. If none does, it enters `fresh` and gives that. */
uint32_t index_intern(struct heap *heap, struct index *index, uint32_t hash, index_matches *matches,
                      const void *key, uint32_t fresh);

/* The item that matches `key`, or UINT32_MAX. */
uint32_t index_find(const struct index *index, uint32_t hash, index_matches *matches,
                    const void *key);

void index_discard(struct index *index);

#endif
