/* The state of a stream's search. */
#ifndef RUNTIME_STREAM_STATE_H
#define RUNTIME_STREAM_STATE_H

#include "runtime/math/quads.h"
#include "runtime/ray/blocks.h"
#include "runtime/stream/stream.h"

enum {
    /* A ray that needs a deeper stack, or more rounds, is deferred. */
    WAVEFRONT_STACK = 80,
    WAVEFRONT_ROUNDS = 256,
    /* Arrays by ray have room for a whole octet past the last, and are of such a length that they
     * start in different sets of the cache. */
    WAVEFRONT_RAYS = STREAM_RAYS + 16
};

/* No coordinate is larger, so that its product with an inverse direction is a float. */
static const double WAVEFRONT_REACH = 1e19;

/* A ray in the frame of the trunk's end: the points origin + s·direction, as in a ray_line. */
struct wavefront_line {
    vec3 origin;
    double s_min;
    vec3 direction;
    double s_max;
};

/* Rays, each with the node or leaf that it is to be tested against. */
struct wavefront_queue {
    uint32_t rays[WAVEFRONT_RAYS], references[WAVEFRONT_RAYS];
    size_t count;
};

struct wavefront_round {
    struct wavefront_queue nodes, leaves;
};

/* What the rays share that run backwards along the same axes. */
struct octant {
    uint8_t orders[1 << BVH_LANES][BVH_LANES]; /* each set of lanes, from far to near */
    uint32_t entry_rows[4], exit_rows[4];      /* where they start among a node's bounds */
};

struct stream {
    /* For each ray. Along each axis, it meets a bound at s = bound·inverse + offset. */
    float entry_offsets[3][WAVEFRONT_RAYS], exit_offsets[3][WAVEFRONT_RAYS];
    float inverse_directions[3][WAVEFRONT_RAYS];
    float s_mins[WAVEFRONT_RAYS], s_maxes[WAVEFRONT_RAYS];
    uint32_t octant_offsets[WAVEFRONT_RAYS];                /* in bytes */
    uint32_t bottoms[WAVEFRONT_RAYS], tops[WAVEFRONT_RAYS]; /* of its stack */
    double ts_at_origin[WAVEFRONT_RAYS], ts_per_s[WAVEFRONT_RAYS];
    _Alignas(64) struct wavefront_line lines[STREAM_RAYS + 1];
    struct shear shears[STREAM_RAYS];

    /* The stacks hold what each ray has yet to visit, with the nearest last, and where it enters
     * each. Just below each bottom is FMT_NONE. */
    _Alignas(64) uint32_t references[STREAM_RAYS * WAVEFRONT_STACK];
    float entries[STREAM_RAYS * WAVEFRONT_STACK];

    struct wavefront_round rounds[2]; /* this one and the next, by turns */
    uint32_t sifted[WAVEFRONT_RAYS];  /* the leaves that are worth a closer look */
    double chords[2][WAVEFRONT_RAYS]; /* the s of each ball's first crossing in range, and last */
    struct octant octants[BVH_LANES];
    bool has_avx2;
    const struct stream_target *target;
    const struct stream_query *query;
    struct stream_hit *hits;
};

/* The same search, compiled for any processor and for one with AVX2. Each returns its steps. */
uint64_t wavefront_search(struct stream *stream);
uint64_t wavefront_search_avx2(struct stream *stream);

#endif
