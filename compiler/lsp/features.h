/* The requests that are about a document. Each is answered afresh from the workspace as it stands.
 */
#ifndef COMPILER_LSP_FEATURES_H
#define COMPILER_LSP_FEATURES_H

#include "compiler/lsp/workspace.h"

json_t *features_capabilities(const struct workspace *workspace);

bool features_include(const char *method);

/* The whole response to a request for one of those. */
json_t *features_answer(const struct workspace *workspace, const json_t *message);

#endif
