//! The order in which a sweep visits the boxes, and the neighbours of each.

use super::nine::Place;

/// A box, by its place in reading order. An enum, so that indexing by it needs no bounds check.
#[derive(Clone, Copy)]
#[rustfmt::skip]
pub(super) enum Square { A, B, C, D, E, F, G, H, I }

/// The first cell of a box, as an enum for the same reason.
#[derive(Clone, Copy)]
#[rustfmt::skip]
enum Corner { A = 0, B = 3, C = 6, D = 27, E = 30, F = 33, G = 54, H = 57, I = 60 }

impl Square {
    const fn at(band: usize, stack: usize) -> Self {
        use Square::*;
        [[A, B, C], [D, E, F], [G, H, I]][band % 3][stack % 3]
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self as usize
    }
}

/// A box and its neighbours, as if the grid wrapped round.
pub(super) struct Site {
    pub own: Square,
    pub left: Square,
    pub right: Square,
    pub above: Square,
    pub below: Square,
    corner: Corner,
}

impl Site {
    const fn at(band: usize, stack: usize) -> Self {
        use Corner::*;
        Self {
            own: Square::at(band, stack),
            left: Square::at(band, stack + 2),
            right: Square::at(band, stack + 1),
            above: Square::at(band + 2, stack),
            below: Square::at(band + 1, stack),
            corner: [[A, B, C], [D, E, F], [G, H, I]][band][stack],
        }
    }

    #[inline(always)]
    pub fn place(&self) -> Place {
        Place::square_from(self.corner as usize)
    }
}

/// The boxes by diagonals. Those of one diagonal are no neighbours, so the processor overlaps them.
#[rustfmt::skip]
pub(super) static SITES: [Site; 9] = [
    Site::at(0, 0), Site::at(1, 1), Site::at(2, 2),
    Site::at(0, 1), Site::at(1, 2), Site::at(2, 0),
    Site::at(0, 2), Site::at(1, 0), Site::at(2, 1),
];
