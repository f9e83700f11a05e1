"""This module works out where the scene of a .vox file puts its models.

The scene is made of transforms (nTRN), groups (nGRP) and shapes (nSHP), which name the models.
Several nodes may share a child.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from satgram.formats.vox.chunks import Chunk, damaged
from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_MODEL_CHUNKS

Vector = tuple[int, ...]
Turn = tuple[tuple[int, int], ...]  # Each new axis has an old axis and a sign.

NO_TURN: Turn = ((0, 1), (1, 1), (2, 1))
ROOT = 0
_NODES = ("nTRN", "nGRP", "nSHP")


class Pose(NamedTuple):
    """A Pose places one model in a scene: it is turned about its middle, which goes to `shift`."""

    model: int = 0
    turn: Turn = NO_TURN
    shift: Vector = (0, 0, 0)
    is_hidden: bool = False

    def moved(self, cube: Sequence[int], size: Sequence[int]) -> Vector:
        """Return where in the scene a cube of a model of this size ends up."""
        # The middle is a corner of cubes, so a mirrored cube moves one further: 0 becomes -1.
        return tuple(
            shift + sign * (cube[axis] - size[axis] // 2) - (sign < 0)
            for (axis, sign), shift in zip(self.turn, self.shift, strict=True)
        )

    def around(self, turn: Turn, shift: Vector) -> "Pose":
        """Return the pose that first applies an inner turn and shift, and then this pose."""
        turns = tuple((turn[axis][0], sign * turn[axis][1]) for axis, sign in self.turn)
        pairs = zip(self.turn, self.shift, strict=True)
        shifts = tuple(outer + sign * shift[axis] for (axis, sign), outer in pairs)
        return self._replace(turn=turns, shift=shifts)


class _Node(NamedTuple):
    """A _Node is a shape with a `model`, a group with `children`, or a transform of one child."""

    is_hidden: bool
    children: Sequence[int] = ()
    turn: Turn = NO_TURN
    shift: Vector = (0, 0, 0)
    model: int | None = None


class Scene:
    """A Scene holds the `poses` of visible models, and counts the others in `left_out`."""

    def __init__(self, chunks: Sequence[Chunk], models: int) -> None:
        self.poses: list[Pose] = []
        self.left_out: Counter[str] = Counter()
        self._models, self._unused = models, set(range(models))
        self._chunks = {chunk.number(): chunk for chunk in chunks if chunk.name in _NODES}
        self._nodes: dict[int, _Node] = {}
        layers = {chunk.number(): chunk.attributes() for chunk in chunks if chunk.name == "LAYR"}
        self._hidden_layers = {layer for layer in layers if _is_hidden(layers[layer])}
        if self._chunks:
            self._walk()
        elif models > 1 and any(chunk.name == "PACK" for chunk in chunks):
            self.poses.append(Pose())
            self.left_out["after the first frame of its animation"] = models - 1
        elif models > 1:
            raise SatgramError(
                f"this .vox file has {models:,} models, and no scene that places them; "
                "save the one that you want by itself"
            )
        elif models:
            self.poses.append(Pose())

    def _walk(self) -> None:
        """Visit the scene's nodes from the root, and place each model that they name.

        Every use of a node counts against the limit, since sharing can double the uses at each
        level.
        """
        waiting, uses = [(ROOT, Pose(), 0)], 1
        ancestors: dict[int, None] = {}  # The keys are the path from the root, in order.
        while waiting:
            number, outer, depth = waiting.pop()
            while len(ancestors) > depth:
                ancestors.popitem()
            if number in ancestors:
                raise damaged(f"node {number} of its scene lies within itself")
            ancestors[number] = None
            node = self._node(number)
            if (uses := uses + len(node.children)) > MAX_MODEL_CHUNKS:
                cause = f"the scene is over the limit of {MAX_MODEL_CHUNKS:,} nodes"
                raise LimitError(f"{cause}, counting each use of a shared one")
            pose = outer.around(node.turn, node.shift)
            pose = pose._replace(is_hidden=outer.is_hidden or node.is_hidden)
            waiting += [(child, pose, depth + 1) for child in reversed(node.children)]
            if node.model is not None:
                self._place(node.model, pose)
        if self._unused:
            self.left_out["that the scene does not show"] = len(self._unused)

    def _node(self, number: int) -> _Node:
        """Return the scene's node with this number, which is parsed on first use."""
        if number not in self._chunks:
            raise damaged(f"node {number} of its scene is missing")
        if number not in self._nodes:
            self._nodes[number] = self._parsed(self._chunks[number])
        return self._nodes[number]

    def _parsed(self, chunk: Chunk) -> _Node:
        is_hidden = _is_hidden(chunk.attributes())
        if chunk.name == "nTRN":
            child, _reserved, layer, frames = (chunk.number() for _ in range(4))
            frame = chunk.attributes() if frames else {}
            turn = _turn_of(*_numbers(frame[b"_r"], 1)) if b"_r" in frame else NO_TURN
            shift = _numbers(frame.get(b"_t", b"0 0 0"), 3)
            return _Node(is_hidden or layer in self._hidden_layers, [child], turn, shift)
        if chunk.name == "nGRP":
            if (count := chunk.number()) > MAX_MODEL_CHUNKS:
                raise damaged("a group has more members than a scene can have nodes")
            return _Node(is_hidden, [chunk.number() for _ in range(count)])
        # Any models after a shape's first are frames of an animation, and count as unused.
        frames, model = chunk.number(), chunk.number()
        if frames < 1 or model not in range(self._models):
            raise damaged("its scene names a model that it does not have")
        return _Node(is_hidden, model=model)

    def _place(self, model: int, pose: Pose) -> None:
        """Record one use of a model: its pose if it is visible, or else that it is left out."""
        self._unused.discard(model)
        if pose.is_hidden:
            self.left_out["that the scene hides"] += 1
        else:
            self.poses.append(pose._replace(model=model))


def _is_hidden(attributes: dict[bytes, bytes]) -> bool:
    return attributes.get(b"_hidden") == b"1"


def _numbers(text: bytes, count: int) -> Vector:
    """Parse an attribute of a scene's transform into exactly `count` whole numbers."""
    words = text.split(maxsplit=count)
    if len(words) != count or not all(re.fullmatch(rb"-?\d{1,9}", word) for word in words):
        raise damaged("a place or a turn in its scene is not made of numbers")
    return tuple(map(int, words))


def _turn_of(bits: int) -> Turn:
    """Decode the byte in which a .vox file stores a rotation.

    Two bits each name the old axis of the new x and y, and the next three bits are minus signs.
    """
    first, second = bits & 3, (bits >> 2) & 3
    axes = first, second, 3 - first - second
    if sorted(axes) != [0, 1, 2]:
        raise damaged(f"{bits} is not a turn")
    return tuple((old, -1 if (bits >> (4 + new)) & 1 else 1) for new, old in enumerate(axes))
