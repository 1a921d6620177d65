"""Running and timing other programs."""

import json
import os
import shlex
import subprocess
import time
from collections.abc import Container, Sequence
from pathlib import Path


class RaceError(Exception):
    """The race cannot go on, or its figures would mean nothing."""


def run(
    command: Sequence[str | Path],
    output: Path,
    *,
    source: Path = Path(os.devnull),
    statuses: Container[int] = (0,),
    timeout: float | None = None,
) -> tuple[float, str]:
    """Runs a command into a fresh file, and returns its wall time and standard error."""
    # Freeing the previous run's pages is no part of this run.
    output.unlink(missing_ok=True)
    with source.open("rb") as stdin, output.open("wb") as stdout:
        start = time.perf_counter()
        done = subprocess.run(
            command, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, timeout=timeout
        )
        seconds = time.perf_counter() - start
    messages = done.stderr.decode(errors="replace")
    if done.returncode not in statuses:
        words = shlex.join(map(str, command))
        raise RaceError(f"`{words}` ended with status {done.returncode}\n{messages}".strip())
    return seconds, messages


def cargo_build(package: Path, *, native: bool) -> Path:
    """Builds a package for release, and returns its program."""
    flags = {"RUSTFLAGS": "-C target-cpu=native"} if native else {}
    command = [
        "cargo",
        "build",
        "--release",
        "--locked",
        "--message-format=json-render-diagnostics",
    ]
    done = subprocess.run(command, cwd=package, env=os.environ | flags, stdout=subprocess.PIPE)
    if done.returncode != 0:
        raise RaceError(f"cannot build {package}")
    programs = (json.loads(line).get("executable") for line in done.stdout.splitlines())
    return Path(next(filter(None, programs)))
