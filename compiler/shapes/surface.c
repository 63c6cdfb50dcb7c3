#include "compiler/shapes/surface.h"

#include "runtime/math/triangle.h"

/* Vertices that meet at a sharper fold than this keep their own normals. */
static const double CREASE_COSINE = 0.5;

uint32_t surface_add_vertex(struct shape_builder *b, struct surface *s,
                            struct surface_vertex vertex) {
    HEAP_PUSH(b->heap, &s->vertices, vertex);
    return (uint32_t)s->vertices.count - 1;
}

void surface_add_triangle(struct shape_builder *b, struct surface *s, uint32_t face,
                          struct polygon_piece piece) {
    for (int i = 0; i < 3; i++) {
        HEAP_PUSH(b->heap, &s->triangles, piece.corners[i]);
    }
    HEAP_PUSH(b->heap, &s->faces, face << FMT_FACE_SHIFT | piece.outline);
}

static uint32_t next_face(const struct surface *s) {
    return s->faces.count == 0 ? 0 : (s->faces.items[s->faces.count - 1] >> FMT_FACE_SHIFT) + 1;
}

void surface_add_quad(struct shape_builder *b, struct surface *s, const uint32_t corners[4]) {
    uint32_t face = next_face(s);
    surface_add_triangle(b, s, face,
                         (struct polygon_piece){{corners[0], corners[1], corners[2]}, 1 | 2});
    surface_add_triangle(b, s, face,
                         (struct polygon_piece){{corners[0], corners[2], corners[3]}, 2 | 4});
}

/* ---- Attributes, each named by its offset in a vertex ---- */

#define POSITION offsetof(struct surface_vertex, position)
#define NORMAL offsetof(struct surface_vertex, normal)
#define COLOR offsetof(struct surface_vertex, color)

static struct vector attribute_of(const struct surface *s, size_t vertex, size_t attribute) {
    return *(const struct vector *)((const char *)&s->vertices.items[vertex] + attribute);
}

/* None if the attribute stands still. */
static graph_tuple add_moving_attribute(struct shape_builder *b, const struct surface *s,
                                        size_t attribute) {
    bool moves = false;
    for (size_t i = 0; i < s->vertices.count; i++) {
        moves |= vector_moves(attribute_of(s, i, attribute));
    }
    graph_tuple tuple = (graph_tuple)b->graph->values.count;
    for (size_t i = 0; moves && i < s->vertices.count; i++) {
        struct vector v = attribute_of(s, i, attribute);
        HEAP_PUSH(b->heap, &b->graph->values, v.x);
        HEAP_PUSH(b->heap, &b->graph->values, v.y);
        HEAP_PUSH(b->heap, &b->graph->values, v.z);
    }
    return moves ? tuple : FMT_NONE;
}

/* What a float cannot hold is 0. The player hides the shape at such a frame. */
static vec3 sample_attribute(const struct shape_builder *b, int sample, struct vector v) {
    vec3 numbers = sample_vector(&b->samples, sample, v);
    return polygons_can_hold(numbers.x / 4) && polygons_can_hold(numbers.y / 4) &&
                   polygons_can_hold(numbers.z / 4)
               ? numbers
               : (vec3){0};
}

static struct fmt_float3 floats_of(vec3 v) {
    return (struct fmt_float3){{(float)v.x, (float)v.y, (float)v.z}};
}

static void store_attribute(const struct shape_builder *b, const struct surface *s, int sample,
                            size_t attribute, vec3 origin, struct fmt_float3 *stored) {
    for (size_t i = 0; i < s->vertices.count; i++) {
        stored[i] =
            floats_of(vec3_sub(sample_attribute(b, sample, attribute_of(s, i, attribute)), origin));
    }
}

/* ---- The frame that is stored ---- */

struct stored_frame {
    int sample;
    struct extent box;
    double diagonal;
};

/* The sample at which it is largest, since one that grows from nothing would give a useless BVH. */
static struct stored_frame choose_frame(const struct shape_builder *b, const struct surface *s,
                                        bool moves) {
    struct stored_frame best = {0};
    for (int sample = 0; s->vertices.count > 0 && sample < (moves ? SAMPLE_COUNT : 1); sample++) {
        struct extent box = EXTENT_EMPTY;
        for (size_t i = 0; i < s->vertices.count; i++) {
            extent_add(&box, sample_attribute(b, sample, s->vertices.items[i].position));
        }
        double diagonal = vec3_length(vec3_sub(box.high, box.low));
        if (sample == 0 || diagonal > 1.5 * best.diagonal) {
            best = (struct stored_frame){sample, box, diagonal};
        }
    }
    return best;
}

static float share_of(double part, double whole) {
    return whole > 0 ? (float)clamp_to(part / whole, -1, 2) : 0.5F;
}

static void store_uvs(struct shape_builder *b, const struct surface *s,
                      const struct stored_frame *frame, struct mesh *mesh) {
    vec3 size = vec3_sub(frame->box.high, frame->box.low);
    struct texture_window window =
        s->window.width > 0
            ? s->window
            : (struct texture_window){frame->box.low.x, frame->box.low.y, size.x, size.y};
    for (size_t i = 0; i < s->vertices.count; i++) {
        struct fmt_float2 uv = s->vertices.items[i].uv;
        if (s->has_planar_uvs) {
            vec3 position = sample_attribute(b, frame->sample, s->vertices.items[i].position);
            uv = (struct fmt_float2){{share_of(position.x - window.left, window.width),
                                      share_of(position.y - window.bottom, window.height)}};
        }
        HEAP_PUSH(b->heap, &mesh->uvs, uv);
    }
}

/* Each vertex's own, with no weld: a crease shows only before they are joined. */
static vec3 *sum_normals(struct heap *heap, const struct mesh *mesh) {
    vec3 *sums = heap_filled(heap, mesh->positions.count, sizeof *sums, 0);
    for (const uint32_t *at = mesh->triangles.items;
         at < mesh->triangles.items + mesh->triangles.count; at += 3) {
        vec3 normal = triangle_area_vector(mesh->positions.items, at);
        for (int i = 0; i < 3; i++) {
            sums[at[i]] = vec3_add(sums[at[i]], normal);
        }
    }
    return sums;
}

static bool is_crease(vec3 a, vec3 b, double negligible) {
    double lengths = vec3_length(a) * vec3_length(b);
    return min_of(vec3_length(a), vec3_length(b)) > negligible &&
           vec3_dot(a, b) < CREASE_COSINE * lengths;
}

/* As the player does in each frame, after undoing the welds across creases. */
static void derive_normals(struct heap *heap, const struct stored_frame *frame, struct mesh *mesh) {
    uint32_t *welds = mesh->welds.items;
    vec3 *sums = sum_normals(heap, mesh);
    for (uint32_t i = 0; i < mesh->welds.count; i++) {
        uint32_t target = welds[welds[i]];
        welds[i] = is_crease(sums[i], sums[target], 1e-12 * frame->diagonal * frame->diagonal)
                       ? i
                       : target;
        if (welds[i] != i) {
            sums[target] = vec3_add(sums[target], sums[i]);
        }
    }
    for (size_t i = 0; i < mesh->welds.count; i++) {
        vec3 sum = sums[welds[i]];
        HEAP_PUSH(heap, &mesh->normals, floats_of(vec3_length(sum) > 0 ? vec3_unit(sum) : sum));
    }
    heap_free(sums);
}

static void store_vertices(struct shape_builder *b, const struct surface *s, bool moves,
                           struct mesh *mesh) {
    size_t count = s->vertices.count;
    struct stored_frame frame = choose_frame(b, s, moves);
    mesh->origin = extent_origin(frame.box);
    store_attribute(b, s, frame.sample, POSITION, mesh->origin,
                    HEAP_EXTEND(b->heap, &mesh->positions, count));
    if (s->has_normals) {
        store_attribute(b, s, frame.sample, NORMAL, (vec3){0},
                        HEAP_EXTEND(b->heap, &mesh->normals, count));
    } else if (s->welds.count > 0) {
        derive_normals(b->heap, &frame, mesh);
    }
    if (s->has_colors) {
        store_attribute(b, s, frame.sample, COLOR, (vec3){0},
                        HEAP_EXTEND(b->heap, &mesh->colors, count));
    }
    if (b->needs_uvs) {
        store_uvs(b, s, &frame, mesh);
    }
}

/* ---- Geometries ---- */

uint32_t shape_add_geometry(struct shape_builder *b, const struct mesh *mesh,
                            struct graph_geometry geometry) {
    struct mesh *kept = heap_resize(b->heap, NULL, 1, sizeof *kept);
    *kept = *mesh;
    geometry.mesh = kept;
    b->bytes += 2 * mesh_bytes(mesh); /* with its arrays' room to grow */
    HEAP_PUSH(b->heap, &b->graph->meshes, kept);
    return graph_add_geometry(b->heap, b->graph, geometry);
}

uint32_t surface_finish(struct shape_builder *b, struct surface *s) {
    struct mesh mesh = {.triangles = s->triangles, .faces = s->faces, .welds = s->welds};
    struct graph_geometry geometry = graph_geometry_of(NULL);
    geometry.positions = add_moving_attribute(b, s, POSITION);
    geometry.normals = add_moving_attribute(b, s, NORMAL);
    geometry.colors = add_moving_attribute(b, s, COLOR);
    if (graph_geometry_deforms(&geometry)) {
        samples_update(b->heap, &b->samples, b->graph);
    }
    store_vertices(b, s, geometry.positions != FMT_NONE, &mesh);
    if (geometry.positions == FMT_NONE) {
        HEAP_DISCARD(&mesh.welds);
    }
    HEAP_DISCARD(&s->vertices);
    *s = (struct surface){0};
    return shape_add_geometry(b, &mesh, geometry);
}
