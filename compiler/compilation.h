/* What the parsers and the passes of one compilation share. */
#ifndef COMPILER_COMPILATION_H
#define COMPILER_COMPILATION_H

#include "compiler/compile.h"
#include "compiler/diagnostics/diagnose.h"
#include "compiler/syntax/ast.h"

struct compilation {
    const struct compile_options *options;
    struct reporter *reporter;
    struct heap heap;
    struct diagnostics diagnostics;
    struct source scene;
    struct source *reading;  /* the scene, or an included file */
    struct span included_at; /* where the scene names that file */
    struct ast ast;
};

#endif
