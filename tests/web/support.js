// What the tests share: the built programs, a scratch folder, pictures, and Chromium.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = process.env.BUILD ?? join(ROOT, "build");
const MAX_OUTPUT = 1 << 28;

/** The programs run here. It is removed at exit. */
export const SCRATCH = mkdtempSync(join(tmpdir(), "scenec-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true }));

let files = 0;

/**
 * A new name in the scratch folder.
 * @param {string} extension such as "svg"
 */
export function scratchFile(extension) {
    return join(SCRATCH, `${++files}.${extension}`);
}

/**
 * Runs scenec or sceneplay, and gives its status, stdout and stderr, whether or not it fails.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, ...args) {
    const result = spawnSync(resolve(BUILD, program), args, {
        cwd: SCRATCH,
        encoding: "utf8",
        maxBuffer: MAX_OUTPUT,
    });
    if (result.error) throw result.error;
    return result;
}

/**
 * The same, but it throws on failure, and gives stdout.
 * @param {string} program
 * @param {string[]} args
 */
export function succeed(program, ...args) {
    const { status, stdout, stderr } = run(program, ...args);
    if (status !== 0) throw new Error(`${program} ${args.join(" ")}: status ${status}\n${stderr}`);
    return stdout;
}

/**
 * Compiles a file, and gives the binary's path.
 * @param {string} path from the project's root, such as "scenes/pond.scd"
 * @param {string[]} flags
 */
export function compileFile(path, ...flags) {
    const binary = scratchFile("bin");
    succeed("scenec", resolve(ROOT, path), "-o", binary, ...flags);
    return binary;
}

/**
 * Compiles SCD text, which may include the samples' files, and gives the binary's path.
 * @param {string} text
 * @param {string[]} flags
 */
export function compile(text, ...flags) {
    const source = scratchFile("scd");
    writeFileSync(source, text);
    return compileFile(source, "-I", join(ROOT, "scenes"), ...flags);
}

/**
 * Exports a compiled scene, and gives the new file's path.
 * @param {string} binary
 * @param {string} extension
 * @param {string[]} flags
 */
export function exportScene(binary, extension, ...flags) {
    const output = scratchFile(extension);
    succeed("sceneplay", binary, "-o", output, ...flags);
    return output;
}

/**
 * The objects that --list, --pick or --info prints.
 * @param {string} binary
 * @param {string[]} flags
 */
export function report(binary, ...flags) {
    const lines = succeed("sceneplay", binary, "--json", ...flags).split("\n");
    return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/**
 * Decodes a PNG with ImageMagick, into straight RGBA from the top left.
 * @param {Buffer} png
 */
export function decodePng(png) {
    const options = { input: png, maxBuffer: MAX_OUTPUT };
    const data = execFileSync("convert", ["png:-", "-depth", "8", "rgba:-"], options);
    return { width: png.readUInt32BE(16), height: png.readUInt32BE(20), data };
}

/**
 * The share of pixels, in 0..1, at which two PNGs of one size differ by more than `tolerance`.
 * @param {Buffer} first
 * @param {Buffer} second
 * @param {number} tolerance in levels of any channel
 */
export function difference(first, second, tolerance) {
    const [a, b] = [first, second].map(decodePng);
    if (a.width !== b.width || a.height !== b.height) {
        throw new Error(`the pictures are ${a.width}x${a.height} and ${b.width}x${b.height}`);
    }
    let count = 0;
    for (let i = 0; i < a.data.length; i += 4) {
        if ([0, 1, 2, 3].some((k) => Math.abs(a.data[i + k] - b.data[i + k]) > tolerance)) count++;
    }
    return count / (a.width * a.height);
}

/**
 * Starts the Chromium that is on PATH, or that CHROMIUM names. The caller closes it.
 * @param {string[]} flags
 */
export async function launchChromium(...flags) {
    const { chromium } = await import("playwright-core");
    return chromium.launch({
        executablePath:
            process.env.CHROMIUM ??
            execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
        args: [
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--use-angle=swiftshader",
            "--enable-unsafe-swiftshader",
            ...flags,
        ],
    });
}
