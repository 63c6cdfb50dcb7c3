#include "player/export/timeline.h"

#include "runtime/pose/edits.h"

#include <math.h>

static const int64_t FRAME_RATE = (int64_t)FRAMES_PER_SECOND * 1000;

double timeline_t(const struct timeline *timeline, int64_t picture) {
    double number = (double)timeline_number(timeline, picture);
    return timeline->fraction + (timeline->rate == FRAME_RATE
                                     ? number
                                     : number * (double)FRAME_RATE / (double)timeline->rate);
}

struct timeline timeline_of_frames(struct frame_range frames, double fraction) {
    return (struct timeline){frames.first, frame_range_count(&frames), frames.step, FRAME_RATE,
                             fraction};
}

static int64_t first_number_from(double t, int64_t rate) {
    return (int64_t)ceil(t * (double)rate / (double)FRAME_RATE);
}

struct timeline timeline_at_rate(struct frame_range frames, double fraction, int64_t rate) {
    int64_t first = first_number_from((double)frames.first + fraction, rate);
    int64_t end = first_number_from((double)(frames.last + 1) + fraction, rate);
    return (struct timeline){first, end - first, 1, rate, 0};
}
