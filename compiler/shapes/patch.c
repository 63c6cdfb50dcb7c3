/* A grid of cells, shaded as one smooth surface, also across a seam or a pole. */
#include "compiler/shapes/parts.h"

enum {
    LEVEL_BITS = 2,  /* each coarser level keeps every fourth row and column */
    FEWEST_CELLS = 4 /* along the shorter side of the coarsest */
};

/* A coarser level is drawn only while its cells span a few pixels, so that no ripple or colour is
 * seen to go. */
static const double CELL_DEVIATION = 0.125;

/* Vertices meet if they are this near, as a share of the cells round them. */
static const double SEAM_GAP = 1e-2;

struct grid {
    const struct patch *patch;
    uint32_t stride;
    uint32_t cells[2];
    int samples; /* that are worth looking at */
};

/* The patch's own vertex. A last cell may be narrower than the others. */
static size_t source_of(const struct grid *grid, uint32_t i, uint32_t j, struct fmt_float2 *uv) {
    const uint32_t *cells = grid->patch->cells;
    uint32_t column = i == grid->cells[0] ? cells[0] : i * grid->stride;
    uint32_t row = j == grid->cells[1] ? cells[1] : j * grid->stride;
    *uv = (struct fmt_float2){{(float)column / (float)cells[0], (float)row / (float)cells[1]}};
    return (size_t)row * (cells[0] + 1) + column;
}

static double distance(const struct shape_builder *b, const struct surface *s, int sample,
                       uint32_t from, uint32_t to) {
    return vec3_length(
        vec3_sub(sample_vector(&b->samples, sample, s->vertices.items[from].position),
                 sample_vector(&b->samples, sample, s->vertices.items[to].position)));
}

/* Adds the cells, and gives their longest diagonal. The finest level has no use for that. */
static double add_cells(struct shape_builder *b, const struct grid *grid, struct surface *s) {
    uint32_t width = grid->cells[0] + 1;
    double longest = 0;
    for (uint32_t j = 0; j < grid->cells[1]; j++) {
        for (uint32_t at = j * width; at < j * width + grid->cells[0]; at++) {
            surface_add_quad(b, s, (uint32_t[]){at, at + 1, at + width + 1, at + width});
            for (int sample = 0; grid->stride > 1 && sample < grid->samples; sample++) {
                longest = fmax(longest, fmax(distance(b, s, sample, at, at + width + 1),
                                             distance(b, s, sample, at + 1, at + width)));
            }
        }
    }
    return longest;
}

/* `inward` is the vertex's diagonal neighbour. */
static bool meet(const struct shape_builder *b, const struct grid *grid, const struct surface *s,
                 uint32_t vertex, uint32_t inward, uint32_t other) {
    bool always = true;
    for (int sample = 0; sample < grid->samples; sample++) {
        always &= !(distance(b, s, sample, vertex, other) >
                    SEAM_GAP * distance(b, s, sample, vertex, inward));
    }
    return always;
}

/* A vertex on an edge may meet its like on the opposite edge, or its neighbour at a pole. */
static uint32_t weld_of(const struct shape_builder *b, const struct grid *grid,
                        const struct surface *s, uint32_t i, uint32_t j) {
    uint32_t width = grid->cells[0] + 1;
    uint32_t vertex = j * width + i;
    uint32_t inward = (j == 0 ? 1 : j - 1) * width + (i == 0 ? 1 : i - 1);
    bool ends_row = i == grid->cells[0];
    bool ends_column = j == grid->cells[1];
    const uint32_t others[] = {i > 0 && (j == 0 || ends_column) ? vertex - 1 : vertex,
                               j > 0 && (i == 0 || ends_row) ? vertex - width : vertex,
                               ends_row ? vertex - i : vertex, ends_column ? i : vertex};
    for (size_t k = 0; k < COUNT_OF(others); k++) {
        if (others[k] != vertex && meet(b, grid, s, vertex, inward, others[k])) {
            return others[k];
        }
    }
    return vertex;
}

static void add_vertices(struct shape_builder *b, struct grid *grid, struct surface *s) {
    const struct patch *patch = grid->patch;
    for (uint32_t j = 0; j <= grid->cells[1]; j++) {
        for (uint32_t i = 0; i <= grid->cells[0]; i++) {
            struct surface_vertex vertex = {0};
            size_t source = source_of(grid, i, j, &vertex.uv);
            vertex.position = patch->positions[source];
            vertex.color = patch->colors == NULL ? vertex.color : patch->colors[source];
            surface_add_vertex(b, s, vertex);
            grid->samples = vector_moves(vertex.position) ? SAMPLE_COUNT : grid->samples;
        }
    }
    s->has_colors = patch->colors != NULL;
}

static void tessellate_patch(struct shape_builder *b, const struct recipe *recipe, int level,
                             struct surface *s) {
    struct grid grid = {recipe->context, 1U << LEVEL_BITS * (recipe->levels - 1 - level),
                        .samples = 1};
    for (int axis = 0; axis < 2; axis++) {
        grid.cells[axis] = (grid.patch->cells[axis] + grid.stride - 1) / grid.stride;
    }
    add_vertices(b, &grid, s);
    if (grid.samples > 1) {
        samples_update(b->heap, &b->samples, b->graph);
    }
    s->deviation = (struct deviation){{1, 1, 1}, .length = CELL_DEVIATION * add_cells(b, &grid, s)};
    for (uint32_t j = 0; j <= grid.cells[1]; j++) {
        for (uint32_t i = 0; i <= grid.cells[0]; i++) {
            HEAP_PUSH(b->heap, &s->welds, weld_of(b, &grid, s, i, j));
        }
    }
}

void shape_patch(struct shape_builder *b, const struct patch *patch) {
    struct patch copy = *patch;
    struct recipe recipe = {.context = &copy, .levels = 1, tessellate_patch};
    uint32_t fewer = patch->cells[0] < patch->cells[1] ? patch->cells[0] : patch->cells[1];
    while (fewer >> LEVEL_BITS * recipe.levels >= FEWEST_CELLS) {
        recipe.levels++;
    }
    shape_add_part(b, geometry_for(b, &recipe), affine_scaling(NUMBER(1), NUMBER(1), NUMBER(1)));
}
