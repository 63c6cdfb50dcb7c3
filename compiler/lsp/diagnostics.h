/* A document's diagnostics, as the protocol has them. */
#ifndef COMPILER_LSP_DIAGNOSTICS_H
#define COMPILER_LSP_DIAGNOSTICS_H

#include "compiler/lsp/workspace.h"

/* Checks a document as --check does or, for a preview, only its syntax and names. The report has
 * `diagnostics`, `hasErrors`, and the `inputs` for workspace_has_changed. A diagnostic's `data`
 * holds the title and the edit of any fix. */
json_t *diagnostics_check(const struct workspace *workspace, const struct document *document,
                          bool is_preview);

/* The report for a check that never gave one. */
json_t *diagnostics_of_crash(void);

#endif
