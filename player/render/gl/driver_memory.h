/* A software driver allocates its vertices and bins anew for each call. */
#ifndef PLAYER_RENDER_GL_DRIVER_MEMORY_H
#define PLAYER_RENDER_GL_DRIVER_MEMORY_H

#include <malloc.h>

/* Has malloc keep that memory, which the kernel would take back and then fault in again. */
static inline void driver_memory_keep(void) {
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
}

#endif
