/* In each round, every ray is tested against one node or leaf, and then takes the next from its
 * stack. Each stage is a short loop over a queue. It fills another by writing an item always, and
 * counting it only if it is wanted. */
#include "runtime/stream/leaves.h"
#include "runtime/stream/start.h"

/* ---- Nodes ---- */

/* As slabs_test. */
ALWAYS_INLINE unsigned test_node(const struct stream *stream, size_t ray,
                                 const struct octant *octant, const struct bvh_node *node,
                                 float entries[BVH_LANES]) {
    unsigned missed = 0;
#pragma GCC unroll 2
    for (size_t first = 0; first < BVH_LANES; first += FLOAT_LANES) {
        const float *bounds = (const float *)node->bounds + first;
        floats enters = floats_all(stream->s_mins[ray]);
        floats leaves = floats_all(stream->s_maxes[ray]);
#pragma GCC unroll 3
        for (size_t axis = 0; axis < 3; axis++) {
            floats inverse = floats_all(stream->inverse_directions[axis][ray]);
            floats entry =
                floats_multiply_add(floats_load(bounds + octant->entry_rows[axis]), inverse,
                                    floats_all(stream->entry_offsets[axis][ray]));
            floats exit = floats_multiply_add(floats_load(bounds + octant->exit_rows[axis]),
                                              inverse, floats_all(stream->exit_offsets[axis][ray]));
            enters = floats_max(entry, enters);
            leaves = floats_min(exit, leaves);
        }
        floats_store(entries + first, enters);
        missed |= floats_above(enters, leaves) << first;
    }
    return missed ^ ((1U << BVH_LANES) - 1);
}

/* Pushes the lanes that each ray may meet. A stack must be left with room for a whole node more. */
static void open_nodes(struct stream *stream, const struct wavefront_queue *queue) {
    const struct bvh_node *nodes = stream->target->nodes;
    for (size_t i = 0, end = queue->count; i < end; i++) {
        size_t ray = queue->rays[i];
        const struct bvh_node *node = &nodes[queue->references[i] - BVH_INNER];
        const struct octant *octant =
            (const void *)((const char *)stream->octants + stream->octant_offsets[ray]);
        float entries[BVH_LANES];
        unsigned lanes = test_node(stream, ray, octant, node, entries);
        size_t top = stream->tops[ray];
        uint8_t order[BVH_LANES];
        memcpy(order, octant->orders[lanes], sizeof order);
        octet_permute(stream->references + top, node->references, order);
        octet_permute(stream->entries + top, entries, order);
        stream->tops[ray] = (uint32_t)(top += (size_t)__builtin_popcount(lanes));
        if (__builtin_expect(top - stream->bottoms[ray] >= WAVEFRONT_STACK - OCTET - 1, 0)) {
            end_ray(stream, (uint32_t)ray, STREAM_DEFERRED);
        }
    }
}

ALWAYS_INLINE void append(const struct stream *stream, struct wavefront_queue *to, size_t *count,
                          const struct wavefront_queue *from, size_t first, unsigned lanes) {
    compress(stream, to->rays + *count, from->rays + first, lanes);
    compress(stream, to->references + *count, from->references + first, lanes);
    *count += (size_t)__builtin_popcount(lanes);
}

/* Each ray goes on to the node or the leaf on top of its stack, or drops out. */
static void pop(struct stream *stream, struct wavefront_queue *queue,
                struct wavefront_round *next) {
    const size_t end = queue->count;
    size_t nodes = next->nodes.count;
    size_t leaves = next->leaves.count;
    for (size_t i = 0; i < end; i++) {
        queue->references[i] = stream->references[--stream->tops[queue->rays[i]]];
    }
    octet_fill(queue->references + end, FMT_NONE);
    /* Nodes have the highest bit, BVH_INNER. So does FMT_NONE, and leaves never have it. */
    for (size_t first = 0; first < end; first += OCTET) {
        unsigned are_inner = octet_signs(queue->references + first);
        unsigned are_none = octet_equal(queue->references + first, FMT_NONE);
        append(stream, &next->nodes, &nodes, queue, first, are_inner & ~are_none);
        append(stream, &next->leaves, &leaves, queue, first, are_inner ^ first_lanes(OCTET));
    }
    next->nodes.count = nodes;
    next->leaves.count = leaves;
}

/* ---- Rounds ---- */

/* The blocks load while the nodes are opened. */
static void run_round(struct stream *stream, struct wavefront_round *round,
                      struct wavefront_round *next) {
    const struct mesh_bvh *mesh = stream->target->mesh;
    for (size_t i = 0; mesh != NULL && i < round->leaves.count; i++) {
        prefetch_lines(&mesh->blocks.items[round->leaves.references[i]],
                       sizeof(struct triangle_block));
    }
    open_nodes(stream, &round->nodes);
    if (mesh != NULL) {
        test_blocks(stream, &round->leaves);
    } else {
        test_balls(stream, &round->leaves);
    }
    next->nodes.count = next->leaves.count = 0;
    pop(stream, &round->nodes, next);
    pop(stream, &round->leaves, next);
}

static void defer(struct stream *stream, const struct wavefront_queue *queue) {
    for (size_t i = 0; i < queue->count; i++) {
        end_ray(stream, queue->rays[i], STREAM_DEFERRED);
    }
}

uint64_t wavefront_search(struct stream *stream) {
    const struct mesh_bvh *mesh = stream->target->mesh;
    vec3 anchor = mesh == NULL ? (vec3){0, 0, 0} : vec3_from_doubles(mesh->mesh.record->origin);
    struct wavefront_round *round = stream->rounds;
    uint64_t steps = 0;
    start_rays(stream, anchor, &round->nodes);
    round->leaves.count = 0;
    if (mesh != NULL) {
        start_shears(stream, mesh->reach, origin_padding(anchor));
    }
    for (size_t i = 1; i <= WAVEFRONT_ROUNDS && round->nodes.count + round->leaves.count > 0; i++) {
        steps += round->nodes.count + round->leaves.count;
        run_round(stream, round, &stream->rounds[i % 2]);
        round = &stream->rounds[i % 2];
    }
    defer(stream, &round->nodes);
    defer(stream, &round->leaves);
    return steps;
}
