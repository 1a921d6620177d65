from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, TypeAlias, TypeVar, final, overload

import numpy as np
from numpy.typing import NDArray

from ._shown import Picture, Report

__all__ = [
    "SEARCH_EVENTS",
    "TECHNIQUES",
    "Batches",
    "__version__",
    "audit",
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
    "role_of_column",
    "run_command",
    "shuffle",
    "solve",
    "split",
    "verify",
    "write",
]
__version__: str
SEARCH_EVENTS: tuple[str, ...]
TECHNIQUES: tuple[str, ...]

class _ArrayLike(Protocol):
    def __array__(self) -> Any: ...

class _ArrowColumn(Protocol):
    def __arrow_c_stream__(self) -> object: ...

_Grids: TypeAlias = str | bytes | Iterable[Any] | _ArrayLike | _ArrowColumn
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
_Errors: TypeAlias = Literal["raise", "mark"]
_Coding: TypeAlias = Literal["digits", "plus-one", "minus-one", "one-hot"]
_Seed: TypeAlias = int | Literal["random"] | np.random.Generator | np.random.RandomState | None
_Size: TypeAlias = int | str
_Box: TypeAlias = str | Sequence[int]
_Alphabet: TypeAlias = Literal["1-G", "0-F", "A-P", "1-16"]
_End = TypeVar("_End")
_Range: TypeAlias = _End | str | Sequence[_End | None]

@overload
def solve(
    puzzles: _Given,
    *,
    smax: int | None = None,
    unique: bool = False,
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    to_cells: None = None,
    threads: int | None = None,
) -> _Given: ...
@overload
def solve(
    puzzles: _Grids,
    *,
    smax: int | None = None,
    unique: bool = False,
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    to_cells: _Coding,
    threads: int | None = None,
) -> NDArray[Any]: ...
def count(
    puzzles: _Grids,
    limit: int | None = 2,
    *,
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    threads: int | None = None,
) -> Any: ...
def check(
    puzzles: _Grids,
    *,
    smax: int | None = None,
    unique: bool = False,
    rules_only: bool = False,
    fields: _Fields | None = None,
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    threads: int | None = None,
) -> Any: ...
def verify(
    puzzles: _Grids,
    answers: _Grids | None,
    *,
    fields: _Fields | None = None,
    gold: _Grids | None = None,
    group_by: _Grids | None = None,
    by_difficulty: bool = False,
    extract: bool | Literal["answer", "last"] = False,
    answer_tag: str | None = None,
    accept_unsolvable: bool = False,
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    answer_cells: _Coding | None = None,
    threads: int | None = None,
) -> Any: ...
def rate(
    puzzles: _Grids,
    *,
    fields: _Fields | None = None,
    se_cap: float | None = None,
    errors: _Errors = "raise",
    cells: _Coding | None = None,
    threads: int | None = None,
) -> _Table: ...
def explain(
    puzzles: _Grids,
    *,
    ladder: Literal["basic", "se"] = "basic",
    fields: _Fields | None = None,
    smax: int | None = None,
    max_steps: int | None = None,
    html: bool = False,
    errors: _Errors = "raise",
    cells: _Coding | None = None,
    threads: int | None = None,
) -> Any: ...
def hint(
    puzzles: _Grids,
    boards: _Grids,
    *,
    ladder: Literal["basic", "se"] = "se",
    errors: _Errors = "raise",
    cells: _Coding | None = None,
    threads: int | None = None,
) -> Any: ...
def draw(
    puzzles: _Grids,
    answers: _Grids | None = None,
    *,
    solutions: bool = False,
    caption: str | Iterable[Any] | None = None,
    per_page: int | None = None,
    html: bool = False,
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    threads: int | None = None,
) -> Picture: ...
def audit(
    source: _Path | _Grids,
    *,
    answers: int | _Grids | None = None,
    id: str | int | Iterable[Any] | None = None,
    label: str | int | Iterable[Any] | None = None,
    against: _Path | _Grids | None = None,
    ignore: str | Sequence[str] | None = None,
    sample: int | Literal["all"] = 1000,
    clean: _Path | None = None,
    column: str | int | None = None,
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    threads: int | None = None,
) -> Report: ...
@overload
def canonical(
    puzzles: _Given,
    *,
    by: _By = "puzzle",
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    to_cells: None = None,
    threads: int | None = None,
) -> _Given: ...
@overload
def canonical(
    puzzles: _Grids,
    *,
    by: _By = "puzzle",
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    to_cells: _Coding,
    threads: int | None = None,
) -> NDArray[Any]: ...
@overload
def expand(
    puzzles: _Given,
    *,
    backbone: bool = False,
    errors: _Errors = "raise",
    cells: _Coding | None = None,
    to_cells: None = None,
    threads: int | None = None,
) -> _Given: ...
@overload
def expand(
    puzzles: _Grids,
    *,
    backbone: bool = False,
    errors: _Errors = "raise",
    cells: _Coding | None = None,
    to_cells: _Coding,
    threads: int | None = None,
) -> NDArray[Any]: ...
@overload
def minimize(
    puzzles: _Given,
    *,
    seed: _Seed = None,
    start: int = 0,
    copies: None = None,
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    to_cells: None = None,
    threads: int | None = None,
) -> _Given: ...
@overload
def minimize(
    puzzles: _Grids,
    *,
    seed: _Seed = None,
    start: int = 0,
    copies: int | None = None,
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    to_cells: _Coding | None = None,
    threads: int | None = None,
) -> Any: ...
@overload
def shuffle(
    puzzles: _Given,
    solutions: None = None,
    *,
    seed: _Seed = 0,
    start: int = 0,
    copies: int = 1,
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    to_cells: None = None,
    threads: int | None = None,
) -> _Given: ...
@overload
def shuffle(
    puzzles: _Grids,
    solutions: None = None,
    *,
    seed: _Seed = 0,
    start: int = 0,
    copies: int = 1,
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    to_cells: _Coding,
    threads: int | None = None,
) -> NDArray[Any]: ...
@overload
def shuffle(
    puzzles: _Given,
    solutions: _Beside,
    *,
    seed: _Seed = 0,
    start: int = 0,
    copies: int = 1,
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    to_cells: None = None,
    threads: int | None = None,
) -> tuple[_Given, _Beside]: ...
@overload
def shuffle(
    puzzles: _Grids,
    solutions: _Grids,
    *,
    seed: _Seed = 0,
    start: int = 0,
    copies: int = 1,
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    to_cells: _Coding,
    threads: int | None = None,
) -> tuple[NDArray[Any], NDArray[Any]]: ...
def leaks(
    puzzles: _Grids,
    against: _Grids,
    *,
    by: _By = "puzzle",
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    threads: int | None = None,
) -> Any: ...
def split(
    puzzles: _Grids,
    fractions: Sequence[float],
    *,
    by: _By = "puzzle",
    seed: _Seed = 0,
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    threads: int | None = None,
) -> Any: ...
def neighbours(
    puzzles: _Grids,
    *,
    off: int = 1,
    on: int = 1,
    minimal: bool = False,
    errors: _Errors = "raise",
    cells: _Coding | None = None,
    to_cells: _Coding | None = None,
    threads: int | None = None,
) -> _Cells: ...
@overload
def generate(
    count: int = 1,
    *,
    seed: _Seed = 0,
    start: int = 0,
    clues: _Range[int] | None = None,
    symmetry: _Symmetry | None = None,
    pattern: str | None = None,
    depth: _Range[int] | None = None,
    se: _Range[float] | None = None,
    grade: _Range[str] | None = None,
    technique: str | None = None,
    climb: bool = False,
    grids: bool = False,
    with_solution: Literal[False] = False,
    size: _Size | None = None,
    box: _Box | None = None,
    to_cells: _Coding | None = None,
    threads: int | None = None,
) -> _Cells: ...
@overload
def generate(
    count: int = 1,
    *,
    seed: _Seed = 0,
    start: int = 0,
    clues: _Range[int] | None = None,
    symmetry: _Symmetry | None = None,
    pattern: str | None = None,
    depth: _Range[int] | None = None,
    se: _Range[float] | None = None,
    grade: _Range[str] | None = None,
    technique: str | None = None,
    climb: bool = False,
    grids: bool = False,
    with_solution: Literal[True],
    size: _Size | None = None,
    box: _Box | None = None,
    to_cells: _Coding | None = None,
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
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    to_cells: _Coding | None = None,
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
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    to_cells: _Coding | None = None,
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
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
) -> dict[str, Any]: ...
def write(
    path: _Path,
    puzzles: _Grids,
    solutions: _Grids | None = None,
    *,
    to: _Layout | None = None,
    blank: str | None = None,
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    to_cells: _Coding | None = None,
) -> None: ...
def convert(
    puzzles: _Grids,
    to: _Layout | None = None,
    *,
    blank: str | None = None,
    errors: _Errors = "raise",
    size: _Size | None = None,
    box: _Box | None = None,
    alphabet: _Alphabet | None = None,
    cells: _Coding | None = None,
    to_cells: _Coding | None = None,
    threads: int | None = None,
) -> Any: ...
def role_of_column(name: str) -> str | None: ...
def run_command(words: Sequence[str]) -> int: ...
