#include "compiler/ply/elements.h"

#include <inttypes.h>

struct reading {
    struct ply_body *body;
    struct heap *heap;
    struct ply_elements *all;
    double vertex_count;
    double values[PLY_ROLES]; /* of the record at hand */
    uint32_t start;           /* of that record */
};

/* ---- Properties ---- */

static inline bool to_vertex(struct reading *r, double number, uint32_t *vertex) {
    if (number >= 0 && number < r->vertex_count && number <= UINT32_MAX) {
        *vertex = (uint32_t)number;
        if (*vertex == number) {
            return true;
        }
    }
    return ply_refuse(r->body, DIAG_BAD_INDEX,
                      "uses vertex %.15g, but the header declares %.0f, counted from 0", number,
                      r->vertex_count);
}

/* Each number takes at least a byte, so a length that passes is no larger than the file. */
static bool read_length(struct reading *r, const struct ply_property *list, uint32_t *length) {
    struct ply_body *body = r->body;
    double number = 0;
    if (!ply_read_number(body, list, list->length_type, &number)) {
        return false;
    }
    if (!(number >= 0) || (number < 0x1p63 && number != (double)(int64_t)number)) {
        return ply_refuse(body, DIAG_BAD_MODEL, "gives %.15g as the length of '%s'", number,
                          QUOTE(list->name));
    }
    *length = (uint32_t)min_of(number, body->tokens.source->size - body->tokens.at + 1);
    return true;
}

/* Takes a list as it lies, if it is of sound indices as nearly all binary files write them. */
static inline bool copy_corners(struct reading *r, const struct ply_property *list,
                                uint32_t length) {
    struct tokens *place = &r->body->tokens;
    index_list *corners = &r->all->corners;
    if (r->body->header->encoding != PLY_LITTLE_ENDIAN ||
        (list->type != PLY_INT32 && list->type != PLY_UINT32) ||
        length > (place->source->size - place->at) / sizeof(int32_t)) {
        return false;
    }
    HEAP_RESERVE(r->heap, corners, length);
    const char *from = place->source->text + place->at;
    uint32_t *to = corners->items + corners->count;
    uint32_t largest = 0;
    for (uint32_t i = 0; i < length; i++) {
        memcpy(&to[i], from + i * sizeof *to, sizeof *to);
        largest = to[i] > largest ? to[i] : largest;
    }
    if (largest >= r->vertex_count || largest > INT32_MAX) {
        return false;
    }
    corners->count += length;
    place->at += length * (uint32_t)sizeof *to;
    return true;
}

/* In a binary file, an empty face is what a wrong count makes of other numbers' zero bytes. */
static bool read_corners(struct reading *r, const struct ply_property *list, uint32_t length) {
    if (length == 0 && r->body->header->encoding != PLY_TEXT) {
        return ply_refuse(r->body, DIAG_BAD_MODEL, "has no corners");
    }
    if (copy_corners(r, list, length)) {
        return true;
    }
    for (uint32_t i = 0; i < length; i++) {
        double number = 0;
        uint32_t vertex = 0;
        if (!ply_read_number(r->body, list, list->type, &number) ||
            !to_vertex(r, number, &vertex)) {
            return false;
        }
        HEAP_PUSH(r->heap, &r->all->corners, vertex);
    }
    return true;
}

/* A -1 starts a new strip. A triangle that repeats a vertex only joins two strips. */
static bool read_strips(struct reading *r, const struct ply_property *list, uint32_t length) {
    uint32_t last[3] = {0};
    for (uint32_t i = 0, run = 0; i < length; i++) {
        double number = 0;
        last[0] = last[1];
        last[1] = last[2];
        if (!ply_read_number(r->body, list, list->type, &number) ||
            (number != -1 && !to_vertex(r, number, &last[2]))) {
            return false;
        }
        run = number == -1 ? 0 : run + 1;
        if (run >= 3 && last[0] != last[1] && last[1] != last[2] && last[2] != last[0]) {
            bool is_turned = run % 2 == 0;
            uint32_t triangle[] = {last[is_turned], last[!is_turned], last[2]};
            memcpy(HEAP_EXTEND(r->heap, &r->all->strip_triangles, 3), triangle, sizeof triangle);
        }
    }
    return true;
}

static float finite_or_zero(double number) {
    return polygons_can_hold(number) ? (float)number : 0;
}

static bool read_other_list(struct reading *r, const struct ply_property *list, uint32_t length) {
    struct fmt_float2 uv = {{0}};
    for (uint32_t i = 0; i < length; i++) {
        double number = 0;
        if (!ply_read_number(r->body, list, list->type, &number)) {
            return false;
        }
        uv.v[i % 2] = finite_or_zero(number);
        if (list->role == PLY_CORNER_UVS && i % 2 == 1) {
            HEAP_PUSH(r->heap, &r->all->corner_uvs, uv);
        }
    }
    return true;
}

/* Some exporters declare a list on the wrong element, and then never write it. */
static bool read_list(struct reading *r, const struct ply_property *list, bool is_last) {
    struct ply_body *body = r->body;
    uint32_t length = 0;
    if (is_last && list->role == PLY_UNUSED && body->header->encoding == PLY_TEXT &&
        ply_line_is_spent(body)) {
        return true;
    }
    if (!read_length(r, list, &length)) {
        return false;
    }
    return list->role != PLY_CORNERS          ? read_other_list(r, list, length)
           : body->element->kind == PLY_STRIP ? read_strips(r, list, length)
                                              : read_corners(r, list, length);
}

/* ---- Colours ---- */

static bool has_colors(const struct ply_element *element) {
    return element->has[PLY_RED] && element->has[PLY_GREEN] && element->has[PLY_BLUE];
}

static inline void add_color(struct reading *r, struct ply_colors *colors) {
    if (has_colors(r->body->element)) {
        struct ply_color *color = HEAP_EXTEND(r->heap, &colors->list, 1);
        for (int i = 0; i < 4; i++) {
            color->rgba[i] = finite_or_zero(r->values[PLY_RED + i]);
        }
    }
}

static enum ply_type type_of(const struct ply_body *body, enum ply_role role) {
    const struct ply_property *properties =
        body->header->properties.items + body->element->first_property;
    for (size_t i = 0; i < body->element->property_count; i++) {
        if (properties[i].role == role) {
            return properties[i].type;
        }
    }
    return PLY_UINT8;
}

/* Brings some channels into 0..1, and gives the largest that they held. Exporters put bytes in any
 * type, so beyond a byte it is the numbers that show their range. */
static float scale_channels(struct ply_colors *colors, int first, int end, enum ply_type type) {
    float largest = 0;
    for (size_t i = 0; i < colors->list.count; i++) {
        for (int k = first; k < end; k++) {
            float *channel = &colors->list.items[i].rgba[k];
            *channel += type == PLY_INT8 && *channel < 0 ? 256 : 0;
            largest = *channel > largest ? *channel : largest;
        }
    }
    float range = type >= PLY_FLOAT32 && largest < 2    ? 1.0F
                  : type <= PLY_UINT8 || largest <= 255 ? 255.0F
                                                        : 65535.0F;
    for (size_t i = 0; i < colors->list.count; i++) {
        for (int k = first; k < end; k++) {
            float *channel = &colors->list.items[i].rgba[k];
            *channel = (float)clamp_to(*channel / range, 0, 1);
        }
    }
    return largest;
}

/* An alpha that is 0 throughout is one that its exporter never set. */
static void finish_colors(const struct ply_body *body, struct ply_colors *colors) {
    scale_channels(colors, 0, 3, type_of(body, PLY_RED));
    bool is_set = scale_channels(colors, 3, 4, type_of(body, PLY_ALPHA)) > 0;
    for (size_t i = 0; i < colors->list.count; i++) {
        float *alpha = &colors->list.items[i].rgba[3];
        *alpha = is_set ? *alpha : 1;
        colors->is_translucent |= *alpha < 1;
    }
}

/* ---- Records ---- */

static void add_vertex(struct reading *r) {
    struct ply_elements *all = r->all;
    const struct ply_element *element = r->body->element;
    vec3 position = vec3_from_doubles(&r->values[PLY_X]);
    if (!polygons_can_hold(position.x) || !polygons_can_hold(position.y) ||
        !polygons_can_hold(position.z)) {
        HEAP_PUSH(r->heap, &all->unfit,
                  (struct ply_unfit){(uint32_t)all->positions.count, r->start});
    }
    HEAP_PUSH(r->heap, &all->positions, position);
    if (element->has[PLY_NX] && element->has[PLY_NY] && element->has[PLY_NZ]) {
        vec3 normal = vec3_unit(vec3_from_doubles(&r->values[PLY_NX]));
        HEAP_PUSH(r->heap, &all->normals, mesh_floats(vec3_is_finite(normal) ? normal : (vec3){0}));
    }
    if (element->has[PLY_U] && element->has[PLY_V]) {
        HEAP_PUSH(r->heap, &all->uvs,
                  (struct fmt_float2){
                      {finite_or_zero(r->values[PLY_U]), finite_or_zero(r->values[PLY_V])}});
    }
    add_color(r, &all->vertex_colors);
}

/* A face with the wrong number of uvs has none, and so no texture. */
static void add_face(struct reading *r) {
    struct ply_elements *all = r->all;
    const struct ply_element *element = r->body->element;
    double texture = r->values[PLY_TEXTURE];
    if (element->has[PLY_CORNER_UVS] && all->corner_uvs.count != all->corners.count) {
        all->corner_uvs.count =
            all->faces.count == 0 ? 0 : all->faces.items[all->faces.count - 1].end;
        while (all->corner_uvs.count < all->corners.count) {
            HEAP_PUSH(r->heap, &all->corner_uvs, (struct fmt_float2){{0}});
        }
        texture = -1;
    }
    if (element->has[PLY_CORNER_UVS] || element->has[PLY_TEXTURE]) {
        bool is_known = texture >= 0 && texture < (double)r->body->header->textures.count;
        HEAP_PUSH(r->heap, &all->face_textures, is_known ? (uint32_t)texture : FMT_NONE);
    }
    HEAP_PUSH(r->heap, &all->faces, (struct polygon_face){(uint32_t)all->corners.count, r->start});
    add_color(r, &all->face_colors);
}

static bool add_edge(struct reading *r) {
    const struct ply_element *element = r->body->element;
    if (!element->has[PLY_FROM] || !element->has[PLY_TO]) {
        return true;
    }
    uint32_t *ends = HEAP_EXTEND(r->heap, &r->all->edges, 2);
    add_color(r, &r->all->edge_colors);
    return to_vertex(r, r->values[PLY_FROM], &ends[0]) && to_vertex(r, r->values[PLY_TO], &ends[1]);
}

static bool read_record(struct reading *r) {
    struct ply_body *body = r->body;
    const struct ply_element *element = body->element;
    const struct ply_property *property = body->header->properties.items + element->first_property;
    bool is_text = body->header->encoding == PLY_TEXT;
    if (is_text && !ply_line_begin(body)) {
        return false;
    }
    r->start = body->tokens.at;
    for (size_t i = 0; i < element->property_count; i++, property++) {
        if (property->is_list
                ? !read_list(r, property, i + 1 == element->property_count)
                : !ply_read_number(body, property, property->type, &r->values[property->role])) {
            return false;
        }
    }
    if (element->kind == PLY_VERTEX) {
        add_vertex(r);
    } else if (element->kind == PLY_FACE) {
        add_face(r);
    }
    return (element->kind != PLY_EDGE || add_edge(r)) && (!is_text || ply_line_end(body));
}

/* A count that the file has no room for is left to be found wrong. */
static bool is_within_limit(const struct ply_body *body) {
    const struct ply_element *element = body->element;
    if (element->kind == PLY_OTHER || element->count <= LIMIT_MESH_ITEMS ||
        element->count > body->header->body_size) {
        return true;
    }
    diagnose(body->c, DIAG_LIMIT, element->count_at,
             "this PLY has %" PRIu64 " of '%s'; the limit is %d", element->count,
             QUOTE(element->name), LIMIT_MESH_ITEMS);
    return false;
}

/* A binary file is known to have room for its counts. */
static void reserve(struct reading *r, const struct ply_element *element) {
    size_t most_corners = (r->body->tokens.source->size - r->body->tokens.at) / sizeof(int32_t);
    if (element->kind == PLY_VERTEX) {
        HEAP_RESERVE(r->heap, &r->all->positions, element->count);
    } else if (element->kind == PLY_FACE) {
        HEAP_RESERVE(r->heap, &r->all->faces, element->count);
        HEAP_RESERVE(r->heap, &r->all->corners, most_corners);
    }
}

static bool read_element(struct reading *r, const struct ply_element *element) {
    struct ply_body *body = r->body;
    struct ply_colors *colors[] = {[PLY_VERTEX] = &r->all->vertex_colors,
                                   [PLY_FACE] = &r->all->face_colors,
                                   [PLY_EDGE] = &r->all->edge_colors};
    body->element = element;
    if (!is_within_limit(body)) {
        return false;
    }
    if (body->header->encoding != PLY_TEXT) {
        reserve(r, element);
    }
    memset(r->values, 0, sizeof r->values);
    for (body->record = 0; body->record < element->count; body->record++) {
        if (!read_record(r)) {
            return false;
        }
    }
    if (has_colors(element)) {
        finish_colors(body, colors[element->kind]);
    }
    return true;
}

bool ply_read_elements(struct ply_body *body, struct ply_elements *elements) {
    const struct ply_header *header = body->header;
    struct reading r = {body, &body->c->heap, elements,
                        .vertex_count = (double)ply_find_element(header, PLY_VERTEX)->count};
    for (size_t i = 0; i < header->elements.count; i++) {
        const struct ply_element *element = &header->elements.items[i];
        if (element->count > 0 && element->property_count > 0 && !read_element(&r, element)) {
            return false;
        }
    }
    return ply_body_end(body);
}

void ply_elements_discard(struct ply_elements *elements) {
    HEAP_DISCARD(&elements->positions);
    HEAP_DISCARD(&elements->normals);
    HEAP_DISCARD(&elements->uvs);
    HEAP_DISCARD(&elements->vertex_colors.list);
    HEAP_DISCARD(&elements->unfit);
    HEAP_DISCARD(&elements->faces);
    HEAP_DISCARD(&elements->corners);
    HEAP_DISCARD(&elements->corner_uvs);
    HEAP_DISCARD(&elements->face_textures);
    HEAP_DISCARD(&elements->face_colors.list);
    HEAP_DISCARD(&elements->strip_triangles);
    HEAP_DISCARD(&elements->edges);
    HEAP_DISCARD(&elements->edge_colors.list);
}
