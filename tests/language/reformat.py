"""Formats seeded programs, with their white space scrambled, by the scenec on the PATH.

Usage: reformat.py FIRST_SEED LAST_SEED

It writes in the working directory, and stops at the first fault, leaving that program there.
"""

import json
import random
import re
import sys
from pathlib import Path
from typing import Any

from compare import TIMES, Difference, run, write_case, write_square

WIDTH = 100
TOKEN = re.compile(r'"[^"]*"|#.*|[\w.]+|[<>=!]=|&&|\|\||\S')
SPACES = [" ", "   ", "\t", "\n", "\n      "]
BREAKS = ["\n\n", "\n \n\n", " # a (remark\n", '\n# a "line}\n', "\n\n  ## apart\n\n"]


def scramble(text: str, chance: random.Random, share_of_breaks: float) -> str:
    """Puts other white space where there is some, and inside brackets."""

    def gap(_: re.Match[str]) -> str:
        return chance.choice(BREAKS if chance.random() < share_of_breaks else SPACES)

    return re.sub(r"\s+|(?<=[({])|(?=[)},])", gap, text)


def formatted(text: str) -> str:
    Path("main.scd").write_text(text)
    run("scenec", "--format", "main.scd")
    return Path("main.scd").read_text()


def leaves(options: list[str]) -> list[dict[str, Any]]:
    run("scenec", "main.scd", "-w", *options)
    lines = run("sceneplay", "main.bin", "--list", "--json", f"-t{TIMES[1]}").splitlines()
    return [json.loads(line) | {"line": None} for line in lines]


def expect(holds: bool, fault: str) -> None:
    if not holds:
        raise Difference(fault)


def check_layout(text: str) -> str:
    once = formatted(text)
    expect(TOKEN.findall(once) == TOKEN.findall(text), "the tokens or the comments differ")
    expect(formatted(once) == once, "formatting again changes it")
    expect(not re.search(r"\n\n\n|[ \t]\n|\t", once), "it has stray white space")
    return once


def check_seed(seed: int) -> None:
    options, _ = write_case(seed)
    chance = random.Random(seed)
    text = Path("main.scd").read_text()
    expected = leaves(options)
    for share_of_breaks in [0.01, 0.2]:
        check_layout(scramble(text, chance, share_of_breaks))
        expect(leaves(options) == expected, "the leaves differ")
    # But for blank lines and the breaks before items, a program has only one layout.
    unbroken = " ".join(text.split())
    respaced = re.sub(r"\s+(?=\(\s*(I|Let|For|If|Else)\b)", " ", scramble(unbroken, chance, 0))
    layout = check_layout(unbroken)
    expect(check_layout(re.sub(r"\n\s*\n", "\n", respaced)) == layout, "it has two layouts")
    # Only closing brackets, with nowhere else to go, may push a short line past the margin.
    for line in layout.splitlines():
        expect(len(line) <= WIDTH or " " not in line.strip(), f"this is too long:\n{line}")


def main(first: int, last: int) -> None:
    write_square()
    for seed in range(first, last + 1):
        try:
            check_seed(seed)
        except Difference as difference:
            sys.exit(f"seed {seed}: {difference}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
