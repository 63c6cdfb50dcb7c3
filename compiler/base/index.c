#include "compiler/base/index.h"

#include <string.h>

#define VACANT UINT32_MAX

static uint64_t mix(uint64_t state, uint64_t word) {
    state = (state ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return state ^ state >> 32;
}

uint32_t index_hash(const void *bytes, size_t size, uint32_t seed) {
    const unsigned char *at = bytes;
    uint64_t state = mix(seed, (uint64_t)size << 32);
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        state = mix(state, word);
    }
    for (word = 0; size > 0; size--) {
        word = word << 8 | *at++;
    }
    return (uint32_t)mix(mix(state, word), 0);
}

/* Scaling the hash, unlike masking it, allows any capacity. */
static size_t home_of(const struct index *index, uint32_t hash) {
    return (size_t)((uint64_t)hash * index->capacity >> 32);
}

static size_t slot_after(const struct index *index, size_t slot) {
    return slot + 1 == index->capacity ? 0 : slot + 1;
}

static size_t capacity_for(size_t count) {
    return count + count / 3 + 2;
}

void index_reserve(struct heap *heap, struct index *index, size_t count) {
    struct index old = *index;
    index->slots = heap_filled(heap, capacity_for(count), sizeof *index->slots, 0xFF);
    index->capacity = capacity_for(count);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].item != VACANT) {
            size_t slot = home_of(index, old.slots[i].hash);
            while (index->slots[slot].item != VACANT) {
                slot = slot_after(index, slot);
            }
            index->slots[slot] = old.slots[i];
        }
    }
    heap_free(old.slots);
}

/* The slot of the item that matches, or else the vacant one where it belongs. */
static inline struct index_slot *probe(const struct index *index, uint32_t hash,
                                       index_matches *matches, const void *key) {
    size_t slot = home_of(index, hash);
    while (index->slots[slot].item != VACANT &&
           (index->slots[slot].hash != hash || !matches(key, index->slots[slot].item))) {
        slot = slot_after(index, slot);
    }
    return &index->slots[slot];
}

uint32_t index_intern(struct heap *heap, struct index *index, uint32_t hash, index_matches *matches,
                      const void *key, uint32_t fresh) {
    if (index->capacity < capacity_for(index->count + 1)) {
        index_reserve(heap, index, 2 * index->count + 16);
    }
    struct index_slot *slot = probe(index, hash, matches, key);
    if (slot->item == VACANT) {
        *slot = (struct index_slot){hash, fresh};
        index->count++;
    }
    return slot->item;
}

uint32_t index_find(const struct index *index, uint32_t hash, index_matches *matches,
                    const void *key) {
    return index->count == 0 ? VACANT : probe(index, hash, matches, key)->item;
}

void index_discard(struct index *index) {
    heap_free(index->slots);
    *index = (struct index){0};
}
