#!/usr/bin/env python3
"""Make each kind of page, and open it in Chromium: on a desktop, on a phone, and as a printed PDF.

It checks that a page loads nothing, runs nothing, fits the width of its screen, and prints on the
right number of sheets. The pages, screenshots and PDFs stay in FOLDER, to be looked at.

Exit status: 0, or 1 if a check fails.
"""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from playwright.sync_api import Browser, sync_playwright
from playwright.sync_api import Page as Tab

DATASETS = Path(__file__).resolve().parent.parent / "datasets"
MARKUP = "<script>alert(1)</script><img src=x>&amp;]]>" + "W" * 90
SCREENS: list[tuple[str, int, Literal["light", "dark"]]] = [
    ("desktop", 1200, "light"),
    ("phone", 360, "dark"),
]


@dataclass(frozen=True)
class Page:
    name: str
    arguments: list[str]
    sheets: int | None = None
    """How many it must print on, if that is fixed."""
    has_markup: bool = False


def write_collection(folder: Path) -> list[list[str]]:
    """A file with a record of each kind that `audit` finds, and labels that mean nothing."""
    rows = [line.split(",") for line in (DATASETS / "answers.csv").read_text().split()[1:]]
    rows[1][0] = rows[1][0][:80]
    rows[2][0] = "55" + rows[2][0][2:]
    rows[3][0] = "." * 18 + rows[3][0][18:]
    rows[4][1] = rows[4][1][:40] + rows[4][1][:39:-1]
    rows[5], rows[6] = rows[0], [grid[::-1] for grid in rows[0]]
    rows[7] = ["." + rows[0][1][1:], rows[0][1]]
    rows.append([(DATASETS / "hard.txt").read_text().split()[0], ""])
    levels = ["easy", "hard", "expert"]
    lines = [
        f"{MARKUP if nth == 2 else f'No. {nth}'},{puzzle},{answer},{levels[nth % 3]}\n"
        for nth, (puzzle, answer) in enumerate(rows)
    ]
    (folder / "app.csv").write_text("name,puzzle,solution,level\n" + "".join(lines))
    return rows


def list_pages(ninefold: str, folder: Path) -> Iterator[Page]:
    rows, hard = write_collection(folder), str(DATASETS / "hard.txt")
    for size in ("6", "16"):
        clues = str(int(size) ** 2 // 2)
        generate = [ninefold, "generate", "-n", "3", "--size", size, "--clues", clues]
        subprocess.run([*generate, "-o", folder / f"{size}.txt"], check=True)
    audit = ["audit", "app.csv", "--id", "name", "--label", "level", "--against", hard]
    yield Page("audit.html", audit, has_markup=True)
    booklet = ["draw", "app.csv", "--caption", "name"]
    yield Page("booklet.html", [*booklet, "--solutions"], sheets=4 + 2, has_markup=True)
    yield Page("answers.html", [*booklet, "--answers", "solution", "--per-page", "4"], sheets=6)
    yield Page("many.html", [*booklet, "--per-page", "20"], sheets=2)
    yield Page("large.html", ["draw", "6.txt", "16.txt", "--per-page", "1"], sheets=6)
    yield Page("answer.svg", ["draw", rows[4][0], "--answers", rows[4][1]])
    puzzles = [rows[-1][0], rows[2][0], rows[3][0]]
    yield Page("steps.html", ["explain", "--html", "--ladder", "se", *puzzles])
    rivals = [f"--rival={shlex.quote(ninefold)} solve {{}}", f"--rival=cat # {MARKUP}"]
    yield Page("bench.html", ["bench", "--runs", "1", *rivals, hard], has_markup=True)


def watch(tab: Tab) -> list[str]:
    """A list that gets every request and every message."""
    events: list[str] = []
    tab.on("request", lambda request: events.append(request.url))
    tab.on("console", lambda message: events.append(message.text))
    return events


def faults(browser: Browser, path: Path, page: Page) -> Iterator[str]:
    for screen, width, scheme in SCREENS:
        tab = browser.new_page(viewport={"width": width, "height": 800}, color_scheme=scheme)
        events = watch(tab)
        tab.goto(path.as_uri())
        is_page = path.suffix == ".html"
        tab.screenshot(path=f"{path}.{screen}.png", full_page=is_page)
        if events != [path.as_uri()]:
            yield f"it loads or says something: {events}"
        if tab.locator("script, img, parsererror").count() or not tab.locator("svg").count():
            yield "it has the wrong elements"
        if tab.evaluate("document.documentElement.scrollWidth") > width:
            yield f"it is too wide for a {screen}"
        if page.has_markup and MARKUP[:30] not in tab.inner_text("body"):
            yield "the text of its file is not there as text"
        for paper in ["A4", "Letter"] * (screen == "desktop"):
            pdf = tab.pdf(path=f"{path}.{paper}.pdf", format=paper)
            sheets = len(re.findall(rb"/Type /Page\b", pdf))
            if sheets != (page.sheets or sheets) or sheets == 0:
                yield f"it takes {sheets} sheets of {paper}"
        tab.close()


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("ninefold", type=Path, help="the program")
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    options = parser.parse_args()
    ninefold, folder = str(options.ninefold.resolve()), options.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    has_failed = False
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for page in list_pages(ninefold, folder):
            path = folder / page.name
            path.unlink(missing_ok=True)
            command = [ninefold, *page.arguments, "-o", page.name]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            found = list(faults(browser, path, page)) if path.exists() else [done.stderr]
            print(f"{page.name}: {'; '.join(found) or 'ok'}")
            has_failed |= bool(found)
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
