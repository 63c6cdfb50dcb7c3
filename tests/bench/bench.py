"""Measures the toolchain against its peers, or against itself at ten times the size, and prints a
Markdown table. The status is 1 if a program fails or results disagree, but not for a missed target.
"""

import argparse
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from contenders import bare_egl
from measure import Failure, Rival, Run, Unavailable, Work, take_turns
from rows import ROWS, SCALING_ROWS, Row

SCALE = 10
NOISE = 0.2  # how far a ratio of times drifts between runs
SCALING_PATIENCE = 4  # seconds
UNITS = {"seconds": [(1, "s"), (1e-3, "ms"), (1e-6, "µs")], "bytes": [(1e6, "MB")]}


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 99.95 else f"{value:#.3g}"


def amount(value: float, unit: str) -> str:
    size, name = next((step for step in UNITS[unit] if value >= step[0]), UNITS[unit][-1])
    return f"{figure(value / size)} {name}"


def print_line(cells: list[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def describe_machine() -> str:
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text("utf-8"))[:1]
    cores = f"{len(os.sched_getaffinity(0))} cores"
    return "; ".join([*processor, cores, bare_egl().output.strip()]) + "."


def judge(work: Work, rival: Rival, ours: Run, peer: Run) -> list[str]:
    if rival.check:
        rival.check(ours, peer)
    target = rival.target
    ratio = target.ratio(ours.values[0], peer.values[0])
    verdict = "met" if target.is_met(ratio) else "**missed**"
    return [
        amount(ours.values[0], work.unit),
        rival.contender.name,
        amount(peer.values[0], work.unit),
        f"{figure(ratio)}× {'as fast' if target.relation == '≥' else 'as much'}",
        "none" if target.bound is None else f"{target.relation} {target.bound:g}×: {verdict}",
    ]


def against_peers(row: Row) -> Iterator[list[str]]:
    for work in row(1):
        contenders = [work.ours, *(rival.contender.run for rival in work.rivals)]
        ours, *peers = take_turns(contenders, work.rounds)
        for rival, peer in zip(work.rivals, peers):
            yield [work.title, *judge(work, rival, ours, peer)]


def judge_growth(growth: float) -> str:
    """Linear work lies right at the target, so chance alone puts half of it above."""
    if growth <= SCALE:
        return "met"
    return "within noise" if growth <= SCALE * (1 + NOISE) else "**missed**"


def against_itself(row: Row) -> Iterator[list[str]]:
    """Work that comes again for another rival is measured once."""
    pairs = {larger.title: (work, larger) for work, larger in zip(row(1), row(SCALE))}
    for work, larger in pairs.values():
        small, large = take_turns([work.ours, larger.ours], work.rounds, SCALING_PATIENCE)
        growths = [large.values[0] / small.values[0], large.peak / small.peak]
        yield [
            larger.title,
            amount(large.values[0], work.unit),
            f"{figure(growths[0])}×",
            amount(large.peak, "bytes"),
            f"{figure(growths[1])}×",
            f"≤ {SCALE}×: {judge_growth(max(growths))}",
        ]


def enter_workspace(build: Path) -> None:
    """The files stay there afterwards, for profiling."""
    os.environ["PATH"] = os.pathsep.join([str(build), str(build / "bench"), os.environ["PATH"]])
    workspace = build / "bench" / "work"
    shutil.rmtree(workspace, ignore_errors=True)
    workspace.mkdir()
    os.chdir(workspace)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--scaling", action="store_true")
    parser.add_argument("rows", nargs="*")
    options = parser.parse_args()
    rows = SCALING_ROWS if options.scaling else ROWS
    if unknown := [name for name in options.rows if name not in rows]:
        parser.error(f"there is no row '{unknown[0]}'; the rows are {' '.join(rows)}")

    enter_workspace(options.build.resolve())
    print(describe_machine(), end="\n\n")
    if options.scaling:
        print_line(["Work", "Ours", "Growth", "Peak memory", "Growth", "Target"])
    else:
        print_line(["Work", "Ours", "Against", "Theirs", "Ratio", "Target"])
    print_line(["---"] * 6)
    status = 0
    for name in options.rows or rows:
        try:
            for cells in (against_itself if options.scaling else against_peers)(rows[name]):
                print_line(cells)
        except Unavailable as reason:
            print(f"bench: {name}: not measured: {reason}", file=sys.stderr)
        except Failure as failure:
            print(f"bench: {name}: {failure}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
