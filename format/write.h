/* Packs tables into a file. */
#ifndef FORMAT_WRITE_H
#define FORMAT_WRITE_H

#include "format/tables.h"

#include <stdio.h>

enum fmt_write_result {
    FMT_WRITTEN,
    FMT_WRITE_TOO_LARGE, /* past LIMIT_FILE_BYTES; nothing was written */
    FMT_WRITE_FAILED     /* errno says why */
};

/* Writes the lowest version that holds the tables, front to back, so `stream` may be a pipe. The
 * same tables give the same bytes. */
enum fmt_write_result fmt_write(const struct fmt_tables *tables, bool deflate_bulk, FILE *stream);

#endif
