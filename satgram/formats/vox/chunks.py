"""This module divides a .vox file into its chunks, and reads the values within them."""

from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_MODEL_CHUNKS

VERSIONS = (150, 200)
MOST_ATTRIBUTES = 32  # A node may have this many, although the format defines only three.


def damaged(cause: str) -> SatgramError:
    return SatgramError(f"this .vox file is damaged: {cause}")


class Chunk:
    """A Chunk is a named piece of a .vox file, whose content is read once, from the front."""

    def __init__(self, name: str, content: memoryview) -> None:
        self.name, self.rest = name, content

    def take(self, length: int) -> memoryview:
        """Read the next `length` bytes, and refuse a chunk that has too few."""
        if not 0 <= length <= len(self.rest):
            raise damaged(f"its {self.name} chunk is cut short")
        taken, self.rest = self.rest[:length], self.rest[length:]
        return taken

    def number(self) -> int:
        """Read the next four bytes as a signed number."""
        return int.from_bytes(self.take(4), "little", signed=True)

    def attributes(self) -> dict[bytes, bytes]:
        """Read the next dictionary of strings."""
        count = self.number()
        if not 0 <= count <= MOST_ATTRIBUTES:
            raise damaged(f"its {self.name} chunk claims {count:,} attributes")
        return {self._string(): self._string() for _ in range(count)}

    def _string(self) -> bytes:
        return bytes(self.take(self.number()))


def version_and_chunks(data: bytes) -> tuple[int, list[Chunk]]:
    """Return the version of a .vox file, and the chunks within its one MAIN chunk."""
    file = Chunk("MAIN", memoryview(data)[len("VOX ") :])
    if (version := file.number()) not in VERSIONS:
        raise SatgramError(f"this .vox file has version {version}, and only 150 and 200 are known")
    if bytes(file.take(4)) != b"MAIN":
        raise damaged("it has no MAIN chunk")
    _, children = _content_and_children(file)
    if any(file.rest):
        raise damaged("there is more after its MAIN chunk")
    main = Chunk("MAIN", children)
    chunks: list[Chunk] = []
    while main.rest:
        if len(chunks) == MAX_MODEL_CHUNKS:
            raise LimitError(f"this .vox file is over the limit of {MAX_MODEL_CHUNKS:,} chunks")
        name = bytes(main.take(4))
        content, children = _content_and_children(main)
        if not name.isalnum() or children:
            raise damaged("it holds something that is no chunk")
        chunks.append(Chunk(name.decode(), content))
    return version, chunks


def _content_and_children(parent: Chunk) -> tuple[memoryview, memoryview]:
    """Read the lengths after a chunk's name, and return its content and its children's bytes."""
    content_length, children_length = parent.number(), parent.number()
    return parent.take(content_length), parent.take(children_length)
