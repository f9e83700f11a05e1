"""This package gives a formula to other programs.

`dimacs.py` builds the formula or streams it as text, `comments.py` writes the comments of that text
and reads them back, and `meanings.py` says what each variable means. `cnf.py` is the formula in
memory, as the library returns it.
"""
