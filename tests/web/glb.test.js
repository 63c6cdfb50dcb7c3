// Every model here passes the Khronos validator, and is then read by three.js.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Box3, Color, Vector3 } from "three";
import {
    assertNear,
    assertPlaced,
    drawings,
    exportModel,
    keys,
    namedNodes,
    vertices,
} from "./glb-support.js";
import { ROOT, compile, compileFile, scratchFile } from "./support.js";

const group = (items, more = "") => compile(`${more} (G top ${items}) (Render top)`);
const linear = (...shown) => new Color(...shown).convertSRGBToLinear().toArray();

function boundsOf(object) {
    const { min, max } = new Box3().setFromPoints(vertices(object));
    return [min.toArray(), max.toArray()];
}

function objFile(text) {
    const path = scratchFile("obj");
    writeFileSync(path, text);
    return path;
}

// The fractal is too large to expand.
for (const name of readdirSync(join(ROOT, "scenes"))) {
    if (/\.(scd|txt)$/.test(name) && name !== "fractal.scd") {
        test(`the sample ${name}`, async () => {
            const binary = compileFile(`scenes/${name}`);
            assertPlaced(await exportModel(binary, "--frames=0:29"), binary, [0, 17, 22.37]);
        });
    }
}

test("the frozen files of each version", async () => {
    for (const folder of ["tests/format/v1", "tests/format/v2"]) {
        const names = readdirSync(join(ROOT, folder)).filter((name) => name.endsWith(".bin"));
        assert.ok(names.length > 0);
        for (const name of names) await exportModel(join(ROOT, folder, name));
    }
});

const MOTIONS = {
    "fast turns": `(I a (Box) (T 3 0 0) (R {1000t} 1 2 3)) (I b (Box) (T 3 0 0) (R {720t}))
        (I c (Box) (R {40t^2}) (T 1 0 0) (R {9t} {sin(t)} 1 0))`,
    "curves within a frame": `(I a (Box) (T {sin(tau t)} {cos(3t)} {abs(t - 2.3)}))
        (I b (Box) (T {smoothstep(2, 3, t)} 0 0) (S {1 + t^2/9} 1 2))`,
    jumps: `(I a (Box) (T {floor(t)} {ceil(t)} {5fract(t/2.7)})) (I b (Box) (R {if(t < 3, 0, 170)}))
        (I c (Box) (Xform 1 {floor(t)} 0 0  {ceil(t)} -2 0 0  0 {fract(t/2.7)} 1 0  0 0 0 1))`,
    shears: `(I a (Box) (R 30 1 1 0) (S 1 2 3)) (I b (Box) (R {20t}) (S 1 3 1) (R {7t} 1 0 0))
        (I c (Box) (Xform 1 {t - 3} 0 0  0 1 {sin(t)} 0  0.3 0 {t - 2.5} t  0 0 0 1))`,
    "mirrors and singular matrices": `(I a (Box) (S -1 2 3) (R 10)) (I b (Box) (S {3 - t} 1 1))
        (I c (Box) (Xform 1 2 3 0  2 4 6 0  0 0 0 1  0 0 0 1)) (I d (Box) (S 0 1 1) (R 40))
        (I e (Box) (Xform 1 0 0 1  0 1 0 2  0 0 1 3  0 0 0 2))`,
    "a deep zoom": "(I a (Box) (S {2^(8t - 8)}))",
    "a light whose matrix has no w": `(I (Box))
        (I a (Light (type directional) (color 1 1 1)) (Xform 0 0 1 0  0 0 2 0  0 0 3 0  0 0 0 0))`,
    lookat: `(I a (Box) (lookat {5sin(t)} 2 {5cos(t)}  0 0 0))`,
    "what comes and goes": `(If {t < 3} (I a (Box)) (Else (I b (Box) (T t 0 0))))
        (If {t > 3} (I c (Sphere))) (I d (Box) (lod {3 (mod(t, 2) < 0.7)})) (I e (Box) (T {sqrt(t - 2)} 0 0))`,
    "a flat scene": `(I a (Rect) (S {1 + t}) (R {50t}) (S 2 -1)) (I b (Circle) (S 0.5) (T t 1) (R {9t}))`,
};

for (const [name, items] of Object.entries(MOTIONS)) {
    test(`leaves are in place at frames and between them: ${name}`, async () => {
        const binary = group(items);
        const times = [0, 0.13, 0.5, 1.25, 2, 2.31, 2.5, 2.99, 3, 3.01, 4.77, 5, 5.9];
        assertPlaced(await exportModel(binary, "--frames=0:5"), binary, times);
    });
}

/** Random motions: each # becomes a number from -1 to 1, and each ~ a wave, a ramp or a constant. */
const RANDOM_MOTIONS = {
    waves: "(S {2 + ~} {2 + ~} 2) (T {~} {~} {~})",
    "any matrices": "(Xform {~} {~} {~} 0  {~} {~} {~} 0  {~} {~} {~} 0  0 0 0 1)",
    "shears whose scales meet": "(Xform 1 {~} 0 0  0 1 {~} 0  0 0 1 0  0 0 0 1)",
    "mirrors that turn": "(Xform {~ cos(t)} {-sin(t)} 0 0  0 {cos(t)} 0 0  0 0 -1 0  0 0 0 1)",
    "scales that pass 0": "(Xform 0 {~} 0 0  {~} 0 0 0  0 0 {~} 0  0 0 0 1)",
};

for (const [name, motion] of Object.entries(RANDOM_MOTIONS)) {
    test(`leaves are in place between frames, at random: ${name}`, async () => {
        let seed = 1;
        const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
        const forms = ["(#) sin(4(#) t + 3(#))", "(#) (t - 2 - (#)) / 2", "(#)"];
        const instance = () =>
            `(I (Box) ${motion})`
                .replaceAll("~", () => `(${forms[Math.floor(3 * random())]})`)
                .replaceAll("#", () => (2 * random() - 1).toFixed(2));
        const binary = group(Array.from({ length: 60 }, instance).join("\n"));
        const times = Array.from({ length: 40 }, () => 4 * random());
        assertPlaced(await exportModel(binary, "--frames=0:3"), binary, [0, 1, 2, 3, ...times]);
    });
}

test("a steady orbit keeps its direction past half a turn", async () => {
    const binary = group(`(For k 1 12 (Let a {tau t / (2k)})
        (I (Box) (lookat {cos(a)} 0 {sin(a)}  0 0 0)) (I (Box) (R {180t / k} 1 2 {3 + 0t})))`);
    const times = Array.from({ length: 24 }, (_, i) => i + 0.4);
    assertPlaced(await exportModel(binary, "--frames=0:23"), binary, times);
});

test("three.js, which would call a second leg leg_1, moves each leg and leg_1", async () => {
    const [a, b] = [1, 5].map((y) => objFile(`v 0 0 0\nv 1 0 0\nv 0 ${y} 1\nf 1 2 3\n`));
    const binary = group(
        `(I a side) (I b side (T 0 0 5)) (I view (Camera) (T 0 0 {9 + t}))
        (I view_1 (Box) (R t)) (I view_2 (Box) (R {-t}))`,
        `(Include m "${a}" (morph "${b}" t)) (Include m_1 "${a}" (morph "${b}" {2t}))
        (G side (I leg (Box) (T t 0 0)) (I leg_1 (Sphere (radius {2 + t})) (T 0 t 0))
            (For k 1 2 (I p (Box) (R {9k t}))) (I p1_1 (Box) (S {1 + t})) (I m) (I m_1))`,
    );
    const model = await exportModel(binary, "--frames=0:3");
    assertPlaced(model, binary, [1]);
    const nodes = namedNodes(model);
    const heights = ["a/m", "a/m_1", "b/m", "b/m_1", "b/leg_1"].map(
        (path) => boundsOf(nodes.get(`top/${path}`))[1][1],
    );
    assertNear(heights, [5, 9, 5, 9, 4]);
    assertNear(model.cameras[0].getWorldPosition(new Vector3()).toArray(), [0, 0, 10]);
});

test("a misplaced leaf is caught", async () => {
    const model = await exportModel(group("(I a (Box) (T t 0 0)) (I b (Box))"));
    assert.throws(() =>
        assertPlaced(model, group("(I a (Box) (T {1.01t} 0 0)) (I b (Box))"), [2.5]),
    );
    assert.throws(() => assertPlaced(model, group("(I a (Box) (T t 0 0))"), [0]), /too much/);
});

test("frames, steps, rates and one moment", async () => {
    const binary = group("(I a (Box) (T {sin(t/2)} {floor(t/10)} 0))");
    for (const flags of [["--frames=-4:30:7"], ["--frames=-4:30", "--fps=75"]]) {
        assertPlaced(await exportModel(binary, ...flags), binary, [-4, 0.5, 9.5, 20.1], {
            first: -4,
        });
    }
    const still = await exportModel(binary, "-t", "12.5");
    assert.equal(still.json.animations, undefined);
    assertPlaced(still, binary, [12.5]);
});

test("edits", async () => {
    const binary = group(
        "(I a arm (T 1 0 0)) (I b arm (R t))",
        "(G arm (I x (Box) (T 2 0 0)) (I y (Box)))",
    );
    const flags = [
        "--hide",
        "arm/y",
        "--set",
        "top/a=scale 1 2 3",
        "--jiggle",
        "arm@5",
        "--jiggle",
        "top/a@9",
    ];
    const model = await exportModel(binary, ...flags);
    assert.deepEqual(
        [...namedNodes(model).keys()],
        ["top", "top/a", "top/a/x", "top/b", "top/b/x"],
    );
    assertPlaced(model, binary, [0, 7, 11.5, 40.25, 99], { flags });
});

test("what is steady has few keys, and copies share them and their mesh", async () => {
    const model = await exportModel(
        group(
            "(For k 1 9 (I arm (T 0 k 0) (hsv {k/9} 1 1)))",
            "(G arm (I (Box) (S {1 + 0t}) (R {3t}) (T {t/2} 0 0)))",
        ),
    );
    assertNear(await keys(model, /translation/), [0, 0, 0, 0, 100, 50, 0, 0], 1e-4);
    assert.equal((await keys(model, /rotation/)).length, 4); // 300°, in turns of at most 120°
    const { channels, samplers } = model.json.animations[0];
    assert.deepEqual([channels.length, samplers.length], [18, 2]);
    const positions = model.json.meshes.map((mesh) => mesh.primitives[0].attributes.POSITION);
    assert.deepEqual([positions.length, new Set(positions).size], [9, 1]);
});

test("names stay text", async () => {
    const title = "it's ,} <b> %s \\n \u001b π";
    const { json } = await exportModel(group("(I größe (Box))", `(Scene (title "${title}"))`));
    assert.equal(json.scenes[0].name, title);
    assert.ok(json.nodes.some((node) => node.name === "größe"));
});

test("shapes have their size, as it changes", async () => {
    const far = objFile("v 1000000 0 0\nv 1000002 0 0\nv 1000000 3 0\nf 1 2 3\n");
    const model = await exportModel(
        group(
            `(I ball (Sphere (radius {1 + t}))) (I far far (T -1000000 0 0))
            (I tube (Line (width 1) (p 0 0 0) (p 4 0 0) (p 4 {1 + t} 0)))`,
            `(Include far "${far}")`,
        ),
    );
    const nodes = namedNodes(model);
    model.seek(2.5);
    assertNear(boundsOf(nodes.get("top/ball")), [-3.5, -3.5, -3.5, 3.5, 3.5, 3.5]);
    assertNear(boundsOf(nodes.get("top/far")), [0, 0, 0, 2, 3, 0]);
    assertNear(boundsOf(nodes.get("top/tube")), [-0.5, -0.5, -0.5, 4.5, 4, 0.5], 0.01);
});

test("a lod chooses faces, outlines, one box or nothing", async () => {
    const model = await exportModel(
        group(
            "(I a pair (lod {3 - t}))",
            "(G pair (I (Box)) (I (Box) (T {4 + t} 0 0) (lod {if(t < 1, 3, 1)})))",
        ),
    );
    const seen = (t) => {
        model.seek(t);
        return drawings(model.scene).map((part) =>
            part.isLine ? part.geometry.index.count / 2 : "faces",
        );
    };
    assert.deepEqual(seen(0), ["faces", "faces"]);
    assert.deepEqual(seen(1), [24, 12]);
    assert.deepEqual(seen(2), [12]);
    assertNear(boundsOf(model.scene), [-1, -1, -1, 7, 1, 1]);
    assert.deepEqual(seen(3), []);
});

test("a morph follows its weight", async () => {
    const [a, b] = [1, 5].map((y) =>
        objFile(`v 0 0 0\nv 1 0 0\nv 0 ${y} 1\nf 1 2 3\nl 1 3\np 2\n`),
    );
    const model = await exportModel(group("(I m)", `(Include m "${a}" (morph "${b}" {t/2}))`));
    model.seek(3);
    assertNear(boundsOf(model.scene), [0, 0, 0, 1, 7, 1]);
    assert.deepEqual(
        drawings(model.scene).map((part) => part.type),
        ["Mesh", "LineSegments", "Points"],
    );
});

test("a wave is right at each frame, with two targets", async () => {
    const model = await exportModel(
        group("(I (Patch (u 0 6 30) (v 0 1 1) (p u {v + sin(u - t/3)} 0)))", "(Scene (view flat))"),
    );
    assert.equal(model.json.meshes[0].primitives[0].targets.length, 2);
    for (const t of [0, 1, 50, 99]) {
        model.seek(t);
        for (const { x, y } of vertices(model.scene)) {
            assertNear(Math.abs(y - Math.sin(x - t / 3) - 0.5), 0.5, 2e-3);
        }
    }
});

test("colours and opacities are inherited, and change", async () => {
    const model = await exportModel(
        group(
            "(I a pair (color 1 {t/100} 0.5) (opacity {min(t/80, 1)}))",
            "(G pair (I x (Rect) (opacity 0.5)) (I y (Rect) (color 0.2 0.4 0.6)))",
        ),
    );
    const at50 = async (pattern) =>
        (await keys(model, pattern)).find(([t]) => Math.abs(t - 50) < 1e-3);
    assertNear((await at50(/materials\/0.*baseColor/)).slice(1), [linear(1, 0.5, 0.5), 0.3125]);
    assertNear((await keys(model, /materials\/1/)).at(-1), [100, linear(0.2, 0.4, 0.6), 1]);
    // three.js does not animate materials, and must still show what fades in.
    assert.equal(drawings(model.scene).length, 0);
    model.seek(1);
    assert.deepEqual(
        drawings(model.scene).map(({ material }) => material.opacity),
        [0.5, 1],
    );
});

test("a flat scene's later shapes lie higher, however they are scaled", async () => {
    const model = await exportModel(
        group("(I (Rect) (S 9)) (I (Rect) (S -0.1)) (I (Rect) (S 1 1 0)) (I (Rect) (S {t - 2}))"),
    );
    const heights = drawings(model.scene).map((part) => part.getWorldPosition(new Vector3()).z);
    assertNear(heights, [0.002, 0.004, 0.006, 0.008], 1e-8);
});

test("the view follows cuts, and lights go out", async () => {
    const binary = group(`(I (Box)) (I near (Camera (fov {40 + t})) (T 0 0 5))
        (If {t >= 10} (I far (Camera (fov 20)) (S 2) (T t 0 9)))
        (If {t < 10} (I sun (Light (type directional) (color 1 0.5 0))))
        (I (Light (type spot) (color 1 1 1) (falloff 2) (angularfalloff 9)) (T 0 0 4))`);
    const model = await exportModel(binary, "--frames=0:19");
    const eye = (t) => (model.seek(t), model.cameras[0].getWorldPosition(new Vector3()).toArray());
    assertNear([eye(9.9), eye(10), eye(15.5)], [0, 0, 5, 10, 0, 9, 15.5, 0, 9], 1e-4);
    assertNear(model.cameras[0].fov, 40);
    assertNear((await keys(model, /cameras\/0.*yfov/)).at(-1), [20, Math.PI / 9]);
    assert.equal(model.cameras.length, 3);
    const [sun, spot] = model.json.extensions.KHR_lights_punctual.lights;
    assertNear([sun.color, sun.intensity], [linear(1, 0.5, 0), Math.PI]);
    assertNear((await keys(model, /lights\/0\/intensity/)).at(-1), [20, 0]);
    assert.equal(spot.type, "spot");
});

test("what is empty, hidden, vast or not finite is still valid", async () => {
    await exportModel(group("(I (Box))"), "--hide", "top");
    await exportModel(group("(I none)", "(G none)"));
    await exportModel(
        group(`(I (Box) (S 1e200) (T {1e300t} 0 0) (R {1e200t})) (I (Sphere (radius {1/t})))
            (I (Box) (R 9 {t - 3} 0 0) (color {-t} {1/t} 9)) (I (Camera (n {t - 1}) (f 2)) (S {t}))
            (I (Light (type point) (color {1e30t} -1 0) (falloff {-t})))
            (I (Patch (u 0 1 2) (v 0 1 2) (p {u/t} {v t^20} 0))) (I (Circle (radius t) (inner {t/2}) (arc 0 t)))`),
    );
});
