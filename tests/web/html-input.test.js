// The page under a mouse, fingers and a keyboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
    assertAlike,
    assertShows,
    drag,
    nativePicture,
    picture,
    placer,
    play,
    touch,
} from "./page.js";
import { compile, compileFile, difference, report } from "./support.js";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Ten pixels a unit, with the origin at 160,120. `view` moves all of it. */
const flat = (view = "") =>
    compile(`
        (Scene (frames 10 49) (size 320 240) (extent 12))
        (G pair (I mover (Rect (size 6 6)) (T {t/2 - 14} 5) (color 1 0 0))
            (I stayer (Rect (size 9 7)) (T 1 -1) (color 0 0 1)))
        (G g (I pair pair ${view}))
        (Render g)`);
const FLAT = flat();

const SOLID = compile(`
    (Scene (size 320 240))
    (G g (I (Camera (fov 40)) (lookat 0 2 12  0 0 0))
        (I middle (Box (size 2 2 2)) (color 1 0 0))
        (I post (Box (size 1 5 1)) (T 3 0 1) (color 0 1 0)))
    (Render g)`);

const frameOf = async (page) => Number(await page.textContent("#frame"));
const button = (page, name) => page.getByRole("button", { name, exact: true });
const pickOf = (page) => page.getByRole("status").textContent();

async function press(page, ...keys) {
    for (const key of keys) await page.keyboard.press(key);
}

test("it plays at 30 frames a second, round the scene's frames, until it is paused", async () => {
    const page = await play(FLAT);
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await button(page, "Play").click();
    await page.clock.runFor(1016);
    assert.ok([39, 40].includes(await frameOf(page)));
    await page.clock.runFor(500);
    const frame = await frameOf(page);
    assert.ok([14, 15].includes(frame));
    await button(page, "Pause").click();
    await page.clock.runFor(500);
    assert.equal(await frameOf(page), frame);
    await page.clock.resume();
    await assertShows(page, FLAT, "-t", String(frame));
});

test("it starts by itself, unless the reader prefers less motion", async () => {
    const page = await play(FLAT, [], { reducedMotion: "no-preference" });
    await page.waitForFunction(() => document.getElementById("frame").textContent !== "10");
    await page.emulateMedia({ reducedMotion: "reduce" });
    await button(page, "Play").waitFor();
    await page.reload();
    await assertShows(page, FLAT, "-t", "10");
    assert.equal(await frameOf(page), 10);
    await press(page, "Space");
    await button(page, "Pause").waitFor();
});

test("buttons, keys and the timeline step and seek", async () => {
    const page = await play(FLAT, ["-t", "30"]);
    assert.equal(await frameOf(page), 30);
    await button(page, "Next frame").click();
    await press(page, "Space", "Enter"); // the button keeps the focus, and takes these
    assert.equal(await frameOf(page), 33);
    await button(page, "Previous frame").click();
    await assertShows(page, FLAT, "-t", "32");
    for (const [key, frame] of [
        ["End", 49],
        ["ArrowRight", 10],
        ["ArrowLeft", 49],
        ["Home", 10],
    ]) {
        await press(page, key);
        assert.equal(await frameOf(page), frame, key);
    }
    const slider = page.getByRole("slider", { name: "Frame" });
    const { x, y, width, height } = await slider.boundingBox();
    await slider.click();
    assert.ok([29, 30].includes(await frameOf(page)));
    await page.mouse.down();
    await page.mouse.move(x + width, y + height / 2, { steps: 3 });
    await page.mouse.up();
    await press(page, "ArrowLeft");
    assert.equal(await slider.getAttribute("aria-valuetext"), "48");
    await assertShows(page, FLAT, "-t", "48");
});

test("--frames, --fps and -t choose the moments", async () => {
    for (const [flags, moments] of [
        ["--frames=-4:20:6", [-4, 2, 20]],
        ["--fps=60", [10, 10.5, 49.5]],
        ["-t 12.5", [12.5, 13, 49]],
        ["-t 100", [100, 101, 139]],
    ]) {
        const page = await play(FLAT, flags.split(" "));
        const seen = [await frameOf(page)];
        for (const key of ["ArrowRight", "End"]) {
            await press(page, key);
            seen.push(await frameOf(page));
        }
        assert.deepEqual(seen, moments);
    }
});

test("a drag orbits, half a degree a pixel, and Reset goes back to the exported view", async () => {
    const page = await play(SOLID, ["--orbit", "10,0"]);
    await drag(page, [100, 100], [160, 140]);
    await assertShows(page, SOLID, "--orbit", "40,20");
    await drag(page, [100, 100], [100, 20], "right");
    await press(page, "Shift+ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowDown");
    await assertShows(page, SOLID, "--orbit", "20,-10");
    assert.equal(await pickOf(page), "");
    await button(page, "Reset the view").click();
    await assertShows(page, SOLID, "--orbit", "10,0");
});

test("in 3D, Shift or the middle button pans: what is at the centre follows the mouse", async () => {
    const page = await play(SOLID);
    const at = await placer(page);
    await drag(page, [160, 120], [100, 120], "middle");
    await page.keyboard.down("Shift");
    await drag(page, [100, 120], [60, 190]);
    await page.keyboard.up("Shift");
    await page.mouse.click(...at(60, 190));
    assert.equal(await pickOf(page), "g/middle");
    await page.mouse.click(...at(200, 60));
    assert.equal(await pickOf(page), "Nothing was hit");
});

test("a flat scene pans and zooms as if it had been moved and scaled", async () => {
    const page = await play(FLAT);
    const shows = (view) => assertShows(page, flat(view), "-t", "10");
    await drag(page, [100, 100], [150, 130]);
    await shows("(T 5 -3)");
    await press(page, "r", "a", "a", "d", "w", "s", "s");
    await shows("(T 2 2)");
    await press(page, "r", "+", "+", "+", "-");
    await shows("(S 1.44 1.44)");
    await press(page, "r");
    await page.mouse.move(...(await placer(page))(260, 120));
    await page.mouse.wheel(0, 200);
    await shows("(T -10 0) (S {1/1.44} {1/1.44}) (T 10 0)");
    await press(page, "f", "b");
    await assertShows(page, FLAT, "-t", "10", "--fit=10:10", "--boxes");
});

test("fingers orbit, pan, pinch, pick and press", async () => {
    const solid = await play(SOLID, [], PHONE);
    // prettier-ignore
    await touch(solid, [[100, 100], [160, 140]]);
    await assertShows(solid, SOLID, "--orbit", "30,20");

    const page = await play(FLAT, [], PHONE);
    // prettier-ignore
    await touch(page, [[120, 120], [130, 100]], [[200, 120], [250, 100]]);
    await assertShows(page, flat("(S 1.5 1.5) (T 3 2)"), "-t", "10");
    assert.equal(await pickOf(page), "");
    await page.touchscreen.tap(...(await placer(page))(200, 120));
    assert.equal(await pickOf(page), "g/pair/stayer");
    await button(page, "Next frame").tap();
    assert.equal(await frameOf(page), 11);
    await page.getByRole("slider").tap();
    assert.ok([29, 30].includes(await frameOf(page)));
});

for (const sample of ["robot.scd", "pond.scd"]) {
    test(`clicks in ${sample} show the paths that --pick prints`, async () => {
        const binary = compileFile(`scenes/${sample}`);
        const flags = ["--size", "320x240", "-t", "18"];
        const page = await play(binary, flags);
        const at = await placer(page);
        const paths = new Set();
        for (let i = 0; i < 12; i++) {
            const [x, y] = [130 + ((i * 23) % 60), 30 + 17 * i];
            const nearest = (place) => report(binary, ...flags, "--pick", place)[0]?.path;
            const path = nearest(`${x},${y}`) ?? nearest(`${x - 1},${y - 1},3,3`);
            await page.mouse.click(...at(x, y));
            assert.equal(await pickOf(page), path ?? "Nothing was hit");
            paths.add(path);
        }
        assert.ok(paths.size >= 4);
    });
}

test("Enter picks and highlights the centre, and Escape lets go", async () => {
    const page = await play(FLAT);
    const plain = nativePicture(FLAT, "-t", "10");
    await press(page, "Tab", "Enter");
    assert.equal(await pickOf(page), "g/pair/stayer");
    const tinted = difference(await picture(page), plain, 12);
    assert.ok(Math.abs(tinted - (90 * 70) / (320 * 240)) < 0.005, `${tinted} is tinted`);
    await press(page, "Escape");
    assert.equal(await pickOf(page), "");
    assertAlike(await picture(page), plain);
});

test("a long path shows both its ends, and leaves most of the picture clear", async () => {
    const page = await play(
        compile(`(G deep (params (d 200))
            (If {d > 0} (I step deep (with (d {d - 1}))) (Else (I leaf (Box))))) (Render deep)`),
    );
    await page.keyboard.press("Enter");
    assert.match(await page.textContent("#picked"), /^deep\/step\/.*….*\/step\/leaf$/);
    assert.ok((await page.locator("#picked").boundingBox()).height < 120);
});

test("after a click on a button Space still plays, and help opens at its top", async () => {
    const binary = compile("(G top (I (Box) (R t))) (Render top)");
    const page = await play(binary, [], { viewport: { width: 320, height: 240 } });
    await page.click("#reset");
    await page.keyboard.press("Space");
    assert.equal(await page.getAttribute("#play", "title"), "Pause");
    await page.click("#help");
    assert.ok((await page.locator("#keys table").boundingBox()).y >= 0);
});

test("full screen fills the screen, by a button or a key", async () => {
    const page = await play(FLAT);
    await button(page, "Full screen").click();
    await page.waitForFunction(() => document.querySelector("canvas").height === innerHeight - 44);
    await button(page, "Leave full screen").waitFor();
    await press(page, "Shift+F");
    await page.waitForFunction(() => document.querySelector("canvas").height === 240);
    assert.equal(await page.evaluate(() => document.fullscreenElement), null);
});

test("Tab reaches every control by name, and the help takes the keys while it is open", async () => {
    const page = await play(FLAT);
    const names = [];
    for (let i = 0; i < 8; i++) {
        await press(page, "Tab");
        names.push((await page.locator(":focus").ariaSnapshot()).match(/"(.*?)"/)[1]);
    }
    assert.equal(
        names.join(),
        "g,Play,Previous frame,Next frame,Frame,Reset the view,Help,Full screen",
    );
    await press(page, "h", "ArrowRight");
    assert.match(await page.getByRole("dialog").innerText(), /Pinch/);
    await press(page, "Escape", "ArrowRight");
    assert.equal(await frameOf(page), 11);
});
