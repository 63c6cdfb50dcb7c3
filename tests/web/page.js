// Opens exported pages in Chromium, and sets what they show against the native player.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before } from "node:test";
import { pathToFileURL } from "node:url";
import { difference, exportScene, launchChromium } from "./support.js";

let browser;
const errors = [];

before(async () => (browser = await launchChromium()));
after(() => browser.close());
afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    assert.deepEqual(errors.splice(0), []);
});

/** Opens a file from disk, with no network. Unless the options say otherwise, it is paused. */
export async function visit(path, { prepare, ...options } = {}) {
    const page = await browser.newPage({
        viewport: { width: 480, height: 400 },
        reducedMotion: "reduce",
        offline: true,
        ...options,
    });
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("request", (sent) => sent.url().startsWith("file:") || errors.push(sent.url()));
    if (prepare) await page.addInitScript(prepare);
    await page.goto(pathToFileURL(path).href);
    return page;
}

/** Waits until the player has drawn what it was last asked to. */
export async function settle(page) {
    await page.waitForSelector("#controls:enabled, #notice:not(:empty)");
    await page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
}

/** Exports a compiled scene as a page, and opens it. */
export async function play(binary, flags = [], options = {}) {
    const page = await visit(exportScene(binary, "html", ...flags), options);
    await settle(page);
    return page;
}

/** What the screen shows of the canvas, without what lies over it. */
export async function picture(page) {
    await settle(page);
    assert.equal(await page.textContent("#notice"), "");
    const style = "#stage p, #stage::after { display: none } canvas { outline: 0 !important }";
    const tab = page.page?.() ?? page;
    const sheet = await page.addStyleTag({ content: style });
    const { x, y, ...size } = await page.locator("canvas").boundingBox();
    const png = await tab.screenshot({ clip: { x, y, ...size } });
    await sheet.evaluate((node) => node.remove());
    return png;
}

export function nativePicture(binary, ...flags) {
    return readFileSync(exportScene(binary, "png", ...flags));
}

/** Two drivers round edges and filter textures differently, in up to 1% of pixels. */
export function assertAlike(actual, expected, most = 0.01) {
    const share = difference(actual, expected, 12);
    assert.ok(share <= most, `${(100 * share).toFixed(2)}% of the pixels differ`);
}

/** Whether the page shows what sceneplay draws with these flags. */
export async function assertShows(page, binary, ...flags) {
    assertAlike(await picture(page), nativePicture(binary, ...flags));
}

/** Gives a function from places on the canvas to places in the window. */
export async function placer(page) {
    const box = await page.locator("canvas").boundingBox();
    return (x, y) => [box.x + x, box.y + y];
}

export async function drag(page, from, to, button = "left") {
    const at = await placer(page);
    await page.mouse.move(...at(...from));
    await page.mouse.down({ button });
    await page.mouse.move(...at(...to), { steps: 2 });
    await page.mouse.up({ button });
}

/** Puts fingers down at the first places of their strokes, and lifts them at the second. */
export async function touch(page, ...strokes) {
    const at = await placer(page);
    const session = await page.context().newCDPSession(page);
    const send = (type, places) =>
        session.send("Input.dispatchTouchEvent", {
            type,
            touchPoints: places.map((place, id) => ({
                id,
                x: at(...place)[0],
                y: at(...place)[1],
            })),
        });
    const [starts, ends] = [0, 1].map((end) => strokes.map((stroke) => stroke[end]));
    await send("touchStart", starts);
    await send("touchMove", ends);
    await settle(page);
    await send("touchEnd", []);
}
