"""This module shows the marks that were read from an image, so that a player can correct them."""

from satgram.cli.output import say
from satgram.model.picture import Picture

READ = "Marks read from the image (# filled, . blank, ? open):"
HOW_TO_CORRECT = "If any is misread, put these rows in a file, correct it, and pass it as --given."
NONE_READ = "No marks were read from the image, so this starts from an empty grid."


def show_marks(marks: Picture) -> None:
    say(NONE_READ if marks.is_all_undecided else f"{READ}\n{marks}\n{HOW_TO_CORRECT}\n")
