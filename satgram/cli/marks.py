"""This module shows the marks that were read from an image, so that a player can correct them."""

from collections.abc import Iterable, Iterator

from satgram.cli.output import say
from satgram.jobs.job import Answer, J

READ = "Marks read from the image (# filled, . blank, ? open):"
HOW_TO_CORRECT = "If any is misread, put these rows in a file, correct it, and pass it as --given."
NONE_READ = "No marks were read from the image, so this starts from an empty grid."


def with_marks_shown(answers: Iterable[Answer[J]]) -> Iterator[Answer[J]]:
    """Yield each answer, after printing any marks that were read from its puzzle's image."""
    for answer in answers:
        if marks := answer.puzzle.marks:
            is_empty = marks.is_all_undecided
            say(NONE_READ if is_empty else f"{READ}\n{marks}\n{HOW_TO_CORRECT}\n")
        yield answer
