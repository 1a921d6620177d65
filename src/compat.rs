//! Released names that have better ones now. Each forwards to the name that its note gives.

#![expect(missing_docs, reason = "the notes point to the documented names")]

use std::ops::ControlFlow;

#[deprecated = "use `ClassBy`"]
pub use crate::corpus::ClassBy as By;
use crate::engine::Limit;
pub use crate::engine::PartialCount;
use crate::grid::Puzzles;
use crate::{
    Cancelled, Candidates, Explanation, Grid, Isomorphism, Mistake, Puzzle, Rater, Rating,
    RatingFields, Reason, Score, Solver, Verdict,
};
#[cfg(feature = "io")]
use crate::{Run, jobs::count_watched};

type Outcomes = Vec<Result<Grid, Reason>>;
type Grades = Vec<Result<(), Mistake>>;

impl Solver {
    #[deprecated = "use `of::<Candidates>().check_batch`"]
    pub fn check_marks(&self, puzzles: &[Candidates]) -> Vec<Verdict> {
        self.of().check_batch(puzzles)
    }

    #[deprecated = "use `of::<Candidates>().solve_batch`"]
    pub fn solve_marks(&self, puzzles: &[Candidates]) -> Outcomes {
        self.of().solve_batch(puzzles)
    }

    #[deprecated = "use `of::<Candidates>().solve_batch`"]
    pub fn solve_candidates(&self, puzzles: &[Candidates]) -> Outcomes {
        with_bare_reasons(self.with_smax(None).of().solve_batch(puzzles))
    }

    #[deprecated = "use `of::<Candidates>().solutions`"]
    pub fn solutions_of_marks<'a>(
        &self,
        puzzle: &'a Candidates,
    ) -> impl Iterator<Item = Grid> + use<'a> {
        self.of().solutions(puzzle)
    }

    #[deprecated = "use `of::<Candidates>().count_batch`"]
    pub fn count_candidates(&self, puzzles: &[Candidates], limit: u64) -> Vec<u64> {
        self.of().count_batch(puzzles, limit)
    }

    #[deprecated = "use `of::<Candidates>().guesses`"]
    pub fn guesses_on_marks(&self, puzzles: &[Candidates], limit: u64) -> Vec<u64> {
        self.of().guesses(puzzles, limit)
    }

    #[deprecated = "use `of::<Candidates>().verify_batch`"]
    pub fn verify_marks(&self, puzzles: &[Candidates], answers: &[Grid]) -> Grades {
        self.of().verify_batch(puzzles, answers)
    }

    #[deprecated = "use `verify_replies`"]
    pub fn verify_claims(&self, puzzles: &[Grid], answers: &[Option<Grid>]) -> Grades {
        self.verify_replies(puzzles, answers, true)
    }

    #[deprecated = "use `of::<Candidates>().verify_replies`"]
    pub fn verify_claims_on_marks(
        &self,
        puzzles: &[Candidates],
        answers: &[Option<Grid>],
    ) -> Grades {
        self.of().verify_replies(puzzles, answers, true)
    }

    #[deprecated = "use `of::<Candidates>().score_batch`"]
    pub fn score_marks(&self, puzzles: &[Candidates], answers: &[Grid]) -> Vec<Score> {
        self.of().score_batch(puzzles, answers)
    }

    #[deprecated = "use `of::<Candidates>().minimize_batch`"]
    pub fn minimize_marks(&self, puzzles: &[Candidates]) -> Vec<Result<Candidates, Reason>> {
        self.of().minimize_batch(puzzles)
    }

    #[deprecated = "use `of::<Candidates>().minimize_seeded`"]
    pub fn minimize_marks_seeded(
        &self,
        puzzles: &[Candidates],
        seed: u64,
        indices: &[u64],
    ) -> Vec<Result<Candidates, Reason>> {
        self.of().minimize_seeded(puzzles, seed, indices)
    }

    #[deprecated = "use `of::<Candidates>().rate_batch`"]
    pub fn rate_marks(&self, puzzles: &[Candidates], fields: RatingFields) -> Vec<Rating> {
        self.of().rate_batch(puzzles, fields)
    }

    #[deprecated = "use `of::<Candidates>().explain`"]
    pub fn explain_marks(&self, puzzle: &Candidates) -> Explanation {
        self.of().explain(puzzle)
    }

    #[deprecated = "use `Run::solve` and a `Cancel`"]
    pub fn solve_watched(
        &self,
        puzzles: &[Grid],
        watch: impl Fn() -> ControlFlow<()>,
    ) -> Option<Outcomes> {
        solve_watched(self, puzzles, watch)
    }

    #[deprecated = "use `Run::solve` and a `Cancel`"]
    pub fn solve_marks_watched(
        &self,
        puzzles: &[Candidates],
        watch: impl Fn() -> ControlFlow<()>,
    ) -> Option<Outcomes> {
        solve_watched(&self.of(), puzzles, watch)
    }

    #[deprecated = "use `Run::count` and a `Cancel`"]
    pub fn count_partly(&self, puzzles: &[Grid], limit: u64) -> PartialCount {
        PartialCount::first_turn(self, Puzzles::Givens(puzzles), Limit::Firm(limit))
    }

    #[deprecated = "use `Run::count` and a `Cancel`"]
    pub fn count_marks_partly(&self, puzzles: &[Candidates], limit: u64) -> PartialCount {
        PartialCount::first_turn(self, Puzzles::Candidates(puzzles), Limit::Firm(limit))
    }

    #[deprecated = "use `Run::count` and a `Cancel`"]
    pub fn count_candidates_partly(&self, puzzles: &[Candidates], limit: u64) -> PartialCount {
        PartialCount::next_turn(self, puzzles, limit)
    }
}

impl<'a> Rater<'a> {
    #[deprecated = "use `with_cancel` and `with_progress`"]
    #[must_use]
    pub fn with_watcher(mut self, watcher: &'a (dyn Fn(usize) -> ControlFlow<()> + Sync)) -> Self {
        self.watcher = watcher;
        self
    }
}

impl Isomorphism {
    #[deprecated = "use `transform`"]
    pub fn apply(&self, grid: &Grid) -> Grid {
        self.transform(grid)
    }

    #[deprecated = "use `transform`"]
    pub fn apply_to_marks(&self, marks: &Candidates) -> Candidates {
        self.transform(marks)
    }
}

#[cfg(feature = "io")]
impl Run {
    #[deprecated = "use `count`, with `with_cancel` and `with_progress`"]
    pub fn count_batch(
        &self,
        solver: &Solver,
        puzzles: &[Grid],
        limit: u64,
        watch: impl Fn(u64) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<u64>, Cancelled> {
        count_with_watcher(self, solver, Puzzles::Givens(puzzles), limit, watch)
    }

    #[deprecated = "use `count`, with `with_cancel` and `with_progress`"]
    pub fn count_marks(
        &self,
        solver: &Solver,
        puzzles: &[Candidates],
        limit: u64,
        watch: impl Fn(u64) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<u64>, Cancelled> {
        count_with_watcher(self, solver, Puzzles::Candidates(puzzles), limit, watch)
    }
}

#[cfg(feature = "io")]
fn count_with_watcher(
    run: &Run,
    solver: &Solver,
    puzzles: Puzzles<'_>,
    limit: u64,
    watch: impl Fn(u64) -> ControlFlow<()> + Sync,
) -> Result<Vec<u64>, Cancelled> {
    let watch = |so_far: u128, _| go_on_if(watch(so_far.try_into().unwrap_or(u64::MAX)));
    count_watched(run, solver, puzzles, limit, &watch)
}

fn with_bare_reasons(outcomes: Outcomes) -> Outcomes {
    let bare = |why| if why == Reason::MultipleSolutions { why } else { Reason::NoSolution };
    outcomes.into_iter().map(|outcome| outcome.map_err(bare)).collect()
}

fn solve_watched<P: Puzzle>(
    solver: &Solver<P>,
    puzzles: &[P],
    watch: impl Fn() -> ControlFlow<()>,
) -> Option<Outcomes> {
    let mut outcomes = vec![Err(Reason::NoSolution); puzzles.len()];
    solver
        .options
        .solve(P::all(puzzles), &mut outcomes, &|| go_on_if(watch()))
        .ok()
        .map(|()| outcomes)
}

fn go_on_if(watched: ControlFlow<()>) -> Result<(), Cancelled> {
    watched.continue_value().ok_or(Cancelled)
}
