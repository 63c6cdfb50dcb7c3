/* Where each language's lines break. They take a tree with no errors. */
#ifndef COMPILER_FORMATTER_LAYOUTS_H
#define COMPILER_FORMATTER_LAYOUTS_H

#include "compiler/formatter/printer.h"
#include "compiler/syntax/tree.h"

void lay_out_scd(struct printer *p, const struct syntax *file);
void lay_out_cs4451(struct printer *p, const struct syntax *file);

/* A number, a name or an expression, at whose start the printer is. `tail` is the number of columns
 * that must follow it on its last line. */
void lay_out_value(struct printer *p, const struct syntax *value, uint32_t tail);

#endif
