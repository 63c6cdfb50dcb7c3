"""Writes a field of many leaves twice: as a scene for us, and as a list for OpenSceneGraph."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from meshes import numbers, write

Primitive = Literal["sphere", "cube", "circle", "decagon"]

PALETTE = ["1 0.3 0.2", "1 0.8 0.2", "0.3 0.9 0.4", "0.2 0.6 1", "0.8 0.4 1"]
GOLDEN_RATIO = (1 + math.sqrt(5)) / 2

# peers/osg.cpp sets up the same.
STUDIO = """(Camera eye (l -10) (r 10) (b -10) (t 10) (n 40) (f 120))
(Light sun (type directional) (color 0.8 0.8 0.8))
(Light sky (type ambient) (color 0.2 0.2 0.2))
(G studio (I eye eye (T 0 0 80)) (I sun sun) (I sky sky) (I field g))
(Render studio)"""
CS4451_STUDIO = """window studio
size 600 600
lookat 0 0 80 0 0 0
perspective 28.072487 40 120
all
ambientlight sky 0.2 0.2 0.2
pointlight sun 0.8 0.8 0.8
group far
translate 0 0 100000
sun
group all
identity
sky far g"""


@dataclass(frozen=True)
class Field:
    """Leaves scattered evenly over the picture, in nested groups of neighbours."""

    name: str
    count: int
    meshes: tuple[str, ...]
    lit: bool = True
    moving: bool = True
    primitive: Primitive | None = None  # what we use in place of the mesh
    size: float = 0  # from the primitive's centre to its surface
    fan_out: int = 10
    spread: float = 0  # each circle has a radius of its own, up to this share smaller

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


@dataclass(frozen=True)
class Leaf:
    """Its numbers are text, so that every file has the very same."""

    shape: int
    color: int
    position: str
    angle: str
    rate: str


class Scd:
    """Writes a field in SCD. Adding a node gives the text by which its group mentions it."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.lines = [STUDIO if field.lit else "(Render g)"]
        if field.spread == 0:
            self.lines += [self.define(f"s{i}", i, field.size) for i in range(len(field.meshes))]

    def define(self, name: str, shape: int, size: float) -> str:
        radius = f"{name} (radius {size:.9g})"
        return {
            "sphere": f"(Sphere {radius})",
            "circle": f"(Circle {radius})",
            "decagon": f"(Circle {radius} (sides 10))",
        }.get(self.field.primitive or "", f'(Include {name} "{self.field.meshes[shape]}")')

    def add_leaf(self, name: str, cell: Cell, leaf: Leaf) -> str:
        child = f"s{leaf.shape}"
        if self.field.spread > 0:
            shrinking = self.field.spread * (cell.first * GOLDEN_RATIO % 1)
            child = self.define("", leaf.shape, self.field.size * (1 - shrinking))
        turn = f"{{{leaf.angle} + {leaf.rate}*t}}" if self.field.moving else leaf.angle
        turn += f" {self.field.axis}" if self.field.lit else ""
        color = PALETTE[leaf.color]
        return f"(I {name} {child} (R {turn}) (T {leaf.position}) (color {color}))"

    def add_group(self, name: str, cell: Cell, members: list[str]) -> str:
        self.lines += [f"(G {cell.name}", *members, ")"]
        return f"(I {name} {cell.name})"


class Cs4451:
    """The same for the language that has cubes of its own, and no animation."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.lines = [CS4451_STUDIO]
        for i, color in enumerate(PALETTE):
            scale = numbers([2 * field.size] * 3)
            self.lines += [f"cube cube{i} {color}", f"group s{i}", f"scale {scale}", f"cube{i}"]

    def add_leaf(self, _name: str, cell: Cell, leaf: Leaf) -> str:
        turned = f"{cell.name}_turned"
        self.lines += [f"group {cell.name}", f"translate {leaf.position}", turned]
        self.lines += [
            f"group {turned}",
            f"rotate {self.field.axis} {leaf.angle}",
            f"s{leaf.color}",
        ]
        return cell.name

    def add_group(self, _name: str, cell: Cell, members: list[str]) -> str:
        self.lines += [f"group {cell.name}", "identity", " ".join(members)]
        return cell.name


class FieldWriter:
    """A .field file has a header, each pairing of a mesh and a colour, and the nodes in preorder:
    a name, a number of children and, for a leaf, its pairing, position, angle and rate of turn."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.random = random.Random(1)
        self.scene: Scd | Cs4451 = Cs4451(field) if field.primitive == "cube" else Scd(field)
        looks = [f"{mesh} {color}" for mesh in field.meshes for color in PALETTE]
        self.peer = [f"{int(field.lit)} {field.axis} {len(looks)}", *looks]

    def add_leaf(self, name: str, cell: Cell) -> str:
        field, uniform = self.field, self.random.uniform
        x, y = cell.x + cell.width * uniform(0.3, 0.7), cell.y + cell.height * uniform(0.3, 0.7)
        leaf = Leaf(
            shape=cell.first % len(field.meshes),
            color=self.random.randrange(len(PALETTE)),
            position=f"{x:.4f} {y:.4f} {uniform(-0.5, 0.5) if field.lit else 0:.4g}",
            angle=f"{uniform(0, 360):.2f}",
            rate=f"{uniform(1, 9):.3f}" if field.moving else "0",
        )
        look = leaf.shape * len(PALETTE) + leaf.color
        self.peer.append(f"{name} 0 {look} {leaf.position} {leaf.angle} {leaf.rate}")
        return self.scene.add_leaf(name, cell, leaf)

    def add_group(self, name: str, cell: Cell) -> str:
        parts = list(cell.split(self.field.fan_out))
        self.peer.append(f"{name} {len(parts)}")
        members = [
            (self.add_leaf if part.count == 1 else self.add_group)(f"i{i}", part)
            for i, part in enumerate(parts)
        ]
        return self.scene.add_group(name, cell, members)


@cache
def write_field(field: Field) -> str:
    """Writes STEM.scd, in either language, and STEM.field, and returns the stem."""
    stem = f"{field.name}-{field.count}"
    writer = FieldWriter(field)
    writer.add_group("g", Cell("g", 0, field.count, -19.5, -19.5, 39, 39))
    write(f"{stem}.scd", writer.scene.lines)
    write(f"{stem}.field", writer.peer)
    return stem
