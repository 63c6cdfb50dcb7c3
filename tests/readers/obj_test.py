"""OBJ files under (materials), against arithmetic and against assimp's reading."""

import json
import math
import random
import struct
import unittest
from pathlib import Path

from compiled import BLENDED, MASKED, TINTED, ReaderTest, assimp_items, assimp_scene, canonical, run, write_png

SQUARE = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
FACE = "f 1/1 2/2 3/3 4/4\n"
ROOF = "v -1 -1 0\nv 0 -1 1\nv 0 1 1\nv -1 1 0\nv 1 -1 0\nv 1 1 0\n"
RED, BLUE = (255, 0, 0), (0, 0, 255)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode())
    return name


def square(statements, library="a.mtl"):
    write(library, f"newmtl a\n{statements}\n")
    return write("m.obj", f"mtllib {library}\n{SQUARE}usemtl a\n{FACE}")


class ObjTest(ReaderTest):
    keys = "(materials)"

    def material(self, statements, **options):
        self.item = self.compile(square(statements), **options).items[0]
        return self.item.material


class Materials(ObjTest):
    def test_random_files_are_what_assimp_reads(self):
        for seed in range(4):
            r = random.Random(seed)

            def numbers(count):
                return " ".join(str(r.randrange(1, 99) / 100) for _ in range(count))

            write("a.mtl", "".join(f"newmtl paint {i}\nKd {numbers(3)}\nd {numbers(1)}\nNs {i + 9}\n" for i in range(4)))
            text = "mtllib a.mtl\n" + "".join(f"v {numbers(3)}\nvt {numbers(2)}\n" for _ in range(12))
            for _ in range(30):
                text += f"usemtl paint {r.randrange(4)}\nf " + " ".join(f"{i + 1}/{r.randint(1, 12)}" for i in r.sample(range(12), 3)) + "\n"
            ours = [[p + uv + (*i.material.color, i.material.alpha, i.material.highlight[1]) for p, uv in zip(i.corners, i.uvs)]
                    for i in self.compile(write("m.obj", text)).items]
            scene, theirs = assimp_scene("m.obj"), []
            for mesh in scene["meshes"]:
                m = {p["key"]: p["value"] for p in scene["materials"][mesh["materialindex"]]["properties"]}
                looks = [*m["$clr.diffuse"], m["$mat.opacity"], m["$mat.shininess"]]
                theirs += [[corner + looks for corner in item] for item in assimp_items(mesh, True)]
            self.assertEqual(len(ours), 30)
            self.assertEqual(canonical(ours), canonical(theirs))

    def test_statements(self):
        for statements, color, highlight, alpha in [
            ("Kd 0.1 0.2 0.3\nKs 0.2 0.5 0.1\nNs 40\nd 0.25\nKa 1 1 1\nillum 2", (0.1, 0.2, 0.3), (0.5, 40), 0.25),
            ("\tKD\t.5#grey\r\nks 1\r\nTr 0.25 # thin\r", (0.5,) * 3, (1, 30), 0.75),
            ("Kd 2 -1 1e-1\nKs 1 1 1\nNs 0\nd -halo 0.5\nTr 0.9", (1, 0, 0.1), (0, 0), 0.5),
            ("Kd 0 0 0\nKs 1 1 1\nNs 9\nillum 1\nTr 1", (0, 0, 0), (0, 0), 1),
        ]:
            m = self.material(statements)
            self.assert_near([m.color, m.highlight, m.alpha], [color, highlight, alpha])
            self.assertTrue(m.highlight[0] == 0 or m.reflectance == [0])
        self.assertIsNone(self.material("Ns 5").color)

    def test_a_malformed_line_is_a_warning_there(self):
        for line in "Kd 0,5 0,5 0,5", "Kd 1 1", "Kd spectral a.rfl", "d", "Ns nan", "Kd 1e999":
            self.assertEqual(self.material(f"Kd 1 0 1\n{line}", warnings=["bad-material"]).color, [1, 0, 1])
            self.assertEqual((self.said[0]["file"], self.said[0]["line"]), ("a.mtl", 3))

    def test_names_and_several_libraries(self):
        write("my lib.mtl", "newmtl Paint #1\nKd 0.1\nnewmtl Paint #2\nKd 0.2\nnewmtl twice\nKd 0.3\n")
        write("b.MTL", "\ufeffnewmtl twice\rKd 0.9\rnewmtl wet  stone # a remark\rKd 0.4")
        write("last", "newmtl café\nKd 0.5")
        uses = ["Paint #1", "Paint #2 \r", "twice # a remark", "wet  stone", "café", "(null)", "Paint #1"]
        text = 'mtllib my lib.mtl "b.MTL" # both\n' + SQUARE + "".join(f"usemtl {name}\nf 1 2 3\n" for name in uses)
        model = self.compile(write("m.obj", text + "mtllib last\nmtllib b.MTL\n"))
        greys = {item.face: item.material.color[0] if item.material else -1 for item in model.items}
        self.assert_near([greys[face] for face in range(7)], [0.1, 0.2, 0.3, 0.4, 0.5, -1, 0.1])
        self.assertEqual(len(model.tables["meshes"]), 6)

    def test_texture_options(self):
        write_png("Map #1.png", "red")
        m = self.material("Kd 0 0 0\nmap_Kd -bm 0.2 -s 2 3 1 -blendu off -o 0.5 -mm 0 1 -clamp on Map #1.png # skin")
        self.assert_near([m.texels, m.color, m.wrap, m.flags, self.item.uvs],
                         [RED, 255, 1, 1, 1, 1, 1, TINTED, (0.5, 0), (2.5, 0), (2.5, 3)])
        write_png("1.png", "red")
        m = self.material('Kd 0.5\nmap_kd -clamp off -s 4 "1.png"')
        self.assert_near([m.texels, m.color, m.wrap, self.item.uvs[2]], [RED, 255, 0.5, 0.5, 0.5, 0, 0, 4, 1])

    def test_paths_from_other_machines(self):
        Path("lib/Maps").mkdir(parents=True)
        write_png("lib/Maps/Skin.png", "red")
        for path in r".\Maps\Skin.png", r"Maps\\Skin.png", "maps/SKIN.PNG", r"C:\Users\me\MAPS\skin.png", "/home/me/Maps/Skin.png":
            self.assertEqual(self.compile(square(f"map_Kd {path}", "lib/a.mtl")).items[0].material.texels, [(*RED, 255)])
        write("m.obj", Path("m.obj").read_text().replace("lib/a.mtl", r"LIB\A.MTL"))
        self.assertEqual(self.dependencies("m.obj"), ["lib/Maps/Skin.png", "lib/a.mtl", "m.obj", "scene.scd"])

    def test_what_is_missing_is_one_warning(self):
        self.assertEqual(self.material("Kd 1 0 0\nmap_Kd no.png\nnewmtl b\nmap_Kd unused.png", warnings=["skipped-file"]).texels, [])
        write("a.mtl", "newmtl b\n")
        self.compile("m.obj", warnings=["bad-material"])
        Path("a.mtl").write_text("newmtl a\n", "utf-16")
        self.compile("m.obj", warnings=["skipped-file"])
        Path("a.mtl").unlink()
        self.assertIsNone(self.compile("m.obj", warnings=["skipped-file"]).items[0].material)

    def test_make_and_confine_know_of_every_file(self):
        for name in "a.png", "b.png":
            write_png(name, "red")
        self.assertEqual(self.dependencies(square("map_Kd a.png\nmap_d b.png")), ["a.mtl", "a.png", "b.png", "m.obj", "scene.scd"])
        Path("scene.scd").unlink()
        Path("scene.scd").symlink_to("in/scene.scd")
        for library, statement in ("../a.mtl", ""), ("a.mtl", "map_Kd ../a.png"), ("a.mtl", r"map_d ..\A.PNG"):
            write("in/a.mtl", f"newmtl a\n{statement}")
            name = write("in/m.obj", f"mtllib {library}\n{SQUARE}usemtl a\n{FACE}")
            self.assert_refused(Path(name).resolve(), "outside-folder", "cannot read", "--confine", "in")

    def test_without_the_key_looks_change_nothing(self):
        self.compile(write("m.obj", SQUARE + FACE), keys="")
        plain = Path("scene.bin").read_bytes()
        self.compile(write("m.obj", "mtllib no.mtl\ns 1\nusemtl a\n" + SQUARE.replace("1 0\nv ", "1 0 1 0 0\nv ") + FACE), keys="")
        self.assertEqual(Path("scene.bin").read_bytes(), plain)


class Geometry(ObjTest):
    def test_vertex_colors_as_fractions_or_bytes(self):
        for rows in ("1 0 0.2", "0 1 0 1"), ("255 0 51", "0 255 0"):
            model = self.compile(write("m.obj", "v 0 0 0 {}\nv 1 0 0 2\nv 0 1 0 {}\nf 1 2 3\n".format(*rows)))
            self.assert_near(model.items[0].colors, [(1, 0, 0.2), (1, 1, 1), (0, 1, 0)])

    def test_a_face_that_crosses_itself_blends_its_colors(self):
        text = "v 0 0 0 1 0 0\nv 2 2 0 1 0 0\nv 2 0 0 0 0 1\nv 0 2 0 0 0 1\nf 1 2 3\nusemtl a\nf 1 2 3 4\n"
        write("a.mtl", "newmtl a")
        items = self.compile(write("m.obj", "mtllib a.mtl\n" + text)).items
        self.assertEqual([item.face for item in items], [0, 1, 1])
        for item in items[1:]:
            self.assert_near(item.colors[item.corners.index((1, 1, 0))], (0.5, 0, 0.5))

    def test_vertices_alone_are_points(self):
        write("m.obj", "v 1 2 3 1 0 0\nvn 0 0 1\nv 4 5 6 0 1 0\n")
        for keys, colors in ("(materials)", [[(1, 0, 0)], [(0, 1, 0)]]), ("", [None, None]):
            items = self.compile("m.obj", keys=keys).items
            self.assertEqual([(item.corners, item.colors) for item in items], list(zip([[(1, 2, 3)], [(4, 5, 6)]], colors)))
        self.compile("m.obj", keys=f'(morph "{write("b.obj", "v 0 0 0")}" 1)', warnings=["empty-mesh"])
        self.assertEqual(self.compile(write("m.obj", "v 0 0 0\ncurv 0 1 1"), warnings=["empty-mesh", "free-form"]).items, [])

    def test_lines_and_points_take_their_materials(self):
        write("a.mtl", "newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 0 1")
        items = self.compile(write("m.obj", f"mtllib a.mtl\n{SQUARE}usemtl a\nl 1 2\nusemtl b\np 3\nl 3 4")).items
        self.assertEqual([(len(i.corners), i.material.color[2]) for i in items], [(2, 0), (2, 1), (1, 1)])

    def test_smoothing_groups(self):
        write("a.mtl", "newmtl a")
        up, left, none = (0, 0, 1), (-math.sqrt(0.5), 0, math.sqrt(0.5)), (0, 0, 0)
        for first, between, ridge in [("s 1", "", up), ("s on", "usemtl a", up), ("s 7", "s off\ns 7", up),
                                      ("s 1", "s 2", left), ("s 1", "s 0", left), ("", "s 1", none)]:
            text = f"mtllib a.mtl\n{ROOF}{first}\nf 1 2 3\nf 1 3 4\n{between}\nf 2 5 6 3\n"
            self.assert_near(self.compile(write("m.obj", text)).items[0].normals[1:], [ridge, ridge])
        text = f"{ROOF}vn 0 1 0\ns 1\nf 1//1 2//1 3//1\nf 2 5 6 3\n"
        self.assert_near(self.compile(write("m.obj", text)).items[0].normals, [(0, 1, 0)] * 3)

    def test_picks_give_the_faces_of_the_file(self):
        write("a.mtl", "newmtl a\nnewmtl b")
        text = "mtllib a.mtl\n"
        for i, name in enumerate("abab"):
            text += f"v {i - 2} -1 0\nv {i - 1} -1 0\nv {i - 1} 1 0\nv {i - 2} 1 0\nusemtl {name}\nf -4 -3 -2 -1\n"
        write("m.obj", text)
        picks = []
        for keys in "", self.keys:
            write("p.scd", f'(Include m "m.obj" {keys}) (Camera eye (perspective 0) (l -2) (r 2) (b -2) (t 2))'
                           "(G top (I eye eye (T 0 0 9)) (I m m)) (Render top)")
            run("scenec", "p.scd", "-o", "p.bin")
            picks.append([json.loads(run("sceneplay", "p.bin", "--json", "--pick", f"{x},300"))["face"] for x in range(75, 600, 150)])
        self.assertEqual(picks[1], picks[0])
        self.assertEqual(len(set(picks[1])), 4)


class Pixels(ObjTest):
    def test_alpha_is_cut_out_or_blended_as_the_image_suggests(self):
        write_png("leaf.png", *["red"] * 4, *["#00FF0000"] * 4)
        write_png("glass.png", *["#FF000099"] * 4, *["red"] * 4)
        write_png("mask.png", *["white"] * 2, *["black"] * 2)
        write_png("red.png", "red")
        for statements, flag, expected in [
            ("map_Kd leaf.png", MASKED, [RED, BLUE]), ("map_Kd leaf.png\nmap_d leaf.png", MASKED, [RED, BLUE]),
            ("map_Kd red.png\nmap_d mask.png", MASKED, [RED, BLUE]), ("Kd 1 0 0\nmap_d leaf.png", MASKED, [RED, BLUE]),
            ("map_Kd glass.png", BLENDED, [(153, 0, 102), RED]), ("map_Kd leaf.png\nd 0.6", BLENDED, [(153, 0, 102), BLUE]),
            ("map_Kd red.png\nKd 0.5", 0, [(128, 0, 0)] * 2),
        ]:
            self.assertEqual(self.material(statements).flags, TINTED | flag)
            self.assert_near(self.row_of_pixels("m.obj", 2), expected, 2)

    def test_a_face_with_no_vt_goes_without_the_texture(self):
        write_png("hole.png", "#00FF0000")
        write("m.obj", Path(square("Kd 1 0 0\nmap_Kd hole.png")).read_text() + "v 0 -1 0\nv 0 1 0\nf 1 5 6 4")
        self.assert_near(self.row_of_pixels("m.obj", 2), [RED, BLUE])

    def test_vertex_colors_blend_across_a_face(self):
        write("m.obj", "v -1 -1 0 255 0 0\nv 1 -1 0 0 255 0\nv 1 1 0 0 255 0\nv -1 1 0 255 0 0\nf 1 2 3 4")
        self.assert_near(self.row_of_pixels("m.obj", 2), [(255 * (1 - x / 32), 255 * x / 32, 0) for x in (8.5, 24.5)], 2)

    def test_a_smooth_ridge_catches_the_light(self):
        light = "(I a (Light (type directional) (color 1 1 1)))"
        for group, cosine in ("off", math.sqrt(0.5)), ("1", 1):
            write("m.obj", f"{ROOF}s {group}\nf 1 2 3 4\nf 2 5 6 3")
            self.assert_near(self.row_of_pixels("m.obj", 3, light)[1], [255 * cosine] * 3, 2)

    def test_a_photograph_stands_upright(self):
        run("convert", "-size", "16x16", "xc:red", "xc:lime", "-append", "-quality", "100", "plain.jpg")
        plain = Path("plain.jpg").read_bytes()
        for orientation, expected in (6, [(0, 255, 0), RED]), (8, [RED, (0, 255, 0)]):
            exif = b"Exif\0\0MM" + struct.pack(">HIH2HI2HI", 42, 8, 1, 0x112, 3, 1, orientation, 0, 0)
            Path("a.jpg").write_bytes(plain[:2] + struct.pack(">2H", 0xFFE1, 2 + len(exif)) + exif + plain[2:])
            self.assert_near(self.row_of_pixels(square("map_Kd a.jpg"), 2), expected, 3)


if __name__ == "__main__":
    unittest.main()
