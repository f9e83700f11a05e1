"""This is the one table of kinds: all the ways in which a puzzle can differ from an ordinary one.

A kind comes from a puzzle's clues, from its grid or from its inks, so a puzzle may have several.
The other packages key their tables by `Kind`, and never by a name or a label.
"""

from enum import Enum


class Kind(Enum):
    """Each row gives a kind's label, its option, and the module of its clues if it has its own.

    The `label` names the kind in messages and on pages. The `option` is the value of `kind` with
    which `generate` and `make` produce it. The `clue_module` in this package defines a `ClueKind`
    under the name of the row, and is imported only when a puzzle needs it.
    """

    BLOTS = "blots", "blots", "blots"
    TRIANGLES = "triangles", "triangles", None
    GLUED = "glued triangles", "triangles", "glued"
    TRIDDLER = "a triddler", "triddler", None
    COUNTS = "count clues", "counts", "counts"

    def __init__(self, label: str, option: str, clue_module: str | None) -> None:
        self.label, self.option, self.clue_module = label, option, clue_module


# Native JSON names a kind of clue as its module is named.
CLUE_KINDS_BY_NAME = {kind.clue_module: kind for kind in Kind if kind.clue_module}
