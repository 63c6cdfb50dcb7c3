/* The second stage: gives each name in a syntax tree its meaning, and reads the files that it
 * names. Nothing is evaluated, so each piece of text is looked at once, chosen or not. */
#ifndef COMPILER_RESOLVE_RESOLVE_H
#define COMPILER_RESOLVE_RESOLVE_H

#include "compiler/compilation.h"
#include "compiler/resolve/program.h"

struct parsed_file {
    struct source *source;
    struct file_identity identity;
    struct syntax_tree tree;
};

/* The program takes over the tree. After errors it has holes, but no cycle that is sure to be
 * followed. With no `assets` it reads only imports, and the program cannot be expanded. */
void resolve_scene(struct compilation *c, const struct parsed_file *scene, struct program *program,
                   struct assets *assets);

/* Warns of what nothing uses. It waits until no stage has found an error, since the use may be in
 * what could not be read. */
void resolve_warn_of_unused(struct compilation *c, const struct program *program);

#endif
