"""This module holds all that is asked of one themed puzzle."""

from typing import NamedTuple

from satgram.analysis.human.grading import Difficulty
from satgram.create.methods import Method
from satgram.create.themes.subjects import Staging, Subject, has_room_for_a_scene
from satgram.model.pencils import Inks
from satgram.model.picture import Shape
from satgram.sat.settings import Settings


class Wish(NamedTuple):
    """A Wish holds a subject, and asks for a puzzle of it in up to `inks` of those `allowed`."""

    subject: Subject
    shape: Shape
    inks: int
    allowed: Inks
    difficulty: Difficulty | None
    method: Method
    settings: Settings

    @property
    def staging(self) -> Staging | None:
        """Return how the subject is put into a scene, or None if it stands alone."""
        return self.subject.staging if has_room_for_a_scene(self.shape) else None
