/* Which frame is due. Frames follow the clock, so a slow scene skips some and keeps its speed.
 * Times are in seconds. */
#ifndef PLAYER_WINDOW_PLAYHEAD_H
#define PLAYER_WINDOW_PLAYHEAD_H

#include <stdbool.h>

struct playhead {
    double frame; /* a whole number */
    double since; /* when that frame was due */
    bool paused;
    double first, last; /* the frames of the loop; with none, the first is 0 */
    bool loops;
};

double playhead_frame(const struct playhead *playhead, double now);

/* When the next frame is due, or would be if it were playing. */
double playhead_next_tick(const struct playhead *playhead, double now);

/* Goes to a frame, and stays paused or playing. */
void playhead_seek(struct playhead *playhead, double frame, double now);

/* Plays round these frames from now on, or runs on. If the loop changes, and leaves out the present
 * frame, it goes to the first. */
void playhead_set_loop(struct playhead *playhead, bool loops, double first, double last,
                       double now);

void playhead_pause(struct playhead *playhead, bool paused, double now);

/* Pauses, some frames on or back. It goes round a loop; with none, it stops at frame 0. */
void playhead_step(struct playhead *playhead, int frames, double now);

#endif
