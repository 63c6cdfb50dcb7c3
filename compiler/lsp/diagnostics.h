/* A document's diagnostics, as the protocol has them. */
#ifndef COMPILER_LSP_DIAGNOSTICS_H
#define COMPILER_LSP_DIAGNOSTICS_H

#include "compiler/lsp/workspace.h"

enum check_depth {
    CHECK_NAMES,     /* syntax and names, which cost as much as the text is long */
    CHECK_EXPANSION, /* as compiling does */
    CHECK_FRAMES     /* as --check does */
};

/* The report has `diagnostics`, `hasErrors`, `hasBadFrame`, `wasSlow`, and the `inputs` for
 * workspace_has_changed. A diagnostic's `data` holds the title and the edit of any fix. */
json_t *diagnostics_check(const struct workspace *workspace, const struct document *document,
                          enum check_depth depth);

/* The report for a check that never gave one. */
json_t *diagnostics_of_crash(void);

#endif
