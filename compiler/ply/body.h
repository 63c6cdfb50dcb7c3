/* Reads the records that follow a PLY's header, one number at a time, whatever their encoding. A
 * function that gives false has reported an error. */
#ifndef COMPILER_PLY_BODY_H
#define COMPILER_PLY_BODY_H

#include "compiler/model/reader.h"
#include "compiler/model/tokens.h"
#include "compiler/ply/header.h"

#include <string.h>

struct ply_body {
    struct compilation *c;
    const struct ply_header *header;
    struct tokens tokens; /* which is the place in a binary file too */
    struct span word;     /* the last number or, in a binary file, the whole */
    const struct ply_element *element;
    uint64_t record; /* of that element */
};

/* A binary file must be large enough for its counts. */
bool ply_body_begin(struct ply_body *body, struct model_reader *reader,
                    const struct ply_header *header);

/* No records may be left over. */
bool ply_body_end(struct ply_body *body);

/* In a text file a record is one line. */
bool ply_line_begin(struct ply_body *body);
bool ply_line_end(struct ply_body *body);
bool ply_line_is_spent(const struct ply_body *body);

bool ply_read_word(struct ply_body *body, const struct ply_property *property, double *number);

bool ply_refuse_end(struct ply_body *body);

/* Reports a fault in the last number, which may come of a wrong count. */
PRINTF_AT(3)
bool ply_refuse(struct ply_body *body, enum diagnostic_code code, const char *format, ...);

static inline double ply_decode(const char *bytes, enum ply_type type, bool is_big_endian) {
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
        float f32;
        double f64;
    } as;
    switch (type) {
    case PLY_INT8:
    case PLY_UINT8:
        as.u8 = (uint8_t)*bytes;
        return type == PLY_INT8 ? (double)(int8_t)as.u8 : as.u8;
    case PLY_INT16:
    case PLY_UINT16:
        memcpy(&as.u16, bytes, sizeof as.u16);
        as.u16 = is_big_endian ? __builtin_bswap16(as.u16) : as.u16;
        return type == PLY_INT16 ? (double)(int16_t)as.u16 : as.u16;
    case PLY_INT32:
    case PLY_UINT32:
    case PLY_FLOAT32:
        memcpy(&as.u32, bytes, sizeof as.u32);
        as.u32 = is_big_endian ? __builtin_bswap32(as.u32) : as.u32;
        return type == PLY_FLOAT32 ? as.f32 : type == PLY_INT32 ? (double)(int32_t)as.u32 : as.u32;
    default:
        memcpy(&as.u64, bytes, sizeof as.u64);
        as.u64 = is_big_endian ? __builtin_bswap64(as.u64) : as.u64;
        return type == PLY_FLOAT64 ? as.f64
               : type == PLY_INT64 ? (double)(int64_t)as.u64
                                   : (double)as.u64;
    }
}

/* Reads a number of a property: its value, an item of its list, or that list's length. */
static inline bool ply_read_number(struct ply_body *body, const struct ply_property *property,
                                   enum ply_type type, double *number) {
    struct tokens *place = &body->tokens;
    if (body->header->encoding == PLY_TEXT) {
        return ply_read_word(body, property, number);
    }
    if (place->source->size - place->at < ply_type_size(type)) {
        return ply_refuse_end(body);
    }
    *number =
        ply_decode(place->source->text + place->at, type, body->header->encoding == PLY_BIG_ENDIAN);
    place->at += ply_type_size(type);
    return true;
}

#endif
