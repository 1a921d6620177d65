#!/usr/bin/env python3
"""Times the searches on one thread, races them against other programs, and compares the results.

Times are processor seconds of whole processes, but pencil marks are timed in memory on both sides.
A race whose rival is not given is timed for ninefold alone, or left out.
"""

import argparse
import ctypes
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from racing.process import RaceError
from racing.rivals import Rival

LIMIT = 2


def run(command: Sequence[str | Path], lines: Sequence[str] = ()) -> tuple[float, list[str]]:
    """Returns a command's processor time and its lines of output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        command,
        input="".join(f"{line}\n" for line in lines),
        capture_output=True,
        text=True,
        env=os.environ | {"OMP_NUM_THREADS": "1"},
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        raise RaceError(f"{command[0]} ended with status {done.returncode}\n{done.stderr}".strip())
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, done.stdout.splitlines()


class Ninefold:
    def __init__(self, program: Path, turns: int) -> None:
        self.program, self.turns = program, turns

    def lines(self, arguments: str, lines: Sequence[str] = ()) -> list[str]:
        return run([self.program, *arguments.split()], lines)[1]

    def best(self, arguments: str, lines: Sequence[str] = ()) -> tuple[float, list[str]]:
        command: list[str | Path] = [self.program, *arguments.split(), "-j", "1"]
        return min(run(command, lines) for _ in range(self.turns))

    def read(self, corpus: Path) -> list[str]:
        return run([self.program, "convert", "--to", "line", corpus])[1]

    def classes(self, puzzles: Sequence[str]) -> set[str]:
        return set(self.lines("canon", puzzles))


def spread(puzzles: list[str], count: int) -> list[str]:
    """A sample from all over a corpus, which may be sorted."""
    step = max(1, len(puzzles) // count)
    return puzzles[step // 2 :: step][:count]


def gridchecker_neighbours(
    program: Path, puzzles: list[str], clues: int
) -> tuple[float, list[str]]:
    if clues == 1:
        return run([program, "--similar", "--minusandup", "11"], puzzles)
    # In these steps it is several times as fast as with `--minusandup 22`.
    total = 0.0
    for step in ("--minus1", "--minus1", "--plus2"):
        seconds, found = run([program, "--similar", step], puzzles)
        total, puzzles = total + seconds, sorted({line[:81] for line in found})
    return total, puzzles


def race_neighbours(ninefold: Ninefold, rival: Path | None, corpora: dict[str, list[str]]) -> None:
    print("| Search | Classes | ninefold | gridchecker | Lead |\n|---|---:|---:|---:|---:|")
    every_17 = ninefold.classes(corpora["17-clue"])
    for name, clues, count in (("17-clue", 1, 200), ("17-clue", 2, 1), ("hardest", 1, 50)):
        puzzles = spread(corpora[name], count)
        search = f"neighbours --off {clues} --on {clues} --minimal"
        seconds, found = ninefold.best(search, puzzles)
        classes, against = ninefold.classes(found), "| |"
        if name == "17-clue" and not classes <= every_17:
            raise RaceError(f"{search} found a puzzle that the 17-clue set lacks")
        if rival:
            theirs, their_puzzles = gridchecker_neighbours(rival, puzzles, clues)
            if ninefold.classes(their_puzzles) - ninefold.classes(puzzles) != classes:
                raise RaceError(f"gridchecker disagrees with {search} on {name}")
            against = f"{theirs:.1f} s | {theirs / seconds:.0f}x |"
        label = f"{{-{clues}+{clues}}} on {len(puzzles)} of `{name}`"
        print(f"| {label} | {len(classes):,} | {seconds:.2f} s | {against}", flush=True)


def time_others(ninefold: Ninefold, corpora: dict[str, list[str]]) -> None:
    print("\n| Command | On | Microseconds a puzzle |\n|---|---|---:|")
    sparse = corpora["17-clue"]
    several = [puzzle.replace(puzzle.lstrip(".")[0], ".", 1) for puzzle in spread(sparse, 5000)]
    grids = ninefold.lines("generate --grids -n 10000")
    rows = [
        ("expand", "`17-clue`", sparse),
        ("expand --backbone", "`17-clue` less a clue", several),
        ("minimize --seed 1", "full grids", grids),
    ]
    for arguments, name, puzzles in rows:
        seconds, _ = ninefold.best(arguments, puzzles)
        print(f"| `{arguments}` | {name} | {seconds / len(puzzles) * 1e6:,.1f} |", flush=True)
    for clues, count in ((28, 2000), (24, 200), (21, 30)):
        model = ninefold.lines(f"generate --clues {clues}")[0]
        seconds, _ = ninefold.best(f"generate -n {count} --pattern {model}")
        print(f"| `generate --pattern` | {clues} cells | {seconds / count * 1e6:,.0f} |")


def count_marks(library: Path, puzzles: list[str]) -> tuple[float, list[int]]:
    calls = ctypes.CDLL(str(library.resolve()))
    masks, counts = (ctypes.c_uint16 * 81 * len(puzzles))(), (ctypes.c_uint64 * len(puzzles))()
    for number, (puzzle, slot) in enumerate(zip(puzzles, masks, strict=True), 1):
        if calls.ninefold_parse_marks(puzzle.encode(), ctypes.c_size_t(len(puzzle)), slot) != 0:
            raise RaceError(f"line {number} is no pencil marks")
    size, limit = ctypes.c_size_t(len(puzzles)), ctypes.c_uint64(LIMIT)
    start = time.perf_counter()
    if calls.ninefold_count_marks(None, masks, size, limit, counts) != 0:
        raise RaceError("counting failed")
    return time.perf_counter() - start, list(counts)


def race_marks(library: Path, programs: list[Path], corpora: list[Path], turns: int) -> None:
    print("\n| Pencil marks | Puzzles | ninefold | tdoku | Lead |\n|---|---:|---:|---:|---:|")
    rivals = [Rival("tdoku", (str(program), "{limit}", "{file}")) for program in programs]
    for corpus in corpora:
        puzzles = [line[:729] for line in corpus.read_text().splitlines()]
        ours, theirs = [], []
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, "marks.txt")
            copy.write_text("".join(f"{puzzle}\n" for puzzle in puzzles))
            for _ in range(turns):
                ours.append(count_marks(library, puzzles))
                theirs += [rival.count(copy, LIMIT, timeout=600) for rival in rivals]
        if any(counts != ours[0][1] for _, counts in ours + theirs):
            raise RaceError(f"tdoku disagrees on {corpus}")
        own, other = (min(runs)[0] / len(puzzles) * 1e3 for runs in (ours, theirs))
        figures = f"{own:.2f} ms | {other:.2f} ms | {other / own:.1f}x"
        print(f"| {corpus.stem} | {len(puzzles):,} | {figures} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("corpora", type=Path, help="a folder with 17-clue.txt and hardest.txt")
    add("--ninefold", type=Path, default=Path("target/release/ninefold"))
    add("--gridchecker", type=Path)
    add("--marks", type=Path, nargs="+", default=[], help="files of 729-character lines")
    add(
        "--tdoku",
        type=Path,
        nargs="+",
        help="programs that take LIMIT FILE and answer as in race.py; the fastest counts",
    )
    add("--library", type=Path, default=Path("capi/target/release/libninefold.so"))
    add("--turns", type=int, default=3, help="the best counts; gridchecker has one")
    options = parser.parse_args()
    if bool(options.marks) != bool(options.tdoku) or options.turns < 1:
        parser.error("--marks and --tdoku go together, and --turns is at least 1")

    ninefold = Ninefold(options.ninefold, options.turns)
    names = ("17-clue", "hardest")
    corpora = {name: ninefold.read(options.corpora / f"{name}.txt") for name in names}
    race_neighbours(ninefold, options.gridchecker, corpora)
    time_others(ninefold, corpora)
    if options.marks:
        race_marks(options.library, options.tdoku, options.marks, options.turns)


if __name__ == "__main__":
    try:
        main()
    except (RaceError, OSError, subprocess.TimeoutExpired) as error:
        sys.exit(f"race-searches.py: {error}")
