// Reads a GLB file with the Khronos validator and with three.js, and compares it with --list.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import validator from "gltf-validator";
import { AnimationMixer, LoopOnce, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { report, run, scratchFile } from "./support.js";

/** Exports a scene, which the validator must find no error or warning in, and loads it. */
export async function exportModel(binary, ...flags) {
    const path = scratchFile("glb");
    const { status, stderr } = run("sceneplay", binary, "-o", path, ...flags);
    assert.equal(status, 0, stderr);
    const bytes = new Uint8Array(readFileSync(path));
    const { issues } = await validator.validateBytes(bytes, { maxIssues: 0 });
    assert.deepEqual(issues.messages.filter((issue) => issue.severity < 2).slice(0, 3), []);

    // Node cannot decode images. Chromium does, in glb-pictures.test.js.
    const loader = new GLTFLoader().register(() => ({
        name: "no images",
        loadTexture: async () => new Texture(),
    }));
    const { scene, animations, cameras, parser } = await loader.parseAsync(bytes.buffer, "");
    const mixer = new AnimationMixer(scene);
    const action = animations[0] && mixer.clipAction(animations[0]).setLoop(LoopOnce);
    const seek = (frames) => {
        action?.reset().play();
        mixer.setTime(frames / 30);
        scene.updateMatrixWorld(true);
    };
    seek(0);
    return { path, bytes, stderr, scene, cameras, parser, json: parser.json, seek };
}

/** Each named node under the scene's root, by its path. */
export function namedNodes(model) {
    const nodes = new Map();
    const visit = (object, above) => {
        const name = object.userData.name;
        const path = name === undefined ? above : [...above, name];
        if (name !== undefined) nodes.set(path.join("/"), object);
        for (const child of object.children) visit(child, path);
    };
    for (const root of model.scene.children.slice(0, -1)) visit(root, []);
    return nodes;
}

export function isCollapsed(object) {
    return object.matrixWorld.elements.slice(0, 11).every((number) => number === 0);
}

/** The meshes, lines and points under an object that are not scaled to nothing. */
export function drawings(object) {
    const found = [];
    object.traverse((part) => part.geometry && !isCollapsed(part) && found.push(part));
    return found;
}

/** Their vertices in the world, morphed. */
export function vertices(object) {
    return drawings(object).flatMap(({ geometry, morphTargetInfluences, matrixWorld }) =>
        Array.from({ length: geometry.attributes.position.count }, (_, i) => {
            const at = (attribute) => new Vector3().fromBufferAttribute(attribute, i);
            const vertex = at(geometry.attributes.position);
            geometry.morphAttributes.position?.forEach((target, k) =>
                vertex.addScaledVector(at(target), morphTargetInfluences[k]),
            );
            return vertex.applyMatrix4(matrixWorld);
        }),
    );
}

/** The keys of the channel whose node path or pointer matches, as [frame, ...numbers]. */
export async function keys(model, pattern) {
    const { channels, samplers } = model.json.animations[0];
    const { sampler } = channels.find(({ target }) =>
        pattern.test(target.extensions?.KHR_animation_pointer.pointer ?? target.path),
    );
    const [times, values] = await Promise.all(
        ["input", "output"].map((end) =>
            model.parser.getDependency("accessor", samplers[sampler][end]),
        ),
    );
    const width = values.array.length / times.count;
    return Array.from(times.array, (time, i) => [
        30 * time,
        ...values.array.subarray(i * width, (i + 1) * width),
    ]);
}

export function assertNear(actual, expected, tolerance = 1e-5, what = "") {
    const [a, b] = [actual, expected].map((numbers) => [numbers].flat(2));
    assert.ok(
        a.length === b.length && a.every((number, i) => Math.abs(number - b[i]) <= tolerance),
        `${what} ${a} is not within ${tolerance} of ${b}`,
    );
}

/**
 * At each t, every leaf must be where --list has it, and every other must be scaled to nothing.
 * Axes are compared with their own length, and origins with the scene's reach. A flat scene's z
 * axis is left out: it holds the layers.
 */
export function assertPlaced(model, binary, times, { first = 0, flags = [] } = {}) {
    const nodes = namedNodes(model);
    const isFlat = report(binary, "--info")[0].view === "flat";
    for (const t of times) {
        const leaves = report(binary, "--list", "-t", `${t}`, ...flags);
        const matrices = leaves.map((leaf) => leaf.matrix.flat());
        const reach = matrices.reduce(
            (most, m) => Math.max(most, Math.hypot(m[3], m[7], m[11])),
            1,
        );
        const share = Number.isInteger(t) ? 2e-5 : 4e-3;
        const shown = new Set();
        model.seek(t - first);
        leaves.forEach(({ path, kind }, i) => {
            const w = kind === "light" || kind === "camera" ? 1 : matrices[i][15];
            const m = matrices[i].map((number) => number / w);
            const node = nodes.get(path);
            assert.ok(node, `${path} is missing`);
            const column = (k) => [m[k], m[4 + k], m[8 + k]];
            const size = Math.max(1e-3, ...[0, 1, 2].map((k) => Math.hypot(...column(k))));
            for (const k of isFlat ? [0, 1, 3] : [0, 1, 2, 3]) {
                const actual = node.matrixWorld.elements.slice(4 * k, 4 * k + 3);
                const tolerance = share * (k === 3 ? reach : size);
                assertNear(actual, column(k), tolerance, `${path}, t = ${t}, column ${k}:`);
            }
            node.traverse((part) => shown.add(part));
        });
        for (const drawing of drawings(model.scene)) {
            assert.ok(shown.has(drawing) || drawing.isLine, `too much shows at t = ${t}`);
        }
    }
}
