/* The moments that an export shows. Pictures are numbered as frames are, unless --fps says
 * otherwise. */
#ifndef PLAYER_EXPORT_TIMELINE_H
#define PLAYER_EXPORT_TIMELINE_H

#include "player/options.h"

struct timeline {
    int64_t first; /* picture's number */
    int64_t count; /* at least 1 */
    int64_t step;
    int64_t rate;    /* numbers in a thousand seconds */
    double fraction; /* added to each t */
};

static inline int64_t timeline_number(const struct timeline *timeline, int64_t picture) {
    return timeline->first + picture * timeline->step;
}

static inline bool timeline_has_number(const struct timeline *timeline, int64_t number) {
    return number >= timeline->first && number <= timeline_number(timeline, timeline->count - 1) &&
           (number - timeline->first) % timeline->step == 0;
}

/* The t of a picture, counted from 0. At `count`, it is where the last one ends. */
double timeline_t(const struct timeline *timeline, int64_t picture);

/* When that is, from the start. */
static inline double timeline_seconds(const struct timeline *timeline, int64_t picture) {
    return 1000 * (double)picture * (double)timeline->step / (double)timeline->rate;
}

/* One picture for each frame of a range, which is moved on by `fraction`. */
struct timeline timeline_of_frames(struct frame_range frames, double fraction);

/* The pictures at a rate whose t lies in such a range, or within its last frame. It may have none.
 */
struct timeline timeline_at_rate(struct frame_range frames, double fraction, int64_t rate);

#endif
