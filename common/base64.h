#ifndef COMMON_BASE64_H
#define COMMON_BASE64_H

#include <stdio.h>

/* On one line, with padding. */
void base64_write(FILE *stream, const void *bytes, size_t size);

#endif
