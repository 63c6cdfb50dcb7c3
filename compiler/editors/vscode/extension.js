// Starts scenec --lsp for the scenes that are open.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

exports.activate = async () => {
    const settings = vscode.workspace.getConfiguration("scenec");
    client = new LanguageClient(
        "scenec",
        {
            command: settings.get("path", "scenec"),
            args: ["--lsp", ...settings.get("options", [])],
        },
        { documentSelector: [{ language: "scd" }, { language: "cs4451" }] },
    );
    await client.start();
};

exports.deactivate = () => client?.stop();
