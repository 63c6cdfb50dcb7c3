#include "compiler/ply/header.h"

#include "compiler/model/tokens.h"
#include "compiler/ply/ply.h"

#include <string.h>

/* Each entry lists the spellings of the value that is its index. */
#define SPELLINGS 4
typedef const char *const spellings[SPELLINGS];

static spellings encodings[] = {{"ascii"}, {"binary_little_endian"}, {"binary_big_endian"}};

static spellings types[] = {
    {"char", "int8"},     {"uchar", "uint8"},   {"short", "int16"}, {"ushort", "uint16"},
    {"int", "int32"},     {"uint", "uint32"},   {"int64"},          {"uint64"},
    {"float", "float32"}, {"double", "float64"}};

static spellings kinds[] = {{"vertex"}, {"face"}, {"tristrips"}, {"edge"}};

static spellings roles[PLY_ROLES] = {
    [PLY_X] = {"x"},
    [PLY_Y] = {"y"},
    [PLY_Z] = {"z"},
    [PLY_NX] = {"nx", "normal_x"},
    [PLY_NY] = {"ny", "normal_y"},
    [PLY_NZ] = {"nz", "normal_z"},
    [PLY_RED] = {"red", "r", "diffuse_red"},
    [PLY_GREEN] = {"green", "g", "diffuse_green"},
    [PLY_BLUE] = {"blue", "b", "diffuse_blue"},
    [PLY_ALPHA] = {"alpha", "a", "diffuse_alpha"},
    [PLY_U] = {"s", "u", "texture_u", "texture_s"},
    [PLY_V] = {"t", "v", "texture_v", "texture_t"},
    [PLY_FROM] = {"vertex1"},
    [PLY_TO] = {"vertex2"},
    [PLY_TEXTURE] = {"texnumber"},
    [PLY_CORNERS] = {"vertex_indices", "vertex_index"},
    [PLY_CORNER_UVS] = {"texcoord"},
};

/* The index of the entry that spells a word, or `count`. */
static size_t look_up(struct span word, const spellings *entries, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < SPELLINGS && entries[i][k] != NULL; k++) {
            if (span_spells(word, entries[i][k])) {
                return i;
            }
        }
    }
    return count;
}

/* An OBJ may start with an unknown statement, so this looks beyond the first word. */
bool ply_recognizes(const struct source *file) {
    struct tokens tokens = {file, 0};
    if (source_is_wide(file) || !span_spells(tokens_next(&tokens), "ply")) {
        return false;
    }
    return tokens_may_be(tokens, "format") || tokens_may_be(tokens, "comment") ||
           tokens_may_be(tokens, "obj_info") || tokens_may_be(tokens, "element");
}

const struct ply_element *ply_find_element(const struct ply_header *header, enum ply_kind kind) {
    static const struct ply_element none = {0};
    for (size_t i = 0; i < header->elements.count; i++) {
        if (header->elements.items[i].kind == kind) {
            return &header->elements.items[i];
        }
    }
    return &none;
}

/* ---- Lines ---- */

struct parser {
    struct compilation *c;
    struct ply_header *header;
    struct tokens tokens;
    bool has_format;
    bool has_kind[PLY_OTHER];
};

static bool refuse(struct parser *p, struct span word, const char *expected) {
    if (span_size(word) == 0) {
        diagnose(p->c, DIAG_BAD_MODEL, word, "this line ends where %s should be", expected);
    } else {
        diagnose(p->c, DIAG_BAD_MODEL, word, "expected %s, found '%s'", expected, QUOTE(word));
    }
    return false;
}

static bool read_format(struct parser *p) {
    struct span word = tokens_next_in_line(&p->tokens);
    size_t encoding = look_up(word, encodings, COUNT_OF(encodings));
    p->header->encoding = (enum ply_encoding)encoding;
    p->has_format = true;
    return encoding < COUNT_OF(encodings) ||
           refuse(p, word, "ascii, binary_little_endian or binary_big_endian");
}

static bool read_element(struct parser *p) {
    struct ply_element element = {.name = tokens_next_in_line(&p->tokens),
                                  .first_property = p->header->properties.count};
    double count = 0;
    if (!tokens_number(&p->tokens, &element.count_at, &count) || !(count >= 0 && count < 0x1p63) ||
        count != floor(count)) {
        return refuse(p, element.count_at, "the element's count");
    }
    element.count = (uint64_t)count;
    element.kind = (enum ply_kind)look_up(element.name, kinds, COUNT_OF(kinds));
    if (element.kind != PLY_OTHER) {
        if (p->has_kind[element.kind]) {
            diagnose(p->c, DIAG_BAD_MODEL, element.name, "the element '%s' is declared twice",
                     QUOTE(element.name));
            return false;
        }
        p->has_kind[element.kind] = true;
    }
    HEAP_PUSH(&p->c->heap, &p->header->elements, element);
    return true;
}

static bool read_type(struct parser *p, struct span word, enum ply_type *type) {
    size_t found = look_up(word, types, COUNT_OF(types));
    *type = (enum ply_type)found;
    return found < COUNT_OF(types) || refuse(p, word, "a type such as uchar, int or float");
}

static bool can_use(enum ply_kind kind, enum ply_role role) {
    bool is_color = role >= PLY_RED && role <= PLY_ALPHA;
    switch (kind) {
    case PLY_VERTEX:
        return role <= PLY_V;
    case PLY_FACE:
        return is_color || role >= PLY_TEXTURE;
    case PLY_STRIP:
        return role == PLY_CORNERS;
    case PLY_EDGE:
        return is_color || role == PLY_FROM || role == PLY_TO;
    default:
        return false;
    }
}

/* Of two properties for one role, the first counts. */
static void give_role(struct ply_element *element, struct ply_property *property) {
    enum ply_role role = (enum ply_role)look_up(property->name, roles, PLY_ROLES);
    if (role < PLY_ROLES && can_use(element->kind, role) && !element->has[role] &&
        property->is_list == (role >= PLY_CORNERS)) {
        property->role = role;
        element->has[role] = true;
    }
}

static bool read_property(struct parser *p, struct span keyword) {
    struct ply_header *header = p->header;
    if (header->elements.count == 0) {
        diagnose(p->c, DIAG_BAD_MODEL, keyword, "this property comes before any element");
        return false;
    }
    struct span word = tokens_next_in_line(&p->tokens);
    struct ply_property property = {.is_list = span_spells(word, "list")};
    if (property.is_list && !read_type(p, tokens_next_in_line(&p->tokens), &property.length_type)) {
        return false;
    }
    if (!read_type(p, property.is_list ? tokens_next_in_line(&p->tokens) : word, &property.type)) {
        return false;
    }
    property.name = tokens_next_in_line(&p->tokens);
    struct ply_element *element = &header->elements.items[header->elements.count - 1];
    give_role(element, &property);
    element->property_count++;
    HEAP_PUSH(&p->c->heap, &header->properties, property);
    return span_size(property.name) > 0 || refuse(p, property.name, "the property's name");
}

static void read_comment(struct parser *p) {
    if (span_spells(tokens_next_in_line(&p->tokens), "TextureFile")) {
        struct span name = tokens_rest_of_line(&p->tokens);
        if (span_size(name) >= 2 && *span_text(name) == '"' &&
            name.source->text[name.end - 1] == '"') {
            name = (struct span){name.source, name.start + 1, name.end - 1};
        }
        HEAP_PUSH(&p->c->heap, &p->header->textures, name);
    }
}

/* Some exporters leave the word off their comments, so an unknown line is skipped. */
static bool read_line(struct parser *p, struct span keyword) {
    if (span_spells(keyword, "comment")) {
        read_comment(p);
    }
    return span_spells(keyword, "format")     ? read_format(p)
           : span_spells(keyword, "element")  ? read_element(p)
           : span_spells(keyword, "property") ? read_property(p, keyword)
                                              : true;
}

/* ---- The whole ---- */

static bool has_role(struct parser *p, enum ply_kind kind, enum ply_role role) {
    const struct ply_element *element = ply_find_element(p->header, kind);
    if (element->count > 0 && !element->has[role]) {
        diagnose(p->c, DIAG_BAD_MODEL, element->name, "the element '%s' has no %s '%s'",
                 QUOTE(element->name), role >= PLY_CORNERS ? "list" : "property", roles[role][0]);
    }
    return element->count == 0 || element->has[role];
}

static bool is_complete(struct parser *p) {
    if (!p->has_format) {
        diagnose(p->c, DIAG_BAD_MODEL, tokens_last(p->header->text),
                 "the header ends without a 'format' line");
        return false;
    }
    return has_role(p, PLY_VERTEX, PLY_X) && has_role(p, PLY_VERTEX, PLY_Y) &&
           has_role(p, PLY_FACE, PLY_CORNERS) && has_role(p, PLY_STRIP, PLY_CORNERS);
}

/* Where the body starts, or 0. Its first byte may be a line feed, so only one line's end is taken,
 * and that is a bare carriage return only if the first line's is. */
static uint32_t find_body(const struct source *file) {
    const char *first_end = file->text + strcspn(file->text, "\r\n");
    bool has_bare_returns = first_end[0] == '\r' && first_end[1] != '\n';
    struct tokens tokens = {file, 0};
    for (struct span word; span_size(word = tokens_next(&tokens)) > 0;) {
        if (span_spells(word, "end_header")) {
            const char *end = file->text + word.end;
            end += strspn(end, " \t");
            end += *end == '\r';
            end += *end == '\n' && !(has_bare_returns && end[-1] == '\r');
            return (uint32_t)(end - file->text);
        }
        tokens_rest_of_line(&tokens);
    }
    return 0;
}

static struct source *copy_start(struct heap *heap, const struct source *file, uint32_t size) {
    struct source *copy = heap_resize(heap, NULL, 1, sizeof *copy);
    *copy = (struct source){file->name, heap_resize(heap, NULL, (size_t)size + 1, 1), size,
                            .named_at = file->named_at, .naming = file->naming};
    memcpy(copy->text, file->text, size);
    copy->text[size] = '\0';
    source_normalize(heap, copy);
    return copy;
}

bool ply_read_header(struct compilation *c, const struct source *file, struct ply_header *header) {
    uint32_t body = find_body(file);
    uint32_t size = body > 0 ? body : (uint32_t)strlen(file->text);
    *header = (struct ply_header){copy_start(&c->heap, file, size), .body_size = file->size - body};
    if (body == 0) {
        diagnose(c, DIAG_BAD_MODEL, tokens_last(header->text),
                 "this PLY is cut short, or its header lacks the line 'end_header'");
        return false;
    }
    struct parser p = {c, header, .tokens = {header->text, 0}};
    for (struct span keyword; span_size(keyword = tokens_next(&p.tokens)) > 0;) {
        if (!read_line(&p, keyword)) {
            return false;
        }
        tokens_rest_of_line(&p.tokens);
    }
    return is_complete(&p);
}

void ply_header_discard(struct ply_header *header) {
    source_discard(header->text);
    HEAP_DISCARD(&header->elements);
    HEAP_DISCARD(&header->properties);
    HEAP_DISCARD(&header->textures);
}
