#include "format/read.h"

#include "format/crc.h"
#include "format/limits.h"
#include "format/verify.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    DEFLATE_BEST_RATIO = 1032
};

__attribute__((format(printf, 3, 4))) static enum fmt_fault
complain(struct fmt_file *file, enum fmt_fault fault, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(file->complaint, sizeof file->complaint, format, arguments);
    va_end(arguments);
    return fault;
}

uint32_t fmt_checksum(const void *bytes, size_t size) {
    struct fmt_header header;
    memcpy(&header, bytes, sizeof header);
    header.checksum = 0;
    uint32_t crc = fmt_crc(0, &header, sizeof header);
    return fmt_crc(crc, (const char *)bytes + sizeof header, size - sizeof header);
}

static enum fmt_fault check_header(struct fmt_file *file, size_t size) {
    const struct fmt_header *header = file->header;
    size_t magic_size = size < sizeof header->magic ? size : sizeof header->magic;
    if (size == 0) {
        return complain(file, FMT_DAMAGED, "it is empty");
    }
    if (memcmp(header, FMT_MAGIC, magic_size) != 0) {
        return complain(file, FMT_NOT_COMPILED, "it does not start as one does");
    }
    if (size < sizeof *header) {
        return complain(file, FMT_DAMAGED, "it ends within its header");
    }
    if (header->version == 0 || header->version > FMT_VERSION) {
        return complain(file,
                        header->version > FMT_VERSION ? FMT_LATER_VERSION : FMT_UNKNOWN_VERSION,
                        "format version %u, where 1 to %d is wanted", header->version, FMT_VERSION);
    }
    if (header->file_size != size) {
        return complain(file, FMT_DAMAGED, "it has %zu bytes, not %u", size, header->file_size);
    }
    if (header->checksum != fmt_checksum(header, size)) {
        return complain(file, FMT_DAMAGED, "its checksum is wrong");
    }
    if (header->section_count > FMT_MAX_SECTIONS ||
        !fmt_within(sizeof *header, header->section_count * sizeof *file->sections, size)) {
        return complain(file, FMT_DAMAGED, "its table of sections is too long");
    }
    return FMT_SOUND;
}

/* The rule that a section's entry breaks, or NULL. `start` is where the one before it ends. */
static const char *section_flaw(const struct fmt_section *section, uint64_t start,
                                const struct fmt_header *header) {
    bool deflated = section->flags & FMT_SECTION_DEFLATED;
    if (section->offset < start || section->offset % FMT_ALIGNMENT != 0 ||
        !fmt_within(section->offset, section->stored_size, header->file_size)) {
        return "is misplaced";
    }
    if (section->kind >= FMT_SECTION_KINDS) {
        return section->flags & FMT_SECTION_OPTIONAL ? NULL : "is of an unknown kind";
    }
    if (fmt_section_version(section->kind) > header->version) {
        return "is of a kind that its version lacks";
    }
    if (section->flags > (FMT_SECTION_OPTIONAL | FMT_SECTION_DEFLATED)) {
        return "has an unknown flag";
    }
    if (section->size % fmt_sections[section->kind].record_size != 0 ||
        (deflated ? section->size == 0 || section->size / DEFLATE_BEST_RATIO > section->stored_size
                  : section->size != section->stored_size)) {
        return "has an impossible size";
    }
    return NULL;
}

static enum fmt_fault check_sections(struct fmt_file *file) {
    const struct fmt_header *header = file->header;
    uint64_t start = sizeof *header + header->section_count * sizeof *file->sections;
    uint64_t total = start;
    bool seen[FMT_SECTION_KINDS] = {false};
    for (uint32_t i = 0; i < header->section_count; i++) {
        const struct fmt_section *section = &file->sections[i];
        const char *flaw = section_flaw(section, start, header);
        if (flaw != NULL) {
            return complain(file, FMT_DAMAGED, "section %u %s", i, flaw);
        }
        start = (uint64_t)section->offset + section->stored_size;
        if (section->kind < FMT_SECTION_KINDS) {
            if (seen[section->kind]) {
                return complain(file, FMT_DAMAGED, "section %u repeats a kind", i);
            }
            seen[section->kind] = true;
            total += section->size;
        }
    }
    if (total > LIMIT_FILE_BYTES) {
        return complain(file, FMT_DAMAGED, "it holds more than %d bytes", LIMIT_FILE_BYTES);
    }
    return FMT_SOUND;
}

static enum fmt_fault load_section(struct fmt_file *file, const struct fmt_section *section) {
    const Bytef *bytes = (const Bytef *)file->header + section->offset;
    if (section->flags & FMT_SECTION_DEFLATED) {
        Bytef *inflated = file->copies[section->kind] = malloc(section->size);
        uLongf size = section->size;
        int result = inflated == NULL ? Z_MEM_ERROR
                                      : uncompress(inflated, &size, bytes, section->stored_size);
        if (result == Z_MEM_ERROR) {
            return FMT_OUT_OF_MEMORY;
        }
        if (result != Z_OK || size != section->size) {
            return complain(file, FMT_DAMAGED, "its %s do not inflate",
                            fmt_sections[section->kind].name);
        }
        bytes = inflated;
    }
    fmt_tables_set(&file->tables, section->kind, (struct fmt_bytes){bytes, section->size});
    return FMT_SOUND;
}

static enum fmt_fault load_sections(struct fmt_file *file) {
    /* An absent section points somewhere too, since even NULL + 0 is undefined. */
    for (uint32_t kind = 0; kind < FMT_SECTION_KINDS; kind++) {
        fmt_tables_set(&file->tables, kind, (struct fmt_bytes){file->header, 0});
    }
    enum fmt_fault fault = FMT_SOUND;
    for (uint32_t i = 0; i < file->header->section_count && fault == FMT_SOUND; i++) {
        if (file->sections[i].kind < FMT_SECTION_KINDS) {
            fault = load_section(file, &file->sections[i]);
        }
    }
    return fault;
}

/* The bounds are optional. In a file that has lost them, no mesh has a BVH, whatever it says. */
static enum fmt_fault do_without_bounds(struct fmt_file *file) {
    struct fmt_tables *tables = &file->tables;
    bool missed = false;
    for (uint32_t i = 0; tables->bounds_count == 0 && i < tables->meshes_count; i++) {
        missed |= tables->meshes[i].bound_count > 0;
    }
    if (!missed) {
        return FMT_SOUND;
    }
    struct fmt_mesh *meshes = calloc(tables->meshes_count, sizeof *meshes);
    if (meshes == NULL) {
        return FMT_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < tables->meshes_count; i++) {
        meshes[i] = tables->meshes[i];
        meshes[i].first_bound = meshes[i].bound_count = 0;
    }
    free(file->copies[FMT_MESHES_SECTION]);
    tables->meshes = file->copies[FMT_MESHES_SECTION] = meshes;
    return FMT_SOUND;
}

static enum fmt_fault check_records(struct fmt_file *file) {
    uint32_t node_count = file->tables.nodes_count;
    struct fmt_verifier verifier = {.tables = &file->tables,
                                    .version = file->header->version,
                                    .depths = calloc((size_t)node_count + 1, sizeof(uint16_t))};
    if (verifier.depths == NULL) {
        return FMT_OUT_OF_MEMORY;
    }
    bool sound = fmt_verify(&verifier);
    file->depth = sound ? verifier.depths[node_count - 1] : 0;
    free(verifier.depths);
    return sound ? FMT_SOUND
                 : complain(file, FMT_DAMAGED, "%s[%u]: %s", fmt_sections[verifier.section].name,
                            verifier.record, verifier.rule);
}

enum fmt_fault fmt_read(struct fmt_file *file, const void *bytes, size_t size) {
    *file = (struct fmt_file){.header = bytes};
    enum fmt_fault fault = check_header(file, size);
    if (fault == FMT_SOUND) {
        file->sections = (const struct fmt_section *)(file->header + 1);
        fault = check_sections(file);
    }
    if (fault == FMT_SOUND) {
        fault = load_sections(file);
    }
    if (fault == FMT_SOUND) {
        fault = do_without_bounds(file);
    }
    if (fault == FMT_SOUND) {
        fault = check_records(file);
    }
    if (fault != FMT_SOUND) {
        fmt_release(file);
    }
    return fault;
}

void fmt_release(struct fmt_file *file) {
    for (size_t kind = 0; kind < FMT_SECTION_KINDS; kind++) {
        free(file->copies[kind]);
        file->copies[kind] = NULL;
    }
}
