/* Each of sceneplay's options, and how its value is read. */
#ifndef PLAYER_FLAGS_H
#define PLAYER_FLAGS_H

#include "player/options.h"

enum {
    FLAG_OUTPUT,
    FLAG_T,
    FLAG_FRAMES,
    FLAG_FPS,
    FLAG_TRANSPARENT,
    FLAG_FIT,
    FLAG_BOXES,
    FLAG_NO_BOXES,
    FLAG_PANEL,
    FLAG_NO_PANEL,
    FLAG_EXACT,
    FLAG_JSON,
    FLAG_PICK,
    FLAG_SIZE,
    FLAG_BACKGROUND,
    FLAG_SAMPLES,
    FLAG_ORBIT,
    FLAG_MAX_NODES,
    FLAG_TRACE,
    FLAG_DEPTH,
    FLAG_THREADS,
    FLAG_RENDERER,
    FLAG_HIDE,
    FLAG_SET,
    FLAG_JIGGLE,
    FLAG_DEFINE,
    FLAG_INCLUDE,
    FLAG_LENIENT,
    FLAG_LIST,
    FLAG_INFO,
    FLAG_HELP,
    FLAG_VERSION,
    FLAG_COUNT
};

struct flag {
    const char *name; /* NULL if it has only a letter */
    /* False if it cannot read the value. NULL for an option that takes none. */
    bool (*take)(struct options *options, const char *value);
    const char *form;     /* of its value */
    enum command command; /* that it chooses, if not the window */
};

extern const struct flag flags[FLAG_COUNT];

/* Whether a word looks like A:B. */
bool flags_is_range(const char *word);

#endif
