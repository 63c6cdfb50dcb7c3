"""Writes PLY files."""

import struct
from pathlib import Path

CODES = {"char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I", "float": "f", "double": "d",
         "int8": "b", "uint8": "B", "int16": "h", "uint16": "H", "int32": "i", "uint32": "I", "float32": "f",
         "float64": "d", "int64": "q", "uint64": "Q"}
ENCODINGS = {"ascii": None, "binary_little_endian": "<", "binary_big_endian": ">"}
XYZ = "float x, float y, float z"
CORNERS = "list uchar int vertex_indices"


def numbers_of(properties, row):
    for words, value in zip(properties, row, strict=True):
        if words[0] == "list":
            yield words[1], len(value)
            yield from ((words[2], item) for item in value)
        else:
            yield words[0], value


def ply(*elements, encoding="ascii", comments=(), newline="\n"):
    """An element is its name, its properties with commas between, and its rows."""
    header, body = ["ply", f"format {encoding} 1.0", *(f"comment {text}" for text in comments)], b""
    for name, declared, rows in elements:
        properties = [text.split() for text in declared.split(",")]
        header += [f"element {name} {len(rows)}", *("property " + " ".join(words) for words in properties)]
        for row in rows:
            numbers = list(numbers_of(properties, row))
            if order := ENCODINGS[encoding]:
                body += b"".join(struct.pack(order + CODES[kind], value) for kind, value in numbers)
            else:
                body += (" ".join(repr(value) for _, value in numbers) + newline).encode()
    return newline.join([*header, "end_header", ""]).encode() + body


def faces(*lists):
    return "face", CORNERS, [[corners] for corners in lists]


def saved(data, name="model"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(data)
    return name
