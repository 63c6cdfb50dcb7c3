#include "common/temporary.h"

#include "common/array.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SLOT_FREE,
    SLOT_CREATING, /* for one system call, by a thread whose signals are blocked */
    SLOT_CREATED
};

struct temporary {
    atomic_int state;
    char path[PATH_MAX];
};

/* Static, and without locks, so that a signal handler can use them. */
static struct temporary slots[8];
static atomic_bool is_ending;

static void remove_all(void) {
    is_ending = true;
    for (size_t i = 0; i < COUNT_OF(slots); i++) {
        while (slots[i].state == SLOT_CREATING) {
        }
        if (slots[i].state == SLOT_CREATED) {
            unlink(slots[i].path);
        }
    }
}

/* The handler stays until the files are gone, in case a second signal reaches another thread. */
static void remove_all_and_die(int signal_number) {
    remove_all();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

/* A thread that loses its file to remove_all has no failure to report, and waits for the end. */
static void wait_if_ending(void) {
    while (is_ending) {
        pause();
    }
}

static bool is_fatal_by_default(int signal_number) {
    switch (signal_number) {
    case SIGCHLD:
    case SIGCONT:
    case SIGURG:
    case SIGWINCH:
    case SIGTSTP:
    case SIGTTIN:
    case SIGTTOU:
        return false;
    default:
        return true;
    }
}

/* Signals that the program, or its parent, handles or ignores are left as they are. */
static void install_cleanup(void) {
    struct sigaction cleanup = {.sa_handler = remove_all_and_die};
    sigfillset(&cleanup.sa_mask);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction current;
        if (is_fatal_by_default(number) && sigaction(number, NULL, &current) == 0 &&
            current.sa_handler == SIG_DFL) {
            sigaction(number, &cleanup, NULL);
        }
    }
    atexit(remove_all);
}

static struct temporary *claim_slot(void) {
    for (size_t i = 0; i < COUNT_OF(slots); i++) {
        int expected = SLOT_FREE;
        if (atomic_compare_exchange_strong(&slots[i].state, &expected, SLOT_CREATING)) {
            return &slots[i];
        }
    }
    errno = EMFILE;
    return NULL;
}

/* Either remove_all sees the slot claimed and waits, or this sees that the program is ending. */
static struct temporary *create_in_slot(const char *path, int *descriptor) {
    struct temporary *file = claim_slot();
    if (file == NULL) {
        return NULL;
    }
    *descriptor = is_ending ? -1 : open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    if (*descriptor < 0) {
        file->state = SLOT_FREE;
        return NULL;
    }
    snprintf(file->path, sizeof file->path, "%s", path);
    file->state = SLOT_CREATED;
    return file;
}

struct temporary *temporary_create(const char *path, int *descriptor) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_cleanup);
    sigset_t all;
    sigset_t old;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &old);
    struct temporary *file = create_in_slot(path, descriptor);
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    wait_if_ending();
    return file;
}

bool temporary_rename(struct temporary *file, const char *path) {
    if (rename(file->path, path) != 0) {
        temporary_remove(file);
        return false;
    }
    file->state = SLOT_FREE;
    return true;
}

void temporary_remove(struct temporary *file) {
    int error = errno;
    unlink(file->path);
    file->state = SLOT_FREE;
    wait_if_ending();
    errno = error;
}
