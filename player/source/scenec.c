#include "player/source/scenec.h"

#include "common/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    READ_BYTES = 1 << 16,
    OWN_WORDS = 8 /* on its command line, at most, with the NULL */
};

void build_free(struct build *build) {
    scene_close(build->file);
    free(build->diagnostics);
    *build = (struct build){0};
}

/* ---- Starting ---- */

static bool find_program(char path[PATH_MAX]) {
    char own[PATH_MAX] = "";
    return readlink("/proc/self/exe", own, sizeof own - 1) > 0 &&
           snprintf(path, PATH_MAX, "%s/scenec", dirname(own)) < PATH_MAX;
}

/* Where a standard stream was closed, a new descriptor takes its number, which the child needs. */
static int raise_descriptor(struct scenec *scenec, int descriptor) {
    int raised = descriptor < 0 ? -1 : fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (raised < 0) {
        scenec->error = errno;
    }
    close(descriptor);
    return raised;
}

/* posix_spawn cannot tie a child's life to ours, and fork would copy the driver's page tables. */
/* NOLINTBEGIN(clang-analyzer-*.vfork,clang-analyzer-unix.Vfork): the child makes only system calls
 */
static void spawn(struct scenec *scenec, char *const *words, int inputs) {
    volatile int error = 0;
    pid_t parent = getpid();
    pid_t child = vfork();
    if (child == 0) {
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
            fcntl(inputs, F_SETFD, 0) == 0 && dup2(scenec->scene, STDOUT_FILENO) >= 0 &&
            (scenec->diagnostics < 0 || dup2(scenec->diagnostics, STDERR_FILENO) >= 0)) {
            execv(words[0], words);
        }
        error = errno;
        _exit(STATUS_TROUBLE);
    }
    scenec->error = child < 0 ? errno : error;
    scenec->process = child < 0 ? 0 : child;
}
/* NOLINTEND(clang-analyzer-*.vfork,clang-analyzer-unix.Vfork) */

static void run(struct scenec *scenec, const struct options *options, int inputs) {
    char program[PATH_MAX];
    const char **words = calloc(options->passed_on.count + OWN_WORDS, sizeof *words);
    if (words == NULL || !find_program(program)) {
        scenec->error = errno;
        free(words);
        return;
    }
    char inputs_flag[32];
    snprintf(inputs_flag, sizeof inputs_flag, "--inputs-fd=%d", inputs);
    size_t count = 0;
    words[count++] = program;
    words[count++] = "--output=-";
    words[count++] = inputs_flag;
    words[count++] = scenec->diagnostics < 0 ? "--color=auto" : "--color=always";
    for (size_t i = 0; i < options->passed_on.count; i++) {
        words[count++] = options->passed_on.items[i];
    }
    words[count++] = "--";
    words[count] = strcmp(options->input, "-") == 0 ? "./-" : options->input;
    signal(SIGCHLD, SIG_DFL); /* were it ignored, the status would be lost */
    spawn(scenec, (char *const *)words, inputs);
    free(words);
}

void scenec_start(struct scenec *scenec, const struct options *options, bool keeps_diagnostics) {
    *scenec = (struct scenec){.scene = -1, .diagnostics = -1, .inputs = -1};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        scenec->error = errno;
        return;
    }
    scenec->inputs = raise_descriptor(scenec, ends[0]);
    int inputs = raise_descriptor(scenec, ends[1]);
    scenec->scene = raise_descriptor(scenec, memfd_create("scene", MFD_CLOEXEC));
    if (keeps_diagnostics) {
        scenec->diagnostics = raise_descriptor(scenec, memfd_create("diagnostics", MFD_CLOEXEC));
    }
    if (scenec->error == 0) {
        run(scenec, options, inputs);
    }
    close(inputs);
}

/* ---- While it runs ---- */

bool scenec_visit_inputs(struct scenec *scenec, input_visitor *visit, void *context) {
    if (scenec->error != 0 || !ARRAY_RESERVE(&scenec->records, READ_BYTES)) {
        scenec->error = scenec->error != 0 ? scenec->error : ENOMEM;
        return false;
    }
    char *record = scenec->records.items;
    ssize_t size = read(scenec->inputs, record + scenec->records.count, READ_BYTES);
    if (size <= 0) {
        scenec->error = size < 0 ? errno : 0;
        return false;
    }
    const char *end = record + scenec->records.count + size;
    for (; memchr(record, '\0', (size_t)(end - record)) != NULL; record += strlen(record) + 1) {
        struct stat seen;
        const char *path = watch_read_record(record, &seen);
        if (!visit(path, &seen, context)) {
            scenec->error = ENOMEM;
            return false;
        }
    }
    scenec->records.count = (size_t)(end - record);
    memmove(scenec->records.items, record, scenec->records.count);
    return true;
}

/* ---- Ending ---- */

void scenec_kill(struct scenec *scenec) {
    if (scenec->process != 0) {
        kill(scenec->process, SIGKILL);
        waitpid(scenec->process, NULL, 0);
    }
    close(scenec->scene);
    close(scenec->diagnostics);
    close(scenec->inputs);
    free(scenec->records.items);
    *scenec = (struct scenec){.scene = -1, .diagnostics = -1, .inputs = -1};
}

/* NULL if it is empty, or cannot be read. */
static char *read_text(int descriptor) {
    off_t size = lseek(descriptor, 0, SEEK_END);
    char *text = size > 0 ? calloc((size_t)size + 1, 1) : NULL;
    if (text != NULL && pread(descriptor, text, (size_t)size, 0) < 0) {
        text[0] = '\0';
    }
    return text;
}

/* Nothing else can write to the file now, so even the window may map it. */
static void open_scene(const struct scenec *scenec, struct build *build) {
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", scenec->scene);
    scene_error error;
    build->file = scene_open(path, &error);
    if (build->file == NULL) {
        snprintf(build->trouble, sizeof build->trouble, "what scenec wrote: %s", error.message);
    } else {
        build->status = STATUS_DONE;
    }
}

static void collect(struct scenec *scenec, struct build *build) {
    int status = 0;
    waitpid(scenec->process, &status, 0);
    scenec->process = 0;
    build->diagnostics = read_text(scenec->diagnostics);
    if (WIFSIGNALED(status)) {
        snprintf(build->trouble, sizeof build->trouble, "scenec was ended by a signal: %s",
                 strsignal(WTERMSIG(status)));
    } else if (WEXITSTATUS(status) > STATUS_TROUBLE) {
        snprintf(build->trouble, sizeof build->trouble, "scenec ended with status %d",
                 WEXITSTATUS(status));
    } else if (WEXITSTATUS(status) == STATUS_DONE) {
        open_scene(scenec, build);
    } else {
        build->status = WEXITSTATUS(status);
    }
}

struct build scenec_finish(struct scenec *scenec) {
    struct build build = {.status = STATUS_TROUBLE};
    if (scenec->error == 0) {
        collect(scenec, &build);
    } else {
        snprintf(build.trouble, sizeof build.trouble,
                 "cannot run scenec, which must be in sceneplay's folder: %s",
                 strerror(scenec->error));
    }
    scenec_kill(scenec);
    return build;
}
