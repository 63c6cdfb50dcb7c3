#include "common/output.h"

#include "common/temporary.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40
};

static bool fail_with(int error) {
    errno = error;
    return false;
}

/* Writes the folder of `path`, then `name`, to `joined`, which may be `path` itself. */
static bool name_beside(char joined[PATH_MAX], const char *path, const char *name) {
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    size_t folder_size = slash == NULL ? 0 : (size_t)(slash - path) + 1;
    size_t name_size = strlen(name) + 1;
    if (folder_size + name_size > PATH_MAX) {
        return fail_with(ENAMETOOLONG);
    }
    memmove(joined, path, folder_size);
    memcpy(joined + folder_size, name, name_size);
    return true;
}

static bool names_descriptor(const char *path) {
    return strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0 ||
           strncmp(path, "/proc/", strlen("/proc/")) == 0;
}

/* Unlike realpath, this follows a link whose target does not exist yet. It stops at a descriptor.
 */
static bool follow_links(char path[PATH_MAX]) {
    for (int links = 0; links < MAX_LINKS; links++) {
        char target[PATH_MAX];
        ssize_t size = readlink(path, target, sizeof target - 1);
        if (size < 0 || names_descriptor(path)) {
            return true;
        }
        target[size] = '\0';
        if (!name_beside(path, path, target)) {
            return false;
        }
    }
    return fail_with(ELOOP);
}

static bool resolve(char resolved[PATH_MAX], const char *path) {
    return name_beside(resolved, "", path) && follow_links(resolved);
}

bool output_is_stream(const char *path) {
    struct stat status;
    char resolved[PATH_MAX];
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode) &&
           (!S_ISREG(status.st_mode) || (resolve(resolved, path) && names_descriptor(resolved)));
}

/* Where a file would be put: its resolved path, and the folder that holds that. */
static bool locate(const char *path, char resolved[PATH_MAX], struct stat *folder) {
    char dot[PATH_MAX];
    return resolve(resolved, path) && name_beside(dot, resolved, ".") && stat(dot, folder) == 0;
}

bool output_is_same(const char *one, const char *other) {
    char paths[2][PATH_MAX];
    struct stat folders[2];
    return locate(one, paths[0], &folders[0]) && locate(other, paths[1], &folders[1]) &&
           folders[0].st_dev == folders[1].st_dev && folders[0].st_ino == folders[1].st_ino &&
           strcmp(basename(paths[0]), basename(paths[1])) == 0;
}

/* The name is random, since machines that share a folder may share process ids too. */
static bool open_sibling(struct output *output) {
    unsigned long long tag = 0;
    if (getrandom(&tag, sizeof tag, 0) < 0) {
        return false;
    }
    char name[32];
    char path[PATH_MAX];
    int descriptor = -1;
    snprintf(name, sizeof name, ".scene-%016llx.tmp", tag);
    if (!name_beside(path, output->path, name) ||
        (output->sibling = temporary_create(path, &descriptor)) == NULL) {
        return false;
    }
    output->stream = fdopen(descriptor, "wb");
    if (output->stream == NULL) {
        close(descriptor);
        temporary_remove(output->sibling);
    }
    return output->stream != NULL;
}

bool output_open(struct output *output, const char *path) {
    output->stream = NULL;
    output->sibling = NULL;
    signal(SIGXFSZ, SIG_IGN); /* a file size limit then fails the write, as a full disk does */
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && S_ISDIR(old.st_mode)) {
        return fail_with(EISDIR);
    }
    if (output_is_stream(path)) {
        output->stream = fopen(path, "abe");
        return output->stream != NULL;
    }
    if (!resolve(output->path, path) || !open_sibling(output)) {
        return false;
    }
    if (exists) {
        fchmod(fileno(output->stream), old.st_mode & ACCESSPERMS);
    }
    return true;
}

/* Follows fclose. True if the file was to be kept, and is. */
static bool finish(struct output *output, bool keep) {
    output->stream = NULL;
    if (output->sibling == NULL) {
        return keep;
    }
    if (keep) {
        return temporary_rename(output->sibling, output->path);
    }
    temporary_remove(output->sibling);
    return false;
}

bool output_commit(struct output *output) {
    bool intact = ferror(output->stream) == 0;
    int earlier_error = errno == 0 ? EIO : errno;
    return finish(output, fclose(output->stream) == 0 && (intact || fail_with(earlier_error)));
}

void output_discard(struct output *output) {
    int error = errno;
    fclose(output->stream);
    errno = error;
    finish(output, false);
}
