"""Compiles a model, and takes it out of the binary again with the format's independent readers."""

import importlib
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from types import SimpleNamespace

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "format"))
v1, v2 = (importlib.import_module(f"{version}.reader") for version in ("v1", "v2"))
NONE = v1.NONE
UNLIT, TINTED, BLENDED, MASKED, NEAREST = 1, 2, 4, 8, 16


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, timeout=120, **options).stdout


def write_png(name, *colors):
    """One row of colours, as ImageMagick spells them."""
    run("convert", *(f"xc:{color}" for color in colors), "-background", "none", "+append", f"PNG32:{name}")
    return Path(name).read_bytes()


class Compiled:
    """Its items are triangles, lines and points, whose corners are placed in the world."""

    def __init__(self, data):
        self.tables = (v1 if data[8] == 1 else v2).unpack(data)
        self.items = []
        self.visit(self.tables["instances"][-1], v1.IDENTITY)

    def numbers(self, start, count):
        return None if start == NONE else [x for (x,) in self.tables["constants"][start : start + count]]

    def material(self, number):
        if number == NONE:
            return None
        t = self.tables
        _, _, color, parameters, texture = t["materials"][number]
        extensions = t["material_extensions"]
        flags, *wrap, alpha, cutoff, reflectance = extensions[number] if extensions else (0, 0, 0, 1, 0, NONE)
        width, height, first = t["textures"][texture][:3] if texture != NONE else (0, 0, 0)
        return SimpleNamespace(
            color=self.numbers(color, 3), highlight=self.numbers(parameters, 7)[2:4], flags=flags, wrap=wrap,
            alpha=alpha, cutoff=cutoff, reflectance=self.numbers(reflectance, 1),
            texels=t["texels"][first : first + width * height])

    def visit(self, instance, matrix):
        t = self.tables
        _, _, _, child, first_step, step_count, _, _ = instance
        for step, value in reversed(t["steps"][first_step : first_step + step_count]):
            matrix = v1.product(matrix, v1.STEPS[step](*self.numbers(value, v1.STEP_NUMBERS[step])))
        kind, _, _, first, count, _, _, material, _ = t["nodes"][child]
        if v1.KINDS[kind] == "mesh":
            self.add_mesh(first, matrix, self.material(material))
        for below in t["instances"][first : first + count]:
            self.visit(below, matrix)

    def add_mesh(self, number, matrix, material):
        t = self.tables
        mesh = t["meshes"][number]
        positions, normals, colors, _, _, uvs, at, triangles, lines, points, first_face = mesh[11:22]
        alphas = v2.extension_of(t, number)[4]
        for i, size in enumerate([3] * triangles + [2] * lines + [1] * points):
            corners = [vertex for (vertex,) in t["indices"][at : at + size]]
            at += size

            def each(section, start):
                return None if start == NONE else [t[section][start + vertex] for vertex in corners]

            placed = [tuple(sum(matrix[row + k] * (p[k] + mesh[k]) for k in range(3)) + matrix[row + 3]
                            for row in (0, 4, 8)) for p in each("vectors", positions)]
            self.items.append(SimpleNamespace(
                corners=placed, normals=each("vectors", normals), colors=each("vectors", colors),
                uvs=each("uvs", uvs), alphas=each("alphas", alphas), material=material,
                face=t["faces"][first_face + i][0] >> 3 if size == 3 else None))

    @property
    def corners(self):
        return [item.corners for item in self.items]


def canonical(items):
    """Lists of corners, whatever their order and wherever each starts. Winding still counts."""
    rounded = [[tuple(round(x, 3) + 0 for x in corner) for corner in item] for item in items]
    return sorted(min(item[i:] + item[:i] for i in range(len(item))) for item in rounded)


def assimp_scene(name):
    """As assimp reads it: triangulated, and with the nodes' transforms applied."""
    run("assimp", "export", name, "assimp.json", "-fassjson", "-tri", "-ptv")
    return json.loads(Path("assimp.json").read_text())


def assimp_items(mesh, with_uvs=False):
    def corner(i):
        return mesh["vertices"][3 * i : 3 * i + 3] + (mesh["texturecoords"][0][2 * i : 2 * i + 2] if with_uvs else [])

    return [[corner(i) for i in face] for face in mesh["faces"]]


def flatten(value):
    return [x for item in value for x in flatten(item)] if isinstance(value, (list, tuple)) else [value]


class ReaderTest(unittest.TestCase):
    """Each test runs in an empty folder."""

    keys = ""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def scenec(self, name, *options, keys=None):
        """Gives the status and the diagnostics."""
        Path("scene.scd").write_text(f'(Include m "{name}" {self.keys if keys is None else keys}) (Render m)')
        done = subprocess.run(["scenec", "scene.scd", "-o", "scene.bin", "--diagnostics=json", *options],
                              capture_output=True, text=True, timeout=120)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]

    def compile(self, name, *options, warnings=(), keys=None):
        status, said = self.scenec(name, *options, keys=keys)
        self.assertEqual((status, [finding["code"] for finding in said]), (0, list(warnings)), said)
        self.said = said
        return Compiled(Path("scene.bin").read_bytes())

    def assert_refused(self, name, code, message, *options):
        status, said = self.scenec(name, *options)
        self.assertEqual((status, [finding["code"] for finding in said]), (1, [code]), said)
        self.assertIn(message, said[0]["message"])
        return said[0]

    def assert_near(self, actual, expected, tolerance=1e-5):
        a, b = flatten(actual), flatten(expected)
        self.assertTrue(len(a) == len(b) and all(abs(x - y) <= tolerance for x, y in zip(a, b)),
                        f"{actual} is not {expected}")

    def dependencies(self, name, *options):
        self.compile(name, "-MF", "rule", *options)
        return sorted(Path("rule").read_text().splitlines()[0].split()[1:])

    def row_of_pixels(self, name, count, lights="(I a (Light (type ambient) (color 1 1 1)))"):
        """Across a model that spans -1..1, seen from the front before a blue wall."""
        Path("wall.obj").write_text("v -9 -9 -5\nv 9 -9 -5\nv 0 9 -5\nf 1 2 3\n")
        Path("shot.scd").write_text(f"""
            (Include m "{name}" {self.keys}) (Include wall "wall.obj")
            (Camera eye (perspective 0) (l -1) (r 1) (b -1) (t 1))
            (G top (I eye eye (T 0 0 9)) (I wall wall (color 0 0 1)) (I m m) {lights}) (Render top)""")
        run("scenec", "shot.scd", "-o", "shot.bin")
        side = 16 * count
        picture = run("sceneplay", "shot.bin", "--no-boxes", "--size", f"{side}x{side}", "--frames", "0:0", "-o", "-")
        row = picture[-3 * side * side // 2 :]
        return [tuple(row[3 * x : 3 * x + 3]) for x in range(8, side, 16)]
