/* sceneplay's command line. */
#ifndef PLAYER_OPTIONS_H
#define PLAYER_OPTIONS_H

#include "common/array.h"
#include "format/tables.h"

#include <stdint.h>

/* A choice that the scene makes unless a flag does. */
enum choice {
    CHOICE_DEFAULT,
    CHOICE_ON,
    CHOICE_OFF
};

enum renderer_choice {
    RENDERER_AUTO,
    RENDERER_OPENGL,
    RENDERER_CPU
};

enum command {
    COMMAND_WINDOW,
    COMMAND_EXPORT,
    COMMAND_PICK,
    COMMAND_LIST,
    COMMAND_INFO,
    COMMAND_HELP,
    COMMAND_VERSION
};

/* Both ends are included. */
struct frame_range {
    int64_t first, last, step;
};

static inline int64_t frame_range_count(const struct frame_range *range) {
    return (range->last - range->first) / range->step + 1;
}

/* One --hide, --set or --jiggle. */
struct edit_option {
    enum {
        EDIT_HIDE,
        EDIT_SET,
        EDIT_JIGGLE
    } kind;
    char *name;
    struct fmt_transformation transformation;
    double start; /* a frame */
};

struct options {
    enum command command;
    const char *input;
    const char *output;
    bool json;
    bool has_t, has_frames, has_orbit, has_fit, has_fit_frames, has_background;
    double t;
    struct frame_range frames;
    int64_t rate; /* --fps, in thousandths; or 0 */
    bool transparent;
    struct frame_range fit;
    double yaw, pitch;
    struct {
        int x, y, width, height; /* the size is 0 for a ray */
    } pick;
    int width, height; /* 0 for the scene's own */
    double background[3];
    int samples; /* 0 for the scene's own */
    enum choice boxes, panel;
    bool exact;
    bool trace, has_depth;
    int depth;
    enum renderer_choice renderer;
    int threads; /* 0 for the cores that the process may use */
    uint64_t max_nodes;
    ARRAY(struct edit_option) edits;
    ARRAY(const char *) passed_on; /* to scenec, word by word */
};

/* False, after a message, on wrong usage. Call options_free either way. */
bool options_parse(struct options *options, int argc, char **argv);

void options_free(struct options *options);

/* What --help prints. */
extern const char options_help[];

#endif
