"""compare-api.py, on small crates that rustdoc describes."""

import os
import subprocess
from pathlib import Path

from support import SCRIPTS, FolderTest, run

OLD = """
pub struct Grid;
pub struct Marks;
pub enum By { Puzzle, Solution }
#[derive(Clone)]
pub struct Solver(u8);
impl Solver {
    pub fn new() -> Self { Self(0) }
    pub fn solve(&self, _: &Grid, _: By) -> Option<Grid> { None }
}
"""
NEW = """
pub struct Grid;
pub struct Marks;
pub enum Key { Puzzle, Solution }
#[deprecated]
pub type By = Key;
pub trait Puzzle { type Solution; }
impl Puzzle for Grid { type Solution = Grid; }
impl Puzzle for Marks { type Solution = Grid; }
#[derive(Clone)]
pub struct Solver<P: Puzzle = Grid>(std::marker::PhantomData<P>);
impl Solver {
    pub fn new() -> Self { Self(std::marker::PhantomData) }
}
impl<P: Puzzle> Solver<P> {
    pub fn solve(&self, _: &P, _: Key) -> Option<P::Solution> { None }
}
"""


class CompareApiTest(FolderTest):
    def describe(self, name: str, source: str) -> Path:
        json = ["-Z", "unstable-options", "--output-format=json", "-o", self.folder / name]
        command = ["rustdoc", "--edition=2024", "--crate-type=lib", self.write("a.rs", source)]
        subprocess.run([*command, *json], env=os.environ | {"RUSTC_BOOTSTRAP": "1"}, check=True)
        return self.folder / name / "a.json"

    def setUp(self) -> None:
        super().setUp()
        self.old = self.describe("old", OLD)

    def compare(self, new: str) -> subprocess.CompletedProcess[str]:
        return run(SCRIPTS / "compare-api.py", self.old, self.describe("new", new))

    def test_an_alias_and_a_defaulted_parameter_lose_nothing(self) -> None:
        for new in [NEW, NEW.replace("pub type By = Key", "pub use Key as By")]:
            done = self.compare(new)
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_each_break_is_named(self) -> None:
        for before, after, lost in [
            ("pub type By", "type By", "By has exactly"),
            ("Puzzle, Solution }", "Puzzle, Solution, Band }", "By has exactly"),
            ("Puzzle = Grid", "Puzzle = Marks", "solve is a function"),
            ("impl Solver {", "impl Solver<Marks> {", "new is a function"),
            ("Grid { type Solution = Grid", "Grid { type Solution = u8", "solve is a function"),
            ("#[derive(Clone)]", "", "Clone"),
        ]:
            with self.subTest(after):
                done = self.compare(NEW.replace(before, after))
                self.assertEqual(done.returncode, 1)
                self.assertIn(lost, done.stdout)
