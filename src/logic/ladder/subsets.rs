//! Naked and hidden pairs and triples within one unit.

use super::step::Technique;
use crate::grid::Digits;

/// The rungs that are subsets, from the easiest.
pub(super) const SUBSETS: [Technique; 4] =
    [Technique::NakedPair, Technique::HiddenPair, Technique::NakedTriple, Technique::HiddenTriple];

/// As many cells of a unit as digits, which belong to each other.
#[derive(Clone, Copy)]
pub(super) struct Subset {
    /// A bit for each cell, by its place in the unit.
    pub places: u16,
    pub digits: Digits,
}

impl Subset {
    /// The first subset of a kind that removes a candidate, given that no easier technique does.
    pub fn find(technique: Technique, candidates: &[u16; 9]) -> Option<Self> {
        // The other blanks of the unit form a subset of the other kind, which removes the same. So
        // with fewer blanks than these, an easier technique would have found it.
        let (size, is_hidden, fewest_blanks) = match technique {
            Technique::NakedPair => (2, false, 4),
            Technique::HiddenPair => (2, true, 5),
            Technique::NakedTriple => (3, false, 6),
            Technique::HiddenTriple => (3, true, 7),
            _ => return None,
        };
        if members(candidates.iter().fold(0, |union, mask| union | mask)) < fewest_blanks {
            return None;
        }
        if is_hidden {
            let (digits, places) = useful_subset(&places_by_digit(candidates), size)?;
            Some(Self { places, digits: Digits(digits) })
        } else {
            let (places, digits) = useful_subset(candidates, size)?;
            Some(Self { places, digits: Digits(digits) })
        }
    }

    pub fn has_place(self, nth: usize) -> bool {
        self.places & (1 << nth) != 0
    }

    /// The digits that the unit's `nth` cell cannot hold.
    pub fn rules_out(self, nth: usize) -> Digits {
        if self.has_place(nth) { Digits::ALL - self.digits } else { self.digits }
    }
}

/// The size of a set of nine at most.
fn members(set: u16) -> usize {
    Digits(set).len()
}

/// For each digit from 1, a bit for each cell that may hold it.
fn places_by_digit(candidates: &[u16; 9]) -> [u16; 9] {
    let mut places = [0; 9];
    for (nth, mask) in candidates.iter().enumerate() {
        for (bit, places) in places.iter_mut().enumerate() {
            *places |= u16::from(mask & (1 << bit) != 0) << nth;
        }
    }
    places
}

/// Finds two or three of the non-empty `sets` whose union has only as many members, at least one
/// of which is in another set too. Gives a bit for each set that it chose, and their union.
fn useful_subset(sets: &[u16; 9], size: usize) -> Option<(u16, u16)> {
    let (mut small, mut count) = ([(0, 0); 9], 0);
    for (nth, &set) in sets.iter().enumerate() {
        small[count] = (1 << nth, set);
        count += usize::from((set != 0) & (members(set) <= size));
    }
    let join = |a: (u16, u16), b: (u16, u16)| {
        Some((a.0 | b.0, a.1 | b.1)).filter(|joined| members(joined.1) <= size)
    };
    let is_useful = |&(chosen, union): &(u16, u16)| {
        (0..9).any(|nth| chosen & (1 << nth) == 0 && sets[nth] & union != 0)
    };
    for first in 0..count {
        for second in first + 1..count {
            let Some(pair) = join(small[first], small[second]) else { continue };
            let mut triples =
                small[second + 1..count].iter().filter_map(|&third| join(pair, third));
            let found =
                if size == 2 { Some(pair).filter(is_useful) } else { triples.find(is_useful) };
            if found.is_some() {
                return found;
            }
        }
    }
    None
}
