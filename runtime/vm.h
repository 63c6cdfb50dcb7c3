/* The expression machine. It allocates nothing, and trusts its code, which is verified. */
#ifndef RUNTIME_VM_H
#define RUNTIME_VM_H

#include "format/opcodes.h"
#include "format/records.h"

#include <stddef.h>

/* Evaluates each of a program's expressions at frame `t`. The arrays are whole sections, which
 * the program's own fields index, and a `load` reads what an earlier program left in `results`.
 * Returns how many of them ran side by side. */
size_t vm_run(const struct fmt_program *program, const uint8_t *code, const double *operands,
              double t, double *results);

/* One operation that pops, on its `count` arguments, in the order they are pushed: the very bits
 * that vm_run gives. The compiler folds constants with it. More than LIMIT_STACK give a NaN. */
double vm_apply(enum fmt_opcode opcode, const double *arguments, size_t count);

#endif
