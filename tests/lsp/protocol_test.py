"""The server's life, its messages, and how it keeps up. The codes are the specification's."""

import json
import os
import random
import subprocess
import time
import unittest
from pathlib import Path

from client import frame, notification, position_of
from session import ABLE, Session, text_in

PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS, INTERNAL_ERROR = -32700, -32600, -32601, -32602, -32603
NOT_INITIALIZED, CANCELLED = -32002, -32800
SOUND = "(Let n‸ 2) (G g (I (Circle) (S n))) (Render g)"
# With this many instances allowed, it runs for hours in little memory.
ENDLESS = "(G g (For a 1 40000 (For b 1 40000 (If {%s < 0} (I (Rect))))))\n" % "+".join(["sin(a b)"] * 9)
NO_LIMIT = "--max-instances=2000000000"


def code(response):
    return response["error"]["code"]


def workers(client):
    return Path(f"/proc/{client.process.pid}/task/{client.process.pid}/children").read_text().split()


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


class Life(Session):
    def test_nothing_counts_before_initialize(self):
        self.client = self.launch()
        self.assertEqual(code(self.respond("hover", SOUND)), NOT_INITIALIZED)
        self.assertEqual(code(self.client.request("shutdown")), NOT_INITIALIZED)
        result = self.client.initialize(ABLE)
        self.assertEqual(result["capabilities"]["positionEncoding"], "utf-16")
        self.assertEqual(f"scenec {result['serverInfo']['version']}\n",
                         subprocess.check_output(["scenec", "--version"], text=True))
        dropped = self.client.request("textDocument/documentSymbol", {"textDocument": {"uri": self.uri()}})
        self.assertIn("cannot read", dropped["error"]["message"])
        self.assertEqual(code(self.client.request("initialize", {"capabilities": {}})), INVALID_REQUEST)

    def test_exit_is_0_only_after_shutdown(self):
        self.assertEqual(self.client.request("shutdown"), {"jsonrpc": "2.0", "id": 2, "result": None})
        self.assertEqual(code(self.respond("hover", SOUND)), INVALID_REQUEST)
        for client, status in (self.client, 0), (self.start(), 1), (self.launch(), 1):
            client.notify("exit")
            self.assertEqual(client.process.wait(60), status)
        self.assertEqual(self.start().end(), 1)

    def test_requests_are_answered_before_shutdown_and_the_end_of_input(self):
        at = self.open(SOUND)
        requests = [self.client.new_request("textDocument/definition", at) for _ in range(40)]
        self.client.write(b"".join(map(frame, [*requests, self.client.new_request("shutdown")])))
        self.client.response(self.client.last_id)
        self.assertCountEqual([m["id"] for m in self.client.received if "result" in m], [r["id"] for r in requests])
        self.client = self.start()
        self.client.write(frame(self.client.new_request("textDocument/hover", self.open(SOUND))))
        self.client.input.close()
        self.assertIn("is 2", self.client.response(2)["result"]["contents"]["value"])

    def test_a_cancelled_request_gets_one_response(self):
        request = notification("textDocument/references", self.open(SOUND)) | {"id": "first"}
        cancel = frame(notification("$/cancelRequest", {"id": "first"}))
        self.client.write(frame(request) + cancel + cancel)
        self.assertEqual(code(self.client.response("first")), CANCELLED)
        self.client.notify("$/cancelRequest", {"id": 999})
        self.client.request("shutdown")
        self.assertEqual([m for m in self.client.received if "id" in m], [])

    def test_a_request_sees_the_text_as_it_was_when_it_was_sent(self):
        request = self.client.new_request("textDocument/hover", self.open(SOUND))
        change = {"textDocument": {"uri": self.uri(), "version": 2}, "contentChanges": [{"text": "(Let n 7)"}]}
        self.client.write(frame(request) + frame(notification("textDocument/didChange", change)))
        self.assertIn("is 2", self.client.response(request["id"])["result"]["contents"]["value"])

    def test_wrong_usage(self):
        for words in ["a.scd"], ["--check"], ["--format"], ["--watch"], ["-Dn=1"], ["-o", "a.bin"]:
            done = subprocess.run(["scenec", "--lsp", *words], input=b"", capture_output=True, check=False)
            self.assertEqual((done.returncode, done.stdout), (2, b""))
            self.assertIn(b"--lsp", done.stderr)


class Messages(Session):
    def carries_on(self):
        self.assertIn("is 2", self.ask("hover", SOUND)["contents"]["value"])

    def test_each_malformed_message_gets_one_error(self):
        for data, expected in [
            (frame(b'{"jsonrpc": '), PARSE_ERROR), (frame(b""), PARSE_ERROR), (frame(b"[" * 9999), PARSE_ERROR),
            (frame(b"\xff\0"), PARSE_ERROR), (frame([]), INVALID_REQUEST), (frame(7), INVALID_REQUEST),
            (frame({"jsonrpc": "2.0", "method": 5}), INVALID_REQUEST),
            (frame(notification("shutdown") | {"id": {}}), INVALID_REQUEST),
            (b"Content-Type: text\r\n\r\n{}", PARSE_ERROR), (b"Content-Length: two\r\n\r\n{}", PARSE_ERROR),
            (b"Content-Length: -2\r\n\r\n{}", PARSE_ERROR), (b"Content-Length: 1073741825\r\n\r\n{}", PARSE_ERROR),
            (b'{"no": "header"}\nat all\n', PARSE_ERROR), (b'Content-Length: 3\r\n\r\n{"too": "short"}', PARSE_ERROR),
        ]:
            with self.subTest(data[:40]):
                self.client.write(data)
                self.assertEqual(code(self.client.response(None)), expected)
                self.carries_on()
                self.assertEqual([m for m in self.client.received if "id" in m], [])

    def test_unknown_methods_and_bad_parameters(self):
        self.client.notify("no/such")
        self.client.write(frame({"jsonrpc": "2.0", "id": 77, "result": None}) + frame({"id": 78, "method": "shutdown"}))
        self.assertEqual(code(self.client.response(78)), INVALID_REQUEST)
        for method in "no/such", "$/such", "exit":
            self.assertEqual(code(self.client.request(method)), METHOD_NOT_FOUND)
        at = self.open(SOUND)
        for params in None, [], {"textDocument": {"uri": "-"}}, at | {"position": {"line": -1, "character": 0}}, at | {"position": 3}:
            self.assertEqual(code(self.client.request("textDocument/hover", params)), INVALID_PARAMS)
        for method in "rename", "colorPresentation", "codeAction":
            self.assertEqual(code(self.client.request(f"textDocument/{method}", at)), INVALID_PARAMS)
        for method in "didOpen", "didChange", "didClose":
            self.client.notify(f"textDocument/{method}", {"textDocument": {"uri": "file:///unopened"}})
            self.assertIn(method, self.client.wait(lambda m: m.get("method") == "window/logMessage")["params"]["message"])
        self.carries_on()
        self.assertEqual([m for m in self.client.received if "id" in m], [])

    def test_a_message_may_come_byte_by_byte_with_other_headers(self):
        body = json.dumps(self.client.new_request("no/é"), ensure_ascii=False).encode()
        for byte in b"content-length:%d\r\nContent-Type: application/vscode-jsonrpc; charset=utf-8\r\n\r\n%s" % (len(body), body):
            self.client.write(bytes([byte]))
            time.sleep(0.001)
        self.assertIn("'no/é'", self.client.response(self.client.last_id)["error"]["message"])

    def test_text_that_is_not_unicode_keeps_its_positions(self):
        item = {"uri": self.uri(), "version": 1, "text": '(Scene (title "\\ud800 \ud800 @ 🐟 \0")) (Render absent)'}
        body = json.dumps(notification("textDocument/didOpen", {"textDocument": item})).encode()
        self.client.write(frame(body.replace(b"@", b"\xe9")))
        self.assertEqual(self.client.diagnostics(self.uri())[-1]["range"]["start"],
                         position_of(item["text"], item["text"].index("absent")))

    def test_random_edits_leave_the_same_text_on_both_sides(self):
        choose, text = random.Random(1), ""
        self.open(text)
        for version in range(2, 300):
            changes = []
            for _ in range(choose.randint(1, 3)):
                places = [i for i in range(len(text) + 1) if text[max(i - 1, 0) : i + 1] != "\r\n"]
                first = choose.randrange(len(places))
                start, end = places[first], places[min(first + choose.randint(0, 3), len(places) - 1)]
                new = "".join(choose.choices(["a", "é", "語", "🐟", "\n", "\r\n", "\r", "\t"], k=choose.randint(0, 4)))
                changes.append({"range": {"start": position_of(text, start), "end": position_of(text, end)}, "text": new})
                text = text[:start] + new + text[end:]
            self.client.change(self.uri(), version, *changes)
        start, beyond = {"line": 0, "character": 0}, {"line": 9999, "character": 9999}
        self.client.change(self.uri(), 300, {"range": {"start": start, "end": start}, "text": "(G g "},
                           {"range": {"start": beyond, "end": beyond}, "text": "\n(Let 🐟 1) (Let last 2))"})
        text = f"(G g {text}\n(Let 🐟 1) (Let last 2))"
        [group] = self.client.request("textDocument/documentSymbol", {"textDocument": {"uri": self.uri()}})["result"]
        self.assertEqual(text_in(text, group["range"]), text)
        self.assertEqual([text_in(text, child["selectionRange"]) for child in group["children"]], ["🐟", "last"])

    def test_documents_that_are_not_files_or_not_open(self):
        self.client.open("untitled:Untitled-1", "(Render absent)")
        self.assertEqual(self.client.diagnostics("untitled:Untitled-1")[0]["code"], "undefined-name")
        self.write("shut.scd", "(Let n 1)")
        for uri in self.uri("shut.scd"), self.uri("shut.scd").replace("file://", "file://localhost"):
            symbols = self.client.request("textDocument/documentSymbol", {"textDocument": {"uri": uri}})["result"]
            self.assertEqual([symbol["name"] for symbol in symbols], ["n"])


class Endurance(Session):
    def test_a_runaway_loop_gets_its_error(self):
        self.open("(G g (For a 1 40000 (For b 1 40000 (I (Rect))))) (Render g)")
        self.assertTrue(text_in(self.text, self.wait_for_codes(["limit"])[0]["range"]).startswith("(For"))

    def test_an_endless_check_holds_nothing_up(self):
        self.client = self.start(NO_LIMIT)
        self.assertIn("is 2", self.ask("hover", ENDLESS + "(Let n‸ 2) (Render g) (G h (I absent))")["contents"]["value"])
        self.wait_for_codes(["undefined-name"])
        self.assertEqual(self.check(SOUND, "other.scd"), [])
        self.client.change(self.uri(), 2, {"text": ENDLESS + "(Render g)"})
        self.wait_for_codes([], version=2)
        self.assertNotEqual(workers(self.client), [])
        self.client.change(self.uri(), 3, {"text": "(Render h)"})
        self.wait_for_codes(["undefined-name"], version=3)
        eventually(lambda: workers(self.client) == [])

    def test_slow_frames_come_second_unless_they_have_something_to_say(self):
        scene = "(Scene (frames 0 9999)) (G g (For k 1 300 (I (Rect) (R {k / (t + %d)})))) (Render g)"
        self.assertEqual(self.check(scene % 1), [])
        for version, expected in (2, [[], ["not-finite-at"]]), (3, [["not-finite-at"]]):
            self.client.change(self.uri(), version, {"text": scene % -version})
            self.assertEqual([[d["code"] for d in self.client.diagnostics(self.uri(), version)] for _ in expected], expected)

    def test_a_mended_error_goes_without_waiting_for_the_frames(self):
        scene = "(Scene (frames 0 999999)) (G g (For k 1 9999 (I (Rect) (R {sin(k t)}) (S %s)))) (Render g)"
        self.open(scene % "{1 +}")
        self.wait_for_codes(["syntax"])
        for version, (size, codes) in enumerate([("1", []), ("{1/0}", ["not-finite"]), ("2", [])], 2):
            self.client.change(self.uri(), version, {"text": scene % size})
            self.wait_for_codes(codes, version=version)
            if not codes:  # the frames take many seconds, and are still being tried
                time.sleep(0.2)
                self.assertNotEqual(workers(self.client), [])

    def test_no_worker_outlives_the_server(self):
        for leave in lambda: self.client.request("shutdown"), lambda: self.client.process.kill():
            self.client = self.start(NO_LIMIT)
            self.open(ENDLESS + "(Render g)")
            status = Path(f"/proc/{eventually(lambda: workers(self.client))[0]}/stat")
            leave()
            eventually(lambda: not status.exists() or ") Z " in subprocess.run(
                ["cat", status], capture_output=True, text=True, check=False).stdout)

    def test_a_worker_that_dies_is_reported(self):
        self.client = self.start(NO_LIMIT)
        self.open(ENDLESS + "(Render g)")
        os.kill(int(eventually(lambda: workers(self.client))[0]), 9)
        self.assertIn("stopped", self.client.diagnostics(self.uri())[0]["message"])
        self.assertIn("is 2", self.ask("hover", SOUND)["contents"]["value"])

    @unittest.skipIf(os.environ.get("SANITIZED"), "the sanitizer holds freed memory back")
    def test_memory_stays_level(self):
        self.write("parts.scd", "(Library) (Rect r)")
        text = '(Import parts "parts.scd")\n' + "".join(f"(G g{k} (I parts.r))\n" for k in range(20))
        at, sizes = self.open(text), []
        for version in range(2, 3002):
            self.client.change(self.uri(), version, {"text": f"{text}(Render absent{version})"})
            if version % 5 == 0:
                self.client.diagnostics(self.uri(), version)
            if version % 50 == 0:
                self.client.request("textDocument/documentSymbol", at)
                self.client.open(self.uri(f"{version}.scd"), text)
                self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.uri(f"{version}.scd")}})
                eventually(lambda: workers(self.client) == [])
                process = Path(f"/proc/{self.client.process.pid}")
                kilobytes = int((process / "status").read_text().split("RssAnon:")[1].split()[0])
                sizes.append((kilobytes, len(list((process / "fd").iterdir()))))
                self.client.received.clear()
        self.assertLess(sizes[-1][0] - sizes[5][0], 64)  # a leak of 24 bytes an edit would pass this
        self.assertLessEqual(sizes[-1][1], sizes[5][1] + 2)


if __name__ == "__main__":
    unittest.main()
