"""The rows for GIF, PNG, video, SVG and GLB."""

import glob
import os
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

import checks
import inputs
import release
from contenders import SCENES, compiled
from measure import Contender, Rival, Run, Target, Work, require, run, size_of

SIZE = "1280x720"
CORES_FOR_BOTH = 8  # the driver and x264 each keep several busy

# As player/export/write/video.c has them.
ENCODING = (
    "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+area -pix_fmt yuv420p "
    "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv "
    "-c:v libx264 -crf 18 -movflags +faststart"
).split()


def gif_work(name: str, kind: str, count: int, lead: float) -> Iterator[Work]:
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

    title = f"{count:,} {kind} frames to GIF, our rendering included"
    rival = Rival(Contender("ffmpeg", ffmpeg), Target("≥", lead), partial(check, "ffmpeg.gif"))
    yield Work(title, partial(export, "ours.gif"), [rival], rounds=11)
    rival = Rival(Contender("`convert`", convert), Target("≥", 10), partial(check, "convert.gif"))
    yield Work(title, partial(export, "ours.gif"), [rival])


def gif(scale: int) -> Iterator[Work]:
    yield from gif_work("pond", "flat", 100 * scale, 4)
    yield from gif_work("robot", "lit", 100 * scale, 1.5)


def png_work(name: str, kind: str, count: int, target: Target) -> Work:
    source = str(release.source() / "scenes" / f"{name}.scd")

    def export(folder: str, program: Callable[[str], str]) -> Run:
        if not Path(folder).exists():
            Path(folder).mkdir()
            run(program("scenec"), source, "-o", f"{folder}/scene.bin")
        options = "--size=1920x1080", "--samples=4", "--no-boxes", f"--frames=0:{count - 1}"
        return run(program("sceneplay"), f"{folder}/scene.bin", *options, "-o", f"{folder}/%d.png")

    def check(_ours: Run, _peer: Run) -> None:
        folders = f"{name}-ours", f"{name}-peer"
        last = [f"{folder}/{count - 1}.png" for folder in folders]
        measure = "-metric", "PSNR", "-compare", "-format", "%[distortion]", "info:"
        decibels = float(run("convert", *last, *measure).output)
        require(decibels == 0 or decibels >= 30, f"{last[0]} is not like {last[1]}")  # 0 if equal
        ours, theirs = (sum(p.stat().st_size for p in Path(f).glob("*.png")) for f in folders)
        require(ours <= 1.1 * theirs, f"our PNGs take {ours:,} bytes, against {theirs:,}")

    peer = Contender("1.0.0", partial(export, f"{name}-peer", release.program))
    title = f"{count:,} antialiased {kind} 1080p frames to PNG"
    return Work(title, partial(export, f"{name}-ours", str), [Rival(peer, target, check)])


def png(scale: int) -> Iterator[Work]:
    yield png_work("pond", "flat", 30 * scale, Target("≥", 2))
    yield png_work("robot", "lit", 30 * scale, Target())


def frame_sums(video: str) -> list[str]:
    listing = run("ffmpeg", "-i", video, "-f", "framemd5", "-").output
    return re.findall(r"\b[0-9a-f]{32}$", listing, re.MULTILINE)


def mp4(scale: int) -> Iterator[Work]:
    count = 300 * scale
    has_cores = len(os.sched_getaffinity(0)) >= CORES_FOR_BOTH

    def export(output: str) -> Run:
        if not Path("film.bin").exists():
            run("scenec", str(SCENES / "robot.scd"), "-o", "film.bin")
        options = f"--size={SIZE}", "--samples=1", f"--frames=0:{count - 1}"
        return run("sceneplay", "film.bin", *options, "-o", output)

    @cache
    def pixels() -> list[str]:
        export("film%03d.ppm")
        run("ffmpeg", "-y", "-i", "film%03d.ppm", "-f", "rawvideo", "-pix_fmt", "rgb0", "film.raw")
        for picture in Path().glob("film*.ppm"):
            picture.unlink()
        return f"-f rawvideo -pixel_format rgb0 -video_size {SIZE} -framerate 30 -i film.raw".split()

    def apart() -> Run:
        parts = export("/dev/null"), run("ffmpeg", "-y", *pixels(), *ENCODING, "apart.mp4")
        times = [part.elapsed for part in parts]
        return Run([max(times) if has_cores else sum(times)], elapsed=sum(times))

    def check(_ours: Run, _peer: Run) -> None:
        Path("film.raw").unlink()
        sums = frame_sums("ours.mp4")
        require(len(sums) == count and sums == frame_sums("apart.mp4"), "the videos differ")

    name = f"rendering and ffmpeg alone: {'the slower' if has_cores else 'their sum'}"
    rival = Rival(Contender(name, apart), Target("≤", 1.15), check)
    yield Work(f"{count:,} frames to MP4", partial(export, "ours.mp4"), [rival])


def export_swarm(extension: str, instances: int, frames: int) -> Run:
    stem = f"swarm{instances}"
    if not Path(f"{stem}.bin").exists():
        Path(f"{stem}.scd").write_text(
            f"(G swarm (For k 1 {instances} (I (Rect (size 0.5 0.2)) (R {{t (1 + 9rand(k))}})"
            " (T {36rand(k, 1) - 18 + sin(k + t/9)} {36rand(k, 2) - 18})))) (Render swarm)",
            "utf-8",
        )
        run("scenec", f"{stem}.scd", "-o", f"{stem}.bin")
    options = "--no-boxes", f"--frames=0:{frames - 1}"
    return run("sceneplay", f"{stem}.bin", *options, "-o", f"swarm.{extension}")


def size_of_swarm(extension: str, instances: int, frames: int) -> Run:
    peak = export_swarm(extension, instances, frames).peak
    return Run(size_of(f"swarm.{extension}").values, peak)


def swarm(extension: str, scale: int) -> Iterator[Work]:
    for instances, frames in (1000 * scale, 100), (1000, 100 * scale):
        title = f"{extension.upper()} of {instances:,} instances and {frames:,} frames"
        job = extension, instances, frames
        yield Work(f"{title}: time", partial(export_swarm, *job))
        yield Work(f"{title}: size", partial(size_of_swarm, *job), unit="bytes", rounds=1)
