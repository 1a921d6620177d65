//! Selecting puzzles by their verdict, their clues and their rating.

use std::ops::RangeInclusive;

use super::kind::{Givens, Kind};
use super::rate::{SHARE, with_rater};
use crate::corpus::Band;
use crate::{Cancelled, Puzzle, Rating, RatingFields, Run, Solver, Verdict};

/// Whether each puzzle passes the solver's check, and has so many `clues`.
pub fn select<K: Kind>(
    run: &Run,
    solver: &Solver,
    puzzles: &[K],
    clues: &RangeInclusive<usize>,
) -> Result<Vec<bool>, Cancelled> {
    let passes = |(puzzle, verdict): (&K, Verdict)| {
        verdict.reason().is_none() && clues.contains(&puzzle.to_grid().any().clues())
    };
    Ok(puzzles.iter().zip(K::check(run, solver, puzzles)?).map(passes).collect())
}

/// Whether each puzzle is `passing` and lies in the `band`. Only those that pass are rated.
pub fn within_band<P: Puzzle>(
    run: &Run,
    solver: &Solver<P>,
    puzzles: &[P],
    passing: &[bool],
    band: &Band,
) -> Result<Vec<bool>, Cancelled> {
    narrow(run, puzzles, passing, SHARE, &|some| {
        with_rater(run, solver, |rater| band.admits(rater, some))
    })
}

/// The same for a range of depths.
pub fn within_depth<P: Puzzle>(
    run: &Run,
    solver: &Solver<P>,
    puzzles: &[P],
    passing: &[bool],
    depths: &RangeInclusive<u8>,
) -> Result<Vec<bool>, Cancelled> {
    let fields = RatingFields { depth: true, ..RatingFields::NONE };
    let is_within = |it: &Rating| it.depth.is_some_and(|depth| depths.contains(&(depth as u8)));
    narrow(run, puzzles, passing, 1024..=1024, &|some| {
        Ok(solver.rate_batch(some, fields).iter().map(is_within).collect())
    })
}

type Test<'a, P> = &'a (dyn Fn(&[P]) -> Result<Vec<bool>, Cancelled> + Sync);

fn narrow<P: Puzzle>(
    run: &Run,
    puzzles: &[P],
    passing: &[bool],
    share: RangeInclusive<usize>,
    test: Test<'_, P>,
) -> Result<Vec<bool>, Cancelled> {
    let tested: Vec<P> = puzzles.iter().zip(passing).filter(|it| *it.1).map(|it| *it.0).collect();
    let mut admitted =
        run.map_ranges(tested.len(), share, &|range| test(&tested[range]))?.into_iter();
    Ok(passing.iter().map(|&passes| passes && admitted.next() == Some(true)).collect())
}
