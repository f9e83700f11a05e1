"""This module writes MagicaVoxel files, for the tests of their reader."""

from struct import pack


def chunk(name, content=b"", children=b""):
    return name.encode() + pack("<ii", len(content), len(children)) + content + children


def vox(*chunks, version=150):
    return b"VOX " + pack("<i", version) + chunk("MAIN", children=b"".join(chunks))


def model(size, cubes):
    """Return the two chunks of a model, each of whose cubes is x, y, z and a colour."""
    listed = pack("<i", len(cubes)) + b"".join(map(bytes, cubes))
    return chunk("SIZE", pack("<iii", *size)) + chunk("XYZI", listed)


def palette(*colours):
    levels = b"".join(bytes.fromhex(rgb[1:]) + b"\xff" for rgb in colours)
    return chunk("RGBA", levels.ljust(1024, b"\0"))


def attributes(**pairs):
    words = [word.encode() for pair in pairs.items() for word in pair]
    return pack("<i", len(pairs)) + b"".join(pack("<i", len(word)) + word for word in words)


def transform(node, child, layer=0, hidden="0", **frame):
    top = pack("<i", node) + attributes(_hidden=hidden)
    return chunk("nTRN", top + pack("<iiii", child, -1, layer, 1) + attributes(**frame))


def group(node, *children):
    return chunk("nGRP", pack(f"<iii{len(children)}i", node, 0, len(children), *children))


def shape(node, *models):
    return chunk(
        "nSHP", pack("<iii", node, 0, len(models)) + b"".join(pack("<ii", one, 0) for one in models)
    )


def layer(number, hidden="0"):
    return chunk("LAYR", pack("<i", number) + attributes(_hidden=hidden) + pack("<i", -1))
