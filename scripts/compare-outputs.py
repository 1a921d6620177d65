#!/usr/bin/env python3
"""Run today's program and the releases on every file of a folder, and compare output and statuses.

CORRECTIONS lists the differences that are meant. Each line has patterns for the release, the
command and the file, and then the reason, with tabs between them. A line that explains no
difference is an error too. Commands that take long for each puzzle get only the first lines of a
large file. Only standard output and written files are compared, since messages may be reworded.

Exit status: 0, or 1 if there is a difference that is not listed.
"""

import argparse
import gzip
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

LAYOUTS = ["line", "block", "matrix", "numbered", "pretty", "csv", "jsonl"]
QUICK = [
    *(f"convert --to {layout}" for layout in LAYOUTS),
    *(f"check --table {form}" for form in ["text", "tsv", "csv", "jsonl"]),
    *("check --rules-only --all-reasons", "check --unique --append", "check --smax 1"),
    *("check --shard 2/3", "count --limit 5", "count --limit 2 --append"),
    *("solve", "solve --unique", "solve --unique --append", "solve --smax 2 -o OUT.gz"),
    *("solve -q --report OUT", "filter --unique", "filter --invert", "verify", "verify FILE"),
    *("shuffle --seed 3 --copies 2", "canon", "dedup", "dedup --exact --invert FILE"),
]
SLOW = [
    *(f"solve --unique --to {layout}" for layout in LAYOUTS),
    *("rate", "rate --table jsonl FILE", "rate --append", "minimize", "explain", "explain --json"),
    *("solve --all --limit 3", "check FILE"),
]
WITHOUT_FILE = [
    *(f"generate -n 300 --seed 5 --with-solution --to {layout}" for layout in LAYOUTS),
    *(f"generate -n 50 --symmetry {kind}" for kind in ["rotate180", "rotate90", "diagonal"]),
    *("generate -n 20 --clues 22..23", "generate -n 20 --depth 3..", "generate -n 999 --grids"),
    *("generate -n 0 --to csv", "generate --clues 16"),
]
FIRST_LINES = 60

# What the first release did not have. Ratings are slow, so they get files of their own.
FIRST_RELEASE = "2f2a6a4"
LATER = [
    *("convert --to pencil", "convert --to candidates", "convert --keep-fields --to jsonl"),
    *("shuffle --keep-fields", "verify --extract", "split --fractions 1 -o OUT"),
    *("expand", "expand --backbone", "minimize --seed 1", "leaks --by solution --against FILE"),
]
LATER_WITHOUT_FILE = [
    *("generate -n 5 --se 4..5", "generate -n 5 --grade hard"),
    f"generate -n 3 --pattern {'x..x.' * 16}x",
]
RATING = [
    "rate --fields se,pearl,diamond,grade",
    "explain --ladder se",
    "explain --ladder se --json",
    "neighbours",
]
RATED = r"corpora/(17-clue|diabolical|multi-solution|mutated|top1465)\.txt"

# The programs are built without typed columns, which the releases' own tests cover. The pencil
# marks take minutes to rate.
LEFT_OUT = r".*\.(parquet|feather|npy)|rating/slow-marks\.txt"

Run = tuple[str, str, Path | None]


def outcome(program: Path, command: str, file: Path | None) -> tuple[int, bytes]:
    with TemporaryDirectory() as folder:
        words = [str(file) if word == "FILE" else word for word in command.split()]
        done = subprocess.run(
            [program, *words, *([file] if file else [])],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
        written = [(path.suffix, path.read_bytes()) for path in Path(folder).iterdir()]
    texts = [gzip.decompress(data) if suffix == ".gz" else data for suffix, data in written]
    return done.returncode, b"".join([done.stdout, *texts])


def runs(folder: Path, scratch: Path) -> Iterator[Run]:
    """Each command, the name of its file in the folder, and the file to give it."""
    yield from ((command, "-", None) for command in WITHOUT_FILE + LATER_WITHOUT_FILE)
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        name, start = path.relative_to(folder).as_posix(), path
        if re.fullmatch(LEFT_OUT, name):
            continue
        if path.stat().st_size > 30_000:
            start = scratch / name.replace("/", "-")
            start.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:FIRST_LINES]))
        yield from ((command, name, path) for command in QUICK)
        yield from ((command, name, start) for command in SLOW + LATER)
        if re.fullmatch(RATED, name):
            yield from ((command, name, start) for command in RATING)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name in ["new", "folder", "corrections"]:
        parser.add_argument(name, metavar=name.upper(), type=lambda path: Path(path).resolve())
    parser.add_argument("releases", metavar="RELEASE=PROGRAM", nargs="+")
    options = parser.parse_args()
    pairs = [release.split("=", 1) for release in options.releases]
    programs = {release: Path(program).resolve() for release, program in pairs}
    lines = options.corrections.read_text().splitlines()
    corrections = [line.split("\t") for line in lines if line and not line.startswith("#")]

    def differences(run: Run) -> list[tuple[str, str, str]]:
        command, name, file = run
        today = outcome(options.new, command, file)
        is_later = command in LATER + LATER_WITHOUT_FILE + RATING
        return [
            (release, command, name)
            for release, program in programs.items()
            if not (is_later and release == FIRST_RELEASE)
            and outcome(program, command, file) != today
        ]

    with TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        every = list(runs(options.folder, Path(scratch)))
        different = [each for found in pool.map(differences, every) for each in found]
    problems, used = [], set()
    for difference in different:
        reasons = {
            index
            for index, patterns in enumerate(corrections)
            if all(map(re.fullmatch, patterns, difference))
        }
        used |= reasons
        if not reasons:
            problems.append("differs from {}: {} on {}".format(*difference))
    problems += [f"unused: {line}" for index, line in enumerate(corrections) if index not in used]
    print(*problems, f"{len(every)} runs, with {len(different)} differences", sep="\n")
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
