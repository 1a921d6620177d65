//! The minlex form: the smallest of a grid's isomorphs in reading order, with blanks lowest.
//!
//! The form is built a row at a time. Every way to get the smallest rows so far is kept, and no
//! other is followed. The order of the columns is left open until a clue decides it: see
//! [`Arrangement`].

mod arrangement;
mod full;
mod tidy;

use std::hint::select_unpredictable;

use self::arrangement::{Arrangement, Line, Reading};
use crate::grid::{Bits, Grid, Reason};

impl Grid {
    /// The smallest grid, in reading order with blanks lowest, that is isomorphic to this one.
    ///
    /// Isomorphs differ by renaming digits, transposing, and reordering bands, stacks, the rows of
    /// a band or the columns of a stack. Two grids are isomorphic exactly if their canonical forms
    /// are equal. The grid need not have a solution.
    ///
    /// ```
    /// use ninefold::Grid;
    ///
    /// let one_clue: Grid = format!("7{}", ".".repeat(80)).parse()?;
    /// assert_eq!(one_clue.canonical()?.to_string(), format!("{}1", ".".repeat(80)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first of [`Grid::duplicates`], if the grid breaks a rule.
    pub fn canonical(&self) -> Result<Grid, Reason> {
        if let Some(duplicate) = self.duplicates().next() {
            return Err(duplicate);
        }
        let mut search = Search::new(self);
        search.run(self.is_full());
        Ok(Reading::spell_out(&search.best))
    }

    /// How many isomorphisms turn it into itself. Those are as many as turn it into its canonical form.
    ///
    /// It must have exactly one solution. Then no two blank lines can be swapped, which the search
    /// would take for one way.
    #[cfg(feature = "io")]
    pub(crate) fn automorphisms(&self) -> u32 {
        let mut search = Search::new(self);
        search.run(self.is_full());
        search.ways = Some(0);
        search.run(self.is_full());
        search.ways.unwrap_or(0)
    }
}

/// A set of lines: bits 0 to 8 stand for the grid's rows, and bits 9 to 17 for its columns.
type LineSet = u32;

const LINES: usize = 18;
const USUAL_BRANCHES: usize = 20;
const ALL_LINES: LineSet = (1 << LINES) - 1;

/// The three lines of the band or stack that holds `line`.
fn band_of(line: usize) -> LineSet {
    0b111 << (line / 3 * 3)
}

/// The other lines that run the same way as `line`.
fn parallel_to(line: usize) -> LineSet {
    (0x1ff << (line / 9 * 9)) & !(1 << line)
}

/// One way to get the smallest rows so far.
struct Branch {
    arrangement: Arrangement,
    unused: LineSet,
    /// The smallest that its next row can read, and the lines that read so.
    reading: Reading,
    winners: LineSet,
}

impl Branch {
    fn new(arrangement: Arrangement, unused: LineSet) -> Self {
        Self { arrangement, unused, reading: Reading::UNKNOWN, winners: 0 }
    }

    #[inline(always)]
    fn read_next_row(&mut self, lines: &[Line; LINES], row: usize) {
        let (mut smallest, mut winners) = (Reading::UNKNOWN, 0);
        for line in eligible(self.unused, row).bits() {
            let reading = if row == 0 {
                Arrangement::read_first(&lines[line])
            } else {
                self.arrangement.read(&lines[line])
            };
            winners = select_unpredictable(reading < smallest, 0, winners);
            winners |= LineSet::from(reading <= smallest) << line;
            smallest = smallest.min(reading);
        }
        (self.reading, self.winners) = (smallest, winners);
    }

    /// Adds a branch for each way to take a winner as the next row.
    #[inline(always)]
    fn grow(&self, lines: &[Line; LINES], grown: &mut Vec<Self>) {
        let mut winners = self.winners;
        while let Some(line) = winners.bits().next() {
            let rest = self.unused & parallel_to(line);
            if self.reading == Reading::BLANK {
                // The blank lines of a band are interchangeable, and decide nothing.
                winners &= !band_of(line);
                grown.push(Self::new(self.arrangement, rest));
            } else {
                winners &= !(1 << line);
                if self.arrangement.is_settled() {
                    grown.push(Self::new(self.arrangement, rest));
                    continue;
                }
                self.arrangement
                    .for_each_refinement(&lines[line], |next| grown.push(Self::new(*next, rest)));
            }
        }
    }
}

struct Search {
    /// The rows, then the columns: starting from a column transposes the grid.
    lines: [Line; LINES],
    /// The smallest rows so far. Those below a row that has just improved are unknown.
    best: [Reading; 9],
    /// The branches at this row, and room for those at the next.
    branches: Vec<Branch>,
    grown: Vec<Branch>,
    /// How many ways have led to `best`, in a search that knew it from the start.
    ways: Option<u32>,
}

impl Search {
    fn new(grid: &Grid) -> Self {
        let mut lines = [[0; 16]; LINES];
        for (row, cells) in grid.0.as_chunks::<9>().0.iter().enumerate() {
            lines[row][..9].copy_from_slice(cells);
            for (column, &digit) in cells.iter().enumerate() {
                lines[9 + column][row] = digit;
            }
        }
        let (branches, grown) =
            (Vec::with_capacity(USUAL_BRANCHES), Vec::with_capacity(USUAL_BRANCHES));
        Self { lines, best: [Reading::UNKNOWN; 9], branches, grown, ways: None }
    }

    fn run(&mut self, is_full: bool) {
        if is_full { self.start_full_grid() } else { self.extend(&Arrangement::OPEN, ALL_LINES, 0) }
    }

    /// Builds the form from `first_row` on, out of the `unused` lines.
    fn extend(&mut self, arrangement: &Arrangement, unused: LineSet, first_row: usize) {
        self.branches.clear();
        self.branches.push(Branch::new(*arrangement, unused));
        for row in first_row..9 {
            let mut smallest = Reading::UNKNOWN;
            for branch in &mut self.branches {
                branch.read_next_row(&self.lines, row);
                smallest = smallest.min(branch.reading);
            }
            self.record(row, smallest);
            if smallest > self.best[row] || (row == 8 && self.ways.is_none()) {
                return;
            }
            self.grown.clear();
            for branch in self.branches.iter().filter(|branch| branch.reading == smallest) {
                branch.grow(&self.lines, &mut self.grown);
            }
            std::mem::swap(&mut self.branches, &mut self.grown);
        }
        self.ways = self.ways.map(|ways| ways + self.branches.len() as u32);
    }

    fn record(&mut self, row: usize, reading: Reading) {
        if reading < self.best[row] {
            self.best[row] = reading;
            self.best[row + 1..].fill(Reading::UNKNOWN);
        }
    }
}

/// The lines that may become row `row`: a band that is begun must be finished first.
fn eligible(unused: LineSet, row: usize) -> LineSet {
    const FIRST_OF_EACH_BAND: LineSet = 0o111_111;
    let untouched_bands = (unused & (unused >> 1) & (unused >> 2) & FIRST_OF_EACH_BAND) * 0b111;
    if row.is_multiple_of(3) { unused } else { unused & !untouched_bands }
}
