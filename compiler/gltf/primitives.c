#include "compiler/gltf/primitives.h"

#include <string.h>

enum {
    WHOLE_OUTLINE = (1 << FMT_FACE_SHIFT) - 1
};

/* ---- Opening ---- */

const struct gltf_accessor *gltf_attribute(struct gltf *g, const struct gltf_primitive *primitive,
                                           struct gltf_place place, uint32_t narrowest,
                                           uint32_t widest) {
    const struct gltf_accessor *accessor = gltf_accessor(g, place, narrowest, widest);
    if (accessor != NULL && accessor->count < primitive->positions->count) {
        gltf_refuse(g, place, "has %u elements, but POSITION has %u", accessor->count,
                    primitive->positions->count);
    }
    return accessor;
}

static uint32_t corners_per_item(enum gltf_mode mode) {
    return mode == GLTF_POINTS ? 1 : mode < GLTF_TRIANGLES ? 2 : 3;
}

static bool is_list(enum gltf_mode mode) {
    return mode == GLTF_POINTS || mode == GLTF_LINES || mode == GLTF_TRIANGLES;
}

static uint32_t count_items(enum gltf_mode mode, uint32_t corners) {
    uint32_t each = corners_per_item(mode);
    return is_list(mode) || corners < each ? corners / each
           : mode == GLTF_LINE_LOOP        ? corners
                                           : corners - each + 1;
}

bool gltf_has_spare_corners(const struct gltf_primitive *primitive) {
    uint32_t each = corners_per_item(primitive->mode);
    return primitive->corner_count % each != 0 &&
           (is_list(primitive->mode) || primitive->corner_count < each);
}

bool gltf_open_primitive(struct gltf *g, const json_t *object, struct gltf_pose pose,
                         struct gltf_primitive *primitive) {
    struct gltf_primitive *p = primitive;
    const json_t *attributes = gltf_object(g, gltf_required(g, gltf_member(object, "attributes")));
    uint32_t mode = gltf_whole(g, gltf_member(object, "mode"), GLTF_TRIANGLES);
    if (mode > GLTF_TRIANGLE_FAN) {
        gltf_refuse(g, gltf_member(object, "mode"), "is %u, but modes run from 0 to %d", mode,
                    GLTF_TRIANGLE_FAN);
    }
    *p = (struct gltf_primitive){object, attributes, .mode = (enum gltf_mode)mode,
                                 .positions =
                                     gltf_accessor(g, gltf_member(attributes, "POSITION"), 3, 3)};
    if (p->positions == NULL) {
        return false;
    }
    p->indices = gltf_accessor(g, gltf_member(object, "indices"), 1, 1);
    gltf_require_integers(g, gltf_member(object, "indices"), p->indices);
    p->corner_count = (p->indices != NULL ? p->indices : p->positions)->count;
    p->item_count = count_items(p->mode, p->corner_count);
    if (p->item_count == 0) {
        return false;
    }
    p->material = gltf_material(g, gltf_member(object, "material"));
    p->colors = gltf_attribute(g, p, gltf_member(attributes, "COLOR_0"), 3, 4);
    if (p->mode >= GLTF_TRIANGLES) {
        const char *uv_key = heap_format(g->heap, "TEXCOORD_%u", p->material->uv_set);
        p->normals = gltf_attribute(g, p, gltf_member(attributes, "NORMAL"), 3, 3);
        p->uvs = gltf_attribute(g, p, gltf_member(attributes, uv_key), 2, 2);
    }
    gltf_open_pose(g, pose, p);
    gltf_spend(g, p->item_count * (1 + p->targets.count + p->influences.count));
    return true;
}

/* ---- Indices ---- */

/* Primitives often share their attributes, and each uses a few of the vertices. This selects those,
 * and renumbers the corners to suit, in a time that does not depend on the rest. */
static struct gltf_selection select_vertices(struct gltf *g, const struct gltf_primitive *p,
                                             uint32_t *corners, size_t count) {
    size_t total = p->positions->count;
    if (g->renumbering.count < total) {
        size_t more = total - g->renumbering.count;
        memset(HEAP_EXTEND(g->heap, &g->renumbering, more), 0xFF, more * sizeof(uint32_t));
    }
    uint32_t *number_of = g->renumbering.items;
    uint32_t *used = heap_resize(g->heap, NULL, count < total ? count : total, sizeof *used);
    uint32_t used_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (corners[i] >= total) {
            gltf_refuse(g, gltf_member(p->object, "indices"),
                        "names vertex %u, but POSITION has %zu", corners[i], total);
        }
        if (number_of[corners[i]] == FMT_NONE) {
            number_of[corners[i]] = used_count;
            used[used_count++] = corners[i];
        }
    }
    for (size_t i = 0; used_count < total && i < count; i++) {
        corners[i] = number_of[corners[i]];
    }
    for (size_t i = 0; i < used_count; i++) {
        number_of[used[i]] = FMT_NONE;
    }
    if (used_count == total) {
        heap_free(used);
        used = NULL;
    }
    return (struct gltf_selection){used, used_count};
}

/* Which of the file's corners is corner k of an item of a strip, a loop or a fan. */
static size_t corner_of(const struct gltf_primitive *p, size_t item, size_t k) {
    switch (p->mode) {
    case GLTF_TRIANGLE_FAN:
        return k == 2 ? 0 : item + 1 + k;
    case GLTF_TRIANGLE_STRIP:
        return item + (item % 2 == 1 && k > 0 ? 3 - k : k); /* so that all face one way */
    default:
        return item + k < p->corner_count ? item + k : 0;
    }
}

static struct gltf_selection add_items(struct gltf *g, const struct gltf_primitive *p,
                                       struct mesh *mesh) {
    struct heap *heap = &g->c->heap;
    size_t each = corners_per_item(p->mode);
    size_t count = is_list(p->mode) ? p->item_count * each : p->corner_count;
    index_list corners = {.items = heap_resize(heap, NULL, p->corner_count, sizeof(uint32_t)),
                          .count = count,
                          .capacity = p->corner_count};
    struct gltf_selection vertices = {NULL, count};
    if (p->indices != NULL) {
        gltf_read_indices(p->indices, corners.items);
        vertices = select_vertices(g, p, corners.items, count);
    }
    for (uint32_t i = 0; p->indices == NULL && i < count; i++) {
        corners.items[i] = i;
    }
    index_list *items = each == 1 ? &mesh->points : each == 2 ? &mesh->lines : &mesh->triangles;
    if (is_list(p->mode)) {
        *items = corners;
        return vertices;
    }
    uint32_t *to = HEAP_EXTEND(heap, items, p->item_count * each);
    for (size_t item = 0; item < p->item_count; item++) {
        for (size_t k = 0; k < each; k++) {
            *to++ = corners.items[corner_of(p, item, k)];
        }
    }
    HEAP_DISCARD(&corners);
    return vertices;
}

/* ---- Attributes ---- */

static void check_positions(struct gltf *g, const struct gltf_primitive *p,
                            struct gltf_selection vertices, const struct mesh *mesh) {
    for (size_t i = 0; i < vertices.count; i++) {
        const float *v = mesh->positions.items[i].v;
        if (!polygons_can_hold(v[0]) || !polygons_can_hold(v[1]) || !polygons_can_hold(v[2])) {
            gltf_refuse(g, gltf_member(p->attributes, "POSITION"),
                        "puts vertex %zu at %g %g %g, but a mesh's numbers are finite and reach %g",
                        vertices.list == NULL ? i : vertices.list[i], v[0], v[1], v[2],
                        LIMIT_COORDINATE);
        }
    }
}

/* One that is not finite becomes zero, which stands for the face's own. */
static void mend_normals(struct mesh *mesh) {
    for (size_t i = 0; i < mesh->normals.count; i++) {
        vec3 normal = vec3_from_floats(mesh->normals.items[i].v);
        if (!(fabs(vec3_dot(normal, normal) - 1) < 1e-4)) {
            normal = vec3_is_finite(normal) ? vec3_unit(normal) : (vec3){0};
            mesh->normals.items[i] =
                (struct fmt_float3){{(float)normal.x, (float)normal.y, (float)normal.z}};
        }
    }
}

static void add_uvs(struct heap *heap, const struct gltf_primitive *p,
                    struct gltf_selection vertices, struct mesh *mesh) {
    struct fmt_float2 *uvs = HEAP_EXTEND(heap, &mesh->uvs, vertices.count);
    gltf_read_floats(p->uvs, vertices, 0, 2, uvs);
    for (size_t i = 0; i < vertices.count; i++) {
        struct fmt_float2 given = uvs[i];
        for (size_t k = 0; k < 2; k++) {
            const double *row = p->material->uv_rows[k];
            double value = row[0] * given.v[0] + row[1] * given.v[1] + row[2];
            uvs[i].v[k] = polygons_can_hold(value) ? (float)value : 0;
        }
    }
}

static void add_colors(struct heap *heap, const struct gltf_primitive *p,
                       struct gltf_selection vertices, struct mesh *mesh) {
    struct fmt_float3 *colors = HEAP_EXTEND(heap, &mesh->colors, vertices.count);
    gltf_read_floats(p->colors, vertices, 0, 3, colors);
    for (size_t i = 0; i < vertices.count; i++) {
        for (size_t k = 0; k < 3; k++) {
            colors[i].v[k] = (float)gltf_srgb_of(colors[i].v[k]);
        }
    }
    if (p->colors->width == 4 && p->material->uses_alpha) {
        float *alphas = HEAP_EXTEND(heap, &mesh->alphas, vertices.count);
        gltf_read_floats(p->colors, vertices, 3, 1, alphas);
        for (size_t i = 0; i < vertices.count; i++) {
            alphas[i] = (float)clamp_to(alphas[i], 0, 1);
        }
    }
}

void gltf_build_primitive(struct gltf *g, const struct gltf_primitive *primitive,
                          struct mesh *mesh) {
    const struct gltf_primitive *p = primitive;
    struct heap *heap = &g->c->heap;
    struct gltf_selection vertices = add_items(g, p, mesh);
    if (p->mode >= GLTF_TRIANGLES) {
        uint32_t *faces = HEAP_EXTEND(heap, &mesh->faces, p->item_count);
        for (uint32_t i = 0; i < p->item_count; i++) {
            faces[i] = (p->first_face + i) << FMT_FACE_SHIFT | WHOLE_OUTLINE;
        }
    }
    gltf_read_floats(p->positions, vertices, 0, 3,
                     HEAP_EXTEND(heap, &mesh->positions, vertices.count));
    if (p->normals != NULL) {
        gltf_read_floats(p->normals, vertices, 0, 3,
                         HEAP_EXTEND(heap, &mesh->normals, vertices.count));
    }
    gltf_apply_pose(g, p, vertices, mesh);
    check_positions(g, p, vertices, mesh);
    mend_normals(mesh);
    if (p->uvs != NULL) {
        add_uvs(heap, p, vertices, mesh);
    }
    if (p->colors != NULL) {
        add_colors(heap, p, vertices, mesh);
    }
    heap_free((void *)vertices.list);
}
