// The buttons, the timeline and the keys.
import { element, setState } from "./dom.js";

/** @typedef {import("./player.js").Player} Player */

const NUDGE = 20; // CSS pixels that a key drags by
const ZOOM = 1.2;

function toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

function showHelp() {
    const help = element("keys", HTMLDialogElement);
    help.showModal();
    help.scrollTop = 0; // it has gone to its button
}

/** @param {number} t */
function frameText(t) {
    return String(Number(t.toFixed(2)));
}

/** @param {Player} player */
function connectTimeline(player) {
    const { playhead } = player;
    const { first, step, count } = playhead.timeline;
    const timeline = element("timeline", HTMLInputElement);
    const frame = element("frame", HTMLElement);
    const fraction = Number.isInteger(first) && Number.isInteger(step) ? 0 : 3;
    const digits = Math.max(...[first, playhead.last].map((t) => t.toFixed(0).length));
    frame.style.minWidth = `${digits + fraction}ch`;
    timeline.max = String(count - 1);

    // A slider that moves by itself would be read aloud without end, and could not be held.
    timeline.addEventListener("focus", () => player.setPlaying(false));
    timeline.addEventListener("pointerdown", () => player.setPlaying(false));
    timeline.addEventListener("input", () =>
        player.step(timeline.valueAsNumber - playhead.picture),
    );
    player.onTime = () => {
        setState("playing", playhead.playing);
        element("play", HTMLButtonElement).title = playhead.playing ? "Pause" : "Play";
        timeline.valueAsNumber = playhead.picture;
        timeline.setAttribute("aria-valuetext", frameText(playhead.t));
        frame.textContent = player.moves ? frameText(playhead.t) : "";
    };
}

/** @param {Player} player */
function connectButtons(player) {
    const actions = {
        play: () => player.setPlaying(!player.playhead.playing),
        back: () => player.step(-1),
        forward: () => player.step(1),
        reset: () => player.reset(),
        help: showHelp,
        fullscreen: toggleFullScreen,
    };
    for (const [id, action] of Object.entries(actions)) {
        const button = element(id, HTMLButtonElement);
        button.addEventListener("click", (event) => {
            // After a pointer's click, Space must play, and not, say, leave full screen again.
            if (event.detail > 0 && !button.matches(".time")) button.blur();
            action();
        });
    }
    const fullScreen = element("fullscreen", HTMLButtonElement);
    fullScreen.hidden = !document.fullscreenEnabled;
    document.addEventListener("fullscreenchange", () => {
        fullScreen.title = document.fullscreenElement ? "Leave full screen" : "Full screen";
    });
}

/**
 * @param {Player} player
 * @returns {Record<string, (() => void) | undefined>} by a key's name in lower case
 */
function keysOf(player) {
    return {
        " ": () => player.setPlaying(!player.playhead.playing),
        arrowleft: () => player.step(-1),
        arrowright: () => player.step(1),
        home: () => player.seek(0),
        end: () => player.step(-1 - player.playhead.picture),
        "shift arrowleft": () => player.drag(-NUDGE, 0),
        "shift arrowright": () => player.drag(NUDGE, 0),
        "shift arrowup": () => player.drag(0, -NUDGE),
        "shift arrowdown": () => player.drag(0, NUDGE),
        w: () => player.pan(0, NUDGE),
        a: () => player.pan(NUDGE, 0),
        s: () => player.pan(0, -NUDGE),
        d: () => player.pan(-NUDGE, 0),
        "+": () => player.zoom(ZOOM),
        "=": () => player.zoom(ZOOM),
        "-": () => player.zoom(1 / ZOOM),
        enter: () => player.pick(1),
        escape: () => player.clearPick(),
        f: () => player.fit(),
        r: () => player.reset(),
        b: () => player.toggleBoxes(),
        h: showHelp,
        "?": showHelp,
        "shift f": toggleFullScreen,
    };
}

/**
 * Whether a key is the browser's, the dialog's or a button's.
 * @param {KeyboardEvent} event
 */
function isTaken(event) {
    const presses = event.target instanceof HTMLButtonElement && [" ", "Enter"].includes(event.key);
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    return presses || isShortcut || element("keys", HTMLDialogElement).open;
}

/** @param {Player} player */
export function connectControls(player) {
    connectTimeline(player);
    connectButtons(player);
    const keys = keysOf(player);
    document.addEventListener("keydown", (event) => {
        const name = event.key.toLowerCase();
        const action = (event.shiftKey && keys[`shift ${name}`]) || keys[name];
        if (action && !isTaken(event)) {
            event.preventDefault();
            action();
        }
    });
    element("controls", HTMLFieldSetElement).disabled = false;
}
