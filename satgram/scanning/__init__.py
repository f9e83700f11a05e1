"""This package reads a puzzle from a photograph or a screenshot. Only it imports OpenCV.

`scan` is the way in, and `decoding` opens the image at a useful size. `candidates` transcribes the
image in several ways, and `attempts` tests each transcript in turn. They use these folders:

    grid/     finds the cells, and maps the image to a flat page.
    digits/   recognises digits, and guesses which clue they spell.
    clues/    finds where the clues stand and where the grid ends, and holds the transcript.
    inks/     finds the inks of a colour puzzle.
    trust/    decides how far a transcript can be trusted, and corrects it.
    marks/    reads what the player has marked so far, and takes hidden clues from that.
    views/    draws pictures by which a person can check the result.

`result`, `reading` and `doubt` define what a scan returns, and `policy` says what the other
commands may do with it. `arrays` names the types of array.

A *track* is a row or a column of the grid, continued beyond the grid through its clue. *Depth* is
measured along a track. A *transcript* holds the likely clues of every row and column.
"""
