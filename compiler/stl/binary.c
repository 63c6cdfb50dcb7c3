/* A binary STL is 80 bytes of free text, a count, and that many records. */
#include "compiler/mesh/weld.h"
#include "compiler/stl/stl.h"

#include <string.h>
#include <strings.h>

enum {
    HEADER_BYTES = 84,
    SAMPLE = 16, /* records that are looked at to guess whether they are records */
    BATCH = 256  /* triangles that are welded at once */
};

struct __attribute__((packed)) record {
    float normal[3]; /* which exporters often leave wrong */
    float corners[9];
    uint16_t attribute;
};

static uint32_t declared_count(const struct source *file) {
    uint32_t count = 0;
    memcpy(&count, file->text + HEADER_BYTES - sizeof count, sizeof count);
    return count;
}

static uint32_t whole_records(const struct source *file) {
    return (file->size - HEADER_BYTES) / (uint32_t)sizeof(struct record);
}

static const struct record *records_of(const struct source *file) {
    return (const struct record *)(file->text + HEADER_BYTES);
}

bool stl_recognizes_binary(const struct source *file) {
    return file->size >= HEADER_BYTES &&
           file->size == HEADER_BYTES + (uint64_t)declared_count(file) * sizeof(struct record);
}

/* Its normal is a unit vector or zero, and its corners are of sizes that models have. */
static bool looks_like_triangle(const struct record *record) {
    double length = vec3_length((vec3){record->normal[0], record->normal[1], record->normal[2]});
    bool is_likely = length == 0 || fabs(length - 1) < 0.01;
    double largest = 0;
    for (int i = 0; i < 9; i++) {
        is_likely &= fabsf(record->corners[i]) < 1e12F;
        largest = max_of(largest, fabsf(record->corners[i]));
    }
    return is_likely && largest > 1e-12;
}

/* Whether most of the first few records from `first` up to `end` do. */
static bool look_like_triangles(const struct source *file, uint32_t first, uint32_t end) {
    uint32_t count = end - first < SAMPLE ? end - first : SAMPLE;
    uint32_t likely = 0;
    for (uint32_t i = 0; i < count; i++) {
        likely += looks_like_triangle(&records_of(file)[first + i]);
    }
    return 2 * likely > count;
}

static bool starts_with_triangles(const struct source *file) {
    uint32_t declared = declared_count(file);
    uint32_t held = whole_records(file);
    return look_like_triangles(file, 0, declared > 0 && declared < held ? declared : held);
}

/* Where too little is left to judge by, the name has a say. Text has no NUL. */
bool stl_resembles_binary(const struct source *file) {
    const char *extension = strrchr(file->name, '.');
    if (memchr(file->text, '\0', file->size) == NULL) {
        return false;
    }
    return (file->size >= HEADER_BYTES && starts_with_triangles(file)) ||
           (extension != NULL && strcasecmp(extension, ".stl") == 0 && !source_is_wide(file));
}

/* Bytes after the last triangle are ignored, unless they are more triangles. */
static bool check_count(const struct model_reader *reader) {
    const struct source *file = reader->file;
    if (file->size < HEADER_BYTES) {
        diagnose(reader->c, DIAG_BAD_MODEL, reader->whole,
                 "this binary STL is cut short: it has %u bytes, and its header alone takes %d",
                 file->size, HEADER_BYTES);
        return false;
    }
    uint32_t declared = declared_count(file);
    uint32_t held = whole_records(file);
    if (declared > held || look_like_triangles(file, declared, held)) {
        diagnose(reader->c, DIAG_BAD_MODEL, reader->whole,
                 "this binary STL %s: its header says %u triangle%s, but it holds %u",
                 declared > held ? "is cut short, or its count is wrong" : "has a wrong count",
                 declared, plural(declared), held);
        return false;
    }
    return true;
}

/* Floats without their signs are in the order of their bits, and NaN comes last. */
static inline bool can_hold(const struct fmt_float3 *corners, size_t count) {
    const float limit = (float)LIMIT_COORDINATE;
    int32_t most = 0;
    int32_t excess = 0;
    memcpy(&most, &limit, sizeof most);
    for (size_t i = 0; i < 3 * count; i++) {
        int32_t bits = 0;
        memcpy(&bits, (const char *)corners + i * sizeof bits, sizeof bits);
        excess |= most - (bits & INT32_MAX);
    }
    return excess >= 0;
}

static void refuse_corners(const struct model_reader *reader, const struct fmt_float3 *corners,
                           size_t triangle) {
    for (; can_hold(corners, 3); corners += 3) {
        triangle++;
    }
    diagnose(reader->c, DIAG_NOT_FINITE, reader->whole, "triangle %zu " POLYGONS_UNFIT_POINT,
             triangle, LIMIT_COORDINATE);
}

static bool read_triangles(const struct model_reader *reader, struct welder *welder, size_t count) {
    const struct record *records = records_of(reader->file);
    uint32_t *vertices = HEAP_EXTEND(welder->heap, &welder->mesh->triangles, 3 * count);
    struct fmt_float3 corners[3 * BATCH] = {0};
    for (size_t first = 0; first < count; first += BATCH) {
        size_t batch = count - first < BATCH ? count - first : BATCH;
        for (size_t i = 0; i < batch; i++) {
            memcpy(&corners[3 * i],
                   (const char *)&records[first + i] + offsetof(struct record, corners),
                   3 * sizeof *corners);
        }
        if (!can_hold(corners, COUNT_OF(corners))) {
            refuse_corners(reader, corners, first);
            return false;
        }
        weld(welder, corners, 3 * batch, vertices + 3 * first);
    }
    return true;
}

bool stl_read_binary(struct model_reader *reader) {
    if (!check_count(reader)) {
        return false;
    }
    struct heap *heap = &reader->c->heap;
    uint32_t count = declared_count(reader->file);
    struct mesh *mesh = model_add_whole(heap, reader->model, NULL);
    struct welder welder = weld_begin(heap, mesh, count / 2); /* as a closed surface has */
    bool sound = read_triangles(reader, &welder, count);
    weld_end(&welder);
    mesh_choose_origin(mesh);
    mesh_number_triangles(heap, mesh);
    return sound;
}
