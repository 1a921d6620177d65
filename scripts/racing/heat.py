"""The race on one corpus."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from subprocess import TimeoutExpired

from .process import RaceError
from .rivals import Rival
from .workload import Workload


@dataclass(frozen=True)
class Timing:
    puzzles: int
    microseconds: float
    """Per puzzle, in the best round."""


@dataclass
class Heat:
    """The timings on one corpus. A rival that timed out has None."""

    corpus: str
    limit: int
    ninefold: Timing
    rivals: dict[str, Timing | None]
    callers: dict[str, Timing | None]
    baseline: Timing | None

    def gain(self) -> float | None:
        """How many times as fast as the baseline ninefold is."""
        return self.baseline.microseconds / self.ninefold.microseconds if self.baseline else None

    def lead(self, caller: Timing | None = None) -> tuple[float, str] | None:
        """The lead of the command or a caller over the fastest rival, and that rival's name."""
        own = (caller or self.ninefold).microseconds
        leads = [(rival.microseconds / own, name) for name, rival in self.rivals.items() if rival]
        return min(leads, default=None)


@dataclass(frozen=True)
class Field:
    """Everyone who runs beside the command."""

    baseline: Sequence[str] | None
    rivals: Sequence[Rival]
    callers: Sequence[Rival]


class Entry:
    """A rival or a caller, with a sample of its own size."""

    def __init__(self, rival: Rival, work: Workload, seconds: float, slot: int) -> None:
        self.rival = rival
        self.limit = work.limit
        self.path = work.folder / f"sample-{slot}.txt"
        self.timeout = max(5, 10 * seconds)
        self.expected: list[int] = []
        self.times: list[float] = []
        self.timed_out = False

        goal = seconds / 2
        size = min(32, work.size)
        while True:
            self.expected = work.sample(size, self.path)
            taken = self._time()
            if taken is None:
                return
            if taken >= goal / 10 or size == work.size:
                break
            size = min(size * 8, work.size)
        if size < work.size or taken > goal:
            size = min(max(math.ceil(size * goal / taken), 32), work.size)
            self.expected = work.sample(size, self.path)

    def run_round(self) -> None:
        if not self.timed_out and (taken := self._time()) is not None:
            self.times.append(taken)

    def timing(self) -> Timing | None:
        return _best(self.times, len(self.expected)) if self.times else None

    def _time(self) -> float | None:
        with suppress(TimeoutExpired):
            seconds, counts = self.rival.count(self.path, self.limit, self.timeout)
            self._compare(counts)
            return seconds
        self.timed_out = True
        return None

    def _compare(self, counts: Sequence[int]) -> None:
        name = self.rival.name
        if len(counts) != len(self.expected):
            raise RaceError(f"{name} gave {len(counts)} counts for {len(self.expected)} puzzles")
        for row, (theirs, ours) in enumerate(zip(counts, self.expected, strict=True)):
            if theirs != min(ours, self.limit):
                puzzle = self.path.read_text().split()[row]
                raise RaceError(
                    f"{name} disagrees at limit {self.limit}: it counts {theirs}, "
                    f"and ninefold {min(ours, self.limit)}, for {puzzle}"
                )


def _best(times: Sequence[float], puzzles: int) -> Timing:
    return Timing(puzzles, min(times) * 1e6 / puzzles)


def race(name: str, work: Workload, field: Field, rounds: int, seconds: float) -> Heat:
    """Contestants take turns, so that a slow spell of the machine falls on all alike."""
    others = [*field.rivals, *field.callers]
    entries = [Entry(rival, work, seconds, slot) for slot, rival in enumerate(others)]
    own_times, baseline_times = [], []
    for _ in range(rounds):
        own_times.append(work.time_count())
        if field.baseline:
            baseline_times.append(work.time_count_of(field.baseline))
        for entry in entries:
            entry.run_round()

    timings = {entry.rival.name: entry.timing() for entry in entries}
    callers = {caller.name: timings.pop(caller.name) for caller in field.callers}
    before = _best(baseline_times, work.size) if baseline_times else None
    return Heat(name, work.limit, _best(own_times, work.size), timings, callers, before)
