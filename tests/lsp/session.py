"""What the server's tests share. In a scene's text, ‸ marks the cursor."""

import os
import re
import tempfile
import unittest
from pathlib import Path

from client import Client, position_of

ABLE = {"textDocument": {
    "completion": {"completionItem": {"snippetSupport": True}},
    "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
    "hover": {"contentFormat": ["markdown", "plaintext"]},
    "publishDiagnostics": {"relatedInformation": True},
    "rename": {"prepareSupport": True},
    "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}},
}}

WINDOW = "window w\nsize 9 9\nlookat 0 0 5 0 0 0\nperspective 30 1 9\n"


def index_of(text, position):
    starts = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))]
    start = starts[position["line"]]
    return start + len(text[start:].encode("utf-16-le")[: 2 * position["character"]].decode("utf-16-le"))


def text_in(text, span):
    return text[index_of(text, span["start"]) : index_of(text, span["end"])]


def edited(text, edits):
    for start, end, new in sorted(
            ((index_of(text, e["range"]["start"]), index_of(text, e["range"]["end"]), e["newText"])
             for e in edits), reverse=True):
        text = text[:start] + new + text[end:]
    return text


def marked(text, spans):
    """The text with «» round each range."""
    return edited(text, [{"range": span, "newText": f"«{text_in(text, span)}»"} for span in spans])


class Session(unittest.TestCase):
    """Each test has a folder and a server of its own, which must end cleanly and say nothing."""

    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="é ü%"))).resolve()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        self.texts = {}
        self.client = self.start()

    def launch(self, *options):
        errors = self.enterContext(tempfile.TemporaryFile())
        self.addCleanup(lambda: self.assertEqual(os.pread(errors.fileno(), 9999, 0).decode(), ""))
        client = Client(*options, stderr=errors)
        self.addCleanup(client.end)
        return client

    def start(self, *options, capabilities=ABLE):
        client = self.launch(*options)
        client.initialize(capabilities, self.folder.as_uri())
        return client

    def uri(self, name="scene.scd"):
        return (self.folder / name).as_uri()

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode())
        self.texts[self.uri(name)] = text.removeprefix("\ufeff")

    def open(self, text, name="scene.scd", language="scd"):
        """Gives the parameters of a request at the cursor."""
        self.texts[self.uri(name)] = self.text = text.replace("‸", "")
        self.client.open(self.uri(name), self.text, language)
        return {"textDocument": {"uri": self.uri(name)}, "position": position_of(text, text.find("‸"))}

    def respond(self, method, text, name="scene.scd", language="scd", **params):
        return self.client.request(f"textDocument/{method}", self.open(text, name, language) | params)

    def ask(self, method, text, **params):
        response = self.respond(method, text, **params)
        self.assertNotIn("error", response)
        return response["result"]

    def check(self, text, name="scene.scd"):
        self.open(text, name)
        return self.client.diagnostics(self.uri(name))

    def wait_for_codes(self, codes, name="scene.scd", version=1):
        while True:
            found = self.client.diagnostics(self.uri(name), version)
            if [diagnostic["code"] for diagnostic in found] == codes:
                return found

    def places(self, locations):
        """Each file's text, marked."""
        uris = {location["uri"] for location in locations}
        return {uri.removeprefix(self.folder.as_uri() + "/"):
                marked(self.texts[uri], [at["range"] for at in locations if at["uri"] == uri]) for uri in uris}
