"""Generates the benchmark's scenes in the working directory, from fixed seeds. Each function
returns the stem of its files' names."""

import itertools
import math
import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from fields import STUDIO, Field, Primitive, write_field
from meshes import ball, cube, polygon, torus, write

SIDE = 600  # pixels; a picture is 40 units across at z = 0
PIXEL = 40 / SIDE


# ---- Fields ----


def spacing(count: int) -> float:
    return 39 / math.sqrt(count)


def polygons(count: int, moving: bool = True, fan_out: int = 10) -> str:
    shapes = tuple(polygon(corners, 0.7 * spacing(count)) for corners in (4, 6, 10))
    name = f"polygons-{'moving' if moving else 'still'}-by-{fan_out}"
    return write_field(Field(name, count, shapes, lit=False, moving=moving, fan_out=fan_out))


def circles(count: int, primitive: Primitive | None, spread: float = 0) -> str:
    """With no primitive, they are the decagons of an OBJ file."""
    name, size = f"circles-{primitive}-{spread}", 0.7 * spacing(count)
    shapes = (polygon(10, size),)
    return write_field(
        Field(name, count, shapes, lit=False, primitive=primitive, size=size, spread=spread)
    )


def cubes(count: int, fan_out: int = 10) -> str:
    shapes = (cube(0.3 * spacing(count)),)
    return write_field(Field(f"cubes-by-{fan_out}", count, shapes, fan_out=fan_out))


def cs4451_cubes(count: int) -> str:
    size = 0.3 * spacing(count)
    still = Field("cs4451-cubes", count, (cube(size),), moving=False, primitive="cube", size=size)
    return write_field(still)


def spheres(count: int, pixels: int) -> str:
    name, size = f"spheres{pixels}", pixels * PIXEL
    return write_field(
        Field(name, count, (ball(size),), moving=False, primitive="sphere", size=size)
    )


@cache
def lone_mesh(triangles: int) -> str:
    mesh = torus(triangles)
    stem = Path(mesh).stem
    write(f"{stem}.scd", [STUDIO, f'(Include mesh "{mesh}")', "(G g (I mesh mesh))"])
    write(f"{stem}.field", ["1 0 0 1 1", f"{mesh} 1 1 1", "mesh 0 0 0 0 0 0 0"])
    return stem


def lone_model(model: str) -> str:
    write(f"{model}.scd", [f'(Include model "{model}")', "(Render model)"])
    return model


# ---- Fractals ----


def fractal(stem: str, levels: int, leaf: list[str], copies: list[str], placement: str) -> str:
    lines = [f'(Include g{levels} "{write(stem + ".obj", leaf)}")']
    for level in range(levels):
        members = (f"(I i{i} g{level + 1} {copy})" for i, copy in enumerate(copies))
        lines.append(f"(G g{level} {' '.join(members)})")
    write(f"{stem}.scd", [*lines, f"(G picture (I whole g0 {placement}))", "(Render picture)"])
    return stem


def sierpinski(levels: int) -> str:
    corners = ["-1 -1", "1 -1", "0 1"]
    leaf = [*(f"v {corner}" for corner in corners), "f 1 2 3"]
    copies = [f"(T {corner}) (S 0.5 0.5)" for corner in corners]
    return fractal(f"sierpinski-{levels}", levels, leaf, copies, "(S 20 20)")


def tree(levels: int) -> str:
    leaf = ["v -0.3 0", "v 0.3 0", "v 0 1", "f 1 2 3"]
    copies = [f"(S 0.7 0.7) (R {{{angle} + t}}) (T 0 1)" for angle in (30, -40)]
    return fractal(f"tree-{levels}", levels, leaf, copies, "(S 9 9) (T 0 -16)")


# ---- Expressions ----


def few_shapes() -> Iterator[str]:
    return itertools.cycle(["# + #*t", "#*sin(#*t + #)", "# + #*sin(#*t)*(t - #)"])


def different_shapes() -> Iterator[str]:
    """Six wrappings round t, never in the same order twice."""
    wrappings = ["(@ + #)", "(@*#)", "(# - @)", "(@ + t)", "(t*@)", "(@/#)", "sin(@)", "abs(@)"]
    orders = list(itertools.product(wrappings, repeat=6))
    random.Random(1).shuffle(orders)
    for order in orders:
        shape = "t"
        for wrapping in order:
            shape = wrapping.replace("@", shape)
        yield shape


@cache
def expressions(count: int, different: bool) -> str:
    """Writes STEM.txt, with one on each line, and STEM.scd, where each is a leaf's x."""
    stem = f"expressions-{'different' if different else 'few'}-{count}"
    uniform = random.Random(1).uniform
    texts = [
        shape.replace("#", "{:.5f}").format(*(uniform(0.1, 3) for _ in range(shape.count("#"))))
        for shape in itertools.islice(different_shapes() if different else few_shapes(), count)
    ]
    members = (f"(I i{i} dot (T {{{text}}} 0))" for i, text in enumerate(texts))
    write(f"{stem}.txt", texts)
    write(f"{stem}.scd", [f'(Include dot "{polygon(3, 1)}")', "(G g", *members, ")", "(Render g)"])
    return stem
