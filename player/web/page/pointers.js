// The mouse, pens and fingers on the picture.
import { IS_EMBEDDED } from "./dom.js";

/** In CSS pixels: how far a click may wander before it is a drag, and how far round it picks. */
const FINE = { slack: 4, reach: 1 };
const FINGER = { slack: 10, reach: 8 };

const ZOOM_A_NOTCH = 1.2;
/** For each of a WheelEvent's units: pixels, lines and pages. */
const NOTCHES = [1 / 100, 1 / 3, 1];
/** A pinch on a touchpad comes as the wheel with Ctrl, in steps far smaller than a notch. */
const PINCH_GAIN = 5;

/** @typedef {{x: number, y: number}} Point */
/** @typedef {import("./player.js").Player} Player */

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(a: Point, b: Point) => Point} */
const middle = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/**
 * @param {Player} player
 * @param {MouseEvent} event
 */
function placeOf(player, event) {
    const { left, top } = player.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
}

/**
 * One finger moves while another stays. What lies between them follows.
 * @param {Player} player
 * @param {Point} from
 * @param {Point} to
 * @param {Point} other
 */
function pinch(player, from, to, other) {
    player.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
    const factor = Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1);
    player.zoom(factor, middle(to, other));
}

/** @param {Player} player */
function followPointers(player) {
    const { canvas } = player;
    /** @type {Map<number, Point>} where each that is down last acted */
    const held = new Map();
    let first = { button: 0, ...FINE };
    let isClick = false;

    canvas.addEventListener("pointerdown", (event) => {
        canvas.setPointerCapture(event.pointerId);
        held.set(event.pointerId, placeOf(player, event));
        isClick = held.size === 1;
        first = { button: event.button, ...(event.pointerType === "touch" ? FINGER : FINE) };
    });
    canvas.addEventListener("pointermove", (event) => {
        const from = held.get(event.pointerId);
        const to = placeOf(player, event);
        if (!from || (isClick && distance(from, to) <= first.slack)) return;
        isClick = false;
        held.set(event.pointerId, to);
        const others = [...held.values()].filter((point) => point !== to);
        if (others.length === 1) {
            pinch(player, from, to, others[0]);
        } else if (others.length === 0) {
            const pans = first.button === 1 || event.shiftKey;
            player[pans ? "pan" : "drag"](to.x - from.x, to.y - from.y);
        }
    });
    canvas.addEventListener("pointerup", (event) => {
        const at = held.get(event.pointerId);
        if (at && isClick && first.button === 0) player.pick(first.reach, at);
        held.delete(event.pointerId);
    });
    canvas.addEventListener("pointercancel", (event) => held.delete(event.pointerId));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    // The middle button would also start the browser's scrolling.
    canvas.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
}

/**
 * Within another page the wheel scrolls that page, until the reader has chosen the picture.
 * @param {Player} player
 * @param {WheelEvent} event
 */
function turnWheel(player, event) {
    const isChosen = document.hasFocus() || event.ctrlKey;
    if (IS_EMBEDDED && !isChosen) return;
    event.preventDefault();
    const notches = -event.deltaY * NOTCHES[event.deltaMode];
    const pinched = Math.max(-1, Math.min(PINCH_GAIN * notches, 1));
    player.zoom(ZOOM_A_NOTCH ** (event.ctrlKey ? pinched : notches), placeOf(player, event));
}

/** @param {Player} player */
export function connectPointers(player) {
    followPointers(player);
    player.canvas.addEventListener("wheel", (event) => turnWheel(player, event), {
        passive: false,
    });
}
