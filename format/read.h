/* Unpacks and verifies a file, after which nothing that reads its tables need check them. */
#ifndef FORMAT_READ_H
#define FORMAT_READ_H

#include "format/tables.h"

enum fmt_fault {
    FMT_SOUND,
    FMT_NOT_COMPILED, /* it does not start with FMT_MAGIC */
    FMT_LATER_VERSION,
    FMT_UNKNOWN_VERSION, /* one that no release ever wrote */
    FMT_DAMAGED,
    FMT_OUT_OF_MEMORY
};

struct fmt_file {
    struct fmt_tables tables;
    const struct fmt_header *header;
    const struct fmt_section *sections;
    uint32_t depth;                  /* steps in the longest path, on to a compound's parts */
    void *copies[FMT_SECTION_KINDS]; /* of sections that cannot be used where they lie */
    char complaint[160];             /* after a fault, what is wrong, as a phrase */
};

/* `bytes` is aligned to FMT_ALIGNMENT and outlives `file`. After a fault nothing needs freeing. */
enum fmt_fault fmt_read(struct fmt_file *file, const void *bytes, size_t size);

void fmt_release(struct fmt_file *file);

/* The checksum that a file of at least a header's size should carry. */
uint32_t fmt_checksum(const void *bytes, size_t size);

#endif
