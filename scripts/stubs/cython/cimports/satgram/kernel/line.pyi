from satgram.kernel.line import LineSolver as LineSolver

STRETCHES: int
JOINS: int
