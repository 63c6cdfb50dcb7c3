/* DejaVu Sans, which the build puts in both programs, so that neither needs a font where it runs.
 */
#ifndef COMMON_TYPEFACE_H
#define COMMON_TYPEFACE_H

#include <stddef.h>

extern const unsigned char typeface_bytes[];
extern const size_t typeface_size;

/* The player's copy is deflated, with no header, and has room to be inflated into. */
extern const char typeface_deflated[];
extern const int typeface_deflated_size;
extern char typeface_room[];
extern const int typeface_room_size;

#endif
