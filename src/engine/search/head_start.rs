//! The first rounds of a lone puzzle, at a third of their cost in the lanes.
//!
//! They have the same results, and lead to the same guesses, as in a lane that shares nothing. Most
//! puzzles end here. A hard one moves into the first lane, where the others can help it.

use fearless_simd::prelude::*;

use super::goal::{Finding, Goal, Leaf, Wanted};
use super::lanes::Lanes;
use crate::engine::backend::Portable;
use crate::engine::boxes::{Diagonals, Lone};
use crate::engine::branch::split_lone;
use crate::engine::triads::round;
use crate::engine::vector::Processor;
use crate::grid::{Candidates, Grid, Puzzles};

/// A puzzle that has come to so many dead ends and solutions has enough work for all the lanes.
const LEAVES: u32 = 6;
/// So has one that guesses this often before it is far along.
const BOLD_GUESSES: u32 = 3;
/// But with no more givens than this, it most likely has many solutions, and any guess will do.
const SPARSE: usize = 20;

/// The result is the lanes with the rest of the search in them, unless it has ended.
pub(super) struct HeadStart<'a, 'b> {
    /// Just one.
    pub puzzles: Puzzles<'b>,
    pub goal: &'a mut Goal<'b>,
    pub finding: &'a mut Finding,
}

/// A part of the search, and the guesses that lead to it.
type Part<S> = (Diagonals<S>, u32);

impl Portable for HeadStart<'_, '_> {
    type Output = Option<Box<Lanes>>;

    #[inline(always)]
    fn run<S: Processor>(self, simd: S) -> Self::Output {
        let Self { puzzles, goal, finding } = self;
        let mut lone = Lone::new(Diagonals::new(simd, &puzzles.candidates(0)));
        let (mut untried, mut depth, mut leaves) = (Vec::<Part<S>>::new(), 0, 0);
        let mut bold_guesses = 0;
        while leaves < LEAVES {
            if bold_guesses == BOLD_GUESSES {
                if leaves > 0 || puzzles.candidates(0).givens().clues() > SPARSE {
                    break;
                }
                bold_guesses = 0;
            }
            let status = round(simd, &mut lone);
            let twins = u64::from(status.twins.test(0) && goal.takes_twins());
            if status.dead.test(0) {
                finding.patience.spend();
            } else if status.solved.test(0) || twins > 0 {
                if goal.take(0, finding, 1 + twins, depth, &lone.cells) != Wanted::All {
                    return None;
                }
            } else {
                let is_lucky = depth > 0 && leaves == 0 && status.spare_guess[0] != 0;
                let guesses = if status.stalled.test(0) { 1 + usize::from(is_lucky) } else { 0 };
                bold_guesses += u32::from(guesses > 0 && !status.is_far_along.test(0));
                for &guess in &[status.guess_at[0], status.spare_guess[0]][..guesses] {
                    (depth, finding.guesses) = (depth + 1, finding.guesses + 1);
                    guess_at(guess, depth, &mut lone.cells, &mut untried);
                }
                continue;
            }
            (lone.cells, depth) = untried.pop()?;
            leaves += 1;
        }
        untried.push((lone.cells, depth));
        let parts = untried.iter().map(|(cells, depth)| (cells.candidates(), *depth));
        Some(Lanes::resuming(parts, leaves == 0))
    }
}

#[inline(always)]
fn guess_at<S: Simd>(guess: u16, depth: u32, cells: &mut Diagonals<S>, untried: &mut Vec<Part<S>>) {
    if untried.is_empty() {
        untried.reserve(16);
    }
    untried.push((*cells, depth));
    let newest = untried.len() - 1;
    split_lone(cells, guess, &mut untried[newest].0);
}

impl<S: Simd> Leaf for &Diagonals<S> {
    #[inline(always)]
    fn candidates(self) -> Candidates {
        Diagonals::candidates(self)
    }

    #[inline(always)]
    fn spell(self, solution: &mut Grid) {
        for (digit, mask) in solution.0.iter_mut().zip(Diagonals::candidates(self).0) {
            *digit = mask.trailing_zeros() as u8 + 1;
        }
    }
}
