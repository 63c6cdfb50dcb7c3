"""Writes models into the working directory. Each function returns its file's name."""

import itertools
import json
import math
import struct
from array import array
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

Point = tuple[float, float, float]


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


def torus_surface(triangles: int) -> tuple[list[Point], Iterator[tuple[int, int, int]]]:
    """A rippled ring that fills the picture. Its vertices are counted from 1."""
    rows = next(n for n in range(math.isqrt(triangles), 0, -1) if triangles // 2 % n == 0)
    columns = triangles // 2 // rows

    def vertex(row: int, column: int) -> Point:
        a, b = math.tau * row / rows, math.tau * column / columns
        tube = 6 + 0.4 * math.sin(17 * a) * math.sin(9 * b)
        ring = 13 + tube * math.cos(b)
        return ring * math.cos(a), ring * math.sin(a), tube * math.sin(b)

    places = itertools.product(range(rows + 1), range(columns))
    return list(itertools.starmap(vertex, places)), grid_triangles(rows, columns)


@cache
def torus(triangles: int) -> str:
    """As OBJ, with six decimals as modelling tools write them."""
    points, corners = torus_surface(triangles)
    vertices = (f"v {x:.6f} {y:.6f} {z:.6f}" for x, y, z in points)
    faces = (f"f {a} {b} {c}" for a, b, c in corners)
    return write(f"torus-{triangles}.obj", itertools.chain(vertices, faces))


def as_stl(points: list[bytes], corners: "array[int]") -> bytes:
    records = (
        bytes(12) + points[a] + points[b] + points[c] + bytes(2)
        for a, b, c in zip(corners[0::3], corners[1::3], corners[2::3])
    )
    return bytes(80) + struct.pack("<I", len(corners) // 3) + b"".join(records)


def as_ply(points: list[bytes], corners: "array[int]") -> bytes:
    header = [
        "ply\nformat binary_little_endian 1.0",
        f"element vertex {len(points)}\nproperty float x\nproperty float y\nproperty float z",
        f"element face {len(corners) // 3}\nproperty list uchar int vertex_indices",
        "end_header\n",
    ]
    indices = corners.tobytes()
    faces = (b"\3" + indices[at : at + 12] for at in range(0, len(indices), 12))
    return "\n".join(header).encode() + b"".join(points) + b"".join(faces)


def as_glb(points: list[bytes], corners: "array[int]") -> bytes:
    positions, indices = b"".join(points), corners.tobytes()
    axes = [array("f", positions)[axis::3] for axis in range(3)]
    box = {"min": [min(axis) for axis in axes], "max": [max(axis) for axis in axes]}
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": len(points), **box},
            {"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": len(corners)},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": len(positions)},
            {"buffer": 0, "byteOffset": len(positions), "byteLength": len(indices)},
        ],
        "buffers": [{"byteLength": len(positions) + len(indices)}],
    }
    text = json.dumps(document).encode()
    chunks = {b"JSON": text + b" " * (-len(text) % 4), b"BIN\0": positions + indices}
    body = b"".join(struct.pack("<I4s", len(data), kind) + data for kind, data in chunks.items())
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


BINARY_FORMATS = {"STL": as_stl, "PLY": as_ply, "GLB": as_glb}


@cache
def binary_torus(triangles: int, kind: str) -> str:
    points, faces = torus_surface(triangles)
    corners = array("I", (corner - 1 for face in faces for corner in face))
    name = f"torus-{triangles}.{kind.lower()}"
    Path(name).write_bytes(BINARY_FORMATS[kind]([struct.pack("<3f", *p) for p in points], corners))
    return name
