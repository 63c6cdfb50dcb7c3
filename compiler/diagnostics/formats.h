/* The forms in which a reporter writes a diagnostic. */
#ifndef COMPILER_DIAGNOSTICS_FORMATS_H
#define COMPILER_DIAGNOSTICS_FORMATS_H

#include "compiler/diagnostics/reporter.h"

void print_for_people(FILE *stream, const struct diagnostic *diagnostic, bool color);
void print_json(FILE *stream, const struct diagnostic *diagnostic);
void print_github(FILE *stream, const struct diagnostic *diagnostic);

void print_sarif_opening(FILE *stream);
void print_sarif_result(FILE *stream, const struct diagnostic *diagnostic, bool first);
void print_sarif_closing(FILE *stream, bool successful);

#endif
