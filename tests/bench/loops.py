"""Writes one grid of turning triangles three times: as a For, written out, and for POV-Ray. Each
function returns the stem of its file's name."""

import math
from functools import cache

from meshes import numbers, polygon, write


def grid(count: int) -> tuple[int, float]:
    """The number of columns, and the distance between them."""
    columns = math.ceil(math.sqrt(count))
    return columns, round(39 / columns, 5)


def write_scd(stem: str, count: int, items: list[str]) -> str:
    shape = polygon(3, 0.7 * grid(count)[1])
    write(f"{stem}.scd", [f'(Include s "{shape}")', "(G g", *items, ")", "(Render g)"])
    return stem


@cache
def looped(count: int) -> str:
    columns, gap = grid(count)
    turn = f"(R {{mod(37k, 360) + (1 + 8k/{count})*t}})"
    move = f"(T {{{gap}*mod(k, {columns}) - 19.5}} {{{gap}*floor(k/{columns}) - 19.5}})"
    loop = f"(For k 0 {count - 1} (I p s {turn} {move} (color {{k/{count}}} 0.6 1)))"
    return write_scd(f"looped-{count}", count, [loop])


@cache
def written_out(count: int) -> str:
    """As a script would write it, with every constant worked out."""
    columns, gap = grid(count)

    def instance(k: int) -> str:
        turn = f"(R {{{37 * k % 360} + {1 + 8 * k / count:.6g}*t}})"
        move = f"(T {numbers([gap * (k % columns) - 19.5, gap * (k // columns) - 19.5])})"
        return f"(I p{k} s {turn} {move} (color {k / count:.6g} 0.6 1))"

    return write_scd(f"written-out-{count}", count, [instance(k) for k in range(count)])


@cache
def for_povray(count: int) -> str:
    """Unlit, with colours as written, and seen as a flat scene is. The clock stands for t."""
    columns, gap = grid(count)
    turns = (math.tau * i / 3 for i in range(3))
    corners = (f"<{0.7 * gap * math.cos(a):f}, {0.7 * gap * math.sin(a):f}, 0>" for a in turns)
    stem = f"povray-{count}"
    lines = [
        "#version 3.7;",
        "global_settings { assumed_gamma 1 }",
        "#default { finish { emission 1 ambient 0 diffuse 0 } }",
        "camera { orthographic location -z right 40*x up 40*y }",
        f"#declare S = mesh {{ triangle {{ {', '.join(corners)} }} }}",
        f"#for (K, 0, {count - 1})",
        f"object {{ S rotate <0, 0, mod(37*K, 360) + (1 + 8*K/{count})*clock>",
        f"translate <{gap}*mod(K, {columns}) - 19.5, {gap}*floor(K/{columns}) - 19.5, 0>",
        f"pigment {{ rgb <K/{count}, 0.6, 1> }} }}",
        "#end",
    ]
    write(f"{stem}.pov", lines)
    return stem
