"""The stages in order. Each candidate transcript is one attempt, until an attempt is final."""

from math import prod
from typing import NamedTuple

from satgram.analysis.result import Verdict
from satgram.analysis.solving import solve
from satgram.model.deadline import Deadline
from satgram.model.errors import OutOfTimeError, SatgramError
from satgram.scanning.arrays import Pixels
from satgram.scanning.candidates import Candidates, with_second_size
from satgram.scanning.clues.transcript import Transcript
from satgram.scanning.reading import Reading
from satgram.scanning.result import Scan
from satgram.scanning.trust import judging
from satgram.scanning.trust.colours import Colouring, colouring_of
from satgram.scanning.trust.cropping import is_cut
from satgram.scanning.trust.gaps import gap_in

LEGIBLE = 0.6  # the least clarity of a transcript that is worth mending
FEW_LINES, SHARE_THAT_FIT = 12, 0.7  # a smaller grid whose clues overflow it is a chance pattern
MUCH_MORE = 2  # times the evidence
NEARLY_EQUAL = 0.85
SMALL_CELL = 12  # pixels

COLOUR_CLUES = "this puzzle has colour clues, and only one ink can be read from an image"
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
    """`scan` is None if the transcript has no solution, and no correction gives it one."""

    transcript: Transcript
    colouring: Colouring
    scan: Scan | None

    @property
    def is_final(self) -> bool:
        if self.scan is None:
            return False
        # If most cells went unseen, another scale may show faint lines better.
        saw_most_cells = 2 * len(self.transcript.layout.lattice.cells) > prod(self.transcript.size)
        return self.scan.reading is not Reading.DOUBTFUL or saw_most_cells


def read_pixels(image: Pixels, deadline: Deadline) -> Scan:
    candidates = Candidates(image, deadline)
    attempts: list[Attempt] = []
    for transcript in candidates.transcripts():
        unsolved = [attempt.transcript for attempt in attempts if attempt.scan is None]
        if transcript.clarity < LEGIBLE or _is_minor(transcript, unsolved):
            continue
        colouring = colouring_of(transcript, deadline)
        if colouring is Colouring.COLOUR:
            raise SatgramError(COLOUR_CLUES)
        # Only now, because blocks of two inks need no gap, and so colour clues overflow too.
        if _is_a_chance_pattern(transcript):
            continue
        scan = _tested(transcript, colouring, unsolved, deadline)
        attempts.append(Attempt(transcript, colouring, scan))
        if attempts[-1].is_final:
            break
    if not attempts:
        raise _why_no_clues(candidates, deadline)
    return _best_of(attempts, deadline)


def _tested(
    transcript: Transcript, colouring: Colouring, unsolved: list[Transcript], deadline: Deadline
) -> Scan | None:
    verdict = _verdict(transcript, deadline)
    has_tints = colouring is Colouring.UNCLEAR
    earlier = next((other for other in unsolved if other.size == transcript.size), None)
    if verdict is Verdict.TIMEOUT:
        if has_tints or earlier:
            return judging.doubtful(transcript, judging.UNTESTED)
        return judging.judged_as_untested(transcript)
    if verdict is Verdict.NONE:
        if has_tints and transcript.total(0) == transcript.total(1):  # so it was read aright
            raise SatgramError(COLOUR_CLUES)
        found = _corrected(transcript, deadline)
    elif has_tints:
        return judging.doubtful(transcript, SEVERAL_TINTS)
    else:
        found = judging.judged_as_solvable(transcript, deadline)
    return _as_a_correction(earlier, found) if earlier and found else found


def _as_a_correction(earlier: Transcript, found: Scan) -> Scan | None:
    """It was the solver that preferred this scan to an earlier attempt, so that is a correction.

    The result is None if the scan changes a line that both attempts read alike and without doubt.
    """
    if found.reading is Reading.CORRECTED:
        return found if judging.changes_only_doubts(found, earlier) else None
    if found.needs_confirming:
        return found
    changes = earlier.changes_to(found._transcript)
    return judging.corrected(earlier, changes) if changes else None


def _verdict(transcript: Transcript, deadline: Deadline) -> Verdict:
    if not all(map(transcript.is_possible, range(len(transcript.lines)))):
        return Verdict.NONE
    return solve(transcript.puzzle(), timeout=deadline.seconds_left()).verdict


def _corrected(transcript: Transcript, deadline: Deadline) -> Scan | None:
    if gap_in(transcript.layout):
        return None
    changes = judging.correction_of(with_second_size(transcript), deadline)
    return judging.corrected(transcript, changes) if changes else None


def _best_of(attempts: list[Attempt], deadline: Deadline) -> Scan:
    """The last that gave a scan, or else the one that saw most."""
    if scans := [attempt.scan for attempt in attempts if attempt.scan]:
        return scans[-1]
    best = max(attempts, key=lambda attempt: _evidence(attempt.transcript))
    if best.colouring is Colouring.UNCLEAR and _nearly_adds_up(best.transcript):
        raise SatgramError(COLOUR_CLUES)
    return judging.judged_as_misread(best.transcript, deadline)


def _why_no_clues(candidates: Candidates, deadline: Deadline) -> SatgramError:
    if not deadline.seconds_left():
        return OutOfTimeError("out of time before any clues were found")
    if not candidates.grid_cell_pixels:
        return SatgramError(NO_GRID)
    return SatgramError(TOO_SMALL if candidates.grid_cell_pixels < SMALL_CELL else NO_CLUES)


def _is_minor(transcript: Transcript, unsolved: list[Transcript]) -> bool:
    """A logo or a worked example must not stand in for a puzzle that was hard to read."""
    return any(_evidence(other) > MUCH_MORE * _evidence(transcript) for other in unsolved)


def _is_a_chance_pattern(transcript: Transcript) -> bool:
    lines = range(len(transcript.lines))
    mostly_fit = sum(map(transcript.is_possible, lines)) >= SHARE_THAT_FIT * len(lines)
    return not mostly_fit and len(lines) <= FEW_LINES


def _nearly_adds_up(transcript: Transcript) -> bool:
    """If not, so much is missing or misread that the totals of the tints mean nothing."""
    less, more = sorted((transcript.total(0), transcript.total(1)))
    return less >= NEARLY_EQUAL * more and not is_cut(transcript.layout)


def _evidence(transcript: Transcript) -> float:
    return transcript.clarity**2 * len(transcript.layout.likely_digits())
