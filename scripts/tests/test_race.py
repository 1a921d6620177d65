import json
import shlex
import subprocess
import sys
from xml.etree import ElementTree

from support import DATASETS, NINEFOLD, SCRIPTS, FolderTest, run

COUNT = f'{shlex.quote(NINEFOLD)} count --limit "$0" "$1"'


def rival(script: str) -> str:
    return f"--rival=fake=sh -c {shlex.quote(script)} {{limit}} {{file}}"


class RaceTest(FolderTest):
    def race(self, *options: str) -> subprocess.CompletedProcess[str]:
        puzzle, answer = (DATASETS / "answers.csv").read_text().split()[1].split(",")
        several = puzzle[:6] + "." * 3 + puzzle[9:]
        corpus = self.write("tiny.txt", "\n".join([puzzle, answer, several, "55" + puzzle[2:]]))
        quick = ["--seconds=0.01", "--rounds=2", "--skip=sudoku", f"--ninefold={NINEFOLD}"]
        return run(SCRIPTS / "race.py", *quick, *options, corpus)

    def test_a_rival_that_agrees_is_reported_by_its_own_time(self) -> None:
        chart, figures = self.folder / "chart.svg", self.folder / "race.json"
        fake = rival(f"{COUNT}; echo seconds 7 >&2")
        done = self.race(fake, f"--chart={chart}", f"--json={figures}")
        self.assertEqual(done.returncode, 0, done.stderr)
        heat = json.loads(figures.read_text())["results"][0]
        theirs = heat["rivals"]["fake"]
        self.assertAlmostEqual(theirs["microseconds"] * theirs["puzzles"] / 1e6, 7)
        lead = theirs["microseconds"] / heat["ninefold"]["microseconds"]
        self.assertIn(f"| {lead:.2f}x |", done.stdout)
        self.assertIn("tiny", ElementTree.parse(chart).getroot().itertext())

    def test_a_caller_has_leads_of_its_own_and_is_no_rival(self) -> None:
        figures, script = self.folder / "race.json", SCRIPTS / "one-by-one.py"
        caller = f"--caller=python={shlex.join([sys.executable, str(script)])} {{limit}} {{file}}"
        done = self.race("--limit=9", rival(COUNT), caller, f"--json={figures}")
        self.assertEqual(done.returncode, 0, done.stderr)
        heat = json.loads(figures.read_text())["results"][0]
        self.assertEqual((heat["limit"], list(heat["rivals"])), (9, ["fake"]))
        lead = heat["rivals"]["fake"]["microseconds"] / heat["callers"]["python"]["microseconds"]
        self.assertRegex(done.stdout, rf"\| tiny \| python \| .* \| {lead:.2f}x \|\n")

    def baseline(self, script: str) -> str:
        program = self.write("baseline.sh", f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
        return f"--baseline={program}"

    def test_a_baseline_gets_the_same_options_and_its_own_columns(self) -> None:
        figures, log = self.folder / "race.json", self.folder / "log"
        script = f'echo "$1 $2" >> {shlex.quote(str(log))}; exec {shlex.quote(NINEFOLD)} "$@"'
        options = ["--backend=scalar", f"--json={figures}"]
        done = self.race(*options, self.baseline(script))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(log.read_text(), "--backend=scalar count\n" * 2)
        heat = json.loads(figures.read_text())["results"][0]
        gain = heat["baseline"]["microseconds"] / heat["ninefold"]["microseconds"]
        self.assertIn(f"| {gain:.2f}x |\n", done.stdout)

    def test_a_baseline_that_is_wrong_stops_the_race(self) -> None:
        wrong = self.baseline(f'{shlex.quote(NINEFOLD)} "$@" | sed s/^0/1/')
        done = self.race(wrong)
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("the baseline disagrees", done.stderr)

    def test_a_rival_that_is_wrong_stops_the_race(self) -> None:
        for script, message in [
            (f"{COUNT} | sed s/^0/1/", "fake disagrees at limit 2"),
            (f"{COUNT} | sed 1d", "counts for"),
            ("echo hello", "does not follow the protocol"),
            (f"{COUNT}; exit 3", "status 3"),
        ]:
            with self.subTest(message):
                done = self.race(rival(script))
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn(message, done.stderr)

    def test_a_rival_that_hangs_is_reported_as_timed_out(self) -> None:
        done = self.race(rival("exec sleep 60"))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("| timed out | - |", done.stdout)
