// Keeps the canvas up to date, and does no work while nothing changes or it is out of sight.
import { element, notify } from "./dom.js";

const DEGREES_A_PIXEL = 0.5;
const LONGEST_PATH = 200; // characters

/**
 * A long path loses its middle, so that the leaf's own name and the picture can be seen.
 * @param {string} path
 */
function shorten(path) {
    const characters = [...path];
    if (characters.length <= LONGEST_PATH) return path;
    characters.splice(LONGEST_PATH / 2, characters.length - LONGEST_PATH + 1, "…");
    return characters.join("");
}

/** Places and distances are in CSS pixels, from the canvas's top left. */
export class Player {
    /**
     * @param {Awaited<ReturnType<typeof import("./load.js").load>>} loaded
     * @param {WebGL2RenderingContext} context
     * @param {import("./playhead.js").Playhead} playhead
     * @param {number} aspect the picture's width over its height
     */
    constructor({ module, complaint }, context, playhead, aspect) {
        this.module = module;
        this.complaint = complaint;
        this.context = context;
        this.canvas = element("picture", HTMLCanvasElement);
        this.playhead = playhead;
        this.aspect = aspect;
        this.isFlat = Boolean(module._viewer_is_flat());
        this.moves = Boolean(module._viewer_moves()) && playhead.timeline.count > 1;
        /** Of the picture, in the screen's pixels. */
        this.size = { width: 0, height: 0, density: 1 };
        this.posed = NaN;
        this.isStale = true;
        this.isInSight = true;
        this.isScheduled = false;
        /** Called when the frame changes, or playing starts or stops. */
        this.onTime = () => {};
        this.watchSize();
        this.watchSight();
        this.watchContext();
    }

    // ---- Drawing ----

    schedule() {
        if (this.isScheduled || !this.isInSight || this.context.isContextLost()) return;
        this.isScheduled = true;
        requestAnimationFrame((now) => {
            this.isScheduled = false;
            if (this.playhead.playing) this.playhead.advance(now);
            this.pose();
            if (this.isStale && this.size.width > 0) this.draw();
            if (this.playhead.playing) this.schedule();
        });
    }

    redraw() {
        this.isStale = true;
        this.schedule();
    }

    pose() {
        if (this.posed === this.playhead.t) return;
        this.posed = this.playhead.t;
        this.module._viewer_seek(this.posed);
        this.isStale = true;
        this.onTime();
    }

    /** A frame that is refused pauses the scene, so that its message can be read. */
    draw() {
        const { canvas, size } = this;
        if (canvas.width !== size.width) canvas.width = size.width;
        if (canvas.height !== size.height) canvas.height = size.height;
        this.isStale = false;
        const drawn = this.module._viewer_draw();
        const complaint = this.complaint();
        if (this.context.isContextLost()) return;
        notify(drawn ? "" : complaint);
        if (!drawn) this.setPlaying(false);
    }

    /** The picture keeps its shape, and has one pixel for each of the screen's. */
    fitStage() {
        const room = element("stage", HTMLElement).getBoundingClientRect();
        const density = devicePixelRatio;
        const across = density * Math.min(room.width, room.height * this.aspect);
        const width = Math.max(Math.round(across), 1);
        const height = Math.max(Math.round(across / this.aspect), 1);
        this.size = { width, height, density };
        this.canvas.style.width = `${width / density}px`;
        this.canvas.style.height = `${height / density}px`;
        this.module._viewer_resize(width, height);
        this.redraw();
    }

    watchSize() {
        new ResizeObserver(() => this.fitStage()).observe(element("stage", HTMLElement));
        const watchDensity = () => {
            this.fitStage();
            const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
            query.addEventListener("change", watchDensity, { once: true });
        };
        watchDensity();
    }

    watchSight() {
        new IntersectionObserver((changes) => {
            this.isInSight = changes[changes.length - 1].isIntersecting;
            this.schedule();
        }).observe(this.canvas);
    }

    watchContext() {
        this.canvas.addEventListener("webglcontextlost", () => {
            this.module._viewer_release();
            notify("The browser has taken the graphics away. Waiting for them to come back…");
        });
        this.canvas.addEventListener("webglcontextrestored", () => this.redraw());
    }

    // ---- Time ----

    /** @param {boolean} playing */
    setPlaying(playing) {
        this.playhead.setPlaying(playing && this.moves);
        this.onTime();
        this.schedule();
    }

    /** @param {number} picture */
    seek(picture) {
        this.playhead.seek(picture);
        this.onTime();
        this.schedule();
    }

    /** @param {number} pictures */
    step(pictures) {
        this.setPlaying(false);
        this.seek(this.playhead.picture + pictures);
    }

    // ---- The view ----

    /** @param {(module: import("module.js").Module, density: number) => unknown} change */
    changeView(change) {
        this.pose();
        change(this.module, this.size.density);
        const complaint = this.complaint();
        if (complaint) this.showPick(complaint);
        this.redraw();
    }

    /**
     * Orbits, or pans a flat scene.
     * @param {number} right
     * @param {number} down
     */
    drag(right, down) {
        if (this.isFlat) return this.pan(right, down);
        this.changeView((m) => m._viewer_orbit(right * DEGREES_A_PIXEL, down * DEGREES_A_PIXEL));
    }

    /**
     * @param {number} right
     * @param {number} down
     */
    pan(right, down) {
        this.changeView((m, density) => m._viewer_pan(right * density, down * density));
    }

    get centre() {
        const { width, height, density } = this.size;
        return { x: width / density / 2, y: height / density / 2 };
    }

    /** @param {number} factor */
    zoom(factor, { x, y } = this.centre) {
        this.changeView((m, density) => m._viewer_zoom(factor, x * density, y * density));
    }

    /** A playing scene is framed with room for all that it does. */
    fit() {
        const { playing, timeline, last, t } = this.playhead;
        this.changeView((m) =>
            playing ? m._viewer_fit(timeline.first, last) : m._viewer_fit(t, t),
        );
    }

    reset() {
        this.changeView((m) => m._viewer_reset());
    }

    toggleBoxes() {
        this.changeView((m) => m._viewer_toggle_boxes());
    }

    // ---- Picking ----

    /** @param {string} text */
    showPick(text) {
        element("picked", HTMLElement).textContent = text;
    }

    /** @param {number} reach how far round to look, after a miss */
    pick(reach, { x, y } = this.centre) {
        this.changeView((m, density) => {
            const path = m._viewer_pick(x * density, y * density, reach * density);
            if (path !== 0) this.showPick(shorten(m.UTF8ToString(path)) || "Nothing was hit");
        });
    }

    clearPick() {
        this.showPick("");
        this.changeView((m) => m._viewer_clear_pick());
    }
}
