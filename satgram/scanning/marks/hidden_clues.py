"""This module takes a clue from the marks, where an app has hidden it because its line is done."""

from satgram.model.clue import BLANK, clue_of
from satgram.model.geometry import along
from satgram.model.picture import UNDECIDED
from satgram.scanning.clues.transcript import Transcript
from satgram.scanning.digits.guesses import ClueGuess
from satgram.scanning.marks.interpretation import marks_in


def with_clues_from_marks(transcript: Transcript) -> Transcript:
    """Return the transcript with a clue for each line that shows no digit but has filled cells.

    An app hides a clue once the filled cells meet it, so any open cell of that line is blank.
    """
    tracks = (track for of_axis in transcript.location.digits for track in of_axis)
    bare = [line for line, digits in enumerate(tracks) if not digits]
    if not bare:
        return transcript
    puzzle = transcript.puzzle().with_clues_at(dict.fromkeys(bare))
    marks = marks_in(transcript.location, puzzle).cells.replace(bytes([UNDECIDED]), bytes([BLANK]))
    lines, taken = list(transcript.lines), []
    for line in bare:
        if blocks := clue_of(along(marks, puzzle.lines[line].cells)):
            lengths, inks = (tuple(part) for part in zip(*blocks, strict=True))
            lines[line] = [ClueGuess(0, lengths, (), inks if puzzle.inks > 1 else ())]
            taken.append(line)
    return transcript._replace(lines=lines, from_marks=tuple(taken))
