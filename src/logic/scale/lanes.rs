//! The first rung for many puzzles at once, a lane for each, which is all that easy ones need.
//!
//! Hidden singles end in the same grid in any order. So a lane places all that it has, and allows
//! itself a dearer kind only once the cheaper ones have run out. The loops over lanes have no
//! branch, and the compiler turns them into vectors.

use std::array::from_fn;

use crate::grid::{CELLS, Candidates, Unit};
use crate::logic::board::{BOXES, cells_of, has_one, units_of};

const LANES: usize = 16;
/// A last open cell, a hidden single in a box, and one in a line.
const SCORES: [u8; 3] = [10, 12, 15];

type Lanes = [u16; LANES];

/// How far hidden singles take a puzzle.
pub(super) struct Opening {
    /// The candidates of each cell. A filled one has none.
    pub cells: [u16; CELLS],
    /// Of the first step and of the dearest, if there was any.
    pub scores: Option<[u8; 2]>,
}

pub(super) fn openings(puzzles: &[Candidates]) -> impl Iterator<Item = Opening> {
    puzzles.chunks(LANES).flat_map(|group| {
        let mut cells = without_givens(group);
        let scores = place_hidden_singles(&mut cells);
        let opening =
            move |lane| Opening { cells: from_fn(|cell| cells[cell][lane]), scores: scores[lane] };
        (0..group.len()).map(opening)
    })
}

/// The candidates of a puzzle before any step. A given has none.
pub(super) fn open_cells(puzzle: &Candidates) -> [u16; CELLS] {
    without_givens(&[*puzzle]).map(|lanes| lanes[0])
}

fn without_givens(group: &[Candidates]) -> [Lanes; CELLS] {
    let mut cells = [[0; LANES]; CELLS];
    for (lane, puzzle) in group.iter().enumerate() {
        cells.iter_mut().zip(puzzle.masks()).for_each(|(cell, &digits)| cell[lane] = digits);
    }
    let givens =
        from_fn(|cell| from_fn(|lane| cells[cell][lane] & all_if(has_one(cells[cell][lane]))));
    fill(&mut cells, &givens);
    cells
}

fn place_hidden_singles(cells: &mut [Lanes; CELLS]) -> [Option<[u8; 2]>; LANES] {
    let (mut stages, mut scores) = ([0; LANES], [None; LANES]);
    while stages.iter().any(|&stage| stage < SCORES.len()) {
        let [in_boxes, in_lines] = [1, 2].map(|from| stages.map(|stage| all_if(stage >= from)));
        let mut singles = [[0; LANES]; Unit::COUNT];
        for (unit, singles) in singles.iter_mut().enumerate() {
            *singles =
                hidden_in(cells, unit, if BOXES.contains(&unit) { &in_boxes } else { &in_lines });
        }
        let mut picks = *cells;
        for (cell, pick) in picks.iter_mut().enumerate() {
            *pick = zip(*pick, around(&singles, cell), |digits, singles| digits & singles);
        }
        let placed = fill(cells, &picks);
        for lane in 0..LANES {
            match SCORES.get(stages[lane]) {
                Some(&score) if placed[lane] != 0 => {
                    scores[lane].get_or_insert([score; 2])[1] = score
                }
                _ => stages[lane] += 1,
            }
        }
    }
    scores
}

/// The digits with one place in a unit. A lane that is not `allowed` them gets only a last one.
#[inline(always)]
fn hidden_in(cells: &[Lanes; CELLS], unit: usize, allowed: &Lanes) -> Lanes {
    let (mut once, mut twice) = ([0; LANES], [0; LANES]);
    for cell in cells_of(unit) {
        twice = from_fn(|lane| twice[lane] | once[lane] & cells[cell][lane]);
        once = zip(once, cells[cell], |once, digits| once | digits);
    }
    let is_last = once.map(|digits| all_if(digits & digits.wrapping_sub(1) == 0));
    from_fn(|lane| once[lane] & !twice[lane] & (allowed[lane] | is_last[lane]))
}

/// Fills each cell that has a pick, and gives the digits that were placed anywhere.
fn fill(cells: &mut [Lanes; CELLS], picks: &[Lanes; CELLS]) -> Lanes {
    let union = |a, b| zip(a, b, |a, b| a | b);
    let mut placed = [[0; LANES]; Unit::COUNT];
    for (unit, placed) in placed.iter_mut().enumerate() {
        *placed = cells_of(unit).iter().fold(*placed, |placed, &cell| union(placed, picks[cell]));
    }
    for (cell, digits) in cells.iter_mut().enumerate() {
        let kept =
            zip(around(&placed, cell), picks[cell], |taken, pick| !taken & all_if(pick == 0));
        *digits = zip(*digits, kept, |digits, kept| digits & kept);
    }
    placed[BOXES].iter().copied().fold([0; LANES], union)
}

/// The union over a cell's three units.
#[inline(always)]
fn around(units: &[Lanes; Unit::COUNT], cell: usize) -> Lanes {
    let [square, row, column] = units_of(cell);
    from_fn(|lane| units[square][lane] | units[row][lane] | units[column][lane])
}

#[inline(always)]
fn zip(a: Lanes, b: Lanes, join: impl Fn(u16, u16) -> u16) -> Lanes {
    from_fn(|lane| join(a[lane], b[lane]))
}

#[inline(always)]
fn all_if(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}
