//! Which marks a true one rules out, and which a false one makes true.

use crate::grid::{CELLS, CONSTRAINTS, Constraint, MARKS, Mark, has_one, size};
use crate::logic::board::Board;

/// The links of a board as it stands.
#[derive(Default)]
pub(super) struct Links {
    /// Where each mark's rivals start and end, and then the same for its partners.
    spans: Vec<[u16; 4]>,
    rivals: Vec<Mark>,
    partners: Vec<(Mark, Constraint)>,
}

impl Links {
    /// Lists the links in each mark's constraints from the `first` on. With `paired_only`, it
    /// leaves out rivals that have no partner, since in a static chain nothing follows from their
    /// being false.
    pub fn build(&mut self, board: &Board, first: usize, paired_only: bool) {
        let mut wanted = [0; CONSTRAINTS];
        if paired_only {
            let constraints = Constraint::all().skip(first * CELLS);
            for constraint in constraints.filter(|&constraint| size(board.left(constraint)) == 2) {
                for mark in board.marks_in(constraint) {
                    mark.constraints()
                        .iter()
                        .for_each(|&(constraint, bit)| wanted[constraint.index()] |= bit);
                }
            }
        } else {
            Constraint::all()
                .for_each(|constraint| wanted[constraint.index()] = board.left(constraint));
        }
        self.spans.resize(MARKS, [0; 4]);
        self.rivals.clear();
        self.partners.clear();
        board.marks().for_each(|mark| {
            let starts = [self.rivals.len() as u16, self.partners.len() as u16];
            for (nth, &(constraint, bit)) in mark.constraints().iter().enumerate().skip(first) {
                // A line shares three places with the box, which has listed them.
                let listed = if nth < 2 { bit } else { 7 << (bit.trailing_zeros() / 3 * 3) };
                constraint
                    .marks(wanted[constraint.index()] & !listed)
                    .for_each(|rival| self.rivals.push(rival));
                if has_one(board.left(constraint) & !bit) {
                    self.partners
                        .push((constraint.first(board.left(constraint) & !bit), constraint));
                }
            }
            self.spans[mark.index()] =
                [starts[0], self.rivals.len() as u16, starts[1], self.partners.len() as u16];
        });
    }

    /// The other marks of its cell, box, row and column, in that order.
    #[inline(always)]
    pub fn rivals(&self, mark: Mark) -> &[Mark] {
        let [start, end, ..] = self.spans[mark.index()];
        &self.rivals[start.into()..end.into()]
    }

    /// The rivals that are the only other mark of a constraint.
    #[inline(always)]
    pub fn partners(&self, mark: Mark) -> &[(Mark, Constraint)] {
        let [.., start, end] = self.spans[mark.index()];
        &self.partners[start.into()..end.into()]
    }
}
