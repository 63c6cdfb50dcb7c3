/* A child process that works out one JSON value.
 *
 * Its copy of the server's memory is a snapshot of the documents. It can be ended at any point,
 * with no help from the compiler, and all that it allocates goes when it does. */
#ifndef COMPILER_LSP_WORKER_H
#define COMPILER_LSP_WORKER_H

#include "compiler/lsp/transport.h"

#include <sys/types.h>

struct worker {
    pid_t process;
    int pipe; /* for transport_read, into `output` */
    received_bytes output;
};

/* False, with errno set, if the system refuses. */
bool worker_start(struct worker *worker, json_t *(*work)(void *context), void *context);

/* Whether the output is a whole value and a newline, and not what a crash left. */
bool worker_has_finished(const struct worker *worker);

/* Kills it unless it has finished, waits for it, and frees the output. */
void worker_end(struct worker *worker);

#endif
