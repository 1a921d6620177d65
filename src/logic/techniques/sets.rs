//! What subsets, fish and locked candidates share: n constraints whose marks lie in n other
//! constraints, which therefore lose the rest of theirs.

use super::deduction::{Deduction, Pattern};
use super::name::SeTechnique;
use super::scan::Order;
use super::sieve::may_remove;
use crate::grid::{Bits, Constraint, Mark, size};
use crate::logic::board::Board;

/// Constraints that are confined to the same positions, and what that removes.
pub(in crate::logic) struct LockedSet {
    pub technique: SeTechnique,
    pub score: u8,
    /// The unit to name, if the constraints do not.
    pub unit: Option<usize>,
    pub constraints: Vec<Constraint>,
    pub positions: u16,
    pub removed: Vec<Mark>,
}

impl LockedSet {
    pub fn deduction(self, board: &Board) -> Option<Deduction> {
        let mut pattern = Pattern::of_constraints(board, self.constraints);
        pattern.units |= self.unit.map_or(0, |unit| 1 << unit);
        Deduction::removing(self.technique, self.score, pattern, self.removed)
    }
}

/// Nine constraints whose marks also form nine constraints by position: the cells or the digits of
/// a unit, or the rows or the columns of a digit.
pub(super) struct Matrix<F> {
    constraint: F,
    left: [u16; 9],
}

impl<F: Fn(usize) -> Constraint> Matrix<F> {
    #[inline(always)]
    pub fn new(board: &Board, constraint: F) -> Self {
        let mut left = [0; 9];
        (0..9).for_each(|nth| left[nth] = board.left(constraint(nth)));
        Self { constraint, left }
    }

    /// Visits each set of `N` constraints that removes something, if at least `fewest` are open.
    #[inline(always)]
    pub fn find<const N: usize, T>(
        &self,
        order: Order,
        fewest: usize,
        (technique, score): (SeTechnique, u8),
        mut visit: impl FnMut(LockedSet) -> Option<T>,
    ) -> Option<T> {
        let Self { constraint, left } = self;
        if size(left.iter().fold(0, |open, left| open | left)) < fewest || !may_remove::<N>(left) {
            return None;
        }
        SetSearch { sets: left, members: N, order }.find(0x1ff, N, 0, |chosen, positions| {
            let others = (0x1ff & !chosen).bits();
            let removed: Vec<_> =
                others.flat_map(|nth| constraint(nth).marks(left[nth] & positions)).collect();
            if removed.is_empty() {
                return None;
            }
            let constraints = chosen.bits().map(constraint).collect();
            visit(LockedSet { technique, score, unit: None, constraints, positions, removed })
        })
    }
}

/// A search for some of nine sets, each of two or more, that have so many `members` between them.
pub(super) struct SetSearch<'a> {
    pub sets: &'a [u16; 9],
    pub members: usize,
    pub order: Order,
}

impl SetSearch<'_> {
    /// Visits each choice of `count` from `among`, with their union and that of `start`.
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
        among.bits().find_map(|next| {
            let rest = match self.order {
                Order::Basic => among & !1 << next,
                Order::Se => among & ((1 << next) - 1),
            };
            if size(rest) < count - 1 {
                return None;
            }
            self.extend(rest, count - 1, chosen | 1 << next, union | self.sets[next], visit)
        })
    }
}
