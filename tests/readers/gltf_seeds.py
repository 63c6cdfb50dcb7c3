"""gltf_seeds.py: writes the fuzzer's first glTF files into the working directory."""

import json
from pathlib import Path

from compiled import write_png
from gltf_file import Gltf, data_uri, glb

CORNERS = [(0, 0, 0), (1, 0, 0), (0, 2, 3), (1, 1, 1)]


def modes(g):
    shared = g.accessor(CORNERS, "h", stride=8, normalized=True, sparse=g.sparse([0, 2], CORNERS))
    order = g.accessor([3, 1, 0], "B")
    g.root(mesh=g.add("meshes", primitives=[g.primitive(shared, mode=m, indices=order) for m in range(7)]))
    g.root(children=[g.add("nodes", mesh=0, scale=[-1, 2, 1], rotation=[0, 1, 0, 1])], matrix=[1, 0, 0, 0, 0] * 3 + [1])


def painted(g):
    transform = {"KHR_texture_transform": {"offset": [0, 1], "rotation": 1, "scale": [2, 2], "texCoord": 0}}
    g["extensionsRequired"] = list(transform)
    g.textured({"bufferView": g.view(write_png("a.png", "red", "none"))}, {"extensions": transform},
               {"sampler": g.add("samplers", wrapS=33071, magFilter=9728)}, alphaMode="MASK", alphaCutoff=0.2)
    g.add("materials", alphaMode="BLEND", extensions={"KHR_materials_unlit": {}, "KHR_materials_pbrSpecularGlossiness": {
        "diffuseFactor": [1, 0, 1, 0.5], "diffuseTexture": {"index": g.add("textures", source=g.add("images", uri="a%2Ebin"))}}})
    Path("a.png").unlink()
    for material in 0, 1:
        g.show(CORNERS, mode=5, material=material, TEXCOORD_0=[(0, 1)] * 4, COLOR_0=g.accessor([(9, 0, 255, 99)] * 4, "B", normalized=True))


def posed(g):
    moves = g.accessor(CORNERS)
    g.show(moves, mode=6, NORMAL=moves, JOINTS_0=g.accessor([(0, 1, 0, 0)] * 4, "B"), WEIGHTS_0=[(0.5, 0.5, 0, 0)] * 4,
           targets=[{"POSITION": moves, "NORMAL": moves}])
    g["nodes"][0].update(skin=0, weights=[0.5])
    g.add("skins", joints=[0, g.add("nodes", translation=[1, 2, 3])], inverseBindMatrices=g.accessor([[1, 0, 0, 0, 0] * 3 + [1]] * 2))


def compact(text):
    return json.dumps(json.loads(text), separators=(",", ":")).encode()


for fill in modes, painted, posed:
    model = Gltf()
    fill(model)
    Path(f"{fill.__name__}.glb").write_bytes(glb(compact(model.text()), model.data))
    Path(f"{fill.__name__}.gltf").write_bytes(compact(model.text(uri=data_uri(model.data))))
    Path(f"{fill.__name__}-apart.gltf").write_bytes(compact(model.text(uri="a.bin")))
