"""Validates and solves 9x9 Sudoku in bulk, on all cores.

Puzzles may be a string, a list of strings, nested lists, an array of integers of shape (81,),
(9, 9), (N, 81) or (N, 9, 9), or a column of pandas, Polars, Arrow or Hugging Face. These options
mean the same in every function that has them:

errors    A value that is no grid raises ValueError with its index. With errors="mark" only its row
          is malformed. A grid that breaks the rules is a result, and never raises.
cells     How numbers stand for cells: "digits", "plus-one", "minus-one" or "one-hot".
to_cells  The same for the grids that come back, which are then an array. The default is digits.
seed      A number, or None, "random" or a NumPy generator to draw one. The default is fixed.
threads   How many threads to use. The default is one for each core.
"""

from ._bench import bench
from ._ninefold import (
    SEARCH_EVENTS,
    TECHNIQUES,
    __version__,
    audit,
    canonical,
    check,
    convert,
    count,
    draw,
    expand,
    explain,
    generate,
    hint,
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
from ._shown import Picture, Report

__all__ = [
    "SEARCH_EVENTS",
    "TECHNIQUES",
    "Picture",
    "Report",
    "__version__",
    "audit",
    "bench",
    "canonical",
    "check",
    "convert",
    "count",
    "draw",
    "expand",
    "explain",
    "generate",
    "hint",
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
