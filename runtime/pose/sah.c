/* From the top down, with Wald's binning along the axis on which the centres spread the most. A
 * node's lanes are filled by splitting its largest part again and again. */
#include "runtime/pose/sah.h"

#include "format/records.h"
#include "runtime/math/lanes.h"
#include "runtime/math/vector.h"

#include <float.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    BINS = 16,
    /* Below this, a part is split in the middle of its items, which takes a level for 3 bits. */
    HEURISTIC_LEVELS = BVH_MOST_LEVELS - 12
};

struct bounds {
    float_quad min, max;
};

struct part {
    struct bvh_item *items;
    size_t count;
    struct bounds box, centers;
};

static const struct bounds EMPTY = {{INFINITY, INFINITY, INFINITY, 0},
                                    {-INFINITY, -INFINITY, -INFINITY, 0}};

static inline struct bounds join(struct bounds a, struct bounds b) {
    return (struct bounds){float_quad_min(a.min, b.min), float_quad_max(a.max, b.max)};
}

static inline struct bounds box_of(const struct bvh_item *item) {
    struct bounds box;
    memcpy(&box.min, item->min, sizeof box.min);
    memcpy(&box.max, item->max, sizeof box.max);
    return box;
}

/* This and the next are scaled so that they cannot overflow. */
static inline float_quad center_of(struct bounds box) {
    return box.min * 0.25F + box.max * 0.25F;
}

static inline double area_of(struct bounds box) {
    float_quad half = box.max * 0.5F - box.min * 0.5F;
    return (double)half[0] * half[1] + ((double)half[0] + half[1]) * half[2];
}

static struct part part_of(struct bvh_item *items, size_t count) {
    struct bounds all = EMPTY;
    struct bounds centers = EMPTY;
    for (size_t i = 0; i < count; i++) {
        struct bounds box = box_of(&items[i]);
        all = join(all, box);
        centers = join(centers, (struct bounds){center_of(box), center_of(box)});
    }
    return (struct part){items, count, all, centers};
}

/* ---- Splitting ---- */

struct binning {
    size_t axis;
    float start, scale;
};

static inline int bin_of(struct binning binning, const struct bvh_item *item) {
    float center = item->min[binning.axis] * 0.25F + item->max[binning.axis] * 0.25F;
    return (int)((center - binning.start) * binning.scale);
}

/* Eight things cost no more to test than one does, whether boxes or triangles. It gives the first
 * bin of the second side. The first and last bins both hold something. */
static int cheapest_split(const struct part *part, struct binning binning) {
    struct bounds boxes[BINS];
    uint32_t counts[BINS] = {0};
    for (int bin = 0; bin < BINS; bin++) {
        boxes[bin] = EMPTY;
    }
    for (size_t i = 0; i < part->count; i++) {
        int bin = bin_of(binning, &part->items[i]);
        boxes[bin] = join(boxes[bin], box_of(&part->items[i]));
        counts[bin]++;
    }
    double costs[BINS] = {0};
    struct bounds low = EMPTY;
    struct bounds high = EMPTY;
    uint32_t below = BVH_LANES - 1; /* so that the divisions round up */
    uint32_t above = BVH_LANES - 1;
    for (int bin = 1; bin < BINS; bin++) {
        low = join(low, boxes[bin - 1]);
        high = join(high, boxes[BINS - bin]);
        uint32_t low_leaves = (below += counts[bin - 1]) / BVH_LANES;
        uint32_t high_leaves = (above += counts[BINS - bin]) / BVH_LANES;
        costs[bin] += area_of(low) * low_leaves;
        costs[BINS - bin] += area_of(high) * high_leaves;
    }
    int best = BINS / 2;
    for (int bin = 1; bin < BINS; bin++) {
        best = costs[bin] < costs[best] ? bin : best;
    }
    return best;
}

/* Reorders the items, and gives how many go to the first side: half, if they share one centre. */
static size_t partition(const struct part *part) {
    float_quad size = part->centers.max - part->centers.min;
    size_t axis = size[0] >= size[1] && size[0] >= size[2] ? 0 : size[1] >= size[2] ? 1 : 2;
    struct binning binning = {axis, part->centers.min[axis], (BINS - 0.01F) / size[axis]};
    if (!(binning.scale < INFINITY)) {
        return part->count / 2;
    }
    int split = cheapest_split(part, binning);
    struct bvh_item *items = part->items;
    size_t below = 0;
    for (size_t i = 0; i < part->count; i++) {
        size_t is_below = bin_of(binning, &items[i]) < split;
        struct bvh_item item = items[i];
        items[i] = items[below];
        items[below] = item;
        below += is_below;
    }
    return below;
}

/* Splits the first of `parts` among the lanes, and returns how many it fills. */
static size_t split_into_lanes(const struct bvh_builder *builder, struct part parts[BVH_LANES],
                               bool by_heuristic) {
    size_t count = 1;
    if (builder->leaf_size == 1 && parts->count <= BVH_LANES) {
        for (size_t i = count = parts->count; i-- > 0;) {
            parts[i] = part_of(parts->items + i, 1);
        }
    }
    for (; count < BVH_LANES && !is_cancelled(builder->cancelled); count++) {
        struct part *largest = NULL;
        double most = -1;
        for (size_t i = 0; i < count; i++) {
            double size = by_heuristic ? area_of(parts[i].box) : (double)parts[i].count;
            size = parts[i].count > BVH_LANES ? size : 0; /* it would fill no more than one node */
            if (parts[i].count > builder->leaf_size && size > most) {
                largest = &parts[i];
                most = size;
            }
        }
        if (largest == NULL) {
            break;
        }
        size_t below = by_heuristic ? partition(largest) : largest->count / 2;
        parts[count] = part_of(largest->items + below, largest->count - below);
        *largest = part_of(largest->items, below);
    }
    return count;
}

/* ---- Nodes ---- */

bool bvh_grow(void *items, size_t *capacity, size_t count, size_t extra, size_t item_size) {
    const size_t huge_page = 1 << 21;
    size_t wanted = count + (extra > count ? extra : count);
    bool is_large = wanted * item_size >= 2 * huge_page;
    void *old = NULL;
    void *block = NULL;
    if (posix_memalign(&block, is_large ? huge_page : 64, wanted * item_size) != 0) {
        return false;
    }
    if (is_large) {
        madvise(block, wanted * item_size, MADV_HUGEPAGE); /* to decline loses only speed */
    }
    memcpy(&old, items, sizeof old);
    if (count > 0) {
        memcpy(block, old, count * item_size);
    }
    free(old);
    memcpy(items, &block, sizeof block);
    *capacity = wanted;
    return true;
}

static void set_lane(struct bvh_node *node, size_t lane, struct bounds box, uint32_t reference) {
    const float rounding = 8 * FLT_EPSILON;
    for (size_t axis = 0; axis < 3; axis++) {
        float min = box.min[axis];
        float max = box.max[axis];
        bool used = reference != FMT_NONE;
        node->bounds[0][axis][lane] = used ? min - (rounding * fabsf(min) + FLT_MIN) : min;
        node->bounds[1][axis][lane] = used ? max + (rounding * fabsf(max) + FLT_MIN) : max;
    }
    node->references[lane] = reference;
}

/* Gives each lane a part, or NULL. The part and the lane that suit each other best are paired
 * first, as Ylitie and others do it. */
static void assign_lanes(const struct part *parts, size_t count, struct bounds whole,
                         const struct part *lanes[BVH_LANES]) {
    float fits[BVH_LANES * BVH_LANES];
    for (size_t i = 0; i < count * BVH_LANES; i++) {
        float_quad offset = (center_of(parts[i / BVH_LANES].box) - center_of(whole)) * 0.25F;
        fits[i] = (i & 1 ? offset[0] : -offset[0]) + (i & 2 ? offset[1] : -offset[1]) +
                  (i & 4 ? offset[2] : -offset[2]);
    }
    for (size_t paired = 0; paired < count; paired++) {
        size_t best = 0;
        float most = -INFINITY;
        for (size_t i = 0; i < count * BVH_LANES; i++) {
            best = fits[i] > most ? i : best;
            most = fits[i] > most ? fits[i] : most;
        }
        lanes[best % BVH_LANES] = &parts[best / BVH_LANES];
        for (size_t i = 0; i < BVH_LANES; i++) {
            fits[best / BVH_LANES * BVH_LANES + i] = fits[i * BVH_LANES + best % BVH_LANES] =
                -INFINITY;
        }
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than BVH_MOST_LEVELS */
static uint32_t add_node(const struct bvh_builder *builder, const struct part *whole, int level) {
    struct part parts[BVH_LANES];
    parts[0] = *whole;
    size_t count = split_into_lanes(builder, parts, level < HEURISTIC_LEVELS);
    if (is_cancelled(builder->cancelled) || !BVH_RESERVE(builder->nodes, 1)) {
        return FMT_NONE;
    }
    size_t index = builder->nodes->count++;
    const struct part *lanes[BVH_LANES] = {NULL};
    assign_lanes(parts, count, whole->box, lanes);
    for (size_t lane = 0; lane < BVH_LANES; lane++) {
        const struct part *part = lanes[lane];
        if (part == NULL) {
            set_lane(&builder->nodes->items[index], lane, EMPTY, FMT_NONE);
            continue;
        }
        uint32_t reference = part->count > builder->leaf_size ? add_node(builder, part, level + 1)
                             : builder->add_leaf == NULL
                                 ? part->items->id
                                 : builder->add_leaf(part->items, part->count, builder->context);
        if (reference == FMT_NONE) {
            return FMT_NONE;
        }
        set_lane(&builder->nodes->items[index], lane, part->box, reference);
    }
    return (uint32_t)index | BVH_INNER;
}

uint32_t sah_build(const struct bvh_builder *builder, struct bvh_item *items, size_t count) {
    struct part all = part_of(items, count);
    return add_node(builder, &all, 0);
}
