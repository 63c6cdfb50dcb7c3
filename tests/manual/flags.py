"""flags.py PROGRAM PAGE: prints how a man page's OPTIONS differ from the program's own.

The names, and which take a value, come from the tables that the program gives getopt_long. The form
of a value comes from what the program says when it refuses one.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

NO_VALUE, REQUIRED, OPTIONAL = VALUES = "no value", "a value", "an optional value"


def run(*command: str, **environment: str) -> str:
    done = subprocess.run(command, env=os.environ | environment, text=True, check=False,
                          stdin=subprocess.DEVNULL, capture_output=True)
    return done.stdout + done.stderr


def real_options(program: str) -> dict[str, str]:
    table = run(program, LD_PRELOAD=f"{os.environ['BUILD']}/tests/print_options.so",
                ASAN_OPTIONS="verify_asan_link_order=0")
    return {name: VALUES[int(value)] for name, value in map(str.split, table.splitlines())}


def documented_options(page: str) -> Iterator[str]:
    """Each option that heads a paragraph, with its argument, as the page shows it."""
    section = Path(page).read_text().partition("\n.SH OPTIONS\n")[2].partition("\n.SH ")[0]
    tags = re.findall(r"^\.T[PQ].*\n(.*)", section, re.MULTILINE)
    shown = subprocess.check_output(["groff", "-man", "-Tascii", "-P-cbou", "-rLL=300n"], text=True,
                                    input="\n.br\n".join([".TH X 1\n.SH X", *tags, ""]))
    for line in shown.splitlines():
        if line.strip().startswith("-"):
            yield from re.split(r", (?=-)", " ".join(line.split()))


def shape(form: str) -> str:
    """X,Y[,W,H] and 'A,B or A,B,C,D' have one shape: only the punctuation and the choices count."""
    form = re.sub(r"^(.*)\[(.*)\]$", r"\1 or \1\2", form.strip("'"))
    return form if "|" in form else re.sub(r"^[a-z]+$|[A-Z]+", "X", re.sub(r"=.*", "=", form))


def real_shape(program: str, name: str) -> str:
    refusal = run(program, f"{name}=?" if name.startswith("--") else f"{name}?")
    said = re.search(r" takes (\S+\|\S+|[A-Z]\S*(?: or [A-Z]\S*)*)", refusal)
    return shape(said[1].rstrip(",;")) if said else "X"


def usage(program: str, option: str) -> tuple[str, str, str | None]:
    """An option's name, whether it is shown with a value, and what is wrong with that value."""
    parts = re.fullmatch(r"(--[a-z0-9-]+|-.)([^ =\[]*)(?:\[=(.+)\]|[ =](.+))?", option)
    if parts is None:
        return option, "", None
    name, joined, optional, required = parts.groups()
    if joined:  # as in -MD or -Wno-CODE, which the program must accept just as they are shown
        words = option.replace("CODE", "lod-range").split()
        accepted = run(program, *words, "--version") == run(program, "--version")
        needs_more = run(program, words[0]).endswith("needs a value\n")
        return name, REQUIRED, None if accepted and needs_more == (" " in option) else "is refused"
    if not (optional or required):
        return name, NO_VALUE, None
    real = real_shape(program, name)
    complaint = None if shape(optional or required) == real else f"takes {real}"
    return name, OPTIONAL if optional else REQUIRED, complaint


def shares_value(option: str, following: str) -> bool:
    """As -o does in "-o, --output file"."""
    return len(option) == 2 and following.startswith(f"--{option[1]}") and " " in following


def differences(program: str, page: str) -> Iterator[str]:
    real = real_options(program)
    options = list(documented_options(page))
    missing = set(real)
    for option, following in zip(options, [*options[1:], ""]):
        name, value, complaint = usage(program, option)
        missing.discard(name)
        if name not in real:
            yield f"{option} does not exist"
        elif value != real[name] and not shares_value(option, following):
            yield f"{option} takes {real[name]}"
        elif complaint:
            yield f"{option} {complaint}"
    # getopt_long knows -MD and -MF only as -M, but --help spells them out.
    joined = set(re.findall(r"(?<=[ ,])-[A-Z][\w-]+", run(program, "--help")))
    for name in sorted(missing | (joined - {option.split()[0] for option in options})):
        yield f"{name} is missing"


if __name__ == "__main__":
    sys.exit("\n".join(differences(*sys.argv[1:])) or None)
