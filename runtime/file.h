/* An open compiled scene. */
#ifndef RUNTIME_FILE_H
#define RUNTIME_FILE_H

#include "format/read.h"
#include "runtime/scene.h"

struct scene_file {
    struct fmt_file contents;
    void *bytes;
    size_t size;
    bool mapped; /* else the bytes are allocated */
};

/* As scene_open, but it reads a private copy, which no later write to the file can disturb. */
scene_file *file_open_copy(const char *path, scene_error *error);

#endif
