"""Writes OBJ files into the working directory. Each function returns its file's name."""

import itertools
import math
from collections.abc import Iterable, Iterator
from functools import cache


def write(name: str, lines: Iterable[str]) -> str:
    with open(name, "w", encoding="utf-8") as file:
        file.writelines(line + "\n" for line in lines)
    return name


def numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.6g}" for value in values)


def polygon(corners: int, radius: float) -> str:
    turns = (math.tau * i / corners for i in range(corners))
    lines = [f"v {numbers([radius * math.cos(a), radius * math.sin(a), 0])}" for a in turns]
    return write(f"{corners}-gon-{radius:.4g}.obj", [*lines, f"f {numbers(range(1, corners + 1))}"])


def cube(half: float) -> str:
    lines = [f"v {numbers(corner)}" for corner in itertools.product([-half, half], repeat=3)]
    faces = {"-1 0 0": "1243", "1 0 0": "5786", "0 -1 0": "1562"}
    faces |= {"0 1 0": "3487", "0 0 -1": "1375", "0 0 1": "2684"}
    for normal, corners in faces.items():
        lines += [f"vn {normal}", "f " + " ".join(f"{corner}//-1" for corner in corners)]
    return write(f"cube-{half:.4g}.obj", lines)


def grid_triangles(rows: int, columns: int) -> Iterator[tuple[int, int, int]]:
    """Joins rows + 1 closed rings of vertices, two triangles to a cell."""
    for row, column in itertools.product(range(rows), range(columns)):
        left, right = row * columns + column + 1, row * columns + (column + 1) % columns + 1
        yield left, right, right + columns
        yield left, right + columns, left + columns


def ball(radius: float) -> str:
    """A sphere of 500 triangles, for a peer that has no true spheres."""
    rows, columns = 11, 25
    lines = []
    for row, column in itertools.product(range(rows + 1), range(columns)):
        a, b = math.pi * row / rows, math.tau * column / columns
        normal = (math.sin(a) * math.cos(b), math.cos(a), math.sin(a) * math.sin(b))
        lines += [f"v {numbers(radius * x for x in normal)}", f"vn {numbers(normal)}"]
    for corners in grid_triangles(rows, columns):
        rings = sorted((corner - 1) // columns for corner in corners)
        if 0 < rings[1] < rows:  # The others have two corners at a pole.
            lines.append("f " + " ".join(f"{corner}//{corner}" for corner in corners))
    return write(f"ball-{radius:.4g}.obj", lines)


@cache
def torus(triangles: int) -> str:
    """A rippled ring that fills the picture, with six decimals as modelling tools write them."""
    rows = next(n for n in range(math.isqrt(triangles), 0, -1) if triangles // 2 % n == 0)
    columns = triangles // 2 // rows

    def vertex(row: int, column: int) -> str:
        a, b = math.tau * row / rows, math.tau * column / columns
        tube = 6 + 0.4 * math.sin(17 * a) * math.sin(9 * b)
        ring = 13 + tube * math.cos(b)
        return f"v {ring * math.cos(a):.6f} {ring * math.sin(a):.6f} {tube * math.sin(b):.6f}"

    vertices = itertools.starmap(vertex, itertools.product(range(rows + 1), range(columns)))
    faces = (f"f {a} {b} {c}" for a, b, c in grid_triangles(rows, columns))
    return write(f"torus-{triangles}.obj", itertools.chain(vertices, faces))
