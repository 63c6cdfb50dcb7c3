"""Runs programs, and sets one contender's figures against another's."""

import math
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal


class Failure(Exception):
    """A program failed, or two results that should agree do not."""


class Unavailable(Exception):
    """A row cannot be measured here, through no fault of ours."""


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise Failure(complaint)


@dataclass(frozen=True)
class Run:
    values: list[float]  # seconds, or bytes in a comparison of memory
    peak: float = 0  # resident bytes
    output: str = ""
    elapsed: float = 0  # seconds that the whole process took


def run(*command: str) -> Run:
    """Times a whole process. GNU time starts it, since a child of ours would inherit our peak."""
    start = time.perf_counter()
    done = subprocess.run(
        ["time", "--format=%M", *command],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    seconds = time.perf_counter() - start
    require(done.returncode == 0, f"{' '.join(command)} failed:\n{done.stderr}")
    return Run([seconds], 1024 * float(done.stderr.split()[-1]), done.stdout, seconds)


def run_timer(*command: str) -> Run:
    """Runs a program that times itself, as report.h describes."""
    whole = run(*command)
    timings, _, results = whole.output.partition("\n")
    return replace(whole, values=[float(word) for word in timings.split()], output=results)


def size_of(path: str) -> Run:
    return Run([Path(path).stat().st_size])


@dataclass(frozen=True)
class Contender:
    name: str
    run: Callable[[], Run]


@dataclass(frozen=True)
class Target:
    """Either peer / ours is at least the bound, or ours / peer is at most the bound."""

    relation: Literal["≥", "≤"] = "≥"
    bound: float | None = None  # None for a figure that is only reported

    def ratio(self, ours: float, peer: float) -> float:
        return peer / ours if self.relation == "≥" else ours / peer

    def is_met(self, ratio: float) -> bool:
        return self.bound is None or (
            ratio >= self.bound if self.relation == "≥" else ratio <= self.bound
        )


@dataclass(frozen=True)
class Rival:
    contender: Contender
    target: Target = Target()
    check: Callable[[Run, Run], None] | None = None  # given our last run and the rival's


@dataclass(frozen=True)
class Work:
    """Inputs are made on first use, so that a rival which is not run costs nothing."""

    title: str
    ours: Callable[[], Run]
    rivals: list[Rival] = field(default_factory=list)
    unit: Literal["seconds", "bytes"] = "seconds"
    rounds: int = 3


def take_turns(
    contenders: list[Callable[[], Run]], rounds: int, patience: float = math.inf
) -> list[Run]:
    """Each runs once a round, so that a machine's drift falls on all alike. No round starts after
    `patience` seconds of running. A result is the last run, with the median of all the values."""
    turns: list[list[Run]] = []
    while len(turns) < rounds and sum(one.elapsed for turn in turns for one in turn) < patience:
        turns.append([contender() for contender in contenders])
    return [
        replace(runs[-1], values=[statistics.median(v for one in runs for v in one.values)])
        for runs in zip(*turns)
    ]
