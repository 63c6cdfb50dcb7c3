// node site.mjs FOLDER SOURCE...: writes the gallery's index, and a page for each sample. FOLDER
// already holds play/NAME.html and pictures/NAME.png.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join, parse } from "node:path";

const [folder, ...sources] = process.argv.slice(2);

/** @param {string} text */
function escape(text) {
    return text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * Marks strings, comments, and the words that open SCD's statements.
 * @param {string} source
 */
function highlight(source) {
    const tokens = source.split(/("[^"\n]*"|#.*|(?<=\()[A-Z][A-Za-z]*(?=\s))/);
    /** @param {string} token */
    const kindOf = (token) => ({ '"': "string", "#": "comment" })[token[0]] ?? "keyword";
    return tokens
        .map((token, i) =>
            i % 2 === 0 ? escape(token) : `<span class="${kindOf(token)}">${escape(token)}</span>`,
        )
        .join("");
}

/** @param {string} path */
function readSample(path) {
    const source = readFileSync(path, "utf8");
    const { name } = parse(path);
    const png = readFileSync(join(folder, "pictures", `${name}.png`));
    const opening = source.match(/^(#.*\n)*/)?.[0].replace(/^#|`/gm, "") ?? "";
    return {
        name,
        source,
        file: basename(path),
        summary: opening.split(/(?<=\.)\s/)[0].trim(),
        width: png.readUInt32BE(16),
        height: png.readUInt32BE(20),
    };
}

/**
 * @param {string} name
 * @param {string} title
 * @param {string} body
 */
function writePage(name, title, body) {
    const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="site.css">
${body}
</html>
`;
    writeFileSync(join(folder, `${name}.html`), page);
}

const samples = sources.map(readSample);

for (const [i, { name, file, source, width, height }] of samples.entries()) {
    const next = samples[(i + 1) % samples.length];
    writePage(
        name,
        `${file} · scenec`,
        `<header>
<h1>${escape(file)}</h1>
<nav><a href="index.html">All samples</a> <a href="${next.name}.html">Next: ${next.name}</a></nav>
</header>
<main class="sample">
<div class="player" style="aspect-ratio: ${width} / ${height}">
<iframe src="play/${name}.html" title="${escape(file)}, playing" allowfullscreen></iframe>
</div>
<pre tabindex="0"><code>${highlight(source)}</code></pre>
</main>`,
    );
}

const cards = samples.map(
    ({ name, file, summary }) => `<li><a href="${name}.html">
<img src="pictures/${name}.png" alt="" loading="lazy"><h2>${escape(file)}</h2></a>
<p>${escape(summary)}</p></li>`,
);
writePage(
    "index",
    "scenec samples",
    `<header><h1>scenec samples</h1><p>Each plays beside its source.</p></header>
<main><ul class="cards">\n${cards.join("\n")}\n</ul></main>`,
);
