// The comparison that the other files rely on must be able to fail.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { compile, difference, exportScene } from "./support.js";

test("pictures differ in the share of pixels that a shape covers", () => {
    const square = (color) =>
        compile(`(Scene (extent 1)) (G g (I (Rect (size 1 1)) (color ${color}))) (Render g)`);
    const picture = (color) => readFileSync(exportScene(square(color), "png", "--size", "40x40"));
    assert.equal(difference(picture("1 0 0"), picture("1 0 0"), 0), 0);
    assert.equal(difference(picture("1 0 0"), picture("1 0.2 0"), 50), 1 / 4);
    assert.equal(difference(picture("1 0 0"), picture("1 0.2 0"), 51), 0);
});
