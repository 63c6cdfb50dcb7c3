"""limits.py HEADER PAGE: prints how the page's tables differ from the header's limits.

A row ends with its limit's name, and its second cell starts with the value.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"


def real_limits(header: str) -> dict[str, float]:
    """As the C compiler works them out."""
    code = subprocess.check_output(["cc", "-E", "-dD", header], text=True)
    names = sorted(set(re.findall(r"\bLIMIT_\w+", code)))
    prints = "".join(f'printf("%.17g ", (double)({name}));' for name in names)
    with TemporaryDirectory() as folder:
        program = f"{folder}/limits"
        subprocess.run(["cc", "-include", "stdio.h", "-include", header, "-xc", "-", "-o", program],
                       input=f"int main(void) {{ {prints} }}", text=True, check=True)
        return dict(zip(names, map(float, subprocess.check_output(program).split())))


def leading_number(cell: str) -> float | None:
    if power := re.match(f"10([{SUPERSCRIPTS}]+)", cell):
        return float("1e" + power[1].translate(str.maketrans(SUPERSCRIPTS, "0123456789")))
    number = re.match(r"\d+(,\d+)*(\.\d+)?", cell)
    return float(number[0].replace(",", "")) if number else None


def differences(header: str, page: str) -> Iterator[str]:
    unlisted = real_limits(header)
    for row in re.findall(r"^\|(?! What \||---)(.*)\|$", Path(page).read_text(), re.MULTILINE):
        what, value, *_, name = (cell.strip(" `") for cell in row.split("|"))
        if name not in unlisted:
            yield f"surplus row: {what}"
        elif leading_number(value) != unlisted.pop(name):
            yield f"{name} is not {value}"
    for name in unlisted:
        yield f"{name} is missing"


if __name__ == "__main__":
    sys.exit("\n".join(differences(*sys.argv[1:])) or None)
