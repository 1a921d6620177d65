"""Validates and solves 9x9 Sudoku in bulk, on all cores.

Puzzles may be a string, a list of strings, nested lists, an array of integers of shape (81,),
(9, 9), (N, 81) or (N, 9, 9), or a column of pandas, Polars or Arrow. A bad value raises ValueError
with its index; a bad puzzle is a result.
"""

from ._ninefold import (
    __version__,
    canonical,
    check,
    count,
    expand,
    explain,
    generate,
    inspect,
    leaks,
    minimize,
    neighbours,
    rate,
    read,
    shuffle,
    solve,
    split,
    verify,
    write,
)

__all__ = [
    "__version__",
    "canonical",
    "check",
    "count",
    "expand",
    "explain",
    "generate",
    "inspect",
    "leaks",
    "minimize",
    "neighbours",
    "rate",
    "read",
    "shuffle",
    "solve",
    "split",
    "verify",
    "write",
]
