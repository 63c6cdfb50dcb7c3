"""How the rows run our programs, and the peers that several of them share."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from measure import Contender, Run, run, run_timer

SCENES = Path(__file__).resolve().parents[2] / "scenes"
OSG = "OpenSceneGraph"
SAVED_FRAME = 5  # the one that `ours frame` keeps: BENCH_REPEATS in report.h

Input = Callable[[], str]  # makes its files when it is called, and gives their stem


@cache
def compiled(stem: str, *options: str) -> str:
    output = Path(stem).name + "".join(options) + ".bin"
    run("scenec", f"{stem}.scd", "-o", output, *options)
    return output


@cache
def saved_by_osg(stem: str, extension: str) -> str:
    run("osg", "write", f"{stem}.field", stem + extension)
    return stem + extension


def ours(command: str, scene: Input, *arguments: str) -> Callable[[], Run]:
    return lambda: run_timer("ours", command, compiled(scene()), *arguments)


def osg(command: str, scene: Input, *arguments: str) -> Contender:
    return Contender(OSG, lambda: run_timer("osg", command, f"{scene()}.field", *arguments))


def osg_reading(scene: Input, extension: str) -> Contender:
    name = f"{OSG}, `{extension}`"
    return Contender(name, lambda: run_timer("osg", "open", saved_by_osg(scene(), extension)))


def compiling(scene: Input) -> Callable[[], Run]:
    return lambda: run("scenec", f"{scene()}.scd", "-o", "timed.bin")


def bare_egl() -> Run:
    return run("bare_egl", "bare.rgba")
