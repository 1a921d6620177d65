from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, Protocol, TypeAlias, TypeVar, final, overload

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "Batches",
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
    "run_command",
    "shuffle",
    "solve",
    "split",
    "verify",
    "write",
]
__version__: str

class _ArrayLike(Protocol):
    def __array__(self) -> Any: ...

class _ArrowColumn(Protocol):
    def __arrow_c_stream__(self) -> object: ...

_Grids: TypeAlias = str | bytes | Sequence[Any] | _ArrayLike | _ArrowColumn
_Given = TypeVar("_Given", bound=_Grids)
_Beside = TypeVar("_Beside", bound=_Grids)
_Cells: TypeAlias = NDArray[np.uint8]
# A column is an array, or a plain value for a single puzzle.
_Table: TypeAlias = dict[str, Any]
_Fields: TypeAlias = Literal[True] | str | Sequence[str]
_By: TypeAlias = Literal["puzzle", "solution"]
_Path: TypeAlias = str | PathLike[str]
_InputLayout: TypeAlias = Literal[
    "line", "block", "matrix", "numbered", "json", "xml", "pencil", "text"
]
_Layout: TypeAlias = Literal[
    "line", "block", "matrix", "numbered", "pretty", "csv", "jsonl", "candidates", "pencil"
]
_Symmetry: TypeAlias = Literal["none", "rotate180", "rotate90", "mirror", "flip", "diagonal"]
_Grade: TypeAlias = Literal["easy", "medium", "hard", "diabolical", "extreme", "hardest"]

def solve(
    puzzles: _Given, *, smax: int | None = None, unique: bool = False, threads: int | None = None
) -> _Given: ...
def count(puzzles: _Grids, limit: int | None = 2, *, threads: int | None = None) -> Any: ...
def check(
    puzzles: _Grids,
    *,
    smax: int | None = None,
    unique: bool = False,
    rules_only: bool = False,
    fields: _Fields | None = None,
    threads: int | None = None,
) -> Any: ...
def verify(
    puzzles: _Grids,
    answers: _Grids | None,
    *,
    fields: _Fields | None = None,
    gold: _Grids | None = None,
    group_by: _Grids | None = None,
    extract: bool = False,
    accept_unsolvable: bool = False,
    threads: int | None = None,
) -> Any: ...
def rate(
    puzzles: _Grids,
    *,
    fields: _Fields | None = None,
    se_cap: float | None = None,
    threads: int | None = None,
) -> _Table: ...
def explain(
    puzzles: _Grids, *, ladder: Literal["basic", "se"] = "basic", threads: int | None = None
) -> Any: ...
def canonical(puzzles: _Given, *, threads: int | None = None) -> _Given: ...
def expand(puzzles: _Given, *, backbone: bool = False, threads: int | None = None) -> _Given: ...
@overload
def minimize(
    puzzles: _Given, *, seed: int | None = None, copies: None = None, threads: int | None = None
) -> _Given: ...
@overload
def minimize(
    puzzles: _Grids, *, seed: int | None = None, copies: int, threads: int | None = None
) -> Any: ...
@overload
def shuffle(
    puzzles: _Given,
    solutions: None = None,
    *,
    seed: int = 0,
    copies: int = 1,
    threads: int | None = None,
) -> _Given: ...
@overload
def shuffle(
    puzzles: _Given,
    solutions: _Beside,
    *,
    seed: int = 0,
    copies: int = 1,
    threads: int | None = None,
) -> tuple[_Given, _Beside]: ...
def leaks(
    puzzles: _Grids, against: _Grids, *, by: _By = "puzzle", threads: int | None = None
) -> Any: ...
def split(
    puzzles: _Grids,
    fractions: Sequence[float],
    *,
    by: _By = "puzzle",
    seed: int = 0,
    threads: int | None = None,
) -> Any: ...
def neighbours(
    puzzles: _Grids, *, off: int = 1, on: int = 1, minimal: bool = False, threads: int | None = None
) -> _Cells: ...
@overload
def generate(
    count: int = 1,
    *,
    seed: int = 0,
    clues: int | tuple[int, int] | None = None,
    symmetry: _Symmetry | None = None,
    pattern: str | None = None,
    depth: int | tuple[int, int] | None = None,
    se: float | tuple[float, float] | None = None,
    grade: _Grade | None = None,
    climb: bool = False,
    grids: bool = False,
    with_solution: Literal[False] = False,
    threads: int | None = None,
) -> _Cells: ...
@overload
def generate(
    count: int = 1,
    *,
    seed: int = 0,
    clues: int | tuple[int, int] | None = None,
    symmetry: _Symmetry | None = None,
    pattern: str | None = None,
    depth: int | tuple[int, int] | None = None,
    se: float | tuple[float, float] | None = None,
    grade: _Grade | None = None,
    climb: bool = False,
    grids: bool = False,
    with_solution: Literal[True],
    threads: int | None = None,
) -> tuple[_Cells, _Cells]: ...

@final
class Batches:
    def __iter__(self) -> Batches: ...
    def __next__(self) -> NDArray[Any]: ...

@overload
def read(
    path: _Path,
    *,
    column: str | int | None = None,
    layout: _InputLayout | None = None,
    separator: str | None = None,
    skip_lines: int = 0,
    header_lines: int | None = None,
    batch_size: None = None,
    marks: bool = False,
    skip_malformed: bool = False,
    threads: int | None = None,
) -> NDArray[Any]: ...
@overload
def read(
    path: _Path,
    *,
    column: str | int | None = None,
    layout: _InputLayout | None = None,
    separator: str | None = None,
    skip_lines: int = 0,
    header_lines: int | None = None,
    batch_size: int,
    marks: bool = False,
    skip_malformed: bool = False,
    threads: int | None = None,
) -> Batches: ...
def inspect(
    path: _Path,
    *,
    column: str | int | None = None,
    layout: _InputLayout | None = None,
    separator: str | None = None,
    skip_lines: int = 0,
    header_lines: int | None = None,
) -> dict[str, Any]: ...
def write(
    path: _Path,
    puzzles: _Grids,
    solutions: _Grids | None = None,
    *,
    to: _Layout | None = None,
    blank: str | None = None,
) -> None: ...
def run_command(words: Sequence[str]) -> int: ...
