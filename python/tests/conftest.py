import subprocess
import sys
from pathlib import Path

import pytest

import ninefold

ROOT = Path(__file__).resolve().parents[2]
CLASH = "11" + "." * 79
TWO_WAYS = "349618572782359...651742389273895...195476238864231957527164893918523764436987125"


def texts(grids, blank="."):
    return ["".join(map(str, grid)).replace("0", blank) for grid in grids.reshape(-1, 81)]


def run(words, stdin, status):
    program = Path(sys.executable).with_name("ninefold")
    done = subprocess.run(
        [program, *map(str, words)], input=stdin, capture_output=True, timeout=120
    )
    assert done.returncode == status, done.stderr
    return done


def command(*words, stdin=None, status=0):
    """The output of the command that the wheel installs."""
    return run(words, stdin, status).stdout.decode()


def refusal(*words):
    return run(words, None, 2).stderr.decode()


def on_lines(lines, *words, status=0):
    return command(*words, stdin="\n".join(lines).encode(), status=status).splitlines()


@pytest.fixture(scope="session")
def pairs():
    return ninefold.generate(600, seed=3, clues=30, with_solution=True)


@pytest.fixture
def puzzles(pairs):
    return pairs[0].copy()


@pytest.fixture
def solutions(pairs):
    return pairs[1].copy()


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
