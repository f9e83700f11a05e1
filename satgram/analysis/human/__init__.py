"""This package solves a puzzle as a person would, in order to give hints and grades.

`step.py` defines a step and ranks the techniques, and `link.py` defines one part of a longer
argument. `reasons.py` finds and words the easiest step within one line, with `count_reasons.py` for
count clues. When no single line gives a step, the solve has stalled, and `stalls/` finds one that
needs several lines.

`hints.py` hands these steps to a player, once `mistakes.py` has found no wrong mark.
`simulation.py` takes them all and adds up their cost, and `grading.py` turns that cost into a
difficulty. Both hints and grades have `line_steps.py` keep track of what each line offers.
"""
