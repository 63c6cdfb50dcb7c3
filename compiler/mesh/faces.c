#include "compiler/mesh/faces.h"

#include "format/limits.h"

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

static void cut_face(struct compilation *c, struct polygons *polygons, uint32_t face,
                     flat_corner *corners, uint32_t count) {
    enum tessellation result = tessellate(&c->heap, polygons, face, corners, count);
    struct span span = polygons_face_span(polygons, face);
    if (result == TOO_MANY_CROSSINGS) {
        diagnose(c, DIAG_LIMIT, span, "this face crosses itself more often than the limit of %d",
                 LIMIT_FACE_CROSSINGS);
    } else if (result == TOO_INTRICATE) {
        diagnose(
            c, DIAG_LIMIT, span,
            "this concave face of %u corners is past the limit of intricacy; split it into several",
            count);
    }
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
                cut_face(c, polygons, face, flat.items, count);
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
