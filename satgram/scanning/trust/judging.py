"""This module decides how far a transcript can be trusted, and what the solver may correct."""

from collections.abc import Sequence
from dataclasses import replace

from satgram.analysis.diagnosis.diagnose import diagnose
from satgram.analysis.human.reasons import listed
from satgram.analysis.result import Verdict
from satgram.analysis.solving import check, solve
from satgram.model.box import AXIS_NAMES
from satgram.model.deadline import Deadline
from satgram.model.text import plural
from satgram.scanning.clues.labels import ways_to_drop_labels
from satgram.scanning.clues.transcript import ClueChanges, Transcript
from satgram.scanning.digits.guesses import DOUBT_COST
from satgram.scanning.reading import Reading
from satgram.scanning.result import Scan
from satgram.scanning.trust import gaps
from satgram.scanning.trust.cropping import may_lack_equally, may_lack_numbers

# A cost is minus the logarithm of a probability, as in `digits/guesses.py`.
ALTERNATIVE_COST = 4  # Other solvable clues that cost no more than this make the scan doubtful.
CHEAP_COST = 4  # A dearer correction must give a unique puzzle, from an image with margins.
MOST_COST = 14

SHARP = 0.9  # Below this clarity, clues with several solutions or none are not believed.
BLURRED = 0.85
# One more change is allowed for so many lines. Enough changes could make any smudges a puzzle.
LINES_FOR_A_CHANGE = 12
MOST_SUSPECTS = 12
MOST_TRIALS, TRIAL_SECONDS = 60, 1.0  # These limit the tests of clues other than the first guesses.

PERHAPS_CROPPED = "it touches the edge of the image, so take it again with a margin all round"
UNSHARP = "the clues are blurred or too small; take it again closer, in focus and in good light"
COMPARE = "compare the suspect lines with the image, and mend them"
CHECK_INFERRED = "compare its inks, and any clues that were taken from the marks, with the image"
TWO_WAYS = f"it can be read in two ways; {COMPARE}"
HIDDEN_NUMBERS = (
    "numbers may be cropped or covered before the longest clues; "
    "take it again with a margin all round"
)
ONLY_EMPTY = "the clues are complete, and only empty lines can be missing: {cause}"
MISPRINT = "the page is clear, so this is probably a misprint, which `diagnose` may find"
UNTESTED = "time ran out before the reading was tested; allow a longer `timeout`"


def judged_as_solvable(transcript: Transcript, deadline: Deadline) -> Scan:
    """Return the scan of a transcript that has a solution as first read.

    The scan is sure unless the image may be incomplete, or may be read in another way.
    """
    gap = gaps.gap_in(transcript.location)
    if gap and not gaps.is_only_of_empty_lines(gap, transcript):
        return doubtful(transcript, gap.message)
    for _, changes in _trials(transcript, ALTERNATIVE_COST):
        verdict = solve(transcript.puzzle(changes), timeout=_trial_seconds(deadline)).verdict
        if verdict is not Verdict.NONE:
            return doubtful(transcript, TWO_WAYS, [line for line, _ in changes])
    # A misreading that happens to be solvable is seldom unique, and a real puzzle nearly always is.
    is_tight = may_lack_equally(transcript.location)
    is_inferred = len(transcript.palette) > 2 or transcript.from_marks
    if is_tight or is_inferred or transcript.clarity < SHARP:
        verdict = check(transcript.puzzle(), timeout=deadline.seconds_left()).verdict
        if verdict is not Verdict.UNIQUE:
            advice = PERHAPS_CROPPED if is_tight else CHECK_INFERRED if is_inferred else UNSHARP
            return doubtful(transcript, f"as read it is not known to be unique; {advice}")
    for changes in gaps.ways_to_restore_numbers(transcript):
        if _verdict_after(changes, transcript, deadline) in (Verdict.UNIQUE, Verdict.TIMEOUT):
            return doubtful(transcript, HIDDEN_NUMBERS, [line for line, _ in changes])
    if gap:
        return _with_trusted_clues(transcript, ONLY_EMPTY.format(cause=gap.message))
    if cause := gaps.why_lines_may_be_extra(transcript.location):
        return _with_trusted_clues(transcript, cause)
    return _scan(transcript, Reading.SURE)


def judged_as_untested(transcript: Transcript) -> Scan:
    """Return the doubtful scan of a transcript that the solver had no time to test.

    The clues need no confirming if nothing else speaks against them.
    """
    location = transcript.location
    is_clear = transcript.clarity >= SHARP and not _unclear_lines(transcript)
    is_whole = not gaps.gap_in(location) and not may_lack_equally(location)
    if is_clear and is_whole and transcript.total(0) == transcript.total(1):
        return _with_trusted_clues(transcript, UNTESTED)
    return doubtful(transcript, UNTESTED)


def correction_of(transcript: Transcript, deadline: Deadline) -> ClueChanges | None:
    """Return the likeliest changes that make a transcript solvable, or None if none is credible.

    The changes touch only lines that were in doubt, or else they drop the labels of the lines.
    """
    # In a blurred image so much is in doubt that a misprint could be explained away.
    if transcript.clarity < BLURRED:
        return None
    may_be_short = _may_be_short(transcript)
    for cost, changes in _trials(transcript.with_only_doubts(), MOST_COST):
        if not deadline.seconds_left():
            break
        verdict = _verdict_after(changes, transcript, deadline)
        if verdict is Verdict.MULTIPLE and cost < CHEAP_COST:
            return changes
        if verdict is Verdict.UNIQUE and (cost < CHEAP_COST or not may_be_short):
            return changes
    for changes in [] if may_be_short else ways_to_drop_labels(transcript):
        if _verdict_after(changes, transcript, deadline) is Verdict.UNIQUE:
            return changes
    return None


def changes_only_doubts(found: Scan, other: Transcript) -> bool:
    """Tell whether a scan corrects no line that another transcript read alike and without doubt."""
    clear_lines = set(range(len(other.lines))) - set(_unclear_lines(other))
    as_read = {replace(doubt, clue=doubt.read) for doubt in found.doubts}
    return as_read.isdisjoint(map(other.doubt, clear_lines))


def corrected(transcript: Transcript, changes: ClueChanges) -> Scan:
    """Return the scan that applies these changes to a transcript, and lists them as its doubts."""
    doubts = tuple(transcript.doubt(line, guess) for line, guess in changes)
    message = f"the solver changed {plural(len(doubts), 'line')}; compare with the image"
    puzzle = replace(transcript.puzzle(changes), reading=Reading.CORRECTED.value)
    return replace(_scan(transcript, Reading.CORRECTED, message), puzzle=puzzle, doubts=doubts)


def judged_as_misread(transcript: Transcript, deadline: Deadline) -> Scan:
    """Return the doubtful scan of a transcript that has no solution and no correction.

    Its message names the likely cause: blur, cropping, a misreading or a misprint.
    """
    if transcript.clarity < BLURRED:
        return doubtful(transcript, UNSHARP)
    if gap := gaps.gap_in(transcript.location):
        return doubtful(transcript, gap.message)
    rows, columns = transcript.total(0), transcript.total(1)
    cause = f"as read, the rows add up to {rows} and the columns to {columns}"
    if rows == columns:
        cause = "as read, the clues contradict each other"
    # One wrong number cannot change a total by more than the length of a line.
    is_one_slip = abs(rows - columns) <= max(transcript.size)
    advice = MISPRINT if is_one_slip and transcript.clarity >= SHARP else COMPARE
    if _may_be_short(transcript):
        advice = f"it may be cropped: {PERHAPS_CROPPED}"
    suspects = _unclear_lines(transcript)
    suspects += [line for line in _mendable_lines(transcript, deadline) if line not in suspects]
    found = doubtful(transcript, f"{cause}; {advice}", sorted(suspects[:MOST_SUSPECTS]))
    return replace(found, may_be_misprint=advice == MISPRINT)


def doubtful(transcript: Transcript, message: str, suspects: Sequence[int] = ()) -> Scan:
    """Return a doubtful scan whose doubts are the suspect lines, or else the least clear lines."""
    suspects = suspects or sorted(_unclear_lines(transcript)[:MOST_SUSPECTS])
    doubts = tuple(map(transcript.doubt, suspects))
    return replace(_scan(transcript, Reading.DOUBTFUL, message), doubts=doubts)


def _with_trusted_clues(transcript: Transcript, message: str) -> Scan:
    """Return a doubtful scan that needs no confirming, since the doubt touches no clue."""
    return replace(_scan(transcript, Reading.DOUBTFUL, message), needs_confirming=False)


def _scan(transcript: Transcript, reading: Reading, message: str = "") -> Scan:
    """Return a scan of the clues as first read, which needs confirming unless it is sure."""
    as_read = replace(transcript.puzzle(), reading=reading.value)
    needs_confirming = reading is not Reading.SURE
    from_marks = tuple(map(transcript.name_of, transcript.from_marks))
    if from_marks:
        message = "; ".join(filter(None, [message, _about_marks(from_marks)]))
    return Scan(
        as_read, reading, (), message, as_read, needs_confirming, False, from_marks, transcript
    )


def _about_marks(lines: Sequence[tuple[str, int]]) -> str:
    """Return the words which say that the clues of these lines were taken from the marks."""
    parts = []
    for axis in AXIS_NAMES:
        if numbers := [str(index) for name, index in lines if name == axis]:
            parts.append(f"{axis}{'s' * (len(numbers) > 1)} {listed(numbers)}")
    return f"no clue shows for {' or '.join(parts)}, so each was taken from the marks"


def _trials(transcript: Transcript, most_cost: float) -> list[tuple[float, ClueChanges]]:
    """Return the cheapest few sets of changes that balance the totals, each with its cost."""
    most_changes = 2 + len(transcript.lines) // LINES_FOR_A_CHANGE
    return transcript.balanced_changes(most_cost, most_changes)[:MOST_TRIALS]


def _unclear_lines(transcript: Transcript) -> list[int]:
    """Return the lines whose clues do not fit or have a likely rival, the most suspect first."""
    margins = []
    for line, (_, *others) in enumerate(transcript.lines):
        margin = min((guess.cost for guess in others), default=MOST_COST)
        margins.append((margin if transcript.is_possible(line) else -1, line))
    return [line for margin, line in sorted(margins) if margin < DOUBT_COST]


def _mendable_lines(transcript: Transcript, deadline: Deadline) -> list[int]:
    """Return the lines in which one slip would explain why the clues have no solution.

    That also finds a misprint, or a digit that went unseen. If there are no such lines, the result
    holds those that contradict each other, provided that they are few.
    """
    puzzle = transcript.puzzle()
    found = diagnose(puzzle, timeout=_trial_seconds(deadline))
    named = [(fix.axis, fix.index) for fix in found.fixes]
    if not named and len(found.conflict) <= MOST_SUSPECTS:
        named = list(found.conflict)
    return list(dict.fromkeys(puzzle.geometry.line_at(axis, index) for axis, index in named))


def _may_be_short(transcript: Transcript) -> bool:
    """Tell whether the axis with the smaller total may have lost numbers to the image's edges."""
    lighter = int(transcript.total(1) < transcript.total(0))
    return may_lack_numbers(transcript.location, lighter)


def _verdict_after(changes: ClueChanges, transcript: Transcript, deadline: Deadline) -> Verdict:
    """Apply changes to a transcript's clues, and return the verdict of a brief uniqueness check."""
    return check(transcript.puzzle(changes), timeout=_trial_seconds(deadline)).verdict


def _trial_seconds(deadline: Deadline) -> float:
    return min(TRIAL_SECONDS, deadline.seconds_left())
