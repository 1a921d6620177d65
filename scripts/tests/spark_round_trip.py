"""For spark-submit: a column of each of Spark's types goes through ninefold, and is compared."""

import subprocess
import sys
from pathlib import Path

from pyspark.sql import SparkSession

VALUES = [
    *(f"cast(id as {kind})" for kind in ("byte", "short", "float", "double", "boolean", "string")),
    *(f"cast(id / 8 as decimal({size}, 3))" for size in (9, 18, 38)),
    "timestamp'9999-12-31 23:59:59.999999'",
    "timestamp_ntz'2020-01-02 03:04:05'",
    "date'9999-12-31'",
    "interval '1-2' year to month",
    "interval '-1 02:03:04.5' day to second",
    "x'ff00'",
    "array(array(id, null), null)",
    "map('a', named_struct('b', timestamp'2300-01-01'))",
    "parse_json('[1, 2.5]')",
]
JOBS = [
    *("filter --clues 22..24", "dedup", "shuffle --keep-fields", "count --append"),
    "split --fractions .5,.5 -o other.parquet",
]

puzzles, folder = Path(sys.argv[1]).read_text().split()[:40], Path(sys.argv[2])
spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 2).getOrCreate()
rows = ", ".join(f"({row}, '{puzzle}')" for row, puzzle in enumerate(puzzles))
columns = ", ".join(f"if(id % 5 = 0, null, {it}) as c{nth}" for nth, it in enumerate(VALUES))
parts = "id % 2 as odd, if(id < 9, null, 'a b/c') as level"
table = spark.sql(f"select *, {columns}, {parts} from values {rows} as t(id, puzzle)")
table.write.partitionBy("odd", "level").parquet(str(folder / "in"))


def read(name):
    frame = spark.read.parquet(str(folder / name)).drop("puzzle", "count")
    texts = frame.selectExpr("id", *(f"cast({name} as string)" for name in frame.columns))
    return frame.dtypes, {row[0]: tuple(row) for row in texts.collect()}


types, values = read("in")
for nth, job in enumerate(JOBS):
    subprocess.run(["ninefold", *job.split(), "in", "-o", f"{nth}.parquet"], cwd=folder, check=True)
    new_types, new_values = read(f"{nth}.parquet")
    assert new_types == types, new_types
    assert new_values and new_values.items() <= values.items(), new_values
    print(job, "reads back")
