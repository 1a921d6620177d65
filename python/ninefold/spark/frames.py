"""The functions from a DataFrame to a DataFrame."""

from typing import Any

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame, Window, functions

import ninefold

from .columns import Column, Results, extend, find, nullable, unused


def in_task(options: dict[str, Any]) -> dict[str, Any]:
    """Spark gives each task one core."""
    return {"errors": "mark", "threads": 1, **options}


def of_one_size(options: dict[str, Any]) -> dict[str, Any]:
    """A size that each task told for itself would depend on the partitions."""
    return in_task(options if "box" in options else {"size": 9, **options})


def puzzles_of(frame: DataFrame, column: Column) -> int:
    return find(frame, column, ["puzzle", "grid", "prompt"], "column")


def judge(puzzles: pa.Array, **options: Any) -> Results:
    verdicts = ninefold.check(puzzles, fields="status,reason", **of_one_size(options))
    return {name: nullable(values) for name, values in verdicts.items()}


def check(frame: DataFrame, column: Column = None, **options: Any) -> DataFrame:
    """Adds "status" and "reason"."""
    return extend(frame, [puzzles_of(frame, column)], lambda puzzles: judge(puzzles, **options))


def solve(
    frame: DataFrame, column: Column = None, *, to_cells: Any = None, **options: Any
) -> DataFrame:
    """Adds "solution", typed as the puzzles or as `to_cells`, and the columns of `check`."""

    def work(puzzles: pa.Array) -> Results:
        verdicts, solutions = (
            judge(puzzles, **options),
            ninefold.solve(puzzles, to_cells=to_cells, **of_one_size(options)),
        )
        if isinstance(solutions, np.ndarray):
            cells = pa.list_(pa.int16())
            solutions = pa.array(
                solutions.tolist(), pa.list_(cells) if solutions.ndim > 2 else cells
            )
        has_failed = verdicts["reason"].is_valid().to_numpy(zero_copy_only=False)
        rows = pa.array(np.arange(len(puzzles)), mask=has_failed)
        return {"solution": solutions.take(rows), **verdicts}

    return extend(frame, [puzzles_of(frame, column)], work)


def count(frame: DataFrame, column: Column = None, **options: Any) -> DataFrame:
    """Adds "count", which stops at `limit`, by default 2. With no limit it is a decimal."""
    limit = options.get("limit", 2)
    kind = pa.decimal128(38) if limit is None or limit >= 2**63 else pa.int64()

    def work(puzzles: pa.Array) -> Results:
        counts = ninefold.count(puzzles, **of_one_size(options)).tolist()
        return {"count": pa.array([None if it < 0 else it for it in counts], kind)}

    return extend(frame, [puzzles_of(frame, column)], work)


def rate(frame: DataFrame, column: Column = None, **options: Any) -> DataFrame:
    """Adds a column for each of `fields`, and then those of `check`."""

    def work(puzzles: pa.Array) -> Results:
        ratings, cells = ninefold.rate(puzzles, **in_task(options)), options.get("cells")
        results = {name: nullable(values) for name, values in ratings.items()}
        if "minimal" in ratings:
            counts = ninefold.count(puzzles, **of_one_size({"cells": cells}))
            results["minimal"] = pa.array(ratings["minimal"], mask=counts != 1)
        return {**results, **judge(puzzles, cells=cells)}

    return extend(frame, [puzzles_of(frame, column)], work)


def verify(
    frame: DataFrame,
    column: Column = None,
    answers: Column = None,
    *,
    gold: Column = None,
    fields: bool | str | list[str] = False,
    **options: Any,
) -> DataFrame:
    """Adds "correct", any `fields`, "status" and "reason". `answers` and `gold` name columns.

    Without `answers`, they are in the column named like an attempt, or else like a solution.
    """
    if "group_by" in options:
        raise ValueError("group_by is for one machine; use the frame's own groupBy")
    inputs = [puzzles_of(frame, column), find(frame, answers, ["attempt", "solution"], "answers")]
    inputs += [] if gold is None else [find(frame, gold, [], "gold")]
    if isinstance(fields, bool):
        fields = ["all"] if fields or gold is not None else []
    names = [*([fields] if isinstance(fields, str) else fields), "status", "reason"]

    def work(puzzles: pa.Array, given: pa.Array, golden: pa.Array | None = None) -> Results:
        asked = ",".join(names)
        grades = ninefold.verify(puzzles, given, gold=golden, fields=asked, **of_one_size(options))
        return {name: nullable(values) for name, values in grades.items()}

    return extend(frame, inputs, work)


def dedup(
    frame: DataFrame, column: Column = None, *, exact: bool = False, **options: Any
) -> DataFrame:
    """Keeps the first row of each class of isomorphs, or with `by="solution"` of each solution.

    With `exact`, only equal grids are of one class. Malformed rows, and grids that repeat a digit,
    are always kept. Spark's shuffle brings a class together, so memory sets no limit, and the rows
    come out in another order.
    """
    if exact and "by" in options:
        raise ValueError("exact cannot go with by")
    classify = ninefold.convert if exact else ninefold.canonical

    def work(puzzles: pa.Array) -> Results:
        cells = classify(puzzles, to_cells="digits", **in_task(options))
        verdicts = ninefold.check(
            puzzles, rules_only=True, cells=options.get("cells"), fields="code", **of_one_size({})
        )
        # Two cells to a byte halve what is shuffled.
        pairs = np.pad(cells, ((0, 0), (0, 1))).reshape(-1, 41, 2)
        keys = (pairs[..., 0] << 4 | pairs[..., 1]).view("V41").ravel()
        return {"class": pa.array(keys.tolist(), pa.binary(), mask=verdicts["code"] != "")}

    keyed = extend(frame, [puzzles_of(frame, column)], work)
    key, place = keyed.columns[-1], unused("place", frame.columns)
    keyed = keyed.withColumn(place, functions.monotonically_increasing_id())
    alone = functions.when(keyed[key].isNull(), keyed[place])
    rank = functions.row_number().over(Window.partitionBy(key, alone).orderBy(place))
    return keyed.withColumn(place, rank).where(functions.col(place) == 1).drop(key, place)
