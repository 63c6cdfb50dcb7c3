"""The row that times a save, until the window shows it."""

import mmap
import os
import shutil
import struct
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from contenders import SCENES
from measure import Contender, Rival, Run, Target, Work, require, run

LIMIT = 0.1  # seconds, as are the next three
PATIENCE = 30
POLL = 0.001
REST = 0.23  # between saves, and no multiple of a frame
SAVES = 9
HEADER = bytes([38, 36, 70])  # of the card of errors, as blue, green and red
HEADER_COLUMN = 14


@contextmanager
def running(*command: str, display: str = "") -> Iterator[subprocess.Popen[str]]:
    environment = os.environ | {"DISPLAY": display, "XDG_SESSION_TYPE": "x11"}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


class Screen:
    """Xvfb's own memory, which it keeps as an XWD file. Reading it costs the server nothing."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self.memory = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        fields = struct.unpack_from(">20I", self.memory)
        self.start, self.stride = fields[0] + 12 * fields[19], fields[12]

    def has_errors(self) -> bool:
        places = range(self.start + 4 * HEADER_COLUMN, len(self.memory), 8 * self.stride)
        return sum(self.memory[at : at + 3] == HEADER for at in places) >= 3

    def wait(self, has_errors: bool) -> None:
        deadline = time.perf_counter() + PATIENCE
        while self.has_errors() != has_errors:
            require(time.perf_counter() < deadline, "the window did not follow a save")
            time.sleep(POLL)


def save(path: Path, text: str) -> None:
    path.with_suffix(".new").write_text(text, "utf-8")
    path.with_suffix(".new").replace(path)


def time_save(screen: Screen, path: Path, text: str) -> float:
    """The errors of the save before it go in the very frame that shows its scene."""
    save(path, text + "\nwrong")
    screen.wait(has_errors=True)
    time.sleep(REST)
    start = time.perf_counter()
    save(path, text)
    screen.wait(has_errors=False)
    return time.perf_counter() - start


def compiled_bytes(path: Path, text: str) -> bytes:
    save(path, text)
    run("scenec", str(path), "-o", "saved.bin")
    return Path("saved.bin").read_bytes()


def time_saves(name: str) -> Run:
    shutil.copytree(SCENES, "saves", dirs_exist_ok=True)
    path = Path("saves", name)
    texts = ["\n" * shift + path.read_text("utf-8") for shift in (1, 0)]
    first, second = (compiled_bytes(path, text) for text in texts)
    require(first != second, "the saves give the same scene, which would not be loaded again")
    with running(*"Xvfb -displayfd 1 -screen 0 1600x900x24 -nolisten tcp -fbdir .".split()) as server:
        assert server.stdout is not None
        with running("sceneplay", str(path), display=f":{server.stdout.readline().strip()}"):
            screen = Screen(Path("Xvfb_screen0"))
            time.sleep(1)
            times = [time_save(screen, path, texts[k % 2]) for k in range(1 + SAVES)]
    return Run(times[1:])


def samples(_scale: int) -> Iterator[Work]:
    limit = Rival(Contender("the limit", lambda: Run([LIMIT])), Target("≤", 1))
    for path in sorted([*SCENES.glob("*.scd"), *SCENES.glob("*.txt")]):
        title = f"From a save to its picture: `{path.name}`"
        yield Work(title, partial(time_saves, path.name), [limit], rounds=1)
