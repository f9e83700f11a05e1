from satgram.kernel.line import LineSolver as LineSolver
