"""The chunks of a .vox file, and the values within them."""

from collections.abc import Iterator

from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_MODEL_CHUNKS

VERSIONS = (150, 200)
_HEADER_BYTES = 8  # The header is "VOX " and the version.
MOST_ATTRIBUTES = 32  # of one node; the format defines three


def damaged(cause: str) -> SatgramError:
    return SatgramError(f"this .vox file is damaged: {cause}")


class Chunk:
    """Its content is read once, from the front."""

    def __init__(self, name: str, content: memoryview) -> None:
        self.name, self.rest = name, content

    def take(self, length: int) -> memoryview:
        if not 0 <= length <= len(self.rest):
            raise damaged(f"its {self.name} chunk is cut short")
        taken, self.rest = self.rest[:length], self.rest[length:]
        return taken

    def number(self) -> int:
        return int.from_bytes(self.take(4), "little", signed=True)

    def attributes(self) -> dict[bytes, bytes]:
        count = self.number()
        if not 0 <= count <= MOST_ATTRIBUTES:
            raise damaged(f"its {self.name} chunk claims {count:,} attributes")
        return {self._string(): self._string() for _ in range(count)}

    def _string(self) -> bytes:
        return bytes(self.take(self.number()))


def version_of(data: bytes) -> int:
    version = Chunk("MAIN", memoryview(data)[len("VOX ") :]).number()
    if version not in VERSIONS:
        raise SatgramError(f"this .vox file has version {version}, and only 150 and 200 are known")
    return version


def chunks_of(data: bytes) -> Iterator[Chunk]:
    """The children of the one MAIN chunk."""
    file = Chunk("MAIN", memoryview(data))
    file.take(_HEADER_BYTES)
    if bytes(file.take(4)) != b"MAIN":
        raise damaged("it has no MAIN chunk")
    _, children = _content_and_children(file)
    if any(file.rest):
        raise damaged("there is more after its MAIN chunk")
    main = Chunk("MAIN", children)
    for _ in range(MAX_MODEL_CHUNKS):
        if not main.rest:
            return
        name = bytes(main.take(4))
        content, children = _content_and_children(main)
        if not name.isalnum() or children:
            raise damaged("it holds something that is no chunk")
        yield Chunk(name.decode(), content)
    if main.rest:
        raise LimitError(f"this .vox file is over the limit of {MAX_MODEL_CHUNKS:,} chunks")


def _content_and_children(parent: Chunk) -> tuple[memoryview, memoryview]:
    content_length, children_length = parent.number(), parent.number()
    return parent.take(content_length), parent.take(children_length)
