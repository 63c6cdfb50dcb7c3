#include "player/window/playhead.h"

#include "runtime/pose/edits.h"

/* A wait that ends just on a tick must count it, whatever the rounding. */
static double ticks_until(const struct playhead *playhead, double now) {
    return floor((now - playhead->since) * FRAMES_PER_SECOND + 1e-6);
}

/* A frame outside the loop can be shown, by -t, but any move from it ends within the loop. */
static double advance(const struct playhead *playhead, double frames) {
    double frame = playhead->frame + frames;
    if (!playhead->loops || frames == 0) {
        return frame;
    }
    double length = playhead->last - playhead->first + 1;
    double offset = fmod(frame - playhead->first, length);
    return playhead->first + (offset < 0 ? offset + length : offset);
}

double playhead_frame(const struct playhead *playhead, double now) {
    return advance(playhead, playhead->paused ? 0 : ticks_until(playhead, now));
}

double playhead_next_tick(const struct playhead *playhead, double now) {
    return playhead->since + (ticks_until(playhead, now) + 1) / FRAMES_PER_SECOND;
}

void playhead_seek(struct playhead *playhead, double frame, double now) {
    playhead->frame = floor(frame) + 0.0; /* never -0 */
    playhead->since = now;
}

void playhead_set_loop(struct playhead *playhead, bool loops, double first, double last,
                       double now) {
    if (loops != playhead->loops ||
        (loops && (first != playhead->first || last != playhead->last))) {
        double frame = playhead_frame(playhead, now);
        playhead_seek(playhead, loops && (frame < first || frame > last) ? first : frame, now);
        playhead->loops = loops;
        playhead->first = loops ? first : 0;
        playhead->last = last;
    }
}

void playhead_pause(struct playhead *playhead, bool paused, double now) {
    playhead_seek(playhead, playhead_frame(playhead, now), now);
    playhead->paused = paused;
}

void playhead_step(struct playhead *playhead, int frames, double now) {
    playhead_pause(playhead, true, now);
    playhead->frame = playhead->loops
                          ? advance(playhead, frames)
                          : max_of(playhead->frame + frames, min_of(playhead->frame, 0));
}
