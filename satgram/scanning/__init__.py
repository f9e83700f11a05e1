"""From a photograph or a screenshot to clues. Only this package imports OpenCV.

    patches, lattice, surface, page          where the cells are, and the image made flat
    corner, strip, lines, extent, layout   where the clues are, and which lanes form the grid
    recogniser, guesses, transcript        what the digits might say
    cropping, colours, judging             how far that can be trusted
    overlay, crops                         pictures for a person to check it by

`looks` tries the first two rows in several ways, and `reader` runs it all.
"""
