"""glTF, against arithmetic from its specification and against assimp's reading."""

import json
import math
import random
import struct
import unittest
from pathlib import Path

from compiled import (BLENDED, MASKED, NEAREST, TINTED, UNLIT, ReaderTest, assimp_items, assimp_scene, run,
                      write_png)
from gltf_file import Gltf, data_uri, glb

TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 2, 3)]
SQUARE = [(-1, -1, 0), (1, -1, 0), (-1, 1, 0), (1, 1, 0)]
SQUARE_UVS = [(0, 1), (1, 1), (0, 0), (1, 0)]
FIVE = [(i, i * i, 1) for i in range(5)]
QUARTER_TURN = [0, 0, math.sqrt(0.5), math.sqrt(0.5)]  # about z


def triangle():
    return Gltf().show(TRIANGLE, indices=[0, 1, 2])


class Geometry(ReaderTest):
    def test_random_scenes_are_what_assimp_reads(self):
        write_png("a.png", "red")
        for seed in range(8):
            r, g = random.Random(seed), Gltf()

            def rows(count, width):
                return [[r.randrange(-16, 16) / 4 for _ in range(width)] for _ in range(count)]

            material = g.textured({"uri": "a.png"})
            for _ in range(3):
                g.add("meshes", primitives=[
                    g.primitive(g.accessor(rows(9, 3), stride=r.choice([0, 12, 20]), offset=r.choice([0, 8])),
                                TEXCOORD_0=rows(9, 2), mode=mode, material=material,
                                indices=g.accessor(r.sample(range(9), 6), r.choice("BHI")))
                    for mode in r.sample([4, 5, 6], 2)])
            for node in range(7):
                turn = r.choice([QUARTER_TURN, [0.5, 0.5, -0.5, 0.5], [0.6, 0, 0, 0.8]])
                g.add("nodes", mesh=r.randrange(3), translation=rows(1, 3)[0], rotation=turn,
                      scale=[r.choice([1, 2]) for _ in range(3)])
                parent = g["nodes"][r.randrange(node)].setdefault("children", []) if node else g["scenes"][0]["nodes"]
                parent.append(node)
            name = g.write("m.glb" if seed % 2 else "m.gltf")
            ours = [[p + uv for p, uv in zip(item.corners, item.uvs)] for item in self.compile(name).items]
            theirs = [item for mesh in assimp_scene(name)["meshes"] for item in assimp_items(mesh, True)]
            self.assertEqual(len(ours), len(theirs))
            for mine in ours:
                turns = [sum(mine[i:] + mine[:i], ()) for i in range(3)]
                match = min(theirs, key=lambda other: min(math.dist(t, sum(other, [])) for t in turns))
                self.assertLess(min(math.dist(t, sum(match, [])) for t in turns), 1e-3)
                theirs.remove(match)

    def test_every_mode(self):
        for mode, items in enumerate(["0 1 2 3 4", "01 23", "01 12 23 34 40", "01 12 23 34", "012", "012 132 234",
                                      "120 230 340"]):
            expected = [[FIVE[int(i)] for i in item] for item in items.split()]
            for g in Gltf().show(FIVE, mode=mode), Gltf().show(FIVE[::-1], mode=mode, indices=[4, 3, 2, 1, 0]):
                self.assert_near(self.compile(g.write(), warnings=["short-face"] * (mode in (1, 4))).corners, expected)

    def test_integers_plain_and_normalised(self):
        for code, row, normalised in [("b", (-128, -127, 127), (-1, -1, 1)), ("B", (0, 51, 255), (0, 0.2, 1)),
                                      ("h", (-32768, -1, 32767), (-1, -1 / 32767, 1)),
                                      ("H", (0, 13107, 65535), (0, 0.2, 1))]:
            for flag, expected in (False, row), (True, normalised):
                g = Gltf()
                g["extensionsRequired"] = ["KHR_mesh_quantization"]
                g.show(g.accessor([row, row], code, stride=8, offset=1, normalized=flag), mode=0)
                self.assert_near(self.compile(g.write()).corners, [expected] * 2, 1e-7)

    def test_sparse_accessors(self):
        for code in "BHI":
            g = Gltf()
            g.show(g.accessor(FIVE, stride=16, sparse=g.sparse([0, 3, 4], TRIANGLE, code)), mode=0)
            g.show(g.add("accessors", componentType=5126, type="VEC3", count=3, sparse=g.sparse([1], [(7, 8, 9)])), mode=0)
            self.assert_near(self.compile(g.write()).corners,
                             [TRIANGLE[0], *FIVE[1:3], *TRIANGLE[1:], (0, 0, 0), (7, 8, 9), (0, 0, 0)])

    def test_primitives_keep_only_their_own_vertices_and_number_on(self):
        g = Gltf()
        shared = g.accessor(FIVE + [(math.nan,) * 3])
        g.root(mesh=g.add("meshes", primitives=[g.primitive(shared, indices=i) for i in ([4, 0, 2, 4, 2, 3], [1, 2, 3])]))
        model = self.compile(g.write())
        self.assert_near(model.corners, [FIVE[i] for i in (4, 0, 2, 4, 2, 3, 1, 2, 3)])
        self.assertEqual(([item.face for item in model.items], len(model.tables["vectors"])), ([0, 1, 2], 7))

    def test_nodes_scale_turn_and_move_a_mesh_that_is_stored_once(self):
        g = triangle()
        child = g.add("nodes", mesh=0, scale=[-2, 1, 1], rotation=[0, 0, 3, 3], translation=[0, 0, 5])
        g.root(children=[child], matrix=[1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1])
        g.root(mesh=0, scale=[0, 0, 0])
        g.add("nodes", mesh=0)
        model = self.compile(g.write())
        self.assert_near(model.corners, [TRIANGLE, [(10, 0, 5), (8, -2, 5), (8, 0, 8)]])
        self.assertEqual(len(model.tables["meshes"]), 1)
        self.assertEqual(len(run("sceneplay", "scene.bin", "--list", "--json").splitlines()), 1)

    def test_which_scene_is_drawn(self):
        g = Gltf().show([(1, 0, 0)], mode=0).show([(2, 0, 0)], mode=0)
        g["nodes"][1]["translation"] = [1, 0, 0]
        g.update(scene=1, scenes=[{"nodes": [0, 0]}, {"nodes": [1]}])
        for dropped, xs in ("", [3]), ("scene", [1]), ("scenes", [1, 3]), ("nodes", [1, 2]):
            g.pop(dropped, None)
            self.assertEqual([point[0][0] for point in self.compile(g.write()).corners], xs)

    def test_a_deep_tree(self):
        g = Gltf().show([(0, 0, 0)], mode=0)
        g["nodes"] += [{"children": [i], "translation": [1, 0, 0]} for i in range(30000)]
        g["scenes"][0]["nodes"] = [30000]
        self.assert_near(self.compile(g.write()).corners, [30000, 0, 0])

    def test_default_morph_weights(self):
        g = Gltf()
        targets = [{"POSITION": g.accessor([move] * 3), "NORMAL": g.accessor([move] * 3)} for move in ((2, 0, 0), (0, 4, 0))]
        g.show(TRIANGLE, NORMAL=[(0, 0, 1)] * 3, targets=targets)["meshes"][0]["weights"] = [0.5, 0]
        g.root(mesh=0, weights=[0, -1])
        first, second = self.compile(g.write()).items
        self.assert_near([first.corners[1], second.corners[1]], [(2, 0, 0), (1, -4, 0)])
        self.assert_near(first.normals[0], (math.sqrt(0.5), 0, math.sqrt(0.5)))

    def test_a_skin_follows_its_joints_and_not_its_own_node(self):
        g = Gltf()
        g.show([(1, 0, 0)] * 3, NORMAL=[(0.6, 0.8, 0)] * 3, JOINTS_0=g.accessor([(0, 9, 9, 9)] * 3, "B"),
               WEIGHTS_0=[(1, 0, 0, 0), (0, 0, 0, 0), (0.25, 0, 0, 0)], JOINTS_1=g.accessor([(1, 0, 0, 0)] * 3, "H"),
               WEIGHTS_1=[(0, 0, 0, 0), (1, 0, 0, 0), (0.25, 0, 0, 0)])
        g["nodes"][0].update(skin=0, translation=[99, 0, 0])
        hip, knee = g.add("nodes", scale=[2, 1, 1], children=[2]), g.add("nodes", rotation=QUARTER_TURN)
        unbind = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1) for x in (0, 2)]
        g.add("skins", joints=[hip, knee], inverseBindMatrices=g.accessor(unbind))
        (item,) = self.compile(g.write()).items
        self.assert_near(item.corners, [(2, 0, 0), (0, 3, 0), (1, 1.5, 0)])
        self.assert_near(item.normals[0], [x / math.hypot(0.3, 0.8) for x in (0.3, 0.8, 0)])
        g["skins"][0]["joints"].pop()
        self.assert_refused(g.write(), "bad-model", "JOINTS_1 names joint 1, but the skin has 1")

    def test_normals_are_made_unit_or_flat(self):
        g = Gltf().show(TRIANGLE, NORMAL=[(0, 3, 4), (math.nan, 0, 1), (0, 0, 0)])
        self.assert_near(self.compile(g.write()).items[0].normals, [(0, 0.6, 0.8), (0, 0, 0), (0, 0, 0)])


class Materials(ReaderTest):
    def material(self, g, **attributes):
        (self.item,) = self.compile(g.show(TRIANGLE, material=0, **attributes).write("m.glb")).items
        return self.item.material

    def test_colors_become_srgb_and_alpha_goes_by_its_mode(self):
        for members, flags, alpha, cutoff in [({}, 0, 1, 0), ({"alphaMode": "BLEND"}, BLENDED, 0.25, 0),
                                              ({"alphaMode": "MASK"}, MASKED, 0.25, 0.5),
                                              ({"alphaMode": "MASK", "alphaCutoff": 2}, MASKED, 0, 1)]:
            g = Gltf()
            g.add("materials", pbrMetallicRoughness={"baseColorFactor": [0.214041, 0.001, 1, 0.25]}, **members)
            m = self.material(g, COLOR_0=g.accessor([(0, 255, 55, 51)] * 3, "B", normalized=True))
            self.assert_near([m.color, m.flags, m.alpha, m.cutoff], [0.5, 0.01292, 1, TINTED | flags, alpha, cutoff])
            self.assert_near(self.item.colors[0], (0, 1, 128 / 255), 0.002)
            self.assert_near(self.item.alphas or [], [0.2] * 3 if flags else [])

    def test_images_wherever_they_are_kept(self):
        png = write_png("a b%é.png", "red", "#00FF0080")
        for image in (lambda g: {"uri": "a%20b%%C3%A9.png"}, lambda g: {"uri": "a b%é.png"},
                      lambda g: {"uri": data_uri(png)}, lambda g: {"bufferView": g.view(png)}):
            g = Gltf()
            g.textured(image(g))
            self.assertEqual(self.material(g, TEXCOORD_0=SQUARE_UVS).texels, [(255, 0, 0, 255), (0, 255, 0, 128)])

    def test_a_sampler_and_a_second_set_of_coordinates(self):
        g = Gltf()
        g.textured({"uri": data_uri(write_png("a.png", "red"))}, {"texCoord": 1},
                   {"sampler": g.add("samplers", wrapS=33071, wrapT=33648, magFilter=9728)})
        m = self.material(g, TEXCOORD_0=SQUARE_UVS, TEXCOORD_1=[(0.5, 0.25)] * 3)
        self.assert_near([m.wrap, m.flags, self.item.uvs[0]], [1, 2, TINTED | NEAREST, 0.5, 0.75])

    def test_extensions(self):
        g = Gltf()
        transform = {"offset": [0, 1], "rotation": math.pi / 2, "scale": [0.5, 0.25], "texCoord": 1}
        g.textured({"uri": data_uri(write_png("a.png", "red"))}, {"extensions": {"KHR_texture_transform": transform}})
        use = g["materials"][0].pop("pbrMetallicRoughness")["baseColorTexture"]
        g["materials"][0]["extensions"] = {
            "KHR_materials_unlit": {}, "VENDOR_unknown": 1,
            "KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 0, 1, 1], "diffuseTexture": use}}
        g["extensionsRequired"] = ["KHR_materials_unlit", "KHR_texture_transform", "KHR_materials_pbrSpecularGlossiness"]
        m = self.material(g, TEXCOORD_1=[(0, 0), (1, 0), (0, 1)])
        # The image turns clockwise: its lower left corner is at the origin, and u runs up it.
        self.assert_near([m.color, m.flags, self.item.uvs], [1, 0, 1, TINTED | UNLIT, (0, 0), (0, 0.5), (0.25, 0)])

    def test_an_image_that_is_missing_damaged_or_remote_is_one_warning(self):
        for uri, message in [("none.png", "cannot find"), (data_uri(b"\x89PNG"), 'cannot decode "images[0]"'),
                             ("https://example.invalid/a.png", "nothing is fetched")]:
            g = Gltf()
            g.textured({"uri": uri})
            g["materials"] *= 2
            model = self.compile(g.show(TRIANGLE, material=0).show(TRIANGLE, material=1).write(), warnings=["skipped-file"])
            self.assertIn(message, self.said[0]["message"])
            self.assertEqual([item.material.texels for item in model.items], [[], []])


class Pixels(ReaderTest):
    def test_alpha_modes(self):
        image = {"uri": data_uri(write_png("a.png", "red", "#FF000099", "#FF000033", "#00FF0000"))}
        red, blue = (255, 0, 0), (0, 0, 255)
        for mode, expected in [("OPAQUE", [red, red, red, (0, 255, 0)]), ("MASK", [red, red, blue, blue]),
                               ("BLEND", [red, (153, 0, 102), (51, 0, 204), blue])]:
            g = Gltf()
            g.textured(image, texture={"sampler": g.add("samplers", magFilter=9728)}, alphaMode=mode)
            g.show(SQUARE, mode=5, material=0, TEXCOORD_0=SQUARE_UVS)
            self.assert_near(self.row_of_pixels(g.write(), 4), expected, 2)

    def test_the_factor_the_vertices_and_the_texture_multiply(self):
        g = Gltf()
        g.textured({"uri": data_uri(write_png("a.png", "#FFFF80"))})
        g["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = [0.214041, 1, 1, 1]
        g.show(SQUARE, mode=5, material=0, TEXCOORD_0=SQUARE_UVS, COLOR_0=[(1, 0.050876, 1)] * 4)
        self.assert_near(self.row_of_pixels(g.write(), 1), (128, 64, 128), 1)

    def test_a_mirrored_node_is_lit_on_its_outside(self):
        g = Gltf().show(SQUARE, mode=5, NORMAL=[(0.6, 0, 0.8)] * 4)
        light = "(I a (Light (type directional) (color 1 1 1)) (R 45 0 1 0))"
        for scale, cosine in ([1, 1, 1], 1.4), ([-1, 1, 1], 0.2), ([1, -1, 1], 1.4):
            g["nodes"][0]["scale"] = scale
            self.assert_near(self.row_of_pixels(g.write(), 1, light), [255 * cosine * math.sqrt(0.5)] * 3, 2)


class Files(ReaderTest):
    def test_containers_as_exporters_write_them(self):
        g = triangle()
        Path("a b.bin").write_bytes(g.data + b"more")
        embedded = g.text(uri=data_uri(g.data))
        for data in [glb(g.text(), g.data, b"\0") + b"tail", glb(g.text(uri="a%20b.bin"), b""), g.text(uri=".\\a b.bin"),
                     b"\xEF\xBB\xBF" + embedded.replace(b"\n", b"\r\n"), embedded.replace(b'": 3,', b'": 3.0,'),
                     g.text(uri=data_uri(g.data).rstrip("=")), g.text(uri=data_uri(g.data).replace("A", "%41")),
                     g.text(uri="DATA:," + "".join(f"%{byte:02x}" for byte in g.data))]:
            Path("model").write_bytes(data)
            self.assert_near(self.compile("model").corners, TRIANGLE)

    def test_make_and_confine_know_of_every_file(self):
        Path("in").mkdir()
        for folder in ".", "in":
            write_png(f"{folder}/a.png", "red")
            Path(folder, "a.bin").write_bytes(triangle().data)
        Path("in/link.bin").symlink_to("../a.bin")

        def write(buffer, image):
            g = triangle()
            g["meshes"][0]["primitives"][0]["material"] = g.textured({"uri": image})
            return g.write("in/m.gltf", uri=buffer)

        self.assertEqual(self.dependencies(write("a.bin", "../a.png")), ["in/../a.png", "in/a.bin", "in/m.gltf", "scene.scd"])
        Path("scene.scd").unlink()
        Path("scene.scd").symlink_to("in/scene.scd")
        self.compile(Path(write("a.bin", "a.png")).resolve(), "--confine", "in")
        for buffer, image in ("../a.bin", "a.png"), ("%2e%2e%2fa.bin", "a.png"), ("link.bin", "a.png"), ("a.bin", "../a.png"):
            self.assert_refused(Path(write(buffer, image)).resolve(), "outside-folder", "cannot read", "--confine", "in")

    def test_a_url_is_never_read(self):
        g = triangle()
        Path("a.bin").write_bytes(g.data)
        for uri in "https://example.invalid/a.bin", f"file://{Path.cwd()}/a.bin", "//example.invalid/a.bin":
            self.assert_refused(g.write(uri=uri), "bad-model", "buffers[0].uri is a URL, and nothing is fetched")


class Faults(ReaderTest):
    def test_a_file_cut_anywhere(self):
        for name in "m.glb", "m.gltf":
            whole = Path(triangle().write(name)).read_bytes()
            for size in [*range(11, 24, 4), *range(24, len(whole), 37), len(whole) - 1]:
                Path(name).write_bytes(whole[:size])
                self.assert_refused(name, "bad-model", "cut short")

    def test_lengths_that_lie(self):
        g = triangle()
        whole = glb(g.text(), g.data)
        for at, number, message in [(8, 4, "do not start with JSON"), (12, 2**32 - 1, "claims 4294967295 bytes"),
                                    (16, 0, "do not start with JSON"), (len(whole) - len(g.data) - 8, 99, "claims 99 bytes")]:
            Path("m.glb").write_bytes(whole[:at] + struct.pack("<I", number) + whole[at + 4 :])
            self.assert_refused("m.glb", "bad-model", message)
        Path("a.bin").write_bytes(g.data[:-1])
        self.assert_refused(g.write(uri="a.bin"), "bad-model", 'byteLength is 44, but "a.bin" has only 43 bytes')
        self.assert_refused(g.write("m.glb", byteLength=2**31), "bad-model", "its data has only 44 bytes")
        self.assert_refused(g.write(uri="data:;base64,AA*A"), "bad-model", "is not base64 at character 3")
        self.assert_refused(g.write(uri="a.bin%00.txt"), "bad-model", "holds a NUL")
        self.assert_refused(g.write(uri="none.bin"), "missing-file", "none.bin")

    def test_members_that_lie_are_shown_in_the_text(self):
        for kind, index, key, value, message in [
            ("accessors", 1, "count", 4000000000, "takes 48000000000 bytes, but its buffer view has 36"),
            ("accessors", 1, "count", 1.5, "must be a whole number"),
            ("accessors", 1, "byteOffset", 37, "its buffer view has 36 bytes"),
            ("accessors", 1, "bufferView", 2, "names bufferViews[2], but the file has 2"),
            ("accessors", 1, "componentType", 5124, "no type of glTF's"),
            ("accessors", 1, "normalized", "yes", "must be true or false"),
            ("bufferViews", 1, "byteLength", 37, "its buffer has 36 bytes after the offset"),
            ("bufferViews", 1, "byteOffset", 4294967290, "its buffer has 44 bytes"),
            ("bufferViews", 1, "byteStride", 8, "takes 12 bytes"),
            ("nodes", 0, "mesh", -1, "must be a whole number"),
            ("nodes", 0, "rotation", True, "must be an array"),
        ]:
            g = triangle()
            g[kind][index].update({"name": 'a "[{\\', key: value})
            said = self.assert_refused(g.write(), "bad-model", message)
            self.assertTrue(said["message"].startswith(f"{kind}[{index}].{key} "), said)
            line = Path("m.gltf").read_text().splitlines()[said["line"] - 1]
            self.assertEqual(line[said["column"] - 1 :].rstrip(","), json.dumps(value))

    def test_data_that_lies(self):
        for make, message in [
            (lambda g: g.show(TRIANGLE, indices=[0, 1, 3]), "names vertex 3, but POSITION has 3"),
            (lambda g: g.show(TRIANGLE, indices=g.accessor([0, 1, 2])), "unsigned integers"),
            (lambda g: g.show(TRIANGLE, NORMAL=TRIANGLE[:2]), "has 2 elements, but POSITION has 3"),
            (lambda g: g.show(TRIANGLE, COLOR_0=SQUARE_UVS), "VEC3 or VEC4, not of VEC2"),
            (lambda g: g.show(TRIANGLE, mode=7), "modes run from 0 to 6"),
            (lambda g: g.show([(0, math.inf, 0)], mode=0), "puts vertex 0 at 0 inf 0"),
            (lambda g: g.show(TRIANGLE).root(mesh=0, scale=[1e300, 1, 1]), "nodes[1] has a transform too large"),
            (lambda g: g.show(g.accessor(TRIANGLE, sparse=g.sparse([3], TRIANGLE))), "names element 3"),
            (lambda g: g.show(g.accessor(TRIANGLE, sparse=g.sparse([1, 1], TRIANGLE))), "must rise"),
            (lambda g: g.show(g.add("accessors", componentType=5126, type="VEC3", count=9999999)), "the model has only"),
        ]:
            g = Gltf()
            make(g)
            self.assert_refused(g.write("m.glb"), "bad-model", message)

    def test_nodes_that_are_no_tree(self):
        for children, message in [([[0]], "cycle"), ([[1], [2], [1]], "cycle"), ([[], [2], [1]], "cycle"),
                                  ([[2], [2], []], "nodes[2], which is already a child of nodes[0]")]:
            g = triangle()
            g["nodes"] = [{"children": each} for each in children]
            self.assert_refused(g.write(), "bad-model", message)

    def test_versions_and_extensions_that_we_lack(self):
        for members, message in [({"asset": {"version": "1.0"}}, "glTF 1.0"), ({"asset": None, "meshes": {}}, "glTF 1"),
                                 ({"asset": {"version": "2.1", "minVersion": "2.1"}}, "glTF 2.1"),
                                 ({"extensionsRequired": ["KHR_draco_mesh_compression"]}, "KHR_draco_mesh_compression")]:
            g = triangle()
            g.update(members)
            self.assert_refused(g.write(), "unsupported-model", message)
        Path("m.glb").write_bytes(struct.pack("<4s2I", b"glTF", 1, 12))
        self.assert_refused("m.glb", "unsupported-model", "glTF 1")

    def test_the_limit_of_primitives(self):
        g = Gltf()
        g.add("meshes", primitives=[{"attributes": {}}] * 1000)
        for _ in range(1000):
            g.root(mesh=0)
        self.compile(g.write(), warnings=["empty-mesh"])
        self.assert_refused(g.show(TRIANGLE).write(), "limit", "the limit of 1000000")

    def test_the_limit_of_items_is_met_before_any_is_built(self):
        g = Gltf()
        primitive = g.primitive([(0, 0, 0)], mode=0, indices=g.accessor([1] * 50000, "B"))
        g.root(mesh=g.add("meshes", primitives=[primitive] * 1000))
        self.assert_refused(g.write(), "bad-model", "names vertex 1")
        self.assert_refused(g.show(TRIANGLE).write(), "limit", "the limit of 50000000")

    def test_the_limit_of_buffers(self):
        g = Gltf()
        Path("a.bin").write_bytes(bytes(10**6))
        for i in range(2000):
            view = g.add("bufferViews", buffer=g.add("buffers", uri="a.bin", byteLength=12), byteLength=12)
            g.show(g.add("accessors", bufferView=view, componentType=5126, type="VEC3", count=1), mode=0)
        Path("m.gltf").write_text(json.dumps(g))
        self.assert_refused("m.gltf", "limit", "the limit of 2000000000")
        g["scenes"][0]["nodes"].pop()
        Path("m.gltf").write_text(json.dumps(g))
        self.compile("m.gltf")


if __name__ == "__main__":
    unittest.main()
