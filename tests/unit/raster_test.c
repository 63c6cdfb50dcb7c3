/* The rasteriser's scan conversion and blending, against whole-number arithmetic; and its quick
 * walk, against the general one. */
#include "player/render/raster/kernels.h"
#include "player/render/raster/rasteriser.h"
#include "player/render/raster/runs.h"
#include "runtime/math/cpu.h"
#include "tests/support/check.h"
#include "tests/support/fixture.h"
#include "tests/support/random.h"

enum {
    WIDTH = 21,
    HEIGHT = 13,
    ROUNDS = 150,
    MOST_CORNERS = 9
};

static const uint32_t BLACK = 0xFF000000;
static const uint32_t WHITE = 0xFFFFFFFF;

/* Runs a check with each form of the kernels, each count of samples, and tiles near and far. */
static void on_every_canvas(void (*check)(struct canvas *canvas, struct random *random)) {
    const struct kernels *forms[] = {&kernels_plain,
                                     cpu_has_avx2() ? &kernels_avx2 : &kernels_plain};
    struct random random = random_seeded(1);
    for (size_t form = 0; form < COUNT_OF(forms); form++) {
        for (int bits = 0; 1 << bits <= FMT_MAX_SAMPLES; bits += bits == 0 ? 2 : 1) {
            struct canvas canvas;
            assert_true(canvas_init(&canvas, forms[form], bits, WIDTH, HEIGHT));
            for (int round = 0; round < ROUNDS >> bits / 2; round++) {
                int corner = round % 2 * (LIMIT_PICTURE_SIDE - WIDTH);
                canvas_clear(&canvas, (struct region){corner, corner, WIDTH, HEIGHT}, BLACK);
                check(&canvas, &random);
            }
            canvas_free(&canvas);
        }
    }
}

/* Their size is anything from a pixel to the guard band's. Half lie on a grid that has samples on
 * it, so that edges run through those. */
static void scatter(const struct canvas *canvas, struct random *random, struct point *points,
                    size_t count) {
    double reach = PIXEL * exp2(random_between(random, 0, random_one_in(random, 4) ? 14 : 4));
    double grid = random_one_in(random, 2) ? 1 : canvas_pitch(canvas) / 2.0;
    double x = PIXEL * (canvas->left + random_between(random, 0, WIDTH));
    double y = PIXEL * (canvas->bottom + random_between(random, 0, HEIGHT));
    for (size_t i = 0; i < count; i++) {
        points[i].x = (float)(grid * round((x + random_between(random, -reach, reach)) / grid));
        points[i].y = (float)(grid * round((y + random_between(random, -reach, reach)) / grid));
    }
}

/* Counts the edges that a sample is on or right of, from their bottom up to just below their top.
 */
static int winding_at(const struct point *corners, size_t count, int64_t x, int64_t y) {
    int winding = 0;
    for (size_t i = 0; i < count; i++) {
        struct point from = corners[i];
        struct point to = corners[(i + 1) % count];
        int64_t side = (x - (int64_t)from.x) * ((int64_t)to.y - (int64_t)from.y) -
                       (y - (int64_t)from.y) * ((int64_t)to.x - (int64_t)from.x);
        winding += (int64_t)from.y <= y && y < (int64_t)to.y && side >= 0;
        winding -= (int64_t)to.y <= y && y < (int64_t)from.y && side <= 0;
    }
    return winding;
}

static uint32_t sample_at(const struct canvas *canvas, int scanline, int x) {
    return canvas->picture[(size_t)scanline * canvas->stride + (size_t)x];
}

static void assert_filled(const struct canvas *canvas, const struct point *corners, size_t count) {
    for (int scanline = 0; scanline < canvas->scanlines; scanline++) {
        for (int x = 0; x < WIDTH; x++) {
            int winding =
                winding_at(corners, count,
                           (canvas->left + x) * PIXEL + (int)canvas_offset_of(canvas, scanline),
                           canvas_height_of(canvas, scanline));
            CHECK(sample_at(canvas, scanline, x) == (winding != 0 ? WHITE : BLACK),
                  "sample %d of scanline %d, with %d bits", x, scanline, canvas->sample_bits);
        }
    }
}

static void check_triangle(struct canvas *canvas, struct random *random) {
    struct point corners[3];
    scatter(canvas, random, corners, COUNT_OF(corners));
    canvas_fill_convex(canvas, corners, COUNT_OF(corners), &(struct paint){.color = WHITE});
    assert_filled(canvas, corners, COUNT_OF(corners));
}

static void a_triangle_covers_exactly_the_samples_within_it(void **state) {
    (void)state;
    on_every_canvas(check_triangle);
}

static void check_path(struct canvas *canvas, struct random *random) {
    struct point corners[MOST_CORNERS];
    scatter(canvas, random, corners, MOST_CORNERS);
    for (size_t i = 0; i < MOST_CORNERS; i++) {
        canvas_add_edge(canvas, corners[i], corners[(i + 1) % MOST_CORNERS]);
    }
    canvas_fill_path(canvas, WHITE);
    assert_filled(canvas, corners, MOST_CORNERS);
}

static void a_path_covers_exactly_the_samples_that_it_winds_round(void **state) {
    (void)state;
    on_every_canvas(check_path);
}

static void check_offsets(struct canvas *canvas, struct random *random) {
    (void)random;
    uint64_t columns = 0;
    for (int scanline = 0; scanline < 1 << canvas->sample_bits; scanline++) {
        int offset = (int)canvas_offset_of(canvas, scanline);
        assert_int_equal(offset % canvas_pitch(canvas), canvas_pitch(canvas) / 2);
        columns |= UINT64_C(1) << offset / canvas_pitch(canvas);
    }
    assert_int_equal(__builtin_popcountll(columns), 1 << canvas->sample_bits);
}

static void each_sample_has_a_column_of_its_own(void **state) {
    (void)state;
    on_every_canvas(check_offsets);
}

/* Directly, or with an opaque colour through the layer. */
static void check_blend(struct canvas *canvas, struct random *random) {
    uint32_t below = (uint32_t)random_below(random, 1 << 24) | BLACK;
    uint32_t top = (uint32_t)random_below(random, 1 << 24);
    uint32_t alpha = (uint32_t)random_below(random, OPAQUE);
    canvas_fill_pixel(canvas, canvas->left + 1, canvas->bottom, below);
    if (random_one_in(random, 2)) {
        canvas_fill_pixel(canvas, canvas->left + 1, canvas->bottom, top | alpha << 24);
    } else {
        canvas_open_layer(canvas);
        canvas_fill_pixel(canvas, canvas->left + 1, canvas->bottom, WHITE);
        canvas_fill_pixel(canvas, canvas->left + 1, canvas->bottom, top | BLACK);
        canvas_close_layer(canvas, alpha / (double)OPAQUE);
    }
    uint32_t expected = BLACK;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        uint32_t sum = (top >> shift & 255) * alpha + (below >> shift & 255) * (OPAQUE - alpha);
        expected |= (uint32_t)lround(sum / (double)OPAQUE) << shift;
    }
    assert_int_equal(sample_at(canvas, 0, 1), expected);
    assert_int_equal(sample_at(canvas, 0, 0), BLACK);
    assert_int_equal(sample_at(canvas, 0, 2), BLACK);
}

static void blending_rounds_to_the_nearest(void **state) {
    (void)state;
    on_every_canvas(check_blend);
}

/* ---- Whole pictures ---- */

enum {
    SIDE = 120
};

static void render(scene_view *view, size_t highlight_count, uint32_t pixels[SIDE * SIDE]) {
    const struct render_options options = {.highlight_count = highlight_count};
    struct renderer *renderer = rasteriser_create(view->file, (struct raster_settings){4, 3});
    assert_int_equal(renderer->render(renderer, view, &options, pixels), SCENE_OK);
    renderer->destroy(renderer);
}

/* While anything is highlighted, the general walk takes the whole tree. So a leaf is picked, and
 * then leaves the picture. */
static void the_quick_walk_draws_what_the_general_one_does(void **state) {
    (void)state;
    static uint32_t quick[SIDE * SIDE];
    static uint32_t general[SIDE * SIDE];
    scene_view *view = fixture_view(
        "(Include ell \"ell.obj\")"
        "(G tree (params (n 12)) (I (Circle (radius 0.3)) (opacity {1 - (n == 9)/2}))"
        "  (If {n > 0} (I a tree (with (n {n - 1})) (S 0.6) (R {40 + t}) (T 0 1) (hsv {n/9} 1 1))"
        "              (I b tree (with (n {n - 1})) (S 0.7 -0.5) (R 130) (T 0 1))))"
        "(G gasket (params (n 7)) (If {n > 0}"
        "  (For k 0 3 (I gasket (with (n {n - 1})) (T {k == 1} {k == 2}) (S 0.5))) (Else (I ell))))"
        "(G top (I tree (S 9)) (I gasket (S 16) (T -20 -20)) (I (Text \"ab\" (size 9)) (T 9 -9))"
        "  (I ell (S 99) (R 10) (T 1e-3 119)) (I bait (Rect) (T {18 + 99 t} 18))) (Render top)",
        (scene_view_options){SIDE, SIDE, 0, false});
    size_t count = 0;
    assert_int_equal(scene_pick(view, SIDE - 6, 6, &count), SCENE_OK);
    render(view, 0, quick);
    render(view, 1, general);
    assert_int_not_equal(quick[(SIDE - 6) * SIDE + SIDE - 6],
                         general[(SIDE - 6) * SIDE + SIDE - 6]);
    for (int t = 1; t < 5; t++) {
        scene_evaluate(view, t);
        render(view, 0, quick);
        render(view, 1, general);
        assert_memory_equal(quick, general, sizeof quick);
    }
    fixture_close(view);
}

/* ---- Culling a mesh ---- */

/* Whether a corner of a triangle lies in a tile, when the mesh's frame is clip space. */
static bool has_corner_in(const struct shape_mesh *mesh, size_t triangle, struct region tile) {
    bool found = false;
    for (size_t i = 0; i < 3; i++) {
        vec3 corner = shape_vertex(mesh, mesh->indices[3 * triangle + i]);
        found |= region_contains(&tile, (int)floor((corner.x + 1) * SIDE / 2),
                                 (int)floor((corner.y + 1) * SIDE / 2));
    }
    return found;
}

/* Checks that the runs leave out nothing of the tile's, and counts their triangles. */
static size_t check_runs(const struct pose *pose, const struct shape_mesh *mesh,
                         struct region tile) {
    struct canvas canvas = {
        .left = tile.x, .bottom = tile.y, .width = tile.width, .height = tile.height};
    const struct viewport viewport = viewport_make(&canvas, SIDE, SIDE);
    const mat4 clip = mat4_identity();
    struct triangle_runs runs = runs_start(&viewport, pose, mesh, &clip);
    bool has_run = runs_next(&runs);
    size_t count = 0;
    for (size_t i = 0; i < mesh->record->triangle_count; i++) {
        has_run = has_run && (i < runs.end || runs_next(&runs));
        bool is_held = has_run && i >= runs.first;
        assert_true(is_held || !has_corner_in(mesh, i, tile));
        count += is_held;
    }
    return count;
}

static void a_tile_takes_its_own_part_of_a_morph_at_any_weight(void **state) {
    (void)state;
    const int side = 10;
    scene_view *view = fixture_view("(Include m \"hill.obj\" (morph \"dale.obj\" t)) (Render m)",
                                    (scene_view_options){SIDE, SIDE, 0, false});
    const struct fmt_tables *tables = view->tables;
    const struct fmt_node *root =
        &tables->nodes[tables->instances[fmt_root_instance(tables)].child];
    for (int quarters = -3; quarters <= 7; quarters++) {
        scene_evaluate(view, quarters / 4.0);
        const struct shape_mesh mesh = shape_mesh(&view->pose, root);
        for (int x = 0; x < SIDE; x += side) {
            for (int y = 0; y < SIDE; y += side) {
                size_t count = check_runs(&view->pose, &mesh, (struct region){x, y, side, side});
                assert_true(x > 0 || count < mesh.record->triangle_count);
            }
        }
    }
    fixture_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_triangle_covers_exactly_the_samples_within_it),
        cmocka_unit_test(a_path_covers_exactly_the_samples_that_it_winds_round),
        cmocka_unit_test(each_sample_has_a_column_of_its_own),
        cmocka_unit_test(blending_rounds_to_the_nearest),
        cmocka_unit_test(the_quick_walk_draws_what_the_general_one_does),
        cmocka_unit_test(a_tile_takes_its_own_part_of_a_morph_at_any_weight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
