/* Finds a mesh's outlines again. Two triangles that face the same way and share a side have it in
 * opposite directions, and those cancel. What is left runs in closed loops. */
#include "player/export/svg/writer.h"

#include <stdlib.h>

struct side {
    uint32_t from, to;
};

struct sides {
    struct side *items;
    size_t count;
};

static uint64_t either_way(const struct side *side) {
    return side->from < side->to ? (uint64_t)side->from << 32 | side->to
                                 : (uint64_t)side->to << 32 | side->from;
}

static int by_ends(const void *left, const void *right) {
    return (either_way(left) > either_way(right)) - (either_way(left) < either_way(right));
}

static int by_start(const void *left, const void *right) {
    const struct side *a = left;
    const struct side *b = right;
    return a->from != b->from ? (a->from > b->from) - (a->from < b->from) : by_ends(a, b);
}

static double area_of(const struct fmt_float3 *positions, const uint32_t *corners) {
    vec3 first = vec3_from_floats(positions[corners[0]].v);
    return vec3_cross(vec3_sub(vec3_from_floats(positions[corners[1]].v), first),
                      vec3_sub(vec3_from_floats(positions[corners[2]].v), first))
        .z;
}

/* Anticlockwise as the file stores it, which for a mesh that deforms is a frame where it is large.
 */
static void add_triangle(const struct svg *svg, const struct shape_mesh *mesh,
                         const uint32_t *corners, struct sides *sides) {
    double area = area_of(svg->tables->vectors + mesh->record->positions, corners);
    bool is_clockwise =
        (area != 0 || mesh->deforms ? area : area_of(mesh->morph_positions, corners)) < 0;
    for (int i = 0; i < 3; i++) {
        uint32_t next = corners[(i + (is_clockwise ? 2 : 1)) % 3];
        sides->items[sides->count] = (struct side){corners[i], next};
        sides->count += corners[i] != next;
    }
}

static void cancel_opposites(struct sides *sides) {
    qsort(sides->items, sides->count, sizeof *sides->items, by_ends);
    size_t kept = 0;
    for (size_t i = 0; i < sides->count; i++) {
        struct side side = sides->items[i];
        if (kept > 0 && sides->items[kept - 1].from == side.to &&
            sides->items[kept - 1].to == side.from) {
            kept--;
        } else {
            sides->items[kept++] = side;
        }
    }
    sides->count = kept;
}

/* A side from that vertex that has not been taken, or NULL. */
static struct side *side_from(const struct sides *sides, uint32_t vertex) {
    size_t low = 0;
    for (size_t high = sides->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const struct side *side = &sides->items[middle];
        if (side->from < vertex || (side->from == vertex && side->to == FMT_NONE)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < sides->count && sides->items[low].from == vertex ? &sides->items[low] : NULL;
}

/* Joins sides end to end, and marks each as taken. `spare` is how many more steps will follow. */
static struct path chain(struct svg *svg, const struct sides *sides, size_t spare) {
    struct path path = {svg_allocate(svg, 3 * sides->count + spare, sizeof *path.steps), 0};
    qsort(sides->items, sides->count, sizeof *sides->items, by_start);
    for (size_t i = 0; i < sides->count; i++) {
        uint32_t start = sides->items[i].from;
        uint32_t at = start;
        if (sides->items[i].to == FMT_NONE) {
            continue;
        }
        for (struct side *side = &sides->items[i]; side != NULL;
             side = at == start ? NULL : side_from(sides, at)) {
            path.steps[path.count++] = at;
            at = side->to;
            side->to = FMT_NONE;
        }
        if (at != start) {
            path.steps[path.count++] = at;
        }
        path.steps[path.count++] = at == start ? PATH_CLOSES : PATH_ENDS;
    }
    return path;
}

struct path path_of_triangles(struct svg *svg, const struct shape_mesh *mesh, uint32_t first,
                              uint32_t count) {
    struct sides sides = {svg_allocate(svg, 3 * (size_t)count, sizeof *sides.items), 0};
    for (size_t i = first; i < (size_t)first + count; i++) {
        add_triangle(svg, mesh, mesh->indices + 3 * i, &sides);
    }
    cancel_opposites(&sides);
    return chain(svg, &sides, 0);
}

struct path path_of_lines(struct svg *svg, const struct shape_mesh *mesh, bool with_faces) {
    const struct fmt_mesh *record = mesh->record;
    size_t corners = 3 * (size_t)record->triangle_count;
    struct sides sides = {
        svg_allocate(svg, (with_faces ? corners : 0) + record->line_count, sizeof *sides.items), 0};
    for (size_t i = 0; with_faces && i < corners; i++) {
        if ((mesh->faces[i / 3] >> i % 3 & 1) != 0) {
            sides.items[sides.count++] =
                (struct side){mesh->indices[i], mesh->indices[i % 3 == 2 ? i - 2 : i + 1]};
        }
    }
    const uint32_t *at = mesh->indices + corners;
    for (uint32_t i = 0; i < record->line_count; i++, at += 2) {
        sides.items[sides.count++] = (struct side){at[0], at[1]};
    }
    struct path path = chain(svg, &sides, 2 * (size_t)record->point_count);
    for (uint32_t i = 0; i < record->point_count; i++) {
        path.steps[path.count++] = at[i];
        path.steps[path.count++] = PATH_CLOSES;
    }
    return path;
}
