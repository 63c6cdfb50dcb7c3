/* Files made from tables that a test builds by hand, and what the reader should say of them. */
#ifndef TESTS_SUPPORT_PACKING_H
#define TESTS_SUPPORT_PACKING_H

#include "format/tables.h"
#include "runtime/scene.h"

struct image {
    char *bytes; /* to be freed */
    size_t size;
};

struct image pack(const struct fmt_tables *tables, bool deflate);

/* Frees the image. A NULL complaint means that it must open. */
void expect(struct image image, scene_status status, const char *complaint);

void expect_tables(const struct fmt_tables *tables, const char *complaint);

/* Cuts the image short, and changes its bytes, with and without a repaired checksum. It frees it.
 */
void mutilate(struct image image);

#endif
