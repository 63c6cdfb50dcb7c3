// Starts the player on the scene that is in the page.
import { connectControls } from "./controls.js";
import { IS_EMBEDDED, element, notify, setState } from "./dom.js";
import { load } from "./load.js";
import { Player } from "./player.js";
import { Playhead } from "./playhead.js";
import { connectPointers } from "./pointers.js";

/**
 * What player/export/html.c writes.
 * @typedef {object} Settings
 * @property {number} width
 * @property {number} height
 * @property {string} background
 * @property {import("./playhead.js").Timeline} timeline
 */

/** @param {Settings} settings */
function layOut({ width, height, background }) {
    for (const [name, value] of Object.entries({ width, height, background })) {
        document.documentElement.style.setProperty(`--${name}`, String(value));
    }
    setState("embedded", IS_EMBEDDED);
}

/** @param {Player} player */
function followMotionPreference(player) {
    const reduced = matchMedia("(prefers-reduced-motion: reduce)");
    reduced.addEventListener("change", () => reduced.matches && player.setPlaying(false));
    player.setPlaying(!reduced.matches);
}

async function start() {
    /** @type {Settings} */
    const settings = JSON.parse(element("settings", HTMLScriptElement).text);
    layOut(settings);
    const canvas = element("picture", HTMLCanvasElement);
    canvas.setAttribute("aria-label", document.title);
    // The renderer has a framebuffer of its own, with depths and samples.
    const context = canvas.getContext("webgl2", { alpha: false, depth: false, antialias: false });
    if (!context) {
        return notify("This scene needs WebGL2, which this browser lacks or has turned off.");
    }
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault()); // ask for it back

    const loaded = await load(element("scene", HTMLScriptElement).text, context);
    const playhead = new Playhead(settings.timeline);
    const player = new Player(loaded, context, playhead, settings.width / settings.height);
    setState("flat", player.isFlat);
    setState("still", !player.moves);
    connectControls(player);
    connectPointers(player);
    followMotionPreference(player);
}

start().catch((error) => notify(`This scene cannot be shown. ${error.message}`));
