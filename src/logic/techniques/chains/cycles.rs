//! Cycles: rings in which a true mark makes the next false, and that the next true.
//!
//! Either all that the ring says holds, or all the opposites do. So a cell off the ring loses a
//! digit if it sees both a true and a false node of that digit.

use super::components::Components;
use super::describe::in_line;
use super::family::score;
use super::found::Found;
use super::hops::{Hop, Hops, Places};
use crate::grid::{Bits, CellSet, Grid, Literal, MARKS, Mark};
use crate::logic::board::Board;
use crate::logic::techniques::deduction::{Deduction, Pattern};
use crate::logic::techniques::name::SeTechnique;

/// The constraints in which a false mark may make another true.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StrongLinks {
    Units,
    Cells,
    All,
}

impl StrongLinks {
    fn base(self) -> u8 {
        if self == Self::All { 70 } else { 65 }
    }

    #[inline(always)]
    fn allow(self, Hop { in_cell: [first, second], .. }: Hop) -> bool {
        [!first & !second, second, true][self as usize]
    }

    fn technique(self) -> SeTechnique {
        [SeTechnique::XCycle, SeTechnique::YCycle, SeTechnique::Cycle][self as usize]
    }
}

/// A true node of the search.
#[derive(Clone, Copy, Default)]
struct Visit {
    hop: Hop,
    parent: u16,
    /// Of a ring that closes with the next hop.
    length: u16,
}

#[derive(Default)]
pub(super) struct Cycles {
    all: Hops,
    /// Those that the present search may take.
    hops: Hops,
    components: Components,
    visits: Vec<Visit>,
    /// The last start from which each mark was visited.
    visited_from: Vec<Option<Mark>>,
    ring: Vec<Literal>,
}

impl Cycles {
    /// The best of a forcing chain and the cycles that could rank above it.
    pub fn improve(
        &mut self,
        board: &Board,
        mut best: Found,
        solution: &Grid,
        wants_links: bool,
    ) -> Found {
        let places = Places::on(board);
        self.all.list(board, solution);
        let promising = self.all.promising(&places, solution, &mut self.components);
        for strong in [StrongLinks::Units, StrongLinks::Cells, StrongLinks::All] {
            let limit = best.limit_for(strong.base());
            if limit >= 4 && promising.contains(&true) {
                self.hops.select(&self.all, &promising, |hop| strong.allow(hop));
                let cycle = self.shortest(&places, strong, limit, wants_links);
                best = cycle.filter(|cycle| cycle.rank() < best.rank()).unwrap_or(best);
            }
        }
        best
    }

    /// The first of the shortest rings up to a `limit` that remove anything.
    fn shortest(
        &mut self,
        places: &Places,
        strong: StrongLinks,
        mut limit: u32,
        wants_links: bool,
    ) -> Option<Found> {
        self.visits.resize(MARKS + 1, Visit::default());
        self.visited_from.clear();
        self.visited_from.resize(MARKS, None);
        let mut best = None;
        for nth in 0..self.hops.marks.len() {
            let start = self.hops.marks[nth];
            let Some(removed) = self.search(places, start, limit) else { continue };
            let (ring, length) = (&self.ring, self.ring.len() as u32);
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

    /// What the first ring from `start` that removes anything removes. It is left in `self.ring`.
    fn search(&mut self, places: &Places, start: Mark, limit: u32) -> Option<Vec<Mark>> {
        let Self { hops, visits, visited_from, ring, .. } = self;
        visits[0] = Visit { hop: Hop { to: start, ..Hop::default() }, parent: 0, length: 2 };
        visited_from[start.index()] = Some(start);
        let (mut parent, mut count) = (0, 1);
        while parent < count && u32::from(visits[parent].length) <= limit {
            let Visit { hop: Hop { to: mark, .. }, length, .. } = visits[parent];
            for &hop in hops.from(mark) {
                if hop.to == start && close(ring, visits, parent, hop.over) {
                    let removed = removed_by(places, ring);
                    if !removed.is_empty() {
                        return Some(removed);
                    }
                }
                // Whether it is new is a toss-up, so it is written either way and kept if it is.
                visits[count] = Visit { hop, parent: parent as u16, length: length + 2 };
                count += usize::from(visited_from[hop.to.index()].replace(start) != Some(start));
            }
            parent += 1;
        }
        None
    }
}

/// Makes the ring that closes from a visit over a `last` mark. False if it has passed that before.
fn close(ring: &mut Vec<Literal>, visits: &[Visit], mut position: usize, last: Mark) -> bool {
    ring.clear();
    ring.push(Literal::new(last, false));
    while position != 0 {
        let Visit { hop, parent, .. } = visits[position];
        if hop.over == last {
            return false;
        }
        ring.extend([Literal::new(hop.to, true), Literal::new(hop.over, false)]);
        position = parent.into();
    }
    ring.push(Literal::new(visits[0].hop.to, true));
    ring.reverse();
    true
}

fn removed_by(places: &Places, ring: &[Literal]) -> Vec<Mark> {
    let own: CellSet = ring.iter().fold(0, |cells, literal| cells | 1 << literal.mark().cell());
    let mut removed = Vec::new();
    for (digit, cells) in places.contradicted(ring).into_iter().enumerate() {
        (cells & !own).bits().for_each(|cell| removed.push(Mark::new(cell, digit)));
    }
    removed
}
