//! Which classes of a test set turn up in a training set, which may stream past in any order.

use std::sync::Mutex;

use super::grid_map::{GridMap, Key, NoRoom};
use crate::grid::Grid;
use crate::run::lock;

/// The classes of a test set, each with its matches. `T` says where a training puzzle stands.
#[derive(Default)]
pub struct Leaks<T>(GridMap<Mutex<Option<Matches<T>>>>);

/// The training puzzles of one class.
#[derive(Clone, Copy)]
pub struct Matches<T> {
    /// Where the first one stands.
    pub first: T,
    /// How many there are.
    pub count: u64,
}

impl<T: Copy + Ord> Leaks<T> {
    /// Adds the class of a test puzzle.
    pub fn add_test(&mut self, class: &Grid) -> Result<(), NoRoom> {
        self.0.insert(Key::new(class), Mutex::default()).map(drop)
    }

    /// Notes a training puzzle, if it is of a test puzzle's class. Any thread may call this.
    pub fn add_training(&self, class: &Grid, place: T) {
        if let Some(mut known) = self.0.get(&Key::new(class)).map(lock) {
            let Matches { first, count } = known.unwrap_or(Matches { first: place, count: 0 });
            *known = Some(Matches { first: first.min(place), count: count + 1 });
        }
    }

    /// `None` unless the class leaks.
    pub fn matches(&self, class: &Grid) -> Option<Matches<T>> {
        *lock(self.0.get(&Key::new(class))?)
    }
}
