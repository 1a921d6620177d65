#!/usr/bin/env python3
"""Race ninefold against other solvers at counting solutions, by the rivals' own clocks.

`ninefold bench --rival` tests and times a solver that prints solutions. This script is for counts,
for rivals that time themselves in memory, for other ways to call ninefold, and for older builds.

ninefold is timed as a whole process on one thread, reading and writing included: `count --limit N`.
Each rival gets a random sample of the same file of shuffled puzzles, and must agree. Contestants
take turns, and each one's best round counts. The temporary files can take 2.5 GB, under TMPDIR.

The `sudoku` crate is built in (AGPL; built for this processor and timed in memory). Any other rival
is a COMMAND with {limit} and {file} in it. The file has 81 cells a line, with `.` for a blank. The
command prints one count a line (`2+` or `2` at a limit of 2). If it prints a line `seconds X` on
standard error, that time is used instead of its wall time. A rival that takes ten times --seconds,
and at least 5 s, is reported as timed out.

A --caller is a COMMAND of the same kind that calls ninefold in another way, such as once for each
puzzle: examples/one_by_one.rs, capi/examples/one_by_one.c and scripts/one-by-one.py. Those solve at
a limit of 1. A second table gives their times and their leads.

With --baseline, a second ninefold program, such as an older release, takes its turns on the whole
file with the same options. It must give the same counts, and the table adds the speed over it.

Exit status: 0, or 2 if a contestant fails or disagrees.
"""

import argparse
import json
import math
import random
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from racing.chart import chart
from racing.heat import Field, Heat, race
from racing.process import RaceError, cargo_build
from racing.rivals import Rival
from racing.table import table
from racing.workload import Workload

SCRIPTS = Path(__file__).resolve().parent


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("corpora", metavar="CORPUS", nargs="+", type=Path, help="a file that ninefold reads")
    add("--ninefold", metavar="PATH", help="the program (default: cargo build --release)")
    add("--baseline", metavar="PATH", help="a second ninefold program, to compare with")
    add("--rival", metavar="NAME=COMMAND", action="append", default=[], help="add a rival")
    add("--caller", metavar="NAME=COMMAND", action="append", default=[], help="add a caller")
    add("--limit", metavar="N", type=int, default=2, help="of the counts (default: 2)")
    add("--skip", choices=["sudoku"], action="append", default=[], help="drop a rival")
    add("--backend", metavar="NAME", default="auto", help="ninefold's instruction set")
    add("--rounds", metavar="N", type=int, default=3, help="turns for each (default: 3)")
    add("--seconds", metavar="S", type=float, default=1, help="ninefold's turn (default: 1)")
    add("--seed", metavar="S", type=int, help="for the shuffle (default: a fresh one)")
    add("--chart", metavar="FILE.svg", type=Path, help="draw the leads as a bar chart")
    add("--json", metavar="FILE", type=Path, help="save every figure")
    options = parser.parse_args()
    if options.rounds < 1 or not 0 < options.seconds < math.inf:
        parser.error("--rounds and --seconds must be above 0")
    if options.limit < 1:
        parser.error("--limit must be 1 or more")
    for corpus in options.corpora:
        if not corpus.exists():
            parser.error(f"{corpus}: no such file")
    for name in ("rival", "caller"):
        try:
            setattr(options, name, [Rival.parse(text) for text in getattr(options, name)])
        except ValueError as error:
            parser.error(f"--{name}: {error}")
    if options.seed is None:
        options.seed = random.randrange(2**32)
    return options


def gather_rivals(options: argparse.Namespace) -> list[Rival]:
    rivals: list[Rival] = list(options.rival)
    if "sudoku" not in options.skip:
        program = cargo_build(SCRIPTS / "sudoku-crate", native=True)
        rivals.append(Rival("sudoku crate", (str(program), "{limit}", "{file}")))
    everyone = rivals + options.caller
    if len({each.name for each in everyone}) < len(everyone):
        raise RaceError("two rivals or callers have the same name")
    return rivals


def main(options: argparse.Namespace) -> None:
    program = options.ninefold or str(cargo_build(SCRIPTS.parent, native=False))
    ninefold = [program, f"--backend={options.backend}"]
    version = subprocess.check_output([*ninefold, "--version"], text=True).strip()
    baseline = [options.baseline, *ninefold[1:]] if options.baseline else None
    rivals = gather_rivals(options)

    results: list[Heat] = []
    for corpus in options.corpora:
        print(f"race: {corpus}", file=sys.stderr)
        with TemporaryDirectory(prefix="ninefold-race-") as folder:
            work = Workload(
                ninefold, corpus, Path(folder), options.seconds, options.seed, options.limit
            )
            field = Field(baseline, rivals, options.caller)
            results.append(race(corpus.stem, work, field, options.rounds, options.seconds))

    print(f"{table(results)}{version}, seed {options.seed}, best of {options.rounds}.")
    if options.json:
        method = {"version": version, "seed": options.seed, "rounds": options.rounds}
        figures = method | {"results": [asdict(result) for result in results]}
        options.json.write_text(json.dumps(figures, indent=2) + "\n")
    if options.chart:
        options.chart.write_text(chart(results), encoding="utf-8")


if __name__ == "__main__":
    try:
        main(parse_options())
    except (RaceError, OSError, subprocess.CalledProcessError) as error:
        print(f"race: {error}", file=sys.stderr)
        sys.exit(2)
