"""How far a transcript can be trusted, and what the solver can put right."""

from dataclasses import replace

from satgram.analysis.diagnosis.diagnose import diagnose
from satgram.analysis.result import Verdict
from satgram.analysis.solving import check, solve
from satgram.model.box import AXIS_NAMES
from satgram.model.deadline import Deadline
from satgram.model.puzzle import Puzzle
from satgram.model.text import plural
from satgram.scanning.clues.labels import ways_to_drop_labels
from satgram.scanning.clues.transcript import Changes, Transcript
from satgram.scanning.digits.guesses import DOUBT_COST
from satgram.scanning.doubt import Doubt
from satgram.scanning.reading import Reading
from satgram.scanning.result import Scan
from satgram.scanning.trust.cropping import may_lack_equally, may_lack_numbers
from satgram.scanning.trust.gaps import (
    gap_in,
    is_only_of_empty_lines,
    ways_to_restore_numbers,
    why_lines_may_be_extra,
)

# Costs, as in `guesses.py`.
ALTERNATIVE_COST = 4  # other solvable clues that are this likely make the scan doubtful
CHEAP_COST = 4  # a dearer correction must give a unique puzzle, from an image with margins
MOST_COST = 14

SHARP = 0.9  # the least clarity at which several solutions, or none, are believed
BLURRED = 0.85
LINES_FOR_A_CHANGE = 12  # with changes enough, any smudges can be made a puzzle
MOST_SUSPECTS = 12
MOST_TRIALS, TRIAL_SECONDS = 60, 1.0  # of clues other than the first guesses

PERHAPS_CROPPED = "it touches the edge of the image, so take it again with a margin all round"
UNSHARP = "the clues are blurred or too small; take it again closer, in focus and in good light"
COMPARE = "compare the suspect lines with the image, and mend them"
TWO_WAYS = f"it can be read in two ways; {COMPARE}"
HIDDEN_NUMBERS = (
    "numbers may be cropped or covered before the longest clues; "
    "take it again with a margin all round"
)
ONLY_EMPTY = "the clues are complete, and only empty lines can be missing: {cause}"
MISPRINT = "the page is clear, so this is probably a misprint, which `diagnose` may find"
UNTESTED = "time ran out before the reading was tested; allow a longer `timeout`"


def judged_as_solvable(transcript: Transcript, deadline: Deadline) -> Scan:
    """The transcript must have a solution as first read."""
    gap = gap_in(transcript.layout)
    if gap and not is_only_of_empty_lines(gap, transcript):
        return doubtful(transcript, gap.message)
    for _, changes in _trials(transcript, ALTERNATIVE_COST):
        if solve(transcript.puzzle(changes), timeout=_trial(deadline)).verdict is not Verdict.NONE:
            suspects = tuple(transcript.doubt(line) for line, _ in changes)
            return doubtful(transcript, TWO_WAYS, suspects)
    # A misreading that happens to be solvable is seldom unique, and a real puzzle nearly always.
    is_tight = may_lack_equally(transcript.layout)
    if (is_tight or transcript.clarity < SHARP) and not _is_unique(
        transcript.puzzle(), deadline.seconds_left()
    ):
        advice = PERHAPS_CROPPED if is_tight else UNSHARP
        return doubtful(transcript, f"as read it is not known to be unique; {advice}")
    for changes in ways_to_restore_numbers(transcript):
        verdict = check(transcript.puzzle(changes), timeout=_trial(deadline)).verdict
        if verdict in (Verdict.UNIQUE, Verdict.TIMEOUT):
            suspects = tuple(transcript.doubt(line) for line, _ in changes)
            return doubtful(transcript, HIDDEN_NUMBERS, suspects)
    if gap:
        return _with_trusted_clues(transcript, ONLY_EMPTY.format(cause=gap.message))
    if cause := why_lines_may_be_extra(transcript.layout):
        return _with_trusted_clues(transcript, cause)
    return _scan(transcript, Reading.SURE)


def judged_as_untested(transcript: Transcript) -> Scan:
    """Time ran out for the solver. The clues are trusted if nothing else speaks against them."""
    layout = transcript.layout
    is_clear = transcript.clarity >= SHARP and not _unclear_lines(transcript)
    is_whole = not gap_in(layout) and not may_lack_equally(layout)
    if is_clear and is_whole and transcript.total(0) == transcript.total(1):
        return _with_trusted_clues(transcript, UNTESTED)
    return doubtful(transcript, UNTESTED)


def correction_of(transcript: Transcript, deadline: Deadline) -> Changes | None:
    """These are the likeliest changes that give a solution. They touch only what was in doubt."""
    if transcript.clarity < BLURRED:  # so much is in doubt that a misprint could be explained away
        return None
    may_be_short = _may_be_short(transcript)
    for cost, changes in _trials(transcript.with_only_doubts(), MOST_COST):
        if not deadline.seconds_left():
            break
        verdict = check(transcript.puzzle(changes), timeout=_trial(deadline)).verdict
        if verdict is Verdict.MULTIPLE and cost < CHEAP_COST:
            return changes
        if verdict is Verdict.UNIQUE and (cost < CHEAP_COST or not may_be_short):
            return changes
    if may_be_short:
        return None
    unlabelled = ways_to_drop_labels(transcript)
    return next(
        (way for way in unlabelled if _is_unique(transcript.puzzle(way), _trial(deadline))), None
    )


def changes_only_doubts(found: Scan, other: Transcript) -> bool:
    """This is true unless another view of the page is clear that a changed line was read aright."""
    clear_lines = set(range(len(other.lines))) - set(_unclear_lines(other))
    as_read = {replace(doubt, clue=doubt.read) for doubt in found.doubts}
    return as_read.isdisjoint(map(other.doubt, clear_lines))


def corrected(transcript: Transcript, changes: Changes) -> Scan:
    doubts = tuple(transcript.doubt(line, clue) for line, clue in changes)
    message = f"the solver changed {plural(len(doubts), 'line')}; compare with the image"
    return _scan(transcript, Reading.CORRECTED, message, doubts, changes)


def judged_as_misread(transcript: Transcript, deadline: Deadline) -> Scan:
    """For a transcript that has no solution, and no correction."""
    if transcript.clarity < BLURRED:
        return doubtful(transcript, UNSHARP)
    if gap := gap_in(transcript.layout):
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
    doubts = tuple(map(transcript.doubt, sorted(suspects[:MOST_SUSPECTS])))
    found = doubtful(transcript, f"{cause}; {advice}", doubts)
    return replace(found, may_be_misprint=advice == MISPRINT)


def doubtful(transcript: Transcript, message: str, doubts: tuple[Doubt, ...] = ()) -> Scan:
    unclear = sorted(_unclear_lines(transcript)[:MOST_SUSPECTS])
    return _scan(
        transcript, Reading.DOUBTFUL, message, doubts or tuple(map(transcript.doubt, unclear))
    )


def _with_trusted_clues(transcript: Transcript, message: str) -> Scan:
    """The reading is doubtful for a reason that touches no clue."""
    return replace(_scan(transcript, Reading.DOUBTFUL, message), needs_confirming=False)


def _scan(
    transcript: Transcript,
    reading: Reading,
    message: str = "",
    doubts: tuple[Doubt, ...] = (),
    changes: Changes = (),
) -> Scan:
    puzzle = replace(transcript.puzzle(changes), reading=reading.value)
    as_read = replace(transcript.puzzle(), reading=reading.value)
    needs_confirming = reading is not Reading.SURE
    return Scan(puzzle, reading, doubts, message, as_read, needs_confirming, False, transcript)


def _trials(transcript: Transcript, most_cost: float) -> list[tuple[float, Changes]]:
    most_changes = 2 + len(transcript.lines) // LINES_FOR_A_CHANGE
    return transcript.balanced_changes(most_cost, most_changes)[:MOST_TRIALS]


def _unclear_lines(transcript: Transcript) -> list[int]:
    """The most suspect first."""
    margins = []
    for line, (_, *others) in enumerate(transcript.lines):
        margin = min((guess.cost for guess in others), default=MOST_COST)
        margins.append((margin if transcript.is_possible(line) else -1, line))
    return [line for margin, line in sorted(margins) if margin < DOUBT_COST]


def _mendable_lines(transcript: Transcript, deadline: Deadline) -> list[int]:
    """Where one slip would explain it. That also finds a misprint, or a digit that went unseen."""
    found = diagnose(transcript.puzzle(), timeout=_trial(deadline))
    named = [(fix.axis, fix.index) for fix in found.fixes]
    if not named and len(found.conflict) <= MOST_SUSPECTS:
        named = list(found.conflict)
    lines = (AXIS_NAMES.index(axis) * transcript.size[1] + index - 1 for axis, index in named)
    return list(dict.fromkeys(lines))


def _may_be_short(transcript: Transcript) -> bool:
    lighter = int(transcript.total(1) < transcript.total(0))
    return may_lack_numbers(transcript.layout, lighter)


def _is_unique(puzzle: Puzzle, seconds: float) -> bool:
    return check(puzzle, timeout=seconds).verdict is Verdict.UNIQUE


def _trial(deadline: Deadline) -> float:
    return min(TRIAL_SECONDS, deadline.seconds_left())
