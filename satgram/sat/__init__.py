"""Clauses, SAT back ends, and the search that steers them."""
