// The page on other screens, within other pages, and when things go wrong.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
    assertAlike,
    assertShows,
    nativePicture,
    picture,
    placer,
    play,
    settle,
    visit,
} from "./page.js";
import { BUILD, ROOT, compile, compileFile, exportScene, scratchFile, succeed } from "./support.js";

const WIDE = compile(`
    (Scene (frames 0 9999) (size 800 400) (extent 10))
    (G g (For i -5 5 (I (Rect (size 1 16)) (T {3i} 0) (R {20 + t}))))
    (Render g)`);

/** Whether all that shows is within the window, and nothing scrolls. */
function fits() {
    const root = document.documentElement;
    const isWithin = (node) => {
        const { left, top, right, bottom } = node.getBoundingClientRect();
        return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    };
    return (
        root.scrollWidth <= innerWidth &&
        root.scrollHeight <= innerHeight &&
        [...document.querySelectorAll("canvas, #controls > *")].every(isWithin)
    );
}

test("on a dense phone it fits, either way up, with a pixel for each of the screen's", async () => {
    const viewport = { width: 320, height: 568 };
    const page = await play(WIDE, [], { viewport, deviceScaleFactor: 3, isMobile: true });
    assert.ok(await page.evaluate(fits));
    await assertShows(page, WIDE, "--size", "960x480");
    await page.setViewportSize({ width: 568, height: 244 });
    await assertShows(page, WIDE, "--size", "1200x600");
    assert.ok(await page.evaluate(fits));
});

test("it fills an iframe, where the wheel scrolls until the picture is clicked", async () => {
    const host = scratchFile("html");
    const source = basename(exportScene(WIDE, "html", "--size", "100x50"));
    writeFileSync(
        host,
        `<body style="height: 200vh; margin: 0"><iframe src="${source}" width="280" height="184"
            style="border: 0; margin-top: 200px" sandbox="allow-scripts"></iframe>`,
    );
    const page = await visit(host);
    const frame = await (await page.$("iframe")).contentFrame();
    const plain = nativePicture(WIDE, "--size", "280x140");
    assertAlike(await picture(frame), plain);
    assert.ok(await frame.evaluate(fits));
    assert.equal(await frame.isVisible("#fullscreen"), false); // this iframe does not allow it

    await page.mouse.move(140, 270);
    await page.mouse.wheel(0, 20);
    await page.waitForFunction(() => scrollY === 20);
    assertAlike(await picture(frame), plain);
    await page.mouse.click(...(await placer(frame))(2, 2));
    await page.mouse.wheel(0, 100);
    await assert.rejects(async () => assertAlike(await picture(frame), plain), /pixels differ/);
    assert.equal(await page.evaluate(() => scrollY), 20);
});

test("it recovers from a lost context, twice, with its textures, frame and view", async () => {
    const binary = compileFile("scenes/earth.scd");
    const flags = ["--size", "320x240", "--samples", "4"];
    const page = await play(binary, flags);
    const graphics = await page.evaluateHandle(() =>
        document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context"),
    );
    for (const round of [1, 2]) {
        await graphics.evaluate((it) => it.loseContext());
        await page.getByRole("alert").getByText("taken the graphics away").waitFor();
        await page.keyboard.press("ArrowRight");
        await page.keyboard.press("Shift+ArrowRight");
        await graphics.evaluate((it) => it.restoreContext());
        await page.waitForSelector("#notice:empty", { state: "attached" });
        await assertShows(page, binary, ...flags, "-t", `${round}`, "--orbit", `${10 * round},0`);
    }
});

test("it draws nothing while it is paused, or if the scene is still", async () => {
    const prepare = () => {
        const { clear } = WebGL2RenderingContext.prototype;
        WebGL2RenderingContext.prototype.clear = function (buffers) {
            window.clears = (window.clears ?? 0) + 1;
            clear.call(this, buffers);
        };
    };
    const still = compile("(G g (I (Rect (size 9 9)))) (Render g)");
    for (const [binary, reducedMotion] of [
        [WIDE, "reduce"],
        [still, "no-preference"],
    ]) {
        const page = await play(binary, [], { prepare, reducedMotion });
        await settle(page);
        const clears = await page.evaluate(() => window.clears);
        await page.waitForTimeout(200);
        assert.ok(clears > 0);
        assert.equal(await page.evaluate(() => window.clears), clears);
        assert.equal(await page.isVisible("#timeline"), binary !== still);
    }
});

/** No source can give such a name, but a binary may hold it. */
function rename(binary, from, to) {
    const CHECKSUM = 12;
    const bytes = Buffer.from(readFileSync(binary, "latin1").replaceAll(from, to), "latin1");
    bytes.writeUInt32LE(0, CHECKSUM);
    gzipSync(bytes).subarray(-8, -4).copy(bytes, CHECKSUM); // its trailer starts with the CRC-32
    writeFileSync(binary, bytes);
}

test("titles and names stay text", async () => {
    const title = `</title><img src=x> &amp; {{scene}} <!-- é 日本`;
    const name = "<img>&lt;<!--<script>";
    const titled = await play(
        compile(`(Scene (title "${title}")) (G g (I (Rect (size 9 9)))) (Render g)`),
    );
    assert.equal(await titled.title(), title);
    assert.equal(await titled.getByRole("application", { name: title }).count(), 1);

    const plain = "x".repeat(name.length);
    const named = compile(`(G g (I ${plain} (Rect (size 9 9)))) (Render g)`);
    rename(named, plain, name);
    const page = await play(named, ["--set", `${name}=scale 2 2 2`]);
    await page.click("canvas");
    assert.equal(await page.textContent("#picked"), `g/${name}`);
    for (const one of [titled, page]) assert.equal(await one.locator("img").count(), 0);
});

test("it says so when there is no WebGL2, no JavaScript, or only part of the scene", async () => {
    const path = exportScene(WIDE, "html");
    const prepare = () => (HTMLCanvasElement.prototype.getContext = () => null);
    const without = await visit(path, { prepare });
    await without.getByRole("alert").getByText("needs WebGL2").waitFor();
    assert.ok(await without.isDisabled("#play"));

    const inert = await visit(path, { javaScriptEnabled: false });
    assert.ok(await inert.isVisible("noscript p"));

    writeFileSync(path, readFileSync(path).subarray(0, -200));
    await (await visit(path)).getByRole("alert").getByText("incomplete").waitFor();
});

test("make install takes the web player along, and make uninstall takes it back", () => {
    const prefix = scratchFile("prefix");
    const make = (target) =>
        execFileSync(
            "make",
            ["-s", "-C", ROOT, target, `BUILD=${relative(ROOT, BUILD)}`, `PREFIX=${prefix}`],
            {
                env: { PATH: process.env.PATH },
            },
        );
    make("install");
    const page = scratchFile("html");
    succeed(join(prefix, "bin/sceneplay"), WIDE, "-o", page);
    assert.ok(readFileSync(page).equals(readFileSync(exportScene(WIDE, "html"))));
    make("uninstall");
    assert.deepEqual(readdirSync(join(prefix, "share")).sort(), ["bash-completion", "man"]);
});

test("the gallery lists every sample, and plays each beside its source", async () => {
    const samples = readdirSync(join(ROOT, "scenes")).filter((name) => /\.(scd|txt)$/.test(name));
    const viewport = { width: 1000, height: 600 };
    const page = await visit(join(BUILD, "gallery/index.html"), { viewport });
    assert.deepEqual((await page.locator("h2").allTextContents()).sort(), samples.sort());
    await page.getByRole("link", { name: "clock.scd" }).click();
    const source = page.locator("pre");
    assert.equal(await source.textContent(), readFileSync(join(ROOT, "scenes/clock.scd"), "utf8"));
    const frame = await (await page.$("iframe")).contentFrame();
    await settle(frame);
    assert.ok(await frame.isVisible("#fullscreen"));
    await frame.click("canvas");
    assert.match(await frame.textContent("#picked"), /^clock\//);
    const [left, right] = [await page.locator("iframe").boundingBox(), await source.boundingBox()];
    assert.ok(left.x + left.width <= right.x && left.y === right.y);
});
