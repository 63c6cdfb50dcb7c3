/* What every stage of one compilation shares: its options, its memory and its diagnostics. The
 * stages' own results are passed from one to the next, and are not here. */
#ifndef COMPILER_COMPILATION_H
#define COMPILER_COMPILATION_H

#include "compiler/diagnostics/diagnose.h"
#include "compiler/options.h"

struct compilation {
    const struct compile_options *options;
    const struct compile_host *host;
    struct heap heap;
    struct diagnostics diagnostics;
    struct additions *additions; /* under --lenient; otherwise NULL */
};

#endif
