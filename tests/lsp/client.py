"""A client of scenec --lsp, for the tests and the benchmark."""

import json
import os
import re
import select
import subprocess
from collections.abc import Callable
from typing import IO, Any

Json = Any
PATIENCE = 60  # seconds


def frame(message: Json) -> bytes:
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def notification(method: str, params: Json = None) -> Json:
    return {"jsonrpc": "2.0", "method": method} | ({} if params is None else {"params": params})


def position_of(text: str, index: int) -> Json:
    lines = re.split(r"\r\n|\r|\n", text[:index])
    units = len(lines[-1].encode("utf-16-le", "surrogatepass")) // 2
    return {"line": len(lines) - 1, "character": units}


class Client:
    def __init__(self, *options: str, stderr: IO[bytes] | None = None) -> None:
        self.process = subprocess.Popen(
            ["scenec", "--lsp", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
        )
        assert self.process.stdin is not None and self.process.stdout is not None
        self.input, self.output = self.process.stdin, self.process.stdout
        self.unread = b""
        self.received: list[Json] = []  # and not yet asked for
        self.last_id = 0

    def write(self, data: bytes) -> None:
        self.input.write(data)
        self.input.flush()

    def notify(self, method: str, params: Json = None) -> None:
        self.write(frame(notification(method, params)))

    def read(self) -> Json:
        while True:
            header = re.match(rb"Content-Length: (\d+)\r\n\r\n", self.unread)
            if header and len(self.unread) >= (end := header.end() + int(header[1])):
                body, self.unread = self.unread[header.end() : end], self.unread[end:]
                return json.loads(body.decode())
            if not select.select([self.output], [], [], PATIENCE)[0]:
                raise TimeoutError(f"the server is silent after {self.received[-3:]}")
            if not (more := os.read(self.output.fileno(), 1 << 20)):
                raise EOFError("the server has gone")
            self.unread += more

    def wait(self, matches: Callable[[Json], bool]) -> Json:
        """Takes the first message that matches, whenever it came."""
        index = 0
        while True:
            if index == len(self.received):
                self.received.append(self.read())
            if matches(self.received[index]):
                return self.received.pop(index)
            index += 1

    def new_request(self, method: str, params: Json = None) -> Json:
        self.last_id += 1
        return notification(method, params) | {"id": self.last_id}

    def response(self, identifier: Json) -> Json:
        return self.wait(lambda message: "id" in message and message["id"] == identifier)

    def request(self, method: str, params: Json = None) -> Json:
        """Gives the whole response."""
        self.write(frame(self.new_request(method, params)))
        return self.response(self.last_id)

    def initialize(self, capabilities: Json, root: str | None = None) -> Json:
        params = {"processId": None, "rootUri": root, "capabilities": capabilities}
        result = self.request("initialize", params)["result"]
        self.notify("initialized", {})
        return result

    def open(self, uri: str, text: str, language: str = "scd") -> None:
        item = {"uri": uri, "languageId": language, "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def change(self, uri: str, version: int, *changes: Json) -> None:
        params = {"textDocument": {"uri": uri, "version": version}, "contentChanges": changes}
        self.notify("textDocument/didChange", params)

    def diagnostics(self, uri: str, version: int = 1) -> Json:
        """The next that are published for that version."""
        return self.wait(
            lambda message: message.get("method") == "textDocument/publishDiagnostics"
            and (message["params"]["uri"], message["params"]["version"]) == (uri, version)
        )["params"]["diagnostics"]

    def end(self) -> int:
        """Closes the server's input, and gives its exit status."""
        self.input.close()
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.output.close()
