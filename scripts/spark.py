#!/usr/bin/env python3
"""Run `ninefold check` or `ninefold solve` on Apache Spark.

    spark-submit --master URL scripts/spark.py solve puzzles.csv -o solutions.txt
    spark-submit --master URL scripts/spark.py solve puzzles.parquet -o solved.parquet

Text is one file of one puzzle a line, plain or CSV, at any path that Spark reads. The output is
written on the driver, and has the bytes that a single process would write. Other layouts, quoted
line breaks and options not listed here are refused: use `ninefold --shard` for those.

Parquet is a file or a folder, and needs the ninefold package and pyarrow on every executor. The
output is a new folder, which the executors write. It has every column, and the results after them.

Exit status: ninefold's, and 2 for a refusal or a failure, which leaves the output file alone.
"""

import argparse
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from pyspark import SparkFiles, StorageLevel
from pyspark.sql import SparkSession

# The first lines go before every partition, so that each process finds the same header and field.
HEAD_LINES = 100
# Status 2 may be a malformed record or a failure. Only a complete run reports this last line.
END_MARK = b"." * 80
MALFORMED = re.compile(rb"(\d+ +malformed +line |malformed # line )(\d+)(.*)", re.DOTALL)
FAILED = re.compile(rb"\d+ +(invalid|unknown)|\S{81} # ")
NUMBER_WIDTH = 10
NOT_LINES = "it is not UTF-8 text with one puzzle a line; run `ninefold convert` first"


class Refusal(Exception):
    """The output would not be that of a single process."""


@dataclass(frozen=True)
class Part:
    rows: list[bytes]
    status: int


def pipe(command: list[str], lines: list[bytes], skip: int = 0, shift: int = 0) -> Part:
    """Runs ninefold, drops `skip` rows, and adds `shift` to the line numbers in the rest."""
    if any(line.count(b'"') % 2 and not line.startswith(b"#") for line in lines):
        raise Refusal("a quoted field runs past the end of its line")
    done = subprocess.run(command, input=b"\n".join([*lines, END_MARK, b""]), capture_output=True)
    rows = done.stdout.splitlines(keepends=True)
    end = MALFORMED.match(rows.pop()) if rows else None
    if done.returncode in (0, 1):
        raise Refusal(NOT_LINES)
    if done.returncode != 2 or not end or int(end[2]) != len(lines) + 1:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Refusal(f"ninefold did not read it all as lines (status {done.returncode}): {cause}")
    del rows[:skip]
    status = 0
    for index, row in enumerate(rows):
        if malformed := MALFORMED.match(row):
            number = int(malformed[2])
            # Spark has replaced the bytes, which the reason might quote or count.
            if "\ufffd".encode() in lines[number - 1]:
                raise Refusal(f"line {number + shift} is malformed and is not UTF-8")
            rows[index] = b"%s%d%s" % (malformed[1], number + shift, malformed[3])
            status = 2
        elif status == 0 and FAILED.match(row):
            status = 1
    return Part(rows, status)


def renumber(rows: list[bytes], first: int) -> Iterator[bytes]:
    for number, row in enumerate(rows, first):
        yield (b"%d  " % number).ljust(NUMBER_WIDTH) + row.split(None, 1)[1]


def literal(path: str) -> str:
    """The pattern that matches `path` alone. Hadoop takes any path for a list of patterns."""
    address = found[0] if (found := re.match(r"\w+://[^/]*", path)) else ""
    rest = path.removeprefix(address)
    # Only within braces is a comma no separator.
    return address + re.sub(r"[][{}*?\\]", r"\\\g<0>", rest).replace(",", r"{\,}")


def run(spark: SparkSession, program: str, words: list[str], source: str, output: Path) -> int:
    if len(spark.read.text(literal(source)).inputFiles()) > 1:
        raise Refusal("give one file, since a table of several would name them")
    lines = spark.sparkContext.textFile(literal(source), use_unicode=False)
    # Spark's annotations say `str` even without Unicode.
    head: list[bytes] = lines.take(HEAD_LINES)  # type: ignore[assignment]
    if b"".join(head).lstrip().startswith((b"[", b"{", b"<")) or b"\0" in b"".join(head):
        raise Refusal(NOT_LINES)
    is_table = words[0] == "check"
    opening = pipe([program, *words], head)
    if all(MALFORMED.match(row) for row in opening.rows[is_table:]):
        raise Refusal(f"its first {HEAD_LINES} lines hold no sound puzzle")
    if pipe([program, *words, "--from=line"], head) != opening:
        raise Refusal(NOT_LINES)

    def work(partition: Iterable[tuple[bytes, int]]) -> Iterator[Part]:
        own = [(line, index) for line, index in partition if index >= len(head)]
        command = [SparkFiles.get(Path(program).name), *words, "--jobs=1"]
        shift = own[0][1] - len(head) if own else 0
        yield pipe(command, head + [line for line, _ in own], len(opening.rows), shift)

    spark.sparkContext.addFile(program)
    parts = lines.zipWithIndex().mapPartitions(work)  # type: ignore[arg-type]
    parts.persist(StorageLevel.DISK_ONLY)
    tallies = parts.map(lambda part: (len(part.rows), part.status)).collect()
    # The header takes row 0, so the rows so far are also the next puzzle's number.
    firsts = list(accumulate((size for size, _ in tallies), initial=len(opening.rows)))

    def join(index: int, partition: Iterable[Part]) -> Iterator[bytes]:
        for part in partition:
            yield b"".join(renumber(part.rows, firsts[index]) if is_table else part.rows)

    with TemporaryDirectory(dir=output.parent) as folder:
        draft = Path(folder, output.name)
        with draft.open("wb") as out:
            out.writelines(opening.rows)
            out.writelines(parts.mapPartitionsWithIndex(join).toLocalIterator())
        draft.replace(output)
    return max([opening.status, *(status for _, status in tallies)])


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("command", choices=["check", "solve"])
    add("input", help="a path or URL that every executor can read")
    add("-o", "--output", metavar="PATH", required=True, help="a file, or for Parquet a folder")
    add("--parquet", action="store_true", help="read Parquet, whatever the input's name ends in")
    add("--ninefold", metavar="PATH", default="ninefold", help="the program, sent to the executors")
    valued, switches = ["--smax", "--column"], ["--unique", "--rules-only", "--all-reasons"]
    for name in valued:
        add(name, dest=name, metavar="VALUE", help="as in ninefold")
    for name in switches:
        add(name, dest=name, action="store_true", help="as in ninefold")
    options = parser.parse_args()
    given = vars(options)
    words = [options.command, *(name for name in switches if given[name])]
    words += [f"{name}={given[name]}" for name in valued if given[name] is not None]
    is_parquet = options.parquet or options.input.rstrip("/").endswith(".parquet")
    program, output = shutil.which(options.ninefold), Path(options.output).resolve()
    if is_parquet:
        if given["--all-reasons"] or (given["--rules-only"] and options.command == "solve"):
            parser.error("Parquet takes no --all-reasons, and solve takes no --rules-only")
    elif program is None:
        parser.error(f"cannot run {options.ninefold}; give its path with --ninefold")
    elif output.suffix in (".gz", ".zst") or (output.exists() and not output.is_file()):
        parser.error("the output must be a regular file, and is not compressed")

    try:
        with SparkSession.builder.appName("ninefold").getOrCreate() as spark:
            if is_parquet:
                from spark_parquet import Job, run_job

                smax = None if given["--smax"] is None else int(given["--smax"])
                job = Job(
                    options.command == "solve", smax, given["--unique"], given["--rules-only"]
                )
                return run_job(
                    spark, job, literal(options.input), given["--column"], options.output
                )
            return run(spark, str(Path(program or "").resolve()), words, options.input, output)
    except Exception as error:  # Python's own status, 1, would read as an invalid puzzle.
        # A task's refusal arrives inside a Java stack trace.
        refusal = re.search(r"Refusal: (.*)", str(error))
        print(f"spark.py: {options.input}: {refusal[1] if refusal else error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
