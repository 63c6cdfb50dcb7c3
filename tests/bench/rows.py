"""The benchmark's rows. Each gives its pieces of work at a scale, which is 1 or 10."""

import glob
import json
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import checks
import edits
import exports
import inputs
import loops
import meshes
import patches
import saves
import traced
from fields import Primitive
from measure import Contender, Rival, Run, Target, Work, require, run, run_timer, size_of

SCENES = Path(__file__).resolve().parents[2] / "scenes"
OSG = "OpenSceneGraph"
SAVED_FRAME = 5  # the one that `ours frame` keeps: BENCH_REPEATS in report.h
TRACE_THREADS = 2

Input = Callable[[], str]  # makes its files when it is called, and gives their stem


@cache
def compiled(stem: str, *options: str) -> str:
    output = Path(stem).name + "".join(options) + ".bin"
    run("scenec", f"{stem}.scd", "-o", output, *options)
    return output


@cache
def saved_by_osg(stem: str, extension: str) -> str:
    run("osg", "write", f"{stem}.field", stem + extension)
    return stem + extension


def ours(command: str, scene: Input, *arguments: str) -> Callable[[], Run]:
    return lambda: run_timer("ours", command, compiled(scene()), *arguments)


def osg(command: str, scene: Input, *arguments: str) -> Contender:
    return Contender(OSG, lambda: run_timer("osg", command, f"{scene()}.field", *arguments))


def osg_reading(scene: Input, extension: str) -> Contender:
    name = f"{OSG}, `{extension}`"
    return Contender(name, lambda: run_timer("osg", "open", saved_by_osg(scene(), extension)))


def compiling(scene: Input) -> Callable[[], Run]:
    return lambda: run("scenec", f"{scene()}.scd", "-o", "timed.bin")


def bare_egl() -> Run:
    return run("bare_egl", "bare.rgba")


def frame_against_osg(title: str, scene: Input, bound: float | None, share: float) -> Work:
    rival = Rival(
        osg("frame", scene, "peer.rgba"),
        Target("≥", bound),
        lambda _ours, _peer: checks.same_picture("ours.rgba", "peer.rgba", share),
    )
    return Work(f"Frame: {title}", ours("frame", scene, "ours.rgba"), [rival])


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
    yield Work(title, ours("frame", scene, "ours.rgba", "16"), [rival])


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
        rounds=5,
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
        rounds=5,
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
            rounds=5,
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
    yield Work(f"Compile {count:,} animated instances", compiling(scene), [rival])


def povray(stem: str, *options: str) -> Run:
    """The time is its own figure for parsing, without starting, bounding or rendering."""
    whole = run("povray", f"+I{stem}.pov", f"+K{SAVED_FRAME}", "-D", "+GSpovray.log", *options)
    times = re.findall(r"Parse Time:.*\((\S+) seconds\)", Path("povray.log").read_text("utf-8"))
    require(len(times) == 1, "POV-Ray gave no time for parsing")
    return replace(whole, values=[float(times[0])])


def looping(scale: int) -> Iterator[Work]:
    count = 100_000 * scale
    scene, long = partial(loops.looped, count), partial(loops.written_out, count)

    def check_written_out(_ours: Run, _peer: Run) -> None:
        checks.same_numbers(ours("open", scene)(), ours("open", long)())
        ours("frame", scene, "ours.rgba")()
        ours("frame", long, "peer.rgba")()
        checks.same_picture("ours.rgba", "peer.rgba", 0.99)

    def check_povray(_ours: Run, _peer: Run) -> None:
        size = f"+W{inputs.SIDE}", f"+H{inputs.SIDE}"
        povray(loops.for_povray(count), *size, "+FP", "+Opovray.ppm", "File_Gamma=1")
        made = re.findall(r"Finite Objects:\s+(\d+)", Path("povray.log").read_text("utf-8"))
        require(made == [str(count)], f"{count} instances against {made}")
        run("convert", "povray.ppm", "-flip", "peer.rgba")
        ours("frame", scene, "ours.rgba")()
        checks.same_picture("ours.rgba", "peer.rgba", 0.99)

    def parse() -> Run:
        return povray(loops.for_povray(count), "+W1", "+H1", "-F")

    written = Contender("the same scene written out", compiling(long))
    yield Work(
        f"Compile {count:,} animated instances from one `For`",
        compiling(scene),
        [
            Rival(written, Target("≥", 2), check_written_out),
            Rival(Contender("POV-Ray, parsing its `#for`", parse), Target("≥", 10), check_povray),
        ],
        rounds=5,
    )


def povray_picture(stem: str) -> Run:
    """Times the whole process, and gives its log."""
    size = f"+W{inputs.SIDE}", f"+H{inputs.SIDE}"
    options = "-D", "-A", f"+WT{TRACE_THREADS}", "+FP", "+Opovray.ppm", "File_Gamma=1"
    whole = run("povray", f"+I{stem}.pov", *size, *options, "+GSpovray.log")
    return replace(whole, output=Path("povray.log").read_text("utf-8"))


def povray_tracing(stem: str) -> Run:
    """Its own count of processor time for tracing, as if that were shared out perfectly."""
    whole = povray_picture(stem)
    times = re.findall(r"Trace Time:.*\n.* with (\S+) CPU-seconds", whole.output)
    require(len(times) == 1, "POV-Ray gave no time for tracing")
    return replace(whole, values=[float(times[0]) / TRACE_THREADS])


def like_povray(_ours: Run, _peer: Run) -> None:
    run("convert", "povray.ppm", "-flip", "-depth", "8", "peer.rgba")
    checks.same_picture("ours.rgba", "peer.rgba", 0.99)


def trace(
    scene: Input, picture: str = "ours.rgba", threads: int = TRACE_THREADS
) -> Callable[[], Run]:
    return ours("trace", scene, picture, str(threads))


def trace_against_povray(title: str, scene: Input) -> Work:
    peer = Contender("POV-Ray", lambda: povray_tracing(scene()))
    return Work(f"Trace {title}", trace(scene), [Rival(peer, Target("≥", 6), like_povray)])


def trace_from_source(title: str, scene: Input, bound: float | None) -> Work:
    def both_programs() -> Run:
        options = f"--size={inputs.SIDE}x{inputs.SIDE}", f"--threads={TRACE_THREADS}"
        first = compiling(scene)()
        second = run("sceneplay", "timed.bin", "--trace", *options, "-o", "ours.ppm")
        return replace(second, values=[first.elapsed + second.elapsed])

    def check(mine: Run, theirs: Run) -> None:
        run("convert", "ours.ppm", "-flip", "-depth", "8", "ours.rgba")
        like_povray(mine, theirs)

    rival = Rival(Contender("POV-Ray", lambda: povray_picture(scene())), Target("≥", bound), check)
    return Work(f"From source to a traced picture: {title}", both_programs, [rival])


def tracing(scale: int) -> Iterator[Work]:
    count, triangles, levels = 1000 * scale, 1_000_000 * scale, 10 if scale == 1 else 12
    mirrors, mesh = partial(traced.mirror_spheres, count), partial(traced.shiny_mesh, triangles)
    nested = partial(traced.nested_spheres, levels)
    yield trace_against_povray(f"{count:,} mirror spheres", mirrors)
    yield trace_against_povray(f"{triangles:,} triangles", mesh)
    yield trace_against_povray("a room with glass", traced.glass_room)
    yield trace_from_source(f"3^{levels} nested spheres", nested, 6)
    yield trace_from_source(f"{triangles:,} triangles", mesh, None)

    embree = Contender("Embree", lambda: run_timer("embree", meshes.torus(triangles)))
    rival = Rival(embree, Target("≥", 0.7), checks.same_hits)
    yield Work(f"A primary ray on {triangles:,} triangles", ours("rays", mesh), [rival])

    rival = Rival(
        Contender(f"3^{levels} leaves", trace(nested, "peer.rgba")),
        Target("≤", 1.5),
        lambda _ours, _peer: checks.same_outline("ours.rgba", "peer.rgba"),
    )
    deep = partial(traced.nested_spheres, levels + 9)
    yield Work(f"Trace 3^{levels + 9} nested spheres", trace(deep), [rival], rounds=5)

    rival = Rival(
        Contender("one thread", trace(mirrors, "peer.rgba", 1)),
        Target("≥", 1.8),
        lambda _ours, _peer: checks.same_bytes("ours.rgba", "peer.rgba"),
    )
    yield Work(f"Trace {count:,} mirror spheres on two threads", trace(mirrors), [rival], rounds=5)


def gif_work(name: str, kind: str, count: int, lead: float) -> Work:
    pattern = f"{name}-frame%04d.bmp"

    def export(output: str) -> Run:
        scene = compiled(str(SCENES / name))
        plain = "--no-boxes", "--samples=1", f"--size={inputs.SIDE}x{inputs.SIDE}"
        return run("sceneplay", scene, *plain, f"--frames=0:{count - 1}", "-o", output)

    @cache
    def pictures() -> list[str]:
        export(pattern)
        return sorted(glob.glob(f"{name}-frame*.bmp"))

    def convert() -> Run:
        return run("convert", "-delay", "1x30", "-loop", "0", *pictures(), "+dither", "convert.gif")

    def ffmpeg() -> Run:
        pictures()
        graph = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none:diff_mode=rectangle"
        return run("ffmpeg", "-y", "-framerate", "30", "-i", pattern, "-vf", graph, "ffmpeg.gif")

    def check(gif: str, _ours: Run, _peer: Run) -> None:
        checks.shows_frames("ours.gif", pattern, count)
        checks.shows_frames(gif, pattern, count)

    return Work(
        f"{count:,} {kind} frames to GIF, our rendering included",
        partial(export, "ours.gif"),
        [
            Rival(Contender("`convert`", convert), Target("≥", 10), partial(check, "convert.gif")),
            Rival(Contender("ffmpeg", ffmpeg), Target("≥", lead), partial(check, "ffmpeg.gif")),
        ],
    )


def gif(scale: int) -> Iterator[Work]:
    yield gif_work("pond", "flat", 100 * scale, 4)
    yield gif_work("robot", "lit", 100 * scale, 1.5)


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
    "trace": tracing,
    "obj": obj,
    "models": models,
    "compile": instances,
    "for": looping,
    "gif": gif,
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
