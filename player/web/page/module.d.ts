// What emscripten makes of viewer.h. A bool comes back as a number.

declare module "module.js" {
    export interface Module {
        HEAPU8: Uint8Array;
        GL: {
            registerContext(context: WebGL2RenderingContext, attributes: object): number;
            makeContextCurrent(handle: number): void;
        };
        UTF8ToString(pointer: number): string;
        _malloc(size: number): number;
        _free(pointer: number): void;
        _viewer_open(contents: number, size: number): number;
        _viewer_is_flat(): number;
        _viewer_moves(): number;
        _viewer_seek(t: number): void;
        _viewer_resize(width: number, height: number): void;
        _viewer_draw(): number;
        _viewer_release(): void;
        _viewer_pick(x: number, y: number, reach: number): number;
        _viewer_clear_pick(): void;
        _viewer_orbit(yaw: number, pitch: number): number;
        _viewer_pan(right: number, down: number): number;
        _viewer_zoom(factor: number, x: number, y: number): number;
        _viewer_fit(first: number, last: number): void;
        _viewer_reset(): number;
        _viewer_toggle_boxes(): void;
    }

    export default function create(options: {
        wasmBinary: Uint8Array;
        printErr(line: string): void;
    }): Promise<Module>;
}

declare module "module.wasm.gz" {
    const base64: string;
    export default base64;
}
