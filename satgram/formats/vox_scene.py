"""Where the scene of a .vox file puts its models.

It is a tree of transforms (nTRN), groups (nGRP) and shapes (nSHP), which name the models.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from satgram.formats.vox_chunks import Chunk, damaged
from satgram.model.errors import SatgramError

Point = tuple[int, ...]
Turn = tuple[tuple[int, int], ...]  # for each new axis, the old one and its sign

NO_TURN: Turn = ((0, 1), (1, 1), (2, 1))
ROOT = 0
_NODES = ("nTRN", "nGRP", "nSHP")


class Placement(NamedTuple):
    """A model is turned about its middle, which then goes to `shift`."""

    model: int = 0
    turn: Turn = NO_TURN
    shift: Point = (0, 0, 0)
    is_hidden: bool = False

    def moved(self, cube: Sequence[int], size: Sequence[int]) -> Point:
        # The middle is a corner of cubes, so a mirrored cube moves one further: 0 becomes -1.
        return tuple(
            shift + sign * (cube[axis] - size[axis] // 2) - (sign < 0)
            for (axis, sign), shift in zip(self.turn, self.shift, strict=True)
        )

    def around(self, turn: Turn, shift: Point) -> "Placement":
        """After this inner transform."""
        turns = tuple((turn[axis][0], sign * turn[axis][1]) for axis, sign in self.turn)
        pairs = zip(self.turn, self.shift, strict=True)
        shifts = tuple(outer + sign * shift[axis] for (axis, sign), outer in pairs)
        return self._replace(turn=turns, shift=shifts)


class Scene:
    """`placements` are of what is visible. `left_out` counts the other models, by reason."""

    def __init__(self, chunks: Sequence[Chunk], models: int) -> None:
        self.placements: list[Placement] = []
        self.left_out: Counter[str] = Counter()
        self._models, self._unused = models, set(range(models))
        self._nodes = {chunk.number(): chunk for chunk in chunks if chunk.name in _NODES}
        layers = {chunk.number(): chunk.attributes() for chunk in chunks if chunk.name == "LAYR"}
        self._hidden_layers = {layer for layer in layers if _is_hidden(layers[layer])}
        if self._nodes:
            self._walk()
        elif models > 1 and any(chunk.name == "PACK" for chunk in chunks):
            self.placements.append(Placement())
            self.left_out["after the first frame of its animation"] = models - 1
        elif models > 1:
            raise SatgramError(
                f"this .vox file has {models:,} models, and no scene that places them; "
                "save the one that you want by itself"
            )
        elif models:
            self.placements.append(Placement())

    def _walk(self) -> None:
        waiting = [(ROOT, Placement())]
        while waiting:
            number, placement = waiting.pop()
            # Taking it out ends any loop.
            if (node := self._nodes.pop(number, None)) is None:
                raise damaged(f"node {number} of its scene is missing, or is used twice")
            if _is_hidden(node.attributes()):
                placement = placement._replace(is_hidden=True)
            if node.name == "nTRN":
                waiting.append(self._child_of_transform(node, placement))
            elif node.name == "nGRP":
                count = node.number()
                if count > len(self._nodes):
                    raise damaged("a group has more members than its scene has nodes")
                waiting += reversed([(node.number(), placement) for _ in range(count)])
            else:
                self._place_shape(node, placement)
        if self._unused:
            self.left_out["that the scene does not show"] = len(self._unused)

    def _child_of_transform(self, node: Chunk, outer: Placement) -> tuple[int, Placement]:
        child, _reserved, layer, frames = (node.number() for _ in range(4))
        frame = node.attributes() if frames else {}
        turn = _turn_of(*_numbers(frame[b"_r"], 1)) if b"_r" in frame else NO_TURN
        placement = outer.around(turn, _numbers(frame.get(b"_t", b"0 0 0"), 3))
        return child, placement._replace(is_hidden=outer.is_hidden or layer in self._hidden_layers)

    def _place_shape(self, node: Chunk, placement: Placement) -> None:
        """Any models after its first are frames of an animation, and count as unused."""
        frames, model = node.number(), node.number()
        if frames < 1 or model not in range(self._models):
            raise damaged("its scene names a model that it does not have")
        self._unused.discard(model)
        if placement.is_hidden:
            self.left_out["that the scene hides"] += 1
        else:
            self.placements.append(placement._replace(model=model))


def _is_hidden(attributes: dict[bytes, bytes]) -> bool:
    return attributes.get(b"_hidden") == b"1"


def _numbers(text: bytes, count: int) -> Point:
    words = text.split(maxsplit=count)
    if len(words) != count or not all(re.fullmatch(rb"-?\d{1,9}", word) for word in words):
        raise damaged("a place or a turn in its scene is not made of numbers")
    return tuple(map(int, words))


def _turn_of(bits: int) -> Turn:
    """Two bits each name the old axis of the new x and y. The next three are minus signs."""
    first, second = bits & 3, (bits >> 2) & 3
    axes = first, second, 3 - first - second
    if sorted(axes) != [0, 1, 2]:
        raise damaged(f"{bits} is not a turn")
    return tuple((old, -1 if (bits >> (4 + new)) & 1 else 1) for new, old in enumerate(axes))
