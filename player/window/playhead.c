#include "player/window/playhead.h"

#include "runtime/pose/edits.h"

/* A wait that ends just on a tick must count it, whatever the rounding. */
static double ticks_until(const struct playhead *playhead, double now) {
    return floor((now - playhead->since) * FRAMES_PER_SECOND + 1e-6);
}

double playhead_frame(const struct playhead *playhead, double now) {
    return playhead->frame + (playhead->paused ? 0 : ticks_until(playhead, now));
}

double playhead_next_tick(const struct playhead *playhead, double now) {
    return playhead->since + (ticks_until(playhead, now) + 1) / FRAMES_PER_SECOND;
}

void playhead_seek(struct playhead *playhead, double frame, double now) {
    playhead->frame = floor(frame) + 0.0; /* never -0 */
    playhead->since = now;
}

void playhead_pause(struct playhead *playhead, bool paused, double now) {
    playhead_seek(playhead, playhead_frame(playhead, now), now);
    playhead->paused = paused;
}

void playhead_step(struct playhead *playhead, int frames, double now) {
    playhead_pause(playhead, true, now);
    playhead->frame = max_of(playhead->frame + frames, min_of(playhead->frame, 0));
}
