"""This package turns a grid into clauses, and gives them to a SAT solver.

Every cell has a variable, and so has every place at which a block may start. Clauses tie the
starts of each line to its cells, so the models of the formula are the solutions, one to one.

Read `variables.py` first, which numbers the variables and builds the blocking clause. `rules.py`
then states the order encoding in a few readable lines, and `order.py` is its fast twin for plain
blocks. `formula.py` loads those clauses into a solver.

`direct.py` is the textbook encoding, `automaton.py` is the one that propagates most, `tallies.py`
encodes count clues, and `encodings.py` chooses among them. The package `solvers` runs the SAT
solvers, and `export` gives a formula to other programs. `settings.py` holds the options of a
search, and `memory.py` says how large a formula may be.
"""
