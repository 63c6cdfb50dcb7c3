#include "player/render/gl/paint/specks.h"

#include "player/render/gl/programs.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_VERTICES = 64,
    MOST_TRIANGLES = 64,
    MOST_PIXELS = 8, /* across a speck */
    SUBPIXEL_BITS = 8,
    PIXEL = 1 << SUBPIXEL_BITS,
    BLOCK = 4, /* pixels across the square that is tested at once */

    /* The layer costs a driver about as much as one speck for this many of its pixels. */
    PIXELS_PER_SPECK = 64,
    DOT_COST = 8, /* in specks: between triangles, a point is a draw call of its own */

    /* Antialiased points are left to the driver until they are too many to tell apart. */
    SMOOTH_POINTS_PER_SPECK = 16
};

static const float DEPTH_STEP = 0x1p-20F; /* well above a float's rounding near 1 */

typedef int32_t lanes __attribute__((vector_size(BLOCK * sizeof(int32_t))));

/* In subpixels, from the centre of the picture's bottom left pixel. */
struct point {
    int32_t x, y;
};

void specks_free(struct specks *specks) {
    free(specks->layer.items);
    glDeleteProgram(specks->program);
    glDeleteVertexArrays(1, &specks->vertex_array);
    glDeleteTextures(1, &specks->texture);
}

static size_t area_of(const struct specks *specks) {
    return (size_t)specks->width * (size_t)specks->height;
}

static void close_layer(struct specks *specks) {
    specks->patience = (int64_t)(area_of(specks) / PIXELS_PER_SPECK);
    specks->is_open = specks->on_top = false;
    specks->depth = DEPTH_STEP; /* clear of the near plane */
}

void specks_begin(struct specks *specks, int width, int height, bool multisampled,
                  const struct depth_mapping *depth) {
    specks->flat = depth == NULL;
    specks->greater_wins = depth == NULL || depth->reversed;
    specks->width = width;
    specks->height = height;
    specks->multisampled = multisampled;
    close_layer(specks);
}

/* Without memory for the layer, the driver goes on drawing everything. */
static bool open_layer(struct specks *specks) {
    if (!ARRAY_RESERVE(&specks->layer, area_of(specks))) {
        specks->patience = INT64_MAX;
        return false;
    }
    memset(specks->layer.items, 0, area_of(specks) * sizeof(struct speck));
    for (size_t i = 0; !specks->greater_wins && i < area_of(specks); i++) {
        specks->layer.items[i].depth = 1;
    }
    if (specks->flat) {
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_ALWAYS);
        glClearDepth(0);
        glClear(GL_DEPTH_BUFFER_BIT);
    }
    specks->is_open = true;
    return true;
}

/* Whether the layer takes a speck that would cost the driver so much. If so, it gets a depth. */
static bool admit(struct specks *specks, int64_t cost) {
    if (!specks->is_open && ((specks->patience -= cost) > 0 || !open_layer(specks))) {
        return false;
    }
    specks->depth += specks->on_top ? 0 : DEPTH_STEP;
    specks->on_top = true;
    return true;
}

double specks_cover(struct specks *specks) {
    specks->depth += specks->on_top ? DEPTH_STEP : 0;
    specks->on_top = false;
    return specks->depth;
}

static struct speck *speck_at(struct specks *specks, int x, int y) {
    return &specks->layer.items[(size_t)y * (size_t)specks->width + (size_t)x];
}

bool specks_add_dot(struct specks *specks, int x, int y, uint32_t color) {
    if (!admit(specks, DOT_COST)) {
        return false;
    }
    *speck_at(specks, x, specks->height - 1 - y) = (struct speck){color, specks->depth};
    return true;
}

bool specks_admit_points(struct specks *specks, uint32_t count) {
    uint32_t cost = specks->multisampled ? count / SMOOTH_POINTS_PER_SPECK : count;
    return cost > 0 && admit(specks, cost);
}

/* ---- Filling triangles ---- */

/* Marks, with a negative lane, each pixel of a block that is not to the left of an edge. As in
 * OpenGL, a centre that is on the edge belongs to just one of the triangles that share it. */
static inline void mark_outside(lanes rows[BLOCK], struct point from, struct point to) {
    int32_t dx = to.x - from.x;
    int32_t dy = to.y - from.y;
    bool owns_edge = (dy < 0) | ((dy == 0) & (dx > 0));
    int32_t corner = dy * from.x - dx * from.y - !owns_edge;
    lanes row = corner - (lanes){0, dy, 2 * dy, 3 * dy} * PIXEL;
#pragma GCC unroll 4
    for (int y = 0; y < BLOCK; y++) {
        rows[y] |= row;
        row += dx * PIXEL;
    }
}

/* Bit 4y + x is set for each covered pixel of the block whose first pixel is at `corner`. */
static unsigned cover_block(const struct shape_mesh *mesh, const struct point *points,
                            struct point corner) {
    lanes bare[BLOCK];
    memset(bare, -1, sizeof bare);
    for (size_t i = 0; i < mesh->record->triangle_count; i++) {
        struct point p[3];
#pragma GCC unroll 3
        for (size_t k = 0; k < 3; k++) {
            struct point point = points[mesh->indices[3 * i + k]];
            p[k] = (struct point){point.x - corner.x, point.y - corner.y};
        }
        if ((p[1].x - p[0].x) * (p[2].y - p[0].y) < (p[1].y - p[0].y) * (p[2].x - p[0].x)) {
            struct point second = p[1];
            p[1] = p[2];
            p[2] = second;
        }
        lanes outside[BLOCK] = {0};
        mark_outside(outside, p[0], p[1]);
        mark_outside(outside, p[1], p[2]);
        mark_outside(outside, p[2], p[0]);
#pragma GCC unroll 4
        for (int y = 0; y < BLOCK; y++) {
            bare[y] &= outside[y];
        }
    }
    lanes bits = {0};
#pragma GCC unroll 4
    for (int y = 0; y < BLOCK; y++) {
        bits |= (bare[y] >= 0) & (lanes){1, 2, 4, 8} << BLOCK * y;
    }
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
}

/* `low` and `high` bound the points. */
static void fill(struct specks *specks, const struct shape_mesh *mesh, const struct point *points,
                 struct point low, struct point high, uint32_t color) {
    for (int y = (low.y + PIXEL - 1) >> SUBPIXEL_BITS; y * PIXEL <= high.y; y += BLOCK) {
        for (int x = (low.x + PIXEL - 1) >> SUBPIXEL_BITS; x * PIXEL <= high.x; x += BLOCK) {
            unsigned bits = cover_block(mesh, points, (struct point){x * PIXEL, y * PIXEL});
            for (; bits != 0; bits &= bits - 1) {
                int column = x + __builtin_ctz(bits) % BLOCK;
                int row = y + __builtin_ctz(bits) / BLOCK;
                if (column >= 0 && column < specks->width && row >= 0 && row < specks->height) {
                    *speck_at(specks, column, row) = (struct speck){color, specks->depth};
                }
            }
        }
    }
}

/* The row of a clip matrix, changed to give subpixels along a side of `size` pixels. */
static vec4 subpixel_row(vec4 row, int size) {
    row.w += 1 - 1.0 / size;
    return vec4_scale(row, size * (PIXEL / 2.0));
}

bool specks_add_mesh(struct specks *specks, const struct shape_mesh *mesh, const mat4 *clip,
                     uint32_t color) {
    const struct fmt_mesh *record = mesh->record;
    if (specks->multisampled || record->vertex_count > MOST_VERTICES ||
        record->triangle_count > MOST_TRIANGLES || !mat4_is_affine(clip)) {
        return false;
    }
    vec4 across = subpixel_row(clip->row[0], specks->width);
    vec4 up = subpixel_row(clip->row[1], specks->height);
    struct point points[MOST_VERTICES];
    struct point low = {INT32_MAX, INT32_MAX};
    struct point high = {INT32_MIN, INT32_MIN};
    for (uint32_t i = 0; i < record->vertex_count; i++) {
        vec3 vertex = shape_vertex(mesh, i);
        double x = vec4_at(across, vertex);
        double y = vec4_at(up, vertex);
        if (!(fabs(x) + fabs(y) < 1 << 29)) {
            return false;
        }
        struct point point = points[i] = (struct point){(int32_t)lrint(x), (int32_t)lrint(y)};
        low = (struct point){point.x < low.x ? point.x : low.x, point.y < low.y ? point.y : low.y};
        high = (struct point){point.x > high.x ? point.x : high.x,
                              point.y > high.y ? point.y : high.y};
    }
    if (record->vertex_count == 0 || high.x - low.x > MOST_PIXELS * PIXEL ||
        high.y - low.y > MOST_PIXELS * PIXEL || !admit(specks, 1)) {
        return false;
    }
    fill(specks, mesh, points, low, high, color);
    return true;
}

/* ---- Drawing the layer ---- */

static void prepare(struct specks *specks) {
    specks->program = programs_link_specks();
    specks->failed = specks->program == 0;
    glGenVertexArrays(1, &specks->vertex_array);
    glGenTextures(1, &specks->texture);
}

void specks_flush(struct specks *specks) {
    if (specks->vertex_array == 0) {
        prepare(specks);
    }
    if (!specks->failed) {
        glBindTexture(GL_TEXTURE_2D, specks->texture);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RG32UI, specks->width, specks->height, 0, GL_RG_INTEGER,
                     GL_UNSIGNED_INT, specks->layer.items);
        glUseProgram(specks->program);
        glBindVertexArray(specks->vertex_array);
        glDepthFunc(specks->greater_wins ? GL_GREATER : GL_LESS);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    glDepthFunc(specks->greater_wins ? GL_GEQUAL : GL_LEQUAL);
    if (specks->flat) {
        glDisable(GL_DEPTH_TEST);
    }
    close_layer(specks);
}
