//! The first rungs for many puzzles at once, a lane for each, which is all that easy ones need.
//!
//! Hidden singles end in the same grid in any order. So a lane places all that it has, and allows
//! itself a harder kind only once the easier ones have run out.

use fearless_simd::{prelude::*, u16x16};

use crate::engine::{Portable, Processor};
use crate::grid::{BOXES, CELLS, Candidates, Unit, cells_of, units_of};

pub(super) const LANES: usize = 16;
/// The stages of a lane: a last open cell, a hidden single in a box, and one in a line.
const SCORES: [u8; 3] = [10, 12, 15];

/// How far hidden singles take a puzzle.
pub(super) struct Opening {
    /// The candidates of each cell, unless all are filled. A filled one has none.
    pub cells: Option<[u16; CELLS]>,
    /// Of the first step and of the hardest, if there was any.
    pub scores: Option<[u8; 2]>,
}

/// Works out the openings of up to [`LANES`] puzzles.
pub(super) struct Openings<'a>(pub &'a [Candidates]);

impl Portable for Openings<'_> {
    type Output = Vec<Opening>;

    #[inline(always)]
    fn run<S: Processor>(self, simd: S) -> Vec<Opening> {
        let none = u16x16::splat(simd, 0);
        let (mut cells, mut givens) = ([none; CELLS], [none; CELLS]);
        for (lane, puzzle) in self.0.iter().enumerate() {
            for (cell, &digits) in cells.iter_mut().zip(puzzle.masks()) {
                cell[lane % LANES] = digits;
            }
        }
        for (given, &digits) in givens.iter_mut().zip(&cells) {
            *given = if_single(digits);
        }
        fill(&mut cells, &givens);
        let scores = place_hidden_singles(&mut cells);
        let mut open = none;
        for &digits in &cells {
            open |= digits;
        }
        let opening = |lane: usize| Opening {
            cells: (open[lane] != 0).then(|| std::array::from_fn(|cell| cells[cell][lane])),
            scores: scores[lane],
        };
        (0..self.0.len().min(LANES)).map(opening).collect()
    }
}

#[inline(always)]
fn place_hidden_singles<S: Simd>(cells: &mut [u16x16<S>; CELLS]) -> [Option<[u8; 2]>; LANES] {
    let none = u16x16::splat(cells[0].simd, 0);
    let (mut stages, mut scores) = (none, [None; LANES]);
    while stages.simd_lt(SCORES.len() as u16).any_true() {
        let mut singles = [none; Unit::COUNT];
        for (unit, singles) in singles.iter_mut().enumerate() {
            let (mut once, mut twice) = (none, none);
            for cell in cells_of(unit) {
                twice |= once & cells[cell];
                once |= cells[cell];
            }
            // A unit with one digit left has one open cell left.
            let is_allowed = stages.simd_ge(if BOXES.contains(&unit) { 1 } else { 2 });
            *singles = is_allowed.select(once & !twice, if_single(once));
        }
        let mut picks = *cells;
        for (cell, pick) in picks.iter_mut().enumerate() {
            *pick &= around(&singles, cell);
        }
        let placed = fill(cells, &picks);
        for lane in 0..LANES {
            match SCORES.get(usize::from(stages[lane])) {
                Some(&score) if placed[lane] != 0 => {
                    scores[lane].get_or_insert([score; 2])[1] = score
                }
                _ => stages[lane] += 1,
            }
        }
    }
    scores
}

/// Fills each cell that has a pick, and gives the digits that were placed anywhere.
#[inline(always)]
fn fill<S: Simd>(cells: &mut [u16x16<S>; CELLS], picks: &[u16x16<S>; CELLS]) -> u16x16<S> {
    let none = u16x16::splat(cells[0].simd, 0);
    let (mut placed, mut anywhere) = ([none; Unit::COUNT], none);
    for (unit, placed) in placed.iter_mut().enumerate() {
        for cell in cells_of(unit) {
            *placed |= picks[cell];
        }
        anywhere |= *placed;
    }
    for (cell, digits) in cells.iter_mut().enumerate() {
        *digits = picks[cell].simd_eq(none).select(*digits & !around(&placed, cell), none);
    }
    anywhere
}

/// The union over a cell's three units.
#[inline(always)]
fn around<S: Simd>(units: &[u16x16<S>; Unit::COUNT], cell: usize) -> u16x16<S> {
    let [square, row, column] = units_of(cell);
    units[square] | units[row] | units[column]
}

/// Keeps the sets of one digit, and empties the others.
#[inline(always)]
fn if_single<S: Simd>(digits: u16x16<S>) -> u16x16<S> {
    let none = u16x16::splat(digits.simd, 0);
    (digits & (digits - 1)).simd_eq(none).select(digits, none)
}
