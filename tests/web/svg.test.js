// SVG's animation as Chromium plays it, against the native player's pictures.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { compile, compileFile, difference, exportScene, launchChromium } from "./support.js";

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

/** Each of `times` counts from frame 0, and may lie between frames or in a later round. */
async function assertPlays(binary, frames, times, share, ...flags) {
    flags.push("--size", "300x300");
    const page = await browser.newPage({ viewport: { width: 300, height: 300 } });
    const svg = exportScene(binary, "svg", "--frames", `0:${frames - 1}`, ...flags);
    await page.goto(pathToFileURL(svg).href);
    for (const t of times) {
        await page.evaluate((seconds) => {
            document.documentElement.pauseAnimations();
            document.documentElement.setCurrentTime(seconds);
        }, t / 30);
        const ours = exportScene(binary, "png", "-t", `${t % frames}`, "--samples", "4", ...flags);
        const found = difference(await page.screenshot(), readFileSync(ours), 110);
        assert.ok(found <= share, `at t = ${t}, ${found} of the pixels differ`);
    }
    await page.close();
}

test("spins, shears, scales through zero and jumps are right between frames too", async () => {
    const binary = compile(`(G g
        (I spin (Rect (size 9 2)) (R {100t}) (T -12 12))
        (I shear (Rect (size 5)) (Xform 1 {sin(t/5)} 0  0 1 0  0 0 1) (R {7t}) (T 0 12))
        (I flip (Circle (radius 4) (sides 3)) (S {cos(t/4)} 1) (R {3t}) (T 12 12))
        (I grow (Rect (size 6 3)) (S {t/20 - 1}) (R {-9t}) (T -12 0))
        (I wrap (Rect (size 3)) (T {mod(t, 10) - 5} 0))
        (I tick (Rect (size 8 1)) (R {30floor(t/4)}) (T 12 0))
        (I orbit (G (I (Text "a" (size 6) (facing)) (T 4 0))) (R {20t}) (T 0 -12)))
        (Render g)`);
    await assertPlays(binary, 40, [0, 3.3, 9.5, 10, 12, 20, 27.25, 39, 47], 0.0003, "--no-boxes");
});

test("colour, opacity, choices, levels of detail and moving vertices follow", async () => {
    const binary =
        compile(`(G pair (I (Rect (size 4)) (T -3 0)) (I (Circle (radius 2)) (T 3 0) (opacity 0.8)))
        (G g (I fade pair (hsv {t/30} 1 1) (opacity {1 - t/40}) (T -10 12))
        (If {mod(t, 10) < 5} (I (Rect (size 6)) (T 10 12)) (Else (I (Circle (radius 3)) (T 10 12))))
        (I pie (Circle (radius 6) (inner 2) (arc 0 {11t})) (T -10 0))
        (I (Line (For k 0 9 (If {k < t/2} (p {k + 4} {3sin(k + t/4)}))) (width 1)))
        (I (Text "{t - 9:0}" (size 8)) (T 8 -12))
        (I pair (lod {if(t < 12, 3, 0)}) (T -10 -12)))
        (Render g)`);
    await assertPlays(binary, 30, [0, 4, 5, 11, 12, 19, 29], 0.0003, "--no-boxes");
});

test("the samples play", async () => {
    await assertPlays(compileFile("scenes/pond.scd"), 100, [13, 71], 0.004, "--no-boxes");
    await assertPlays(compileFile("scenes/clock.scd"), 120, [50, 111], 0.001);
    await assertPlays(compileFile("scenes/epicycles.scd"), 300, [200], 0.001);
});
