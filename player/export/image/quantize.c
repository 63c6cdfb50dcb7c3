#include "player/export/image/quantize.h"

#include <math.h>

enum {
    CHANNELS = 3,
    LEVELS = 256
};

struct moments {
    double weight;
    double sums[CHANNELS];
};

/* A run of swatches, and the best way to cut it: below `level` in `channel`. */
struct cluster {
    struct swatch *swatches;
    size_t count;
    struct moments total;
    double gain; /* the squared error that the cut saves */
    unsigned channel;
    int level;
};

static void add_moments(struct moments *to, const struct moments *more) {
    to->weight += more->weight;
    for (unsigned i = 0; i < CHANNELS; i++) {
        to->sums[i] += more->sums[i];
    }
}

/* The squared error saved by giving `part` a mean of its own. */
static double gain_of(const struct moments *part, const struct moments *total) {
    double rest = total->weight - part->weight;
    double distance = 0;
    for (unsigned i = 0; i < CHANNELS; i++) {
        double apart = part->sums[i] / part->weight - (total->sums[i] - part->sums[i]) / rest;
        distance += apart * apart;
    }
    return distance * part->weight * rest / total->weight;
}

static void find_cut(struct cluster *cluster, unsigned channel, const struct moments *slices) {
    struct moments below = {0};
    for (int level = 0; level < LEVELS; level++) {
        if (slices[level].weight == 0) {
            continue;
        }
        double gain = below.weight > 0 ? gain_of(&below, &cluster->total) : 0;
        if (gain > cluster->gain) {
            cluster->gain = gain;
            cluster->channel = channel;
            cluster->level = level;
        }
        add_moments(&below, &slices[level]);
    }
}

static struct cluster measure(struct swatch *swatches, size_t count) {
    struct cluster cluster = {.swatches = swatches, .count = count};
    struct moments slices[CHANNELS][LEVELS] = {0};
    for (size_t i = 0; i < count; i++) {
        struct moments own = {.weight = swatches[i].weight};
        for (unsigned channel = 0; channel < CHANNELS; channel++) {
            own.sums[channel] = own.weight * color_channel(swatches[i].color, channel);
        }
        for (unsigned channel = 0; channel < CHANNELS; channel++) {
            add_moments(&slices[channel][color_channel(swatches[i].color, channel)], &own);
        }
        add_moments(&cluster.total, &own);
    }
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        find_cut(&cluster, channel, slices[channel]);
    }
    return cluster;
}

/* Leaves the lower part in `cluster`, and returns the upper. */
static struct cluster cut(struct cluster *cluster) {
    struct swatch *swatches = cluster->swatches;
    size_t count = cluster->count;
    size_t lower = 0;
    for (size_t i = 0; i < count; i++) {
        struct swatch swatch = swatches[i];
        if (color_channel(swatch.color, cluster->channel) < cluster->level) {
            swatches[i] = swatches[lower];
            swatches[lower++] = swatch;
        }
    }
    *cluster = measure(swatches, lower);
    return measure(swatches + lower, count - lower);
}

static uint32_t mean_color(const struct moments *moments) {
    uint32_t color = 0;
    for (unsigned i = 0; moments->weight > 0 && i < CHANNELS; i++) {
        color |= (uint32_t)lround(moments->sums[i] / moments->weight) << 8 * i;
    }
    return color;
}

unsigned quantize(struct swatch *swatches, size_t count, uint32_t *colors, unsigned most) {
    struct cluster clusters[PALETTE_COLORS] = {measure(swatches, count)};
    unsigned made = 1;
    for (; made < most; made++) {
        struct cluster *best = clusters;
        for (unsigned i = 1; i < made; i++) {
            best = clusters[i].gain > best->gain ? clusters + i : best;
        }
        if (best->gain == 0) {
            break;
        }
        clusters[made] = cut(best);
    }
    for (unsigned i = 0; i < made; i++) {
        colors[i] = mean_color(&clusters[i].total);
    }
    return made;
}
