//! Iterative deepening: the search under `smax`.

use std::slice;

use super::backend::Backend;
use super::search::{Goal, Search};
use super::singles::Singles;
use super::triads::LockedCandidates;
use crate::cancel::{Cancelled, Poll};
use crate::grid::{CELLS, Grid, Puzzle, Puzzles, Reason};

/// No puzzle with fewer clues has only one solution (McGuire, Tugemann and Civario, 2012). So
/// singles cannot finish a grid until its clues and guesses add up to this.
pub(crate) const FEWEST_CLUES: u32 = 17;

/// The depth from which a search costs more than asking whether there is any solution to find.
const DOUBTFUL_DEPTH: u32 = 10;

/// No lower depth can solve the puzzle at `index`.
fn least_depth(puzzles: Puzzles<'_>, index: usize) -> u32 {
    match puzzles {
        Puzzles::Givens(grids) => FEWEST_CLUES.saturating_sub(grids[index].clues() as u32),
        // Pencil marks can have one solution without any given.
        Puzzles::Candidates(_) => 0,
    }
}

/// Allows each puzzle no guess, then one nested guess, and so on up to `smax`.
///
/// A puzzle gets the first of its shallowest solutions. Without one, it has no solution if the
/// whole tree was searched, and has reached the cap if not. The result is the depth at which
/// each was searched last.
pub(super) fn deepen<P: Puzzle>(
    backend: Backend,
    puzzles: &[P],
    smax: u32,
    outcomes: &mut [Result<Grid, Reason>],
    poll: Poll<'_>,
) -> Result<Vec<u32>, Cancelled> {
    let capped = Err(Reason::CapReached { smax });
    outcomes.fill(capped);
    let mut depths = vec![0; puzzles.len()];
    let mut open: Vec<usize> = (0..puzzles.len()).collect();
    for depth in 0..=smax {
        if depth == DOUBTFUL_DEPTH {
            open = settle_unsolvable(backend, puzzles, &open, smax, outcomes);
        }
        // A depth that cannot solve could only show that there is no solution, as the next will.
        let is_due = |&index: &usize| depth == smax || depth >= least_depth(P::all(puzzles), index);
        let due: Vec<usize> = open.iter().copied().filter(is_due).collect();
        if due.len() == puzzles.len() {
            search_to(depth, backend, puzzles, outcomes, poll)?;
        } else {
            let grids: Vec<P> = due.iter().map(|&index| puzzles[index]).collect();
            let mut found = vec![capped; due.len()];
            search_to(depth, backend, &grids, &mut found, poll)?;
            due.into_iter().zip(found).for_each(|(index, outcome)| outcomes[index] = outcome);
        }
        open.iter().for_each(|&index| depths[index] = depth);
        open.retain(|&index| outcomes[index] == capped);
        if open.is_empty() {
            break;
        }
        poll()?;
    }
    Ok(depths)
}

/// Decides those of the `open` puzzles that have no solution, and gives the rest.
fn settle_unsolvable<P: Puzzle>(
    backend: Backend,
    puzzles: &[P],
    open: &[usize],
    smax: u32,
    outcomes: &mut [Result<Grid, Reason>],
) -> Vec<usize> {
    let grids: Vec<P> = open.iter().map(|&index| puzzles[index]).collect();
    let findings = Search::<LockedCandidates>::new(P::all(&grids), Goal::Count(1)).finish(backend);
    let mut solvable = Vec::new();
    for (&index, finding) in open.iter().zip(findings) {
        if finding.solutions > 0 {
            solvable.push(index);
        } else if !reaches_cap(backend, &puzzles[index], smax) {
            outcomes[index] = Err(Reason::NoSolution);
        }
    }
    solvable
}

/// Whether the cap cuts a path short in the tree of a puzzle with no solution. The first one settles
/// it. A tree can also be vast without ever meeting the cap, so the looking has a limit. That is
/// in rounds, each of which takes all 32 lanes one step on any back end.
fn reaches_cap<P: Puzzle>(backend: Backend, puzzle: &P, smax: u32) -> bool {
    /// Together about a tenth of a second.
    const TURNS: usize = 1024;
    const ROUNDS_PER_TURN: u64 = 64;
    // Each guess fills a blank.
    if smax as usize >= CELLS - puzzle.to_givens().clues() {
        return false;
    }
    let puzzles = P::all(slice::from_ref(puzzle));
    let mut search = Search::<Singles>::new(puzzles, Goal::Count(1)).with_max_depth(smax);
    for _ in 0..TURNS {
        if search.run(backend, ROUNDS_PER_TURN) || search.findings()[0].capped {
            break;
        }
    }
    search.findings()[0].capped
}

/// Overwrites the outcome of each puzzle that so many nested guesses decide.
fn search_to<P: Puzzle>(
    depth: u32,
    backend: Backend,
    puzzles: &[P],
    outcomes: &mut [Result<Grid, Reason>],
    poll: Poll<'_>,
) -> Result<(), Cancelled> {
    let search = Search::<Singles>::new(P::all(puzzles), Goal::First(outcomes));
    let findings = search.with_max_depth(depth).try_finish(backend, poll)?;
    for (outcome, finding) in outcomes.iter_mut().zip(findings) {
        if finding.solutions == 0 && !finding.capped {
            *outcome = Err(Reason::NoSolution);
        }
    }
    Ok(())
}
