"""A reader of format version 1, which follows that version's page and shares no code with format/.

It stands for the readers that other people have written, so it must never learn anything newer.

    reader.py FILE          check every rule, and print the name and size of each section
    reader.py FILE FRAME    check, and print the leaves as in the .leaves files
"""

import math
import operator
import struct
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

Record = tuple[Any, ...]
Tables = dict[str, list[Record]]
Matrix = list[float]  # row by row

NONE = 0xFFFFFFFF
ANIMATED = 0x80000000
OPTIONAL, DEFLATED = 1, 2

# Each kind of section, in order, with its record's layout.
SECTIONS = [
    ("scene", "6I9d"), ("strings", "B"), ("nodes", "9I"), ("instances", "8I"), ("steps", "2I"),
    ("transformations", "2I4d"), ("materials", "5I"), ("constants", "d"), ("references", "I"),
    ("programs", "6I"), ("code", "B"), ("operands", "d"), ("expressions", "I"),
    ("meshes", "3d7f15I"), ("vectors", "3f"), ("uvs", "2f"), ("indices", "I"), ("faces", "I"),
    ("bounds", "6f2I"), ("textures", "3I4B"), ("texels", "4B"),
]
KINDS = ["group", "mesh", "cube", "sphere", "light", "camera"]
PARAMETERS = [0, 1, 0, 1, 7, 7]  # of each kind of node
STEP_NUMBERS = [3, 3, 1, 4, 12, 16]
TRANSFORMATION_NUMBERS = [0, 3, 3, 4, 1, 1, 1]


def clamp(a: float, low: float, high: float) -> float:
    return min(max(a, low), high)


def smoothstep(a: float, b: float, c: float) -> float:
    s = clamp((c - a) / (b - a), 0, 1)
    return s * s * (3 - 2 * s)


# The opcodes from 2 on: how many arguments each pops, and its result.
CONST, TIME = 0, 1
OPERATIONS: list[tuple[int, Callable[..., Any]]] = [
    (2, operator.add), (2, operator.sub), (2, operator.mul), (2, operator.truediv),
    (2, lambda a, b: a - b * math.floor(a / b)), (2, math.pow), (1, operator.neg),
    (1, math.sin), (1, math.cos), (1, math.tan), (1, math.asin), (1, math.acos), (1, math.atan),
    (2, math.atan2), (1, math.exp), (1, math.log), (1, math.sqrt), (1, math.fabs),
    (1, math.floor), (1, math.ceil), (1, lambda a: math.copysign(math.floor(abs(a) + 0.5), a)),
    (1, lambda a: (a > 0) - (a < 0)), (2, min), (2, max), (3, clamp),
    (3, lambda a, b, c: a * (1 - c) + b * c), (2, lambda a, b: b >= a), (3, smoothstep),
]


def require(holds: bool, rule: str) -> None:
    if not holds:
        sys.exit(f"refused: {rule}")


# ---- The container ----


def unpack(data: bytes) -> Tables:
    require(len(data) >= 24 and data[:8] == b"\x89SCENE\r\n", "magic")
    version, checksum, file_size, count = struct.unpack_from("<4I", data, 8)
    require(version == 1, "version")
    require(checksum == zlib.crc32(data[:12] + bytes(4) + data[16:]), "checksum")
    end = 24 + 24 * count
    require(file_size == len(data) and count <= 64 and end <= file_size, "size of the file")
    tables: Tables = {}
    for kind, flags, offset, stored, size, reserved in struct.iter_unpack("<6I", data[24:end]):
        require(offset % 8 == 0 and end <= offset <= file_size - stored, "place of a section")
        require(reserved == 0, "reserved field of a section")
        end = offset + stored
        if kind >= len(SECTIONS):
            require(flags & OPTIONAL != 0, "unknown section")
            continue
        name, layout = SECTIONS[kind]
        require(name not in tables, "repeated section")
        require(flags <= OPTIONAL | DEFLATED, "flags of a section")
        body = zlib.decompress(data[offset:end]) if flags & DEFLATED else data[offset:end]
        require(len(body) == size and size % struct.calcsize("<" + layout) == 0, f"size of {name}")
        tables[name] = list(struct.iter_unpack("<" + layout, body))
    return {name: tables.get(name, []) for name, _ in SECTIONS}


# ---- The records ----


def check_tiling(runs: Sequence[tuple[int, int]], total: int, what: str) -> None:
    end = 0
    for first, count in runs:
        require(first == end, f"tiling of {what}")
        end += count
    require(end == total, f"tiling of {what}")


def check_index(t: Tables, section: str, index: int, count: int = 1, or_none: bool = False) -> None:
    require((or_none and index == NONE) or index + count <= len(t[section]), f"index in {section}")


def check_tuple(t: Tables, value: int, count: int, or_none: bool = False) -> None:
    if not (or_none and value == NONE):
        check_index(t, "references" if value & ANIMATED else "constants", value & ~ANIMATED, count)


def check_scene(t: Tables) -> None:
    require(len(t["scene"]) == 1 and t["strings"][-1:] == [(0,)], "scene or strings")
    flags, title, source, _, width, height = t["scene"][0][:6]
    require(flags < 8, "flags of the scene")
    require(not flags & 2 or (1 <= width <= 32768 and 1 <= height <= 32768), "size of the picture")
    check_index(t, "strings", max(title, source))


def check_values(t: Tables) -> None:
    require(all(math.isfinite(value) for (value,) in t["constants"]), "constant")
    for (reference,) in t["references"]:
        section = "expressions" if reference & ANIMATED else "constants"
        check_index(t, section, reference & ~ANIMATED)
    operands = []
    for first_code, code_size, stack_size, first_operand, _, count in t["programs"]:
        code = [opcode for (opcode,) in t["code"][first_code : first_code + code_size]]
        height = 0
        for opcode in code:
            require(opcode < 2 + len(OPERATIONS), "opcode")
            height += 1 - (OPERATIONS[opcode - 2][0] if opcode > TIME else 0)
            require(1 <= height <= stack_size <= 2048, "stack")
        require(height == 1, "stack")
        operands.append((first_operand, code.count(CONST) * count))
    check_tiling([(p[0], p[1]) for p in t["programs"]], len(t["code"]), "code")
    check_tiling(operands, len(t["operands"]), "operands")
    check_tiling([(p[4], p[5]) for p in t["programs"]], len(t["expressions"]), "expressions")


def check_instances(t: Tables) -> None:
    for kind, numbers in t["steps"]:
        require(kind < len(STEP_NUMBERS), "kind of a step")
        check_tuple(t, numbers, STEP_NUMBERS[kind])
    for kind, reserved, *numbers in t["transformations"]:
        require(kind < len(TRANSFORMATION_NUMBERS), "kind of a transformation")
        require(all(map(math.isfinite, numbers)), "number of a transformation")
        require(not reserved and not any(numbers[TRANSFORMATION_NUMBERS[kind] :]), "unused field")
    for name, _, flags, _, _, _, color, lod in t["instances"]:
        require(flags <= 1, "flags of an instance")
        check_index(t, "strings", name)
        check_tuple(t, color, 3, or_none=True)
        check_tuple(t, lod, 1, or_none=True)
    check_tiling([(i[4], i[5]) for i in t["instances"]], len(t["steps"]), "steps")
    require([i[2:4] for i in t["instances"][-1:]] == [(1, len(t["nodes"]) - 1)], "root")


def check_nodes(t: Tables) -> None:
    depths: list[int] = []
    for kind, name, _, first, count, parameters, color, material, transformation in t["nodes"]:
        require(kind < len(KINDS), "kind of a node")
        check_index(t, "strings", name)
        check_tuple(t, parameters, PARAMETERS[kind], or_none=kind <= 2)
        check_tuple(t, color, 3, or_none=True)
        check_index(t, "materials", material, or_none=True)
        check_index(t, "transformations", transformation, or_none=True)
        require(PARAMETERS[kind] > 0 or parameters == NONE, "unused field")
        if KINDS[kind] == "group":
            require(color == material == NONE, "unused field")
        else:
            choices = {"mesh": len(t["meshes"]), "light": 4}.get(KINDS[kind], 1)
            require(count == 0 and first < choices, "first or count of a leaf")
        children = [instance[3] for instance in t["instances"][first : first + count]]
        require(all(child < len(depths) for child in children), "order of nodes")
        depths.append(1 + max((depths[child] for child in children), default=0))
    require(max(depths) <= 10000, "depth")
    groups = [(node[3], node[4]) for node in t["nodes"] if KINDS[node[0]] == "group"]
    check_tiling(groups, len(t["instances"]) - 1, "instances")


def check_meshes(t: Tables) -> None:
    runs: dict[str, list[tuple[int, int]]] = {"indices": [], "faces": [], "bounds": []}
    for mesh in t["meshes"]:
        vertices, positions, *attributes, uvs = mesh[10:17]
        first, triangles, lines, points, first_face, first_bound, bound_count, reserved = mesh[17:]
        require(max(vertices, triangles) <= 50_000_000, "size of a mesh")
        require(reserved == 0, "reserved field of a mesh")
        check_index(t, "vectors", positions, vertices)
        for attribute in attributes:
            check_index(t, "vectors", attribute, vertices, or_none=True)
        check_index(t, "uvs", uvs, vertices, or_none=True)
        count = 3 * triangles + 2 * lines + points
        require(all(i < vertices for (i,) in t["indices"][first : first + count]), "vertex")
        bounds = [bound[6:] for bound in t["bounds"][first_bound : first_bound + bound_count]]
        require(all(n > 0 or i < to <= bound_count for i, (to, n) in enumerate(bounds)), "skip")
        if bounds:
            check_tiling([(start, n) for start, n in bounds if n > 0], triangles, "triangles")
        runs["indices"].append((first, count))
        runs["faces"].append((first_face, triangles))
        runs["bounds"].append((first_bound, bound_count))
    for section, tiles in runs.items():
        check_tiling(tiles, len(t[section]), section)


def check_materials(t: Tables) -> None:
    for name, _, color, parameters, texture in t["materials"]:
        check_index(t, "strings", name)
        check_tuple(t, color, 3, or_none=True)
        check_tuple(t, parameters, 7)
        check_index(t, "textures", texture, or_none=True)
    require(all(1 <= side <= 16384 for x in t["textures"] for side in x[:2]), "size of a texture")
    check_tiling([(x[2], x[0] * x[1]) for x in t["textures"]], len(t["texels"]), "texels")


# ---- The leaves ----


def evaluate(t: Tables, frame: float) -> Iterator[float]:
    """The value of each expression, in order."""
    for first_code, code_size, _, first_operand, _, count in t["programs"]:
        for expression in range(count):
            stack: list[float] = []
            operand = first_operand + expression
            for (opcode,) in t["code"][first_code : first_code + code_size]:
                if opcode == CONST:
                    stack.append(t["operands"][operand][0])
                    operand += count
                elif opcode == TIME:
                    stack.append(frame)
                else:
                    pops, operation = OPERATIONS[opcode - 2]
                    stack[-pops:] = [float(operation(*stack[-pops:]))]
            yield stack[0]


def scaling(x: float, y: float, z: float) -> Matrix:
    return [x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1]


def translation(x: float, y: float, z: float) -> Matrix:
    return [1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, z, 0, 0, 0, 1]


def rotation(degrees: float, *axis: float) -> Matrix:
    x, y, z = (part / math.hypot(*axis) for part in axis)
    s, c = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    k = 1 - c
    return [
        k * x * x + c, k * x * y - s * z, k * x * z + s * y, 0,
        k * x * y + s * z, k * y * y + c, k * y * z - s * x, 0,
        k * x * z - s * y, k * y * z + s * x, k * z * z + c, 0,
        0, 0, 0, 1,
    ]


def product(a: Matrix, b: Matrix) -> Matrix:
    return [sum(a[4 * i + k] * b[4 * k + j] for k in range(4)) for i in range(4) for j in range(4)]


IDENTITY = scaling(1, 1, 1)
STEPS: list[Callable[..., Matrix]] = [
    translation, scaling, lambda angle: rotation(angle, 0, 0, 1), rotation,
    lambda *rows: [*rows, 0, 0, 0, 1], lambda *rows: [*rows],
]
TRANSFORMATIONS: list[Callable[..., Matrix]] = [
    lambda: IDENTITY, translation, scaling,
    lambda x, y, z, angle: rotation(angle, x, y, z) if x or y or z else IDENTITY,
    lambda angle: rotation(angle, 1, 0, 0), lambda angle: rotation(angle, 0, 1, 0),
    lambda angle: rotation(angle, 0, 0, 1),
]


def print_leaves(t: Tables, frame: float) -> None:
    """For scenes in which every value is finite and no shape reaches w <= 0, as the tests' are."""
    expressions = list(evaluate(t, frame))
    strings = bytes(byte for (byte,) in t["strings"])

    def number(reference: int) -> float:
        index = reference & ~ANIMATED
        return expressions[index] if reference & ANIMATED else float(t["constants"][index][0])

    def numbers(value: int, count: int) -> list[float]:
        places = range(value & ~ANIMATED, (value & ~ANIMATED) + count)
        return [number(t["references"][i][0] if value & ANIMATED else i) for i in places]

    def visit(
        instance: Record, path: list[str], matrix: Matrix, color: list[float], lod: int
    ) -> None:
        name, _, _, child, first_step, step_count, tint, own_lod = instance
        kind, _, _, first, count, _, paint, _, transformation = t["nodes"][child]
        path = [*path, strings[name : strings.index(0, name)].decode()]
        for step, value in reversed(t["steps"][first_step : first_step + step_count]):
            matrix = product(matrix, STEPS[step](*numbers(value, STEP_NUMBERS[step])))
        if transformation != NONE:
            form, _, *given = t["transformations"][transformation]
            matrix = product(matrix, TRANSFORMATIONS[form](*given[: TRANSFORMATION_NUMBERS[form]]))
        for value in tint, paint:
            color = color if value == NONE else numbers(value, 3)
        if own_lod != NONE:
            lod = min(lod, int(clamp(numbers(own_lod, 1)[0], 0, 3)))
        if KINDS[kind] == "mesh" and t["meshes"][first][13] != NONE:
            color = []  # its vertices have their own
        if lod > 0 and KINDS[kind] != "group":
            print("/".join(path), KINDS[kind], lod, *color, *matrix)
        elif lod > 0:
            for below in t["instances"][first : first + count]:
                visit(below, path, matrix, color, lod)

    visit(t["instances"][-1], [], IDENTITY, [1, 1, 1], 3)


def main(path: str, frame: str | None = None) -> None:
    tables = unpack(Path(path).read_bytes())
    for check in (check_scene, check_values, check_instances, check_nodes,
                  check_meshes, check_materials):
        check(tables)
    if frame is not None:
        print_leaves(tables, float(frame))
    else:
        for name, records in tables.items():
            print(name, len(records))


if __name__ == "__main__":
    main(*sys.argv[1:])
