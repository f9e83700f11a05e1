"""This package measures satgram beside its peers. Run it through scripts/bench and scripts/typos.

`__main__` is the command. It takes puzzles from `sets` and runs a `contest` against other programs
and the built-in `baselines`. `timing` times each process, and `answers` checks what it printed.
`extras`, `studio`, `scans`, `scan_faults` and `typos` hold the other measurements.
"""
