"""Uses every export. `.ci/run` checks it with strict mypy against the installed wheel."""

import numpy as np

import satgram

backend: satgram.Backend = "glucose"
encoding: satgram.EncodingName = "direct"
difficulty: satgram.Difficulty = "easy"
style: satgram.Style = "noise"
symmetry: satgram.Symmetry = "mirror"

puzzle: satgram.Puzzle = satgram.Puzzle.from_picture(np.array([[1, 1], [1, 0]]))
block = (puzzle.clues[0][0] or ())[0]
assert isinstance(block, satgram.Block)
swatch: satgram.Swatch = puzzle.palette[block.colour]

stats = satgram.Stats()
result: satgram.Result = satgram.check(puzzle, backend=backend, encoding=encoding, stats=stats)
verdict: satgram.Verdict = result.verdict
stage: satgram.Stage | None = stats.stage
picture: satgram.Picture = satgram.solve(puzzle, timeout=10).solutions[0]
pictures: list[satgram.Picture] = list(satgram.solutions(puzzle))
counted: satgram.Count = satgram.count(puzzle, limit=5)
graded: satgram.Grade = satgram.grade(puzzle)
proof: satgram.Proof = satgram.prove(puzzle)
hints: list[satgram.Hint] = [satgram.hint(puzzle), *satgram.walk_through(puzzle)]
diagnosis: satgram.Diagnosis = satgram.diagnose(puzzle)
fixes: tuple[satgram.Fix, ...] = diagnosis.fixes
reversals: tuple[satgram.Reversal, ...] = diagnosis.reversals

batch = list(satgram.generate(6, difficulty=difficulty, style=style, symmetry=symmetry))
theme: satgram.Theme = "food"
family: satgram.Family = "dom"
instances: list[satgram.Puzzle] = list(satgram.generate_family(family, 5))
book: bytes = satgram.book(satgram.generate(10, theme=theme), paper="6x9")
printed: satgram.Paperback = satgram.paperback(
    satgram.generate(10), stock="cream", cover_color="#1d5c63"
)
made: satgram.Made = satgram.make(picture.to_image(), size=4)
advice: tuple[satgram.Suggestion, ...] | None = satgram.make(puzzle, suggest=3).suggestions
tiles: list[satgram.Tile] = list(satgram.make_tiles(picture.to_image(), 2))
levels: bytes = satgram.pack(batch, timeout=10)
technique: satgram.Technique | None = hints[0].technique
chain: tuple[satgram.Link, ...] = hints[0].chain
html: bytes = satgram.playable_page([puzzle])
written: satgram.Written = satgram.serialize(batch, "non")
parsed: list[satgram.Puzzle] = satgram.parse(written.data) + satgram.read("1:1/1")
page: bytes = satgram.render_pages([satgram.Sheet(puzzle, picture)], "svg")

scanned: satgram.Scan = satgram.scan(satgram.render_pages([satgram.Sheet(batch[0])], "png"))
reading: satgram.Reading = scanned.reading
doubts: tuple[satgram.Doubt, ...] = scanned.doubts
scanned_marks: satgram.Picture = scanned.marks

cnf: satgram.Cnf = satgram.encode(puzzle)
decoded: satgram.Result = satgram.decode(str(cnf), "v 1 2 3 -4 0")
literals: list[int] = [cnf.cell(1, 1), cnf.cell(1, 2), cnf.cell(2, 1), cnf.cell(2, 2, color=0)]
decoded = satgram.decode(cnf, literals)
ways: int = satgram.count_placements([2], 3) + len(list(satgram.placements([2], 3)))
summary: satgram.LineSummary | None = satgram.summarize_line([2], 3)
errors: list[type[satgram.SatgramError]] = [
    satgram.LimitError,
    satgram.OutOfTimeError,
    satgram.SolverError,
]
