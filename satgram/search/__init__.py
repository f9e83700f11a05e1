"""Finding the solutions that line logic leaves open.

`solutions.py` lists them, and `schedule.py` finds the first. Beliefs and annealing only guess: they
may cost time, but never change a verdict. Their pictures go through the checker, and only probing
or the whole formula says that there is no solution, or no other.
"""
