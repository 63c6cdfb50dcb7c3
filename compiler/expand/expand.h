/* The third stage: one pass from a resolved syntax tree to the graph. It evaluates each clause,
 * and reports values that make no sense. */
#ifndef COMPILER_EXPAND_EXPAND_H
#define COMPILER_EXPAND_EXPAND_H

#include "compiler/check/check.h"
#include "compiler/resolve/program.h"

/* After errors the graph lacks what could not be made. It does not refer to the program. */
void expand_scene(struct compilation *c, const struct program *program, const struct assets *assets,
                  struct graph *graph);

/* Goes through the same steps again, to report each finding at the text that it comes from. */
void expand_to_report(struct compilation *c, const struct program *program,
                      const struct assets *assets, const struct findings *findings);

struct lone_value {
    bool is_known; /* it has no error, and rests on no parameter or counter */
    bool uses_time;
    double number; /* at t = 0 */
};

/* Evaluates one value of a module, outside any instance or loop. It needs no assets. */
struct lone_value expand_lone_value(struct compilation *c, const struct program *program,
                                    const struct module *module, const struct syntax *value);

#endif
