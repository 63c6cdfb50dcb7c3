/* A CRC is a remainder by a polynomial, so the message may first be reduced by any multiple of
 * that. One multiple is X^300 + X^155 + X^117 + X^89 + 1, where X is the width of a word of any
 * power of two. To reduce by it is just to add each word to four later ones. zlib then takes the
 * last 300. */
#include "format/crc.h"

#include <string.h>
#include <zlib.h>

enum {
    DEGREE = 300,
    RING = 512
};

typedef uint8_t word __attribute__((vector_size(32)));

/* Word i of the message, with the earlier ones that are added to it. */
static inline void reduce(word *sum, const word ring[RING], const uint8_t *bytes, size_t i) {
    word own;
    memcpy(&own, bytes + i * sizeof own, sizeof own);
    *sum = own ^ ring[(i - (DEGREE - 155)) % RING] ^ ring[(i - (DEGREE - 117)) % RING] ^
           ring[(i - (DEGREE - 89)) % RING] ^ ring[(i - DEGREE) % RING];
}

uint32_t fmt_crc(uint32_t crc, const void *bytes, size_t size) {
    size_t words = size / sizeof(word);
    if (words <= DEGREE) {
        return size == 0 ? crc : (uint32_t)crc32_z(crc, bytes, size);
    }
    word ring[RING] = {{0}};
    for (size_t i = 0; i < sizeof crc; i++) { /* the CRC so far is added to the first word */
        ring[RING - DEGREE][i] = (uint8_t)(~crc >> 8 * i);
    }
    for (size_t i = 0; i < words - DEGREE; i++) {
        reduce(&ring[i % RING], ring, bytes, i);
    }
    uLong rest = UINT32_MAX;
    for (size_t i = words - DEGREE; i < words; i++) {
        word left;
        reduce(&left, ring, bytes, i);
        ring[i % RING] = (word){0};
        rest = crc32_z(rest, (const Bytef *)&left, sizeof left);
    }
    return (uint32_t)crc32_z(rest, (const Bytef *)bytes + words * sizeof(word),
                             size % sizeof(word));
}
