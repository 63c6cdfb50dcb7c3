"""Writes surfaces that move. peers/patch.c has the same formulas. None is symmetric, since the
compiler would then work out equal vertices only once."""

from functools import cache

from meshes import write

RADIUS = "sqrt((u - 0.713)*(u - 0.713) + (v + 1.291)*(v + 1.291))"

# Each one's name, what it is like, and its point.
FORMULAS = {
    "ripple": ("one sine", f"u {{sin(3*{RADIUS} - t/5) / (1 + {RADIUS})}} v"),
    "swell": (
        "three sines",
        "{u + 0.2*cos(0.913*u + 0.371*v - t/7)} {0.5*sin(1.237*u - 0.519*v - t/9)}"
        " {v + 0.2*cos(0.293*u + 1.171*v - t/11)}",
    ),
    "saddle": ("a polynomial", "u {(u*u - 0.713*v*v + 0.291*u + 0.137*v) * t / 900} v"),
}


@cache
def surface(formula: str, cells: int) -> str:
    """Returns the stem of its file's name."""
    stem = f"{formula}-{cells}"
    shape = f"(Patch s (u -5 5 {cells}) (v -5 5 {cells}) (p {FORMULAS[formula][1]}))"
    write(f"{stem}.scd", [shape, "(Render s)"])
    return stem
