#include "player/export/gif/lzw.h"

#include <limits.h>

enum {
    CODE_BITS = 12,
    CODES = 1 << CODE_BITS,
    SLOT_BITS = 14,
    SLOTS = 1 << SLOT_BITS
};

/* A string is a shorter one's code and a symbol. A slot holds those above its own code, or is 0. */
struct dictionary {
    uint32_t slots[SLOTS];
    uint16_t runs[CODES]; /* the code for each length of run of the common symbol */
};

struct bit_writer {
    uint8_t *at;
    uint64_t pending;
    unsigned count; /* of pending bits: fewer than a byte's */
};

/* It may spoil the next eight bytes. */
static inline void put_bits(struct bit_writer *writer, uint32_t value, unsigned count) {
    writer->pending |= (uint64_t)value << writer->count;
    writer->count += count;
    memcpy(writer->at, &writer->pending, sizeof writer->pending);
    writer->at += writer->count / CHAR_BIT;
    writer->pending >>= writer->count / CHAR_BIT * CHAR_BIT;
    writer->count %= CHAR_BIT;
}

/* How many of the first `most` symbols are `symbol`, before any other. */
static inline size_t count_run(const uint8_t *symbols, size_t most, uint8_t symbol) {
    const uint64_t eight = symbol * (UINT64_MAX / UINT8_MAX);
    size_t length = 0;
    for (uint64_t word = 0; length + sizeof word <= most; length += sizeof word) {
        memcpy(&word, symbols + length, sizeof word);
        if (word != eight) {
            return length + (size_t)__builtin_ctzll(word ^ eight) / CHAR_BIT;
        }
    }
    while (length < most && symbols[length] == symbol) {
        length++;
    }
    return length;
}

/* Where a string is, or would go. The symbol's share of the hash does not wait for the code. */
static inline uint32_t *find_slot(struct dictionary *dictionary, uint32_t code, uint32_t symbol) {
    uint32_t string = code << CHAR_BIT | symbol;
    uint32_t at =
        code << (SLOT_BITS - CODE_BITS) ^ symbol * UINT32_C(0x9E3779B1) >> (32 - SLOT_BITS);
    while (dictionary->slots[at] >> CODE_BITS != string && dictionary->slots[at] != 0) {
        at = (at + 1) % SLOTS;
    }
    return &dictionary->slots[at];
}

/* Writes codes from an empty dictionary until it is full, and then one that clears it; or until the
 * symbols end, and then the one that says so. Returns where it stopped. */
static const uint8_t *compress_block(struct bit_writer *output, const uint8_t *at,
                                     const uint8_t *end, unsigned symbol_bits, uint8_t common) {
    struct dictionary dictionary;
    memset(dictionary.slots, 0, sizeof dictionary.slots);
    dictionary.runs[1] = common;
    size_t longest_run = 1;
    struct bit_writer writer = *output;
    const uint32_t clear = 1U << symbol_bits;
    unsigned width = symbol_bits + 1;
    for (uint32_t next = clear + 2; next < CODES && at < end; next++) {
        uint32_t code = *at;
        size_t length = 1;
        if (code == common) {
            size_t left = (size_t)(end - at);
            length = count_run(at, left < longest_run ? left : longest_run, common);
            code = dictionary.runs[length];
            if (length == longest_run && length < left && at[length] == common) {
                dictionary.runs[++longest_run] = (uint16_t)next;
            }
        }
        for (at += length; at < end; at++) {
            uint32_t *slot = find_slot(&dictionary, code, *at);
            if (*slot == 0) {
                *slot = (code << CHAR_BIT | *at) << CODE_BITS | next;
                break;
            }
            code = *slot % CODES;
        }
        put_bits(&writer, code, width);
        width += next >> width;
    }
    put_bits(&writer, at < end ? clear : clear + 1, width);
    *output = writer;
    return at;
}

bool lzw_compress(byte_array *codes, const uint8_t *symbols, size_t count, unsigned symbol_bits,
                  uint8_t common) {
    struct bit_writer writer = {0};
    codes->count = 0;
    for (const uint8_t *at = symbols, *end = symbols + count; at < end;) {
        if (!ARRAY_RESERVE(codes,
                           (size_t)CODES * CODE_BITS / CHAR_BIT + 2 * sizeof writer.pending)) {
            return false;
        }
        writer.at = codes->items + codes->count;
        if (at == symbols) {
            put_bits(&writer, 1U << symbol_bits, symbol_bits + 1);
        }
        at = compress_block(&writer, at, end, symbol_bits, common);
        codes->count = (size_t)(writer.at - codes->items);
    }
    codes->count += writer.count > 0;
    return true;
}
