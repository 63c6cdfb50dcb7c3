/* Decimal numbers, read to the same bits as strtod gives, and mostly without it. */
#ifndef COMPILER_BASE_NUMBER_H
#define COMPILER_BASE_NUMBER_H

/* Reads a number that a scanner has matched, and sets `end`, unless that is NULL, just past it. One
 * that is too large gives an infinity. */
double number_read(const char *text, const char **end);

#endif
