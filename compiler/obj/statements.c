/* The OBJ grammar's actions, which gather polygons. */
#include "compiler/base/number.h"
#include "compiler/obj/parser.h"
#include "compiler/syntax/words.h"

#include <string.h>

/* An index that is 0, or before the first item, or past any that a file could hold. */
#define NOWHERE (FMT_NONE - 1)

static struct span span_between(const struct obj_parser *p, const char *start, const char *end) {
    const struct source *source = p->polygons->source;
    return (struct span){source, (uint32_t)(start - source->text), (uint32_t)(end - source->text)};
}

static inline bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

void obj_begin_words(struct obj_parser *p) {
    memset(p->numbers, 0, sizeof p->numbers);
    p->number_count = 0;
    p->first_not_finite = (struct span){0};
    p->line_failed = false;
}

struct span obj_statement(const struct obj_parser *p, struct span keyword) {
    return (struct span){keyword.source, keyword.start,
                         p->last_word_end > keyword.end ? p->last_word_end : keyword.end};
}

/* ---- Numbers ---- */

/* Whether that is an error depends on the statement. */
static void note_not_finite(struct obj_parser *p, struct span word) {
    if (span_size(p->first_not_finite) == 0) {
        p->first_not_finite = word;
    }
}

static inline const char *read_number(struct obj_parser *p, const char *start) {
    const char *end = NULL;
    double number = number_read(start, &end);
    if (!polygons_can_hold(number)) {
        note_not_finite(p, span_between(p, start, end));
    } else if (p->number_count < COUNT_OF(p->numbers)) {
        p->numbers[p->number_count] = number;
    }
    p->number_count++;
    return end;
}

void obj_number(struct obj_parser *p, struct span word) {
    read_number(p, span_text(word));
    p->last_word_end = word.end;
}

void obj_not_finite(struct obj_parser *p, struct span word) {
    note_not_finite(p, word);
    p->number_count++;
    p->last_word_end = word.end;
}

/* A faulty statement still counts, so that later indices keep their meaning. */
static void require_numbers(struct obj_parser *p, struct span statement, size_t count,
                            const char *rule) {
    if (p->number_count < count && !p->line_failed) {
        diagnose(p->c, DIAG_TOO_FEW_NUMBERS, statement, "%s, found %zu", rule, p->number_count);
        p->failed = true;
    }
}

static void refuse_coordinate(struct obj_parser *p, struct span word) {
    const char *end = NULL;
    number_read(span_text(word), &end);
    if (end == span_text(span_after(word))) {
        polygons_refuse(p->c, word);
    } else {
        diagnose(p->c, DIAG_NOT_FINITE, word, "'%s' is not a finite number", QUOTE(word));
    }
    p->failed = true;
}

/* Exporters write such normals for faces with no area, so the file is still of use. */
static void skip_if_not_finite(struct obj_parser *p, index_list *missing, size_t attribute) {
    if (span_size(p->first_not_finite) > 0) {
        tally_add(&p->not_finite, p->first_not_finite);
        HEAP_PUSH(&p->c->heap, missing, (uint32_t)attribute);
    }
}

void obj_vertex(struct obj_parser *p, struct span statement) {
    if (span_size(p->first_not_finite) > 0) {
        refuse_coordinate(p, p->first_not_finite);
    }
    require_numbers(p, statement, 2, "v takes 2 or 3 numbers");
    HEAP_PUSH(&p->c->heap, &p->polygons->positions, vec3_from_doubles(p->numbers));
    if (p->number_count >= COUNT_OF(p->numbers) && p->looks != NULL) {
        obj_color(p, p->numbers + 3);
    }
}

void obj_normal(struct obj_parser *p, struct span statement) {
    require_numbers(p, statement, 3, "vn takes 3 numbers");
    skip_if_not_finite(p, &p->missing_normals, p->polygons->normals.count);
    vec3 unit = vec3_unit(vec3_from_doubles(p->numbers));
    HEAP_PUSH(&p->c->heap, &p->polygons->normals,
              (struct fmt_float3){{(float)unit.x, (float)unit.y, (float)unit.z}});
}

void obj_uv(struct obj_parser *p, struct span statement) {
    require_numbers(p, statement, 1, "vt takes 1 to 3 numbers");
    skip_if_not_finite(p, &p->missing_uvs, p->polygons->uvs.count);
    HEAP_PUSH(&p->c->heap, &p->polygons->uvs,
              (struct fmt_float2){{(float)p->numbers[0], (float)p->numbers[1]}});
}

/* ---- Corners ---- */

/* Reads an index, of which `count` have been defined, to count from 0. None if there is none. */
static inline uint32_t read_index(const char **cursor, size_t count) {
    const char *at = *cursor;
    bool backwards = *at == '-';
    at += backwards || *at == '+';
    if (!is_digit(*at)) {
        return FMT_NONE;
    }
    uint64_t index = 0;
    for (; is_digit(*at); at++) {
        index = index > NOWHERE ? index : index * 10 + (uint64_t)(*at - '0');
    }
    *cursor = at;
    if (index == 0 || index > (backwards ? count : NOWHERE)) {
        return NOWHERE;
    }
    return (uint32_t)(backwards ? count - index : index - 1);
}

/* A list of attributes stays empty until a corner has one. */
static inline void read_attribute(struct obj_parser *p, const char **at, index_list *list,
                                  size_t count) {
    uint32_t index = FMT_NONE;
    if (**at == '/') {
        ++*at;
        index = read_index(at, count);
    }
    if (index != FMT_NONE || list->count > 0) {
        while (list->count + 1 < p->polygons->corners.count) {
            HEAP_PUSH(&p->c->heap, list, FMT_NONE);
        }
        HEAP_PUSH(&p->c->heap, list, index);
    }
}

static void doubt_vertex(struct obj_parser *p, uint32_t vertex, struct span word) {
    struct compilation *c = p->c;
    const char *text = span_text(word);
    bool is_zero = strspn(text, "+-0") == span_size(word);
    if (!is_zero && *text != '-') {
        HEAP_PUSH(&c->heap, &p->forward_indices, (struct obj_forward_index){vertex, word});
    } else if (!p->line_failed) {
        if (is_zero) {
            diagnose(c, DIAG_BAD_INDEX, word, "there is no vertex 0: OBJ counts from 1");
        } else {
            diagnose(c, DIAG_BAD_INDEX, word,
                     "there is no vertex %s: only %zu come before this line", QUOTE(word),
                     p->polygons->positions.count);
        }
        p->failed = p->line_failed = true;
    }
}

/* `at` is just past the vertex's index. Gives the corner's end. */
static inline const char *add_corner(struct obj_parser *p, uint32_t vertex, const char *at) {
    struct polygons *polygons = p->polygons;
    HEAP_PUSH(&p->c->heap, &polygons->corners, vertex);
    if (*at == '/' || polygons->corner_uvs.count > 0 || polygons->corner_normals.count > 0) {
        read_attribute(p, &at, &polygons->corner_uvs, polygons->uvs.count);
        read_attribute(p, &at, &polygons->corner_normals, polygons->normals.count);
    }
    return at;
}

void obj_corner(struct obj_parser *p, struct span word) {
    const char *at = span_text(word);
    uint32_t vertex = read_index(&at, p->polygons->positions.count);
    if (vertex >= p->polygons->positions.count) {
        doubt_vertex(p, vertex, span_between(p, span_text(word), at));
    }
    add_corner(p, vertex, at);
    p->last_word_end = word.end;
}

void obj_face(struct obj_parser *p, struct span statement) {
    p->failed |= !polygons_end_face(p->c, p->polygons, statement, &p->short_faces);
}

void obj_line(struct obj_parser *p, struct span statement) {
    struct polygons *polygons = p->polygons;
    size_t start = polygons_face_start(polygons, polygons->faces.count);
    if (polygons->corners.count - start < 2) {
        tally_add(&p->short_lines, statement);
    }
    for (size_t i = start + 1; i < polygons->corners.count; i++) {
        HEAP_PUSH(&p->c->heap, &polygons->lines, polygons->corners.items[i - 1]);
        HEAP_PUSH(&p->c->heap, &polygons->lines, polygons->corners.items[i]);
    }
    polygons_drop_corners(polygons);
}

void obj_points(struct obj_parser *p) {
    struct polygons *polygons = p->polygons;
    for (size_t i = polygons_face_start(polygons, polygons->faces.count);
         i < polygons->corners.count; i++) {
        HEAP_PUSH(&p->c->heap, &polygons->points, polygons->corners.items[i]);
    }
    polygons_drop_corners(polygons);
}

/* ---- Plain lines ---- */

static inline bool is_blank(char character) {
    return character == ' ' || character == '\t' || character == '\r';
}

static inline const char *skip_blanks(const char *at) {
    while (is_blank(*at)) {
        at++;
    }
    return at;
}

static inline bool starts_number(const char *at) {
    at += *at == '-' || *at == '+';
    return is_digit(at[*at == '.']);
}

/* These two read words for as long as they are sound, and give the end of the last. */
static inline const char *read_plain_numbers(struct obj_parser *p, const char *end) {
    obj_begin_words(p);
    for (const char *at = NULL; (at = skip_blanks(end)) > end && starts_number(at);) {
        end = read_number(p, at);
    }
    return end;
}

static inline const char *read_plain_corners(struct obj_parser *p, const char *end) {
    const size_t count = p->polygons->positions.count;
    for (const char *at = NULL; (at = skip_blanks(end)) > end;) {
        uint32_t vertex = read_index(&at, count);
        if (vertex >= count) {
            break;
        }
        end = add_corner(p, vertex, at);
    }
    return end;
}

const char *obj_read_plain(struct obj_parser *p, const char *line) {
    while (*line == 'v' || *line == 'f') {
        const bool is_face = *line == 'f';
        const bool is_attribute = !is_face && (line[1] == 'n' || line[1] == 't');
        const char *end = is_face ? read_plain_corners(p, line + 1)
                                  : read_plain_numbers(p, line + 1 + is_attribute);
        const char *newline = skip_blanks(end);
        if (*newline != '\n') {
            polygons_drop_corners(p->polygons);
            break;
        }
        (is_face          ? obj_face
         : !is_attribute  ? obj_vertex
         : line[1] == 'n' ? obj_normal
                          : obj_uv)(p, span_between(p, line, end));
        line = newline + 1;
    }
    return line;
}
