"""Writes glTF 2 files."""

import base64
import json
import struct
from pathlib import Path

COMPONENTS = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


def data_uri(data):
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


def pack(rows, code, stride=0):
    rows = [row if isinstance(row, (tuple, list)) else [row] for row in rows]
    return b"".join(struct.pack(f"<{len(row)}{code}", *row).ljust(stride, b"\xEE") for row in rows), len(rows[0])


def glb(text, data, padding=b" "):
    chunks = b""
    for kind, body, fill in (b"JSON", text, padding), (b"BIN\0", data, b"\0"):
        body += fill * (-len(body) % 4)
        chunks += struct.pack("<I4s", len(body), kind) + body
    return struct.pack("<4s2I", b"glTF", 2, 12 + len(chunks)) + chunks


class Gltf(dict):
    def __init__(self):
        super().__init__(asset={"version": "2.0"}, scene=0, scenes=[{"nodes": []}])
        self.data = b""

    def add(self, kind, **members):
        self.setdefault(kind, []).append(members)
        return len(self[kind]) - 1

    def view(self, data, **members):
        start = len(self.data)
        self.data += data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=len(data), **members)

    def accessor(self, rows, code="f", stride=0, offset=0, **members):
        data, width = pack(rows, code, stride)
        view = self.view(b"\xEE" * offset + data, **({"byteStride": stride} if stride else {}))
        return self.add("accessors", bufferView=view, byteOffset=offset, componentType=COMPONENTS[code],
                        count=len(rows), type=TYPES[width], **members)

    def sparse(self, indices, rows, code="B"):
        return {"count": len(indices), "values": {"bufferView": self.view(pack(rows, "f")[0])},
                "indices": {"bufferView": self.view(pack(indices, code)[0]), "componentType": COMPONENTS[code]}}

    def primitive(self, positions, **members):
        """Capitals name attributes. An accessor is given by its index, or as a list."""
        attributes = {key: members.pop(key) for key in list(members) if key.isupper()}
        if isinstance(members.get("indices"), list):
            members["indices"] = self.accessor(members["indices"], "H")
        return {"attributes": {key: self.accessor(value) if isinstance(value, list) else value
                               for key, value in {"POSITION": positions, **attributes}.items()}, **members}

    def root(self, **members):
        self["scenes"][0]["nodes"].append(self.add("nodes", **members))

    def show(self, positions, **members):
        self.root(mesh=self.add("meshes", primitives=[self.primitive(positions, **members)]))
        return self

    def textured(self, image, use=(), texture=(), **members):
        """A material."""
        index = self.add("textures", source=self.add("images", **image), **dict(texture))
        return self.add("materials", pbrMetallicRoughness={"baseColorTexture": {"index": index, **dict(use)}}, **members)

    def text(self, **buffer):
        return json.dumps({**self, "buffers": [{"byteLength": len(self.data), **buffer}]}, indent=1).encode()

    def write(self, name="m.gltf", **buffer):
        """As a GLB or, unless the buffer has a URI, with a data URI."""
        if name.endswith(".glb"):
            Path(name).write_bytes(glb(self.text(**buffer), self.data))
        else:
            Path(name).write_bytes(self.text(**{"uri": data_uri(self.data), **buffer}))
        return name
