/* A mesh's BVH, in linear time: triangles are sorted along a Morton curve, and each
 * box is split where the highest bit that differs among its triangles changes. */
#include "compiler/emit/emitter.h"

#include <string.h>

enum {
    FEWEST_TRIANGLES = 32, /* that are worth a BVH */
    LEAF_TRIANGLES = 8,
    AXIS_BITS = 10, /* and so the bits that one pass of the sort takes */
    CELLS = 1 << AXIS_BITS
};

struct ranked {
    uint32_t code;
    uint32_t triangle;
};

struct tree {
    struct emitter *e;
    const struct fmt_mesh *mesh;
    uint32_t *indices;
    struct ranked *ranks;
};

/* Puts two zeros after each of ten bits. */
static uint32_t spread(uint32_t bits) {
    bits = (bits | bits << 16) & 0x030000FF;
    bits = (bits | bits << 8) & 0x0300F00F;
    bits = (bits | bits << 4) & 0x030C30C3;
    return (bits | bits << 2) & 0x09249249;
}

/* The cells are cubes, so that a thin mesh is not split across its thickness. */
static void rank_triangles(struct tree *tree) {
    const struct fmt_mesh *mesh = tree->mesh;
    const struct fmt_float3 *positions = tree->e->vectors.items + mesh->positions;
    vec3 size = vec3_sub(vec3_from_floats(mesh->max), vec3_from_floats(mesh->min));
    double scale = CELLS / (3 * max_of(size.x, max_of(size.y, size.z)));
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = tree->indices + 3 * (size_t)i;
        uint32_t code = 0;
        for (int axis = 0; axis < 3; axis++) {
            double sum = (double)positions[corners[0]].v[axis] + positions[corners[1]].v[axis] +
                         positions[corners[2]].v[axis] - 3.0 * mesh->min[axis];
            code |= spread((uint32_t)clamp_to(sum * scale, 0, CELLS - 1)) << axis;
        }
        tree->ranks[i] = (struct ranked){code, i};
    }
}

static void sort_ranks(struct tree *tree) {
    uint32_t count = tree->mesh->triangle_count;
    struct ranked *spare = heap_resize(tree->e->heap, NULL, count, sizeof *spare);
    for (int shift = 0; shift < 3 * AXIS_BITS; shift += AXIS_BITS) {
        struct ranked *from = tree->ranks;
        uint32_t starts[CELLS + 1] = {0};
        for (uint32_t i = 0; i < count; i++) {
            starts[(from[i].code >> shift) % CELLS + 1]++;
        }
        for (int digit = 1; digit < CELLS; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (uint32_t i = 0; i < count; i++) {
            spare[starts[(from[i].code >> shift) % CELLS]++] = from[i];
        }
        tree->ranks = spare;
        spare = from;
    }
    heap_free(spare);
}

/* Puts an array with `width` numbers for each triangle into the sorted order. */
static inline void reorder(const struct tree *tree, uint32_t *items, size_t width,
                           uint32_t *spare) {
    memcpy(spare, items, tree->mesh->triangle_count * width * sizeof *items);
    for (size_t i = 0; i < tree->mesh->triangle_count; i++) {
        memcpy(items + i * width, spare + tree->ranks[i].triangle * width, width * sizeof *items);
    }
}

static inline void enclose(struct fmt_bound *bound, const float min[3], const float max[3]) {
    for (int axis = 0; axis < 3; axis++) {
        bound->min[axis] = min[axis] < bound->min[axis] ? min[axis] : bound->min[axis];
        bound->max[axis] = max[axis] > bound->max[axis] ? max[axis] : bound->max[axis];
    }
}

static struct fmt_bound leaf_of(const struct tree *tree, uint32_t first, uint32_t count) {
    struct fmt_bound leaf = {
        {INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, first, count};
    const uint32_t forms[] = {tree->mesh->positions, tree->mesh->morph_positions};
    for (size_t form = 0; form < COUNT_OF(forms) && forms[form] != FMT_NONE; form++) {
        const struct fmt_float3 *positions = tree->e->vectors.items + forms[form];
        for (size_t i = 3 * (size_t)first; i < 3 * ((size_t)first + count); i++) {
            enclose(&leaf, positions[tree->indices[i]].v, positions[tree->indices[i]].v);
        }
    }
    return leaf;
}

/* How many triangles go to the first child: half, if they all share one cell. */
static uint32_t split(const struct ranked *ranks, uint32_t count) {
    uint32_t differing = ranks[0].code ^ ranks[count - 1].code;
    if (differing == 0) {
        return count / 2;
    }
    uint32_t bit = UINT32_C(0x80000000) >> __builtin_clz(differing);
    uint32_t clear = 0;
    uint32_t set = count - 1;
    while (set - clear > 1) {
        uint32_t middle = clear + (set - clear) / 2;
        *(ranks[middle].code & bit ? &set : &clear) = middle;
    }
    return set;
}

/* NOLINTNEXTLINE(misc-no-recursion): each level uses up a bit of the code, or of the count */
static struct fmt_bound add_subtree(struct tree *tree, uint32_t first, uint32_t count) {
    struct emitter *e = tree->e;
    size_t place = e->bounds.count;
    HEAP_RESERVE(e->heap, &e->bounds, 1);
    e->bounds.count++;
    if (count <= LEAF_TRIANGLES) {
        return e->bounds.items[place] = leaf_of(tree, first, count);
    }
    uint32_t taken = split(tree->ranks + first, count);
    struct fmt_bound bound = add_subtree(tree, first, taken);
    struct fmt_bound rest = add_subtree(tree, first + taken, count - taken);
    enclose(&bound, rest.min, rest.max);
    bound.first = (uint32_t)e->bounds.count - tree->mesh->first_bound;
    bound.count = 0;
    return e->bounds.items[place] = bound;
}

void emit_bvh(struct emitter *e, struct fmt_mesh *mesh) {
    uint32_t count = mesh->triangle_count;
    mesh->first_bound = (uint32_t)e->bounds.count;
    if (count < FEWEST_TRIANGLES) {
        return;
    }
    struct tree tree = {e, mesh, e->indices.items + mesh->first_index,
                        heap_resize(e->heap, NULL, count, sizeof *tree.ranks)};
    rank_triangles(&tree);
    sort_ranks(&tree);
    uint32_t *spare = heap_resize(e->heap, NULL, count, 3 * sizeof *spare);
    reorder(&tree, tree.indices, 3, spare);
    reorder(&tree, e->faces.items + mesh->first_face, 1, spare);
    heap_free(spare);
    add_subtree(&tree, 0, count);
    heap_free(tree.ranks);
    mesh->bound_count = (uint32_t)e->bounds.count - mesh->first_bound;
}
