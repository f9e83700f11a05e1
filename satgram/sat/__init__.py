"""Variables, encodings, DIMACS and the SAT back ends."""
