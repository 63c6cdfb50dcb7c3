/* Reads files and folders from the disk. */
#include "compiler/files/reader.h"
#include "format/limits.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PIPE_BYTES = 1 << 16
};

/* Reads what is open: `handle` points to a descriptor, or is a DIR. */
typedef int open_reader(struct heap *heap, void *handle, struct file_contents *contents);

static int read_bytes(struct heap *heap, void *handle, struct file_contents *contents) {
    int descriptor = *(const int *)handle;
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        return errno;
    }
    if (S_ISREG(status.st_mode) && status.st_size > LIMIT_SOURCE_BYTES) {
        return EFBIG;
    }
    contents->identity = (struct file_identity){status.st_dev, status.st_ino};
    /* One byte more than is expected shows the end without growing. */
    size_t room = S_ISREG(status.st_mode) ? (size_t)status.st_size + 1 : PIPE_BYTES;
    contents->bytes = heap_resize(heap, NULL, room + 1, 1);
    while (contents->size <= LIMIT_SOURCE_BYTES) {
        if (contents->size == room) {
            room = room < LIMIT_SOURCE_BYTES / 2 ? 2 * room : (size_t)LIMIT_SOURCE_BYTES + 1;
            contents->bytes = heap_resize(heap, contents->bytes, room + 1, 1);
        }
        ssize_t size = read(descriptor, contents->bytes + contents->size, room - contents->size);
        if (size <= 0) {
            contents->bytes[contents->size] = '\0';
            return size == 0 ? 0 : errno;
        }
        contents->size += (uint32_t)size;
    }
    return EFBIG;
}

static int read_names(struct heap *heap, void *handle, struct file_contents *contents) {
    ARRAY(char) names = {0};
    for (const struct dirent *entry = NULL; (entry = readdir(handle)) != NULL;) {
        size_t size = strlen(entry->d_name) + 1;
        memcpy(HEAP_EXTEND(heap, &names, size), entry->d_name, size);
    }
    *HEAP_EXTEND(heap, &names, 1) = '\0';
    *contents = (struct file_contents){.bytes = names.items, .size = (uint32_t)names.count - 1};
    return 0;
}

/* Gives ENOMEM in place of leaving by the heap's escape, so that the caller can close the file. */
static int read_catching(open_reader *read_open, struct heap *heap, void *handle,
                         struct file_contents *contents) {
    jmp_buf escape;
    jmp_buf *outer = heap->escape;
    heap->escape = &escape;
    if (setjmp(escape) != 0) {
        heap->escape = outer;
        return ENOMEM;
    }
    int failure = read_open(heap, handle, contents);
    heap->escape = outer;
    return failure;
}

static int read_folder(const char *path, struct heap *heap, struct file_contents *contents) {
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return errno;
    }
    int failure = read_catching(read_names, heap, folder, contents);
    closedir(folder);
    return failure;
}

static int read_file(const char *path, int flags, struct heap *heap,
                     struct file_contents *contents) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | flags);
    if (descriptor < 0) {
        return errno;
    }
    int failure = read_catching(read_bytes, heap, &descriptor, contents);
    close(descriptor);
    return failure;
}

/* Opening a pipe or a device could block, or act on it, so only a regular file is opened. */
static int read_included(const char *path, struct heap *heap, struct file_contents *contents) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return errno == ENOTDIR ? ENOENT : errno;
    }
    if (!S_ISREG(status.st_mode)) {
        return S_ISDIR(status.st_mode) ? EISDIR : FILE_IS_SPECIAL;
    }
    return read_file(path, O_NONBLOCK, heap, contents);
}

int file_read_from_disk(void *context, const char *path, enum file_role role, struct heap *heap,
                        struct file_contents *contents) {
    (void)context;
    *contents = (struct file_contents){0};
    int failure = role == FILE_FOLDER     ? read_folder(path, heap, contents)
                  : role == FILE_INCLUDED ? read_included(path, heap, contents)
                  : strcmp(path, "-") != 0
                      ? read_file(path, 0, heap, contents)
                      : read_catching(read_bytes, heap, &(int){STDIN_FILENO}, contents);
    if (failure == ENOMEM) {
        heap_exhausted(heap);
    }
    if (failure != 0) {
        heap_free(contents->bytes);
    }
    return failure;
}

const char *file_failure_text(int failure) {
    switch (failure) {
    case EISDIR:
        return "it is a folder";
    case FILE_IS_SPECIAL:
        return "it is a device or a pipe, not a file";
    case FILE_IS_OUTSIDE:
        return "it leads outside the folder given to --confine";
    default:
        return strerror(failure);
    }
}
