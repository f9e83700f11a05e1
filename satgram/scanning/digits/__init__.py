"""This package turns pixels into digits, and digits into clues.

`recogniser` finds digits with the network whose weights are in `digits.onnx`. `guesses` lists the
clues that the digits beside one row or column might spell.
"""
