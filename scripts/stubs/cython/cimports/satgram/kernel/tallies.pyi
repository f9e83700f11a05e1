from .arrays import Words

SQUARED: int

def words_for_tally(cubes: int, size: int) -> int: ...
def solve_tally(
    cubes: int,
    groups: int,
    size: int,
    possible: Words,
    first_word: int,
    sets: Words,
    narrowed: Words,
) -> bool: ...
