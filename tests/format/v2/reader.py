"""A reader of format version 2, which follows that version's page and shares no code with format/.

It builds on the reader of version 1 and, like that one, must never learn anything newer.

    reader.py FILE          check every rule, and print the sections' sizes, the settings and the opcodes
    reader.py FILE FRAME    check, and print the leaves as in the .leaves files
    reader.py FILE FRAME -  check, and print each mesh leaf's path and its box in the world, unturned
"""

import importlib
import math
import operator
import struct
import sys
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
v1 = importlib.import_module("v1.reader")
require, NONE, ANIMATED = v1.require, v1.NONE, v1.ANIMATED

Tables = dict[str, list[tuple[Any, ...]]]
Key = tuple[float, float]

v1.SECTIONS += [
    ("opacities", "I"), ("settings", "I2i3I4d"), ("sources", "I"), ("node_sources", "I"),
    ("expression_sources", "I"), ("approximations", "I3f"), ("node_extensions", "2I"),
    ("material_extensions", "I2H2fI"), ("mesh_extensions", "5I"), ("welds", "I"), ("alphas", "f"),
    ("spellings", "B"),
]

# ---- rand and noise ----

WORD = 2**64


def scramble(x: int) -> int:
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % WORD
    x = (x ^ x >> 27) * 0x94D049BB133111EB % WORD
    return x ^ x >> 31


def hash_of(seed: int, *point: float) -> int:
    h = seed * 0x9E3779B97F4A7C15 % WORD
    for x in point:
        h = scramble((h + scramble(int.from_bytes(struct.pack("<d", x or 0.0), "little"))) % WORD)
    return h


def rand(*point: float) -> float:
    return (hash_of(len(point), *point) >> 11) / 2**53 if all(map(math.isfinite, point)) else math.nan


def noise(*point: float) -> float:
    n = len(point)
    cell = [float(math.floor(x)) for x in point]  # which raises unless x is finite
    within = [x - whole for x, whole in zip(point, cell)]
    fades = [s * s * s * (s * (s * 6 - 15) + 10) for s in within]
    total = 0.0
    for corner in range(2**n):
        sides = [corner >> i & 1 for i in range(n)]
        h = hash_of(3 + n, *(whole + side for whole, side in zip(cell, sides)))
        value, *slopes = (((h >> 16 * k & 0xFFFF) - 32767.5) / 32768 for k in range(4))
        weight, rise = 1.0, 0.0
        for side, fade, slope, s in zip(sides, fades, slopes, within):
            weight *= fade if side else 1 - fade
            rise += slope * (s - side)
        total += weight * (value + (1 - abs(value)) * rise / n)
    return total


# ---- Curves ----


def slope_at(keys: list[Key], i: int) -> float:
    if i in (0, len(keys) - 1):
        return 0
    return (keys[i + 1][1] - keys[i - 1][1]) / (keys[i + 1][0] - keys[i - 1][0])


def curve(opcode: int, x: float, *numbers: float) -> float:
    keys = list(zip(numbers[::2], numbers[1::2]))
    if any(a[0] >= b[0] for a, b in zip(keys, keys[1:])):
        return math.nan
    i = max((k for k, key in enumerate(keys) if key[0] <= x), default=0)
    if x <= keys[i][0] or i == len(keys) - 1:
        return keys[i][1]
    (x0, v), (x1, next_v) = keys[i : i + 2]
    s = (x - x0) / (x1 - x0)
    if opcode == KEYS:
        return v + (next_v - v) * s
    eased = v + (next_v - v) * (s * s * (3 - 2 * s))
    bend = (1 - s) * slope_at(keys, i) - s * slope_at(keys, i + 1)
    return eased + (x1 - x0) * s * (1 - s) * bend if opcode == SPLINE else eased


# ---- Bytecode ----


def truth(a: float) -> float:
    return a if math.isnan(a) else a != 0


CONST, TIME, LOAD, AND, OR, IF, KEYS, EASE, SPLINE = 0, 1, 30, 38, 39, 40, 49, 50, 51
OPERATIONS: dict[int, tuple[int, Callable[..., Any]]] = dict(enumerate(v1.OPERATIONS, 2)) | dict(enumerate([
    (2, operator.lt), (2, operator.le), (2, operator.gt), (2, operator.ge), (2, operator.eq),
    (2, operator.ne), (1, operator.not_),
    (2, lambda a, b: truth(b) if a else 0), (2, lambda a, b: 1 if a else truth(b)),
    (3, lambda a, b, c: b if a else c), (1, lambda a: a - math.floor(a)), (2, math.hypot),
    (1, rand), (2, rand), (3, rand), (1, noise), (2, noise), (3, noise),
], 31))


def instructions(t: Tables, program: tuple[int, ...]) -> Iterator[tuple[int, int]]:
    """Each opcode, and how many values it pops."""
    code = bytes(byte for (byte,) in t["code"][program[0] : program[0] + program[1]])
    while code:
        require(code[0] <= SPLINE, "opcode")
        if code[0] >= KEYS:
            count = int.from_bytes(code[1:3], "little")
            require(len(code) >= 3 and count >= 1, "count of keys")
            yield code[0], 2 * count + 1
        else:
            yield code[0], OPERATIONS[code[0]][0] if code[0] in OPERATIONS else 0
        code = code[3 if code[0] >= KEYS else 1 :]


def apply(opcode: int, arguments: list[float]) -> float:
    """Where C would give an infinity, this may give a NaN."""
    if any(map(math.isnan, arguments[:1] if opcode in (AND, OR, IF) else arguments)):
        return math.nan
    try:
        return float(curve(opcode, *arguments) if opcode >= KEYS else OPERATIONS[opcode][1](*arguments))
    except (ArithmeticError, ValueError):
        return math.nan


def evaluate(t: Tables, frame: float) -> list[float]:
    results: list[float] = []
    for program in t["programs"]:
        for expression in range(program[5]):
            stack: list[float] = []
            place = program[3] + expression
            for opcode, pops in instructions(t, program):
                if opcode in (CONST, LOAD):
                    (operand,) = t["operands"][place]
                    stack.append(results[int(operand)] if opcode == LOAD else operand)
                    place += program[5]
                elif opcode == TIME:
                    stack.append(frame)
                else:
                    stack[-pops:] = [apply(opcode, stack[-pops:])]
            results += stack
    return results


# ---- Checks ----


def unpack(data: bytes) -> Tables:
    """The container differs from that of version 1 only in its number."""
    require(len(data) >= 24 and data[8] == 2, "version")
    require(data[12:16] == struct.pack("<I", zlib.crc32(data[:12] + bytes(4) + data[16:])), "checksum")
    start = data[:8] + b"\1" + data[9:12]
    tables: Tables = v1.unpack(start + struct.pack("<I", zlib.crc32(start + bytes(4) + data[16:])) + data[16:])
    return tables


def check_instances(t: Tables) -> None:
    """A choice is otherwise as an instance with no flag."""
    choice = 2
    plain = [(*i[:2], 0 if i[2] == choice else i[2], *i[3:]) for i in t["instances"]]
    v1.check_instances(t | {"instances": plain})


def check_programs(t: Tables) -> None:
    v1.check_values(t | {"programs": [(0, 1, 1, 0, 0, len(t["expressions"]))], "code": [(TIME,)], "operands": []})
    operands = []
    for program in t["programs"]:
        _, _, stack_size, first_operand, first_expression, count = program
        height, end = 0, first_operand
        for opcode, pops in instructions(t, program):
            height += 1 - pops
            require(1 <= height <= stack_size <= 2048, "stack")
            for (operand,) in t["operands"][end : end + count] if opcode == LOAD else []:
                require(operand.is_integer() and 0 <= operand < first_expression, "load")
            end += count if opcode in (CONST, LOAD) else 0
        require(height == 1, "stack")
        operands.append((first_operand, end - first_operand))
    v1.check_tiling([(p[0], p[1]) for p in t["programs"]], len(t["code"]), "code")
    v1.check_tiling(operands, len(t["operands"]), "operands")
    v1.check_tiling([(p[4], p[5]) for p in t["programs"]], len(t["expressions"]), "expressions")


def check_additions(t: Tables) -> None:
    for section, owners in [("opacities", "instances"), ("node_sources", "nodes"),
                            ("expression_sources", "expressions"), ("settings", "scene"),
                            ("approximations", "meshes"), ("node_extensions", "nodes"),
                            ("material_extensions", "materials"), ("mesh_extensions", "meshes"),
                            ("spellings", "materials")]:
        require(len(t[section]) in (0, len(t[owners])), f"length of {section}")
    require(all(spelling <= 1 for (spelling,) in t["spellings"]), "spelling")
    for (opacity,) in t["opacities"]:
        v1.check_tuple(t, opacity, 1, or_none=True)
    for (name,) in t["sources"]:
        v1.check_index(t, "strings", name)
    for (source,) in t["node_sources"] + t["expression_sources"] if t["sources"] else []:
        v1.check_index(t, "sources", source)
    for flags, first, last, width, height, samples, *background, extent in t["settings"]:
        require(flags < 8, "flags of the settings")
        require(first <= last if flags & 1 else first == last == 0, "frames")
        require(all(1 <= side <= 32768 if flags & 2 else side == 0 for side in (width, height)), "size")
        require(1 <= samples <= 64 and all(0 <= part <= 1 for part in background), "samples or background")
        require(0 < extent < math.inf, "extent")


COMPOUND, PART, FACING = 1, 2, 4


def flags_of(t: Tables, node: int) -> int:
    return int(t["node_extensions"][node][0]) if t["node_extensions"] else 0


def extension_of(t: Tables, mesh: int) -> tuple[int, ...]:
    return t["mesh_extensions"][mesh] if t["mesh_extensions"] else (NONE,) * 5


def check_node_extensions(t: Tables) -> None:
    for (flags, offset), (kind, _, _, first, count, *_, own) in zip(t["node_extensions"], t["nodes"]):
        kinds = {0: v1.KINDS, COMPOUND: ["group"], COMPOUND | FACING: ["group"], PART: ["mesh", "sphere"]}
        require(v1.KINDS[kind] in kinds.get(flags, []), "flags of a node")
        require(flags != PART or own == NONE, "transformation of a part")
        require(offset == NONE or v1.KINDS[kind] == "light", "offset")
        v1.check_tuple(t, offset, 1, or_none=True)
        for i in range(first, first + count):
            _, _, mention, child, first_step, step_count, _, _ = t["instances"][i]
            require((flags_of(t, child) == PART) == bool(flags & COMPOUND), "place of a part")
            if flags & COMPOUND:
                require(not mention and t["opacities"][i : i + 1] in ([], [(NONE,)]), "instance of a part")
                require(all(step != 5 for step, _ in t["steps"][first_step : first_step + step_count]), "step of a part")
    require(flags_of(t, len(t["nodes"]) - 1) != PART, "place of a part")


def check_material_extensions(t: Tables) -> None:
    for flags, along_u, along_v, alpha, cutoff, reflectance in t["material_extensions"]:
        require(flags < 32 and max(along_u, along_v) < 3, "flags or wraps of a material")
        require(0 <= alpha <= 1 and 0 <= cutoff <= 1, "alpha or cutoff")
        v1.check_tuple(t, reflectance, 1, or_none=True)


def check_two_children(bounds: list[tuple[Any, ...]]) -> None:
    after = [i + 1 if count else first for i, (*_, first, count) in enumerate(bounds)]
    for i, end in enumerate(after):
        require(bounds[i][7] > 0 or (i + 1 < end and after[i + 1] < end == after[after[i + 1]]), "children of a bound")


def check_mesh_extensions(t: Tables) -> None:
    end = ANIMATED
    for (positions, normals, colors, welds, alphas), mesh in zip(t["mesh_extensions"], t["meshes"]):
        vertices, _, stored_normals, stored_colors, morph = mesh[10:15]
        for value in positions, normals, colors:
            if value != NONE:
                require(vertices > 0 and value >= end, "place of a mesh's tuple")
                v1.check_tuple(t, value, 3 * vertices)
                end = value + 3 * vertices
        require(positions == NONE or morph == NONE, "morph of a mesh that deforms")
        require(normals == NONE or stored_normals != NONE, "stored normals")
        require(colors == NONE or stored_colors != NONE, "stored colours")
        v1.check_index(t, "alphas", alphas, vertices, or_none=True)
        v1.check_index(t, "welds", welds, vertices, or_none=True)
        if welds != NONE:
            require(NONE not in (positions, stored_normals) and normals == NONE, "use of welds")
            own = [weld for (weld,) in t["welds"][welds : welds + vertices]]
            require(all(weld <= i and own[weld] == weld for i, weld in enumerate(own)), "weld")
        if positions != NONE:
            check_two_children(t["bounds"][mesh[22] : mesh[22] + mesh[23]])
    require(all(0 <= alpha <= 1 for (alpha,) in t["alphas"]), "alpha of a vertex")


def check_approximations(t: Tables) -> None:
    def attributes(index: int) -> list[bool]:
        mesh = t["meshes"][index]
        return [first == NONE for first in (mesh[12], mesh[13], mesh[16], extension_of(t, index)[4])]

    for index, (coarse, *error) in enumerate(t["approximations"]):
        if coarse != NONE:
            require(coarse < index and all(0 <= part < math.inf for part in error), "approximation")
            ours, theirs = t["meshes"][index], t["meshes"][coarse]
            require(sum(theirs[18:21]) < sum(ours[18:21]), "size of an approximation")
            require(attributes(coarse) == attributes(index) and ours[14] == theirs[14] == NONE, "attributes")


# ---- The leaves ----


def print_leaves(t: Tables, frame: float, boxes: bool) -> None:
    """For scenes in which all that shows is finite and no shape reaches w <= 0."""
    expressions = evaluate(t, frame)
    strings = bytes(byte for (byte,) in t["strings"])

    def text(name: int) -> str:
        return strings[name : strings.index(0, name)].decode()

    def numbers(value: int, count: int, otherwise: list[float]) -> list[float]:
        if value == NONE:
            return otherwise
        places = range(value & ~ANIMATED, (value & ~ANIMATED) + count)
        references = [t["references"][i][0] if value & ANIMATED else i for i in places]
        return [expressions[r & ~ANIMATED] if r & ANIMATED else t["constants"][r][0] for r in references]

    def file_of(node: int) -> str:
        known = t["sources"] and t["node_sources"]
        return text(t["sources"][t["node_sources"][node][0]][0] if known else t["scene"][0][2])

    def placed(index: int, matrix: list[float]) -> list[float]:
        _, _, _, child, first_step, step_count, _, _ = t["instances"][index]
        own = t["nodes"][child][8]
        for step, value in reversed(t["steps"][first_step : first_step + step_count]):
            matrix = v1.product(matrix, v1.STEPS[step](*numbers(value, v1.STEP_NUMBERS[step], [])))
        for form, _, *given in t["transformations"][own : own + 1]:
            matrix = v1.product(matrix, v1.TRANSFORMATIONS[form](*given[: v1.TRANSFORMATION_NUMBERS[form]]))
        return matrix

    def is_painted(node: int) -> bool:
        kind, _, _, first, count, *_ = t["nodes"][node]
        own = v1.KINDS[kind] == "mesh" and t["meshes"][first][13] != NONE
        return own or any(is_painted(part[3]) for part in t["instances"][first : first + count])

    def extremes(node: int, matrix: list[float]) -> Iterator[list[float]]:
        """Points that have the box of a shape that does not morph, under an affine matrix."""
        kind, _, _, first, count, parameters, *_ = t["nodes"][node]
        rows = [matrix[i : i + 4] for i in (0, 4, 8)]
        if v1.KINDS[kind] == "sphere":
            for radius in numbers(parameters, 1, []):
                yield from ([row[3] + side * math.hypot(*row[:3]) for row in rows] for side in (-radius, radius))
        elif v1.KINDS[kind] == "mesh":
            mesh = t["meshes"][first]
            stored = [x + o for vector in t["vectors"][mesh[11] : mesh[11] + mesh[10]] for x, o in zip(vector, mesh)]
            flat = numbers(extension_of(t, first)[0], 3 * mesh[10], stored)
            for point in zip(flat[::3], flat[1::3], flat[2::3]):
                yield [sum(map(operator.mul, row, (*point, 1))) for row in rows]
        for i in range(first, first + count):
            if numbers(t["instances"][i][7], 1, [3])[0] >= 1:
                yield from extremes(t["instances"][i][3], placed(i, matrix))

    def visit(index: int, holder: int, path: list[str], matrix: list[float], color: list[float],
              lod: int, opacity: float) -> None:
        name, line, _, child, _, _, tint, own_lod = t["instances"][index]
        kind, _, _, first, count, _, paint, _, _ = t["nodes"][child]
        lod = min(lod, int(v1.clamp(*numbers(own_lod, 1, [3]), 0, 3)))
        if lod == 0:
            return
        path, matrix = [*path, text(name)], placed(index, matrix)
        color = numbers(paint, 3, numbers(tint, 3, color))
        opacity *= v1.clamp(*numbers(t["opacities"][index][0] if t["opacities"] else NONE, 1, [1]), 0, 1)
        shown = "mesh" if flags_of(t, child) & COMPOUND else v1.KINDS[kind]
        if shown == "group":
            for below in range(first, first + count):
                visit(below, child, path, matrix, color, lod, opacity)
        elif not boxes:
            print("/".join(path), shown, f"{file_of(holder)}:{line}", lod, opacity,
                  *([] if is_painted(child) else color), *matrix)
        elif shown == "mesh":
            axes = list(zip(*extremes(child, matrix)))
            print("/".join(path), *map(min, axes), *map(max, axes))

    visit(len(t["instances"]) - 1, len(t["nodes"]) - 1, [], v1.IDENTITY, [1, 1, 1], 3, 1)


def main(path: str, frame: str | None = None, boxes: str | None = None) -> None:
    tables = unpack(Path(path).read_bytes())
    for check in (v1.check_scene, check_programs, check_instances, v1.check_nodes,
                  v1.check_meshes, v1.check_materials, check_additions, check_node_extensions,
                  check_material_extensions, check_mesh_extensions, check_approximations):
        check(tables)
    if frame is not None:
        print_leaves(tables, float(frame), boxes is not None)
        return
    for name, records in tables.items():
        print(name, len(records))
    for settings in tables["settings"]:
        print("set:", *settings)
    print("opcodes:", *sorted({opcode for p in tables["programs"] for opcode, _ in instructions(tables, p)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
