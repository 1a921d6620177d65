//! Singles without any search: how far they take each puzzle, and where `smax` would then guess.

use super::Solver;
use super::backend::Portable;
use super::board::{Board, LANES};
use super::kernel::{LaneSet, Runner, lanes_of};
use super::singles::Singles;
use super::vector::Processor;
use crate::grid::{Cell, Digits, Grid};

/// A puzzle to which naked and hidden singles add nothing.
#[derive(Clone, Copy)]
pub(crate) struct Fixpoint {
    pub grid: Grid,
    /// The first cell with the fewest candidates. `None` if the grid is full.
    pub guess_at: Option<Cell>,
}

impl Solver {
    /// Applies singles to each puzzle until nothing changes. Meant for puzzles with a solution:
    /// one that runs into a contradiction comes back as given, with nothing to guess at.
    pub(crate) fn singles_fixpoints(&self, puzzles: &[Grid]) -> Vec<Fixpoint> {
        self.backend.run(ApplySingles(puzzles))
    }
}

struct ApplySingles<'a>(&'a [Grid]);

impl Portable for ApplySingles<'_> {
    type Output = Vec<Fixpoint>;

    #[inline(always)]
    fn run<S: Processor>(self, simd: S) -> Vec<Fixpoint> {
        let mut fixpoints: Vec<_> =
            self.0.iter().map(|&grid| Fixpoint { grid, guess_at: None }).collect();
        let mut waiting = self.0.iter().enumerate();
        let (mut board, mut puzzle_in) = (Board::EMPTY, [0; LANES]);
        let mut runner = Runner::new(simd);
        let mut busy: LaneSet = 0;
        loop {
            for (lane, (index, puzzle)) in lanes_of(!busy).zip(&mut waiting) {
                board.load(simd, lane, puzzle, Digits::ALL);
                puzzle_in[lane] = index;
                busy |= 1 << lane;
            }
            if busy == 0 {
                return fixpoints;
            }
            let outlook = runner.round::<Singles>(&mut board, busy);
            for lane in lanes_of(outlook.solved) {
                board.solution(simd, lane, &mut fixpoints[puzzle_in[lane]].grid);
            }
            for lane in lanes_of(outlook.stalled) {
                let guess_at = Some(Cell::at(outlook.guess_at[lane].into()));
                fixpoints[puzzle_in[lane]] =
                    Fixpoint { grid: filled_cells(&board, lane), guess_at };
            }
            busy &= !(outlook.dead | outlook.solved | outlook.stalled);
        }
    }
}

/// The cells of a lane that are down to one candidate.
#[inline(always)]
fn filled_cells(board: &Board, lane: usize) -> Grid {
    const ONLY_DIGIT: [u8; 512] = {
        let mut only = [0; 512];
        let mut digit = 1;
        while digit <= 9 {
            only[1 << (digit - 1)] = digit;
            digit += 1;
        }
        only
    };
    let mut grid = Grid::EMPTY;
    for (cell, digit) in grid.0.iter_mut().enumerate() {
        *digit = ONLY_DIGIT[usize::from((board.get(lane, cell) & Digits::ALL).0)];
    }
    grid
}
