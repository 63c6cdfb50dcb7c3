/* Turns samples into SMIL: straight lines between as few keys as will do, and steps at jumps. */
#include "player/export/svg/writer.h"

#include <float.h>
#include <stdlib.h>

/* A change this many times those before and after it is a jump, and is not interpolated. */
static const double JUMP_RATIO = 4;

/* What moves may stray this many tolerances between its keys. */
static const double KEY_SLACK = 5;

/* In samples. A step comes this early, so that a viewer's rounding of the time cannot miss it. */
static const double STEP_LEAD = 0.02;

void svg_number(struct svg *svg, double number, double tolerance) {
    double digits = ceil(log10(fabs(number) / tolerance)) + 1;
    if (!(digits > 0) || !isfinite(number)) {
        fputc('0', svg->out);
    } else {
        fprintf(svg->out, "%.*g", (int)clamp_to(digits, 3, DBL_DIG), number);
    }
}

void svg_numbers(struct svg *svg, const double *numbers, size_t count, double tolerance) {
    for (size_t i = 0; i < count; i++) {
        fputs(i == 0 ? "" : " ", svg->out);
        svg_number(svg, numbers[i], tolerance);
    }
}

static double change(const struct animation *animation, size_t from, size_t to) {
    double most = 0;
    for (size_t i = 0; i < animation->width; i++) {
        most = max_of(fabs(animation->numbers[to * animation->width + i] -
                           animation->numbers[from * animation->width + i]),
                      most);
    }
    return most;
}

bool animation_varies(const struct svg *svg, const struct animation *animation) {
    for (size_t sample = 1; sample < svg->samples; sample++) {
        if (change(animation, 0, sample) > animation->tolerance) {
            return true;
        }
    }
    return false;
}

/* ---- Choosing keys ---- */

/* Whether the value jumps on its way to a sample. */
static bool jumps_to(const struct svg *svg, const struct animation *animation, size_t sample) {
    double before = sample < 2 ? 0 : change(animation, sample - 2, sample - 1);
    double after = sample + 1 == svg->samples ? 0 : change(animation, sample, sample + 1);
    return change(animation, sample - 1, sample) >
           JUMP_RATIO * max_of(max_of(before, after), animation->tolerance);
}

/* The farthest sample that a straight line from `from` can reach. `slopes` has room for the least
 * and the greatest slope of each number that pass near enough to every sample on the way. */
static size_t reach_from(const struct svg *svg, const struct animation *animation, size_t from,
                         double (*slopes)[2]) {
    size_t width = animation->width;
    for (size_t to = from + 1;; to++) {
        if (to == svg->samples || (to > from + 1 && jumps_to(svg, animation, to))) {
            return to - 1;
        }
        double slack = KEY_SLACK * animation->tolerance / (double)(to - from);
        for (size_t i = 0; i < width; i++) {
            double slope =
                (animation->numbers[to * width + i] - animation->numbers[from * width + i]) /
                (double)(to - from);
            if (to > from + 1 && (slope < slopes[i][0] || slope > slopes[i][1])) {
                return to - 1;
            }
            slopes[i][0] = to == from + 1 ? slope - slack : max_of(slope - slack, slopes[i][0]);
            slopes[i][1] = to == from + 1 ? slope + slack : min_of(slope + slack, slopes[i][1]);
        }
    }
}

/* A key is twice its sample. An odd one holds that sample's value until just before the next. */
static size_t choose_keys(struct svg *svg, const struct animation *animation) {
    double(*slopes)[2] = calloc(animation->width, sizeof *slopes);
    if (slopes == NULL) {
        svg_exhausted(svg);
    }
    size_t count = 0;
    bool jumps = false;
    svg->keys[count++] = 0;
    for (size_t at = 0; at + 1 < svg->samples;) {
        if (jumps_to(svg, animation, at + 1)) {
            svg->keys[count++] = 2 * at++ + 1;
            jumps = true;
        } else {
            at = reach_from(svg, animation, at, slopes);
        }
        svg->keys[count++] = 2 * at;
    }
    free(slopes);
    /* A key's time is about as long as one of its numbers, and even keys need none. */
    if (!jumps && count * (animation->width + 1) > svg->samples * animation->width) {
        for (count = 0; count < svg->samples; count++) {
            svg->keys[count] = 2 * count;
        }
    }
    return count;
}

/* ---- Writing ---- */

static void write_value(struct svg *svg, const struct animation *animation, size_t sample) {
    if (animation->write != NULL) {
        animation->write(svg, sample, animation->context);
    } else {
        svg_numbers(svg, animation->numbers + sample * animation->width, animation->width,
                    animation->tolerance);
    }
}

void animation_write_base(struct svg *svg, const struct animation *animation) {
    fprintf(svg->out, " %s=\"", animation->attribute);
    write_value(svg, animation, 0);
    fputc('"', svg->out);
}

static void write_time(struct svg *svg, double sample) {
    double last = (double)(svg->samples - 1);
    svg_number(svg, sample / last, STEP_LEAD / 10 / last);
}

/* A step takes the same lead at its start and at its end, so it has no length. The last key must be
 * at the very end. */
static void write_key_times(struct svg *svg, size_t count) {
    fputs("\" keyTimes=\"0", svg->out);
    for (size_t i = 1; i < count; i++) {
        size_t sample = (svg->keys[i] + 1) / 2;
        bool is_step = svg->keys[i] % 2 == 1 || (svg->keys[i - 1] % 2 == 1 && i + 1 < count);
        fputc(';', svg->out);
        write_time(svg, (double)sample - (is_step ? STEP_LEAD : 0));
    }
}

/* Such keys need no times. */
static bool are_even(const struct svg *svg, size_t count) {
    for (size_t i = 1; i < count; i++) {
        if (svg->keys[i] != i * svg->keys[1] || svg->keys[i] % 2 == 1) {
            return false;
        }
    }
    return true;
}

static void end_animation(struct svg *svg) {
    fprintf(svg->out, "\" dur=\"%.9fs\" repeatCount=\"indefinite\"/>",
            timeline_seconds(svg->timeline, svg->timeline->count));
}

void animation_write(struct svg *svg, const struct animation *animation) {
    if (animation->transform == NULL) {
        fprintf(svg->out, "<animate attributeName=\"%s\" values=\"", animation->attribute);
    } else {
        fprintf(svg->out, "<animateTransform attributeName=\"transform\" type=\"%s\"%s values=\"",
                animation->transform, animation->is_added ? " additive=\"sum\"" : "");
    }
    size_t count = animation_varies(svg, animation) ? choose_keys(svg, animation) : 1;
    for (size_t i = 0; i < count; i++) {
        fputs(i == 0 ? "" : ";", svg->out);
        write_value(svg, animation, i == 0 ? 0 : svg->keys[i] / 2);
    }
    if (!are_even(svg, count)) {
        write_key_times(svg, count);
    }
    end_animation(svg);
}

void animation_write_display(struct svg *svg, const double *shown) {
    fputs("<animate attributeName=\"display\" calcMode=\"discrete\" values=\"", svg->out);
    for (size_t i = 0; i < svg->samples; i++) {
        if (i == 0 || shown[i] != shown[i - 1]) {
            fprintf(svg->out, "%s%s", i == 0 ? "" : ";", shown[i] != 0 ? "inline" : "none");
        }
    }
    fputs("\" keyTimes=\"0", svg->out);
    for (size_t i = 1; i < svg->samples; i++) {
        if (shown[i] != shown[i - 1]) {
            fputc(';', svg->out);
            write_time(svg, (double)i - STEP_LEAD);
        }
    }
    end_animation(svg);
}
