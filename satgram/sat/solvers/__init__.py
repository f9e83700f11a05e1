"""This package runs SAT solvers, within time limits and budgets.

`solver.py` is what the rest of satgram uses. It drives one of two *engines*: `built_in.py` calls
python-sat, and `command.py` runs a program that the user names. `output.py` reads what such a
program prints, and `cleanup.py` sees that it leaves nothing behind.
"""
