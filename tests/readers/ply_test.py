"""PLY, against arithmetic and against assimp's reading."""

import math
import os
import random
import unittest
from pathlib import Path

from compiled import BLENDED, ReaderTest, assimp_scene, write_png
from ply_file import CODES, CORNERS, ENCODINGS, XYZ, faces, ply, saved

POINTS = [(0, 0, 0), (1, 0, 0), (1, 2, 0), (0, 2, 3)]
VERTICES = "vertex", XYZ, POINTS
TWO_FACES = faces([0, 1, 2], [0, 2, 3])
TRIANGLES = [POINTS[:3], [POINTS[0], *POINTS[2:]]]
RGB = "uchar red, uchar green, uchar blue"


def area(triangles):
    return sum((b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]) for a, b, c in triangles) / 2


class Geometry(ReaderTest):
    def test_random_models_are_what_assimp_reads(self):
        for seed, encoding in enumerate([*ENCODINGS] * 3):
            r = random.Random(seed)
            columns = [(f"{r.choice(['float', 'double'])} {name}", lambda: r.randrange(-99, 99) / 8) for name in "xyzst"]
            columns += [(f"uchar {name}", lambda: r.randrange(1, 256)) for name in ("red", "green", "blue", "alpha")]
            columns += [("short quality", lambda: r.randrange(-99, 99)), ("float nx", lambda: 0.6),
                        ("float ny", lambda: 0), ("float nz", lambda: r.choice([-0.8, 0.8]))]
            r.shuffle(columns)
            vertices = "vertex", ",".join(name for name, _ in columns), [[make() for _, make in columns] for _ in range(40)]
            corners = faces(*(r.sample(range(40), 3) for _ in range(60)))
            model = self.compile(saved(ply(vertices, corners, encoding=encoding), "m.ply"))
            (mesh,) = assimp_scene("m.ply")["meshes"]
            lists = (mesh["vertices"], 3), (mesh["normals"], 3), (mesh["texturecoords"][0], 2), (mesh["colors"][0], 4)
            theirs = [[[items[width * i : width * (i + 1)] for items, width in lists] for i in face] for face in mesh["faces"]]
            ours = [list(zip(item.corners, item.normals, item.uvs, item.colors, item.alphas))
                    for item in sorted(model.items, key=lambda item: item.face)]
            self.assert_near(ours, theirs)

    def test_every_type_in_every_encoding(self):
        for encoding in ENCODINGS:
            for kind, code in CODES.items():
                extreme = {"B": 255, "H": 65535, "I": 2**32 - 256, "Q": 2**63}.get(code, -100)
                points = [(0, 0, 0), (1, 0, 0), (0, 1, extreme)]
                data = ply(("vertex", XYZ.replace("float", kind), points),
                           ("face", f"list {kind} {kind} vertex_index", [[[2, 0, 1]]]), encoding=encoding)
                self.assertEqual(self.compile(saved(data)).corners, [[points[2], *points[:2]]], (encoding, kind))

    def test_other_elements_and_properties_in_any_order(self):
        elements = [
            ("camera", "float x, list int double lens", [(7, [1, 2]), (8, [])]),
            ("face", f"int flags, {CORNERS}, list uchar short neighbours", [(9, [0, 1, 2], [1]), (9, [0, 2, 3], [])]),
            ("material", RGB, []),
            ("vertex", "double z, list uchar int x, float Y, uchar label, int x", [(z, [5], y, 1, x) for x, y, z in POINTS]),
            ("range_grid", CORNERS, [[[99]]]),
        ]
        for encoding in ENCODINGS:
            self.assertEqual(self.compile(saved(ply(*elements, encoding=encoding))).corners, TRIANGLES)

    def test_any_line_ends_before_a_body_that_starts_with_one(self):
        vertices = "vertex", f"uchar label, {XYZ}", [(10, *point) for point in POINTS]
        for encoding in ENCODINGS:
            for newline in "\n", "\r\n", "\r", " \r\n":
                for after in b"", b"\r\n", bytes(100):
                    data = ply(vertices, TWO_FACES, encoding=encoding, newline=newline, comments=["no end_header yet"])
                    self.assertEqual(self.compile(saved(data + after)).corners, TRIANGLES, (encoding, newline))

    def test_text_as_exporters_and_editors_leave_it(self):
        clean = ply(VERTICES, TWO_FACES)
        for data in [b"\xEF\xBB\xBF" + clean, clean.upper(), clean.rstrip(), clean.replace(b"\n", b" \n\n\t"),
                     clean.replace(b"1.0\n", b"1.0\nMade by \xE9\nobj_info 1\n"), clean + b"\x1A",
                     clean.replace(b"float z\n", b"float z\nproperty " + CORNERS.encode() + b"\n"),
                     clean.replace(b"end_header", b"element nothing 4000000000\nend_header")]:
            self.assertEqual(self.compile(saved(data)).corners, TRIANGLES, data)

    def test_polygons_are_filled_by_the_odd_even_rule(self):
        comb = [(x, 3 - x % 2 * 2) for x in range(20, -1, -1)] + [(0, 0), (20, 0)]
        for outline, expected in (comb, 40), ([(0, 0), (2, 1), (4, 0), (2, 4)], 6), ([(0, 0), (3, 0), (3, 1), (0, 1)], 3):
            data = ply(("vertex", "float x, float y", outline), faces(range(len(outline))))
            triangles = self.compile(saved(data)).corners
            self.assertEqual((area(triangles), sum(abs(area([t])) for t in triangles)), (expected, expected))

    def test_a_crossing_blends_its_corners(self):
        bow = [(0, 0, 0, 0, 0), (2, 2, 255, 0, 0), (2, 0, 0, 255, 0), (0, 2, 0, 0, 255)]
        items = self.compile(saved(ply(("vertex", f"float x, float y, {RGB}", bow), faces(range(4))))).items
        self.assert_near([item.colors[item.corners.index((1, 1, 0))] for item in items], [0.25] * 6)

    def test_strips_edges_and_short_faces(self):
        data = ply(VERTICES, faces([3], [], [1, 3]), ("tristrips", "list int int vertex_indices", [[[0, 1, 3, 2, 2, -1, 0, 2, 3]]]),
                   ("edge", "int vertex1, int vertex2", [(2, 0)]))
        self.assertEqual(self.compile(saved(data), warnings=["short-face"]).corners,
                         [[POINTS[int(i)] for i in item] for item in "013 312 023 13 20 3".split()])

    def test_vertices_with_no_faces_are_points_and_those_not_seen_are_left_out(self):
        rows = [(1, 2, 3, 255, 0, 0), (math.nan, 0, 0, 0, 0, 0), (4, 5, 6, 0, 51, 0)]
        for encoding in ENCODINGS:
            for more in [], [faces()]:
                items = self.compile(saved(ply(("vertex", f"{XYZ}, {RGB}", rows), *more, encoding=encoding))).items
                self.assert_near([(item.corners, item.colors) for item in items], [1, 2, 3, 1, 0, 0, 4, 5, 6, 0, 0.2, 0])

    def test_far_coordinates_stay_precise_whatever_unused_vertices_there_are(self):
        far = [(x + 4321987.001, y + 654321.002, z) for x, y, z in POINTS]
        for encoding in ENCODINGS:
            vertices = "vertex", XYZ.replace("float", "double"), far + [(0, 0, 0), (math.inf, 0, 0)]
            model = self.compile(saved(ply(vertices, faces([0, 1, 3]), encoding=encoding)))
            self.assert_near(model.corners, [far[0], far[1], far[3]], 1e-6)
            self.assertEqual(len(model.tables["vectors"]), 3)


class Colors(ReaderTest):
    def item(self, kind, values, names="red green blue alpha"):
        properties = ",".join([XYZ, *(f"{kind} {name}" for name in names.split())])
        data = ply(("vertex", properties, [p + values for p in POINTS]), TWO_FACES, encoding="binary_big_endian")
        return self.compile(saved(data)).items[0]

    def test_each_type_has_its_range(self):
        for kind, values in [("uchar", (255, 51, 0, 102)), ("char", (-1, 51, 0, 102)), ("int", (255, 51, 0, 102)),
                             ("ushort", (65535, 13107, 0, 26214)), ("float", (1, 0.2, -1, 0.4)), ("double", (255, 51, 0, 102))]:
            item = self.item(kind, values)
            self.assert_near([item.colors[0], item.alphas[0], item.material.flags], [1, 0.2, 0, 0.4, BLENDED])
        for names in "r g b", "diffuse_red diffuse_green diffuse_blue":
            self.assert_near(self.item("uchar", (1, 0, 1), names).colors[0], (1 / 255, 0, 1 / 255))

    def test_an_alpha_that_is_full_or_was_never_set_costs_nothing(self):
        for alpha in 0, 255:
            item = self.item("uchar", (1, 2, 3, alpha))
            self.assertEqual((item.alphas, item.material, Path("scene.bin").read_bytes()[8]), (None, None, 1))

    def test_faces_and_edges_have_colors_and_share_vertices_where_those_agree(self):
        painted = "face", f"{CORNERS}, {RGB}", [([0, 1, 2], 255, 0, 0), ([0, 2, 3], 0, 0, 255), ([0, 1, 3], 255, 0, 0)]
        model = self.compile(saved(ply(VERTICES, painted, ("edge", f"int vertex1, int vertex2, {RGB}", [(0, 1, 0, 255, 0)]))))
        self.assertEqual([set(item.colors) for item in model.items], [{(1, 0, 0)}, {(0, 0, 1)}, {(1, 0, 0)}, {(0, 1, 0)}])
        self.assertEqual([mesh[10] for mesh in model.tables["meshes"]], [7, 2])
        both = self.compile(saved(ply(("vertex", f"{XYZ}, {RGB}", [p + (0, 255, 255) for p in POINTS]), painted)))
        self.assertEqual({color for item in both.items for color in item.colors}, {(0, 1, 1)})

    def test_colors_and_alpha_are_drawn(self):
        square = [(x, y, 0, 255, 0, 0, 102) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        name = saved(ply(("vertex", f"{XYZ}, {RGB}, uchar alpha", square), faces(range(4))))
        self.assert_near(self.row_of_pixels(name, 2), [(102, 0, 153)] * 2, 2)

    def textured(self, name, where="model"):
        square = [(x, y, 0, (x + 1) / 2, 0.5, 0, 255, 0) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        return saved(ply(("vertex", f"{XYZ}, float texture_u, float texture_v, {RGB}", square), faces(range(4)),
                         comments=[f"TextureFile {name}"]), where)

    def test_a_texture_replaces_the_colors_and_its_alpha_is_blended(self):
        write_png("two words.png", *["red"] * 4, *["none"] * 4)
        self.assert_near(self.row_of_pixels(self.textured("two words.png"), 2), [(255, 0, 0), (0, 0, 255)], 2)

    def test_a_texture_is_found_beside_the_model_and_is_a_dependency(self):
        os.makedirs("scan/maps")
        write_png("scan/maps/a.png", "red")
        for name in r"maps\a.png", '"maps/a.png"', r"C:\Scans\today\maps\a.png":
            self.assertEqual(self.dependencies(self.textured(name, "scan/m.ply"), "--confine", "."),
                             ["scan/m.ply", "scan/maps/a.png", "scene.scd"])

    def test_a_missing_or_damaged_texture_leaves_the_colors(self):
        Path("bad.png").write_text("no picture")
        for name in "gone.png", "bad.png":
            item = self.compile(self.textured(name), warnings=["skipped-file"]).items[0]
            self.assertEqual((item.material, item.colors[0], self.said[0]["line"]), (None, (0, 1, 0), 3))

    def test_confine_covers_the_texture(self):
        write_png("private.png", "red")
        os.mkdir("inside")
        os.chdir("inside")
        self.assert_refused(self.textured(r"..\private.png"), "outside-folder", "private.png", "--confine", ".")

    def test_faces_choose_their_textures_and_place_them(self):
        write_png("a.png", "red")
        write_png("b.png", "lime")
        uvs = [0, 0.25, 0.5, 0.75, 1, 0]
        rows = [([0, 1, 2], uvs, 1), ([0, 2, 3], uvs[::-1], 0), ([0, 1, 3], [], 0), ([1, 2, 3], uvs, 2)]
        model = self.compile(saved(ply(VERTICES, ("face", f"{CORNERS}, list uchar float texcoord, int texnumber", rows),
                                       comments=[f"TextureFile {name}.png" for name in ("a", "b", "./a", "unused")])))
        items = sorted(model.items, key=lambda item: item.face)
        self.assertEqual([item.material and item.material.texels[0][:3] for item in items],
                         [(0, 255, 0), (255, 0, 0), None, (255, 0, 0)])
        self.assert_near([items[0].uvs, items[1].uvs], [uvs, uvs[::-1]])
        self.assertEqual(len(model.tables["textures"]), 2)


class Faults(ReaderTest):
    def test_a_file_cut_anywhere_is_told_so(self):
        for encoding in "ascii", "binary_little_endian":
            data = ply(("vertex", XYZ, [(-1.5e-07, 0, 0), *POINTS[1:]]), TWO_FACES, encoding=encoding)
            for size in [*range(3, 30), *range(data.index(b"end_header"), len(data) - (encoding == "ascii"))]:
                said = self.assert_refused(saved(data[:size]), "bad-model", "cut short")
                if encoding == "ascii":
                    self.assertEqual(said["line"], data[:size].rstrip().count(b"\n") + 1)

    def test_counts_that_lie(self):
        for encoding in ENCODINGS:
            data = ply(VERTICES, TWO_FACES, encoding=encoding)
            for element, counts in (b"vertex 4", [0, 3, 5, 6, 2**32, 2**62]), (b"face 2", [0, 1, 3, 2**32 + 2]):
                for count in counts:
                    status, said = self.scenec(saved(data.replace(element, element[:-1] + b"%d" % count)))
                    self.assertEqual((status, len(said)), (1, 1))
                    self.assertRegex(str(said[0]), "count")

    def test_wide_text_is_told_so(self):
        data = ply(VERTICES, TWO_FACES)
        for wide in data.decode().encode("utf-16"), b" \0 \0" + data[:-3]:
            self.assert_refused(saved(wide), "encoding", "UTF-16")

    def test_a_list_longer_than_the_file(self):
        data = ply(VERTICES, ("face", "list uint int vertex_indices", [[[0, 1, 2]]]), encoding="binary_big_endian")
        self.assert_refused(saved(data[:-16] + b"\xFF" + data[-15:]), "bad-model", "ends after 0 of the 1 of 'face'")

    def test_a_fault_is_shown_at_its_line(self):
        for old, new, code, message, line in [
            (b"ascii", b"binary", "bad-model", "found 'binary'", 2),
            (b"format ascii 1.0", b"comment", "bad-model", "without a 'format' line", 9),
            (b"vertex 4", b"vertex -4", "bad-model", "the element's count, found '-4'", 3),
            (b"element vertex 4", b"comment", "bad-model", "comes before any element", 4),
            (b"float y", b"real y", "bad-model", "found 'real'", 5),
            (b"float y", b"float", "bad-model", "where the property's name should be", 5),
            (b"float y", b"float w", "bad-model", "has no property 'y'", 3),
            (b"face 2", b"vertex 2", "bad-model", "declared twice", 7),
            (b"vertex_indices", b"corners", "bad-model", "has no list 'vertex_indices'", 7),
            (b"1 2 0", b"1 2,5 0", "bad-number", "expected a number for 'y', found '2,5'", 12),
            (b"1 2 0", b"1 2", "bad-model", "vertex 2 ends where a number for 'z' should be", 12),
            (b"1 2 0", b"1 2 0 0", "bad-model", "vertex 2 has more numbers", 12),
            (b"1 2 0", b"1 -nan 0", "not-finite", "vertex 2 has a coordinate", 12),
            (b"1 2 0", b"1 2e37 0", "not-finite", "vertex 2 has a coordinate", 12),
            (b"3 0 2 3", b"3 0 2 4", "bad-index", "face 1 uses vertex 4, but the header declares 4", 15),
            (b"3 0 2 3", b"3 0 2 -1", "bad-index", "uses vertex -1", 15),
            (b"3 0 2 3", b"3 0 2 1.5", "bad-index", "uses vertex 1.5", 15),
            (b"3 0 2 3", b"-3 0 2 3", "bad-model", "gives -3 as the length", 15),
        ]:
            said = self.assert_refused(saved(ply(VERTICES, TWO_FACES).replace(old, new, 1)), code, message)
            self.assertEqual((said["file"], said["line"]), ("model", line), message)

    def test_the_limit_on_corners(self):
        def one_face(count):
            return saved(ply(VERTICES, ("face", "list int int vertex_indices", [[[0] * count]])))

        self.assertEqual(self.scenec(one_face(100_000)), (0, []))
        self.assert_refused(one_face(100_001), "limit", "100001 corners")

    def test_the_limit_on_records(self):
        def edges(count):
            name = saved(ply(("edge", "uchar flag", []), encoding="binary_big_endian").replace(b"edge 0", b"edge %d" % count))
            os.truncate(name, Path(name).stat().st_size + count)
            return name

        self.compile(edges(50_000_000), warnings=["empty-mesh"])
        self.assert_refused(edges(50_000_001), "limit", "50000001 of 'edge'")


if __name__ == "__main__":
    unittest.main()
