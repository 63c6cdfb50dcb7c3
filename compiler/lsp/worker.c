#include "compiler/lsp/worker.h"

#include "common/status.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static enum exit_status deliver(int descriptor, json_t *value) {
    FILE *stream = fdopen(descriptor, "w");
    lsp_require(stream != NULL);
    bool written = json_dumpf(value, stream, JSON_COMPACT) == 0 && putc('\n', stream) != EOF;
    written &= fclose(stream) == 0;
    json_decref(value);
    return written ? STATUS_DONE : STATUS_TROUBLE;
}

bool worker_start(struct worker *worker, json_t *(*work)(void *context), void *context) {
    int ends[2];
    if (pipe(ends) != 0) {
        return false;
    }
    pid_t server = getpid();
    *worker = (struct worker){fork(), ends[0], {0}};
    if (worker->process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        exit(getppid() == server ? (int)deliver(ends[1], work(context)) : STATUS_TROUBLE);
    }
    int failure = errno;
    close(ends[1]);
    if (worker->process < 0) {
        close(ends[0]);
    }
    errno = failure;
    return worker->process > 0;
}

bool worker_has_finished(const struct worker *worker) {
    return worker->output.count > 0 && worker->output.items[worker->output.count - 1] == '\n';
}

void worker_end(struct worker *worker) {
    if (!worker_has_finished(worker)) {
        kill(worker->process, SIGKILL);
    }
    waitpid(worker->process, NULL, 0);
    close(worker->pipe);
    free(worker->output.items);
}
