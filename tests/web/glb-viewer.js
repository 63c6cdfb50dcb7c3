// Draws a GLB file with three.js in Chromium. The page's requests are answered from disk.
import { join } from "node:path";
import { ROOT } from "./support.js";

const PAGE = `<script type="importmap">{"imports": {"three": "/build/three.module.js"}}</script>`;

export async function openViewer(browser) {
    const page = await browser.newPage();
    await page.route("http://viewer.invalid/**", (route) => {
        const { pathname } = new URL(route.request().url());
        return pathname === "/"
            ? route.fulfill({ contentType: "text/html", body: PAGE })
            : route.fulfill({ path: join(ROOT, "tests/web/node_modules/three", pathname) });
    });
    await page.goto("http://viewer.invalid/");
    return page;
}

async function render({ base64, frame, width, height }) {
    const THREE = await import("three");
    const { GLTFLoader } = await import("/examples/jsm/loaders/GLTFLoader.js");
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const { scene, animations, cameras } = await new GLTFLoader().parseAsync(bytes.buffer, "");
    const mixer = new THREE.AnimationMixer(scene);
    animations.forEach((clip) => mixer.clipAction(clip).play());
    mixer.setTime(frame / 30);
    window.renderer ??= new THREE.WebGLRenderer();
    window.renderer.setSize(width, height);
    window.renderer.render(scene, cameras[0]);
    return window.renderer.domElement.toDataURL().split(",")[1];
}

/** A PNG, on black, through the model's first camera. `frame` counts from the animation's start. */
export async function drawModel(page, bytes, frame, width, height) {
    const base64 = Buffer.from(bytes).toString("base64");
    return Buffer.from(await page.evaluate(render, { base64, frame, width, height }), "base64");
}
