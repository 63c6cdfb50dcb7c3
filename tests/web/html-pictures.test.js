// A scene means the same in a page as in sceneplay.
import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertAlike, assertShows, nativePicture, picture, play } from "./page.js";
import { ROOT, compile, compileFile, difference, exportScene } from "./support.js";

const SMALL = ["--size", "320x240"];

// Where a pixel's samples lie is up to the driver, so busy scenes are compared with one.
for (const sample of readdirSync(join(ROOT, "scenes")).filter((name) =>
    /\.(scd|txt)$/.test(name),
)) {
    test(`${sample} looks as it does natively`, async () => {
        const binary = compileFile(`scenes/${sample}`);
        const flags = [...SMALL, "-t", "37", "--samples", "1"];
        await assertShows(await play(binary, flags), binary, ...flags);
    });
}

// Translucent leaves of each kind: convex, overlapping themselves, and of parts with their own alpha.
const SOLIDS = `
    (Scene (size 320 240) (background "#304050"))
    (Material glass (kd 0.1) (ks 0.8) (ksp 40) (kt 0.7))
    (Material map (texture "textures/earth.jpg"))
    (G g
        (I (Camera (fov 40)) (lookat 2 3 11  0 0 0))
        (I (Box (size 9 0.6 0.6)) (T 0 0 -1) (color 1 0.8 0))
        (I (Sphere (radius 1.2) (material glass)) (T -3 0 0))
        (I (Torus (radius 1.2 0.5)) (R 40 1 0 0) (color 1 0 0) (opacity 0.6))
        (I (Box (size 1.5 1.5 1.5) (material map)) (T 3 0 0) (opacity 0.7))
        (I (Text "Aa {t:0}" (size 1.5) (extrude 0.5)) (T 0 2.2 0) (opacity 0.5))
        (I (Patch (u -4 4 16) (v -1 1 4) (p u {sin(u + t/9)/3 - 2} v)) (color 0 1 0.5)))
    (Render g)`;

function withoutClipControl() {
    const { getExtension } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getExtension = function (name) {
        return name === "EXT_clip_control" ? null : getExtension.call(this, name);
    };
}

for (const [samples, prepare] of [["1"], ["4"], ["4", withoutClipControl]]) {
    test(`glass and opacity, at --samples ${samples} ${prepare?.name ?? ""}`, async () => {
        const binary = compile(SOLIDS);
        const flags = ["-t", "12", "--samples", samples];
        await assertShows(await play(binary, flags, { prepare }), binary, ...flags);
    });
}

test("flat shapes, text, an image and opacity, from a deflated file", async () => {
    const binary = compile(
        `(Scene (size 320 240) (extent 6) (background "#fff8e0") (samples 4))
         (G g
             (I (Image "textures/earth.jpg" (size 7)) (T -3 2))
             (I (Rect (size 6 4) (round 1)) (color 0 0.4 1) (opacity 0.5))
             (I (Circle (radius 2) (inner 1) (arc 0 {90 + 9t})) (T 4 2) (color 1 0 0))
             (I (Line (p -6 -4) (p 0 {t/9}) (p -5 0) (width 0.8)) (color 0 0.5 0) (opacity 0.5))
             (I (Text "t = {t:0}" (size 2)) (T 3 -4) (color 0 0 0)))
         (Render g)`,
        "-z",
    );
    const shown = await picture(await play(binary, ["-t", "20"]));
    const [smooth, jagged] = ["4", "1"].map((n) =>
        nativePicture(binary, "-t", "20", "--samples", n),
    );
    assertAlike(shown, smooth);
    assert.ok(difference(shown, smooth, 12) < difference(shown, jagged, 12) / 2);
});

const OPTIONS = [
    ["--background", "0.8,0.9,1"],
    ["--hide", "a"],
    ["--set", "b=rotate 1 0 1 50"],
    ["--jiggle", "b@-7"],
    ["--orbit", "40,-25"],
    ["--fit=0:0"],
    ["--boxes"],
];

test("each option changes the page as it changes a picture", async () => {
    const binary = compile(`
        (Scene (size 320 240))
        (G row (For i 1 4 (I (Box (size 0.4 1 1)) (T {0.7i - 3} -2 0))))
        (G g (I (Camera (fov 40)) (lookat 0 2 12  0 0 0)) (I row)
            (I a (Box (size 2 2 2)) (T -2 0 0) (color 1 0 0))
            (I b (Box (size 1 4 1)) (T 2 0 0) (color 0 1 0)))
        (Render g)`);
    const shown = await picture(await play(binary, OPTIONS.flat()));
    assertAlike(shown, nativePicture(binary, ...OPTIONS.flat()));
    for (const option of OPTIONS) {
        const without = nativePicture(binary, ...OPTIONS.filter((one) => one !== option).flat());
        assert.ok(difference(shown, without, 12) > 0.015, `${option} makes no difference`);
    }
});

test("a frame that is refused says why, and the next may be drawn", async () => {
    const binary = compile(`
        (G many (For i 1 50 (I (Rect (size 1 1)) (T {i/4} 0))))
        (G g (I (Rect (size 1 1))) (If {t < 1} (I many)))
        (Render g)`);
    const page = await play(binary, ["--max-nodes", "20", "--no-boxes"]);
    assert.match(await page.textContent("#notice"), /^Frame 0 has more than 20 nodes to visit/);
    await page.keyboard.press("ArrowRight");
    await page.waitForSelector("#notice:empty", { state: "attached" });
});

test("a page is under 400 KB, and the scene", () => {
    for (const sample of ["wave.scd", "earth.scd"]) {
        const binary = compileFile(`scenes/${sample}`);
        assert.ok(statSync(exportScene(binary, "html")).size < 400_000 + statSync(binary).size);
    }
});
