"""Whether two contenders did the same work. Each check raises Failure if not."""

import itertools
import math
import re
from pathlib import Path

from inputs import SIDE
from measure import Run, require, run


def table_of(result: Run) -> list[list[float]]:
    return [[float(word) for word in line.split()] for line in result.output.splitlines()]


def same_numbers(ours: Run, peer: Run, tolerance: float = 1e-6, share: float = 1) -> None:
    """At least `share` of the lines agree, and the numbers are not mostly zeros."""
    mine, theirs = table_of(ours), table_of(peer)
    require(len(mine) == len(theirs), f"{len(mine)} results against {len(theirs)}")
    require(sum(any(line) for line in mine) > len(mine) / 4, "most results are empty")
    agreeing = sum(
        all(
            math.isclose(a, b, rel_tol=tolerance, abs_tol=tolerance)
            for a, b in zip(line, other, strict=True)
        )
        for line, other in zip(mine, theirs)
    )
    require(agreeing >= share * len(mine), f"only {agreeing} of {len(mine)} results agree")


def same_hits(ours: Run, peer: Run) -> None:
    """A ray that grazes an edge may go either way."""
    same_numbers(ours, peer, tolerance=1e-4, share=0.998)


def pixels_of(path: str) -> list[tuple[int, int, int]]:
    data = Path(path).read_bytes()
    return list(zip(data[0::4], data[1::4], data[2::4]))


def not_blank(path: str) -> None:
    require(sum(map(any, pixels_of(path))) > SIDE**2 / 50, f"{path} is nearly blank")


def same_picture(ours: str, peer: str, share: float) -> None:
    """At least `share` of the pixels are within an eighth of the range in every channel."""
    not_blank(ours)
    alike = sum(
        max(abs(a - b) for a, b in zip(mine, theirs)) <= 32
        for mine, theirs in zip(pixels_of(ours), pixels_of(peer), strict=True)
    )
    require(alike >= share * SIDE**2, f"only {alike / SIDE**2:.1%} of {ours} is like {peer}")


def same_bytes(ours: str, peer: str) -> None:
    not_blank(ours)
    require(Path(ours).read_bytes() == Path(peer).read_bytes(), f"{ours} differs from {peer}")


def same_outline(ours: str, peer: str) -> None:
    """Nine in ten of the 10-pixel blocks that either picture marks are marked by both."""

    def blocks(path: str) -> set[tuple[int, int]]:
        marked = itertools.compress(itertools.count(), map(any, pixels_of(path)))
        return {(i % SIDE // 10, i // SIDE // 10) for i in marked}

    not_blank(ours)
    mine, theirs = blocks(ours), blocks(peer)
    require(len(mine & theirs) >= 0.9 * len(mine | theirs), f"{ours} is not shaped like {peer}")


def shows_frames(gif: str, pattern: str, count: int) -> None:
    """The GIF decodes to `count` frames, within 35 dB of the pictures that the pattern names."""
    align = "settb=1,setpts=N,format=gbrp"
    graph = f"[0]{align}[a];[1]{align}[b];[a][b]psnr=stats_file=-:shortest=1"
    report = run("ffmpeg", "-i", gif, "-i", pattern, "-lavfi", graph, "-f", "null", "-").output
    errors = [float(error) for error in re.findall(r"mse_avg:(\S+)", report)]
    require(len(errors) == count, f"{gif} has {len(errors)} frames, not {count}")
    require(sum(errors) / count <= 255**2 / 10**3.5, f"{gif} is not within 35 dB of its frames")
