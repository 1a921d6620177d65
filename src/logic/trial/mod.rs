//! The depth of trial and error, with singles as the only technique.
//!
//! A trial places a mark and applies the depth below. If that ends in a contradiction, the mark
//! goes. Removing marks never spoils a trial, so the order does not matter, and isomorphs agree.

mod lanes;

use self::lanes::Trials;
use super::board::Board;
use crate::cancel::Cancelled;
use crate::engine::Backend;
use crate::grid::{Candidates, Constraint, Grid, Mark};

/// The depth, from 1 to 3, of a puzzle with one solution, given where singles stall in it.
/// Now and then `poll` is told how many candidates are left.
pub(crate) fn depth(
    backend: Backend,
    fixpoint: &Candidates,
    solution: &Grid,
    poll: &dyn Fn(usize) -> Result<(), Cancelled>,
) -> Result<u8, Cancelled> {
    let (mut board, mut trials) = (Board::where_singles_stall(fixpoint), Trials::new(backend));
    let is_false = |mark: Mark| !mark.is_in(solution);
    exhaust_trials(&mut board, &mut trials, is_false);
    let mut depth = 1;
    while !board.is_full() {
        let before = board.mark_count();
        for mark in board.marks().filter(|&mark| is_false(mark)).collect::<Vec<_>>() {
            poll(board.mark_count())?;
            if board.has(mark) && fails_on_trial(&board, mark, &mut trials) {
                remove_with_singles(&mut board, [mark]);
                exhaust_trials(&mut board, &mut trials, is_false);
            }
        }
        if board.mark_count() == before {
            return Ok(3);
        }
        depth = 2;
    }
    Ok(depth)
}

/// How well a puzzle with one solution resists trials of depth 1, from 0 to 1,000, given where singles
/// stall in it.
///
/// All false marks are tried together, three times over, and this is the mean share of them that is
/// left after each pass. It takes microseconds, and tends to grow with the SE rating. Seeds of
/// `generate` depend on it, so it may not change.
#[cfg(feature = "io")]
pub(crate) fn resistance(backend: Backend, fixpoint: &Candidates, solution: &Grid) -> u16 {
    const PASSES: usize = 3;
    let (mut board, mut trials) = (Board::where_singles_stall(fixpoint), Trials::new(backend));
    let (mut at_first, mut survivors) = (None, 0);
    for _ in 0..PASSES {
        let suspects: Vec<Mark> = board.marks().filter(|mark| !mark.is_in(solution)).collect();
        let refuted = trials.refuted(&board, &suspects, u32::MAX);
        at_first.get_or_insert(suspects.len());
        survivors += suspects.len() - refuted.len();
        remove_with_singles(&mut board, refuted);
    }
    (1000 * survivors / PASSES / at_first.unwrap_or(0).max(1)) as u16
}

/// Whether trials of depth 1 refute a mark.
fn fails_on_trial(board: &Board, mark: Mark, trials: &mut Trials) -> bool {
    let others = board.marks_in(Constraint::of_cell(mark.cell())).filter(|&other| other != mark);
    let mut board = board.clone();
    !(remove_with_singles(&mut board, others) && exhaust_trials(&mut board, trials, |_| true))
}

/// Removes each `suspect` mark that singles refute, until none is left. False for a contradiction.
fn exhaust_trials(board: &mut Board, trials: &mut Trials, suspect: impl Fn(Mark) -> bool) -> bool {
    /// With this many refuted, starting again from the smaller board is quicker than going on.
    const PLENTY: u32 = 8;
    loop {
        let suspects: Vec<Mark> = board.marks().filter(|&mark| suspect(mark)).collect();
        let refuted = trials.refuted(board, &suspects, PLENTY);
        if refuted.is_empty() {
            return true;
        } else if !remove_with_singles(board, refuted) {
            return false;
        }
    }
}

/// False for a contradiction.
fn remove_with_singles(board: &mut Board, marks: impl IntoIterator<Item = Mark>) -> bool {
    let open = board.open_constraints();
    marks.into_iter().for_each(|mark| board.remove(mark));
    // A placed mark meets four constraints. Any other that has been emptied cannot be met.
    4 * board.place_singles(true) + board.open_constraints() == open
}
