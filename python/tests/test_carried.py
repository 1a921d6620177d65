"""A column that ninefold only carries reads back the same in the library that wrote it."""

import datetime as dt
import decimal
import json
import uuid
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import polars.testing
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet as pq
import pytest
from conftest import command, refusal, texts

import ninefold

ROWS = 12
MOMENT = dt.datetime(2021, 3, 4, 5, 6, 7)


def cycle(*values):
    return [values[row % len(values)] for row in range(ROWS)]


def column(kind, *values):
    return pa.array(cycle(*values, None), kind)


WHOLE = [pa.int8(), pa.int16(), pa.int32(), pa.int64()]
NATURAL = [pa.uint8(), pa.uint16(), pa.uint32(), pa.uint64()]
STRINGS = [pa.string(), pa.large_string(), pa.string_view()]
BYTES = [pa.binary(), pa.large_binary(), pa.binary_view(), pa.binary(2)]
LISTS = [pa.list_, pa.large_list]
ARROW = [
    *(column(kind, -(2 ** (kind.bit_width - 1)), 5) for kind in WHOLE),
    *(column(kind, 2**kind.bit_width - 1, 0) for kind in NATURAL),
    *(column(kind, -0.5, float("inf")) for kind in (pa.float16(), pa.float32(), pa.float64())),
    *(column(kind, "", "=1+1", "a\0é") for kind in STRINGS),
    *(column(kind, b"\xff\0") for kind in BYTES),
    *(column(make(pa.int8()), [], [1, None]) for make in LISTS),
    *(column(pa.timestamp(unit), MOMENT) for unit in ("s", "ms", "us", "ns")),
    *(column(pa.duration(unit), dt.timedelta(-1, 5)) for unit in ("s", "ms", "us", "ns")),
    *(
        column(make(size, 2), decimal.Decimal("-1.50"))
        for make, size in [
            (pa.decimal32, 5),
            (pa.decimal64, 15),
            (pa.decimal128, 30),
            (pa.decimal256, 60),
        ]
    ),
    column(pa.null()),
    column(pa.bool_(), True, False),
    column(pa.timestamp("us", "Asia/Tokyo"), dt.datetime(9999, 1, 1)),
    *(column(kind, dt.date(1, 1, 1), MOMENT.date()) for kind in (pa.date32(), pa.date64())),
    *(column(pa.time32(unit), MOMENT.time()) for unit in ("s", "ms")),
    *(column(pa.time64(unit), MOMENT.time()) for unit in ("us", "ns")),
    pa.array(cycle([1, 2], [None, 3]), pa.list_(pa.int16(), 2)),
    column(pa.map_(pa.string(), pa.list_(pa.int8())), [], [("a", [1]), ("b", None)]),
    column(pa.struct({"a": pa.list_(pa.struct({"b": pa.string()}))}), {"a": [{"b": "c"}, None]}),
    column(pa.uuid(), uuid.UUID(int=7).bytes),
    column(pa.json_(), '{"a": 1}'),
    column(pa.string(), "b", "a").dictionary_encode(),
    column(pa.int64(), 9, 3).dictionary_encode(),
    pa.FixedShapeTensorArray.from_numpy_ndarray(np.arange(ROWS * 6).reshape(ROWS, 2, 3)),
]


def arrow_table(keys):
    table = pa.table({**keys, **{f"c{nth}": array for nth, array in enumerate(ARROW)}})
    return table.replace_schema_metadata({"origin": "a test"})


class PyArrow:
    def write(self, keys):
        pq.write_table(arrow_table(keys), "in", row_group_size=5)

    def compare(self, rows, skipped, source="in"):
        old, new = pq.read_table(source), pq.read_table("out.parquet")
        assert new.schema.metadata[b"origin"] == b"a test"
        for name in set(old.column_names) - skipped:
            assert new[name].type == old[name].type, name
            values = old[name].to_pylist()
            assert new[name].to_pylist() == [values[row] for row in rows], old[name].type


class Int96(PyArrow):
    def write(self, keys):
        pq.write_table(arrow_table(keys), "in", use_deprecated_int96_timestamps=True)


class Feather(PyArrow):
    """Its columns get the types that pyarrow would give them in Parquet."""

    def write(self, keys):
        pyarrow.feather.write_feather(arrow_table(keys), "in", chunksize=5)
        pq.write_table(arrow_table(keys), "as-parquet")

    def compare(self, rows, skipped):
        super().compare(rows, skipped, "as-parquet")


class Pandas:
    def __init__(self, index):
        self.index = index

    def write(self, keys):
        moments = pd.date_range(MOMENT, periods=ROWS)
        columns = {
            "ordered": pd.Categorical(cycle("low", "high", None), ["low", "none", "high"], True),
            "numbers": pd.Categorical(cycle(0.5, 2.5)),
            "nullable": pd.array(cycle(1, None), "Int16"),
            "flag": pd.array(cycle(True, None), "boolean"),
            "text": pd.array(cycle("a", None), "string"),
            "zoned": moments.tz_localize("Europe/Rome"),
            "period": moments.to_period("M"),
            "delta": moments - MOMENT,
            "interval": pd.interval_range(0, ROWS),
            "date": moments.date,
        }
        pd.DataFrame({**keys, **columns}).set_axis(self.index).to_parquet("in", row_group_size=5)

    def compare(self, rows, skipped):
        old = pd.read_parquet("in").drop(columns=skipped)
        new = pd.read_parquet("out.parquet")[old.columns]
        pd.testing.assert_frame_equal(new, old.iloc[rows], check_freq=False)


class Polars:
    def write(self, keys):
        columns = [
            (pl.Enum(["low", "none", "high"]), "high"),
            (pl.Categorical, "a"),
            (pl.Int128, -(2**100)),
            (pl.UInt8, 255),
            (pl.Decimal(20, 3), decimal.Decimal("1.125")),
            (pl.Datetime("ns", "Asia/Tokyo"), MOMENT),
            (pl.Duration("ms"), dt.timedelta(2)),
            (pl.Time, MOMENT.time()),
            (pl.Date, MOMENT.date()),
            (pl.Binary, b"\xff"),
            (pl.Null, None),
            (pl.Array(pl.Int8, 2), [1, None]),
            (pl.List(pl.Enum(["a", "b"])), ["b"]),
            (pl.Struct({"a": pl.String}), {"a": "b"}),
        ]
        series = {
            f"c{nth}": pl.Series(cycle(v, None), dtype=k) for nth, (k, v) in enumerate(columns)
        }
        pl.DataFrame({**keys, **series}).write_parquet("in")

    def compare(self, rows, skipped):
        old = pl.read_parquet("in").drop(skipped)
        polars.testing.assert_frame_equal(pl.read_parquet("out.parquet")[old.columns], old[rows])


class DuckDb:
    def write(self, keys):
        # DuckDB's own table of every type, at its least, its greatest and null.
        types = "SELECT row_number() OVER () - 1 AS kind, * FROM test_all_types()"
        database = duckdb.connect()
        database.register("keys", pa.table(keys))
        database.sql(f"CREATE TABLE types AS {types}")
        database.sql("ALTER TABLE types DROP empty_struct")
        database.sql("UPDATE types SET \"interval\" = INTERVAL '2 months 3 days 4 seconds'")
        database.sql("""COPY (
            SELECT keys.*, types.*, '{"a": 1}'::JSON AS document
            FROM keys JOIN types ON kind = id % 3 ORDER BY id
        ) TO 'in' (FORMAT parquet)""")

    def compare(self, rows, skipped):
        old, new = duckdb.read_parquet("in"), duckdb.read_parquet("out.parquet")
        for name in set(old.columns) - skipped:
            assert new.select(f'"{name}"').types == old.select(f'"{name}"').types, name
            values = old.select(f'"{name}"::VARCHAR').fetchall()
            assert new.select(f'"{name}"::VARCHAR').fetchall() == [values[row] for row in rows]


LIBRARIES = {
    "pyarrow": PyArrow(),
    "int96": Int96(),
    "feather": Feather(),
    "pandas, range": Pandas(pd.RangeIndex(1000, 1000 + 2 * ROWS, 2)),
    "pandas, named": Pandas(pd.RangeIndex(ROWS, name="row")),
    "pandas, levels": Pandas(pd.MultiIndex.from_product([["a", "b"], range(ROWS // 2)])),
    "polars": Polars(),
    "duckdb": DuckDb(),
}
# With the number of rows that each keeps.
JOBS = {
    "filter --clues 30": range(ROWS - 2, ROWS - 1),
    "dedup": range(ROWS - 2, ROWS - 1),
    "split --fractions .5,.5 -o other.parquet": range(1, ROWS),
    "shuffle --keep-fields": range(ROWS, ROWS + 1),
    "count --append": range(ROWS, ROWS + 1),
}


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize("library", LIBRARIES)
def test_every_type_reads_back(library, job, puzzles, solutions):
    grids = texts(puzzles[:ROWS])
    grids[1:4] = texts(solutions[:1]) * 3 if job == "dedup" else [*texts(solutions[:2]), grids[3]]
    keys = {"id": list(range(ROWS)), "puzzle": grids, "solution": ninefold.solve(grids)}
    LIBRARIES[library].write(keys)
    command(*job.split(), "in", "-o", "out.parquet")
    rows = [row for (row,) in duckdb.sql("SELECT id FROM 'out.parquet'").fetchall()]
    assert len(rows) in JOBS[job]
    LIBRARIES[library].compare(rows, {"puzzle", "solution"} if "shuffle" in job else set())


@pytest.mark.parametrize("labels", [[f"s{n}" for n in range(100)], [n / 2 for n in range(100)]])
def test_many_categories_over_many_row_groups(labels, puzzles):
    frame = pd.DataFrame({"puzzle": texts(puzzles[:100]) * 200, "c": pd.Categorical(labels * 200)})
    frame.to_parquet("in", row_group_size=1000)
    command("count", "--append", "in", "-o", "out.parquet")
    pd.testing.assert_series_equal(pd.read_parquet("out.parquet")["c"], pd.read_parquet("in")["c"])


def test_new_grids_keep_an_extension_type(puzzles):
    marks = {"ARROW:extension:name": "datasets.Array2D", "ARROW:extension:metadata": "[9, 9]"}
    schema = pa.schema([pa.field("puzzle", pa.list_(pa.list_(pa.int8())), metadata=marks)])
    pq.write_table(pa.table([puzzles.reshape(-1, 9, 9).tolist()], schema=schema), "in")
    command("shuffle", "--keep-fields", "in", "-o", "out.parquet")
    assert pq.read_schema("out.parquet").field(0).equals(pq.read_schema("in").field(0), True)


def test_a_permuted_tensor_is_not_transposed(puzzles):
    stored = np.ascontiguousarray(puzzles.reshape(-1, 9, 9).transpose(0, 2, 1))
    kind = pa.fixed_shape_tensor(pa.uint8(), [9, 9], permutation=[1, 0])
    lists = pa.FixedSizeListArray.from_arrays(stored.ravel(), 81)
    pq.write_table(pa.table({"puzzle": pa.ExtensionArray.from_storage(kind, lists)}), "in")
    assert command("convert", "in").split() == texts(puzzles)


@pytest.mark.parametrize(
    ("array", "values"),
    [
        (pa.RunEndEncodedArray.from_arrays([2], ["a"]), ["a", "a"]),
        (
            pa.UnionArray.from_sparse(
                pa.array([0, 1], pa.int8()), [pa.array([1, 2]), pa.array("ab")]
            ),
            [1, "b"],
        ),
    ],
)
def test_what_parquet_cannot_hold_is_named_and_text_has_its_values(array, values, puzzles):
    pyarrow.feather.write_feather(pa.table({"puzzle": texts(puzzles[:2]), "odd": array}), "in")
    assert '"odd"' in refusal("count", "--append", "in", "-o", "out.parquet")
    assert [path.name for path in Path().iterdir()] == ["in"]
    command("filter", "in", "-o", "out.jsonl")
    assert [
        json.loads(line)["odd"] for line in Path("out.jsonl").read_text().splitlines()
    ] == values


def test_numpy_keeps_its_fields(puzzles):
    rows = np.zeros(3, [("größe", ">i2"), ("day", "M8[D]"), ("puzzle", "u1", 81), ("name", "U2")])
    rows["puzzle"], rows["day"], rows["größe"], rows["name"] = puzzles[:3], "2020-01-02", -7, "é"
    np.save("in.npy", rows)
    command("filter", "in.npy", "-o", "out.npy")
    assert np.load("out.npy").dtype == rows.dtype
    assert (np.load("out.npy") == rows).all()


def test_only_a_formula_is_changed_in_csv(puzzles):
    columns = {"text": ["=1+1", "a\0b", "-3"], "number": [-1.5, None, 2.0]}
    pq.write_table(pa.table({"puzzle": texts(puzzles[:3]), **columns}), "in")
    rows = [line.split(",")[1:] for line in command("filter", "in").splitlines()[1:]]
    assert rows == [["'=1+1", "-1.5"], ["a\0b", ""], ["-3", "2.0"]]


def test_a_partitioned_folder_keeps_its_columns(puzzles):
    table = pa.table(
        {
            "id": range(ROWS),
            "puzzle": texts(puzzles[:ROWS]),
            "level": cycle("a/b c", "é=", None),
            "year": pa.array(cycle(2020, -1), pa.int32()),
        }
    )
    pq.write_to_dataset(table, "set", partition_cols=["level", "year"])
    Path("set/_SUCCESS").touch()
    Path("set/.part.crc").write_text("123")
    command("filter", "set", "-o", "out.parquet")
    written = pq.read_table("out.parquet")
    assert written.sort_by("id").equals(table)
    assert texts(ninefold.read("set")) == written["puzzle"].to_pylist()
    assert [len(batch) for batch in ninefold.read("set", batch_size=5)] == [5, 5, 2]


def test_parts_may_be_empty_or_have_large_strings(puzzles):
    Path("set").mkdir()
    grids = texts(puzzles[:4])
    parts = [([], pa.string()), (grids[:2], pa.string()), (grids[2:], pa.large_string())]
    for nth, (part, kind) in enumerate(parts):
        table = pa.table({"puzzle": pa.array(part, kind), "note": pa.array(part, kind)})
        pq.write_table(table, f"set/part-{nth}.parquet")
    command("filter", "set", "-o", "out.parquet")
    assert pq.read_table("out.parquet").to_pydict() == {"puzzle": grids, "note": grids}


@pytest.mark.parametrize(
    "options",
    [{}, {"use_dictionary": False}, {"use_dictionary": False, "data_page_version": "2.0"}],
)
def test_many_distinct_grids_with_gaps_read_back_everywhere(options, puzzles):
    grids = texts(ninefold.shuffle(puzzles, copies=10))
    gappy = [None if 3000 < row < 3100 or row == 5999 else grid for row, grid in enumerate(grids)]
    table = pa.table({"puzzle": grids, "other": gappy})
    pq.write_table(table, "in", data_page_size=9999, dictionary_pagesize_limit=9999, **options)
    command("filter", "in", "-o", "once.parquet")
    command("filter", "once.parquet", "-o", "out.parquet")
    assert pq.read_table("out.parquet").equals(table)
    assert pl.read_parquet("out.parquet")["other"].to_list() == gappy
    assert duckdb.read_parquet("out.parquet").fetchall() == list(zip(grids, gappy, strict=True))


def write_parts(puzzles, *columns):
    Path("set").mkdir()
    for nth, values in enumerate(columns):
        frame = pd.DataFrame({"puzzle": texts(puzzles[: len(values)]), "x": values})
        frame.to_parquet(f"set/{nth}.parquet")


def test_parts_may_have_other_categories_or_only_nulls_or_nothing(puzzles):
    labels = [[f"{part}{nth}" for nth in range(100)] for part in "ab"]
    write_parts(puzzles, *map(pd.Categorical, labels), [None])
    pd.DataFrame().to_parquet("set/00.parquet")
    command("filter", "set", "-o", "out.parquet")
    assert pq.read_table("out.parquet")["x"].to_pylist() == [*labels[0], *labels[1], None]


def test_parts_whose_values_mean_other_things_are_refused(puzzles):
    write_parts(puzzles, *(pd.period_range("2020", periods=2, freq=unit) for unit in "MD"))
    assert 'column "x"' in refusal("filter", "set", "-o", "out.parquet")
    assert not Path("out.parquet").exists()
