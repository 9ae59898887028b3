"""Count, list, solve and check N-Queens solutions, in parallel and fast.

A solution is the row of each column's queen, from 0 at the bottom left. Squares have their
names in chess: [1, 3, 0, 2] has queens on a2, b4, c1 and d3. These keywords recur:

    place        squares that must hold a queen, such as ["b4", "d5"] or [(1, 3), (3, 4)]
    block        squares that must not
    fundamental  take one solution, the smallest, of those that turn or reflect into each other
    base         1 for given rows that count from 1, as in the CSV of `queens list`
    dtype        the integer type of an array of solutions; by default int16
    threads      how many to use; by default RAYON_NUM_THREADS, or else all cores

Bad arguments raise ValueError. Searches release the GIL, stop on Ctrl-C, and work after a fork.
"""

from ._native import (
    Batches,
    Board,
    __version__,
    batches,
    by_square,
    canonical,
    count,
    is_solution,
    orbit,
    sample,
    solutions,
    solve,
)

__all__ = [
    "Batches",
    "Board",
    "__version__",
    "batches",
    "by_square",
    "canonical",
    "count",
    "is_solution",
    "orbit",
    "sample",
    "solutions",
    "solve",
]
