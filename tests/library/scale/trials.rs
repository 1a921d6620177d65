//! The depth of trial and error, against its definition written plainly.

use ninefold::{Candidates, Isomorphism};

use super::{generated, pencil_marks, rater};
use crate::reference::units;

type Masks = [u16; 81];

/// Applies trials up to a depth until nothing changes. `None` for a contradiction.
fn narrow(mut masks: Masks, depth: u8, units: &[[usize; 9]]) -> Option<Masks> {
    if depth == 0 {
        return singles(masks, units);
    }
    masks = narrow(masks, depth - 1, units)?;
    loop {
        let before = masks;
        for (cell, digit) in (0..729).map(|mark| (mark / 9, 1 << (mark % 9))) {
            let mut trial = masks;
            trial[cell] &= digit;
            if trial[cell] != 0 && trial != masks && narrow(trial, depth - 1, units).is_none() {
                masks[cell] &= !digit;
                masks = narrow(masks, depth - 1, units)?;
            }
        }
        if masks == before {
            return Some(masks);
        }
    }
}

fn singles(mut masks: Masks, units: &[[usize; 9]]) -> Option<Masks> {
    loop {
        let before = masks;
        for unit in units {
            let (mut once, mut twice) = (0, 0);
            for &cell in unit {
                (once, twice) = (once | masks[cell], twice | once & masks[cell]);
            }
            for &cell in unit {
                if masks[cell] & !twice != 0 {
                    masks[cell] &= !twice;
                }
                let digits = masks[cell];
                if digits == 0 || once != 0x1ff || digits & !twice != 0 && !digits.is_power_of_two()
                {
                    return None;
                } else if digits.is_power_of_two() && digits & twice != 0 {
                    unit.iter()
                        .filter(|&&other| other != cell)
                        .for_each(|&other| masks[other] &= !digits);
                }
            }
        }
        if masks == before {
            return Some(masks);
        }
    }
}

fn plain_depth(puzzle: &Candidates) -> u8 {
    let units: Vec<_> = units().collect();
    let solves = |&depth: &u8| {
        narrow(*puzzle.masks(), depth, &units).unwrap().iter().all(|mask| mask.is_power_of_two())
    };
    (0..3).find(solves).unwrap_or(3)
}

#[test]
fn the_depth_follows_its_definition() {
    let mut puzzles: Vec<Candidates> = generated(6, 60).into_iter().map(Into::into).collect();
    puzzles.extend([0, 1, 6].map(|seed| pencil_marks(seed, 500)));
    let expected: Vec<_> = puzzles.iter().map(|puzzle| Some(plain_depth(puzzle))).collect();
    assert_eq!(rater().te(&puzzles).unwrap(), expected);
    assert!((0..3).all(|depth| expected.contains(&Some(depth))));
}

#[test]
fn the_depth_is_equal_for_isomorphs() {
    let puzzles = generated(7, 200);
    let disguised: Vec<_> = (0..)
        .zip(&puzzles)
        .map(|(nth, puzzle)| Isomorphism::seeded(7, nth).transform(puzzle))
        .collect();
    assert_eq!(rater().te(&disguised), rater().te(&puzzles));
}
