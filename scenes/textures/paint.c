/* Paints earth.jpg and moon.jpg into the working directory: `make textures`.
 * Noise is sampled on the sphere, so neither map has a seam. */
#include "common/array.h"
#include "runtime/math/vector.h"

#include <stb/stb_image_write.h>
#include <stb/stb_perlin.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 512,
    HEIGHT = 256,
    QUALITY = 88,
    CRATERS = 260,
    END = 999 /* closes a coast */
};

static const double DEGREE = M_PI / 180;

/* Rough coasts, as pairs of longitude and latitude in degrees. */
/* clang-format off */
static const short COASTS[] = {
    /* The Americas */
    -166,68, -156,71, -128,70, -95,70, -84,67, -94,60, -82,53, -77,62, -66,59, -56,52, -70,43,
    -76,35, -81,31, -80,25, -84,30, -96,29, -97,21, -88,21, -83,11, -72,12, -61,10, -51,4, -50,0,
    -35,-6, -40,-21, -48,-26, -57,-38, -65,-42, -68,-55, -75,-50, -70,-19, -77,-13, -81,-5, -78,6,
    -87,12, -105,19, -117,32, -124,40, -124,49, -138,59, -160,57, END,
    /* Greenland */
    -70,78, -35,83, -19,79, -23,70, -44,60, -53,67, -57,75, END,
    /* Africa */
    -6,35, 10,37, 11,33, 19,30, 22,33, 32,31, 43,11, 51,12, 47,3, 39,-5, 41,-15, 35,-23, 27,-34,
    19,-35, 12,-18, 13,-9, 9,4, -8,4, -17,13, -16,23, END,
    /* Eurasia */
    -9,37, -9,43, -1,44, -4,48, 8,54, 21,55, 23,60, 12,56, 5,60, 15,69, 28,71, 42,67, 68,70,
    104,77, 130,72, 179,69, 178,63, 163,60, 157,51, 155,60, 138,56, 140,48, 128,39, 127,35, 119,39,
    122,30, 116,23, 106,20, 109,12, 105,9, 100,13, 103,2, 98,9, 91,23, 80,15, 78,8, 72,21, 66,25,
    50,29, 59,22, 53,16, 44,13, 34,29, 36,37, 27,37, 22,38, 13,45, 17,39, 9,44, 3,43, -2,37, END,
    /* Australia */
    114,-22, 122,-18, 131,-12, 140,-17, 142,-11, 153,-26, 150,-37, 141,-38, 131,-31, 115,-34, END,
    /* Britain, Madagascar, Japan, Sumatra, Borneo, New Guinea and New Zealand */
    -5,50, 1,51, -3,59, -6,57, END,   44,-25, 47,-25, 50,-14, 44,-17, END,
    130,32, 141,35, 144,44, 140,42, 137,37, END,   95,5, 104,-1, 106,-7, 101,-4, END,
    109,1, 117,7, 118,0, 115,-4, 110,-3, END,   131,-1, 144,-4, 150,-10, 139,-8, END,
    167,-46, 170,-46, 178,-38, 174,-36, END,
};
/* clang-format on */

struct place {
    double longitude, latitude; /* degrees */
    vec3 point;                 /* on the unit sphere */
};

static struct place place_at(double longitude, double latitude) {
    double ring = cos(latitude * DEGREE);
    vec3 point = {ring * sin(longitude * DEGREE), sin(latitude * DEGREE),
                  ring * cos(longitude * DEGREE)};
    return (struct place){longitude, latitude, point};
}

/* About -1..1. Each seed gives another pattern. */
static double noise(vec3 point, double frequency, float seed) {
    vec3 at = vec3_scale(point, frequency);
    return stb_perlin_fbm_noise3((float)at.x + seed, (float)at.y + seed, (float)at.z, 2, 0.55F, 5);
}

/* From 0 at `from` to 1 at `to`. */
static double ramp(double value, double from, double to) {
    return clamp_to((value - from) / (to - from), 0, 1);
}

static vec3 blend(vec3 under, vec3 over, double amount) {
    return vec3_add_scaled(under, amount, vec3_sub(over, under));
}

/* By the odd-even rule. */
static bool is_land(double x, double y) {
    bool inside = false;
    for (size_t first = 0, i = 0; i < COUNT_OF(COASTS);) {
        bool closes = COASTS[i + 2] == END;
        const short *a = &COASTS[i];
        const short *b = &COASTS[closes ? first : i + 2];
        if ((a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])) {
            inside = !inside;
        }
        i += closes ? 3 : 2;
        first = closes ? i : first;
    }
    return inside;
}

static vec3 paint_earth(struct place place) {
    const vec3 white = {0.96, 0.97, 1};
    double rough = noise(place.point, 5, 0);
    double latitude = place.latitude + 2.5 * noise(place.point, 7, 11);
    vec3 color = blend((vec3){0.03, 0.16, 0.45}, (vec3){0.05, 0.3, 0.6}, ramp(rough, -1, 1));
    if (is_land(place.longitude + 2.5 * noise(place.point, 7, 23), latitude)) {
        double dryness = ramp(fabs(fabs(latitude) - 24) + 14 * rough, 14, 4);
        color = blend((vec3){0.13, 0.38, 0.14}, (vec3){0.35, 0.5, 0.2}, ramp(rough, -0.5, 0.6));
        color = blend(color, (vec3){0.8, 0.68, 0.42}, dryness);
        color = blend(color, white, ramp(latitude + 8 * rough, 62, 72));
    }
    color = blend(color, white, ramp(fabs(latitude - 5), 73, 76));
    vec3 streaked = {place.point.x, 2.2 * place.point.y + 0.15 * rough, place.point.z};
    return blend(color, white, 0.85 * ramp(noise(streaked, 2.4, 37), 0.15, 0.75));
}

/* Craters lie along a golden-angle spiral, shaken so that it does not show. */
static double crater_shade(vec3 point) {
    double shade = 0;
    for (int i = 0; i < CRATERS; i++) {
        double latitude = asin(2 * (i + 0.5) / CRATERS - 1) / DEGREE;
        vec3 center = place_at(137.508 * i + 25 * sin(i * i), latitude).point;
        double radius = 0.025 + 0.15 * pow(fmod(i * M_SQRT2, 1), 6);
        double away = vec3_length(vec3_sub(point, center)) / radius;
        shade += 0.13 * ramp(fabs(away - 1), 0.25, 0) - 0.13 * ramp(away, 0.95, 0.65);
    }
    return shade;
}

static vec3 paint_moon(struct place place) {
    double seas = ramp(noise(place.point, 1.4, 5), 0.05, 0.35);
    double grey = 0.72 - 0.22 * seas + 0.08 * noise(place.point, 9, 3) + crater_shade(place.point);
    return (vec3){grey, grey * 0.98, grey * 0.95};
}

static bool write_map(const char *path, vec3 (*paint)(struct place)) {
    static unsigned char pixels[HEIGHT][WIDTH][3];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            vec3 color =
                paint(place_at((x + 0.5) * 360 / WIDTH - 180, 90 - (y + 0.5) * 180 / HEIGHT));
            const double channels[] = {color.x, color.y, color.z};
            for (size_t i = 0; i < COUNT_OF(channels); i++) {
                pixels[y][x][i] = (unsigned char)lround(255 * clamp_to(channels[i], 0, 1));
            }
        }
    }
    if (!stbi_write_jpg(path, WIDTH, HEIGHT, 3, pixels, QUALITY)) {
        perror(path);
        return false;
    }
    return true;
}

int main(void) {
    bool written = write_map("earth.jpg", paint_earth) && write_map("moon.jpg", paint_moon);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
