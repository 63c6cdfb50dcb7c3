/* Polygons. One that moves is cut once, in a way that is right at the first frame. Several ways may
 * be, as when it grows from a point, and then the one that best suits later frames is taken. */
#include "compiler/shapes/figure.h"

/* A Polygon that takes this many steps is not cut in any further way. */
static const uint64_t MOST_CHOOSING_STEPS = 20000000;

struct candidate {
    struct figure figure;
    double area[SAMPLE_COUNT]; /* that its triangles cover, counting overlaps again */
};

static void measure(struct shape_builder *b, struct candidate *candidate) {
    const struct figure *figure = &candidate->figure;
    for (int sample = 0; sample < SAMPLE_COUNT; sample++) {
        for (size_t i = 0; i < figure->pieces.count; i++) {
            vec3 at[3];
            for (int k = 0; k < 3; k++) {
                at[k] = sample_vector(
                    &b->samples, sample,
                    figure->points.items[figure->pieces.items[i].corners[k]].position);
            }
            double area = fabs(vec3_cross(vec3_sub(at[1], at[0]), vec3_sub(at[2], at[0])).z) / 2;
            candidate->area[sample] += isfinite(area) ? area : 0;
        }
    }
}

/* Cuts the polygon of `positions` as the `guide` lies at a sample. */
static enum tessellation cut_at(struct shape_builder *b, const struct vector *positions,
                                const struct vector *guide, uint32_t count, int sample,
                                struct figure *figure) {
    flat_corner *corners = heap_filled(b->heap, count, sizeof *corners, 0);
    for (uint32_t i = 0; i < count; i++) {
        vec3 corner = sample_vector(&b->samples, sample, guide[i]);
        corners[i][0] = polygons_can_hold(corner.x) ? corner.x : 0;
        corners[i][1] = polygons_can_hold(corner.y) ? corner.y : 0;
        figure_add_point(b, figure, positions[i], VECTOR(0, 0, 0));
    }
    enum tessellation result =
        figure_fill_contours(b, figure, &(struct contours){corners, &count, 1, false});
    heap_free(corners);
    return result;
}

/* Each sample's own cut has its true area. */
static size_t choose(const struct candidate *candidates, size_t count) {
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        double error = 0;
        double total = 0;
        for (int sample = 0; sample < SAMPLE_COUNT; sample++) {
            error += fabs(candidates[i].area[sample] - candidates[sample].area[sample]);
            total += candidates[sample].area[sample];
        }
        double tolerance = 1e-6 * total;
        if (fabs(candidates[i].area[0] - candidates[0].area[0]) <= tolerance &&
            error < least - tolerance) {
            best = i;
            least = error;
        }
    }
    return best;
}

/* The last candidate is cut as if every corner were chosen. */
static enum tessellation cut_moving(struct shape_builder *b, struct polyline corners,
                                    const struct vector *positions, struct figure *figure) {
    struct candidate candidates[SAMPLE_COUNT + 1] = {0};
    struct vector *all = heap_resize(b->heap, NULL, corners.count, sizeof *all);
    for (size_t i = 0; i < corners.count; i++) {
        all[i] = corners.points[i].position;
    }
    enum tessellation first = TESSELLATED;
    uint64_t last_step = b->steps + MOST_CHOOSING_STEPS;
    int made = 0;
    for (; made <= SAMPLE_COUNT && first == TESSELLATED && b->steps < last_step; made++) {
        samples_update(b->heap, &b->samples, b->graph);
        enum tessellation result =
            cut_at(b, positions, made < SAMPLE_COUNT ? positions : all, (uint32_t)corners.count,
                   made % SAMPLE_COUNT, &candidates[made].figure);
        first = made == 0 ? result : first;
        samples_update(b->heap, &b->samples, b->graph);
        measure(b, &candidates[made]);
    }
    size_t best = made > SAMPLE_COUNT ? choose(candidates, COUNT_OF(candidates)) : 0;
    *figure = candidates[best].figure;
    if (figure->pieces.count == 0) { /* it may have an area at other frames */
        figure->points.count = corners.count;
        figure_fill_convex(b, figure);
    }
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        if (i != best) {
            HEAP_DISCARD(&candidates[i].figure.points);
            HEAP_DISCARD(&candidates[i].figure.pieces);
        }
    }
    heap_free(all);
    return first;
}

enum tessellation shape_polygon(struct shape_builder *b, struct polyline corners) {
    struct vector *positions = heap_resize(b->heap, NULL, corners.count, sizeof *positions);
    union value is_shown = polyline_collapse(&b->a, corners, positions);
    bool moves = false;
    for (size_t i = 0; i < corners.count; i++) {
        moves |= vector_moves(positions[i]);
    }
    struct figure figure = {0};
    enum tessellation result =
        moves ? cut_moving(b, corners, positions, &figure)
              : cut_at(b, positions, positions, (uint32_t)corners.count, 0, &figure);
    heap_free(positions);
    struct surface s = {0};
    figure_finish(b, &figure, shape_is_extruded(b), &s);
    shape_add_chosen_part(b, is_shown, surface_finish(b, &s),
                          shape_flat_scaling(b, NUMBER(1), NUMBER(1)));
    return result;
}
