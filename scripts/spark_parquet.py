"""The Parquet half of spark.py: batches of Arrow columns through the ninefold package."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import ninefold
import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession, functions
from pyspark.sql.types import StringType, StructField, StructType

PUZZLE_NAMES = ("puzzle", "quiz", "quizze", "question", "given", "problem")


@dataclass(frozen=True)
class Job:
    solves: bool
    smax: int | None
    unique: bool
    rules_only: bool

    def results(self, puzzles: pa.Array) -> list[pa.Array]:
        """Any solutions, then statuses and reasons. A bad value is a row, found by halving."""
        try:
            return self.sound_results(puzzles)
        except ValueError as error:
            if len(puzzles) == 1:
                cause = str(error).removeprefix("puzzles[0]: ")
                nothing = [pa.nulls(1, puzzles.type)] if self.solves else []
                return [*nothing, pa.array(["malformed"]), pa.array([cause])]
        middle = len(puzzles) // 2
        halves = zip(self.results(puzzles[:middle]), self.results(puzzles[middle:]), strict=True)
        return [pa.concat_arrays(pair) for pair in halves]

    def sound_results(self, puzzles: pa.Array) -> list[pa.Array]:
        # Spark gives each task one core.
        smax, unique = self.smax, self.unique
        verdicts = ninefold.check(
            puzzles, smax=smax, unique=unique, rules_only=self.rules_only, fields=True, threads=1
        )
        has_passed = verdicts["reason"] == ""
        reasons = pa.array(verdicts["reason"], pa.string(), mask=has_passed)
        results = [pa.array(verdicts["status"], pa.string()), reasons]
        if self.solves:
            rows = pa.array(range(len(puzzles)), pa.int64(), mask=~has_passed)
            results.insert(0, ninefold.solve(puzzles, smax=smax, threads=1).take(rows))
        return results


def puzzle_column(table: DataFrame, chosen: str | None) -> int:
    """Its position from 0."""
    names = [name.lower() for name in table.columns]
    if chosen is None:
        found = [n for n, name in enumerate(names) if name.removesuffix("s") in PUZZLE_NAMES]
        found = [0] if len(names) == 1 else found
    else:
        found = [n for n, name in enumerate(names) if chosen.lower() in (name, str(n + 1))]
    if len(found) != 1:
        raise ValueError(f"choose the puzzles among {', '.join(table.columns)} with --column")
    return found[0]


def run_job(spark: SparkSession, job: Job, source: str, chosen: str | None, output: str) -> int:
    """Gives the exit status."""
    table = spark.read.parquet(source)
    column, names = puzzle_column(table, chosen), list(table.columns)
    added = [("solution", table.schema[column].dataType)] if job.solves else []
    fields = list(table.schema.fields)
    for name, kind in [*added, ("status", StringType()), ("reason", StringType())]:
        while name in (taken.lower() for taken in names):
            name = f"ninefold_{name}"
        names.append(name)
        fields.append(StructField(name, kind))

    def work(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            if batch.num_rows > 0:
                yield pa.record_batch([*batch.columns, *job.results(batch[column])], names=names)

    spark.sparkContext.addPyFile(__file__)
    table.mapInArrow(work, StructType(fields)).write.parquet(output)
    written = spark.read.parquet(output).select(functions.col(names[-2])).distinct()
    statuses = {row[0] for row in written.collect()}
    return 2 if "malformed" in statuses else int(bool(statuses & {"invalid", "unknown"}))
