//! Canonical forms of 4x4 and 6x6, which have few enough arrangements to try them all.

use std::sync::LazyLock;

use super::grid::SizedGrid;
use super::shape::Shape;
use super::solver::SizedSolver;
use crate::corpus::ClassBy;
use crate::grid::Reason;

const LARGEST: usize = 6;

/// Every order of the lines that keeps each band together: of 4x4, and of 6x6 with two and with
/// three lines in a band.
static ORDERS: LazyLock<[Vec<Vec<usize>>; 3]> = LazyLock::new(|| {
    [(4, 2), (6, 2), (6, 3)].map(|(side, lines)| {
        let longer = |order: Vec<usize>| {
            let band = order
                .last()
                .filter(|_| !order.len().is_multiple_of(lines))
                .map(|last| last / lines);
            let is_next =
                |line: &usize| !order.contains(line) && band.is_none_or(|it| it == line / lines);
            Vec::from_iter((0..side).filter(is_next).map(|line| [&order[..], &[line]].concat()))
        };
        (0..side).fold(vec![Vec::new()], |orders, _| orders.into_iter().flat_map(longer).collect())
    })
});

impl Shape {
    /// Whether its grids have a [`SizedGrid::canonical`] form.
    pub fn has_canonical_forms(self) -> bool {
        self.side() <= LARGEST || self == Self::NINE
    }
}

impl SizedGrid {
    /// The isomorph that sorts first, or the reason if the grid repeats a digit. `None` unless it is
    /// 4x4, 6x6 or 9x9.
    pub fn canonical(&self) -> Option<Result<Self, Reason>> {
        match self.as_nine() {
            Some(grid) => Some(grid.canonical().map(Into::into)),
            None if !self.shape.has_canonical_forms() => None,
            None => {
                Some(self.duplicates().next().map_or_else(|| Ok(self.smallest_isomorph()), Err))
            }
        }
    }

    fn smallest_isomorph(&self) -> Self {
        let (side, is_square) =
            (self.shape.side(), self.shape.box_rows() == self.shape.box_columns());
        let orders = |lines: usize| &ORDERS[if is_square { 0 } else { lines - 1 }];
        let mut best = [u8::MAX; LARGEST * LARGEST];
        for (down, across) in [(side, 1), (1, side)].into_iter().take(1 + usize::from(is_square)) {
            for rows in orders(self.shape.box_rows()) {
                for columns in orders(self.shape.box_columns()) {
                    let sources = rows
                        .iter()
                        .flat_map(|row| columns.iter().map(move |it| row * down + it * across));
                    improve(&mut best, sources.map(|source| self.cells[source]));
                }
            }
        }
        self.with_cells(best.into_iter().take(side * side))
    }
}

/// Names the digits in the order that they appear, and keeps the result if it sorts before `best`.
fn improve(best: &mut [u8], cells: impl Iterator<Item = u8>) {
    let (mut names, mut named, mut is_better) = ([0; LARGEST + 1], 0, false);
    for (best, cell) in best.iter_mut().zip(cells) {
        let name = &mut names[usize::from(cell)];
        if cell != 0 && *name == 0 {
            named += 1;
            *name = named;
        }
        if *name > *best && !is_better {
            return;
        }
        is_better |= *name < *best;
        *best = *name;
    }
}

impl SizedSolver {
    /// As [`Solver::classes`](crate::Solver::classes). `None` if a puzzle has no canonical form.
    pub fn classes(
        &self,
        puzzles: &[SizedGrid],
        by: ClassBy,
    ) -> Option<Vec<Result<SizedGrid, Reason>>> {
        let mut solutions =
            self.only_solutions(if by == ClassBy::Solution { puzzles } else { &[] }).into_iter();
        puzzles
            .iter()
            .map(|&it| solutions.next().and_then(Result::ok).unwrap_or(it).canonical())
            .collect()
    }
}
