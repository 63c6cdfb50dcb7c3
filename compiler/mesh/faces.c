#include "compiler/mesh/faces.h"

#include "format/limits.h"

#include <string.h>

enum {
    FEW_CORNERS = 16 /* for which a face needs no memory from the heap */
};

/* A face thinner than this part of its length is a line, to the precision of its numbers. */
static const double THINNEST = 1e-12;

/* A normal of the plane that the corners span, or zero if they lie on one line: the longest spoke
 * from the first corner, crossed with the spoke that stands farthest from it. */
static inline vec3 plane_of(const vec3 *positions, const uint32_t *corners, size_t count) {
    vec3 origin = positions[corners[0]];
    vec3 longest = {0};
    double length = 0;
    for (size_t i = 1; i < count; i++) {
        vec3 spoke = vec3_sub(positions[corners[i]], origin);
        if (vec3_dot(spoke, spoke) > length) {
            longest = spoke;
            length = vec3_dot(spoke, spoke);
        }
    }
    vec3 normal = {0};
    double area = THINNEST * THINNEST * length * length;
    for (size_t i = 1; i < count; i++) {
        vec3 cross = vec3_cross(longest, vec3_sub(positions[corners[i]], origin));
        if (vec3_dot(cross, cross) > area) {
            normal = cross;
            area = vec3_dot(cross, cross);
        }
    }
    return normal;
}

/* Drops the coordinate along which the face looks largest. */
static void flatten(const vec3 *positions, const uint32_t *corners, size_t count, vec3 normal,
                    flat_corner *flat) {
    vec3 size = vec3_abs(normal);
    bool along_z = size.z >= size.x && size.z >= size.y;
    bool along_x = !along_z && size.x >= size.y;
    for (size_t i = 0; i < count; i++) {
        vec3 corner = positions[corners[i]];
        flat[i][0] = along_x ? corner.y : corner.x;
        flat[i][1] = along_z ? corner.y : corner.z;
        flat[i][2] = 0;
    }
}

/* Convex means that it only ever turns one way, never doubles back, and goes round once: so it
 * changes between rightward and leftward twice. */
static bool is_convex(flat_corner *corners, size_t count) {
    double last_x = 0;
    double last_y = 0;
    double heading = 0;
    bool turns[2] = {false, false};
    int reversals = 0;
    /* The first lap only finds the side that comes before the first. */
    for (size_t lap = 0; lap < 2; lap++) {
        reversals = 0;
        for (size_t i = 0, from = count - 1; i < count; from = i++) {
            double x = corners[i][0] - corners[from][0];
            double y = corners[i][1] - corners[from][1];
            double turn = last_x * y - last_y * x;
            bool doubles_back = turn == 0 && last_x * x + last_y * y < 0;
            turns[0] |= turn < 0 || doubles_back;
            turns[1] |= turn > 0 || doubles_back;
            reversals += x != 0 && (x < 0) != (heading < 0);
            heading = x != 0 ? x : heading;
            if (x != 0 || y != 0) {
                last_x = x;
                last_y = y;
            }
        }
    }
    return !(turns[0] && turns[1]) && reversals <= 2;
}

static bool cut_face(struct compilation *c, struct polygons *polygons, uint32_t face,
                     flat_corner *corners, uint32_t count, struct span span) {
    enum tessellation result = tessellate(&c->heap, polygons, face, corners, count);
    if (result == TOO_MANY_CROSSINGS) {
        diagnose(c, DIAG_LIMIT, span, "this face crosses itself more often than the limit of %d",
                 LIMIT_FACE_CROSSINGS);
    } else if (result == TOO_INTRICATE) {
        diagnose(
            c, DIAG_LIMIT, span,
            "this concave face of %u corners is past the limit of intricacy; split it into several",
            count);
    }
    return result == TESSELLATED;
}

void prepare_faces(struct compilation *c, struct polygons *polygons, struct span whole) {
    ARRAY(flat_corner) flat = {0};
    struct tally degenerate = {0};
    size_t triangles = 0;
    for (uint32_t face = 0; face < polygons->faces.count; face++) {
        uint32_t start = polygons_face_start(polygons, face);
        uint32_t count = polygons->faces.items[face].end - start;
        if (count == 0) {
            continue;
        }
        const uint32_t *corners = polygons->corners.items + start;
        vec3 normal = plane_of(polygons->positions.items, corners, count);
        triangles += count - 2;
        if (vec3_dot(normal, normal) == 0) {
            tally_add(&degenerate, polygons_face_span(polygons, face));
        } else if (count > 3) {
            HEAP_RESERVE(&c->heap, &flat, count);
            flatten(polygons->positions.items, corners, count, normal, flat.items);
            if (!is_convex(flat.items, count)) {
                cut_face(c, polygons, face, flat.items, count, polygons_face_span(polygons, face));
            }
        }
    }
    HEAP_DISCARD(&flat);
    diagnose_tally(c, DIAG_DEGENERATE_FACE, &degenerate,
                   "this face has no area: its corners lie on one line");
    if (triangles > LIMIT_MESH_ITEMS) {
        diagnose(c, DIAG_LIMIT, whole, "this shape has %zu triangles; the limit is %d", triangles,
                 LIMIT_MESH_ITEMS);
    }
}

/* ---- Faces that go straight into a mesh ---- */

static void add_triangle(struct heap *heap, struct mesh *mesh, const uint32_t vertices[3],
                         uint32_t face, uint32_t outline) {
    memcpy(HEAP_EXTEND(heap, &mesh->triangles, 3), vertices, 3 * sizeof *vertices);
    HEAP_PUSH(heap, &mesh->faces, face << FMT_FACE_SHIFT | outline);
}

static void add_fan(struct heap *heap, struct mesh *mesh, const uint32_t *vertices, uint32_t count,
                    uint32_t face) {
    for (uint32_t i = 2; i < count; i++) {
        add_triangle(heap, mesh, (uint32_t[]){vertices[0], vertices[i - 1], vertices[i]}, face,
                     polygon_fan_outline(i, count));
    }
}

/* Adds an item to an attribute, unless the mesh lacks it. */
#define BLEND_ANY(heap, array, crossing)                                            \
    do {                                                                            \
        if ((array)->count > 0) {                                                   \
            HEAP_RESERVE(heap, array, 1);                                           \
            polygon_blend(crossing, (float *)(array)->items,                        \
                          HEAP_ITEM_SIZE(array) / sizeof(float), (array)->count++); \
        }                                                                           \
    } while (0)

static void add_crossing(struct heap *heap, struct mesh *mesh,
                         const struct polygon_crossing *crossing) {
    BLEND_ANY(heap, &mesh->positions, crossing);
    BLEND_ANY(heap, &mesh->normals, crossing);
    BLEND_ANY(heap, &mesh->colors, crossing);
    BLEND_ANY(heap, &mesh->uvs, crossing);
    BLEND_ANY(heap, &mesh->alphas, crossing);
}

static void add_pieces(struct heap *heap, struct mesh *mesh, const uint32_t *vertices,
                       uint32_t count, uint32_t face, const struct polygons *cut) {
    index_list all = {0};
    memcpy(HEAP_EXTEND(heap, &all, count), vertices, count * sizeof *vertices);
    for (size_t i = 0; i < cut->crossings.count; i++) {
        struct polygon_crossing crossing = cut->crossings.items[i];
        for (int k = 0; k < 4; k++) {
            crossing.corners[k] = all.items[crossing.corners[k]];
        }
        HEAP_PUSH(heap, &all, (uint32_t)mesh->positions.count);
        add_crossing(heap, mesh, &crossing);
    }
    for (size_t i = 0; i < cut->pieces.count; i++) {
        const uint32_t *corners = cut->pieces.items[i].corners;
        add_triangle(
            heap, mesh,
            (uint32_t[]){all.items[corners[0]], all.items[corners[1]], all.items[corners[2]]}, face,
            cut->pieces.items[i].outline);
    }
    HEAP_DISCARD(&all);
}

/* Flattens a face of a mesh, and gives whether a fan will do for it. */
static bool suits_fan(struct heap *heap, const struct mesh *mesh, const uint32_t *vertices,
                      uint32_t count, flat_corner *flat) {
    vec3 few_positions[FEW_CORNERS];
    uint32_t few_corners[FEW_CORNERS];
    bool is_few = count <= FEW_CORNERS;
    vec3 *positions = is_few ? few_positions : heap_resize(heap, NULL, count, sizeof *positions);
    uint32_t *corners = is_few ? few_corners : heap_resize(heap, NULL, count, sizeof *corners);
    for (uint32_t i = 0; i < count; i++) {
        positions[i] = vec3_from_floats(mesh->positions.items[vertices[i]].v);
        corners[i] = i;
    }
    vec3 normal = plane_of(positions, corners, count);
    flatten(positions, corners, count, normal, flat);
    if (!is_few) {
        heap_free(positions);
        heap_free(corners);
    }
    return vec3_dot(normal, normal) == 0 || is_convex(flat, count);
}

bool mesh_add_face(struct compilation *c, struct mesh *mesh, const uint32_t *vertices,
                   uint32_t count, uint32_t face, struct span span) {
    if (!polygons_allow_corners(c, count, span)) {
        return false;
    }
    flat_corner few[FEW_CORNERS];
    flat_corner *flat =
        count <= FEW_CORNERS ? few : heap_resize(&c->heap, NULL, count, sizeof *flat);
    bool sound = true;
    if (count <= 3 || suits_fan(&c->heap, mesh, vertices, count, flat)) {
        add_fan(&c->heap, mesh, vertices, count, face);
    } else {
        struct polygons cut = {0};
        sound = cut_face(c, &cut, face, flat, count, span);
        if (sound) {
            add_pieces(&c->heap, mesh, vertices, count, face, &cut);
        }
        polygons_discard(&cut);
    }
    if (count > FEW_CORNERS) {
        heap_free(flat);
    }
    return sound;
}
