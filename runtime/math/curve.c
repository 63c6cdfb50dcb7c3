#include "runtime/math/curve.h"

#include <math.h>
#include <stdbool.h>

static double key_x(const struct curve *curve, size_t key) {
    return curve->numbers[2 * key * curve->stride];
}

static double key_value(const struct curve *curve, size_t key) {
    return curve->numbers[(2 * key + 1) * curve->stride];
}

/* Where x lies: a fraction `s` of the way from `key` to the next. */
struct segment {
    bool found; /* if not, `from` is the curve's value */
    size_t key;
    double s;
    double from, rise; /* the key's value, and the next one's less that */
};

static struct segment find_segment(double x, const struct curve *curve) {
    bool sound = !isunordered(x, key_x(curve, 0)) && !isnan(key_value(curve, 0));
    size_t key = 0;
    for (size_t i = 1; i < curve->key_count; i++) {
        sound &= key_x(curve, i) > key_x(curve, i - 1) && !isnan(key_value(curve, i));
        key += x >= key_x(curve, i);
    }
    double from = sound ? key_value(curve, key) : NAN;
    if (!sound || x <= key_x(curve, key) || key + 1 == curve->key_count) {
        return (struct segment){.from = from};
    }
    double s = (x - key_x(curve, key)) / (key_x(curve, key + 1) - key_x(curve, key));
    return (struct segment){true, key, s, from, key_value(curve, key + 1) - from};
}

static double eased_value(const struct segment *segment) {
    double s = segment->s;
    return segment->from + segment->rise * (s * s * (3 - 2 * s));
}

static double slope_at(const struct curve *curve, size_t key) {
    return key == 0 || key + 1 == curve->key_count
               ? 0
               : (key_value(curve, key + 1) - key_value(curve, key - 1)) /
                     (key_x(curve, key + 1) - key_x(curve, key - 1));
}

double curve_linear(double x, const struct curve *curve) {
    struct segment segment = find_segment(x, curve);
    return segment.found ? segment.from + segment.rise * segment.s : segment.from;
}

double curve_eased(double x, const struct curve *curve) {
    struct segment segment = find_segment(x, curve);
    return segment.found ? eased_value(&segment) : segment.from;
}

double curve_cubic(double x, const struct curve *curve) {
    struct segment segment = find_segment(x, curve);
    if (!segment.found) {
        return segment.from;
    }
    size_t key = segment.key;
    double s = segment.s;
    double width = key_x(curve, key + 1) - key_x(curve, key);
    double bend = (1 - s) * slope_at(curve, key) - s * slope_at(curve, key + 1);
    return eased_value(&segment) + width * s * (1 - s) * bend;
}
