"""This module tests an image's candidate transcripts in turn, until one gives a final result."""

from math import prod
from typing import NamedTuple

from satgram.analysis.result import Verdict
from satgram.model.deadline import Deadline
from satgram.model.errors import OutOfTimeError, SatgramError
from satgram.scanning.arrays import Pixels
from satgram.scanning.candidates import Candidates, with_second_size
from satgram.scanning.clues.transcript import Transcript
from satgram.scanning.inks.choice import inks_of
from satgram.scanning.marks.hidden_clues import with_clues_from_marks
from satgram.scanning.reading import Reading
from satgram.scanning.result import Scan
from satgram.scanning.trust import judging
from satgram.scanning.trust.gaps import gap_in

LEGIBLE = 0.6  # A transcript with less clarity than this is not worth correcting.
# A grid with so few lines is a chance pattern, unless this share of its clues fit their lines.
FEW_LINES, SHARE_THAT_FIT = 12, 0.7
MUCH_MORE = 2  # A transcript is ignored if an unsolved one has this many times its evidence.
SMALL_CELL = 12  # The clues are too small to read if a cell has fewer pixels a side.

ALIKE_INKS = "two of its inks can hardly be told apart; compare the inks with the image"
MARKS_OR_EMPTY = (
    "the lines with no clue may also be empty, and their marks be slips; compare them with the "
    "image"
)
SEVERAL_TINTS = "the clues have several colours, and were read as one ink; see that this is right"
NO_GRID = (
    "no puzzle was found, because no grid lines were: there must be lines between the cells. Take "
    "the whole grid and its clues from straight on, in focus and in good light. To turn a picture "
    "into a puzzle, use `make`"
)
NO_CLUES = (
    "a grid was found, but no clues could be read to its left and above it: if they are cropped, "
    "take the whole puzzle; if they are blurred, take it again in focus"
)
TOO_SMALL = "a grid was found, but its clues are too small to read: take it closer, or zoom in"


class Attempt(NamedTuple):
    """An Attempt holds a transcript that has been tested, and the scan that came of it.

    `scan` is None if the transcript has no solution, and no correction gives it one.
    """

    transcript: Transcript
    scan: Scan | None

    @property
    def is_final(self) -> bool:
        """Tell whether this attempt's scan is good enough to end the search for the puzzle."""
        if self.scan is None:
            return False
        # If most cells went unseen, another scale may show faint lines better.
        lattice = self.transcript.location.lattice
        cells_seen = 0 if lattice.is_whole else len(lattice.cells)  # A board's cells are inferred.
        is_well_seen = 2 * cells_seen > prod(self.transcript.size)
        return self.scan.reading is not Reading.DOUBTFUL or is_well_seen


def read_pixels(image: Pixels, deadline: Deadline) -> Scan:
    """Read the puzzle in an RGB image, or raise a SatgramError that says why none was found."""
    candidates = Candidates(image, deadline)
    attempts: list[Attempt] = []
    for transcript in candidates.transcripts():
        unsolved = [attempt.transcript for attempt in attempts if attempt.scan is None]
        if transcript.clarity < LEGIBLE or _is_minor(transcript, unsolved):
            continue
        transcript, objection = _completed(transcript, deadline)
        if _is_a_chance_pattern(transcript):
            continue
        attempts.append(Attempt(transcript, _tested(transcript, objection, unsolved, deadline)))
        if attempts[-1].is_final:
            break
    if not attempts:
        raise _why_no_clues(candidates, deadline)
    return _best_of(attempts, deadline)


def _completed(as_read: Transcript, deadline: Deadline) -> tuple[Transcript, str]:
    """Add the inks and any hidden clues to a transcript, and say what forbids it to be sure."""
    inks = inks_of(as_read, deadline)
    transcript, objection = with_clues_from_marks(as_read), ""
    if inks:
        fits_one_ink = transcript.verdict(deadline) is Verdict.SOLVED
        if not fits_one_ink or (inks.confirmed and not inks.only_dimmed):
            as_read, transcript = inks.transcript, with_clues_from_marks(inks.transcript)
            objection = "" if inks.are_distinct else ALIKE_INKS
        elif inks.are_distinct:
            objection = SEVERAL_TINTS
    if transcript.from_marks and as_read.verdict(deadline) is not Verdict.NONE:
        # A slip in an empty line seldom leaves a solution when it is taken for that line's clue.
        if transcript.verdict(deadline) is Verdict.NONE:
            return as_read, objection
        return transcript, MARKS_OR_EMPTY
    return transcript, objection


def _tested(
    transcript: Transcript, objection: str, unsolved: list[Transcript], deadline: Deadline
) -> Scan | None:
    """Solve a transcript's clues, correct them if need be, and return the resulting scan.

    The result is None if they have no solution and no correction. `unsolved` holds the earlier
    transcripts of which that was true. An `objection` makes a solvable transcript doubtful.
    """
    verdict = transcript.verdict(deadline)
    earlier = next((other for other in unsolved if _are_comparable(other, transcript)), None)
    if verdict is Verdict.TIMEOUT:
        if objection or earlier:
            return judging.doubtful(transcript, judging.UNTESTED)
        return judging.judged_as_untested(transcript)
    if verdict is Verdict.NONE:
        found = _corrected(transcript, deadline)
    elif objection:
        return judging.doubtful(transcript, objection)
    else:
        found = judging.judged_as_solvable(transcript, deadline)
    return _as_a_correction(earlier, transcript, found) if earlier and found else found


def _are_comparable(one: Transcript, other: Transcript) -> bool:
    """Tell whether two transcripts are of one size, and in one ink, so that lines can be compared.

    Two readings in colour each have inks of their own.
    """
    return one.size == other.size and len(one.palette) == len(other.palette) == 2


def _as_a_correction(earlier: Transcript, later: Transcript, found: Scan) -> Scan | None:
    """Present the scan of a later transcript as a correction of an earlier, unsolvable one.

    It was the solver that preferred the later transcript, so its scan cannot be sure. A scan that
    needs confirming already is returned as it is. The result is None if the scan changes a line
    that both transcripts read alike and without doubt.
    """
    if found.reading is Reading.CORRECTED:
        return found if judging.changes_only_doubts(found, earlier) else None
    if found.needs_confirming:
        return found
    changes = earlier.changes_to(later)
    return judging.corrected(earlier, changes) if changes else None


def _corrected(transcript: Transcript, deadline: Deadline) -> Scan | None:
    """Return the corrected scan of an unsolvable transcript, or None if there is no correction.

    No correction is tried if a part of the puzzle may be missing from the image.
    """
    if gap_in(transcript.location):
        return None
    changes = judging.correction_of(with_second_size(transcript), deadline)
    return judging.corrected(transcript, changes) if changes else None


def _best_of(attempts: list[Attempt], deadline: Deadline) -> Scan:
    """Return the last scan that any attempt gave, or else a doubtful scan of the clearest one."""
    if scans := [attempt.scan for attempt in attempts if attempt.scan]:
        return scans[-1]
    best = max(attempts, key=lambda attempt: _evidence(attempt.transcript))
    return judging.judged_as_misread(best.transcript, deadline)


def _why_no_clues(candidates: Candidates, deadline: Deadline) -> SatgramError:
    """Return the error that explains why no legible clues were found in the image."""
    if not deadline.seconds_left():
        return OutOfTimeError("out of time before any clues were found")
    if not candidates.grid_cell_pixels:
        return SatgramError(NO_GRID)
    return SatgramError(TOO_SMALL if candidates.grid_cell_pixels < SMALL_CELL else NO_CLUES)


def _is_minor(transcript: Transcript, unsolved: list[Transcript]) -> bool:
    """Tell whether a transcript has far fewer clear digits than an earlier, unsolved one.

    A logo or a worked example must not stand in for a puzzle that was hard to read.
    """
    return any(_evidence(other) > MUCH_MORE * _evidence(transcript) for other in unsolved)


def _is_a_chance_pattern(transcript: Transcript) -> bool:
    """Tell whether a small grid is no puzzle, since too many of its clues overflow their lines."""
    lines = range(len(transcript.lines))
    mostly_fit = sum(map(transcript.is_possible, lines)) >= SHARE_THAT_FIT * len(lines)
    return not mostly_fit and len(lines) <= FEW_LINES


def _evidence(transcript: Transcript) -> float:
    """Return a score that grows with the number of a transcript's digits and with their clarity."""
    return transcript.clarity**2 * len(transcript.location.likely_digits())
