"""The files that pyarrow, pandas, Polars and NumPy write, and ours as they read them."""

import datetime
import decimal
import gzip
import json
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet as pq
import pytest
from conftest import CLASH, command, texts

import ninefold


def columns(puzzles):
    return {"id": list(range(len(puzzles))), "question": texts(puzzles)}


def parquet(grids, **options):
    pq.write_table(pa.table({"id": range(len(grids)), "q": grids}), "f", **options)


def through(save):
    def write(puzzles):
        with Path("f").open("wb") as file:
            save(file, puzzles)

    return write


def records(puzzles):
    rows = np.zeros(len(puzzles), np.dtype([("id", "u1"), ("puzzle", "i4", (9, 9))], align=True))
    rows["puzzle"] = puzzles.reshape(-1, 9, 9)
    return rows


WRITERS = {
    **{
        codec: lambda p, codec=codec: parquet(texts(p), compression=codec, row_group_size=250)
        for codec in ("none", "snappy", "gzip", "zstd", "lz4")
    },
    "pages of version 2": lambda p: parquet(texts(p), data_page_version="2.0", data_page_size=999),
    "dictionary": lambda p: parquet(pa.array(texts(p)).dictionary_encode()),
    "binary": lambda p: parquet(pa.array([grid.tobytes() for grid in p], pa.binary(81))),
    "lists": lambda p: parquet(p.tolist()),
    "floats": lambda p: parquet(p.astype(float).tolist()),
    "nulls for blanks": lambda p: parquet([[cell or None for cell in g] for g in p.tolist()]),
    "rows": lambda p: parquet(p.reshape(-1, 9, 9).tolist()),
    "fixed lists": lambda p: parquet(pa.FixedSizeListArray.from_arrays(p.ravel(), 81)),
    "pandas": lambda p: pd.DataFrame(columns(p)).set_index("id").to_parquet("f"),
    "polars": lambda p: pl.DataFrame(columns(p)).write_parquet("f"),
    "polars arrays": lambda p: pl.DataFrame({"q": p}).write_parquet("f"),
    "polars ipc": lambda p: pl.DataFrame(columns(p)).write_ipc("f", compression="zstd"),
    "polars stream": lambda p: pl.DataFrame(columns(p)).write_ipc_stream("f"),
    "feather": lambda p: pyarrow.feather.write_feather(pa.table(columns(p)), "f", chunksize=99),
    "npy": through(np.save),
    "big-endian": through(lambda f, p: np.save(f, p.astype(">i8"))),
    "fortran": through(lambda f, p: np.save(f, np.asfortranarray(p.reshape(-1, 9, 9)))),
    "strings": through(lambda f, p: np.save(f, np.array(texts(p)))),
    "records": through(lambda f, p: np.save(f, records(p))),
    "npz": through(lambda f, p: np.savez(f, y=ninefold.solve(p), x=p, version=2)),
    "packed npz": through(lambda f, p: np.savez_compressed(f, np.asfortranarray(p))),
}


@pytest.mark.parametrize("name", WRITERS)
def test_their_files_are_read_from_disk_and_from_pipes(name, puzzles):
    WRITERS[name](puzzles)
    np.testing.assert_array_equal(ninefold.read("f"), puzzles, strict=True)
    assert command("convert", stdin=gzip.compress(Path("f").read_bytes())).split() == texts(puzzles)
    command("shuffle", "--keep-fields", "f", "-o", "out.parquet")
    assert ninefold.read("out.parquet").tolist() == ninefold.shuffle(puzzles).tolist()


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_row_groups_come_in_order(threads, puzzles):
    many = ninefold.shuffle(puzzles, copies=50)
    parquet(texts(many), row_group_size=9001)
    np.testing.assert_array_equal(ninefold.read("f", threads=threads), many)
    batches = list(ninefold.read("f", batch_size=7000))
    assert [len(batch) for batch in batches] == [7000, 7000, 7000, 7000, 2000]
    np.testing.assert_array_equal(np.concatenate(batches), many)


@pytest.fixture
def typed(puzzles):
    grids = [texts(puzzles)[0], CLASH, None, texts(puzzles)[1]]
    others = {
        "level": pa.array(["a", "b", None, "a"]).dictionary_encode(),
        "small": pa.array([1, -2, None, 4], pa.int8()),
        "price": [decimal.Decimal("1.50")] * 4,
        "when": pa.array([datetime.datetime(2020, 1, 2)] * 4, pa.timestamp("ms", "Europe/Rome")),
        "meta": [{"tags": ["x"], "weight": 0.5}] * 4,
    }
    pq.write_table(pa.table({"puzzle": grids, **others}), "in.parquet")
    return pq.read_table("in.parquet")


@pytest.mark.parametrize(
    ("words", "added"),
    [
        ("count --append", {"count": [1, 0, None, 1]}),
        ("rate --append --fields clues", {"clues": [30, 2, None, 30]}),
        ("check --append", {"status": ["valid", "invalid", "malformed", "valid"]}),
    ],
)
def test_appending_keeps_every_column_and_its_type(typed, words, added):
    command(*words.split(), "in.parquet", "-o", "out.parquet", status=2)
    written = pq.read_table("out.parquet")
    assert written.select(typed.column_names).equals(typed)
    assert written.select(list(added)).to_pydict() == added
    assert pl.read_parquet("out.parquet").shape == pd.read_parquet("out.parquet").shape


def test_filtering_keeps_every_column_in_parquet_and_in_text(typed):
    for name in ("out.parquet", "out.jsonl", "out.csv"):
        command("filter", "in.parquet", "-o", name, status=2)
    written = pq.read_table("out.parquet")
    assert written.schema == typed.schema
    assert written.to_pylist() == typed.take([0, 3]).to_pylist()
    first = json.loads(Path("out.jsonl").read_text().splitlines()[0])
    assert first == {**typed.to_pylist()[0], "when": "2020-01-02T00:00:00Z"}
    assert pd.read_csv("out.csv")["small"].tolist() == [1, 4]


def test_arrays_keep_their_type_and_tables_become_records(puzzles, solutions):
    np.save("in.npy", puzzles.reshape(-1, 9, 9).astype("i2"))
    command("filter", "in.npy", "-o", "out.npy")
    np.testing.assert_array_equal(np.load("out.npy"), np.load("in.npy"), strict=True)
    command("solve", "in.npy", "-o", "out.npy")
    np.testing.assert_array_equal(np.load("out.npy"), solutions, strict=True)
    command("rate", "-o", "out.npy", stdin=f"{texts(puzzles)[0]}\n{CLASH}".encode(), status=1)
    rated = np.load("out.npy")[["clues", "solutions", "status", "reason"]].tolist()
    assert rated == [(30, 1, "valid", ""), (2, 0, "invalid", "row 1 has two 1s")]


@pytest.mark.parametrize("name", ["a.parquet", "a.npy", "a.csv", "a.jsonl.gz", "a.txt"])
def test_what_is_written_reads_back(name, puzzles, solutions):
    ninefold.write(Path(name), puzzles, solutions)
    assert ninefold.read(name).tolist() == puzzles.tolist()
    assert ninefold.read(name, column=2).tolist() == solutions.tolist()
    ninefold.write(name, puzzles[:0])
    assert ninefold.read(name).shape == (0, 81)


def test_a_damaged_record_is_raised_or_skipped():
    Path("f").write_text(f"{CLASH}\n{CLASH[1:]}\n")
    with pytest.raises(ValueError, match="f: line 2: grid has 80 cells"):
        ninefold.read("f")
    batches = ninefold.read("f", batch_size=1)
    for _ in range(2):
        with pytest.raises(ValueError, match="line 2"):
            list(batches)
    assert len(ninefold.read("f", skip_malformed=True)) == 1
    with pytest.raises(FileNotFoundError, match="nowhere"):
        ninefold.read("nowhere")


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (through(lambda f, p: np.save(f, np.array(texts(p), object))), "never unpickled"),
        (through(lambda f, p: [np.save(f, p), np.save(f, p)]), "more data follows"),
        (through(lambda f, p: np.savez(f, train=p[:9], test=p[9:])), "train of 9, test of 591"),
        (through(lambda f, p: np.save(f, p + 1)), "line 1: a cell is not"),
        (through(lambda f, p: np.save(f, p[:, :16])), "line 1: grid has 16 cells"),
        (lambda p: pd.DataFrame(p).rename(columns=str).to_parquet("f"), "gather the cells"),
        (lambda p: parquet(texts(p), compression="brotli"), "brotli"),
    ],
)
def test_what_cannot_be_read_is_refused(write, cause, puzzles):
    write(puzzles)
    with pytest.raises(ValueError, match=cause):
        ninefold.read("f")


def test_inspect_gives_what_the_command_does(puzzles):
    rows = [f"{nth};{grid}\n" for nth, grid in enumerate(texts(puzzles[:3]))]
    Path("f").write_text("My puzzles\nid;quiz\n" + "".join(rows))
    found = ninefold.inspect("f")
    assert found == json.loads(command("inspect", "--json", "f"))
    assert (found["puzzle_column"], found["skipped_lines"]) == ("quiz", [1])
    named = {"layout": "line", "separator": ";", "skip_lines": 1, "header_lines": 1}
    assert (ninefold.read("f", **named) == puzzles[:3]).all()
    assert (ninefold.read("f", skip_lines=3) == puzzles[1:3]).all()


def test_free_text_is_read_with_a_warning(puzzles, recwarn):
    Path("f").write_text("".join(f'add("{grid}");' for grid in texts(puzzles[:3])))
    assert (ninefold.read("f", layout="text") == puzzles[:3]).all()
    assert not recwarn
    with pytest.warns(UserWarning, match="scanned as free text"):
        assert (ninefold.read("f") == puzzles[:3]).all()
