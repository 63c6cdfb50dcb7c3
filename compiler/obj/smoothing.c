/* The faces of a smoothing group share one normal at each vertex: the mean of their own, weighted
 * by their angles there, so that it does not depend on how a surface is cut into faces. */
#include "compiler/obj/looks.h"

#include <string.h>

struct shared_normal {
    uint32_t position;
    uint32_t group;
    vec3 sum;
};

struct smoother {
    struct heap *heap;
    struct polygons *polygons;
    ARRAY(struct shared_normal) normals;
    struct index index;
    struct shared_normal wanted;
};

static bool is_wanted(const void *key, uint32_t item) {
    const struct smoother *s = key;
    return s->normals.items[item].position == s->wanted.position &&
           s->normals.items[item].group == s->wanted.group;
}

static uint32_t find_normal(struct smoother *s, uint32_t position, uint32_t group) {
    uint32_t fresh = (uint32_t)s->normals.count;
    s->wanted = (struct shared_normal){position, .group = group};
    uint32_t found = index_intern(s->heap, &s->index, index_hash(&position, sizeof position, group),
                                  is_wanted, s, fresh);
    if (found == fresh) {
        HEAP_PUSH(s->heap, &s->normals, s->wanted);
    }
    return found;
}

static vec3 spoke(const struct polygons *polygons, uint32_t from, uint32_t to) {
    const vec3 *positions = polygons->positions.items;
    return vec3_sub(positions[polygons->corners.items[to]],
                    positions[polygons->corners.items[from]]);
}

static void smooth_face(struct smoother *s, uint32_t start, uint32_t end, uint32_t group) {
    struct polygons *polygons = s->polygons;
    vec3 area = {0};
    for (uint32_t i = start + 2; i < end; i++) {
        area = vec3_add(area, vec3_cross(spoke(polygons, start, i - 1), spoke(polygons, start, i)));
    }
    vec3 normal = vec3_unit(area);
    for (uint32_t i = start; i < end; i++) {
        vec3 ahead = spoke(polygons, i, i + 1 == end ? start : i + 1);
        vec3 behind = spoke(polygons, i, i == start ? end - 1 : i - 1);
        double angle = atan2(vec3_dot(vec3_cross(ahead, behind), normal), vec3_dot(ahead, behind));
        uint32_t shared = find_normal(s, polygons->corners.items[i], group);
        vec3 *sum = &s->normals.items[shared].sum;
        *sum = vec3_add_scaled(*sum, angle < 0 ? angle + 2 * M_PI : angle, normal);
        polygons->corner_normals.items[i] = (uint32_t)polygons->normals.count + shared;
    }
}

void obj_smooth(struct heap *heap, const struct obj_looks *looks, struct polygons *polygons) {
    struct smoother s = {heap, .polygons = polygons};
    index_list *corner_normals = &polygons->corner_normals;
    for (size_t i = 0; i < looks->smoothings.count; i++) {
        const struct obj_smoothing *run = &looks->smoothings.items[i];
        size_t last = i + 1 < looks->smoothings.count ? run[1].first_face : polygons->faces.count;
        for (size_t face = run->first_face; run->group != 0 && face < last; face++) {
            uint32_t start = polygons_face_start(polygons, face);
            uint32_t end = polygons->faces.items[face].end;
            if (corner_normals->count == 0) {
                memset(HEAP_EXTEND(heap, corner_normals, polygons->corners.count), 0xFF,
                       polygons->corners.count * sizeof(uint32_t));
            }
            if (start < end && corner_normals->items[start] == FMT_NONE) {
                smooth_face(&s, start, end, run->group);
            }
        }
    }
    for (size_t i = 0; i < s.normals.count; i++) {
        vec3 unit = vec3_unit(s.normals.items[i].sum);
        HEAP_PUSH(heap, &polygons->normals,
                  (struct fmt_float3){{(float)unit.x, (float)unit.y, (float)unit.z}});
    }
    HEAP_DISCARD(&s.normals);
    index_discard(&s.index);
}
