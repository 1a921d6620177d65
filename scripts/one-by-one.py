#!/usr/bin/env python3
"""Call the Python package once for each string, as a --caller of race.py.

It prints each count, and the time of the calls on standard error. At a limit of 1 it solves.
"""

import argparse
import sys
import time
from pathlib import Path

import ninefold


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("limit", type=int)
    parser.add_argument("file", type=Path, help="81 cells a line")
    options = parser.parse_args()
    limit, texts = options.limit, options.file.read_text().split()
    # The first call imports NumPy.
    no_solution = ninefold.solve("1" * 81)

    start = time.perf_counter()
    if limit == 1:
        counts = [ninefold.solve(text) != no_solution for text in texts]
    else:
        counts = [ninefold.count(text, limit) for text in texts]
    print(f"seconds {time.perf_counter() - start:.9f}", file=sys.stderr)
    print("\n".join(str(int(count)) for count in counts))


if __name__ == "__main__":
    main()
