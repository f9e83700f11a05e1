"""This package finds where the clues stand and where the grid ends, and holds what the clues say.

`location` runs the steps, starting from the rough place of the clues that `corner` has found.
`strip` collects the digits beside one side of the grid. `extent` decides where the grid ends, from
the ruled lines that `ruling` measures. `transcript` holds the guesses at every clue, and `labels`
finds letters or line numbers that were taken for parts of clues.
"""
