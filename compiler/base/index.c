#include "compiler/base/index.h"

void index_reserve(struct heap *heap, struct index *index, size_t count) {
    struct index old = *index;
    index->slots = heap_filled(heap, index_capacity_for(count), sizeof *index->slots, 0xFF);
    index->capacity = index_capacity_for(count);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].item != INDEX_VACANT) {
            size_t slot = index_home(index, old.slots[i].hash);
            while (index->slots[slot].item != INDEX_VACANT) {
                slot = index_slot_after(index, slot);
            }
            index->slots[slot] = old.slots[i];
        }
    }
    heap_free(old.slots);
}

void index_discard(struct index *index) {
    heap_free(index->slots);
    *index = (struct index){0};
}
