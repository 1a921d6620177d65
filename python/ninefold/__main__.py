"""The `ninefold` command."""

import sys

from ._ninefold import run_command


def main() -> int:
    return run_command(["ninefold", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
