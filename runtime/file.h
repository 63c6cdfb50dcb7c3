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

/* Whether opening failed for what the file holds, and not for trouble in the system. */
static inline bool file_is_at_fault(const scene_error *error) {
    return error->status == SCENE_ERROR_FORMAT || error->status == SCENE_ERROR_VERSION;
}

#endif
