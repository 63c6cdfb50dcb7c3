#include "compiler/graph/memo.h"

/* No expression has this number. */
#define ANY_TIME value_of_expression(UINT32_MAX)

struct memo_entry {
    uint32_t subject;
    uint32_t activation;
    union value time;
    size_t first_argument;
    struct memo_result result;
};

struct search {
    const struct memo *memo;
    const struct memo_key *key;
};

static uint32_t hash_of(const struct memo_key *key) {
    const uint64_t head[] = {(uint64_t)key->subject << 32 | key->activation, key->time.bits};
    return index_hash(key->arguments, key->count * sizeof *key->arguments,
                      index_hash(head, sizeof head, 0));
}

static bool matches(const void *search, uint32_t item) {
    const struct memo *memo = ((const struct search *)search)->memo;
    const struct memo_key *key = ((const struct search *)search)->key;
    const struct memo_entry *entry = &memo->entries.items[item];
    bool same = entry->subject == key->subject && entry->activation == key->activation &&
                entry->time.bits == key->time.bits;
    for (size_t i = 0; same && i < key->count; i++) {
        same = memo->arguments.items[entry->first_argument + i].bits == key->arguments[i].bits;
    }
    return same;
}

const struct memo_result *memo_find(const struct memo *memo, struct memo_key key) {
    uint32_t found = index_find(&memo->index, hash_of(&key), matches, &(struct search){memo, &key});
    if (found == UINT32_MAX) {
        key.time = ANY_TIME;
        found = index_find(&memo->index, hash_of(&key), matches, &(struct search){memo, &key});
    }
    return found == UINT32_MAX ? NULL : &memo->entries.items[found].result;
}

void memo_add(struct heap *heap, struct memo *memo, struct memo_key key,
              struct memo_result result) {
    key.time = result.uses_time ? key.time : ANY_TIME;
    index_intern(heap, &memo->index, hash_of(&key), matches, &(struct search){memo, &key},
                 (uint32_t)memo->entries.count);
    HEAP_PUSH(
        heap, &memo->entries,
        (struct memo_entry){key.subject, key.activation, key.time, memo->arguments.count, result});
    for (size_t i = 0; i < key.count; i++) {
        HEAP_PUSH(heap, &memo->arguments, key.arguments[i]);
    }
}

size_t memo_bytes(const struct memo *memo) {
    return memo->entries.count * sizeof *memo->entries.items +
           memo->arguments.count * sizeof *memo->arguments.items;
}

void memo_discard(struct memo *memo) {
    HEAP_DISCARD(&memo->entries);
    HEAP_DISCARD(&memo->arguments);
    index_discard(&memo->index);
}
