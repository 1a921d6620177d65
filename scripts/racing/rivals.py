"""The programs that ninefold races, and how to read their answers."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from .process import RaceError, run


@dataclass(frozen=True)
class Rival:
    """A program that follows the protocol in `race.py --help`."""

    name: str
    command: tuple[str, ...]
    share: float = 0.5
    """Its sample's work, as a share of ninefold's time."""

    @classmethod
    def parse(cls, text: str) -> "Rival":
        name, _, command = text.partition("=")
        if not name or "{file}" not in command or "{limit}" not in command:
            raise ValueError("expected NAME=COMMAND, with {limit} and {file} in COMMAND")
        return cls(name, tuple(shlex.split(command)))

    def count(self, puzzles: Path, limit: int, timeout: float) -> tuple[float, list[int]]:
        """Returns the seconds taken, and each puzzle's count up to the limit."""
        output = puzzles.with_suffix(".counts")
        command = [
            word.replace("{limit}", str(limit)).replace("{file}", str(puzzles))
            for word in self.command
        ]
        seconds, messages = run(command, output, timeout=timeout)
        own_time = re.search(r"^seconds (\S+)\s*$", messages, re.MULTILINE)
        try:
            counts = [min(int(word.rstrip(b"+")), limit) for word in output.read_bytes().split()]
            return float(own_time[1]) if own_time else seconds, counts
        except ValueError as error:
            raise RaceError(f"{self.name} does not follow the protocol: {error}") from error


class Qqwing(Rival):
    """qqwing finds one solution or counts them all, and answers in sentences."""

    def count(self, puzzles: Path, limit: int, timeout: float) -> tuple[float, list[int]]:
        output = puzzles.with_suffix(".counts")
        command = [*self.command, *(["--count-solutions"] if limit > 1 else [])]
        seconds, _ = run(command, output, source=puzzles, timeout=timeout)
        # Its counts alone will not do: a repeated digit gets none, and a full grid gets 0.
        counts = []
        for line in output.read_text().splitlines():
            if line.isdigit():
                counts.append(1)
            elif line.startswith("Puzzle "):
                counts.append(0)
            elif several := re.match(r"There are (\d+) solutions", line):
                counts[-1] = min(int(several[1]), limit)
        return seconds, counts


QQWING = Qqwing("qqwing", ("qqwing", "--solve", "--one-line"), share=0.25)
