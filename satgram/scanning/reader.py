"""The stages in order: look, solve, and look again or correct until the reading holds."""

from contextlib import suppress
from math import prod

from satgram.analysis.result import Verdict
from satgram.analysis.solving import solve
from satgram.model.deadline import Deadline
from satgram.model.errors import OutOfTimeError, SatgramError
from satgram.scanning import judging
from satgram.scanning.arrays import Pixels
from satgram.scanning.colours import Colouring, colouring_of
from satgram.scanning.cropping import is_cut
from satgram.scanning.looks import Looks, looked_at_again
from satgram.scanning.reading import Reading
from satgram.scanning.result import Scan
from satgram.scanning.transcript import Transcript

LEGIBLE = 0.6  # the least clarity of a reading that is worth mending
FEW_LINES, SHARE_THAT_FIT = 12, 0.7  # a smaller grid whose clues overflow it is a chance pattern
MUCH_MORE = 2  # times the evidence
NEARLY_EQUAL = 0.85
SMALL_CELL = 12  # pixels

COLOUR_CLUES = "this puzzle has colour clues, and only one ink can be read from an image"
SEVERAL_TINTS = "the clues have several colours, and were read as one ink; see that this is right"
UNTESTED = "time ran out before the reading was tested; allow a longer `timeout`"
NO_GRID = (
    "no puzzle was found: take the whole grid and its clues from straight on, in focus and in "
    "good light. To turn a picture into a puzzle, use `make`"
)
NO_CLUES = (
    "a grid was found, but no clues could be read to its left and above it: if they are cropped, "
    "take the whole puzzle; if they are blurred, take it again in focus"
)
TOO_SMALL = "a grid was found, but its clues are too small to read: take it closer, or zoom in"


def read_pixels(image: Pixels, deadline: Deadline) -> Scan:
    looks = Looks(image, deadline)
    failed: list[Transcript] = []
    makeshift = None
    with suppress(OutOfTimeError):
        for transcript in filter(_is_legible, looks.transcripts()):
            # A logo or a worked example must not stand in for a puzzle that was hard to read.
            if any(_evidence(other) > MUCH_MORE * _evidence(transcript) for other in failed):
                continue
            if found := _if_solvable(transcript, failed, deadline):
                if found.reading is not Reading.DOUBTFUL or _saw_most_cells(transcript):
                    return found
                makeshift = found  # another scale may show faint lines better
                continue
            failed.append(transcript)
            if found := _if_correctable(transcript, deadline):
                return found
    if makeshift:
        return makeshift
    if failed:
        best = max(failed, key=_evidence)
        if colouring_of(best) is Colouring.UNCLEAR and _nearly_adds_up(best):
            raise SatgramError(COLOUR_CLUES)
        return judging.judged_as_misread(best, deadline)
    if not deadline.seconds_left():
        raise OutOfTimeError("out of time before any clues were found")
    if not looks.grid_cell_pixels:
        raise SatgramError(NO_GRID)
    raise SatgramError(TOO_SMALL if looks.grid_cell_pixels < SMALL_CELL else NO_CLUES)


def _if_solvable(
    transcript: Transcript, failed: list[Transcript], deadline: Deadline
) -> Scan | None:
    colouring = colouring_of(transcript)
    if colouring is Colouring.COLOUR:
        raise SatgramError(COLOUR_CLUES)
    verdict = Verdict.NONE
    if all(map(transcript.is_possible, range(len(transcript.lines)))):
        verdict = solve(transcript.puzzle(), timeout=deadline.seconds_left()).verdict
    if verdict is Verdict.TIMEOUT:
        return judging.doubtful(transcript, UNTESTED)
    if colouring is Colouring.UNCLEAR:
        if verdict is not Verdict.NONE:
            return judging.doubtful(transcript, SEVERAL_TINTS)
        if transcript.total(0) == transcript.total(1):  # so it was probably read aright
            raise SatgramError(COLOUR_CLUES)
    if verdict is Verdict.NONE:
        return None
    found = judging.judged_as_solvable(transcript, deadline)
    # It was the solver that preferred this look to an earlier one, so that is a correction too.
    earlier = next((other for other in failed if other.size == transcript.size), None)
    if earlier and found.reading is Reading.SURE:
        return judging.corrected(earlier, earlier.changes_to(transcript))
    return found


def _if_correctable(transcript: Transcript, deadline: Deadline) -> Scan | None:
    if is_cut(transcript.layout):
        return None
    changes = judging.correction_of(looked_at_again(transcript), deadline)
    return judging.corrected(transcript, changes) if changes else None


def _is_legible(transcript: Transcript) -> bool:
    lines = range(len(transcript.lines))
    mostly_fit = sum(map(transcript.is_possible, lines)) >= SHARE_THAT_FIT * len(lines)
    return transcript.clarity >= LEGIBLE and (mostly_fit or len(lines) > FEW_LINES)


def _nearly_adds_up(transcript: Transcript) -> bool:
    """If not, so much is missing or misread that the totals of the tints mean nothing."""
    less, more = sorted((transcript.total(0), transcript.total(1)))
    return less >= NEARLY_EQUAL * more and not is_cut(transcript.layout)


def _saw_most_cells(transcript: Transcript) -> bool:
    return 2 * len(transcript.layout.lattice.cells) > prod(transcript.size)


def _evidence(transcript: Transcript) -> float:
    return transcript.clarity**2 * len(transcript.layout.likely_digits())
