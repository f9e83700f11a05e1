"""From a photograph or a screenshot to clues. Only this package imports OpenCV.

    scan, decoding                          the way in, and an image of a useful size
    patches, lattice, surface, page         where the cells are, and the image made flat
    corner, strip, ruling, extent, layout   where the clues are, and which lanes form the grid
    recogniser, guesses, transcript         what the digits might say
    cropping, border, covers, gaps          what the image may not show
    colours, labels, judging                how far the rest can be trusted, and put right
    reading, doubt, result, policy          the answer, and what other commands may make of it
    cells, texture, shadows, marks          what the player has marked so far
    overlay, crops                          pictures for a person to check it by

`candidates` makes transcripts in several ways, and `reader` tests each in turn.
"""
