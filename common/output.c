#include "common/output.h"

#include "common/array.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40
};
enum {
    SLOT_FREE,
    SLOT_CLAIMED,
    SLOT_NAMED
};

/* The unfinished files, where a signal handler can find them. */
static struct {
    atomic_int state;
    char path[PATH_MAX];
} siblings[8];

static void remove_siblings_and_die(int signal_number) {
    for (size_t i = 0; i < COUNT_OF(siblings); i++) {
        if (siblings[i].state == SLOT_NAMED) {
            unlink(siblings[i].path);
        }
    }
    raise(signal_number);
}

/* Signals that the program, or its parent, handles or ignores are left as they are. */
static void guard_against_signals(void) {
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction cleanup = {.sa_handler = remove_siblings_and_die,
                                .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        struct sigaction current;
        if (sigaction(fatal[i], NULL, &current) == 0 && current.sa_handler == SIG_DFL) {
            sigaction(fatal[i], &cleanup, NULL);
        }
    }
    signal(SIGXFSZ, SIG_IGN); /* a file size limit then fails the write, as a full disk does */
}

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

static int claim_slot(void) {
    for (int slot = 0; slot < (int)COUNT_OF(siblings); slot++) {
        int expected = SLOT_FREE;
        if (atomic_compare_exchange_strong(&siblings[slot].state, &expected, SLOT_CLAIMED)) {
            return slot;
        }
    }
    errno = EMFILE;
    return -1;
}

/* The name is random, since machines that share a folder may share process ids too. */
static bool open_sibling(struct output *output) {
    unsigned long long tag = 0;
    if (getrandom(&tag, sizeof tag, 0) < 0 || (output->sibling = claim_slot()) < 0) {
        return false;
    }
    char name[32];
    snprintf(name, sizeof name, ".scene-%016llx.tmp", tag);
    char *path = siblings[output->sibling].path;
    if (name_beside(path, output->path, name)) {
        siblings[output->sibling].state = SLOT_NAMED;
        output->stream = fopen(path, "wbxe");
    }
    if (output->stream == NULL) {
        siblings[output->sibling].state = SLOT_FREE;
    }
    return output->stream != NULL;
}

bool output_open(struct output *output, const char *path) {
    output->stream = NULL;
    output->sibling = -1;
    guard_against_signals();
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

static void finish(struct output *output, bool keep) {
    int error = errno;
    if (output->sibling >= 0) {
        if (!keep) {
            unlink(siblings[output->sibling].path);
        }
        siblings[output->sibling].state = SLOT_FREE;
    }
    output->stream = NULL;
    errno = error;
}

bool output_commit(struct output *output) {
    bool intact = ferror(output->stream) == 0;
    int earlier_error = errno == 0 ? EIO : errno;
    bool whole = fclose(output->stream) == 0 && (intact || fail_with(earlier_error)) &&
                 (output->sibling < 0 || rename(siblings[output->sibling].path, output->path) == 0);
    finish(output, whole);
    return whole;
}

void output_discard(struct output *output) {
    int error = errno;
    fclose(output->stream);
    errno = error;
    finish(output, false);
}
