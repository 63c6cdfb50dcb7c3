"""Compares scenec and sceneplay, found on the PATH, with the interpreter on seeded programs.

Usage: compare.py FIRST_SEED LAST_SEED

It writes in the working directory, and stops at the first difference, leaving that program there.
"""

import json
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from generate import Generator
from interpret import Node, TooLarge, leaves
from program import File, spell, text_of

TIMES = [0.0, 7.0, -2.5]
FEWEST_LEAVES = 10
MOST_NODES = 300
TOLERANCE = 1e-5


class Difference(Exception):
    pass


def write_program(chance: random.Random) -> tuple[File, list[str]]:
    """Writes a program's files. Returns what it means under the options that are also returned."""
    imports = {"lib": Generator(chance, "library.scd", {})} if chance.random() < 0.4 else {}
    main = Generator(chance, "main.scd", imports)
    for generator in [main, *imports.values()]:
        Path(generator.file.name).write_text(text_of(generator.file))
    new = main.replacement() if chance.random() < 0.5 else None
    if not new:
        return main.file, []
    lets = [new if let.name == new.name else let for let in main.file.lets]
    return replace(main.file, lets=lets), ["-D", f"{new.name}={spell(new.value)}"]


def write_case(seed: int) -> tuple[list[str], list[list[Node]]]:
    """Writes the seed's first program of a useful size. Returns its options, and leaves at TIMES."""
    chance = random.Random(seed)
    while True:
        file, options = write_program(chance)
        try:
            expected = [leaves(file, t, MOST_NODES) for t in TIMES]
        except (TooLarge, OverflowError):
            continue
        if len(expected[0]) >= FEWEST_LEAVES:
            return options, expected


def run(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode or done.stderr:
        raise Difference(f"status {done.returncode}\n{done.stderr}")
    return done.stdout


def are_near(actual: list[float], expected: list[float]) -> bool:
    margin = TOLERANCE * max(1.0, max(expected), -min(expected))
    return all(abs(a - b) <= margin for a, b in zip(actual, expected, strict=True))


def compare_leaf(actual: dict[str, Any], leaf: Node) -> None:
    exact = {key: getattr(leaf, key) for key in ["path", "kind", "element", "lod", "file", "line"]}
    matrix = [x for row in leaf.matrix for x in row]
    near = {"matrix": matrix, "color": leaf.color, "opacity": [leaf.opacity]}
    actual["opacity"] = [actual["opacity"]]
    for key, value in (exact | near).items():
        if not (are_near(actual[key], value) if key in near else actual[key] == value):
            raise Difference(f"{leaf.path}: the {key} is {actual[key]}, and should be {value}")


def compare_list(t: float, expected: list[Node]) -> None:
    lines = run("sceneplay", "main.bin", "--list", "--json", f"-t{t}").splitlines()
    for line, leaf in zip(lines, expected):
        compare_leaf(json.loads(line), leaf)
    if len(lines) != len(expected):
        raise Difference(f"there are {len(lines)} leaves, and should be {len(expected)}")


def write_square() -> None:
    Path("square.obj").write_text("v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n")


def main(first: int, last: int) -> None:
    write_square()
    count = 0
    for seed in range(first, last + 1):
        defines, lists = write_case(seed)
        for options in [defines, [*defines, "-O0"]]:
            t = None
            try:
                run("scenec", "main.scd", "-w", *options)
                for t, expected in zip(TIMES, lists):
                    compare_list(t, expected)
                    count += len(expected)
            except Difference as difference:
                sys.exit(f"seed {seed}, options {options}, t = {t}: {difference}")
    print(f"{count} leaves agree")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
