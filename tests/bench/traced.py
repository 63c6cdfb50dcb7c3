"""Writes each scene that is ray-traced twice: as STEM.scd and, for POV-Ray, as STEM.pov. Each
function returns the stem."""

import itertools
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from meshes import numbers, torus, write

Vector = Sequence[float]
LAMPS = [(30, 40, 60), (-40, 10, 50)]
BOUNCES = 4


@dataclass(frozen=True)
class Material:
    name: str
    color: Vector
    diffuse: float
    specular: float = 0  # of its highlights and its reflection alike
    transparency: float = 0

    def scd(self) -> str:
        keys = f"(ka {self.diffuse}) (kd {self.diffuse}) (ks {self.specular}) (ksp 50)"
        glass = f"(kt {self.transparency}) (ktn 1.5)"
        return f"(Material {self.name} (color {numbers(self.color)}) {keys} {glass})"

    def pov(self) -> str:
        pigment = f"pigment {{ rgb {vector(self.color)} transmit {self.transparency} }}"
        matt = f"ambient {self.diffuse} diffuse {self.diffuse}"
        shine = f"phong {self.specular} phong_size 50 reflection {self.specular}"
        return (
            f"#declare {self.name.title()} = material {{ texture {{ {pigment} "
            f"finish {{ {matt} {shine} }} }} interior {{ ior 1.5 }} }}"
        )


def vector(values: Vector) -> str:
    return "<" + ", ".join(f"{value:.9g}" for value in values) + ">"


def spaced(values: Vector) -> str:
    return " ".join(f"{value:.9g}" for value in values)


def write_both(
    stem: str,
    materials: list[Material],
    scd: Iterable[str],
    pov: Iterable[str],
    lamps: Sequence[Vector] = LAMPS,
) -> str:
    """`scd` defines the group g. The eye is 80 from the origin, and sees 20 to each side there."""
    placed = " ".join(f"(I lamp{i} lamp (T {spaced(at)}))" for i, at in enumerate(lamps))
    studio = [
        "(Camera eye (l -0.25) (r 0.25) (b -0.25) (t 0.25) (n 1))",
        "(Light lamp (type point) (color 0.55 0.55 0.55))",
        "(Light sky (type ambient) (color 0.2 0.2 0.2))",
        f"(G studio (I eye eye (T 0 0 80)) (I sky sky) {placed} (I g g))",
        "(Render studio)",
    ]
    write(f"{stem}.scd", [*studio, *(material.scd() for material in materials), *scd])
    settings = f"assumed_gamma 1 ambient_light 0.2 max_trace_level {BOUNCES + 1}"
    studio = [
        "#version 3.7;",
        f"global_settings {{ {settings} }}",
        "camera { location 80*z direction -2*z right x up y }",
        *(f"light_source {{ {vector(at)} rgb 0.55 }}" for at in lamps),
    ]
    write(f"{stem}.pov", itertools.chain(studio, (material.pov() for material in materials), pov))
    return stem


def write_spheres(
    stem: str, spheres: list[tuple[Vector, float, Material]], lamps: Sequence[Vector] = LAMPS
) -> str:
    scd = (
        f"(I i{i} (Sphere (radius {radius}) (material {material.name})) (T {spaced(at)}))"
        for i, (at, radius, material) in enumerate(spheres)
    )
    pov = (
        f"sphere {{ {vector(at)}, {radius} material {{ {material.name.title()} }} }}"
        for at, radius, material in spheres
    )
    materials = list(dict.fromkeys(material for _, _, material in spheres))
    return write_both(stem, materials, ["(G g", *scd, ")"], pov, lamps)


@cache
def mirror_spheres(count: int) -> str:
    """A jittered lattice."""
    side = round(count ** (1 / 3))
    gap, uniform = 34 / side, random.Random(1).uniform
    colors = [(1, 0.4, 0.3), (0.3, 1, 0.4), (0.4, 0.5, 1)]
    mirrors = [Material(f"mirror{i}", color, 0.5, 0.6) for i, color in enumerate(colors)]
    cells = itertools.islice(itertools.product(range(side + 1), range(side), range(side)), count)
    places = [[gap * (i + 0.5 + uniform(-0.15, 0.15)) - 17 for i in cell] for cell in cells]
    spheres = [(at, round(0.35 * gap, 4), mirrors[i % 3]) for i, at in enumerate(places)]
    return write_spheres(f"mirrors-{count}", list(spheres))


@cache
def glass_room() -> str:
    """As in course scenes, the walls are huge spheres."""
    white, red = Material("white", (0.8, 0.8, 0.8), 0.9), Material("red", (0.8, 0.2, 0.2), 0.9)
    blue, chrome = Material("blue", (0.2, 0.3, 0.8), 0.9), Material("chrome", (1, 1, 1), 0.1, 0.8)
    glass = Material("glass", (1, 1, 1), 0, 0.1, 0.9)
    wall = 10_000
    spheres: list[tuple[Vector, float, Material]] = [
        ((-wall - 18, 0, 0), wall, red),
        ((wall + 18, 0, 0), wall, blue),
        ((0, -wall - 18, 0), wall, white),
        ((0, wall + 18, 0), wall, white),
        ((0, 0, -wall - 25), wall, white),
        ((0, 0, wall + 90), wall, white),
        ((7, -10, 8), 8, glass),
        ((-9, -13, 14), 5, glass),
        ((0, 5, 5), 6, glass),
        ((-8, -10, -12), 8, chrome),
    ]
    return write_spheres("glass-room", spheres, [(8, 15, 20), (-10, 12, 35)])


@cache
def shiny_mesh(triangles: int) -> str:
    obj = torus(triangles)
    lines = [line.split() for line in Path(obj).read_text("utf-8").splitlines()]
    vertices = ["<" + ",".join(line[1:]) + ">" for line in lines if line[0] == "v"]
    faces = [vector([int(i) - 1 for i in line[1:]]) for line in lines if line[0] == "f"]
    pov = [
        f"mesh2 {{ vertex_vectors {{ {len(vertices)},",
        ",\n".join(vertices),
        f"}} face_indices {{ {len(faces)},",
        ",\n".join(faces),
        "} material { Glaze } }",
    ]
    scd = [f'(Include mesh "{obj}" (material glaze))', "(G g (I mesh mesh))"]
    return write_both(f"shiny-{triangles}", [Material("glaze", (0.9, 0.6, 0.3), 0.7, 0.3)], scd, pov)


@cache
def nested_spheres(levels: int) -> str:
    """Sierpinski's gasket, leaning back, with a sphere for each of its 3^levels smallest parts."""
    corners = [(-0.866, -0.5, 0.3), (0.866, -0.5, 0.3), (0, 1, -0.6)]
    scd = ["(Sphere g0 (radius 0.9) (material clay))"]
    pov = ["#declare G0 = sphere { 0, 0.9 }"]
    for level in range(1, levels + 1):
        ours = (f"(I i{i} g{level - 1} (T {spaced(at)}) (S 0.5))" for i, at in enumerate(corners))
        theirs = (f"object {{ G{level - 1} translate {vector(at)} scale 0.5 }}" for at in corners)
        scd.append(f"(G g{level} {' '.join(ours)})")
        pov.append(f"#declare G{level} = union {{ {' '.join(theirs)} }}")
    scd.append(f"(G g (I whole g{levels} (S 21) (T 0 -5 0)))")
    pov.append(f"object {{ G{levels} scale 21 translate -5*y material {{ Clay }} }}")
    return write_both(f"nested-{levels}", [Material("clay", (0.9, 0.7, 0.5), 1)], scd, pov)
