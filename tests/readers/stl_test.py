"""STL, against arithmetic and against assimp's reading."""

import math
import random
import unittest

from compiled import ReaderTest, assimp_items, assimp_scene, canonical
from ply_file import saved
from stl_file import as_binary, as_text

A, B, C, D = (0, 0, 0), (1, 0, 0), (0, 2, 0), (0, 0, 3)
TETRAHEDRON = [[A, C, B], [A, B, D], [A, D, C], [B, C, D]]


class Geometry(ReaderTest):
    def test_random_surfaces_are_what_assimp_reads_with_each_place_stored_once(self):
        for seed, count in enumerate([1, 31, 32, 257, 3000]):
            r = random.Random(seed)
            places = [tuple(r.randrange(-999, 999) / 8 for _ in range(3)) for _ in range(2 * count + 1)]
            faces = [r.sample(places, 3) for _ in range(count)]
            for data in as_text(faces), as_binary(faces):
                model = self.compile(saved(data, "m.stl"))
                self.assertEqual(canonical(model.corners), canonical(assimp_items(assimp_scene("m.stl")["meshes"][0])))
                self.assertEqual([item.corners for item in sorted(model.items, key=lambda item: item.face)], faces)
                self.assertEqual(len(model.tables["vectors"]), len({p for face in faces for p in face}))

    def test_text_as_exporters_and_editors_leave_it(self):
        clean = as_text(TETRAHEDRON)
        for data in [
            clean.upper(), clean.replace(b"\n", b"\r\n"), clean.replace(b"\n", b"\r"), clean.replace(b"\n", b" "),
            clean.replace(b" ", b"\t \xC2\xA0"), b"\xEF\xBB\xBF\n\n " + clean, clean.rstrip(), clean + b"\x1A",
            clean + bytes(700), clean + b"made by hand\n", clean.replace(b" part", b""), clean.replace(b"end", b"end "),
            clean.replace(b"normal 0 0 1", b"normal nan -1.#IND 1,0"), clean.replace(b" normal 0 0 1", b""),
            clean.replace(b"vertex 0", b"vertex -0.000e+000"), clean.replace(b" 2 ", b" +.2E1 "),
            as_text(TETRAHEDRON, "a solid facet of \xe9"), clean.replace(b"part", b"\xE9"),
            as_text(TETRAHEDRON[:1]) + as_text([]) + b"\xEF\xBB\xBF" + as_text(TETRAHEDRON[1:], "solid"),
            (as_text(TETRAHEDRON[:1]) + as_text(TETRAHEDRON[1:2]) + as_text(TETRAHEDRON[2:])).replace(b"\n", b" "),
        ]:
            with self.subTest(data):
                model = self.compile(saved(data))
                self.assertEqual((model.corners, len(model.tables["vectors"])), (TETRAHEDRON, 4))

    def test_binary_whatever_its_header_and_whatever_follows(self):
        for header in b"", b"solid part", b"solid part\n facet normal 0 0 1\n", b"v 1 2 3\n", b"(x", b"{":
            for padding, after in (b"\0", b""), (b" ", b""), (b" ", b"\r\n"), (b"\0", bytes(512)), (b" ", b"endsolid"):
                with self.subTest((header, padding, after)):
                    data = as_binary(TETRAHEDRON, header, padding=padding) + after
                    self.assertEqual(self.compile(saved(data)).corners, TETRAHEDRON)

    def test_a_loop_is_any_polygon(self):
        arrow = [(0, 0, 0), (2, 1, 0), (4, 0, 0), (2, 4, 0)]
        model = self.compile(saved(as_text([[A, B], arrow])), warnings=["short-face"])
        self.assertEqual(canonical(model.corners), canonical([[arrow[i] for i in t] for t in ((0, 1, 3), (1, 2, 3))]))
        self.assertEqual([item.face for item in model.items], [1, 1])

    def test_far_coordinates_stay_precise(self):
        far = [[(x + 4321987.001, y + 654321.002, z) for x, y, z in face] for face in TETRAHEDRON]
        self.assert_near(self.compile(saved(as_text(far))).corners, far, 1e-6)
        model = self.compile(saved(as_binary([[(x + 4096, y, z) for x, y, z in face] for face in TETRAHEDRON])))
        self.assertEqual(model.tables["meshes"][0][:3], (4096.5, 1, 1.5))
        self.assertEqual(model.corners[3], [(4097, 0, 0), (4096, 2, 0), (4096, 0, 3)])

    def test_no_triangles_is_a_warning(self):
        for data in as_text([]), as_binary([]):
            self.assertEqual(self.compile(saved(data), warnings=["empty-mesh"]).items, [])


class Faults(ReaderTest):
    def test_text_cut_anywhere_is_told_so_at_its_last_line(self):
        data = as_text([[(-1.5e-07, 0, 0), B, C]])
        for size in range(len("solid"), data.rindex(b" part")):
            said = self.assert_refused(saved(data[:size]), "bad-model", "cut short")
            self.assertEqual(said["line"], data[:size].rstrip().count(b"\n") + 1)

    def test_binary_cut_anywhere(self):
        data = as_binary(TETRAHEDRON[:2], b"solid part")
        for size in range(11, len(data)):
            self.assert_refused(saved(data[:size], "m.STL" if size < 134 else "model"), "bad-model", "cut short")

    def test_a_count_that_lies(self):
        for count in 0, 3, 5, 2**31, 2**32 - 1:
            self.assert_refused(saved(as_binary(TETRAHEDRON, count=count)), "bad-model",
                                f"says {count} triangles, but it holds 4")

    def test_a_wrong_word_is_shown_at_its_line(self):
        for old, new, code, message, line in [
            (b"0 2 0", b"0 2,5 0", "bad-model", "expected a number, found '2,5'", 5),
            (b"0 2 0", b"0 2", "bad-model", "expected a number, found 'vertex'", 6),
            (b"0 2 0", b"0 2 0 1", "bad-model", "expected 'vertex' or 'endloop', found '1'", 5),
            (b"0 2 0", b"0 nan 0", "not-finite", "'nan' is not a finite number", 5),
            (b"0 2 0", b"0 2e37 0", "not-finite", "'2e37' is too large", 5),
            (b"endfacet\n", b"endfacet endsolid\n", "bad-model", "expected 'solid', found 'facet'", 9),
        ]:
            said = self.assert_refused(saved(as_text(TETRAHEDRON).replace(old, new, 1)), code, message)
            self.assertEqual((said["file"], said["line"]), ("model", line))

    def test_a_binary_coordinate_at_the_limit_and_past_it(self):
        self.compile(saved(as_binary([[A, B, (0, -1e37, 0)]])))
        for number in math.nan, -math.inf, 1.001e37:
            self.assert_refused(saved(as_binary(TETRAHEDRON * 75 + [[A, B, (0, 0, number)]])), "not-finite",
                                "triangle 300 has a coordinate")


if __name__ == "__main__":
    unittest.main()
