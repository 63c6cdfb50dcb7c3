// Unpacks the WebAssembly and the scene, which are both in the page.
import createModule from "module.js";
import wasm from "module.wasm.gz";

/**
 * @param {string} base64
 * @param {CompressionFormat} format
 */
async function unpack(base64, format) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format));
    return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Gives the module, with the scene open. `complaint` gives its first error since the last call.
 * @param {string} packed what player/export/html.c wrote
 * @param {WebGL2RenderingContext} context
 */
export async function load(packed, context) {
    let error = "";
    const complaint = () => {
        const text = error;
        error = "";
        return text.charAt(0).toUpperCase() + text.slice(1);
    };
    const module = await createModule({
        wasmBinary: await unpack(wasm, "gzip"),
        printErr(line) {
            console.warn(line);
            error ||= line.match(/^sceneplay: error: (?:scene: )?(.*)/)?.[1] ?? "";
        },
    });
    module.GL.makeContextCurrent(module.GL.registerContext(context, { majorVersion: 2 }));

    const contents = await unpack(packed, "deflate").catch((cause) => {
        throw new Error("The page is incomplete, or too large for this browser.", { cause });
    });
    const address = module._malloc(contents.length);
    if (address === 0) throw new Error("Out of memory");
    module.HEAPU8.set(contents, address);
    if (!module._viewer_open(address, contents.length)) throw new Error(complaint());
    module._free(address);
    return { module, complaint };
}
