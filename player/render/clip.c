/* Sutherland and Hodgman's algorithm, in homogeneous coordinates. */
#include "player/render/clip.h"

#include <string.h>

/* Negative outside the plane. */
static inline double clearance(vec4 point, unsigned plane) {
    double along = plane < 2 ? point.z : plane < 4 ? point.x : point.y;
    return CLIP_GUARD_BAND * point.w + (plane % 2 == 0 ? along : -along);
}

/* A bit for each plane that the point is not inside. */
static unsigned outcode(vec4 point) {
    unsigned code = 0;
#pragma GCC unroll 6
    for (unsigned plane = 0; plane < CLIP_PLANES; plane++) {
        code |= (unsigned)!(clearance(point, plane) >= 0) << plane;
    }
    return code;
}

/* Where an edge crosses a plane. Each end has its own share, rather than t and 1 − t, so that
 * neither is lost when one end is vastly farther than the other. */
static struct clip_vertex crossing(const struct clip_vertex *a, const struct clip_vertex *b,
                                   unsigned plane) {
    double from_a = clearance(a->position, plane);
    double from_b = clearance(b->position, plane);
    double share_a = from_b / (from_b - from_a);
    double share_b = from_a / (from_a - from_b);
    return (struct clip_vertex){
        vec4_add_scaled(vec4_scale(a->position, share_a), share_b, b->position),
        vec3_add_scaled(vec3_scale(a->weights, share_a), share_b, b->weights)};
}

static size_t cut_polygon(struct clip_vertex polygon[CLIP_MOST_VERTICES], size_t count,
                          unsigned plane) {
    struct clip_vertex kept[2 * CLIP_MOST_VERTICES];
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        const struct clip_vertex *next = &polygon[(i + 1) % count];
        bool inside = clearance(polygon[i].position, plane) >= 0;
        if (inside) {
            kept[kept_count++] = polygon[i];
        }
        if (inside != (clearance(next->position, plane) >= 0)) {
            kept[kept_count++] = crossing(&polygon[i], next, plane);
        }
    }
    /* Only a sliver that rounding has dented can gain more than one vertex from a plane. */
    kept_count = kept_count <= CLIP_MOST_VERTICES ? kept_count : 0;
    memcpy(polygon, kept, kept_count * sizeof *kept);
    return kept_count;
}

size_t clip_triangle(const vec4 corners[3], struct clip_vertex polygon[CLIP_MOST_VERTICES]) {
    const unsigned codes[] = {outcode(corners[0]), outcode(corners[1]), outcode(corners[2])};
    if ((codes[0] & codes[1] & codes[2]) != 0) {
        return 0;
    }
    size_t count = 3;
    for (size_t i = 0; i < count; i++) {
        polygon[i] = (struct clip_vertex){corners[i], {i == 0, i == 1, i == 2}};
    }
    for (unsigned plane = 0; plane < CLIP_PLANES; plane++) {
        if ((codes[0] | codes[1] | codes[2]) >> plane & 1) {
            count = cut_polygon(polygon, count, plane);
        }
    }
    return count;
}

bool clip_line(struct clip_vertex ends[2]) {
    for (unsigned plane = 0; plane < CLIP_PLANES; plane++) {
        const bool inside[] = {clearance(ends[0].position, plane) >= 0,
                               clearance(ends[1].position, plane) >= 0};
        if (inside[0] != inside[1]) {
            ends[inside[0] ? 1 : 0] = crossing(&ends[0], &ends[1], plane);
        } else if (!inside[0]) {
            return false;
        }
    }
    return true;
}
