// The VS Code extension: its grammars in VS Code's own tokenizer, and the server that it starts.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const read = (name) =>
    readFileSync(new URL(`../../compiler/editors/vscode/${name}`, import.meta.url), "utf8");
const manifest = JSON.parse(read("package.json"));
const grammarText = (scope) =>
    read(manifest.contributes.grammars.find((grammar) => grammar.scopeName === scope).path);

await oniguruma.loadWASM(
    readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")),
);
const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async (scope) => JSON.parse(grammarText(scope)),
});

// Each token that has a colour, as "text:scope".
async function tokens(language, text) {
    const grammar = await registry.loadGrammar(`source.${language}`);
    let state = textmate.INITIAL;
    return text.split("\n").flatMap((line) => {
        const result = grammar.tokenizeLine(line, state);
        state = result.ruleStack;
        return result.tokens
            .map((token) => [line.slice(token.startIndex, token.endIndex), token.scopes.at(-1)])
            .filter(([, scope]) => !/^(source|meta)/.test(scope))
            .map(([word, scope]) => `${word}:${scope.split(".")[1]}`);
    });
}

test("the grammars' words are the compiler's", () => {
    const lines = execFileSync(`${process.env.BUILD}/tests/print_keywords`, { encoding: "utf8" });
    const words = (kind) => new Set(lines.match(new RegExp(`(?<=^${kind} ).*`, "gm")));
    const listed = (language) =>
        grammarText(`source.${language}`)
            .match(/(?<=\(\?i:)[^)]*/g)
            .map((list) => new Set(list.split("|")));
    assert.deepEqual(listed("scd"), ["statement", "key", "function", "constant"].map(words));
    assert.deepEqual(listed("cs4451"), ["element", "setting"].map(words));
});

test("a word is a keyword only where it stands as one", async () => {
    const scd = '(g G1 (material t) # (I\n{2SIN(t) (r) taut pi\n(Text "# {k} \\"" -.5)';
    assert.equal(
        (await tokens("scd", scd)).join(" "),
        "g:control material:type t:language # (I:line 2:numeric SIN:function t:language r:other " +
            'taut:other pi:constant Text:control ":quoted # :quoted k:other  :quoted ' +
            '\\":character ":quoted -.5:numeric',
    );
    assert.equal(
        (await tokens("cs4451", "Cube cube 1 # a\n rotateX 9\ncubes a-1 cube")).join(" "),
        "Cube:control cube:name 1:numeric # a:line rotateX:type 9:numeric",
    );
});

test("the extension starts the server for both languages, with the user's options", async () => {
    const settings = { "scenec.path": `${process.env.BUILD}/scenec`, "scenec.options": ["-w"] };
    assert.deepEqual(
        Object.keys(manifest.contributes.configuration.properties),
        Object.keys(settings),
    );
    const messages = [
        { id: 1, method: "initialize" },
        { id: 2, method: "shutdown" },
    ]
        .map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }))
        .map((body) => `Content-Length: ${body.length}\r\n\r\n${body}`);
    const seen = {};
    class LanguageClient {
        constructor(_name, { command, args }, { documentSelector }) {
            seen.words = [...args, ...documentSelector.map((filter) => filter.language)];
            this.start = () =>
                (seen.said = execFileSync(command, args, { input: messages.join("") }));
        }
    }
    const getConfiguration = (section) => ({ get: (key) => settings[`${section}.${key}`] });
    const modules = {
        vscode: { workspace: { getConfiguration } },
        "vscode-languageclient/node": { LanguageClient },
    };
    const exports = {};
    runInNewContext(read(manifest.main), { exports, require: (name) => modules[name] });
    await exports.activate();
    const languages = manifest.contributes.languages.map((language) => language.id);
    assert.deepEqual(seen.words, ["--lsp", "-w", ...languages]);
    assert.match(seen.said.toString(), /"hoverProvider":true/);
});
