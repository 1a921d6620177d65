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
