"""Writes the first inputs of the STL and PLY fuzzers into the working directory."""

from ply_file import CORNERS, ENCODINGS, XYZ, ply, saved
from stl_file import as_binary, as_text

POINTS = [(0, 0, 0), (2, 1, 0), (4, 0, 1), (2, 4, 0), (1, -1, 0)]
RGBA = "uchar red, uchar green, uchar blue, uchar alpha"

triangles = [[(x + i, y, z) for x, y, z in POINTS[:3]] for i in range(40)]
saved(as_binary(triangles, b"solid"), "many.stl")
saved(as_binary(triangles[:2]) + bytes(60), "padded.stl")
saved(as_text(triangles[:2]) + as_text([POINTS, POINTS[:2]]), "solids.stl")

bare = "vertex", XYZ, POINTS
rich = "vertex", f"{XYZ}, double nx, short ny, int nz, float s, float t, {RGBA}", [p + (0, 0, 1, 0, 1, 9, 8, 7, 6) for p in POINTS]
painted = "face", f"{CORNERS}, {RGBA}, list uchar float texcoord, int texnumber", [
    (corners, 1, 2, 3, 4, [0.5] * 2 * len(corners), len(corners) % 3) for corners in ([0, 1, 2], [0, 1], [0, 1, 2, 3], range(5))]
strips = "tristrips", "list int int vertex_indices", [[[0, 1, 2, 3, -1, 2, 3, 4]]]
edges = "edge", f"int vertex1, ushort vertex2, {RGBA}", [(0, 1, 1, 2, 3, 4)]
for encoding in ENCODINGS:
    for name, elements in {"cloud": [rich], "painted": [painted, bare, edges], "all": [rich, painted, strips, edges]}.items():
        saved(ply(*elements, encoding=encoding, comments=["TextureFile a.bmp", "TextureFile b\\a.bmp"]), f"{name}-{encoding}.ply")
