//! Where a technique has still to look, and in which order.

use crate::grid::{BOXES, Bits, COLUMNS, CellSet, Changes, ROWS, UNIT_SETS};
use crate::logic::board::Board;

/// Which of several steps is found first. That can change a later step, so each ladder fixes one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::logic) enum Order {
    /// Rows, columns and then boxes. Sets go by their first member, then by the next.
    Basic,
    /// Boxes, columns and then rows. Sets go by their last member, then by the one before.
    Se,
}

/// What one technique remembers from step to step.
#[derive(Clone, Copy)]
pub(in crate::logic) struct Scan {
    pub order: Order,
    /// The units and digits that have changed since the technique last found nothing in them.
    pub unseen: Changes,
}

impl Scan {
    /// A scan that has nothing to look at until it is told of changes.
    pub fn new(order: Order) -> Self {
        Self { order, unseen: 0 }
    }

    /// Tells some scans what has changed on a board since the last call.
    pub fn catch_up(scans: &mut [Self], board: &mut Board) {
        let changes = board.take_changes();
        scans.iter_mut().for_each(|scan| scan.unseen |= changes);
    }

    /// Gives a search the cells that may have changed, and crosses them off if it finds nothing.
    #[inline(always)]
    pub fn cells<T>(&mut self, search: impl FnOnce(CellSet) -> Option<T>) -> Option<T> {
        let [rows, columns] = [ROWS, COLUMNS].map(|lines| {
            (self.unseen & 0x1ff << lines.start)
                .bits()
                .fold(0, |cells, line| cells | UNIT_SETS[line])
        });
        search(rows & columns).or_else(|| {
            self.unseen = 0;
            None
        })
    }

    /// Searches the units that have changed, and crosses off each that gives nothing.
    #[inline(always)]
    pub fn units<T>(&mut self, mut search: impl FnMut(usize) -> Option<T>) -> Option<T> {
        let kinds = match self.order {
            Order::Basic => [ROWS.start, COLUMNS.start, BOXES.start],
            Order::Se => [BOXES.start, COLUMNS.start, ROWS.start],
        };
        for first in kinds {
            for unit in (self.unseen & 0x1ff << first).bits() {
                if let Some(found) = search(unit) {
                    return Some(found);
                }
                self.unseen &= !(1 << unit);
            }
        }
        None
    }
}
