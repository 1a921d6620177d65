"""`bench --rival`, which has to own a process to stop a rival that hangs."""

import subprocess
import sys
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from ._shown import Report


def bench(
    *files: str | PathLike[str],
    rival: str | Sequence[str],
    timeout: float = 5,
    runs: int = 7,
    seed: int = 0,
    threads: int = 1,
) -> Report:
    """Tests and times one or more other solvers beside ninefold, on `files` or a built-in set.

    Each `rival` is a shell command. It gets a file of puzzles as {} and as its standard input, and
    prints a line for each: a solution, or anything else if there is none. The result has the keys
    of the command's JSON, such as "is_right", and a notebook shows its charts.
    """
    rivals = [rival] if isinstance(rival, str) else rival
    if not rivals:
        raise ValueError("rival must name at least one command")
    with TemporaryDirectory() as folder:
        page = Path(folder, "bench.html")
        options = {"timeout": timeout, "runs": runs, "seed": seed, "jobs": threads, "output": page}
        words = [f"--{name}={value}" for name, value in options.items()]
        words += [f"--rival={command}" for command in rivals]
        command = [sys.executable, "-m", "ninefold", "bench", "--json", *words]
        done = subprocess.run(
            [*command, "--", *files],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        if not page.exists():
            raise ValueError(done.stderr.strip())
        return Report(done.stdout, page.read_text(encoding="utf-8"))
