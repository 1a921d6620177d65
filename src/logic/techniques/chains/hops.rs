//! The hops that rings are made of, and which of them can lie on a ring that removes anything.

use super::components::Components;
use crate::grid::{Bits, CONSTRAINTS, CellSet, Grid, Literal, MARKS, Mark, PEERS};
use crate::logic::board::Board;

/// From a true mark through a false one to the next true one.
#[derive(Clone, Copy, Default)]
pub(super) struct Hop {
    pub over: Mark,
    pub to: Mark,
    /// Whether its first link lies within a cell, and whether its second does.
    pub in_cell: [bool; 2],
}

/// The hops from each mark.
pub(super) struct Hops {
    hops: Vec<Hop>,
    /// Where those of each mark start and end.
    spans: [[u32; 2]; MARKS],
    /// The marks that were listed, in order. The spans of others mean nothing.
    pub marks: Vec<Mark>,
}

impl Default for Hops {
    fn default() -> Self {
        Self { hops: Vec::new(), spans: [[0; 2]; _], marks: Vec::new() }
    }
}

impl Hops {
    #[inline(always)]
    pub fn from(&self, mark: Mark) -> &[Hop] {
        let [start, end] = self.spans[mark.index()];
        &self.hops[start as usize..end as usize]
    }

    /// Lists the hops that can lie on a ring. In the solution the marks of a ring are true and false
    /// by turns, so a hop is over a mark of the other kind.
    pub fn list(&mut self, board: &Board, solution: &Grid) {
        // The second links of hops, by the mark that they leave. Only those marks take part.
        let (mut onward, mut tied) = ([[Hop::default(); 4]; MARKS], [0_u64; MARKS.div_ceil(64)]);
        let (mut counts, mut kinds) = ([0_u8; MARKS], [[0; CONSTRAINTS]; 2]);
        board.pairs().for_each(|pair| {
            board
                .ends_of(pair)
                .into_iter()
                .for_each(|it| tied[it.index() / 64] |= 1 << (it.0 % 64));
        });
        self.marks.clear();
        for (word, bits) in tied.into_iter().enumerate() {
            bits.bits().for_each(|bit| self.marks.push(Mark((64 * word + bit) as u16)));
        }
        for &over in &self.marks {
            let (of_its_kind, count) =
                (&mut kinds[usize::from(over.is_in(solution))], &mut counts[over.index()]);
            for (nth, (constraint, bit)) in over.constraints().into_iter().enumerate() {
                of_its_kind[constraint.index()] |= bit;
                let others = board.left(constraint) & !bit;
                onward[over.index()][usize::from(*count) % 4] =
                    Hop { over, to: constraint.first(others), in_cell: [false, nth == 0] };
                *count += u8::from(others.is_power_of_two());
            }
        }

        self.hops.clear();
        for &mark in &self.marks {
            let (first, others) = (self.hops.len(), &kinds[usize::from(!mark.is_in(solution))]);
            let seats = mark.constraints();
            let rivals = (0..4)
                .fold(0, |set, nth| set | u64::from(others[seats[nth].0.index()]) << (16 * nth));
            for place in rivals.bits() {
                let over = seats[place / 16].0.first(1 << (place % 16));
                // How many of these count is a toss-up, so all are written and some are kept.
                let mut end = self.hops.len();
                self.hops.extend(onward[over.index()]);
                for (nth, mut hop) in (0..).zip(onward[over.index()]) {
                    hop.in_cell[0] = place < 16;
                    self.hops[end] = hop;
                    end += usize::from((nth < counts[over.index()]) & (hop.to != mark));
                }
                self.hops.truncate(end);
            }
            self.spans[mark.index()] = [first as u32, self.hops.len() as u32];
        }
    }

    /// The marks that may lie on a ring that removes anything.
    ///
    /// The marks that lead to each other are all true or all false together. So they can be judged at
    /// once, and they contradict whatever any ring among them does.
    pub fn promising(
        &self,
        places: &Places,
        solution: &Grid,
        room: &mut Components,
    ) -> [bool; MARKS] {
        let (mut promising, mut is_inside) = ([false; MARKS], [false; MARKS]);
        let mut literals = Vec::with_capacity(256);
        room.for_each(
            &self.marks,
            &|mark| self.from(mark).iter().map(|hop| hop.to),
            &mut |marks| {
                // Its mirror image has the opposite literals, and is judged for both.
                if !marks[0].is_in(solution) {
                    return;
                }
                literals.clear();
                marks.iter().for_each(|mark| is_inside[mark.index()] = true);
                for &mark in marks {
                    literals.push(Literal::new(mark, true));
                    let inside = self.from(mark).iter().filter(|hop| is_inside[hop.to.index()]);
                    inside.for_each(|hop| literals.push(Literal::new(hop.over, false)));
                }
                marks.iter().for_each(|mark| is_inside[mark.index()] = false);
                if places.contradicted(&literals) != [0; 9] {
                    literals.iter().for_each(|literal| promising[literal.mark().index()] = true);
                }
            },
        );
        promising
    }

    /// Takes the hops of `all` that lie among some marks and pass a test.
    pub fn select(&mut self, all: &Self, among: &[bool; MARKS], passes: impl Fn(Hop) -> bool) {
        self.marks.clear();
        self.marks.extend(all.marks.iter().filter(|mark| among[mark.index()]));
        self.hops.resize(all.hops.len() + 1, Hop::default());
        let mut end = 0;
        for &mark in &self.marks {
            let first = end;
            for &hop in all.from(mark) {
                self.hops[end] = hop;
                end += usize::from(among[hop.to.index()] & passes(hop));
            }
            self.spans[mark.index()] = [first as u32, end as u32];
        }
    }
}

/// The cells that may hold each digit.
pub(super) struct Places([CellSet; 9]);

impl Places {
    pub fn on(board: &Board) -> Self {
        Self(std::array::from_fn(|digit| board.places_of(digit)))
    }

    /// For each digit, those of its cells that see both a true and a false literal of it.
    pub fn contradicted(&self, literals: &[Literal]) -> [CellSet; 9] {
        let mut seen = [[0; 2]; 9];
        for literal in literals {
            let mark = literal.mark();
            seen[mark.digit()][usize::from(literal.holds())] |= PEERS[mark.cell()];
        }
        std::array::from_fn(|digit| seen[digit][0] & seen[digit][1] & self.0[digit])
    }
}
