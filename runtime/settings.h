#ifndef RUNTIME_SETTINGS_H
#define RUNTIME_SETTINGS_H

#include "format/tables.h"

enum {
    DEFAULT_FRAME_COUNT = 100,
    DEFAULT_EXTENT = 20
};

/* The scene's own settings, or else the defaults. The frames are always set; their flag says
 * whether the scene chose them. */
struct fmt_settings settings_of(const struct fmt_tables *tables);

#endif
