//! Which marks a true one rules out, and which a false one makes true.

use crate::grid::{CELLS, CONSTRAINTS, Constraint, MARKS, Mark};
use crate::logic::board::Board;

/// The links of a board as it stood. A mark's rivals are listed when they are first asked for.
pub(super) struct Links {
    board: Board,
    first: usize,
    /// The marks of each constraint that count as rivals.
    wanted: [u16; CONSTRAINTS],
    /// Where each mark's rivals start and end. Both are 0 until they are listed.
    spans: [[u16; 2]; MARKS],
    rivals: Vec<Mark>,
}

impl Default for Links {
    fn default() -> Self {
        let board = Board::of_open_cells(&[0; CELLS]);
        Self { board, first: 0, wanted: [0; _], spans: [[0; 2]; _], rivals: Vec::new() }
    }
}

impl Links {
    /// Takes the links in each mark's constraints from the `first` on. With `paired_only`, it
    /// leaves out rivals that have no partner, since in a static chain nothing follows from their
    /// being false.
    pub fn reset(&mut self, board: &Board, first: usize, paired_only: bool) {
        (self.board, self.first) = (board.clone(), first);
        if paired_only {
            self.wanted.fill(0);
            for constraint in board.pairs().filter(|it| it.index() >= first * CELLS) {
                for mark in board.ends_of(constraint) {
                    mark.constraints()
                        .iter()
                        .for_each(|&(constraint, bit)| self.wanted[constraint.index()] |= bit);
                }
            }
        } else {
            Constraint::all()
                .for_each(|constraint| self.wanted[constraint.index()] = board.left(constraint));
        }
        self.spans.fill([0; 2]);
        self.rivals.clear();
        self.rivals.push(Mark::default());
    }

    /// The other marks of its cell, box, row and column, in that order.
    #[inline(always)]
    pub fn rivals(&mut self, mark: Mark) -> &[Mark] {
        if self.spans[mark.index()][1] == 0 {
            self.list_rivals(mark);
        }
        let [start, end] = self.spans[mark.index()];
        &self.rivals[start.into()..end.into()]
    }

    fn list_rivals(&mut self, mark: Mark) {
        let start = self.rivals.len() as u16;
        for (nth, &(constraint, bit)) in mark.constraints().iter().enumerate().skip(self.first) {
            // A line shares three places with the box, which has listed them.
            let listed = if nth < 2 { bit } else { 7 << (bit.trailing_zeros() / 3 * 3) };
            constraint
                .marks(self.wanted[constraint.index()] & !listed)
                .for_each(|rival| self.rivals.push(rival));
        }
        self.spans[mark.index()] = [start, self.rivals.len() as u16];
    }

    /// The rivals that are the only other mark of a constraint.
    #[inline(always)]
    pub fn partners(&self, mark: Mark) -> impl Iterator<Item = (Mark, Constraint)> {
        self.board.partners(mark, self.first..4)
    }
}
