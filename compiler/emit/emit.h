/* The last stage: turns the graph into the format's tables. */
#ifndef COMPILER_EMIT_EMIT_H
#define COMPILER_EMIT_EMIT_H

#include "compiler/compilation.h"
#include "compiler/graph/graph.h"
#include "format/tables.h"

/* The scene must have no errors. The tables live in the compilation's heap, and may share the
 * graph's assets. Only a limit can make this fail, which it reports against `source`. */
void emit_tables(struct compilation *c, const struct graph *graph, const struct source *source,
                 struct fmt_tables *tables);

#endif
