#!/usr/bin/env python3
"""Compares `ninefold rate --fields se` with skfr, for agreement and speed in each band.

RATED is a table with a header, whose first two tab-separated fields are a puzzle and its rating by
Sudoku Explainer 1.2.1. Both programs rate the same puzzles on one thread, taking turns, and the
least processor time of a whole process counts.
"""

import argparse
import math
import resource
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from racing.process import RaceError, cargo_build


@dataclass(frozen=True)
class Band:
    name: str
    tenths: range
    # How many puzzles to take, and how often to repeat them so that starting up does not count.
    sample: int
    copies: int = 1


BANDS = [
    Band("up to 6.2", range(63), 2000, copies=4),
    Band("6.3 to 9.0", range(63, 91), 400),
    Band("9.1 to 10.4", range(91, 105), 100),
    Band("above 10.4", range(105, 201), 24),
]


def tenths(rating: str) -> int:
    return round(10 * float(rating))


def sample_of(band: Band, rated: Sequence[tuple[str, int]], scale: float) -> list[tuple[str, int]]:
    """Evenly spread over the band's puzzles, in the order of their ratings."""
    rows = sorted((row for row in rated if row[1] in band.tenths), key=lambda row: row[1])
    count = min(len(rows), math.ceil(band.sample * scale))
    return [rows[(2 * nth + 1) * len(rows) // (2 * count)] for nth in range(count)]


def timed(command: Sequence[str | Path], folder: Path) -> tuple[float, str]:
    """The processor time of a command, and its output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        raise RaceError(f"{command[0]} ended with status {done.returncode}\n{done.stderr}".strip())
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def run_ninefold(program: Path, folder: Path) -> tuple[float, list[int | None]]:
    options = ["rate", "--fields", "se", "--table", "tsv", "-j", "1", "puzzles.txt"]
    seconds, table = timed([program, *options], folder)
    return seconds, [tenths(row.split("\t")[1]) for row in table.splitlines()[1:]]


def run_skfr(program: Path, folder: Path) -> tuple[float, list[int | None]]:
    """skfr adds the extensions itself, and leaves out a puzzle that it cannot rate."""
    seconds, _ = timed([program, "-ipuzzles"], folder)
    lines = (folder / "puzzles_rat.txt").read_text().splitlines()
    ratings = {line[:81]: tenths(line.split("=")[1].split("/")[0]) for line in lines}
    return seconds, [ratings.get(line) for line in (folder / "puzzles.txt").read_text().split()]


def share_within(margin: int, found: Sequence[int | None], expected: Sequence[int]) -> str:
    pairs = zip(found, expected, strict=True)
    hits = sum(ours is not None and abs(ours - theirs) <= margin for ours, theirs in pairs)
    return f"{hits / len(expected):.1%}"


def race(rows: Sequence[tuple[str, int]], ninefold: Path, skfr: Path, turns: int) -> list[str]:
    """The cells of one band's row: the agreement, the times and the lead."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "puzzles.txt").write_text("".join(f"{puzzle}\n" for puzzle, _ in rows))
        runs = [(run_ninefold(ninefold, folder), run_skfr(skfr, folder)) for _ in range(turns)]
    expected = [rating for _, rating in rows]
    (_, ours), (_, theirs) = runs[0]
    our_time, their_time = (min(run[side][0] for run in runs) for side in (0, 1))
    agreement = [
        f"{share_within(margin, ours, expected)} ({share_within(margin, theirs, expected)})"
        for margin in (0, 2)
    ]
    times = [f"{1000 * seconds / len(rows):.3g}" for seconds in (our_time, their_time)]
    return [*agreement, *times, f"{their_time / our_time:.1f}x"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("skfr", type=Path, help="the skfr program")
    parser.add_argument("rated", type=Path, metavar="RATED", help="puzzles and their ratings")
    parser.add_argument("--ninefold", type=Path, help="the program [default: build it]")
    parser.add_argument("--turns", type=int, default=2, help="runs of each program in each band")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the samples' sizes")
    options = parser.parse_args()
    if options.turns < 1 or not 0 < options.scale < math.inf:
        parser.error("--turns and --scale must be above 0")

    table = [line.split("\t") for line in options.rated.read_text().splitlines()[1:]]
    rated = [(puzzle, tenths(rating)) for puzzle, rating, *_ in table]
    ninefold = options.ninefold or cargo_build(Path(__file__).parent.parent, native=False)
    print("| Band | Puzzles | Equal (skfr) | Within 0.2 (skfr) | ninefold, ms | skfr, ms | Lead |")
    print("|---|---:|---:|---:|---:|---:|---:|")
    for band in BANDS:
        if rows := sample_of(band, rated, options.scale):
            programs = ninefold.resolve(), options.skfr.resolve()
            cells = race(rows * band.copies, *programs, options.turns)
            print(f"| {band.name} | {len(rows):,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    try:
        main()
    except (RaceError, OSError, ValueError) as error:
        sys.exit(f"race-rating: {error}")
