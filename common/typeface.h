/* DejaVu Sans, which the build puts in both programs, so that neither needs a font where it runs.
 */
#ifndef COMMON_TYPEFACE_H
#define COMMON_TYPEFACE_H

#include <stddef.h>

extern const unsigned char typeface_bytes[];
extern const size_t typeface_size;

#endif
