"""This package typesets a paperback of puzzles, with an interior and a cover.

`design` holds the publisher's choices, and `print_rules` holds the printer's demands.

`interior` assembles the pages. `sections` orders and groups the puzzles, `twins` parts those that
are alike, `scales` decides how large they are printed, `colour_key` names their inks, and `repeats`
warns of duplicates. The pages of text come from `front_matter`, `kind_rules` and `techniques`,
which set their words with `paragraphs`.

`cover` makes the cover, in `cover_colours`, around a puzzle from `cover_puzzles` that `cover_art`
draws half solved.
"""
