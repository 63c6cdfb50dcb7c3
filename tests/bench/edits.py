"""The row that times an edit, until the language server has sent its diagnostics."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import loops
from measure import Contender, Rival, Run, Target, Work, require

sys.path.append(str(Path(__file__).resolve().parents[1] / "lsp"))
from client import Client, position_of

LIMIT = 0.05  # seconds
LINES = 10_000
EDITS = 20


def one_group(lines: int) -> str:
    return Path(f"{loops.written_out(lines - 4)}.scd").read_text("utf-8")


def many_groups(lines: int) -> str:
    """Groups of five lines, in a tree, each with a value and a shape of its own."""

    def group(k: int) -> str:
        children = " ".join(f"(I g{c} (S 0.5))" for c in (2 * k + 1, 2 * k + 2) if c < lines // 5)
        return (
            f"(G g{k} (params (size {k + 1}))\n"
            f"    (Let sway {{{k} + 9sin(t / size)}})\n"
            f"    (I dot (Circle (radius {{1 / size}})) (T sway 0) (hsv {{size / 99}} 1 1))\n"
            f"    (I bar (Rect (size 1 size)) (R sway))\n"
            f"    {children})\n"
        )

    return "".join(map(group, range(lines // 5))) + "(Render g0)\n"


def elements(lines: int) -> str:
    count = lines // 4
    groups = (f"cube c{k} 1 0.5 0\ngroup g{k}\ntranslate {k} 0 0\nc{k}\n" for k in range(count))
    root = f"group all\nidentity\n{' '.join(f'g{k}' for k in range(count))}\n"
    window = "window w\nsize 600 600\nlookat 0 0 9 0 0 0\nperspective 30 1 99\nall\n"
    return "".join(groups) + root + window


def time_edits(scene: Callable[[int], str], lines: int, before: str) -> Run:
    """A letter is typed into a use of a name, which follows the pattern `before`, and deleted again."""
    text, uri = scene(lines), Path("edited.scd").resolve().as_uri()
    index = [*re.finditer(before, text)][lines // 10].end()
    start = position_of(text, index)
    end = start | {"character": start["character"] + 1}
    changes = [
        {"range": {"start": start, "end": start}, "text": "x"},
        {"range": {"start": start, "end": end}, "text": ""},
    ]
    client = Client()
    client.initialize({})
    client.open(uri, text)
    require(client.diagnostics(uri) == [], "the scene has diagnostics before any edit")
    times = []
    for k in range(EDITS):
        began = time.perf_counter()
        client.change(uri, k + 2, changes[k % 2])
        codes = [diagnostic["code"] for diagnostic in client.diagnostics(uri, k + 2)]
        times.append(time.perf_counter() - began)
        require(codes == ([] if k % 2 else ["undefined-name"]), f"an edit gave {codes}")
    client.request("shutdown")
    require(client.end() == 0, "the server failed")
    return Run(times)


def diagnostics(_scale: int) -> Iterator[Work]:
    limit = Rival(Contender("the limit", lambda: Run([LIMIT])), Target("≤", 1))
    for name, scene, before in [
        ("one group of moving instances", one_group, r"\(I p\d+ "),
        ("groups with values and shapes", many_groups, r"\(I (?=g)"),
        ("CS4451", elements, r"\n(?=c\d)"),
    ]:
        title = f"From an edit to its diagnostics, in {LINES:,} lines: {name}"
        yield Work(title, partial(time_edits, scene, LINES, before), [limit])
