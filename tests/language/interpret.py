"""Expands a program at one moment, leaf by leaf, with no sharing and no folding."""

from __future__ import annotations

import colorsys
import math
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Iterator

from functions import CONSTANTS, FUNCTIONS
from program import Expression, File, For, Group, If, Instance, Item, Let, Shape

Vector = list[float]
Matrix = list[Vector]

LARGEST_VALUE = 1e6


class TooLarge(Exception):
    """The program is legal, but too large to compare quickly or precisely."""


@dataclass
class Scope:
    file: File
    prefix: str  # of the file's elements
    names: dict[str, float | Let]
    outer: Scope | None = None

    def within(self, names: dict[str, float | Let]) -> Scope:
        return Scope(self.file, self.prefix, names, self)

    def owner(self, name: str) -> tuple[Scope, str]:
        """The top level of the file that a name, perhaps qualified, lies in; and its last part."""
        first, _, rest = name.partition(".")
        if first not in self.file.imports:
            return top_level(self.file, self.prefix), name
        other = self.file.imports[first]
        return top_level(other, first + "."), rest or other.root

    def find(self, name: str) -> tuple[Scope, float | Let] | None:
        if "." in name:
            scope, name = self.owner(name)
            return scope.find(name)
        if name in self.names:
            return self, self.names[name]
        return self.outer.find(name) if self.outer else None


def top_level(file: File, prefix: str) -> Scope:
    return Scope(file, prefix, {let.name: let for let in file.lets})


def evaluate(expression: Expression, scope: Scope, t: float) -> float:
    if isinstance(expression, float):
        return expression
    name = expression if isinstance(expression, str) else expression.name
    operands = [] if isinstance(expression, str) else expression.operands
    values = (evaluate(operand, scope, t) for operand in operands)
    if found := scope.find(name):
        home, meaning = found
        if not isinstance(meaning, Let):
            return meaning
        return evaluate(meaning.value, home.within(dict(zip(meaning.parameters, values))), t)
    name = name.lower()
    if not operands:
        return t if name == "t" else CONSTANTS[name]
    if name == "if":
        return evaluate(operands[1 if next(values) else 2], scope, t)
    if name in ("&&", "||"):
        return float(all(values) if name == "&&" else any(values))
    result = float(FUNCTIONS[name](*values))
    if abs(result) > LARGEST_VALUE:
        raise TooLarge
    return result


def affine(axes: Matrix, origin: Vector) -> Matrix:
    return [list(row) for row in zip(*axes, origin)] + [[0, 0, 0, 1]]


def multiply(a: Matrix, b: Matrix) -> Matrix:
    columns = list(zip(*b))
    return [[p * w + q * x + r * y + s * z for w, x, y, z in columns] for p, q, r, s in a]


def unit(v: Vector) -> Vector:
    return [x / math.hypot(*v) for x in v]


def cross(a: Vector, b: Vector) -> Vector:
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


AXES: Matrix = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]


def rotated(v: Vector, axis: Vector, degrees: float) -> Vector:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    along = sum(a * b for a, b in zip(axis, v)) * (1 - cos)
    return [p * cos + q * sin + a * along for p, q, a in zip(v, cross(axis, v), axis)]


def transform(keyword: str, v: Vector) -> Matrix:
    if keyword == "T":
        return affine(AXES, [*v, 0][:3])
    if keyword == "S":
        x, y, z = v * 3 if len(v) == 1 else [*v, 1][:3]
        return affine([[x, 0, 0], [0, y, 0], [0, 0, z]], [0, 0, 0])
    if keyword == "R":
        return affine([rotated(axis, unit(v[1:] or AXES[2]), v[0]) for axis in AXES], [0, 0, 0])
    back = unit([eye - target for eye, target in zip(v[:3], v[3:6])])
    right = unit(cross(v[6:] or AXES[1], back))
    return affine([right, cross(back, right), back], v[:3])


@dataclass
class Node:
    """What a node of the expanded tree inherits. A leaf's fields are those of `--list --json`."""

    path: str
    matrix: Matrix = field(default_factory=lambda: affine(AXES, [0, 0, 0]))
    color: Vector = field(default_factory=lambda: [1, 1, 1])
    lod: int = 3
    opacity: float = 1
    file: str = ""
    line: int = 0
    element: str = ""
    kind: str = ""


def chosen(items: list[Item], scope: Scope, t: float, indices: str) -> Iterator[tuple[Instance, Scope, str]]:
    """The instances that a list makes, each with its scope and its loops' indices."""
    scope = scope.within({item.name: item for item in items if isinstance(item, Let)})
    for item in items:
        if isinstance(item, Instance):
            yield item, scope, indices
        elif isinstance(item, If):
            branch = item.items if evaluate(item.condition, scope, t) else item.otherwise
            yield from chosen(branch, scope, t, indices)
        elif isinstance(item, For):
            first, last, step = [*(int(evaluate(b, scope, t)) for b in item.bounds), 1][:3]
            for k in range(first, last + (1 if step > 0 else -1), step):
                inner = scope.within({item.counter: float(k)})
                yield from chosen(item.items, inner, t, f"{indices}[{k}]")


def apply_clauses(instance: Instance, scope: Scope, t: float, node: Node) -> float:
    """Changes what the node inherited, and returns the time within it."""
    inner_time = t
    transforms = []
    for keyword, operands in instance.clauses:
        if keyword == "#":
            digits = str(operands[0])
            digits = digits if len(digits) == 6 else "".join(2 * digit for digit in digits)
            node.color = [byte / 255 for byte in bytes.fromhex(digits)]
            continue
        v = [evaluate(operand, scope, t) for operand in operands]
        if keyword == "color":
            node.color = v
        elif keyword == "hsv":
            node.color = list(colorsys.hsv_to_rgb(v[0] % 1, v[1], v[2]))
        elif keyword == "lod":
            node.lod = min(node.lod, int(v[0]))
        elif keyword == "opacity":
            node.opacity *= min(max(v[0], 0), 1)
        elif keyword == "time":
            inner_time = v[0]
        else:
            transforms.append(transform(keyword, v))
    for matrix in reversed(transforms):
        node.matrix = multiply(node.matrix, matrix)
    return inner_time


def own_name(instance: Instance) -> str:
    child = instance.child
    if isinstance(child, str):
        return instance.id or child
    return instance.id or ("g" if isinstance(child, Group) else child.keyword.lower())


def expand(group: Group, scope: Scope, arguments: dict[str, float], t: float, parent: Node) -> Iterator[Node]:
    """Every node below a group, hidden or not. Only the leaves have a kind."""
    for name, default in group.defaults.items():
        scope = scope.within({name: arguments[name] if name in arguments else evaluate(default, scope, t)})
    repeats: Counter[str] = Counter()
    for instance, here, indices in chosen(group.items, scope, t, ""):
        step = own_name(instance) + indices
        repeats[step] += 1
        step += f"~{repeats[step]}" if repeats[step] > 1 else ""
        node = replace(parent, path=f"{parent.path}/{step}", file=here.file.name, line=instance.line)
        inner_time = apply_clauses(instance, here, t, node)
        given = {name: evaluate(value, here, t) for name, value in instance.arguments.items()}
        child, node.element = instance.child, own_name(instance)
        if isinstance(child, str):
            here, name = here.owner(child)
            child, node.element = here.file.definitions[name], here.prefix + name
        if isinstance(child, Shape):
            node.kind = "sphere" if child.keyword == "Sphere" else "mesh"
        yield node
        if isinstance(child, Group):
            yield from expand(child, here, given, inner_time, node)


def leaves(file: File, t: float, most_nodes: int) -> list[Node]:
    """The visible leaves, in tree order."""
    root = file.definitions[file.root]
    assert isinstance(root, Group)
    found = []
    for count, node in enumerate(expand(root, top_level(file, ""), {}, t, Node(file.root))):
        if count == most_nodes:
            raise TooLarge
        if node.kind and node.lod > 0:
            found.append(node)
    return found
