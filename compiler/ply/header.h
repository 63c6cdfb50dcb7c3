/* A PLY's header, which declares the elements that follow it and their properties. */
#ifndef COMPILER_PLY_HEADER_H
#define COMPILER_PLY_HEADER_H

#include "compiler/compilation.h"

enum ply_encoding {
    PLY_TEXT,
    PLY_LITTLE_ENDIAN,
    PLY_BIG_ENDIAN
};

enum ply_type {
    PLY_INT8,
    PLY_UINT8,
    PLY_INT16,
    PLY_UINT16,
    PLY_INT32,
    PLY_UINT32,
    PLY_INT64,
    PLY_UINT64,
    PLY_FLOAT32,
    PLY_FLOAT64
};

static inline uint32_t ply_type_size(enum ply_type type) {
    return type < PLY_FLOAT32 ? 1U << type / 2 : type == PLY_FLOAT32 ? 4 : 8;
}

/* What a property is for. The last two are lists. */
enum ply_role {
    PLY_UNUSED,
    PLY_X,
    PLY_Y,
    PLY_Z,
    PLY_NX,
    PLY_NY,
    PLY_NZ,
    PLY_RED,
    PLY_GREEN,
    PLY_BLUE,
    PLY_ALPHA,
    PLY_U,
    PLY_V,
    PLY_FROM,
    PLY_TO,
    PLY_TEXTURE,
    PLY_CORNERS,
    PLY_CORNER_UVS,
    PLY_ROLES
};

struct ply_property {
    struct span name;
    enum ply_role role;
    enum ply_type type;
    enum ply_type length_type; /* of a list */
    bool is_list;
};

enum ply_kind {
    PLY_VERTEX,
    PLY_FACE,
    PLY_STRIP,
    PLY_EDGE,
    PLY_OTHER
};

struct ply_element {
    struct span name;
    struct span count_at;
    enum ply_kind kind; /* no two have the same, but for the last */
    uint64_t count;
    size_t first_property, property_count;
    bool has[PLY_ROLES];
};

struct ply_header {
    struct source *text; /* a copy, since a binary file has no lines to show */
    enum ply_encoding encoding;
    ARRAY(struct ply_element) elements;
    ARRAY(struct ply_property) properties;
    ARRAY(struct span) textures; /* the names that TextureFile comments give */
    uint32_t body_size;          /* the bytes that follow it */
};

/* False after an error. Either way it must be discarded. */
bool ply_read_header(struct compilation *c, const struct source *file, struct ply_header *header);

/* The element of a kind, or one with no count and no properties. */
const struct ply_element *ply_find_element(const struct ply_header *header, enum ply_kind kind);

void ply_header_discard(struct ply_header *header);

#endif
