// Which picture is due. Pictures follow the clock, so a slow scene skips some and keeps its speed.

const FRAMES_PER_SECOND = 30;

/**
 * The moments that the page plays, as in player/export/timeline.h.
 * @typedef {object} Timeline
 * @property {number} first the first picture's t
 * @property {number} step from one t to the next
 * @property {number} count
 * @property {number} start the t to open at
 */

export class Playhead {
    /** @param {Timeline} timeline */
    constructor(timeline) {
        this.timeline = timeline;
        this.t = timeline.start;
        /** Counted from 0. */
        this.picture = Math.floor((timeline.start - timeline.first) / timeline.step);
        this.playing = false;
        /** When that picture was due, in milliseconds; null until the clock is next read. */
        this.since = /** @type {number | null} */ (null);
    }

    get last() {
        return this.timeline.first + (this.timeline.count - 1) * this.timeline.step;
    }

    /**
     * Past either end, it goes round.
     * @param {number} picture
     */
    seek(picture) {
        const { first, step, count } = this.timeline;
        this.picture = ((picture % count) + count) % count;
        this.t = first + this.picture * step;
        this.since = null;
    }

    /** @param {boolean} playing */
    setPlaying(playing) {
        this.playing = playing;
        this.since = null;
    }

    /** @param {number} now in milliseconds */
    advance(now) {
        const period = (1000 * this.timeline.step) / FRAMES_PER_SECOND;
        const since = this.since ?? now;
        // A screen's refresh may come a little before the picture that it is meant for.
        const ticks = Math.floor((now - since) / period + 0.25 / Math.max(this.timeline.step, 1));
        if (ticks > 0) this.seek(this.picture + ticks);
        this.since = since + ticks * period;
    }
}
