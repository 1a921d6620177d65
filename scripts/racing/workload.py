"""A corpus as a file of shuffled puzzles, and ninefold's runs on it."""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import islice, repeat
from pathlib import Path

from .process import RaceError, run

LINE_BYTES = 82
MOST_LINES = 15_000_000


class Workload:
    """About `seconds` of ninefold's work, kept in `folder`."""

    def __init__(
        self,
        ninefold: Sequence[str],
        corpus: Path,
        folder: Path,
        seconds: float,
        seed: int,
        limit: int,
    ) -> None:
        self.ninefold = ninefold
        self.folder = folder
        self.seed = seed
        self.limit = limit
        self.puzzles = folder / "shuffled.txt"
        self.counts = folder / "counts.txt"

        plain = folder / "plain.txt"
        run([*ninefold, "convert", corpus], plain)
        self.distinct = plain.stat().st_size // LINE_BYTES
        if self.distinct == 0:
            raise RaceError(f"{corpus} holds no puzzles")

        # Grow until starting the process is a small part of the time, then scale up once.
        most = max(1, MOST_LINES // self.distinct)
        copies = 1
        while (taken := self._try(plain, copies)) < seconds / 10 and copies < most:
            copies = min(copies * 4, most)
        self._try(plain, min(math.ceil(copies * seconds / taken), most))

    def _try(self, plain: Path, copies: int) -> float:
        # With --copies, a puzzle's isomorphs would be neighbours, and keep the lanes in step.
        repeated, lines = self.folder / "repeated.txt", plain.read_bytes()
        with repeated.open("wb") as out:
            out.writelines(repeat(lines, copies))
        run([*self.ninefold, "shuffle", f"--seed={self.seed}", repeated], self.puzzles)
        repeated.unlink()
        self.size = copies * self.distinct
        return self.time_count()

    def time_count(self) -> float:
        return self._count(self.ninefold, self.counts)

    def time_count_of(self, baseline: Sequence[str]) -> float:
        counts = self.folder / "baseline-counts.txt"
        seconds = self._count(baseline, counts)
        if counts.read_bytes() != self.counts.read_bytes():
            raise RaceError(f"the baseline disagrees at limit {self.limit}")
        return seconds

    def _count(self, program: Sequence[str], output: Path) -> float:
        return run([*program, "count", f"--limit={self.limit}", "-j1", self.puzzles], output)[0]

    def sample(self, size: int, path: Path) -> list[int]:
        """Writes `size` of the puzzles to `path`, and returns ninefold's counts for them."""
        rows = sorted(random.Random(self.seed).sample(range(self.size), size))
        with path.open("wb") as out:
            out.writelines(_lines_at(self.puzzles, rows))
        return [int(line.rstrip(b"+\n")) for line in _lines_at(self.counts, rows)]


def _lines_at(path: Path, rows: Sequence[int]) -> Iterator[bytes]:
    with path.open("rb") as lines:
        position = 0
        for row in rows:
            yield next(islice(lines, row - position, None))
            position = row + 1
