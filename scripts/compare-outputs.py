#!/usr/bin/env python3
"""Run two ninefold programs on every file of a folder, and compare their output and statuses.

CORRECTIONS lists the differences that are meant: on each line a pattern for the command, one for
the file, and the reason, with tabs between them. A line that explains no difference is an error
too. Commands that take long for each puzzle get only the first lines of a large file.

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


def runs(folder: Path, scratch: Path) -> Iterator[tuple[str, str, Path | None]]:
    """Each command, the name of its file in the folder, and the file to give it."""
    yield from ((command, "-", None) for command in WITHOUT_FILE)
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        name, start = path.relative_to(folder).as_posix(), path
        if path.stat().st_size > 30_000:
            start = scratch / name.replace("/", "-")
            start.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:FIRST_LINES]))
        yield from ((command, name, path) for command in QUICK)
        yield from ((command, name, start) for command in SLOW)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name in ["old", "new", "folder", "corrections"]:
        parser.add_argument(name, metavar=name.upper(), type=lambda path: Path(path).resolve())
    options = parser.parse_args()
    lines = options.corrections.read_text().splitlines()
    corrections = [line.split("\t") for line in lines if line and not line.startswith("#")]

    def differs(run: tuple[str, str, Path | None]) -> bool:
        command, _, file = run
        return outcome(options.old, command, file) != outcome(options.new, command, file)

    with TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        every = list(runs(options.folder, Path(scratch)))
        different = [run for run, bad in zip(every, pool.map(differs, every), strict=True) if bad]
    problems, used = [], set()
    for command, name, _ in different:
        reasons = {
            index
            for index, (commands, files, _) in enumerate(corrections)
            if re.fullmatch(commands, command) and re.fullmatch(files, name)
        }
        used |= reasons
        if not reasons:
            problems.append(f"differs: {command} on {name}")
    problems += [f"unused: {line}" for index, line in enumerate(corrections) if index not in used]
    print(*problems, f"{len(every)} runs, of which {len(different)} differ", sep="\n")
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
