/* Cuts a ray's search short. Only wavefront.c includes it. */
#ifndef RUNTIME_STREAM_STACKS_H
#define RUNTIME_STREAM_STACKS_H

#include "runtime/math/octets.h"
#include "runtime/stream/state.h"

/* Moves the chosen lanes of eight numbers to the front, keeping their order. It borrows the table
 * of the rays that run backwards along every axis, for which far to near is lane 0 to lane 7. */
ALWAYS_INLINE void compress(const struct stream *stream, void *to, const void *from,
                            unsigned lanes) {
    octet_permute(to, from, stream->octants[BVH_LANES - 1].orders[lanes]);
}

ALWAYS_INLINE unsigned first_lanes(size_t count) {
    return (1U << (count < OCTET ? count : OCTET)) - 1;
}

ALWAYS_INLINE void end_ray(struct stream *stream, uint32_t ray, enum stream_outcome outcome) {
    stream->hits[ray].outcome = outcome;
    stream->tops[ray] = stream->bottoms[ray];
    stream->lines[ray].s_max = -DBL_MAX;
}

/* Ends a ray's range sooner, and drops from its stack what lies beyond. */
ALWAYS_INLINE void shorten(struct stream *stream, uint32_t ray, double s_max) {
    const float limit = float_above(s_max);
    const size_t top = stream->tops[ray];
    size_t first = stream->bottoms[ray];
    size_t kept = first;
    stream->lines[ray].s_max = s_max;
    stream->s_maxes[ray] = limit;
    do {
        unsigned lanes = ~octet_above(stream->entries + first, limit) & first_lanes(top - first);
        compress(stream, stream->references + kept, stream->references + first, lanes);
        compress(stream, stream->entries + kept, stream->entries + first, lanes);
        kept += (size_t)__builtin_popcount(lanes);
    } while ((first += OCTET) < top);
    stream->tops[ray] = (uint32_t)kept;
}

#endif
