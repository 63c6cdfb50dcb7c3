"""Generates the benchmark's inputs in the working directory, from fixed seeds, once a run."""

import itertools
import math
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

SIDE = 600  # pixels; a picture is 40 units across at z = 0
PIXEL = 40 / SIDE
PALETTE = ["1 0.3 0.2", "1 0.8 0.2", "0.3 0.9 0.4", "0.2 0.6 1", "0.8 0.4 1"]

# peers/osg.cpp sets up the same.
STUDIO = """(Camera eye (l -10) (r 10) (b -10) (t 10) (n 40) (f 120))
(Light sun (type directional) (color 0.8 0.8 0.8))
(Light sky (type ambient) (color 0.2 0.2 0.2))
(G studio (I eye eye (T 0 0 80)) (I sun sun) (I sky sky) (I field g))
(Render studio)"""


def write(name: str, lines: Iterable[str]) -> str:
    with open(name, "w", encoding="utf-8") as file:
        file.writelines(line + "\n" for line in lines)
    return name


def numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.6g}" for value in values)


# ---- Meshes ----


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


# ---- Fields: many leaves, written once for us and once for OpenSceneGraph ----


@dataclass(frozen=True)
class Field:
    """Leaves scattered evenly over the picture, in nested groups of neighbours."""

    name: str
    count: int
    meshes: tuple[str, ...]
    lit: bool = True
    moving: bool = True
    sphere_radius: float = 0  # if not 0, we use a true sphere in place of the mesh
    fan_out: int = 10

    @property
    def axis(self) -> str:
        return "1 2 3" if self.lit else "0 0 1"


@dataclass(frozen=True)
class Cell:
    name: str
    first: int
    count: int
    x: float
    y: float
    width: float
    height: float

    def split(self, fan_out: int) -> Iterator["Cell"]:
        parts = min(fan_out, self.count)
        ideal = math.sqrt(parts * self.width / self.height)
        divisors = (n for n in range(1, parts + 1) if parts % n == 0)
        columns = min(divisors, key=lambda n: abs(math.log(n / ideal)))
        width, height = self.width / columns, self.height / (parts // columns)
        for i in range(parts):
            first, end = self.count * i // parts, self.count * (i + 1) // parts
            x, y = self.x + i % columns * width, self.y + i // columns * height
            yield Cell(f"{self.name}{i}", self.first + first, end - first, x, y, width, height)


class FieldWriter:
    """A .field file has a header, each pairing of a mesh and a colour, and the nodes in preorder:
    a name, a number of children and, for a leaf, its pairing, position, angle and rate of turn."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.random = random.Random(1)
        self.scene = [STUDIO if field.lit else "(Render g)"]
        for i, mesh in enumerate(field.meshes):
            sphere = f"(Sphere s{i} (radius {field.sphere_radius:.6g}))"
            self.scene.append(sphere if field.sphere_radius else f'(Include s{i} "{mesh}")')
        looks = [f"{mesh} {color}" for mesh in field.meshes for color in PALETTE]
        self.peer = [f"{int(field.lit)} {field.axis} {len(looks)}", *looks]

    def add_leaf(self, name: str, cell: Cell) -> str:
        field, uniform = self.field, self.random.uniform
        shape, color = cell.first % len(field.meshes), self.random.randrange(len(PALETTE))
        x, y = cell.x + cell.width * uniform(0.3, 0.7), cell.y + cell.height * uniform(0.3, 0.7)
        position = f"{x:.4f} {y:.4f} {uniform(-0.5, 0.5) if field.lit else 0:.4g}"
        angle, rate = f"{uniform(0, 360):.2f}", f"{uniform(1, 9):.3f}" if field.moving else "0"
        self.peer.append(f"{name} 0 {shape * len(PALETTE) + color} {position} {angle} {rate}")
        turn = f"{{{angle} + {rate}*t}}" if field.moving else angle
        turn += f" {field.axis}" if field.lit else ""
        return f"(I {name} s{shape} (R {turn}) (T {position}) (color {PALETTE[color]}))"

    def add_group(self, name: str, cell: Cell) -> str:
        parts = list(cell.split(self.field.fan_out))
        self.peer.append(f"{name} {len(parts)}")
        members = [
            (self.add_leaf if part.count == 1 else self.add_group)(f"i{i}", part)
            for i, part in enumerate(parts)
        ]
        self.scene += [f"(G {cell.name}", *members, ")"]
        return f"(I {name} {cell.name})"


@cache
def write_field(field: Field) -> str:
    """Writes STEM.scd and STEM.field, and returns the stem."""
    stem = f"{field.name}-{field.count}"
    writer = FieldWriter(field)
    writer.add_group("g", Cell("g", 0, field.count, -19.5, -19.5, 39, 39))
    write(f"{stem}.scd", writer.scene)
    write(f"{stem}.field", writer.peer)
    return stem


def spacing(count: int) -> float:
    return 39 / math.sqrt(count)


def polygons(count: int, moving: bool = True, fan_out: int = 10) -> str:
    shapes = tuple(polygon(corners, 0.7 * spacing(count)) for corners in (4, 6, 10))
    name = f"polygons-{'moving' if moving else 'still'}-by-{fan_out}"
    return write_field(Field(name, count, shapes, lit=False, moving=moving, fan_out=fan_out))


def cubes(count: int) -> str:
    return write_field(Field("cubes", count, (cube(0.3 * spacing(count)),)))


def spheres(count: int, pixels: int) -> str:
    radius = pixels * PIXEL
    shapes = (ball(radius),)
    return write_field(Field(f"spheres{pixels}", count, shapes, moving=False, sphere_radius=radius))


@cache
def lone_mesh(triangles: int) -> str:
    mesh = torus(triangles)
    stem = Path(mesh).stem
    write(f"{stem}.scd", [STUDIO, f'(Include mesh "{mesh}")', "(G g (I mesh mesh))"])
    write(f"{stem}.field", ["1 0 0 1 1", f"{mesh} 1 1 1", "mesh 0 0 0 0 0 0 0"])
    return stem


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
