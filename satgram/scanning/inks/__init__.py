"""This package finds the inks of a colour puzzle from its clues.

`tints` measures how each number looks, whatever the light. `grouping` sorts like numbers together
in several ways, and `choice` lets each group's totals and the solver say which groups are inks.
"""
