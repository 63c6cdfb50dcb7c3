"""The benchmark's rows. Each gives its pieces of work at a scale, which is 1 or 10."""

import json
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import checks
import edits
import exports
import inputs
import meshes
import patches
import povray
import saves
from contenders import OSG, Input, bare_egl, compiled, compiling, osg, osg_reading, ours
from fields import Primitive
from measure import Contender, Rival, Run, Target, Work, require, run, run_timer, size_of


def frame_against_osg(title: str, scene: Input, bound: float | None, share: float) -> Work:
    rival = Rival(
        osg("frame", scene, "peer.rgba"),
        Target("≥", bound),
        lambda _ours, _peer: checks.same_picture("ours.rgba", "peer.rgba", share),
    )
    return Work(f"Frame: {title}", ours("frame", scene, "ours.rgba"), [rival], rounds=9)


def polygons(scale: int) -> Iterator[Work]:
    count = 100_000 * scale
    scene = partial(inputs.polygons, count)
    yield frame_against_osg(f"{count:,} animated polygons", scene, 10, 0.99)
    rival = Rival(
        Contender("Cairo", lambda: run_timer("cairo", f"{scene()}.field", "peer.rgba")),
        Target("≥", 5),
        lambda *_: checks.same_picture("ours.rgba", "peer.rgba", 0.93),
    )
    title = f"Frame: {count:,} animated polygons, antialiased"
    yield Work(title, ours("frame", scene, "ours.rgba", "16"), [rival], rounds=9)


def circles(scale: int) -> Iterator[Work]:
    count = 100_000 * scale
    kinds: list[tuple[str, float, Primitive | None]] = [
        ("one radius", 0, None),
        ("all-different radii", 0.5, "decagon"),
    ]
    for title, spread, decagon in kinds:
        decagons = ours("frame", partial(inputs.circles, count, decagon, spread), "peer.rgba")
        rival = Rival(
            Contender("decagons", decagons),
            Target("≤", 1.5),
            lambda *_: checks.same_picture("ours.rgba", "peer.rgba", 0.9),
        )
        scene = partial(inputs.circles, count, "circle", spread)
        yield Work(
            f"Frame: {count:,} animated `Circle`s of {title}",
            ours("frame", scene, "ours.rgba"),
            [rival],
        )


def cubes(scale: int) -> Iterator[Work]:
    count = 10_000 * scale
    still, animated = partial(inputs.cs4451_cubes, count), partial(inputs.cubes, count)
    for kind, scene in ("still, CS4451", still), ("animated, OBJ", animated):
        yield frame_against_osg(f"{count:,} lit cubes ({kind})", scene, 2, 0.99)


def spheres(scale: int) -> Iterator[Work]:
    count = 2000 * scale
    for pixels, bound in (6, 3), (40, None):
        title = f"{count:,} lit spheres, radius {pixels} px"
        yield frame_against_osg(title, partial(inputs.spheres, count, pixels), bound, 0.95)


def fractals(scale: int) -> Iterator[Work]:
    levels = 19 + round(math.log(scale, 3))
    shallow = Contender("3^10 leaves", ours("frame", partial(inputs.sierpinski, 10), "peer.rgba"))
    clock = Contender("30 frames a second", lambda: Run([1 / 30]))
    yield Work(
        f"Frame: Sierpinski graph of 3^{levels} leaves",
        ours("frame", partial(inputs.sierpinski, levels), "ours.rgba"),
        [
            Rival(
                shallow, Target("≤", 2), lambda *_: checks.same_outline("ours.rgba", "peer.rgba")
            ),
            Rival(clock, Target("≤", 1)),
        ],
    )
    levels = 30 + round(math.log2(scale))
    yield Work(
        f"Frame: rotating, overlapping tree of 2^{levels} leaves",
        ours("frame", partial(inputs.tree, levels), "ours.rgba"),
        [Rival(clock, Target("≤", 1), lambda *_: checks.not_blank("ours.rgba"))],
    )


def expressions_work(count: int, different: bool) -> Work:
    scene = partial(inputs.expressions, count, different)

    def check(mine: Run, peer: Run) -> None:
        checks.same_numbers(mine, peer, tolerance=1e-9)
        plain = run_timer("ours", "expressions", compiled(scene(), "-O0"))
        require(mine.output == plain.output, "the results are not bit-identical to -O0's")

    muparser = Contender("muparser", lambda: run_timer("muparser", f"{scene()}.txt"))
    return Work(
        f"Evaluate {count:,} expressions in {'all-different' if different else 'three'} shapes",
        ours("expressions", scene),
        [Rival(muparser, Target("≥", None if different else 4), check)],
        rounds=9,
    )


def expressions(scale: int) -> Iterator[Work]:
    return (expressions_work(10_000 * scale, different) for different in (False, True))


def patch_work(formula: str, cells: int, encloses: bool) -> Work:
    native = Contender("its vertices in native C", lambda: run_timer("patch", formula, str(cells)))
    return Work(
        f"Evaluate a {cells} × {cells} `Patch` of {patches.FORMULAS[formula][0]}"
        + (", with its normals and BVH" if encloses else ""),
        ours("surface" if encloses else "patch", partial(patches.surface, formula, cells)),
        [Rival(native, Target("≤", None if encloses else 2), checks.same_numbers)],
        rounds=21,
    )


def patch(scale: int) -> Iterator[Work]:
    cells = round(100 * math.sqrt(scale))
    for formula in patches.FORMULAS:
        yield patch_work(formula, cells, encloses=False)
    yield patch_work("ripple", cells, encloses=True)


def wasm_work(title: str, scene: Input) -> Work:
    native = Contender("native", lambda: run_timer("evaluate", compiled(scene())))
    return Work(
        f"Evaluate a frame in WebAssembly: {title}",
        lambda: run_timer("node", "../evaluate.js", compiled(scene())),
        [Rival(native, Target("≤", 2), partial(checks.same_numbers, tolerance=1e-9))],
        rounds=11,
    )


def wasm(scale: int) -> Iterator[Work]:
    count, cells = 10_000 * scale, round(100 * math.sqrt(scale))
    yield wasm_work(f"{count:,} animated polygons", partial(inputs.polygons, count))
    yield wasm_work(f"{count:,} expressions", partial(inputs.expressions, count, False))
    yield wasm_work(f"a {cells} × {cells} `Patch`", partial(patches.surface, "ripple", cells))


def opening(scale: int) -> Iterator[Work]:
    count = 100_000 * scale
    for moving in False, True:
        scene = partial(inputs.polygons, count, moving)
        yield Work(
            f"Open, verify and evaluate {count:,} {'animated' if moving else 'still'} nodes",
            ours("open", scene),
            [Rival(osg_reading(scene, ".osgb"), Target("≥", 50), checks.same_numbers)],
            rounds=11,
        )
    yield Work(
        f"Open {count:,} animated nodes, and work out their boxes too",
        ours("enclose", scene),
        [Rival(osg_reading(scene, ".osgb"), Target("≥"), checks.same_numbers)],
        rounds=5,
    )


def picking_in_one_group(count: int) -> Work:
    many = partial(inputs.cubes, count, fan_out=count)
    few = partial(inputs.cubes, count // 100, fan_out=count // 100)

    def check(of_many: Run, of_few: Run) -> None:
        checks.same_hits(of_many, osg("pick", many).run())
        checks.same_hits(of_few, osg("pick", few).run())

    rival = Rival(Contender(f"{count // 100:,} children", ours("pick", few)), Target("≤", 4), check)
    return Work(f"Ray pick in one group of {count:,} children", ours("pick", many), [rival])


def picking(scale: int) -> Iterator[Work]:
    leaves, triangles = 100_000 * scale, 1_000_000 * scale
    for title, scene in [
        (f"among {leaves:,} leaves", partial(inputs.cubes, leaves)),
        (f"on {triangles:,} triangles", partial(inputs.lone_mesh, triangles)),
    ]:
        rival = Rival(osg("pick", scene), Target("≥", 5), checks.same_hits)
        yield Work(f"Ray pick {title}", ours("pick", scene), [rival])
    yield picking_in_one_group(leaves)


def same_triangles(_ours: Run, peer: Run) -> None:
    mine = json.loads(run("sceneplay", "timed.bin", "--info", "--json").output)["triangles"]
    theirs = re.findall(r"Faces:\s+(\d+)", peer.output)
    require([str(mine)] == theirs, f"{mine} triangles against {theirs}")


def obj(scale: int) -> Iterator[Work]:
    count = 1_000_000 * scale
    mesh = partial(meshes.torus, count)
    tinyobj = Contender("tinyobjloader", lambda: run_timer("tinyobj", mesh()))
    yield Work(
        f"Read an OBJ of {count:,} triangles",
        lambda: run_timer("ours", "read", mesh()),
        [Rival(tinyobj, Target("≥", 2), checks.same_numbers)],
        rounds=5,
    )

    assimp = Contender("`assimp info -r`", lambda: run("assimp", "info", mesh(), "-r"))
    yield Work(
        f"Compile an OBJ of {count:,} triangles",
        compiling(partial(inputs.lone_mesh, count)),
        [Rival(assimp, Target("≥", 1), same_triangles)],
        rounds=5,
    )


def models(scale: int) -> Iterator[Work]:
    count = 1_000_000 * scale

    def check(_ours: Run, peer: Run) -> None:
        checks.same_numbers(run("ours", "mesh", "timed.bin"), peer)

    def compile_afresh(model: str) -> Run:
        Path("timed.bin").unlink(missing_ok=True)
        return compiling(partial(inputs.lone_model, model))()

    def work(kind: str) -> Work:
        model = partial(meshes.binary_torus, count, kind)
        whole = Contender("`assimp info -r`", lambda: run("assimp", "info", model(), "-r"))
        assimp = Contender("assimp's `ReadFile`", lambda: run_timer("assimp_read", model()))
        return Work(
            f"Compile {count:,} triangles from {kind}",
            lambda: compile_afresh(model()),
            [Rival(whole, Target("≥", 1), same_triangles), Rival(assimp, Target("≥", 1), check)],
            rounds=9,
        )

    return map(work, meshes.BINARY_FORMATS)


def instances(scale: int) -> Iterator[Work]:
    count = 100_000 * scale
    scene = partial(inputs.polygons, count)

    def check(_ours: Run, peer: Run) -> None:
        checks.same_numbers(run_timer("ours", "open", "timed.bin"), peer)

    rival = Rival(osg_reading(scene, ".osgt"), Target("≥", 3), check)
    yield Work(f"Compile {count:,} animated instances", compiling(scene), [rival], rounds=15)


def start_work(title: str, scene: Input, bound: float) -> Work:
    def check(_ours: Run, _peer: Run) -> None:
        run("convert", "ours.bmp", "ours.rgba")
        checks.not_blank("ours.rgba")
        checks.not_blank("bare.rgba")

    return Work(
        f"Start to first exported frame: {title}",
        lambda: run("sceneplay", compiled(scene()), "-o", "ours.bmp"),
        [Rival(Contender("bare EGL program", bare_egl), Target("≤", bound), check)],
        rounds=21,
    )


def start(scale: int) -> Iterator[Work]:
    count = 100 * scale
    yield start_work(f"{count:,} polygons", partial(inputs.polygons, count), 0.25)
    yield start_work(f"{count:,} lit cubes", partial(inputs.cubes, count), 1.3)


def peak_of(contender: Callable[[], Run], floor: Callable[[], Run] | None = None) -> Run:
    result = contender()
    return replace(result, values=[result.peak - (floor().peak if floor else 0)])


def compiling_memory(title: str, scene: Input, extension: str) -> Work:
    source = Contender("the input's size", lambda: size_of(scene() + extension))
    peak = partial(peak_of, compiling(scene))
    return Work(
        f"Peak memory: compiling {title}", peak, [Rival(source, Target("≤", 5))], "bytes", 1
    )


def memory(scale: int) -> Iterator[Work]:
    count, triangles = 100_000 * scale, 1_000_000 * scale
    scene = partial(inputs.polygons, count)
    yield compiling_memory(f"{count:,} animated instances", scene, ".scd")
    yield compiling_memory(f"{triangles:,} triangles", partial(inputs.lone_mesh, triangles), ".obj")
    peer = Contender(OSG, partial(peak_of, osg("frame", scene, "peer.rgba").run, bare_egl))
    yield Work(
        f"Peak memory: playing {count:,} leaves",
        partial(peak_of, ours("frame", scene, "ours.rgba")),
        [
            Rival(
                peer,
                Target("≤", 0.5),
                lambda *_: checks.same_picture("ours.rgba", "peer.rgba", 0.99),
            )
        ],
        "bytes",
        rounds=1,
    )


def wide_group(scale: int) -> Iterator[Work]:
    count = 100_000 * scale
    scene = partial(inputs.polygons, count, fan_out=count)
    yield Work(f"One group of {count:,} children: compile", compiling(scene))
    yield Work(f"One group of {count:,} children: open", ours("open", scene))
    yield Work(f"One group of {count:,} children: frame", ours("frame", scene, "ours.rgba"))
    yield Work(
        f"One group of {count:,} children: open and pick",
        lambda: run("sceneplay", compiled(scene()), "--pick", "300,300"),
    )


Row = Callable[[int], Iterator[Work]]

ROWS: dict[str, Row] = {
    "polygons": polygons,
    "circles": circles,
    "cubes": cubes,
    "spheres": spheres,
    "fractals": fractals,
    "expressions": expressions,
    "patch": patch,
    "wasm": wasm,
    "open": opening,
    "pick": picking,
    "trace": povray.tracing,
    "obj": obj,
    "models": models,
    "compile": instances,
    "for": povray.looping,
    "gif": exports.gif,
    "png": exports.png,
    "mp4": exports.mp4,
    "start": start,
    "save": saves.samples,
    "lsp": edits.diagnostics,
    "memory": memory,
}
SCALING_ROWS: dict[str, Row] = {
    name: row for name, row in ROWS.items() if name not in ("save", "lsp")
} | {
    "svg": partial(exports.swarm, "svg"),
    "glb": partial(exports.swarm, "glb"),
    "group": wide_group,
}
