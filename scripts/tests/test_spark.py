import shlex
import subprocess
from pathlib import Path

from support import DATASETS, NINEFOLD, SCRIPTS, FolderTest, run

SUBMIT = [
    *("env", "SPARK_LOCAL_IP=127.0.0.1", "spark-submit", "--master", "local[2]"),
    *("--conf", "spark.driver.host=127.0.0.1", "--conf", "spark.driver.bindAddress=127.0.0.1"),
    *("--conf", "spark.ui.enabled=false", SCRIPTS / "spark.py"),
]
PUZZLES = (DATASETS / "typical.txt").read_text().split()


class SparkTest(FolderTest):
    def submit(
        self, *words: str | Path, program: str = NINEFOLD
    ) -> subprocess.CompletedProcess[str]:
        self.output = self.write("output.txt", "old")
        return run(*SUBMIT, *words, "--ninefold", program, "-o", self.output)

    def assert_as_one_process(self, status: int, *words: str | Path) -> None:
        single, done = run(NINEFOLD, *words), self.submit(*words)
        self.assertEqual((single.returncode, done.returncode), (status, status), done.stdout)
        self.assertEqual(self.output.read_bytes(), single.stdout.encode(), done.stdout)

    def assert_refused(self, done: subprocess.CompletedProcess[str], cause: str) -> None:
        self.assertEqual(done.returncode, 2)
        self.assertRegex(done.stdout + done.stderr, f"spark.py: .*{cause}")
        self.assertEqual(self.output.read_text(), "old")

    def test_damaged_csv(self) -> None:
        lines = ["# A comment", "id,puzzle", *(f"p{n},{grid}" for n, grid in enumerate(PUZZLES))]
        for row in (480, 300, 150, 5):
            lines[row:row] = ["short,123", "", "# Another", f"twice,55{PUZZLES[0][2:]}"]
        source = self.write("puzzles.csv", "\ufeff" + "\r\n".join(lines))
        self.assert_as_one_process(2, "check", source)
        self.assert_as_one_process(2, "solve", source)

    def test_sound_lines(self) -> None:
        self.assert_as_one_process(0, "check", DATASETS / "typical.txt")

    def test_a_name_is_no_pattern(self) -> None:
        for decoy in ("p1 a.txt", "p1", "p[1]"):
            self.write(decoy, PUZZLES[1])
        for name in ("p[1] {a}*?.txt", "p[1],{p1.txt"):
            self.assert_as_one_process(0, "solve", self.write(name, PUZZLES[0]))

    def test_a_cap_that_is_too_low(self) -> None:
        self.assert_as_one_process(1, "solve", "--smax=0", DATASETS / "typical.txt")

    def test_another_layout_is_refused(self) -> None:
        self.assert_refused(self.submit("check", DATASETS / "block.txt"), "one puzzle a line")

    def test_a_failure_in_a_task_is_not_taken_for_a_malformed_record(self) -> None:
        # Only tasks pass --jobs.
        script = f"""#!/bin/sh
            case "$*" in *--jobs*) {shlex.quote(NINEFOLD)} "$@" | head -n 200; exit 2;; esac
            exec {shlex.quote(NINEFOLD)} "$@"
        """
        program = self.write("failing", script)
        program.chmod(0o755)
        done = self.submit("solve", DATASETS / "typical.txt", program=str(program))
        self.assert_refused(done, "did not read it all")
