"""This module writes two lists of clues in the ways that people and other programs do."""

import json


def one(clue, between=" ", empty="0"):
    return between.join(map(str, clue)) or empty


def lines(clues, between=" ", form="{clue}", empty="0"):
    texts = (one(clue, between, empty) for clue in clues)
    return "\n".join(form.format(n=n, clue=text) for n, text in enumerate(texts, 1))


def across(clues, outer, inner=" "):
    return outer.join(one(clue, inner) for clue in clues)


def padded(clues, fill=0):
    longest = max(1, *map(len, clues))
    return [[fill] * (longest - len(clue)) + clue for clue in clues]


def stacked(columns):
    levels = zip(*padded([clue or [0] for clue in columns], ""), strict=True)
    return "\n".join("".join(f"{number:>3}" for number in level) for level in levels)


def spreadsheet(rows, columns, delimiter):
    left = padded([clue or [0] for clue in rows], "")
    top = zip(*padded([clue or [0] for clue in columns], ""), strict=True)
    table = [[""] * len(left[0]) + list(level) for level in top]
    table += [row + [""] * len(columns) for row in left]
    return "\n".join(delimiter.join(map(str, row)) for row in table)


def in_margin(sheet):
    rows = [f";{row};" for row in sheet.split("\n")]
    empty = ";" * rows[0].count(";")
    return "\n".join([empty, *rows, empty])


def labelled(form, write=lines):
    return lambda rows, columns: form.format(
        r=write(rows), c=write(columns), h=len(rows), w=len(columns)
    )


def marked(form, between=" ", empty="0"):
    return labelled("Rows:\n{r}\nColumns:\n{c}", lambda clues: lines(clues, between, form, empty))


def inline(outer, inner=" "):
    return labelled("Rows: {r}\nColumns: {c}", lambda clues: across(clues, outer, inner))


def each_named(row, column):
    return lambda r, c: f"{lines(r, form=row)}\n{lines(c, form=column)}"


# Each clear layout must be read. A guessed one may be refused, but only with a cause.
CLEAR = {
    "nin": labelled("{w} {h}\n{r}\n{c}"),
    "mk": labelled("{h} {w}\n{r}\n#\n{c}"),
    "cwd": labelled("{h}\n{w}\n{r}\n\n{c}"),
    "nin with comments": labelled("{w} {h} # size\n# first the rows\n{r}\n// and so on\n{c}"),
    "size with x": labelled("{w}x{h}\n{r}\n\n{c}"),
    "commented headings": labelled("{w} {h}\n\n# rows:\n{r}\n\n# cols:\n{c}"),
    "columns first": labelled("COLUMN HINTS\n{c}\n\nROW HINTS\n{r}"),
    "markdown": labelled("# A boat\n\n## Rows\n\n```\n{r}\n```\n\n## Columns\n\n```\n{c}\n```"),
    "bold": labelled("**Row clues (top to bottom):**\n{r}\n**Column clues (left to right):**\n{c}"),
    "underlined": labelled("Rows\n----\n{r}\n\nColumns\n-------\n{c}"),
    "sections": labelled("[Dimensions]\n{h}\n{w}\n[Row clues]\n{r}\n[Column clues]\n{c}\n[End]"),
    "counted headings": labelled("Rows ({h}):\n{r}\nColumns ({w}):\n{c}"),
    "across and down": labelled("Across\n{r}\nDown\n{c}"),
    "top and side": labelled("Top:\n{c}\nSide:\n{r}"),
    "a size": labelled("Size: {w}x{h}\nRows:\n{r}\nColumns:\n{c}"),
    "non": labelled('title "A boat"\nwidth {w}\nheight {h}\n\nrows\n{r}\n\ncolumns\n{c}'),
    "g": labelled(": rows\n{r}\n: columns\n{c}\n: end"),
    "words for none": marked("{clue}", " ", "(empty)"),
    "horizontal": labelled("horizontal:\n{r}\nvertical:\n{c}"),
    "numbered": marked("{n}: {clue}"),
    "numbered with dots": marked("{n}. {clue}"),
    "numbered lists": marked("{n}) [{clue}]", ", ", ""),
    "bullets": marked("- {clue}"),
    "yaml": marked("  - [{clue}]", ", ", ""),
    "tuples": marked("({clue}),", ",", ""),
    "quoted": marked('"{clue}"', ","),
    "dashes for none": marked("{clue}", " ", "-"),
    "trailing comments": marked("{clue}  # line {n}"),
    "ending in zero": marked("{clue} 0", " ", ""),
    "csv": marked("{clue},,", ","),
    "each line named": each_named("Row {n}: {clue}", "Column {n}: {clue}"),
    "each line labelled": each_named("row,{clue}", "col,{clue}"),
    "short names": labelled(
        "Rows\n{r}\nCols\n{c}", lambda clues: lines(clues, form="R{n}: {clue}")
    ),
    "python": labelled("row_hints = {r}\ncol_hints = {c}", str),
    "javascript": labelled("const rowClues = {r};\nconst colClues = {c};", str),
    "object": labelled("{{rows: {r}, cols: {c}}}", str),
    "dict": labelled("{{'width': {w}, 'rows': {r}, 'columns': {c}}}", str),
    "spread out": labelled("rows = {r}\ncolumns = {c}", lambda clues: json.dumps(clues, indent=2)),
    "c arrays": labelled(
        "int rows = {r};\nint cols = {c};", lambda c: str(padded(c)).translate({91: 123, 93: 125})
    ),
    "zero padding": labelled("rows\n{r}\ncolumns\n{c}", lambda clues: lines(padded(clues))),
    "minizinc": labelled(
        "% a puzzle\nrows = {h};\nrow_rules = array2d(1..rows, 1..n,\n[\n{r}\n]);\n"
        "cols = {w};\ncol_rules = array2d(1..cols, 1..n,\n[\n{c}\n]);",
        lambda clues: lines(padded(clues), ",", "{clue},"),
    ),
    "json keys": labelled('{{"rowHints": {r}, "column_clues": {c}}}', str),
    "json deep": labelled('{{"data": {{"puzzles": [{{"rows": {r}, "cols": {c}}}]}}}}', str),
    "json padded": labelled('{{"rows": {r}, "columns": {c}}}', lambda clues: str(padded(clues))),
    "json strings": labelled(
        '{{"rows": {r}, "columns": {c}}}', lambda clues: json.dumps([one(c) for c in clues])
    ),
}
GUESSED = {
    "height first": labelled("{h} {w}\n{r}\n{c}"),
    "height first, with a gap": labelled("{h} {w}\n\n{r}\n\n{c}"),
    "width first on two lines": labelled("{w}\n{h}\n{r}\n{c}"),
    "width first with a mark": labelled("{w} {h}\n{r}\n#\n{c}"),
    "two blocks": labelled("{r}\n\n{c}"),
    "two blocks of commas": labelled("{r}\n\n{c}", lambda clues: lines(clues, ",")),
    "two blocks and a rule": labelled("A boat\n{r}\n---\n{c}"),
    "two blocks of lists": labelled("{r}\n\n{c}", lambda clues: lines(clues, ",", "[{clue}]", "")),
    "two lines": labelled("{r}\n{c}", lambda clues: across(clues, "; ")),
    "commas": inline(", "),
    "semicolons": inline(";", ","),
    "slashes": inline(" / "),
    "bars": inline("|", ","),
    "spaces": inline(" ", ","),
    "index column": marked("{n},{clue}", ","),
    "first clue beside the heading": labelled("Rows: {r}\nColumns: {c}"),
    "stacked": lambda rows, columns: f"Rows\n{lines(rows)}\nColumns\n{stacked(columns)}",
    "spreadsheet": lambda rows, columns: spreadsheet(rows, columns, ","),
    "spreadsheet with tabs": lambda rows, columns: spreadsheet(rows, columns, "\t"),
    "spreadsheet with bars": lambda rows, columns: "sep=|\n" + spreadsheet(rows, columns, "|"),
    "spreadsheet with a margin": lambda rows, columns: in_margin(spreadsheet(rows, columns, ";")),
}
