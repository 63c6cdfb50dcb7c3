#include "format/write.h"

#include "format/crc.h"
#include "format/limits.h"
#include "format/opcodes.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* The file as a run of pieces: the header, the table, then each section and its padding. */
struct layout {
    struct fmt_header header;
    struct fmt_section table[FMT_SECTION_KINDS];
    void *deflated[FMT_SECTION_KINDS];
    struct fmt_bytes pieces[2 + 2 * FMT_SECTION_KINDS];
    size_t piece_count;
};

static size_t padding_after(size_t size) {
    return (FMT_ALIGNMENT - size % FMT_ALIGNMENT) % FMT_ALIGNMENT;
}

static void add_piece(struct layout *layout, const void *start, size_t size) {
    if (size > 0) {
        layout->pieces[layout->piece_count++] = (struct fmt_bytes){start, size};
        layout->header.file_size += (uint32_t)size;
    }
}

/* Replaces `bytes` with their deflated form, if that is smaller. The caller frees `block`. False
 * when memory runs out. */
static bool deflate_section(struct fmt_section *section, struct fmt_bytes *bytes, void **block) {
    uLongf size = compressBound(bytes->size);
    Bytef *deflated = *block = malloc(size);
    if (deflated == NULL || compress(deflated, &size, bytes->start, bytes->size) != Z_OK) {
        errno = ENOMEM;
        return false;
    }
    if (size < bytes->size) {
        *bytes = (struct fmt_bytes){deflated, size};
        section->flags |= FMT_SECTION_DEFLATED;
    }
    return true;
}

/* Gives each section that is not empty an entry. False if the file would be too large. */
static bool list_sections(struct layout *layout, const struct fmt_tables *tables) {
    uint64_t total = sizeof layout->header;
    for (uint32_t kind = 0; kind < FMT_SECTION_KINDS; kind++) {
        size_t size = fmt_tables_get(tables, kind).size;
        if (size > 0) {
            layout->table[layout->header.section_count++] =
                (struct fmt_section){.kind = kind,
                                     .flags = fmt_sections[kind].flags & FMT_SECTION_OPTIONAL,
                                     .size = (uint32_t)size};
            total += sizeof(struct fmt_section) + size + padding_after(size);
        }
    }
    return total <= LIMIT_FILE_BYTES;
}

static bool place_sections(struct layout *layout, const struct fmt_tables *tables,
                           bool deflate_bulk) {
    static const char zeros[FMT_ALIGNMENT];
    add_piece(layout, &layout->header, sizeof layout->header);
    add_piece(layout, layout->table, layout->header.section_count * sizeof *layout->table);
    for (uint32_t i = 0; i < layout->header.section_count; i++) {
        struct fmt_section *section = &layout->table[i];
        struct fmt_bytes bytes = fmt_tables_get(tables, section->kind);
        if (deflate_bulk && (fmt_sections[section->kind].flags & FMT_SECTION_DEFLATED) &&
            !deflate_section(section, &bytes, &layout->deflated[i])) {
            return false;
        }
        section->offset = layout->header.file_size;
        section->stored_size = (uint32_t)bytes.size;
        add_piece(layout, bytes.start, bytes.size);
        add_piece(layout, zeros, padding_after(bytes.size));
    }
    return true;
}

static bool write_pieces(struct layout *layout, FILE *stream) {
    uint32_t checksum = 0;
    for (size_t i = 0; i < layout->piece_count; i++) {
        checksum = fmt_crc(checksum, layout->pieces[i].start, layout->pieces[i].size);
    }
    layout->header.checksum = checksum;
    /* As linkers do. A file whose blocks are found at once is quicker to write and to rename. */
    fallocate(fileno(stream), FALLOC_FL_KEEP_SIZE, 0, layout->header.file_size);
    for (size_t i = 0; i < layout->piece_count; i++) {
        if (fwrite(layout->pieces[i].start, layout->pieces[i].size, 1, stream) != 1) {
            return false;
        }
    }
    return true;
}

/* The code needs no decoding: a byte that is not an opcode follows one that is of version 2. */
static uint32_t lowest_version(const struct fmt_tables *tables) {
    uint32_t version = 1;
    for (uint32_t kind = 0; kind < FMT_SECTION_KINDS; kind++) {
        if (fmt_tables_get(tables, kind).size > 0 && fmt_section_version(kind) > version) {
            version = fmt_section_version(kind);
        }
    }
    for (uint32_t i = 0; i < tables->code_count && version == 1; i++) {
        version = fmt_opcode_version(tables->code[i]);
    }
    for (uint32_t i = 0; i < tables->instances_count && version == 1; i++) {
        version = tables->instances[i].flags & FMT_INSTANCE_CHOICE ? 2 : 1;
    }
    return version;
}

enum fmt_write_result fmt_write(const struct fmt_tables *tables, bool deflate_bulk, FILE *stream) {
    struct layout layout = {.header.version = lowest_version(tables)};
    memcpy(layout.header.magic, FMT_MAGIC, sizeof layout.header.magic);
    if (!list_sections(&layout, tables)) {
        return FMT_WRITE_TOO_LARGE;
    }
    bool written = place_sections(&layout, tables, deflate_bulk) && write_pieces(&layout, stream);
    for (size_t i = 0; i < FMT_SECTION_KINDS; i++) {
        free(layout.deflated[i]);
    }
    return written ? FMT_WRITTEN : FMT_WRITE_FAILED;
}
