#include "runtime/file.h"

#include "format/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* The message is the three parts, joined. */
static scene_file *fail(scene_error *error, scene_status status, const char *lead,
                        const char *detail, const char *advice) {
    if (error != NULL) {
        error->status = status;
        snprintf(error->message, sizeof error->message, "%s%s%s", lead, detail, advice);
    }
    return NULL;
}

static scene_file *fail_in_system(scene_error *error, int number) {
    char text[128];
    return number == ENOMEM ? fail(error, SCENE_ERROR_MEMORY, "out of memory", "", "")
                            : fail(error, SCENE_ERROR_SYSTEM,
                                   "cannot read it: ", strerror_r(number, text, sizeof text), "");
}

static scene_file *fail_too_large(scene_error *error) {
    return fail(error, SCENE_ERROR_FORMAT, "too large to be a compiled scene", "", "");
}

static scene_file *fail_in_format(scene_error *error, enum fmt_fault fault, const char *complaint) {
    switch (fault) {
    case FMT_NOT_COMPILED:
        return fail(error, SCENE_ERROR_FORMAT, "not a compiled scene", "",
                    "; if it is a scene's source, compile it with scenec first");
    case FMT_LATER_VERSION:
        return fail(error, SCENE_ERROR_VERSION, "it has ", complaint, "; it needs a newer player");
    case FMT_UNKNOWN_VERSION:
        return fail(error, SCENE_ERROR_VERSION, "it has ", complaint,
                    "; compile it again with the scenec of this release");
    case FMT_DAMAGED:
        return fail(error, SCENE_ERROR_FORMAT, "damaged (", complaint,
                    "); compile it again with scenec");
    default:
        return fail_in_system(error, ENOMEM);
    }
}

static void release_bytes(void *bytes, size_t size, bool mapped) {
    if (mapped) {
        munmap(bytes, size);
    } else {
        free(bytes);
    }
}

/* Takes over the bytes, whatever happens. */
static scene_file *adopt(void *bytes, size_t size, bool mapped, scene_error *error) {
    struct fmt_file contents;
    enum fmt_fault fault = fmt_read(&contents, bytes, size);
    scene_file *file = fault == FMT_SOUND ? malloc(sizeof *file) : NULL;
    if (file == NULL) {
        fmt_release(&contents);
        release_bytes(bytes, size, mapped);
        return fail_in_format(error, fault, contents.complaint);
    }
    *file = (scene_file){contents, bytes, size, mapped};
    return file;
}

static scene_file *map_file(int descriptor, size_t size, scene_error *error) {
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
    return bytes == MAP_FAILED ? fail_in_system(error, errno) : adopt(bytes, size, true, error);
}

/* A file that shrinks meanwhile comes out short, which the verifier then reports. */
static scene_file *copy_file(int descriptor, size_t size, scene_error *error) {
    char *bytes = malloc(size + 1);
    ssize_t got = bytes == NULL ? -1 : read(descriptor, bytes, size);
    if (got < 0) {
        int number = errno;
        free(bytes);
        return fail_in_system(error, number);
    }
    return adopt(bytes, (size_t)got, false, error);
}

static scene_file *load(int descriptor, bool copy, scene_error *error) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        return fail_in_system(error, errno);
    }
    if (!S_ISREG(status.st_mode)) {
        return fail(error, SCENE_ERROR_SYSTEM, "cannot read it: ",
                    S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file", "");
    }
    if (status.st_size > LIMIT_FILE_BYTES) {
        return fail_too_large(error);
    }
    size_t size = (size_t)status.st_size;
    return copy || size == 0 ? copy_file(descriptor, size, error)
                             : map_file(descriptor, size, error);
}

static scene_file *open_path(const char *path, bool copy, scene_error *error) {
    /* Without O_NONBLOCK, opening a pipe would wait for its writer. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return fail_in_system(error, errno);
    }
    scene_file *file = load(descriptor, copy, error);
    close(descriptor);
    return file;
}

scene_file *scene_open(const char *path, scene_error *error) {
    return open_path(path, false, error);
}

scene_file *file_open_copy(const char *path, scene_error *error) {
    return open_path(path, true, error);
}

scene_file *scene_open_buffer(const void *bytes, size_t size, scene_error *error) {
    if (size > LIMIT_FILE_BYTES) {
        return fail_too_large(error);
    }
    void *copy = malloc(size > 0 ? size : 1);
    if (copy == NULL) {
        return fail_in_system(error, ENOMEM);
    }
    if (size > 0) {
        memcpy(copy, bytes, size);
    }
    return adopt(copy, size, false, error);
}

void scene_close(scene_file *file) {
    if (file != NULL) {
        fmt_release(&file->contents);
        release_bytes(file->bytes, file->size, file->mapped);
        free(file);
    }
}
