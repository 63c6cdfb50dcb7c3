"""The rows that are set against POV-Ray: compiling a loop, and tracing."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import checks
import inputs
import loops
import meshes
import traced
from contenders import SAVED_FRAME, Input, compiling, ours
from measure import Contender, Rival, Run, Target, Work, require, run, run_timer

TRACE_THREADS = 2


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
        rounds=11,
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
