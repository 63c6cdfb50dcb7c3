#include "compiler/gltf/document.h"

#include <string.h>

const json_t *gltf_value(struct gltf_place place) {
    const json_t *value = place.key == NULL ? json_array_get(place.owner, place.index)
                                            : json_object_get(place.owner, place.key);
    return json_is_null(value) ? NULL : value;
}

void gltf_abandon(struct gltf *g) {
    longjmp(*g->heap->escape, GLTF_REFUSED);
}

void gltf_refuse(struct gltf *g, struct gltf_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *complaint = heap_vformat(g->heap, format, arguments);
    va_end(arguments);
    struct gltf_location at = gltf_locate(g, place);
    diagnose(g->c, DIAG_BAD_MODEL, at.span, "%s %s", at.path, complaint);
    gltf_abandon(g);
}

void gltf_spend(struct gltf *g, size_t items) {
    g->items += items;
    if (g->items > LIMIT_MESH_ITEMS) {
        diagnose(g->c, DIAG_LIMIT, g->reader->whole,
                 "this model's triangles, lines and points pass the limit of %d, counting each "
                 "again for every morph target and skin that moves it",
                 LIMIT_MESH_ITEMS);
        gltf_abandon(g);
    }
}

struct gltf_place gltf_required(struct gltf *g, struct gltf_place place) {
    if (gltf_value(place) == NULL) {
        gltf_refuse(g, place, "is missing");
    }
    return place;
}

/* ---- Values ---- */

static const json_t *typed(struct gltf *g, struct gltf_place place, json_type type,
                           const char *wanted) {
    const json_t *value = gltf_value(place);
    if (value != NULL && json_typeof(value) != type) {
        gltf_refuse(g, place, "must be %s", wanted);
    }
    return value;
}

const json_t *gltf_object(struct gltf *g, struct gltf_place place) {
    return typed(g, place, JSON_OBJECT, "an object");
}

const json_t *gltf_array(struct gltf *g, struct gltf_place place) {
    return typed(g, place, JSON_ARRAY, "an array");
}

const char *gltf_string(struct gltf *g, struct gltf_place place) {
    const json_t *value = typed(g, place, JSON_STRING, "a string");
    if (value != NULL && strlen(json_string_value(value)) != json_string_length(value)) {
        gltf_refuse(g, place, "holds a NUL");
    }
    return json_string_value(value);
}

bool gltf_flag(struct gltf *g, struct gltf_place place) {
    return !json_is_false(gltf_value(place)) && typed(g, place, JSON_TRUE, "true or false") != NULL;
}

double gltf_number(struct gltf *g, struct gltf_place place, double fallback) {
    const json_t *value = typed(g, place, JSON_REAL, "a number");
    return value == NULL ? fallback : json_real_value(value);
}

uint32_t gltf_whole(struct gltf *g, struct gltf_place place, uint32_t fallback) {
    double number = gltf_number(g, place, 0);
    if (number < 0 || number >= FMT_NONE || number != floor(number)) {
        gltf_refuse(g, place, "is %.15g, but must be a whole number from 0 to %u", number,
                    FMT_NONE - 1);
    }
    return gltf_value(place) == NULL ? fallback : (uint32_t)number;
}

bool gltf_numbers(struct gltf *g, struct gltf_place place, double *numbers, size_t count) {
    const json_t *array = gltf_array(g, place);
    if (array != NULL && json_array_size(array) != count) {
        gltf_refuse(g, place, "must have %zu numbers, not %zu", count, json_array_size(array));
    }
    for (size_t i = 0; array != NULL && i < count; i++) {
        numbers[i] = gltf_number(g, gltf_required(g, gltf_item(array, i)), 0);
    }
    return array != NULL;
}

const json_t *gltf_extension(struct gltf *g, const json_t *object, const char *name) {
    return gltf_object(g, gltf_member(gltf_object(g, gltf_member(object, "extensions")), name));
}

/* ---- Lists ---- */

size_t gltf_count(struct gltf *g, const char *list) {
    return json_array_size(gltf_array(g, gltf_member(g->root, list)));
}

void *gltf_table(struct gltf *g, const char *list, size_t item_size) {
    return heap_filled(g->heap, gltf_count(g, list), item_size, 0);
}

uint32_t gltf_index(struct gltf *g, struct gltf_place place, const char *list) {
    uint32_t index = gltf_whole(g, place, FMT_NONE);
    if (index != FMT_NONE && index >= gltf_count(g, list)) {
        gltf_refuse(g, place, "names %s[%u], but the file has %zu", list, index,
                    gltf_count(g, list));
    }
    return index;
}

const json_t *gltf_entry(struct gltf *g, const char *list, uint32_t index) {
    const json_t *array = json_object_get(g->root, list);
    return index == FMT_NONE ? NULL : gltf_object(g, gltf_required(g, gltf_item(array, index)));
}
