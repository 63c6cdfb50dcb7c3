#include "player/render/gl/solid/magnified.h"

#include "player/render/clip.h"
#include "player/render/winding.h"

#include <string.h>

/* A float has 24 bits. This many pixels from the eye, a vertex is out by a quarter of one. */
static const double MOST_REACH_PIXELS = 0x1p22;

/* In a mesh this large, the step from pixel to pixel, which gives a face's normal, has 8 left. */
static const double MOST_SIZE_PIXELS = 0x1p16;

/* A mesh of few triangles costs the CPU little, so it is clipped as soon as the driver's clipping
 * would cost its depths 4 bits. This is in normalised device coordinates. */
static const double MOST_CHEAP_SIZE = 16;

enum {
    CHEAP_TRIANGLES = 1024,
    ATTRIBUTES = sizeof(struct magnified_vertex) / sizeof(float4)
};

static double largest_part(vec3 v) {
    return max_of(max_of(fabs(v.x), fabs(v.y)), fabs(v.z));
}

enum magnification magnification_of(const struct lighting *lighting, const struct box *box,
                                    const mat4 *place, uint32_t triangle_count) {
    struct box placed;
    if (!box_transform(box, place, &placed)) {
        return MAGNIFICATION_PAST_FLOATS;
    }
    vec3 center = box_center(&placed);
    vec3 half = box_half(&placed);
    vec4 w = lighting->to_clip.row[3];
    double least_w = max_of(vec4_at(w, center) - vec3_dot(vec3_abs(vec4_xyz(w)), half), 1);
    double size = largest_part(half);
    bool round_eye = lighting->perspective && size > least_w;
    if ((largest_part(center) + size) * lighting->pixel_scale > MOST_REACH_PIXELS * least_w ||
        size * lighting->pixel_scale > MOST_SIZE_PIXELS * (round_eye ? size : least_w) ||
        (triangle_count <= CHEAP_TRIANGLES &&
         size * lighting->device_scale > MOST_CHEAP_SIZE * least_w)) {
        return MAGNIFICATION_PAST_FLOATS;
    }
    return round_eye ? MAGNIFICATION_ROUND_EYE : MAGNIFICATION_NONE;
}

/* ---- Sending vertices to the driver ---- */

static void prepare(struct magnified *magnified) {
    glGenVertexArrays(1, &magnified->vertex_array);
    glGenBuffers(1, &magnified->buffer);
    glBindVertexArray(magnified->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, magnified->buffer);
    for (GLuint i = 0; i < ATTRIBUTES; i++) {
        glVertexAttribPointer(MESH_ATTRIBUTES + i, 4, GL_FLOAT, GL_FALSE,
                              sizeof(struct magnified_vertex), buffer_offset(i * sizeof(float4)));
        glEnableVertexAttribArray(MESH_ATTRIBUTES + i);
    }
}

void magnified_free(struct magnified *magnified) {
    glDeleteVertexArrays(1, &magnified->vertex_array);
    glDeleteBuffers(1, &magnified->buffer);
}

static void set_constant(size_t offset, float4 value) {
    glVertexAttrib4f((GLuint)(offset / sizeof value), value.x, value.y, value.z, value.w);
}

static void flush(struct magnified *magnified, const struct instance *instance) {
    if (magnified->count == 0) {
        return;
    }
    if (magnified->vertex_array == 0) {
        prepare(magnified);
    }
    glBindVertexArray(magnified->vertex_array);
    set_constant(offsetof(struct instance, color), instance->color);
    set_constant(offsetof(struct instance, material), instance->material);
    set_constant(offsetof(struct instance, blends), instance->blends);
    glBindBuffer(GL_ARRAY_BUFFER, magnified->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(magnified->count * sizeof *magnified->vertices),
                 magnified->vertices, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)magnified->count);
    magnified->count = 0;
}

/* ---- What mesh.vert does, in doubles ---- */

/* A triangle, in its node's frame. */
struct triangle {
    vec3 points[3], normals[3], uvs[3];
    vec3 missing; /* for each corner, the share of its normal that is zero */
    vec3 face;    /* its unit normal */
    vec4 tints[3];
};

static vec3 blend(const vec3 corners[3], vec3 weights) {
    return vec3_add_scaled(
        vec3_add_scaled(vec3_scale(corners[0], weights.x), weights.y, corners[1]), weights.z,
        corners[2]);
}

static vec3 vector_at(const struct fmt_float3 *vectors, uint32_t index) {
    return vectors == NULL ? (vec3){0, 0, 0} : vec3_from_floats(vectors[index].v);
}

static void read_attributes(struct triangle *triangle, const struct magnified_mesh *mesh,
                            const uint32_t indices[3]) {
    const struct shape_mesh *shape = &mesh->shape;
    double weight = shape->weight;
    double missing[3];
    for (size_t i = 0; i < 3; i++) {
        vec3 from = vector_at(shape->normals, indices[i]);
        vec3 to = vector_at(shape->morph_normals, indices[i]);
        triangle->normals[i] = vec3_add_scaled(vec3_scale(from, 1 - weight), weight, to);
        missing[i] = (largest_part(from) == 0) * (1 - weight) + (largest_part(to) == 0) * weight;
        triangle->tints[i] = surface_tint(mesh->surface, shape, indices[i]);
        triangle->uvs[i] = (vec3){0, 0, 0};
        if (shape->uvs != NULL) {
            const float *uv = shape->uvs[indices[i]].v;
            triangle->uvs[i] = (vec3){uv[0], 1.0 - uv[1], 0};
        }
    }
    const vec3 *points = triangle->points;
    triangle->missing = vec3_from_doubles(missing);
    triangle->face =
        vec3_unit(vec3_cross(vec3_sub(points[1], points[0]), vec3_sub(points[2], points[0])));
}

/* A normal, times the cofactors of the derivative of `place` where that gives `point`. */
static vec3 turn_normal(const mat4 *place, vec4 point, vec3 normal) {
    vec3 w = vec3_scale(vec4_xyz(place->row[3]), -1 / point.w);
    vec3 x = vec3_add_scaled(vec4_xyz(place->row[0]), point.x, w);
    vec3 y = vec3_add_scaled(vec4_xyz(place->row[1]), point.y, w);
    vec3 z = vec3_add_scaled(vec4_xyz(place->row[2]), point.z, w);
    return (vec3){vec3_dot(vec3_cross(y, z), normal), vec3_dot(vec3_cross(z, x), normal),
                  vec3_dot(vec3_cross(x, y), normal)};
}

/* Where the texture last began afresh, before a coordinate. */
static double period_start(double coordinate, enum fmt_wrap wrap) {
    double period = wrap == FMT_WRAP_MIRROR ? 2 : 1;
    return wrap == FMT_WRAP_CLAMP ? 0 : period * floor(coordinate / period);
}

/* `nearest` is the polygon's vertex of least w. uv is measured from the tile that it is in. */
static struct magnified_vertex make_vertex(const struct lighting *lighting,
                                           const struct magnified_mesh *mesh,
                                           const struct triangle *triangle,
                                           const struct clip_vertex *vertex,
                                           const struct clip_vertex *nearest) {
    double perspective = nearest->position.w / vertex->position.w;
    vec4 point = mat4_apply(&mesh->place, blend(triangle->points, vertex->weights));
    vec3 face = turn_normal(&mesh->place, point, triangle->face);
    vec3 normal = turn_normal(&mesh->place, point, blend(triangle->normals, vertex->weights));
    vec3 to_viewer = lighting->perspective ? vec3_scale(vec4_xyz(point), -1) : lighting->back;
    vec3 uv = blend(triangle->uvs, vertex->weights);
    vec3 tile = blend(triangle->uvs, nearest->weights);
    const uint16_t *wrap = mesh->surface->material.extension.wrap;
    return (struct magnified_vertex){
        .position = float4_of(vec4_scale(vertex->position, 1 / vertex->position.w)),
        .point = float4_of(vec4_scale(point, perspective)),
        .face = float4_join(vec3_scale(vec3_unit(face), copysign(1, vec3_dot(face, to_viewer))), 0),
        .normal = float4_join(vec3_scale(normal, perspective / vec3_length(face)),
                              perspective * vec3_dot(triangle->missing, vertex->weights)),
        .tint = float4_of(vec4_scale(clip_blend(triangle->tints, vertex->weights), perspective)),
        .uv = float4_of(vec4_scale((vec4){uv.x - period_start(tile.x, wrap[0]),
                                          uv.y - period_start(tile.y, wrap[1]), 1, 0},
                                   perspective))};
}

static void add_polygon(struct magnified *magnified, const struct lighting *lighting,
                        const struct magnified_mesh *mesh, const struct triangle *triangle,
                        const struct clip_vertex *polygon, size_t count) {
    const struct clip_vertex *nearest = polygon;
    for (size_t i = 1; i < count; i++) {
        nearest = polygon[i].position.w < nearest->position.w ? &polygon[i] : nearest;
    }
    struct magnified_vertex fan[CLIP_MOST_VERTICES];
    for (size_t i = 0; i < count; i++) {
        fan[i] = make_vertex(lighting, mesh, triangle, &polygon[i], nearest);
    }
    for (size_t i = 2; i < count; i++) {
        if (magnified->count == MAGNIFIED_VERTICES) {
            flush(magnified, mesh->instance);
        }
        magnified->vertices[magnified->count++] = fan[0];
        magnified->vertices[magnified->count++] = fan[i - 1];
        magnified->vertices[magnified->count++] = fan[i];
    }
}

void magnified_draw(struct magnified *magnified, const struct lighting *lighting,
                    const struct magnified_mesh *mesh, bool reordered) {
    size_t triangles = mesh->shape.record->triangle_count;
    struct winding winding =
        reordered ? winding_of(mesh->tables, mesh->shape.record) : (struct winding){0};
    for (size_t i = 0; i < triangles; i++) {
        uint32_t indices[3];
        if (reordered) {
            winding_corners(&winding, triangles - 1 - i, indices);
        } else {
            memcpy(indices, mesh->shape.indices + 3 * i, sizeof indices);
        }
        struct triangle triangle;
        vec4 corners[3];
        for (size_t k = 0; k < 3; k++) {
            triangle.points[k] = shape_vertex(&mesh->shape, indices[k]);
            corners[k] = mat4_apply(&mesh->clip, triangle.points[k]);
        }
        struct clip_vertex polygon[CLIP_MOST_VERTICES];
        size_t count = clip_triangle(corners, polygon);
        if (count > 0) {
            read_attributes(&triangle, mesh, indices);
            add_polygon(magnified, lighting, mesh, &triangle, polygon, count);
        }
    }
    flush(magnified, mesh->instance);
}
