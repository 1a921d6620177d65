//! Pointing and claiming: a digit's places in one unit all lie in a second.

use std::ops::Range;

use super::sets::Confinement;
use crate::logic::board::{BOXES, Bits, Board, COLUMNS, Changes, House, ROWS, has_one};
use crate::logic::scale::deduction::{Basis, Deduction};
use crate::logic::scale::technique::SeTechnique;

/// Three positions of a unit: a run, or a column of a box.
const RUNS: [u16; 3] = [0o007, 0o070, 0o700];
const STRIDES: [u16; 3] = [0o111, 0o222, 0o444];

/// A way for two units to cross.
struct Crossing {
    units: Range<usize>,
    /// The positions that a unit shares with each of the three that cross it.
    thirds: [u16; 3],
    /// Which of a mark's houses the crossing unit is.
    other_house: usize,
    /// The positions that the crossing unit could share.
    other_thirds: [u16; 3],
}

const CROSSINGS: [Crossing; 4] = [
    Crossing { units: BOXES, thirds: STRIDES, other_house: 3, other_thirds: RUNS },
    Crossing { units: BOXES, thirds: RUNS, other_house: 2, other_thirds: RUNS },
    Crossing { units: COLUMNS, thirds: RUNS, other_house: 1, other_thirds: STRIDES },
    Crossing { units: ROWS, thirds: RUNS, other_house: 1, other_thirds: RUNS },
];

/// A house that is confined to a third of its unit.
struct Lock {
    house: House,
    third: usize,
    /// The house of the crossing unit, and its marks outside the first.
    other: House,
    outside: u16,
}

impl Crossing {
    /// Visits the locks that remove something, in the units of a set.
    #[inline(always)]
    fn find<T>(
        &self,
        board: &Board,
        units: Changes,
        mut visit: impl FnMut(Lock) -> Option<T>,
    ) -> Option<T> {
        (units & 0x1ff << self.units.start).bits().find_map(|unit| {
            let places = board.places_in(unit);
            let mut confined = 0_u32;
            for (digit, &places) in places.iter().enumerate() {
                let [a, b, c] = self.thirds.map(|third| places & third != 0);
                let only = u32::from(a & !b & !c)
                    | u32::from(!a & b & !c) << 9
                    | u32::from(!a & !b & c) << 18;
                confined |= only << digit;
            }
            confined.bits().find_map(|nth| {
                let (third, digit) = (nth / 9, nth % 9);
                let house = House::of_digit(unit, digit);
                let (other, bit) = house.first(places[digit]).houses()[self.other_house];
                let shared = self
                    .other_thirds
                    .iter()
                    .fold(0, |shared, &third| if third & bit != 0 { third } else { shared });
                let outside = board.left(other) & !shared;
                (outside != 0).then(|| visit(Lock { house, third, other, outside }))?
            })
        })
    }
}

/// Visits all pointing and then all claiming, in the units that have changed.
pub(in crate::logic::scale) fn find<T>(
    board: &Board,
    unseen: &mut Changes,
    mut visit: impl FnMut(Confinement) -> Option<T>,
) -> Option<T> {
    for (nth, crossing) in CROSSINGS.iter().enumerate() {
        let (technique, score) =
            if nth < 2 { (SeTechnique::Pointing, 26) } else { (SeTechnique::Claiming, 28) };
        let found = crossing.find(board, *unseen, |lock| {
            let (houses, positions) = (vec![lock.house], crossing.thirds[lock.third]);
            let removed = lock.other.marks(lock.outside).collect();
            visit(Confinement { technique, score, unit: None, houses, positions, removed })
        });
        if found.is_some() {
            return found;
        }
    }
    *unseen = 0;
    None
}

pub(in crate::logic::scale) fn first(board: &Board, unseen: &mut Changes) -> Option<Deduction> {
    find(board, unseen, |lock| lock.deduction(board))
}

/// Pointing that leaves the digit one place in another box. Only the placement is kept.
pub(in crate::logic::scale) fn direct_pointing(
    board: &Board,
    unseen: &mut Changes,
) -> Option<Deduction> {
    // The other box may be the one that changed, and it shares a band or a stack with the first.
    let boxes = (*unseen >> BOXES.start & 0x1ff).bits();
    let near = boxes.fold(0, |near, square| near | RUNS[square / 3] | STRIDES[square % 3]);
    let found = CROSSINGS[..2].iter().find_map(|crossing| {
        crossing.find(board, Changes::from(near) << BOXES.start, |lock| {
            lock.other.marks(lock.outside).find_map(|mark| {
                let (square, _) = mark.houses()[1];
                let rest = board.left(square) & !crossing.thirds[lock.third];
                has_one(rest).then(|| {
                    let basis = Basis::of_houses(board, [lock.house]);
                    Deduction::placing(SeTechnique::DirectPointing, 17, basis, square.first(rest))
                })
            })
        })
    });
    if found.is_none() {
        *unseen = 0;
    }
    found
}
