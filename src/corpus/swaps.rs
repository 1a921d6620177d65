//! Ways to turn a solution into another by swapping digits between two lines.
//!
//! Two rows of one band can trade their digits in some columns without harm to any column or box.
//! If each row gets back the digits that it gives, the result is a second solution. So a puzzle
//! needs a clue among those cells. The same goes for two columns of one stack.

use std::hint::select_unpredictable;

use crate::grid::{Cell, Grid, Unit};

const LINES: usize = 18;

/// The smallest such swaps in a solution.
pub(super) struct Swaps {
    /// For each line with the next one of its band, and each place along them: a bit for each place
    /// that must be swapped with it.
    cycles: [[u16; 9]; LINES],
}

impl Swaps {
    pub fn of(solution: &Grid) -> Self {
        let mut cycles = [[0; 9]; LINES];
        for (line, cycles) in cycles.iter_mut().enumerate() {
            let [own, other] = [line, next_in_band(line)]
                .map(|line| Unit::at(line).cells().map(|cell| usize::from(solution[cell] % 16)));
            let mut place_of = [0; 16];
            (0..9).for_each(|place| place_of[own[place]] = place);
            let mut unvisited: u16 = 0x1ff;
            // Without a branch on the lengths of the cycles, which fall at random.
            let (mut place, mut count, mut found, mut found_at) = (0, 0, [0; 16], [0; 16]);
            let mut cycle = 0;
            for _ in 0..9 {
                cycle |= 1 << place;
                unvisited &= !(1 << place);
                (found[count % 16], found_at[place % 16]) = (cycle, count);
                let next = place_of[other[place]];
                let is_closed = cycle & (1 << next) != 0;
                place = select_unpredictable(is_closed, unvisited.trailing_zeros() as usize, next);
                cycle = select_unpredictable(is_closed, 0, cycle);
                count += usize::from(is_closed);
            }
            *cycles = std::array::from_fn(|place| found[found_at[place] % 16]);
        }
        Self { cycles }
    }

    /// Whether a swap through `cell` misses every clue, given a bit for each clue of each line.
    pub fn has_free_swap(&self, cell: Cell, clues: &[u16; Unit::COUNT]) -> bool {
        let [row, column, _] = cell.units().map(Unit::index);
        let mut is_free = false;
        for (line, place) in [(row, column - 9), (column, row)] {
            for first in [line, next_in_band(next_in_band(line))] {
                is_free |=
                    self.cycles[first][place] & (clues[first] | clues[next_in_band(first)]) == 0;
            }
        }
        is_free
    }
}

fn next_in_band(line: usize) -> usize {
    const NEXT: [u8; LINES] = [1, 2, 0, 4, 5, 3, 7, 8, 6, 10, 11, 9, 13, 14, 12, 16, 17, 15];
    NEXT[line].into()
}
