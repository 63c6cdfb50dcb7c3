/* SMIL cannot animate a matrix, so one that moves is taken apart by its singular values:
 *
 *     translate rotate scale rotate
 *
 * Its linear part is a turn times q, plus a reflection times r. Their angles are kept continuous,
 * and q and r may be negative, so that a spin, or a scale through zero, is a straight line. */
#include "player/export/svg/writer.h"

/* A length and an angle, of a complex number. */
struct polar {
    double length, angle;
};

/* The form whose angle is nearest to `near`. With no length to speak of, any angle will do. */
static struct polar polar_near(double x, double y, double near, double negligible) {
    double length = hypot(x, y);
    double angle = atan2(y, x);
    double half_turns = round((near - angle) / M_PI);
    return length <= negligible ? (struct polar){0, near}
                                : (struct polar){fmod(half_turns, 2) == 0 ? length : -length,
                                                 angle + M_PI * half_turns};
}

struct factors {
    double *translation, *outer, *scale, *inner;
    double largest; /* of the scales */
};

static struct factors decompose(struct svg *svg) {
    size_t count = svg->samples;
    struct factors f = {svg->numbers, svg->numbers + 2 * count, svg->numbers + 3 * count,
                        svg->numbers + 5 * count, 0};
    double turn = 0;
    double speed = 0;
    double inner = 0;
    for (size_t i = 0; i < count; i++) {
        vec4 x = svg->matrices[i].row[0];
        vec4 y = svg->matrices[i].row[1];
        double negligible = 1e-9 * (fabs(x.x) + fabs(x.y) + fabs(y.x) + fabs(y.y));
        struct polar q =
            polar_near((x.x + y.y) / 2, (y.x - x.y) / 2,
                       i == 0 ? atan2(y.x - x.y, x.x + y.y) : turn + speed, negligible);
        struct polar r =
            polar_near((x.x - y.y) / 2, (y.x + x.y) / 2, q.angle - 2 * inner, negligible);
        q.angle = q.length == 0 ? r.angle + 2 * inner : q.angle;
        speed = i == 0 ? 0 : clamp_to(q.angle - turn, -M_PI_4, M_PI_4);
        turn = q.angle;
        inner = (q.angle - r.angle) / 2;
        f.translation[2 * i] = x.w;
        f.translation[2 * i + 1] = y.w;
        f.outer[i] = (q.angle + r.angle) / 2 / MATH_DEGREE;
        f.scale[2 * i] = q.length + r.length;
        f.scale[2 * i + 1] = q.length - r.length;
        f.inner[i] = inner / MATH_DEGREE;
        f.largest = max_of(fabs(q.length) + fabs(r.length), f.largest);
    }
    return f;
}

/* librsvg refuses a whole document for one singular matrix, so such a one is swollen a little. */
static void write_linear_part(struct svg *svg, vec4 x, vec4 y, double tolerance) {
    double entries[] = {x.x, y.x, x.y, y.y};
    double norm = fabs(x.x) + fabs(x.y) + fabs(y.x) + fabs(y.y);
    if (fabs(x.x * y.y - x.y * y.x) <= tolerance * norm) {
        double swelling = copysign(tolerance > 0 ? tolerance / 10 : 1e-9, x.x + y.y);
        entries[0] += swelling;
        entries[3] += swelling;
        tolerance = fabs(swelling) / 1000;
    }
    svg_numbers(svg, entries, COUNT_OF(entries), tolerance);
}

void transform_write_base(struct svg *svg, double tolerance, double reach) {
    vec4 x = svg->matrices[0].row[0];
    vec4 y = svg->matrices[0].row[1];
    if (x.x != 1 || x.y != 0 || y.x != 0 || y.y != 1) {
        fputs(" transform=\"matrix(", svg->out);
        write_linear_part(svg, x, y, tolerance / reach);
        fputc(' ', svg->out);
    } else if (x.w != 0 || y.w != 0) {
        fputs(" transform=\"translate(", svg->out);
    } else {
        return;
    }
    svg_numbers(svg, (double[]){x.w, y.w}, 2, tolerance);
    fputs(")\"", svg->out);
}

static bool is_identity(const struct animation *factor, double identity) {
    return fabs(factor->numbers[0] - identity) <= factor->tolerance / 10 &&
           fabs(factor->numbers[factor->width - 1] - identity) <= factor->tolerance / 10;
}

void transform_write_animation(struct svg *svg, double tolerance, double reach) {
    struct factors f = decompose(svg);
    double degrees = tolerance / (reach * f.largest) / MATH_DEGREE;
    struct animation factors[] = {
        {.transform = "translate", .width = 2, f.translation, .tolerance = tolerance},
        {.transform = "rotate", .width = 1, f.outer, .tolerance = degrees},
        {.transform = "scale", .width = 2, f.scale, .tolerance = tolerance / reach},
        {.transform = "rotate", .width = 1, f.inner, .tolerance = degrees}};
    bool varies[COUNT_OF(factors)];
    bool any = false;
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        any |= varies[i] = animation_varies(svg, &factors[i]);
    }
    bool is_added = false;
    for (size_t i = 0; any && i < COUNT_OF(factors); i++) {
        if (varies[i] || !is_identity(&factors[i], factors[i].numbers == f.scale)) {
            factors[i].is_added = is_added;
            animation_write(svg, &factors[i]);
            is_added = true;
        }
    }
}
