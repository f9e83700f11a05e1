"""This package finds the solutions that line logic leaves open, and proves that there are no more.

Read `blocking.py` first. It encodes the puzzle, solves the formula, blocks the solution and solves
again, and that alone would give every verdict. The rest finds the same answers sooner.

`solutions.py` lists a puzzle's solutions, and tries the quick ways before it comes to blocking. It
gets the first solution from `schedule.py`, which lets the stages in these files take turns:

    probing.py    rules out colours by trying them.
    annealing.py  runs the kernel's local search.
    guessing.py   guesses a picture from the odds of each cell. Without the kernel those odds come
                  from `beliefs.py`, which leaves the sums for each axis to `messages.py`.
    shaking.py    pushes those odds out of a stall on a large grid, and anneals from them.
    assuming.py   lets the SAT solver mend the guess.
    complete.py   gives the SAT solver the whole formula, with no assumption.

`weights.py` takes turns with the SAT solver at proving that the first solution is the only one.
`state.py` holds what the stages share, and `tuning.py` their budgets. `differences.py` uses the
same parts to find which cells vary between solutions. `by_command.py` takes the place of all the
quick ways if the user has named a solver program.

Beliefs and annealing only guess: they may cost time, but never change a verdict. Their pictures go
through the checker, and only probing, the whole formula or an exact check of weights says that
there is no solution, or no other.
"""
