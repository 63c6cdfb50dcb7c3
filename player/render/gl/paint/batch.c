#include "player/render/gl/paint/batch.h"

#include "player/render/gl/programs.h"

#include <string.h>

_Static_assert(BATCH_VERTICES <= UINT16_MAX, "indices are 16 bits wide");

static void prepare(struct batch *batch) {
    const GLsizei stride = sizeof(struct batch_vertex);
    glGenVertexArrays(1, &batch->vertex_array);
    glGenBuffers(1, &batch->vertex_buffer);
    glGenBuffers(1, &batch->index_buffer);
    glBindVertexArray(batch->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, batch->vertex_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, batch->index_buffer);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, stride, NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride,
                          buffer_offset(offsetof(struct batch_vertex, color)));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}

void batch_free(struct batch *batch) {
    for (size_t i = 0; i < COUNT_OF(batch->programs); i++) {
        glDeleteProgram(batch->programs[i][false]);
        glDeleteProgram(batch->programs[i][true]);
    }
    glDeleteVertexArrays(1, &batch->vertex_array);
    glDeleteBuffers(1, &batch->vertex_buffer);
    glDeleteBuffers(1, &batch->index_buffer);
}

static void draw_runs(struct batch *batch) {
    if (batch->vertex_array == 0) {
        prepare(batch);
    }
    bool translucent = batch->mode != DRAW_OPAQUE;
    GLuint *program = &batch->programs[translucent][batch->is_smooth];
    if (*program == 0 && !batch->failed) {
        *program = programs_link_batch(translucent, batch->is_smooth);
        batch->failed = *program == 0;
    }
    if (batch->failed) {
        return;
    }
    programs_use(*program, batch->mode);
    glBindVertexArray(batch->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, batch->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->vertex_count * sizeof *batch->vertices),
                 batch->vertices, GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(batch->index_count * sizeof *batch->indices),
                 batch->indices, GL_STREAM_DRAW);
    for (const struct batch_run *run = batch->runs; run < batch->runs + batch->run_count; run++) {
        if (run->indexed) {
            glDrawElements(run->mode, (GLsizei)run->count, GL_UNSIGNED_SHORT,
                           buffer_offset(run->first * sizeof *batch->indices));
        } else {
            glDrawArrays(run->mode, (GLint)run->first, (GLsizei)run->count);
        }
    }
}

/* Reverses the order of `count` items, none of which is larger than a triangle's vertices. */
static void reverse(void *items, size_t count, size_t size) {
    char spare[3 * sizeof(struct batch_vertex)];
    for (size_t i = 0; i < count / 2; i++) {
        char *early = (char *)items + i * size;
        char *late = (char *)items + (count - 1 - i) * size;
        memcpy(spare, early, size);
        memcpy(early, late, size);
        memcpy(late, spare, size);
    }
}

static void reverse_primitives(struct batch *batch) {
    for (const struct batch_run *run = batch->runs; run < batch->runs + batch->run_count; run++) {
        size_t corners = run->mode == GL_TRIANGLES ? 3 : run->mode == GL_LINES ? 2 : 1;
        if (run->indexed) {
            reverse(batch->indices + run->first, run->count / corners,
                    corners * sizeof *batch->indices);
        } else {
            reverse(batch->vertices + run->first, run->count / corners,
                    corners * sizeof *batch->vertices);
        }
    }
    reverse(batch->runs, batch->run_count, sizeof *batch->runs);
}

void batch_flush(struct batch *batch) {
    if (batch->run_count > 0) {
        if (draws_backwards(batch->mode)) {
            reverse_primitives(batch);
        }
        draw_runs(batch);
        batch->vertex_count = batch->index_count = batch->run_count = 0;
    }
}

/* Makes room, and returns the run to lengthen. */
static inline struct batch_run *open_run(struct batch *batch, GLenum mode, uint32_t vertex_count,
                                         uint32_t index_count) {
    if (batch->vertex_count + vertex_count > BATCH_VERTICES ||
        batch->index_count + index_count > BATCH_INDICES || batch->run_count == BATCH_RUNS) {
        batch_flush(batch);
        glFlush();
    }
    bool indexed = index_count > 0;
    const struct batch_run *end = batch->runs + batch->run_count;
    if (batch->run_count == 0 || end[-1].mode != mode || end[-1].indexed != indexed) {
        uint32_t first = indexed ? batch->index_count : batch->vertex_count;
        batch->runs[batch->run_count++] = (struct batch_run){mode, indexed, first, 0};
    }
    return &batch->runs[batch->run_count - 1];
}

struct batch_vertex *batch_add(struct batch *batch, GLenum mode, uint32_t count) {
    open_run(batch, mode, count, 0)->count += count;
    batch->vertex_count += count;
    return batch->vertices + batch->vertex_count - count;
}

struct batch_vertex *batch_add_triangles(struct batch *batch, uint32_t vertex_count,
                                         const uint32_t *indices, uint32_t index_count) {
    open_run(batch, GL_TRIANGLES, vertex_count, index_count)->count += index_count;
    uint32_t base = batch->vertex_count;
    uint16_t *added = batch->indices + batch->index_count;
    for (uint32_t i = 0; i < index_count; i++) {
        added[i] = (uint16_t)(base + indices[i]);
    }
    batch->index_count += index_count;
    batch->vertex_count += vertex_count;
    return batch->vertices + base;
}

void batch_undo_triangles(struct batch *batch, uint32_t vertex_count, uint32_t index_count) {
    batch->runs[batch->run_count - 1].count -= index_count;
    batch->index_count -= index_count;
    batch->vertex_count -= vertex_count;
}

static struct batch_vertex clipped_vertex(const struct clip_vertex *vertex,
                                          const uint32_t colors[3]) {
    uint32_t color = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        vec3 bytes = {colors[0] >> shift & UINT8_MAX, colors[1] >> shift & UINT8_MAX,
                      colors[2] >> shift & UINT8_MAX};
        color |= (uint32_t)clamp_to(vec3_dot(bytes, vertex->weights) + 0.5, 0, UINT8_MAX) << shift;
    }
    return batch_vertex_at(vertex->position, color);
}

void batch_add_line(struct batch *batch, const vec4 ends[2], const uint32_t colors[2]) {
    if (clip_contains(ends[0]) && clip_contains(ends[1])) {
        struct batch_vertex *vertices = batch_add(batch, GL_LINES, 2);
        vertices[0] = batch_vertex_at(ends[0], colors[0]);
        vertices[1] = batch_vertex_at(ends[1], colors[1]);
        return;
    }
    struct clip_vertex kept[] = {{ends[0], {1, 0, 0}}, {ends[1], {0, 1, 0}}};
    if (clip_line(kept)) {
        struct batch_vertex *vertices = batch_add(batch, GL_LINES, 2);
        for (size_t i = 0; i < COUNT_OF(kept); i++) {
            vertices[i] = clipped_vertex(&kept[i], (uint32_t[]){colors[0], colors[1], 0});
        }
    }
}

void batch_add_clipped(struct batch *batch, const vec4 corners[3], const uint32_t colors[3]) {
    static const uint32_t fan[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6, 0, 6, 7, 0, 7, 8};
    _Static_assert(sizeof fan / sizeof *fan / 3 == CLIP_MOST_VERTICES - 2, "it fills any polygon");
    struct clip_vertex polygon[CLIP_MOST_VERTICES];
    uint32_t count = (uint32_t)clip_triangle(corners, polygon);
    if (count == 0) {
        return;
    }
    struct batch_vertex *vertices = batch_add_triangles(batch, count, fan, 3 * (count - 2));
    for (uint32_t i = 0; i < count; i++) {
        vertices[i] = clipped_vertex(&polygon[i], colors);
    }
}
