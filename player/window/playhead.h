/* Which frame is due. Frames follow the clock, so a slow scene skips some and keeps its speed.
 * Times are in seconds. */
#ifndef PLAYER_WINDOW_PLAYHEAD_H
#define PLAYER_WINDOW_PLAYHEAD_H

#include <stdbool.h>

struct playhead {
    double frame; /* a whole number */
    double since; /* when that frame was due */
    bool paused;
};

double playhead_frame(const struct playhead *playhead, double now);

/* When the next frame is due, or would be if it were playing. */
double playhead_next_tick(const struct playhead *playhead, double now);

/* Goes to a frame, and stays paused or playing. */
void playhead_seek(struct playhead *playhead, double frame, double now);

void playhead_pause(struct playhead *playhead, bool paused, double now);

/* Pauses, some frames on or back; but it does not go back past frame 0. */
void playhead_step(struct playhead *playhead, int frames, double now);

#endif
