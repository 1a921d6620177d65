#!/usr/bin/env python3
"""Time whole runs of ninefold, reading and writing included, and find their serial share.

The inputs are made from three corpora, repeated under other isomorphs. The commands of a row take
turns, each writing a new file, and the best turn of each counts. The serial share is the part of
all processor time, on two threads, that is spent where only one thread can be. It needs `perf`,
and a program that keeps its symbols: build that with CARGO_PROFILE_RELEASE_STRIP=false.
"""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory

from racing.process import RaceError, run

# The command, the input, and the name of the output.
ROWS = [
    ("count --limit 2", "hardest", "out"),
    ("count --limit 2", "17-clue", "out"),
    ("count --limit 2", "kaggle", "out"),
    ("count --limit 2", "kaggle csv", "out"),
    ("count --limit 2", "kaggle quoted", "out"),
    ("count --limit 2", "17-clue numbered", "out"),
    ("count --limit 2", "17-clue pretty", "out"),
    ("convert", "17-clue pretty", None),
    ("solve", "17-clue", "out"),
    ("solve", "kaggle", "out"),
    ("check", "kaggle", "out"),
    ("solve", "kaggle small", "out.gz"),
    ("solve", "kaggle small", "out.zst"),
    ("check", "full", None),
    ("count --shard 999/999", "kaggle", None),
]


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder

    def make(self, name: str, *command: str | Path) -> None:
        run([self.options.ninefold, *command], self.folder / name)

    def disguise(self, name: str, corpus: Path, puzzles: int) -> None:
        self.make("plain", "convert", corpus)
        lines = (self.folder / "plain").read_bytes()
        size = round(puzzles * self.options.scale) * 82
        with (self.folder / "plain").open("wb") as out:
            out.writelines([*repeat(lines, size // len(lines)), lines[: size % len(lines)]])
        self.make(name, "shuffle", self.folder / "plain")

    def make_inputs(self) -> None:
        kaggle, clue17, hardest = self.options.corpora
        for name, corpus, puzzles in [
            ("kaggle", kaggle, 4_000_000),
            ("kaggle small", kaggle, 1_000_000),
            ("17-clue", clue17, 1_000_000),
            ("hardest", hardest, 30_000),
        ]:
            self.disguise(name, corpus, puzzles)
        self.make("full", "solve", self.folder / "kaggle")
        self.make("kaggle csv", "solve", "--append", self.folder / "kaggle")
        for layout in ["numbered", "pretty"]:
            self.make(f"17-clue {layout}", "convert", "--to", layout, self.folder / "17-clue")
        with (self.folder / "kaggle quoted").open("wb") as out:
            lines = (self.folder / "kaggle small").read_bytes().splitlines()
            out.writelines(b'"%s","a, b"\n' % line for line in lines)

    def race(self, commands: Sequence[Sequence[str | Path]]) -> list[float]:
        """The best time of each command, in milliseconds."""
        turns = [[self.time(command) for command in commands] for _ in range(self.options.turns)]
        return [1000 * min(times) for times in zip(*turns, strict=True)]

    def time(self, command: Sequence[str | Path]) -> float:
        seconds, _ = run(command, self.folder / "stdout")
        for output in self.folder.glob("out*"):
            output.unlink()
        return seconds

    def serial_share(self, command: Sequence[str | Path]) -> str:
        if shutil.which("perf") is None:
            return "-"
        data = self.folder / "perf.data"
        record = "perf record -q -e cpu-clock -F 4000 --call-graph dwarf,2048 -o"
        self.time([*record.split(), data, *command])
        script: list[str | Path] = ["perf", "script", "-F", "ip,sym", "--no-inline", "-i", data]
        stacks = subprocess.run(script, capture_output=True, text=True).stdout.strip().split("\n\n")
        if not any("ninefold::" in stack for stack in stacks):
            return "-"
        # The scheduler's own bookkeeping happens under its lock.
        serial = [
            stack
            for stack in stacks
            if "one_at_a_time" in stack or "::run::ordered::" in stack.split("\n")[0]
        ]
        return f"{100 * len(serial) / len(stacks):.1f}%"

    def row(self, command: str, source: str, output: str | None) -> list[str]:
        words: list[str | Path] = [*command.split(), self.folder / source]
        words += ["-o", self.folder / output] if output else ["-q"]
        programs = filter(None, [self.options.ninefold, self.options.baseline])
        commands = [[program, *words, f"-j{threads}"] for program in programs for threads in (1, 2)]
        one, two, *old = self.race(commands)
        gains = [f"{before / now:.2f}" for before, now in zip(old, (one, two), strict=False)]
        name = f"`{command} {f'-o {output}' if output else '-q'}`, {source}"
        return [name, f"{one:.0f} ms", f"{one / two:.2f}", self.serial_share(commands[1]), *gains]

    def comparisons(self) -> None:
        """Times that only mean something beside each other."""
        ninefold, out = self.options.ninefold, self.folder / "out"
        kaggle, full = self.folder / "kaggle", self.folder / "full"
        count = [ninefold, "count", "--limit=2", "-j1", kaggle, "-o", "/dev/null"]
        pairs: dict[str, Sequence[Sequence[str | Path]]] = {
            "`check -q -j1` on full grids, over `wc -l`": (
                [ninefold, "check", "-qj1", full],
                ["wc", "-l", full],
            ),
            "The last of many shards, `-j1`, over `wc -l`": (
                [ninefold, "count", "--shard=99999/99999", "-j1", kaggle],
                ["wc", "-l", kaggle],
            ),
        }
        for command in ["solve", "check"]:
            own = [ninefold, command, "-j1", kaggle, "-o", "/dev/null"]
            pairs[f"`{command} -j1` on kaggle, over `count`, both to /dev/null"] = (own, count)
        twice = ["sh", "-c", '"$@" & "$@"; wait', "sh", *count]
        pairs["Two such counts side by side, over one: 1 if the cores are independent"] = (
            twice,
            count,
        )
        if self.options.example:
            own = [ninefold, "solve", kaggle, "-o", out]
            pairs["The example, over `solve -o out`"] = ([self.options.example, kaggle, out], own)
        for name, pair in pairs.items():
            first, second = self.race(pair)
            print(f"{name}: {first:.0f} ms / {second:.0f} ms = {first / second:.2f}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("corpora", metavar="FILE", nargs=3, type=Path, help="very easy, 17-clue and hard puzzles")
    add("--ninefold", metavar="PATH", default="ninefold", help="the program")
    add("--baseline", metavar="PATH", help="another ninefold, to give the speed over")
    add("--example", metavar="PATH", help="a build of examples/solve_file.rs")
    add("--turns", metavar="N", type=int, default=5, help="default: 5")
    add("--scale", metavar="X", type=float, default=1, help="of the inputs, which take 3 GB at 1")
    options = parser.parse_args()
    columns = ["Run", "One thread", "Speed-up on two", "Serial share"]
    columns += ["Over the baseline, -j1", "-j2"] if options.baseline else []
    try:
        with TemporaryDirectory() as folder:
            bench = Bench(options, Path(folder))
            bench.make_inputs()
            # Or the system would write the inputs to disk during the turns.
            os.sync()
            print(f"| {' | '.join(columns)} |\n|---{'|---:' * (len(columns) - 1)}|")
            for row in ROWS:
                print(f"| {' | '.join(bench.row(*row))} |", flush=True)
            print()
            bench.comparisons()
    except (RaceError, OSError) as error:
        print(f"whole-runs.py: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
