//! What subsets, fish and locked candidates share: n houses whose marks lie in n other houses,
//! which therefore lose the rest of theirs.

use super::sieve::may_remove;
use crate::logic::board::{BOXES, Bits, Board, COLUMNS, Changes, House, Mark, ROWS, size};
use crate::logic::scale::deduction::{Basis, Deduction};
use crate::logic::scale::technique::SeTechnique;

/// Houses that are confined to the same positions, and what that removes.
pub(in crate::logic::scale) struct Confinement {
    pub technique: SeTechnique,
    pub score: u8,
    /// The unit to name, if the houses do not.
    pub unit: Option<usize>,
    pub houses: Vec<House>,
    pub positions: u16,
    pub removed: Vec<Mark>,
}

impl Confinement {
    pub fn deduction(self, board: &Board) -> Option<Deduction> {
        let mut basis = Basis::of_houses(board, self.houses);
        basis.units |= self.unit.map_or(0, |unit| 1 << unit);
        Deduction::removing(self.technique, self.score, basis, self.removed)
    }
}

/// Nine houses whose marks also form nine houses by position: the cells or the digits of a unit,
/// or the rows or the columns of a digit.
pub(super) struct Sheet<F> {
    house: F,
    left: [u16; 9],
}

impl<F: Fn(usize) -> House> Sheet<F> {
    #[inline(always)]
    pub fn new(board: &Board, house: F) -> Self {
        let mut left = [0; 9];
        (0..9).for_each(|nth| left[nth] = board.left(house(nth)));
        Self { house, left }
    }

    /// Visits each set of `N` houses that removes something, if at least `fewest` are open.
    #[inline(always)]
    pub fn find<const N: usize, T>(
        &self,
        fewest: usize,
        (technique, score): (SeTechnique, u8),
        mut visit: impl FnMut(Confinement) -> Option<T>,
    ) -> Option<T> {
        let Self { house, left } = self;
        if size(left.iter().fold(0, |open, left| open | left)) < fewest || !may_remove::<N>(left) {
            return None;
        }
        SetSearch { sets: left, members: N }.find(0x1ff, N, 0, |chosen, positions| {
            let others = (0x1ff & !chosen).bits();
            let removed: Vec<_> =
                others.flat_map(|nth| house(nth).marks(left[nth] & positions)).collect();
            if removed.is_empty() {
                return None;
            }
            let houses = chosen.bits().map(house).collect();
            visit(Confinement { technique, score, unit: None, houses, positions, removed })
        })
    }
}

/// A search for some of nine sets, each of two or more, that have so many `members` between them.
pub(super) struct SetSearch<'a> {
    pub sets: &'a [u16; 9],
    pub members: usize,
}

impl SetSearch<'_> {
    /// Visits each choice of `count` from `among`, with their union and that of `start`. Choices
    /// are ordered by their last set, then by the one before.
    #[inline(always)]
    pub fn find<T>(
        &self,
        among: u16,
        count: usize,
        start: u16,
        mut visit: impl FnMut(u16, u16) -> Option<T>,
    ) -> Option<T> {
        let fits = |nth: usize| (2..=self.members).contains(&size(self.sets[nth]));
        let among = among & (0..9).fold(0, |small, nth| small | u16::from(fits(nth)) << nth);
        if size(among) < count {
            return None;
        }
        self.extend(among, count, 0, start, &mut visit)
    }

    fn extend<T>(
        &self,
        among: u16,
        count: usize,
        chosen: u16,
        union: u16,
        visit: &mut impl FnMut(u16, u16) -> Option<T>,
    ) -> Option<T> {
        if count == 0 {
            return if size(union) == self.members { visit(chosen, union) } else { None };
        }
        let fitting = |nth: usize| u16::from(size(union | self.sets[nth]) <= self.members) << nth;
        let among =
            if union == 0 { among } else { among.bits().fold(0, |fit, nth| fit | fitting(nth)) };
        among.bits().skip(count - 1).find_map(|last| {
            let earlier = among & ((1 << last) - 1);
            self.extend(earlier, count - 1, chosen | 1 << last, union | self.sets[last], visit)
        })
    }
}

/// Searches the boxes, columns and rows that have changed, and crosses off each that gives nothing.
#[inline(always)]
pub(super) fn in_changed_units<T>(
    unseen: &mut Changes,
    mut search: impl FnMut(usize) -> Option<T>,
) -> Option<T> {
    for first in [BOXES.start, COLUMNS.start, ROWS.start] {
        for unit in (*unseen & 0x1ff << first).bits() {
            if let Some(found) = search(unit) {
                return Some(found);
            }
            *unseen &= !(1 << unit);
        }
    }
    None
}
