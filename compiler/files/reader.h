/* The one function through which the compiler reads. Whoever runs the compiler supplies it: from
 * the disk, from a part of the disk, or from memory. */
#ifndef COMPILER_FILES_READER_H
#define COMPILER_FILES_READER_H

#include "compiler/base/heap.h"

#include <stdint.h>

enum file_role {
    FILE_SCENE,    /* the user named it, so it may be a pipe; "-" is standard input */
    FILE_INCLUDED, /* a scene named it, so it must be a regular file */
    FILE_FOLDER    /* its contents are the names in it, each ended by a NUL */
};

/* Failures beside errno's values. EFBIG means past LIMIT_SOURCE_BYTES. */
enum {
    FILE_IS_SPECIAL = -1, /* a device, a pipe or a socket */
    FILE_IS_OUTSIDE = -2  /* of the folder that reading is confined to */
};

/* The same for every path that leads to one file. */
struct file_identity {
    uint64_t device;
    uint64_t serial;
};

struct file_contents {
    char *bytes; /* a block of the heap, with a NUL after the contents */
    uint32_t size;
    struct file_identity identity;
};

struct file_reader {
    /* Gives 0, or the failure. It may leave by the heap's escape, having closed what it opened. */
    int (*read)(void *context, const char *path, enum file_role role, struct heap *heap,
                struct file_contents *contents);
    void *context;
};

/* Reads from the disk. It takes no context. */
int file_read_from_disk(void *context, const char *path, enum file_role role, struct heap *heap,
                        struct file_contents *contents);

/* A phrase for a failure, to follow "cannot read FILE: ". */
const char *file_failure_text(int failure);

#endif
