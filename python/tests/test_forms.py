"""Every form of puzzles comes back as it went in."""

import re

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from conftest import CLASH, texts

import ninefold


def unaligned(grids):
    room = np.zeros(grids.size * 4 + 1, np.uint8)[1:].view(np.int32).reshape(grids.shape)
    room[:] = grids
    return room


def squares(grids):
    return grids.reshape(-1, 9, 9)


INTEGERS = ["u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "q", ">i4"]
FORMS = {
    **{kind: lambda g, kind=kind: g.astype(kind) for kind in INTEGERS},
    "squares": squares,
    "fortran": lambda g: np.asfortranarray(squares(g)),
    "backwards": lambda g: g[::-1].copy()[::-1],
    "every other": lambda g: np.repeat(g, 2, axis=1)[:, ::2],
    "unaligned": unaligned,
    "none": lambda g: g[:0],
    "nine": lambda g: squares(g[:9]),
    "one row": lambda g: g[0],
    "one square": lambda g: squares(g)[0],
    "string": lambda g: texts(g)[0],
    "bytes": lambda g: texts(g)[0].encode(),
    "strings": texts,
    "nine strings": lambda g: tuple(texts(g[:9], "0")),
    "no strings": lambda g: [],
    "array of strings": lambda g: np.array(texts(g)),
    "one list": lambda g: g[0].tolist(),
    "one list of rows": lambda g: squares(g)[0].tolist(),
    "one list of strings": lambda g: re.findall(".{9}", texts(g)[0]),
    "one board of characters": lambda g: [list(row) for row in re.findall(".{9}", texts(g)[0])],
    "lists": lambda g: g.tolist(),
    "nine lists of rows": lambda g: squares(g[:9]).tolist(),
    "list of arrays": lambda g: list(squares(g).astype("i2")),
    "pandas": lambda g: pd.Series(texts(g), index=range(7, 7 + len(g)), name="q"),
    "pandas of arrays": lambda g: pd.Series(list(g)),
    "polars": lambda g: pl.Series("q", texts(g)),
    "polars of lists": lambda g: pl.Series("q", g.tolist()),
    "polars of arrays": lambda g: pl.Series("q", squares(g)),
    "arrow": lambda g: pa.array(["x", *texts(g)])[1:],
    "arrow views": lambda g: pa.array(texts(g), pa.string_view()),
    "arrow chunks": lambda g: pa.chunked_array([texts(g[:77]), [], texts(g[77:])]),
    "arrow rows": lambda g: pa.array(squares(g).tolist()),
    "arrow floats": lambda g: pa.array(g.astype(float).tolist()),
    "arrow bytes": lambda g: pa.array([grid.tobytes() for grid in g], pa.binary(81)),
    "arrow binary": lambda g: pa.array(texts(g), pa.binary()),
    "arrow rows of text": lambda g: pa.array(
        [[t[at : at + 9] for at in range(0, 81, 9)] for t in texts(g)]
    ),
    "arrow fixed": lambda g: pa.array([[0] * 81, *g.tolist()], pa.list_(pa.int8(), 81))[1:],
}


def assert_same(found, expected):
    assert type(found) is type(expected)
    if isinstance(expected, np.ndarray):
        np.testing.assert_array_equal(found, expected, strict=True)
    elif isinstance(expected, pd.Series):
        pd.testing.assert_series_equal(found, expected)
    elif isinstance(expected, pl.Series):
        assert found.equals(expected, check_dtypes=True, check_names=True)
    elif isinstance(expected, list | tuple):
        for own, due in zip(found, expected, strict=True):
            assert_same(own, due)
    else:
        assert found == expected


@pytest.mark.parametrize("name", FORMS)
def test_solutions_have_the_form_of_their_puzzles(name, puzzles, solutions):
    form = FORMS[name]
    assert_same(ninefold.solve(form(puzzles)), form(solutions))
    assert np.all(ninefold.verify(form(puzzles), form(solutions)))


def test_categories_are_read(puzzles, solutions):
    given = texts(puzzles)
    assert ninefold.solve(pd.Series(given, dtype="category")).tolist() == texts(solutions)
    assert ninefold.solve(pl.Series(given, dtype=pl.Categorical)).to_list() == texts(solutions)
    assert ninefold.solve(pa.array(given).dictionary_encode()).to_pylist() == texts(solutions)


def test_strings_keep_their_blank_and_no_result_is_zeros(puzzles):
    for blank in ".0":
        assert ninefold.minimize(texts(puzzles, blank)) == texts(ninefold.minimize(puzzles), blank)
    assert ninefold.solve(CLASH) == "0" * 81


@pytest.mark.parametrize("kind", ["u1", "i1", "i8"])
def test_the_first_bad_cell_is_named(kind, puzzles):
    given = np.tile(puzzles, (10, 1)).astype(kind)
    given[[4321, 5999], 10] = 10 if kind == "u1" else -1 if kind == "i1" else 256
    with pytest.raises(ValueError, match=r"puzzles\[4321\]: cell 10 \(row 2, column 2\) is -?\d+,"):
        ninefold.count(given)


@pytest.mark.parametrize("container", [list, pd.Series, pl.Series, pa.array])
@pytest.mark.parametrize(
    ("bad", "cause"), [("12" * 40, "80 cells"), ("a" * 81, "'a' is not"), (None, "is no grid")]
)
def test_a_bad_string_is_named(container, bad, cause):
    with pytest.raises(ValueError, match=rf"puzzles\[2\]: .*{cause}"):
        ninefold.check(container([CLASH, CLASH, bad]))


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (np.zeros((3, 80), int), r"its shape is \(3, 80\)"),
        (np.zeros((3, 81)), "float64, not integers"),
        ([[0] * 81, [0] * 80], r"puzzles\[1\]: grid has 80 cells"),
        ([[0] * 9] * 8 + [[0] * 8], "row has 8 cells"),
        ([0.5] * 81, "0.5 is not a cell"),
        (pa.array([1, 2]), "Int64 is no grid"),
    ],
)
def test_what_is_no_grid_is_refused(given, cause):
    with pytest.raises(ValueError, match=cause):
        ninefold.solve(given)


def test_a_table_is_no_column():
    for table in (pd.DataFrame, pl.DataFrame, pa.table):
        with pytest.raises(TypeError, match="one column"):
            ninefold.solve(table({"puzzle": [CLASH]}))


def test_pencil_marks_as_flags_and_as_text(puzzles, solutions):
    puzzles, solutions = puzzles[:5], solutions[:5]
    flags = (puzzles[..., None] == 0) | (puzzles[..., None] == np.arange(1, 10))
    lines = ["".join(row) for row in np.where(flags, list("123456789"), ".").reshape(-1, 729)]
    assert_same(ninefold.solve(flags), solutions)
    assert_same(ninefold.solve(flags[0].reshape(9, 9, 9)), solutions[0].reshape(9, 9))
    for container in (list, pd.Series, pl.Series, pa.array):
        assert_same(ninefold.solve(container(lines)), container(texts(solutions)))
    assert ninefold.verify(flags, solutions).all()
    loose = ninefold.minimize(flags[:2])
    assert loose.sum() > flags[:2].sum() and ninefold.count(loose).tolist() == [1, 1]
    assert ninefold.rate(loose, fields="minimal")["minimal"].all()
    for layout in ("candidates", "pencil"):
        ninefold.write("marks", loose, to=layout)
        assert_same(ninefold.read("marks", marks=True), loose)
    flags[0, 40] = False
    assert ninefold.check(flags[0], fields="code") == {"code": "no-digit"}
    with pytest.raises(ValueError, match="pencil marks"):
        ninefold.canonical(lines)
