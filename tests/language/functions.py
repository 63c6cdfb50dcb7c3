"""The built-in names and operators, as docs/scd.md and docs/format.md state them."""

import math
import operator
import struct
from typing import Callable, Sequence

MASK = 2**64 - 1


def scramble(x: int) -> int:
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9 & MASK
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB & MASK
    return x ^ (x >> 31)


def hash_of(seed: int, point: Sequence[float]) -> int:
    h = seed * 0x9E3779B97F4A7C15 & MASK
    for x in point:
        bits = int.from_bytes(struct.pack("<d", x), "little") if x else 0
        h = scramble(h + scramble(bits) & MASK)
    return h


def rand(*point: float) -> float:
    return (hash_of(len(point), point) >> 11) / 2**53


def noise(*point: float) -> float:
    n = len(point)
    total = 0.0
    for corner in range(1 << n):
        sides = [corner >> i & 1 for i in range(n)]
        h = hash_of(3 + n, [float(math.floor(x) + side) for x, side in zip(point, sides)])
        value, *gradient = [((h >> 16 * k & 0xFFFF) - 32767.5) / 32768 for k in range(n + 1)]
        weight, rise = 1.0, 0.0
        for x, side, slope in zip(point, sides, gradient):
            s = x - math.floor(x)
            fade = s * s * s * (s * (s * 6 - 15) + 10)
            weight *= fade if side else 1 - fade
            rise += slope * (s - side)
        total += weight * (value + (1 - abs(value)) * rise / n)
    return total


def curve(kind: str, x: float, keys: Sequence[float]) -> float:
    xs, vs = list(keys[::2]), list(keys[1::2])
    if x <= xs[0] or x >= xs[-1]:
        return vs[0] if x <= xs[0] else vs[-1]

    def slope(k: int) -> float:
        return (vs[k + 1] - vs[k - 1]) / (xs[k + 1] - xs[k - 1]) if 0 < k < len(xs) - 1 else 0

    i = max(k for k, key in enumerate(xs) if key <= x)
    width = xs[i + 1] - xs[i]
    s = (x - xs[i]) / width
    value = vs[i] + (vs[i + 1] - vs[i]) * (s if kind == "keys" else s * s * (3 - 2 * s))
    if kind == "spline":
        value += width * s * (1 - s) * ((1 - s) * slope(i) - s * slope(i + 1))
    return value


CONSTANTS = {"pi": math.pi, "tau": math.tau}

# `if`, `&&` and `||` are the interpreter's, since they leave an operand alone.
FUNCTIONS: dict[str, Callable[..., float]] = {
    "+": lambda a, b=0: float(a + b),
    "-": lambda a, b=None: float(-a if b is None else a - b),
    "*": operator.mul,
    " ": operator.mul,
    "/": operator.truediv,
    "%": lambda a, b: float(a - b * math.floor(a / b)),
    "^": math.pow,
    "!": operator.not_,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "sin": math.sin,
    "sqrt": math.sqrt,
    "abs": abs,
    "floor": math.floor,
    "min": min,
    "max": max,
    "fract": lambda a: float(a - math.floor(a)),
    "hypot": lambda a, b: abs(complex(a, b)),  # the C library's, which math.hypot is not
    "rand": rand,
    "noise": noise,
    "keys": lambda x, *keys: curve("keys", x, keys),
    "ease": lambda x, *keys: curve("ease", x, keys),
    "spline": lambda x, *keys: curve("spline", x, keys),
}
