#include "compiler/gltf/accessors.h"

#include "compiler/gltf/buffers.h"

#include <string.h>

enum {
    WIDEST = 16
};

static size_t component_size(enum gltf_component component) {
    return component <= GLTF_UINT8 ? 1 : component <= GLTF_UINT16 ? 2 : 4;
}

static bool is_unsigned(enum gltf_component component) {
    return component == GLTF_UINT8 || component == GLTF_UINT16 || component == GLTF_UINT32;
}

static size_t element_size(const struct gltf_accessor *a) {
    return a->width * component_size(a->component);
}

/* ---- Reading ---- */

/* Exporters break the rules of alignment, so none is assumed. */
static inline uint32_t unsigned_at(const uint8_t *at, enum gltf_component component) {
    size_t size = component_size(component);
    uint32_t low = size == 1 ? at[0] : (uint32_t)at[1] << 8 | at[0];
    return size < 4 ? low : (uint32_t)at[3] << 24 | (uint32_t)at[2] << 16 | low;
}

static inline float float_at(const struct gltf_accessor *a, const uint8_t *at) {
    uint32_t bits = unsigned_at(at, a->component);
    float value = (float)bits;
    if (a->component == GLTF_FLOAT) {
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    uint32_t largest = UINT32_MAX >> (32 - 8 * component_size(a->component));
    if (!is_unsigned(a->component)) {
        value -= bits > largest / 2 ? (float)largest + 1 : 0;
        largest /= 2;
    }
    return a->is_normalized ? (float)max_of(value / (float)largest, -1) : value;
}

static uint32_t sparse_index(const struct gltf_accessor *a, size_t i) {
    return unsigned_at(a->sparse_indices + i * component_size(a->sparse_component),
                       a->sparse_component);
}

static inline const uint8_t *element_at(const struct gltf_accessor *a, size_t index) {
    static const uint8_t zeros[WIDEST * sizeof(float)];
    for (size_t low = 0, high = a->sparse_count; low < high;) {
        size_t middle = (low + high) / 2;
        uint32_t replaced = sparse_index(a, middle);
        if (replaced == index) {
            return a->sparse_values + middle * element_size(a);
        }
        low = replaced < index ? middle + 1 : low;
        high = replaced < index ? high : middle;
    }
    return a->start == NULL ? zeros : a->start + index * a->stride;
}

/* Whether its bytes are just an array of that many components. */
static bool is_plain(const struct gltf_accessor *a, enum gltf_component component, size_t width) {
    return a->component == component && a->start != NULL && a->sparse_count == 0 &&
           a->stride == width * component_size(component);
}

void gltf_read_floats(const struct gltf_accessor *accessor, struct gltf_selection selection,
                      uint32_t first, uint32_t width, void *floats) {
    if (selection.list == NULL && is_plain(accessor, GLTF_FLOAT, width)) {
        memcpy(floats, accessor->start, selection.count * accessor->stride);
        return;
    }
    size_t size = component_size(accessor->component);
    float *to = floats;
    for (size_t i = 0; i < selection.count; i++) {
        const uint8_t *from = element_at(accessor, selection.list == NULL ? i : selection.list[i]);
        for (size_t k = first; k < first + width; k++) {
            *to++ = float_at(accessor, from + k * size);
        }
    }
}

void gltf_read_indices(const struct gltf_accessor *accessor, uint32_t *indices) {
    if (is_plain(accessor, GLTF_UINT32, 1)) {
        memcpy(indices, accessor->start, accessor->count * sizeof *indices);
        return;
    }
    for (size_t i = 0; i < accessor->count; i++) {
        indices[i] = unsigned_at(element_at(accessor, i), accessor->component);
    }
}

/* ---- Checking ---- */

static enum gltf_component read_component(struct gltf *g, const json_t *object) {
    struct gltf_place place = gltf_required(g, gltf_member(object, "componentType"));
    uint32_t type = gltf_whole(g, place, 0);
    if (type < GLTF_INT8 || type > GLTF_FLOAT || (type > GLTF_UINT16 && type < GLTF_UINT32)) {
        gltf_refuse(g, place, "is %u, which is no type of glTF's", type);
    }
    return (enum gltf_component)type;
}

static const char *const type_names[WIDEST + 1] = {
    [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [WIDEST] = "MAT4"};

/* 0 for a type that nothing drawn can have. */
static uint32_t width_of(const char *type) {
    uint32_t width = WIDEST;
    while (width > 0 && (type_names[width] == NULL || strcmp(type_names[width], type) != 0)) {
        width--;
    }
    return width;
}

/* Finds a run of elements by an object's bufferView and byteOffset. `counter` holds their count. */
static const uint8_t *find_run(struct gltf *g, const json_t *object, const json_t *counter,
                               size_t size, size_t stride) {
    struct gltf_bytes view = gltf_view(g, gltf_member(object, "bufferView"));
    struct gltf_place counted = gltf_member(counter, "count");
    struct gltf_place placed = gltf_member(object, "byteOffset");
    size_t count = gltf_whole(g, counted, 0);
    size_t offset = gltf_whole(g, placed, 0);
    size_t needed = count == 0 ? 0 : (count - 1) * stride + size;
    if (offset > view.size) {
        gltf_refuse(g, placed, "is %zu, but its buffer view has %zu bytes", offset, view.size);
    }
    if (needed > view.size - offset) {
        gltf_refuse(g, counted, "is %zu, which takes %zu bytes, but its buffer view has %zu%s",
                    count, needed, view.size - offset, offset == 0 ? "" : " after the offset");
    }
    return view.start + offset;
}

static void find_elements(struct gltf *g, struct gltf_accessor *a) {
    uint32_t view = gltf_index(g, gltf_member(a->object, "bufferView"), "bufferViews");
    if (view == FMT_NONE) {
        return;
    }
    struct gltf_place place = gltf_member(gltf_entry(g, "bufferViews", view), "byteStride");
    uint32_t stride = gltf_whole(g, place, 0);
    a->stride = stride == 0 ? element_size(a) : stride;
    if (a->stride < element_size(a)) {
        gltf_refuse(g, place, "is %u, but an element of it takes %zu bytes", stride,
                    element_size(a));
    }
    a->start = find_run(g, a->object, a->object, element_size(a), a->stride);
}

static void find_replacements(struct gltf *g, struct gltf_accessor *a, const json_t *sparse) {
    struct gltf_place place = gltf_required(g, gltf_member(sparse, "indices"));
    const json_t *indices = gltf_object(g, place);
    const json_t *values = gltf_object(g, gltf_required(g, gltf_member(sparse, "values")));
    a->sparse_count = gltf_whole(g, gltf_required(g, gltf_member(sparse, "count")), 0);
    a->sparse_component = read_component(g, indices);
    if (!is_unsigned(a->sparse_component)) {
        gltf_refuse(g, place, "must be unsigned integers");
    }
    size_t size = component_size(a->sparse_component);
    a->sparse_indices = find_run(g, indices, sparse, size, size);
    a->sparse_values = find_run(g, values, sparse, element_size(a), element_size(a));
    gltf_spend(g, a->sparse_count);
    for (size_t i = 0; i < a->sparse_count; i++) {
        if (sparse_index(a, i) >= a->count) {
            gltf_refuse(g, place, "names element %u, but the accessor has %u", sparse_index(a, i),
                        a->count);
        }
        if (i > 0 && sparse_index(a, i) <= sparse_index(a, i - 1)) {
            gltf_refuse(g, place, "must rise, but %u follows %u", sparse_index(a, i),
                        sparse_index(a, i - 1));
        }
    }
}

static void open_accessor(struct gltf *g, struct gltf_accessor *a) {
    struct gltf_place count = gltf_required(g, gltf_member(a->object, "count"));
    a->count = gltf_whole(g, count, 0);
    a->component = read_component(g, a->object);
    a->is_normalized = gltf_flag(g, gltf_member(a->object, "normalized"));
    find_elements(g, a);
    const json_t *sparse = gltf_object(g, gltf_member(a->object, "sparse"));
    if (sparse != NULL) {
        find_replacements(g, a, sparse);
    }
    /* Zeros take no room, but those that are of any use go with as many elements that do. */
    if (a->count > g->bytes_read) {
        gltf_refuse(g, count, "is %u, but the model has only %zu bytes", a->count, g->bytes_read);
    }
}

const struct gltf_accessor *gltf_accessor(struct gltf *g, struct gltf_place place,
                                          uint32_t narrowest, uint32_t widest) {
    uint32_t index = gltf_index(g, place, "accessors");
    if (index == FMT_NONE) {
        return NULL;
    }
    const json_t *object = gltf_entry(g, "accessors", index);
    const char *type = gltf_string(g, gltf_required(g, gltf_member(object, "type")));
    uint32_t width = width_of(type);
    if (width < narrowest || width > widest) {
        gltf_refuse(g, place, "must name an accessor of %s%s%s, not of %.20s",
                    type_names[narrowest], widest == narrowest ? "" : " or ",
                    widest == narrowest ? "" : type_names[widest], type);
    }
    struct gltf_accessor *accessor = &g->accessors[index];
    if (accessor->object == NULL) {
        *accessor = (struct gltf_accessor){object, .width = width};
        open_accessor(g, accessor);
    }
    return accessor;
}

void gltf_require_integers(struct gltf *g, struct gltf_place place,
                           const struct gltf_accessor *accessor) {
    if (accessor != NULL && (!is_unsigned(accessor->component) || accessor->is_normalized)) {
        gltf_refuse(g, place, "must name an accessor of unsigned integers");
    }
}
