//! Cycles: rings in which a true mark makes the next false, and that the next true.
//!
//! Either all that the ring says holds, or all the opposites do. So a cell off the ring loses a
//! digit if it sees both a true and a false node of that digit.

use std::ops::Range;

use super::describe::in_line;
use super::family::score;
use super::found::Found;
use crate::grid::{Bits, CellSet, Grid, Literal, MARKS, Mark, PEERS, has_one, size};
use crate::logic::board::Board;
use crate::logic::techniques::deduction::{Deduction, Pattern};
use crate::logic::techniques::name::SeTechnique;

/// The constraints in which a false mark may make another true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StrongLinks {
    Units,
    Cells,
    All,
}

impl StrongLinks {
    pub fn base(self) -> u8 {
        if self == Self::All { 70 } else { 65 }
    }

    fn constraints(self) -> Range<usize> {
        [1..4, 0..1, 0..4][self as usize].clone()
    }

    fn technique(self) -> SeTechnique {
        [SeTechnique::XCycle, SeTechnique::YCycle, SeTechnique::Cycle][self as usize]
    }
}

/// From a true mark through a false one to the next true one.
#[derive(Clone, Copy)]
struct Hop {
    over: Mark,
    to: Mark,
}

/// A true node of the search.
#[derive(Clone, Copy)]
struct Visit {
    hop: Hop,
    parent: usize,
    /// Of a ring that closes with the next hop.
    length: u32,
}

#[derive(Default)]
pub(super) struct Cycles {
    hops: Vec<Hop>,
    spans: Vec<Range<usize>>,
    visits: Vec<Visit>,
    /// The last start from which each mark was visited.
    visited_from: Vec<Option<Mark>>,
}

impl Cycles {
    /// The first of the shortest rings up to a `limit` that remove anything.
    pub fn shortest(
        &mut self,
        board: &Board,
        strong: StrongLinks,
        mut limit: u32,
        solution: &Grid,
        wants_links: bool,
    ) -> Option<Found> {
        if limit < 4 {
            return None;
        }
        let starts = self.list_hops(board, strong, solution);
        let mut best = None;
        for start in starts {
            let Some((ring, removed)) = self.search(board, start, limit) else { continue };
            let length = ring.len() as u32;
            let pattern = ring
                .iter()
                .fold(Pattern::default(), |pattern, literal| pattern.with(literal.mark()));
            let mut step = Deduction::removing(
                strong.technique(),
                score(strong.base(), length),
                pattern,
                removed,
            )?;
            if wants_links {
                step.branches = vec![in_line(ring.iter().chain(ring.first()).copied())];
            }
            (best, limit) = (Some(Found { step, complexity: length, start }), length - 1);
        }
        best
    }

    /// Lists the hops that can lie on a ring, and gives the marks that have any. In the solution the
    /// marks of a ring are true and false by turns, so a hop is over a mark of the other kind.
    fn list_hops(&mut self, board: &Board, strong: StrongLinks, solution: &Grid) -> Vec<Mark> {
        let is_tied = |mark: &Mark| {
            mark.constraints()[strong.constraints()]
                .iter()
                .any(|&(constraint, _)| size(board.left(constraint)) == 2)
        };
        let mut starts: Vec<Mark> = board.marks().filter(is_tied).collect();
        self.hops.clear();
        self.spans.clear();
        self.spans.resize(MARKS, 0..0);
        self.visited_from.clear();
        self.visited_from.resize(MARKS, None);
        for &mark in &starts {
            let (first, is_true) = (self.hops.len(), mark.is_in(solution));
            for &(constraint, bit) in
                &mark.constraints()[usize::from(strong == StrongLinks::Units)..]
            {
                for over in constraint
                    .marks(board.left(constraint) & !bit)
                    .filter(|over| over.is_in(solution) != is_true)
                {
                    for &(constraint, bit) in &over.constraints()[strong.constraints()] {
                        let (others, to) = (
                            board.left(constraint) & !bit,
                            constraint.first(board.left(constraint) & !bit),
                        );
                        if has_one(others) && to != mark {
                            self.hops.push(Hop { over, to });
                        }
                    }
                }
            }
            self.spans[mark.index()] = first..self.hops.len();
        }
        starts.retain(|mark| !self.spans[mark.index()].is_empty());
        starts
    }

    /// The first ring from `start` that removes anything, and what it removes.
    fn search(
        &mut self,
        board: &Board,
        start: Mark,
        limit: u32,
    ) -> Option<(Vec<Literal>, Vec<Mark>)> {
        self.visits.clear();
        self.visits.push(Visit { hop: Hop { over: start, to: start }, parent: 0, length: 2 });
        for parent in 0.. {
            let visit = *self.visits.get(parent).filter(|visit| visit.length <= limit)?;
            for &hop in &self.hops[self.spans[visit.hop.to.index()].clone()] {
                if hop.to == start {
                    let found =
                        self.ring(parent, hop.over).map(|ring| (removed_by(board, &ring), ring));
                    if let Some((removed, ring)) = found.filter(|(removed, _)| !removed.is_empty())
                    {
                        return Some((ring, removed));
                    }
                } else if self.visited_from[hop.to.index()].replace(start) != Some(start) {
                    self.visits.push(Visit { hop, parent, length: visit.length + 2 });
                }
            }
        }
        None
    }

    /// The ring that closes from a visit over a `last` mark, unless it has passed that before.
    fn ring(&self, mut position: usize, last: Mark) -> Option<Vec<Literal>> {
        let mut ring = vec![Literal::new(last, false)];
        while position != 0 {
            let Visit { hop, parent, .. } = self.visits[position];
            if hop.over == last {
                return None;
            }
            ring.extend([Literal::new(hop.to, true), Literal::new(hop.over, false)]);
            position = parent;
        }
        ring.push(Literal::new(self.visits[0].hop.to, true));
        ring.reverse();
        Some(ring)
    }
}

fn removed_by(board: &Board, ring: &[Literal]) -> Vec<Mark> {
    let (mut cells, mut digits, mut seen): (CellSet, u16, [[CellSet; 2]; 9]) = Default::default();
    for literal in ring {
        let (cell, digit) = (literal.mark().cell(), literal.mark().digit());
        (cells, digits) = (cells | 1 << cell, digits | 1 << digit);
        seen[digit][usize::from(literal.holds())] |= PEERS[cell];
    }
    let losers = |digit: usize| seen[digit][0] & seen[digit][1] & !cells & board.places_of(digit);
    digits
        .bits()
        .flat_map(|digit| losers(digit).bits().map(move |cell| Mark::new(cell, digit)))
        .collect()
}
