#include "player/export/gif/quantize.h"

#include "runtime/math/lanes.h"

#include <math.h>

enum {
    CHANNELS = 3,
    WEIGHT = CHANNELS,
    LEVELS = 256
};

/* Weighted sums of red, green and blue, and then the weight. They are whole, and so exact. */
typedef double_quad moments;

/* A cluster's moments at each level of each channel. They are zero between uses. */
struct slices {
    moments at[CHANNELS][LEVELS];
};

/* A run of swatches, and the best way to cut it: below `level` in `channel`. */
struct cluster {
    struct swatch *swatches;
    size_t count;
    moments total;
    double gain; /* the squared error that the cut saves */
    unsigned channel;
    int level;
};

/* The squared error saved by giving `part` a mean of its own. */
static double gain_of(moments part, moments total) {
    moments apart = part * total[WEIGHT] - total * part[WEIGHT];
    return double_quad_dot(apart, apart) /
           (part[WEIGHT] * (total[WEIGHT] - part[WEIGHT]) * total[WEIGHT]);
}

/* It zeroes the slices, of which none below `level` has any weight. */
static void find_cut(struct cluster *cluster, unsigned channel, moments *slices, int level) {
    for (moments below = {0}; below[WEIGHT] < cluster->total[WEIGHT]; level++) {
        if (slices[level][WEIGHT] == 0) {
            continue;
        }
        double gain = below[WEIGHT] > 0 ? gain_of(below, cluster->total) : 0;
        if (gain > cluster->gain) {
            cluster->gain = gain;
            cluster->channel = channel;
            cluster->level = level;
        }
        below += slices[level];
        slices[level] = (moments){0};
    }
}

static struct cluster measure(struct swatch *swatches, size_t count, struct slices *slices) {
    uint32_t common_bits = UINT32_MAX; /* in each channel, these are at most its least level */
    uint32_t any_bits = 0;             /* and these at least its greatest */
    for (size_t i = 0; i < count; i++) {
        const uint32_t color = swatches[i].color;
        const int red = color_channel(color, 0);
        const int green = color_channel(color, 1);
        const int blue = color_channel(color, 2);
        moments own = (moments){red, green, blue, 1} * (double)swatches[i].weight;
        slices->at[0][red] += own;
        slices->at[1][green] += own;
        slices->at[2][blue] += own;
        common_bits &= color;
        any_bits |= color;
    }
    struct cluster cluster = {.swatches = swatches, .count = count};
    for (int level = color_channel(common_bits, 0); level <= color_channel(any_bits, 0); level++) {
        cluster.total += slices->at[0][level];
    }
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        find_cut(&cluster, channel, slices->at[channel], color_channel(common_bits, channel));
    }
    return cluster;
}

/* Leaves the lower part in `cluster`, and returns the upper. */
static struct cluster cut(struct cluster *cluster, struct slices *slices) {
    struct swatch *swatches = cluster->swatches;
    size_t count = cluster->count;
    size_t lower = 0;
    for (size_t i = 0; i < count; i++) {
        struct swatch swatch = swatches[i];
        swatches[i] = swatches[lower];
        swatches[lower] = swatch;
        lower += color_channel(swatch.color, cluster->channel) < cluster->level;
    }
    *cluster = measure(swatches, lower, slices);
    return measure(swatches + lower, count - lower, slices);
}

static uint32_t mean_color(moments total) {
    uint32_t color = 0;
    for (unsigned i = 0; total[WEIGHT] > 0 && i < CHANNELS; i++) {
        color |= (uint32_t)lround(total[i] / total[WEIGHT]) << 8 * i;
    }
    return color;
}

unsigned quantize(struct swatch *swatches, size_t count, uint32_t *colors, unsigned most) {
    struct slices slices = {0};
    struct cluster clusters[PALETTE_COLORS] = {measure(swatches, count, &slices)};
    unsigned made = 1;
    for (; made < most; made++) {
        struct cluster *best = clusters;
        for (unsigned i = 1; i < made; i++) {
            best = clusters[i].gain > best->gain ? clusters + i : best;
        }
        if (best->gain == 0) {
            break;
        }
        clusters[made] = cut(best, &slices);
    }
    for (unsigned i = 0; i < made; i++) {
        colors[i] = mean_color(clusters[i].total);
    }
    return made;
}
