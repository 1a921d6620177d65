//! What givens, pencil marks and grids of other sizes have in common, so that each command is written once.

use std::fmt::Display;
use std::ops::{ControlFlow, Range};

use super::minimize::minimize;
use super::solve::SHARE;
use crate::corpus::{Claims, with_gaps};
use crate::io::Row;
use crate::sized::{AnyGrid, SizedGrid, SizedScore, SizedSolver};
use crate::{
    Cancelled, Candidates, Cell, ClassBy, Grid, Isomorphism, Mistake, Puzzle, Reason, Run, Score,
    Solver, Verdict,
};

/// A result for each puzzle, or the reason that it has none.
pub type Results<T> = Result<Vec<Result<T, Reason>>, Cancelled>;

/// A kind of puzzle. Each method does what the [`Solver`]'s of that name does, with its options.
#[expect(missing_docs, reason = "the solver's methods have them")]
pub trait Kind: Copy + Display + Send + Sync + 'static {
    /// What its solutions are.
    type Grid: Givens;

    fn to_grid(&self) -> Self::Grid;
    /// Whether `grid` keeps its givens, or its candidates.
    fn allows(&self, grid: &Self::Grid) -> bool;
    fn shuffled(&self, seed: u64, index: u64) -> Self;
    fn for_each_solution(
        &self,
        solver: &Solver,
        take: &mut dyn FnMut(Self::Grid) -> ControlFlow<()>,
    );

    fn check(run: &Run, solver: &Solver, puzzles: &[Self]) -> Result<Vec<Verdict>, Cancelled>;
    fn solve(run: &Run, solver: &Solver, puzzles: &[Self]) -> Results<Self::Grid>;
    fn count(
        run: &Run,
        solver: &Solver,
        puzzles: &[Self],
        limit: u128,
    ) -> Result<Vec<u128>, Cancelled>;
    /// In reading order, or with a seed in the random order of each index.
    fn minimize(
        run: &Run,
        solver: &Solver,
        puzzles: &[Self],
        seed: Option<u64>,
        indices: &[u64],
    ) -> Results<Self>;

    fn count_batch(solver: &Solver, puzzles: &[Self], limit: u64) -> Vec<u64>;
    fn guesses(solver: &Solver, puzzles: &[Self], limit: u64) -> Vec<u64>;
    fn verify_batch(
        solver: &Solver,
        puzzles: &[Self],
        answers: &[Self::Grid],
    ) -> Vec<Result<(), Mistake>>;
    fn score_batch(solver: &Solver, puzzles: &[Self], answers: &[Self::Grid]) -> Vec<SizedScore>;

    /// As [`Solver::verify_replies`], for `answers` among which a missing one is empty.
    fn verify_with_gaps(
        solver: &Solver,
        puzzles: &[Self],
        answers: &[Self::Grid],
        is_missing: &dyn Fn(usize) -> bool,
        accept_unsolvable: bool,
    ) -> Vec<Result<(), Mistake>> {
        let is_full = &|nth: usize| !answers[nth].any().cells().contains(&0);
        let count = &|claimed: &[Self]| Self::count_batch(solver, claimed, 1);
        let claims = accept_unsolvable.then_some(Claims { is_full, count });
        with_gaps(Self::verify_batch(solver, puzzles, answers), puzzles, is_missing, claims)
    }
}

/// A kind that is a grid itself.
pub trait Givens: Kind<Grid = Self> + From<Grid> + Eq + Row {
    /// A view of it.
    fn any(&self) -> AnyGrid<'_>;

    /// A copy of `grid`, which must have its size, or else a grid of its size with no clue.
    fn or_empty(&self, grid: Option<AnyGrid<'_>>) -> Self;

    /// As [`Score::new`], for this puzzle.
    fn score(&self, answer: &Self, solution: &Self) -> SizedScore;

    /// As [`Solver::classes`]. Each must have a size that has canonical forms.
    fn classes(solver: &Solver, puzzles: &[Self], by: ClassBy) -> Vec<Result<Self, Reason>>;

    /// For each, a 9x9 grid that stands for its class. One that repeats a digit stands for itself, and
    /// has its reason too.
    fn class_keys(solver: &Solver, puzzles: &[Self], by: ClassBy) -> Vec<(Grid, Option<Reason>)> {
        let classes = puzzles.iter().zip(Self::classes(solver, puzzles, by));
        classes
            .map(|(own, class)| (class.as_ref().unwrap_or(own).any().key(), class.err()))
            .collect()
    }
}

impl<P: Puzzle> Kind for P {
    type Grid = Grid;

    #[inline]
    fn to_grid(&self) -> Grid {
        self.to_givens()
    }

    fn allows(&self, grid: &Grid) -> bool {
        let marks: Candidates = (*self).into();
        Cell::all().all(|cell| marks.digits(cell).any(|digit| digit == grid[cell]))
    }

    #[inline]
    fn shuffled(&self, seed: u64, index: u64) -> Self {
        Isomorphism::seeded(seed, index).transform(self)
    }

    fn for_each_solution(&self, solver: &Solver, take: &mut dyn FnMut(Grid) -> ControlFlow<()>) {
        _ = solver.of().solutions(self).try_for_each(take);
    }

    fn check(run: &Run, solver: &Solver, puzzles: &[P]) -> Result<Vec<Verdict>, Cancelled> {
        run.check(&solver.of(), puzzles)
    }

    fn solve(run: &Run, solver: &Solver, puzzles: &[P]) -> Results<Grid> {
        run.solve(&solver.of(), puzzles)
    }

    fn count(
        run: &Run,
        solver: &Solver,
        puzzles: &[P],
        limit: u128,
    ) -> Result<Vec<u128>, Cancelled> {
        run.count_wide(&solver.of(), puzzles, limit)
    }

    fn minimize(
        run: &Run,
        solver: &Solver,
        puzzles: &[P],
        seed: Option<u64>,
        indices: &[u64],
    ) -> Results<P> {
        minimize(run, &solver.of(), puzzles, seed, indices)
    }

    fn count_batch(solver: &Solver, puzzles: &[P], limit: u64) -> Vec<u64> {
        solver.of().count_batch(puzzles, limit)
    }

    fn guesses(solver: &Solver, puzzles: &[P], limit: u64) -> Vec<u64> {
        solver.of().guesses(puzzles, limit)
    }

    fn verify_batch(solver: &Solver, puzzles: &[P], answers: &[Grid]) -> Vec<Result<(), Mistake>> {
        solver.of().verify_batch(puzzles, answers)
    }

    fn score_batch(solver: &Solver, puzzles: &[P], answers: &[Grid]) -> Vec<SizedScore> {
        solver.of().score_batch(puzzles, answers).into_iter().map(Into::into).collect()
    }
}

impl Givens for Grid {
    #[inline]
    fn any(&self) -> AnyGrid<'_> {
        self.into()
    }

    #[inline]
    fn or_empty(&self, grid: Option<AnyGrid<'_>>) -> Self {
        *grid.and_then(AnyGrid::nine).unwrap_or(&Self::EMPTY)
    }

    fn score(&self, answer: &Self, solution: &Self) -> SizedScore {
        Score::new(self, answer, Some(solution)).into()
    }

    fn classes(solver: &Solver, puzzles: &[Self], by: ClassBy) -> Vec<Result<Self, Reason>> {
        solver.classes(puzzles, by)
    }
}

/// Shares `work` on ranges of the puzzles among the threads of `run`, which can stop it.
fn on_threads<T: Send>(
    run: &Run,
    solver: &Solver,
    puzzles: &[SizedGrid],
    work: impl Fn(&SizedSolver, Range<usize>) -> Vec<T> + Sync,
) -> Result<Vec<T>, Cancelled> {
    // Enough to fill the lanes. A large grid takes a hundred times as long as a small one.
    let share =
        if puzzles.first().is_some_and(|it| it.shape().side() > 9) { 64..=1024 } else { SHARE };
    run.map_ranges(puzzles.len(), share, &|range| {
        SizedSolver::until(*solver, run.cancel_flag(), |solver| work(solver, range))
    })
}

impl Kind for SizedGrid {
    type Grid = Self;

    fn to_grid(&self) -> Self {
        *self
    }

    fn allows(&self, grid: &Self) -> bool {
        grid.is_full() && grid.extends(self)
    }

    fn shuffled(&self, seed: u64, index: u64) -> Self {
        Self::shuffled(self, seed, index)
    }

    fn for_each_solution(&self, solver: &Solver, take: &mut dyn FnMut(Self) -> ControlFlow<()>) {
        SizedSolver::from(*solver).for_each_solution(self, take);
    }

    fn check(run: &Run, solver: &Solver, puzzles: &[Self]) -> Result<Vec<Verdict>, Cancelled> {
        on_threads(run, solver, puzzles, |solver, range| solver.check_batch(&puzzles[range]))
    }

    fn solve(run: &Run, solver: &Solver, puzzles: &[Self]) -> Results<Self> {
        on_threads(run, solver, puzzles, |solver, range| solver.solve_batch(&puzzles[range]))
    }

    fn count(
        run: &Run,
        solver: &Solver,
        puzzles: &[Self],
        limit: u128,
    ) -> Result<Vec<u128>, Cancelled> {
        let nine = |grids: &[Grid]| run.count_wide(solver, grids, limit).unwrap_or_default();
        on_threads(run, solver, puzzles, |own, range| own.count_wide(&puzzles[range], limit, &nine))
    }

    fn minimize(
        run: &Run,
        solver: &Solver,
        puzzles: &[Self],
        seed: Option<u64>,
        indices: &[u64],
    ) -> Results<Self> {
        on_threads(run, solver, puzzles, |solver, range| match seed {
            Some(seed) => solver.minimize_seeded(&puzzles[range.clone()], seed, &indices[range]),
            None => solver.minimize_batch(&puzzles[range]),
        })
    }

    fn count_batch(solver: &Solver, puzzles: &[Self], limit: u64) -> Vec<u64> {
        SizedSolver::from(*solver).count_batch(puzzles, limit)
    }

    fn guesses(solver: &Solver, puzzles: &[Self], limit: u64) -> Vec<u64> {
        SizedSolver::from(*solver).guesses(puzzles, limit)
    }

    fn verify_batch(
        solver: &Solver,
        puzzles: &[Self],
        answers: &[Self],
    ) -> Vec<Result<(), Mistake>> {
        let solver = SizedSolver::from(*solver);
        puzzles.iter().zip(answers).map(|(puzzle, answer)| solver.verify(puzzle, answer)).collect()
    }

    fn score_batch(solver: &Solver, puzzles: &[Self], answers: &[Self]) -> Vec<SizedScore> {
        SizedSolver::from(*solver).score_batch(puzzles, answers)
    }
}

impl Givens for SizedGrid {
    #[inline]
    fn any(&self) -> AnyGrid<'_> {
        self.into()
    }

    fn or_empty(&self, grid: Option<AnyGrid<'_>>) -> Self {
        // The puzzle says which way the boxes lie.
        let cells = grid.map_or(&[0; 256][..], AnyGrid::cells);
        self.with_cells(cells.iter().copied())
    }

    fn score(&self, answer: &Self, solution: &Self) -> SizedScore {
        SizedScore::new(self, answer, Some(solution))
    }

    fn classes(solver: &Solver, puzzles: &[Self], by: ClassBy) -> Vec<Result<Self, Reason>> {
        SizedSolver::from(*solver).classes(puzzles, by).expect("no other size is read for this")
    }
}
