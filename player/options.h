/* sceneplay's command line. */
#ifndef PLAYER_OPTIONS_H
#define PLAYER_OPTIONS_H

#include "common/array.h"
#include "format/records.h"

#include <stdint.h>

/* A choice that the scene makes unless a flag does. */
enum choice {
    CHOICE_DEFAULT,
    CHOICE_ON,
    CHOICE_OFF
};

enum command {
    COMMAND_WINDOW,
    COMMAND_EXPORT,
    COMMAND_PICK,
    COMMAND_LIST,
    COMMAND_INFO
};

/* Both ends are included. */
struct frame_range {
    int64_t first, last, step;
};

/* One --hide, --set or --jiggle. */
struct edit_option {
    enum {
        EDIT_HIDE,
        EDIT_SET,
        EDIT_JIGGLE
    } kind;
    const char *name;
    struct fmt_transformation transformation;
    double start; /* a frame */
};

struct options {
    enum command command;
    const char *input;
    const char *output;
    bool json;
    bool has_t, has_frames, has_orbit, has_fit;
    double t;
    struct frame_range frames;
    struct frame_range fit;
    double yaw, pitch;
    struct {
        int x, y, width, height; /* the size is 0 for a ray */
    } pick;
    int width, height; /* 0 for the scene's own */
    double background[3];
    int samples;
    enum choice boxes, panel;
    bool exact;
    uint64_t max_nodes;
    ARRAY(struct edit_option) edits;
};

#endif
