"""Finding the solutions that line logic leaves open.

`solutions.py` lists them, and `schedule.py` finds the first. The others are its guessers: beliefs,
annealing and shortcuts. A guesser may cost time but never changes a verdict. Its picture goes
through the checker, and only the whole formula says that there is no solution, or no other.
"""
