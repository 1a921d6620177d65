#!/usr/bin/env python3
"""Download the public corpora listed in datasets/public.tsv, and verify their checksums.

A checksum is the SHA-256 of the puzzles alone, 81 cells and a newline each with `.` for a blank:
what `ninefold convert FILE | sha256sum` prints. Files are saved as their authors wrote them, as
NAME.txt, and one that is already there and sound is kept. They are other people's work, and most
state no licence.

Exit status: 0, or 1 if a corpus could not be fetched or has the wrong checksum.
"""

import argparse
import csv
import hashlib
import sys
import urllib.request
import zipfile
from functools import cache
from http.client import HTTPException
from io import BytesIO
from pathlib import Path

TABLE = Path(__file__).resolve().parent.parent / "datasets" / "public.tsv"
NONE = "-"


def checksum(data: bytes) -> str:
    lines = (line for line in data.splitlines() if line.strip() and not line.startswith(b"#"))
    return hashlib.sha256(
        b"".join(line[:81].replace(b"0", b".") + b"\n" for line in lines)
    ).hexdigest()


@cache  # Several corpora share an archive.
def download(url: str) -> bytes:
    print(f"downloading {url}", file=sys.stderr)
    with urllib.request.urlopen(url, timeout=60) as response:
        return bytes(response.read())


def fetch(corpus: dict[str, str], path: Path) -> None:
    expected = corpus["sha256_of_puzzles"]
    if path.is_file() and checksum(path.read_bytes()) == expected:
        return
    data = download(corpus["download"])
    if corpus["member"] != NONE:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            data = archive.read(corpus["member"])
    if (found := checksum(data)) != expected:
        raise ValueError(f"the checksum is {found}, expected {expected}")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("names", metavar="NAME", nargs="*", help="a corpus (default: all that have a download)")
    add("--to", metavar="DIR", type=Path, default=Path("corpora"), help="default: corpora")
    add("--table", metavar="FILE", type=Path, default=TABLE, help="another list of corpora")
    options = parser.parse_args()
    try:
        rows = csv.DictReader(options.table.read_text("utf-8").splitlines(), delimiter="\t")
    except OSError as error:
        parser.error(str(error))
    corpora = {row["name"]: row for row in rows}
    if unknown := [name for name in options.names if name not in corpora]:
        parser.error(f"no corpus is called {unknown[0]}; there are {', '.join(corpora)}")

    failed = False
    for name in options.names or corpora:
        corpus, path = corpora[name], options.to / f"{name}.txt"
        if corpus["download"] == NONE:
            print(f"{name}: no download; get it from {corpus['home']}", file=sys.stderr)
            failed |= name in options.names
            continue
        try:
            fetch(corpus, path)
            print(path)
        except (OSError, HTTPException, KeyError, ValueError, zipfile.BadZipFile) as error:
            print(f"{name}: {error}", file=sys.stderr)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
