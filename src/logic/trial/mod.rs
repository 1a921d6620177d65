//! The depth of trial and error, with singles as the only technique.
//!
//! A trial places a mark and applies the depth below. If that ends in a contradiction, the mark
//! goes. Removing marks never spoils a trial, so the order does not matter, and isomorphs agree.

mod lanes;

use self::lanes::Trials;
use super::board::{Board, House, Mark, has_one, has_several};
use super::watch::{Stopped, Watch, Watcher};
use crate::grid::{Candidates, Grid};

/// The depth, from 1 to 3, of a puzzle with one solution, given where singles stall in it.
pub(super) fn depth(
    fixpoint: &Candidates,
    solution: &Grid,
    watcher: Option<Watcher<'_>>,
) -> Result<u8, Stopped> {
    let (mut board, mut trials) = (Board::new(fixpoint.masks()), Trials::default());
    let is_false = |mark: Mark| !mark.is_in(solution);
    exhaust_trials(&mut board, &mut trials, is_false);
    let mut depth = 1;
    while open_marks(&board).next().is_some() {
        let before = board.mark_count();
        for mark in open_marks(&board).filter(|&mark| is_false(mark)).collect::<Vec<_>>() {
            Watch { watcher, candidates_left: open_marks(&board).count() }.check()?;
            if board.has(mark) && fails_on_trial(&board, mark, &mut trials) {
                remove_with_singles(&mut board, vec![mark]);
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

/// Here a filled cell keeps its one mark, so that an empty house is always a contradiction.
fn open_marks(board: &Board) -> impl Iterator<Item = Mark> {
    board.marks().filter(|mark| has_several(board.digits(mark.cell())))
}

/// Whether trials of depth 1 refute a mark.
fn fails_on_trial(board: &Board, mark: Mark, trials: &mut Trials) -> bool {
    let others = board.marks_in(House::of_cell(mark.cell())).filter(|&other| other != mark);
    let mut board = board.clone();
    !(remove_with_singles(&mut board, others.collect())
        && exhaust_trials(&mut board, trials, |_| true))
}

/// Removes each `suspect` mark that singles refute, until none is left. False for a contradiction.
fn exhaust_trials(board: &mut Board, trials: &mut Trials, suspect: impl Fn(Mark) -> bool) -> bool {
    loop {
        let suspects: Vec<Mark> = open_marks(board).filter(|&mark| suspect(mark)).collect();
        let refuted = trials.refuted(board, &suspects);
        if refuted.is_empty() {
            return true;
        } else if !remove_with_singles(board, refuted) {
            return false;
        }
    }
}

/// False for a contradiction.
fn remove_with_singles(board: &mut Board, mut doomed: Vec<Mark>) -> bool {
    while let Some(mark) = doomed.pop() {
        if !board.has(mark) {
            continue;
        }
        board.remove(mark);
        for (house, _) in mark.houses() {
            if board.left(house) == 0 {
                return false;
            } else if has_one(board.left(house)) {
                for (house, bit) in house.first(board.left(house)).houses() {
                    doomed.extend(house.marks(board.left(house) & !bit));
                }
            }
        }
    }
    true
}
