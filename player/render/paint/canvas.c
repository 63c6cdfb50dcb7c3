#include "player/render/paint/canvas.h"

#include "player/render/programs.h"

_Static_assert(CANVAS_VERTICES <= UINT16_MAX, "indices are 16 bits wide");

static void prepare(struct canvas *canvas) {
    const GLsizei stride = sizeof(struct canvas_vertex);
    canvas->program = programs_link_canvas();
    canvas->failed = canvas->program == 0;
    glGenVertexArrays(1, &canvas->vertex_array);
    glGenBuffers(1, &canvas->vertex_buffer);
    glGenBuffers(1, &canvas->index_buffer);
    glBindVertexArray(canvas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->vertex_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, canvas->index_buffer);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, stride, NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride,
                          buffer_offset(offsetof(struct canvas_vertex, color)));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}

void canvas_free(struct canvas *canvas) {
    glDeleteProgram(canvas->program);
    glDeleteVertexArrays(1, &canvas->vertex_array);
    glDeleteBuffers(1, &canvas->vertex_buffer);
    glDeleteBuffers(1, &canvas->index_buffer);
}

static void draw_runs(struct canvas *canvas, const struct canvas_run *runs, uint32_t count) {
    if (canvas->vertex_array == 0) {
        prepare(canvas);
    }
    if (canvas->failed) {
        return;
    }
    canvas->has_drawn = true;
    glUseProgram(canvas->program);
    glBindVertexArray(canvas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(canvas->vertex_count * sizeof *canvas->vertices),
                 canvas->vertices, GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER,
                 (GLsizeiptr)(canvas->index_count * sizeof *canvas->indices), canvas->indices,
                 GL_STREAM_DRAW);
    for (const struct canvas_run *run = runs; run < runs + count; run++) {
        if (run->indexed) {
            glDrawElements(run->mode, (GLsizei)run->count, GL_UNSIGNED_SHORT,
                           buffer_offset(run->first * sizeof *canvas->indices));
        } else {
            glDrawArrays(run->mode, (GLint)run->first, (GLsizei)run->count);
        }
    }
}

void canvas_flush(struct canvas *canvas) {
    if (canvas->run_count > 0) {
        draw_runs(canvas, canvas->runs, canvas->run_count);
        canvas->vertex_count = canvas->index_count = canvas->run_count = 0;
    }
}

void canvas_drop_first(struct canvas *canvas, uint32_t count) {
    canvas->runs[0].first += count;
    canvas->runs[0].count -= count;
}

void canvas_flush_first(struct canvas *canvas, uint32_t count) {
    struct canvas_run start = canvas->runs[0];
    start.count = count;
    draw_runs(canvas, &start, 1);
    canvas_drop_first(canvas, count);
}

/* Makes room, and returns the run to lengthen. */
static inline struct canvas_run *open_run(struct canvas *canvas, GLenum mode, uint32_t vertex_count,
                                          uint32_t index_count) {
    if (canvas->vertex_count + vertex_count > CANVAS_VERTICES ||
        canvas->index_count + index_count > CANVAS_INDICES || canvas->run_count == CANVAS_RUNS) {
        canvas_flush(canvas);
        glFlush();
    }
    bool indexed = index_count > 0;
    const struct canvas_run *end = canvas->runs + canvas->run_count;
    if (canvas->run_count == 0 || end[-1].mode != mode || end[-1].indexed != indexed) {
        uint32_t first = indexed ? canvas->index_count : canvas->vertex_count;
        canvas->runs[canvas->run_count++] = (struct canvas_run){mode, indexed, first, 0};
    }
    return &canvas->runs[canvas->run_count - 1];
}

struct canvas_vertex *canvas_add(struct canvas *canvas, GLenum mode, uint32_t count) {
    open_run(canvas, mode, count, 0)->count += count;
    canvas->vertex_count += count;
    return canvas->vertices + canvas->vertex_count - count;
}

struct canvas_vertex *canvas_add_triangles(struct canvas *canvas, uint32_t vertex_count,
                                           const uint32_t *indices, uint32_t index_count) {
    open_run(canvas, GL_TRIANGLES, vertex_count, index_count)->count += index_count;
    uint32_t base = canvas->vertex_count;
    uint16_t *added = canvas->indices + canvas->index_count;
    for (uint32_t i = 0; i < index_count; i++) {
        added[i] = (uint16_t)(base + indices[i]);
    }
    canvas->index_count += index_count;
    canvas->vertex_count += vertex_count;
    return canvas->vertices + base;
}
