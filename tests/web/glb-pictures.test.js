// three.js, in Chromium, draws a model as we draw its scene.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { exportModel } from "./glb-support.js";
import { drawModel, openViewer } from "./glb-viewer.js";
import {
    compile,
    compileFile,
    difference,
    exportScene,
    launchChromium,
    scratchFile,
} from "./support.js";

const browser = await launchChromium();
const page = await openViewer(browser);
after(() => browser.close());

/** At most `share` of the pixels of frame 10 may differ by more than `levels`. */
async function assertAlike(binary, levels, share, ...more) {
    const flags = ["--size=240x200", "--background=0,0,0", "--no-boxes", "--samples=1", ...more];
    const ours = readFileSync(exportScene(binary, "png", "-t", "10", ...flags));
    const model = await exportModel(binary, "--frames=0:10", ...flags);
    const found = difference(ours, await drawModel(page, model.bytes, 10, 240, 200), levels);
    assert.ok(found <= share, `${found} of the pixels differ`);
}

const group = (items, more = "") => compile(`${more} (G top ${items}) (Render top)`);

test("a flat scene has its colours and its painting order", async () => {
    await assertAlike(compileFile("scenes/pond.scd"), 2, 0.01);
});

test("an image, a text and a fitted view", async () => {
    const binary = group(`(I (Image "textures/earth.jpg" (size 30)) (T 9 4))
        (I (Text "t = {t:0}" (size 9)) (T 9 -9) (color 1 0.5 0))`);
    await assertAlike(binary, 24, 0.03, "--fit");
});

test("a mesh whose vertices and their colours move", async () => {
    const patch =
        "(Patch (u -15 15 60) (v -9 9 9) (p u {v + 3sin(u/3 - t/4)} 0) (hsv {(u + t)/40} 0.6 0.9))";
    await assertAlike(group(`(I ${patch})`, "(Scene (view flat))"), 4, 0.01);
});

test("a textured sphere, a facing text and ambient light", async () => {
    const binary = group(
        `(I (Sphere (radius 2) (material earth)) (R {9t} 0 1 0)) (I (Light (color 0.8 0.8 0.8)))
        (I (Text "abc" (size 1) (facing)) (R 70 1 1 0) (T 0 2.5 0))
        (I (Camera (fov 40)) (lookat 3 4 8  0 0 0))`,
        `(Material earth (texture "textures/earth.jpg"))`,
    );
    await assertAlike(binary, 32, 0.02);
});

test("a face that looks at a light is as bright as ours", async () => {
    const binary = group(`(I (Box) (color 0.9 0.6 0.3)) (I (Light (color 0.2 0.2 0.2)))
        (I (Light (type directional) (color 0.6 0.6 0.6)))
        (I (Camera (perspective 0) (l -1) (r 3) (b -2) (t 2)) (T 0 0 5))`);
    await assertAlike(binary, 8, 0.01);
});

test("glass is clear, whatever its exponent", async () => {
    const binary = group(
        `(I (Rect (size 9 9) (material glass)) (T 0 0 1)) (I (Light (color 1 1 1)))
        (For k -4 4 (I (Rect (size 0.5 9)) (T k 0 0))) (I (Camera (fov 40)) (T 0 0 9))`,
        "(Material glass (color 0 0 0) (ks 0) (ksp 5) (kt 1) (ktn 1.5))",
    );
    await assertAlike(binary, 64, 0.2);
});

test("a scene with no light and no camera", async () => {
    const binary = group(
        "(I (Torus) (color 0.9 0.6 0.3)) (I (Sphere (radius 0.5)) (T 0 {t/20} 0))",
    );
    await assertAlike(binary, 40, 0.01);
});

/** A square whose texture, of four colours and alphas, runs from -1 to 2 each way. */
function squareModel(alphaMode) {
    const texels = Buffer.from("ff0000ff00ff0060" + "0000ffa0ffff00ff", "hex");
    const png = execFileSync("convert", ["-size", "2x2", "-depth", "8", "rgba:-", "png32:-"], {
        input: texels,
    });
    const corners = [-1, -1, 2, -1, -1, 2, 2, 2];
    const floats = new Float32Array([
        ...corners,
        ...corners.flatMap((x, i) => (i % 2 ? [x, 0] : x)),
    ]);
    const uri = (type, bytes) => `data:${type};base64,${Buffer.from(bytes).toString("base64")}`;
    const view = { bufferView: 0, componentType: 5126, count: 4 };
    const model = {
        asset: { version: "2.0" },
        nodes: [{ mesh: 0 }],
        meshes: [
            { primitives: [{ mode: 5, material: 0, attributes: { TEXCOORD_0: 0, POSITION: 1 } }] },
        ],
        materials: [
            {
                alphaMode,
                pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
                extensions: { KHR_materials_unlit: {} },
            },
        ],
        textures: [{ source: 0, sampler: 0 }],
        samplers: [{ magFilter: 9728, wrapS: 33648, wrapT: 33071 }],
        images: [{ uri: uri("image/png", png) }],
        accessors: [
            { ...view, type: "VEC2" },
            { ...view, type: "VEC3", byteOffset: 32 },
        ],
        bufferViews: [{ buffer: 0, byteLength: 80 }],
        buffers: [{ byteLength: 80, uri: uri("application/octet-stream", floats.buffer) }],
    };
    const path = scratchFile("gltf");
    writeFileSync(path, JSON.stringify(model));
    return path;
}

for (const mode of ["OPAQUE", "MASK", "BLEND"]) {
    test(`an unlit texture that is mirrored, clamped, sharp and ${mode}`, async () => {
        const binary = group(
            `(I square (S 10) (T -5 -5 0))
            (I (Camera (perspective 0) (l -20) (r 20) (b -20) (t 20)) (T 0 0 5))`,
            `(Include square "${squareModel(mode)}")`,
        );
        await assertAlike(binary, 3, 0.01);
    });
}
