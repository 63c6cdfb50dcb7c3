/* A mesh's BVH, in linear time: triangles are sorted along a Morton curve, and each
 * box is split where the highest bit that differs among its triangles changes. */
#include "compiler/emit/emitter.h"

#include <string.h>

enum {
    LEAF_TRIANGLES = 8,
    AXIS_BITS = 10, /* and so the bits that one pass of the sort takes */
    CELLS = 1 << AXIS_BITS,
    FEW_RANKS = 48,         /* that are sorted by insertion */
    GATHERED_AT_ONCE = 256, /* triangles */
    RANKS_AHEAD = 1024,     /* which the next few levels of splits look at */
    AHEAD = 24              /* triangles between asking for one and using it */
};

struct ranked {
    uint32_t code;
    uint32_t triangle;
};

/* The fourth lane only lets the compiler use vector instructions. */
struct box {
    _Alignas(16) float min[4];
    float max[4];
};

static const struct box NOTHING = {{INFINITY, INFINITY, INFINITY},
                                   {-INFINITY, -INFINITY, -INFINITY}};

struct tree {
    struct emitter *e;
    const struct fmt_mesh *mesh;
    uint32_t *indices; /* the mesh's own, which end up sorted */
    struct triangle_source source;
    struct ranked *ranks;
    uint32_t gathered; /* triangles that are in their sorted places */
};

/* Puts two zeros after each of ten bits. */
static uint32_t spread(uint32_t bits) {
    bits = (bits | bits << 16) & 0x030000FF;
    bits = (bits | bits << 8) & 0x0300F00F;
    bits = (bits | bits << 4) & 0x030C30C3;
    return (bits | bits << 2) & 0x09249249;
}

/* The cells are cubes, so that a thin mesh is not split across its thickness. */
static void find_codes(const struct tree *tree, uint32_t *codes, uint32_t top_counts[CELLS]) {
    const uint32_t *triangles = tree->source.indices;
    const struct fmt_mesh mesh = *tree->mesh;
    const struct fmt_float3 *positions = tree->e->vectors.items + mesh.positions;
    vec3 size = vec3_sub(vec3_from_floats(mesh.max), vec3_from_floats(mesh.min));
    double scale = CELLS / (3 * max_of(size.x, max_of(size.y, size.z)));
    uint32_t spreads[CELLS];
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        spreads[cell] = spread(cell);
    }
    for (uint32_t i = 0; i < mesh.triangle_count; i++) {
        const uint32_t *corners = triangles + 3 * (size_t)i;
        uint32_t code = 0;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            double sum = (double)positions[corners[0]].v[axis] + positions[corners[1]].v[axis] +
                         positions[corners[2]].v[axis] - 3.0 * mesh.min[axis];
            code |= spreads[(int32_t)clamp_to(sum * scale, 0, CELLS - 1)] << axis;
        }
        codes[i] = code;
        top_counts[code >> 2 * AXIS_BITS]++;
    }
}

static void counts_to_starts(uint32_t counts[CELLS]) {
    for (uint32_t digit = 0, start = 0; digit < CELLS; digit++) {
        start += counts[digit];
        counts[digit] = start - counts[digit];
    }
}

static void sort_by_insertion(struct ranked *ranks, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        struct ranked rank = ranks[i];
        uint32_t place = i;
        for (; place > 0 && ranks[place - 1].code > rank.code; place--) {
            ranks[place] = ranks[place - 1];
        }
        ranks[place] = rank;
    }
}

static void sort_by_low_digits(struct ranked *ranks, uint32_t count, struct ranked *spare) {
    uint32_t lows[CELLS] = {0};
    uint32_t middles[CELLS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        lows[ranks[i].code % CELLS]++;
        middles[ranks[i].code / CELLS % CELLS]++;
    }
    counts_to_starts(lows);
    counts_to_starts(middles);
    for (uint32_t i = 0; i < count; i++) {
        spare[lows[ranks[i].code % CELLS]++] = ranks[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        ranks[middles[spare[i].code / CELLS % CELLS]++] = spare[i];
    }
}

/* A stable radix sort. The top digit goes first, so that the rest is done within the cache. Fresh
 * memory would cost more than the sorting, so the places of the results serve as scratch. */
static void sort_ranks(struct tree *tree) {
    uint32_t *codes = tree->e->faces.items + tree->mesh->first_face;
    struct ranked *ranks = tree->ranks;
    uint32_t places[CELLS] = {0};
    find_codes(tree, codes, places);
    counts_to_starts(places);
    for (uint32_t i = 0, count = tree->mesh->triangle_count; i < count; i++) {
        ranks[places[codes[i] >> 2 * AXIS_BITS]++] = (struct ranked){codes[i], i};
    }
    for (uint32_t digit = 0, start = 0; digit < CELLS; start = places[digit++]) {
        if (places[digit] - start <= FEW_RANKS) {
            sort_by_insertion(ranks + start, places[digit] - start);
        } else {
            sort_by_low_digits(ranks + start, places[digit] - start,
                               (struct ranked *)tree->indices);
        }
    }
}

/* Moves the next triangles to their places. Doing so just before their leaves are made, and asking
 * for each thing before it is needed, hides most of the wait for memory. */
static void gather(struct tree *tree) {
    const struct triangle_source source = tree->source;
    const struct ranked *ranks = tree->ranks;
    const struct fmt_float3 *positions = tree->e->vectors.items + tree->mesh->positions;
    uint32_t *indices = tree->indices;
    uint32_t *faces = tree->e->faces.items + tree->mesh->first_face;
    size_t count = tree->mesh->triangle_count;
    size_t i = tree->gathered;
    size_t end = count - i < GATHERED_AT_ONCE ? count : i + GATHERED_AT_ONCE;
    for (; i < end; i++) {
        size_t later = ranks[i + AHEAD < count ? i + AHEAD : i].triangle;
        size_t from = ranks[i].triangle;
        __builtin_prefetch(&ranks[i + RANKS_AHEAD < count ? i + RANKS_AHEAD : i]);
        __builtin_prefetch(source.indices + 3 * later);
        __builtin_prefetch(source.faces + later);
        __builtin_prefetch(positions + source.indices[3 * from]);
        memcpy(indices + 3 * i, source.indices + 3 * from, 3 * sizeof *indices);
        faces[i] = source.faces[from];
    }
    tree->gathered = (uint32_t)end;
}

static inline void enclose(struct box *box, const float min[4], const float max[4]) {
    for (int lane = 0; lane < 4; lane++) {
        box->min[lane] = min[lane] < box->min[lane] ? min[lane] : box->min[lane];
        box->max[lane] = max[lane] > box->max[lane] ? max[lane] : box->max[lane];
    }
}

/* The fourth lane reads into the next position, or the one spare after the last. */
static inline void enclose_form(struct box *box, const struct fmt_float3 *positions,
                                const uint32_t *indices, uint32_t triangles) {
    for (const uint32_t *end = indices + 3 * (size_t)triangles; indices < end; indices += 3) {
#pragma GCC unroll 3
        for (int corner = 0; corner < 3; corner++) {
            float lanes[4];
            memcpy(lanes, (const char *)positions + indices[corner] * sizeof *positions,
                   sizeof lanes);
            enclose(box, lanes, lanes);
        }
    }
}

static inline struct box leaf_of(const struct tree *tree, uint32_t first, uint32_t count) {
    struct box box = NOTHING;
    const struct fmt_float3 *vectors = tree->e->vectors.items;
    const uint32_t *indices = tree->indices + 3 * (size_t)first;
    enclose_form(&box, vectors + tree->mesh->positions, indices, count);
    if (tree->mesh->morph_positions != FMT_NONE) {
        enclose_form(&box, vectors + tree->mesh->morph_positions, indices, count);
    }
    return box;
}

/* How many triangles go to the first child: half, if they all share one cell. */
static inline uint32_t split(const struct ranked *ranks, uint32_t count) {
    uint32_t differing = ranks[0].code ^ ranks[count - 1].code;
    if (differing == 0) {
        return count / 2;
    }
    uint32_t bit = UINT32_C(0x80000000) >> __builtin_clz(differing);
    uint32_t clear = 0;
    for (; count > 1; count -= count / 2) {
        clear += (ranks[clear + count / 2].code & bit) == 0 ? count / 2 : 0;
    }
    return clear + 1;
}

/* NOLINTNEXTLINE(misc-no-recursion): each level uses up a bit of the code, or of the count */
static void add_subtree(struct tree *tree, uint32_t first, uint32_t count, struct box *parent) {
    struct emitter *e = tree->e;
    size_t place = e->bounds.count;
    HEAP_RESERVE(e->heap, &e->bounds, 1);
    e->bounds.count++;
    struct box box = NOTHING;
    if (count <= LEAF_TRIANGLES) {
        if (tree->gathered < first + count) {
            gather(tree);
        }
        box = leaf_of(tree, first, count);
    } else {
        uint32_t taken = split(tree->ranks + first, count);
        add_subtree(tree, first, taken, &box);
        add_subtree(tree, first + taken, count - taken, &box);
        first = (uint32_t)e->bounds.count - tree->mesh->first_bound;
        count = 0;
    }
    struct fmt_bound *bound = &e->bounds.items[place];
    memcpy(bound->min, box.min, sizeof bound->min);
    memcpy(bound->max, box.max, sizeof bound->max);
    bound->first = first;
    bound->count = count;
    enclose(parent, box.min, box.max);
}

void emit_bvh(struct emitter *e, struct fmt_mesh *mesh, struct triangle_source source,
              bool keeps_order) {
    uint32_t count = mesh->triangle_count;
    struct tree tree = {e, mesh, e->indices.items + mesh->first_index, source,
                        .ranks = heap_resize(e->heap, NULL, count, sizeof *tree.ranks)};
    HEAP_RESERVE(e->heap, &e->bounds, count / 2); /* which is enough for most meshes */
    HEAP_RESERVE(e->heap, &e->vectors, 1);
    e->vectors.items[e->vectors.count] = (struct fmt_float3){{0}};
    if (keeps_order) {
        for (uint32_t i = 0; i < count; i++) {
            tree.ranks[i] = (struct ranked){0, i};
        }
    } else {
        sort_ranks(&tree);
    }
    struct box whole = NOTHING;
    add_subtree(&tree, 0, count, &whole);
    heap_free(tree.ranks);
    mesh->bound_count = (uint32_t)e->bounds.count - mesh->first_bound;
}
