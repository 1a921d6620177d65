"""Grids of other sizes than 9x9."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import ninefold

PUZZLE, SOLUTION = "1..4.41.2..3.32.", "1234341221434321"
ROWS = [[1, 0, 0, 4], [0, 4, 1, 0], [2, 0, 0, 3], [0, 3, 2, 0]]
SOLVED_ROWS = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]


def test_a_result_has_the_form_of_its_puzzle():
    assert ninefold.solve(PUZZLE) == SOLUTION
    assert ninefold.solve("a..d.da.b..c.cb.") == "abcdcdabbadcdcba"
    assert ninefold.solve(ROWS) == SOLVED_ROWS
    assert ninefold.solve(np.array(ROWS)).tolist() == SOLVED_ROWS
    assert ninefold.solve(["1..4", ".41.", "2..3", ".32."]) == ["1234", "3412", "2143", "4321"]
    for count in [1, 4, 9, 16]:
        for column in [list, pa.array, pl.Series, pd.Series]:
            for given, solved in [(PUZZLE, SOLUTION), (ROWS, SOLVED_ROWS)]:
                found = ninefold.solve(column([given] * count))
                listed = found.to_list() if column is pl.Series else pa.array(found).to_pylist()
                assert listed == [solved] * count


@pytest.mark.parametrize("size", [4, 6, 8, 12, 16])
def test_arrays_of_each_size_go_through_every_function(size, tmp_path):
    clues = size * size * 6 // 10
    puzzles, solutions = ninefold.generate(16, size=size, clues=clues, with_solution=True)
    assert puzzles.shape == (16, size * size)
    assert (ninefold.solve(puzzles) == solutions).all()
    assert (ninefold.count(puzzles.reshape(16, size, size)) == 1).all()
    assert set(ninefold.check(puzzles, unique=True)) == {"valid"}
    assert ninefold.verify(*ninefold.shuffle(puzzles, solutions, copies=2)).all()
    assert (ninefold.verify(puzzles, puzzles, fields=True)["cells_correct"] == clues).all()
    minimal = ninefold.minimize(puzzles[:1])
    assert (ninefold.solve(minimal, unique=True) == solutions[:1]).all()
    assert np.count_nonzero(minimal) < clues
    for name in ["a.txt", "a.csv", "a.npy", "a.parquet"]:
        ninefold.write(tmp_path / name, puzzles)
        assert (ninefold.read(tmp_path / name) == puzzles).all()
    assert ninefold.convert(puzzles) == (tmp_path / "a.txt").read_text().split()
    assert ninefold.inspect(tmp_path / "a.txt")["size"] == size


def test_sixteen_rows_of_sixteen_are_told_by_their_content():
    large = ninefold.generate(size=16, clues=150).reshape(16, 16)
    assert ninefold.count(large) == ninefold.count(large.tolist()) == 1
    with pytest.raises(ValueError, match="size="):
        ninefold.count(np.zeros((16, 16), int))
    sparse = np.zeros((16, 16), int)
    sparse[:, [0, 5, 10, 15]], sparse[3, 1] = [1, 2, 3, 4], 7
    with pytest.raises(ValueError, match="size="):
        ninefold.check(sparse, errors="mark")
    assert ninefold.count(np.zeros((16, 16), int), None, size=4).tolist() == [288] * 16


def test_classes_of_small_grids():
    puzzles = ninefold.generate(30, box=(3, 2))
    disguised = ninefold.shuffle(puzzles, box="3x2")
    assert (
        ninefold.canonical(puzzles, box="3x2") == ninefold.canonical(disguised, box="3x2")
    ).all()
    assert ninefold.leaks(disguised, puzzles, box="3x2").tolist() == list(range(30))
    parts = [ninefold.split(each, [0.5, 0.5], box="3x2").tolist() for each in (puzzles, disguised)]
    assert parts[0] == parts[1] and set(parts[0]) == {0, 1}


def test_nested_lists_may_differ_in_size():
    nine, solved = (it.reshape(9, 9).tolist() for it in ninefold.generate(with_solution=True))
    assert ninefold.solve([nine, ROWS]) == [solved, SOLVED_ROWS]
    assert ninefold.verify([ROWS, nine], [SOLVED_ROWS, solved]).all()


def test_replies_and_bad_rows():
    replies = [f"<answer>{SOLUTION}</answer>", f"<think>{SOLUTION}</think>", str(SOLVED_ROWS), None]
    right = ninefold.verify([PUZZLE] * 4, replies, extract="answer", errors="mark")
    assert right.tolist() == [True, False, True, False]
    statuses = ninefold.check([PUZZLE, None, "12", PUZZLE, PUZZLE], errors="mark")
    assert statuses.tolist() == ["valid", "malformed", "malformed", "valid", "valid"]


def test_what_is_only_for_nine_is_refused_by_name():
    for call in [ninefold.rate, ninefold.explain, lambda it: ninefold.solve(it, smax=1)]:
        with pytest.raises(ValueError, match="4x4"):
            call(PUZZLE)
    with pytest.raises(ValueError, match="8x8"):
        ninefold.canonical(ninefold.generate(size=8))
    with pytest.raises(ValueError, match="size=4"):
        ninefold.check("0000000000000012")
