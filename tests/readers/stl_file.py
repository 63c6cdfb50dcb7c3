"""Writes STL files."""

import struct


def as_text(faces, name="part"):
    loops = ("".join("   vertex %r %r %r\n" % corner for corner in face) for face in faces)
    facets = "".join(f" facet normal 0 0 1\n  outer loop\n{loop}  endloop\n endfacet\n" for loop in loops)
    return f"solid {name}\n{facets}endsolid {name}\n".encode()


def as_binary(faces, header=b"", count=None, padding=b"\0"):
    records = b"".join(struct.pack("<12fH", 0, 0, 1, *sum(face, ()), 0x7C1F) for face in faces)
    return header.ljust(80, padding) + struct.pack("<I", len(faces) if count is None else count) + records
