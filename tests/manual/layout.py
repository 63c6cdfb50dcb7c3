"""Checks that the scenes shown in pages of the manual are as `scenec --format` would write them.

Usage: layout.py PAGE...

It prints what would change, as a patch, and fails if there is any.
"""

import difflib
import re
import subprocess
import sys
import textwrap
from pathlib import Path

EXAMPLE = re.compile(r"(?<=^```scd\n).*?(?=^```)|(?<=^```cs4451\n).*?(?=^```)", re.M | re.S)


def format_scene(text: str) -> str:
    command = ["scenec", "--format", "-"]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def format_example(example: re.Match[str]) -> str:
    """An example of a group's items is formatted inside one, which two comments hold open."""
    if not re.search(r"^\((I|For|If) ", example[0], re.M):
        return format_scene(example[0])
    lines = format_scene(f"(G example #\n{example[0]}#\n)").splitlines(keepends=True)
    return textwrap.dedent("".join(lines[1:-2]))


def changes(page: str) -> str:
    old = Path(page).read_text()
    new = EXAMPLE.sub(format_example, old)
    return "".join(difflib.unified_diff(old.splitlines(True), new.splitlines(True), page, page))


if __name__ == "__main__":
    sys.exit("".join(map(changes, sys.argv[1:])) or None)
