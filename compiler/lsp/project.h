/* Finds a declaration's mentions in every file that can see it, open or not. */
#ifndef COMPILER_LSP_PROJECT_H
#define COMPILER_LSP_PROJECT_H

#include "compiler/lsp/mentions.h"

struct project_file {
    char *path;
    struct position_map map; /* of its own copy of the text */
    mention_list mentions;   /* one at least */
    bool has_declaration;
};

struct project_mentions {
    ARRAY(struct project_file) files;
    ARRAY(const char *) scenes; /* which, with their imports, hold all those */
};

/* It searches the analysis, the open documents, the .scd files beside the declaration, and those
 * anywhere in the workspace's folders. The result is in the analysis's heap. */
struct project_mentions project_find_mentions(struct analysis *a,
                                              const struct declaration *declaration);

#endif
