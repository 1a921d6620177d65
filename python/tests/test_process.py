"""Threads, signals, forks and copies. No limit here is a measure of speed."""

import multiprocessing
import signal
import subprocess
import sys
import threading
import tracemalloc

import numpy as np
import pytest
from conftest import ROOT

import ninefold

ENDLESS = [
    "count('.' * 81, None)",
    "solve('.' * 81, smax=60)",
    "check(['.' * 81] * 3, smax=60)",
    "generate(100_000, se=11.5)",
    f"rate(ninefold.read({str(ROOT / 'datasets/hard.txt')!r}).repeat(9999, 0), fields='se')",
    "minimize(ninefold.generate(grids=True), copies=10_000_000)",
    "neighbours(ninefold.generate(), off=4, on=4)",
]


@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_ends_a_call_and_the_next_one_works(call):
    script = f"""
import ninefold, numpy, os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
# It can only run while the call has released the GIL.
threading.Timer(0.5, os.kill, (os.getpid(), {signal.SIGINT:d})).start()
try:
    ninefold.{call}
except KeyboardInterrupt:
    print(ninefold.count('.' * 81))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (done.stdout, done.stderr) == (b"2\n", b"")


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_uses_its_own_threads(puzzles, solutions):
    assert ninefold.count("." * 81, 200_000, threads=2) == 200_000
    with multiprocessing.get_context("fork").Pool(2) as pool:
        solved = pool.apply_async(ninefold.solve, (puzzles,), {"threads": 2})
        counted = pool.apply_async(ninefold.count, ("." * 81, 200_000), {"threads": 2})
        assert (solved.get(60).tolist(), counted.get(60)) == (solutions.tolist(), 200_000)


def test_threads_can_share_an_array(puzzles, solutions):
    found = []
    threads = [
        threading.Thread(target=lambda: found.append(ninefold.solve(puzzles))) for _ in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [grids.tolist() for grids in found] == [solutions.tolist()] * 4


def test_numpy_makes_no_copy_of_an_array_that_is_read_only(solutions):
    many = np.tile(solutions, (100, 1))
    many.flags.writeable = False
    tracemalloc.start()
    assert ninefold.verify(many, many).all()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < many.nbytes / 10


def test_importing_loads_no_other_package():
    script = "import sys, ninefold; print({'numpy', 'pandas', 'pyarrow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script]) == b"set()\n"
