//! Which classes of a test set turn up in a training set, which may stream past in any order.

use std::sync::Mutex;

use super::grid_set::{GridSet, NoRoom, Packed};
use crate::grid::Grid;
use crate::run::lock;

/// The classes of a test set, each with its matches. `T` says where a training puzzle stands.
#[derive(Default)]
pub struct Leaks<T> {
    classes: GridSet,
    matches: Vec<Mutex<Option<Matches<T>>>>,
}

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
        self.matches.try_reserve(1).map_err(|_| NoRoom)?;
        self.matches.extend(self.classes.insert(&Packed::new(class))?.then(Mutex::default));
        Ok(())
    }

    /// Notes a training puzzle, if it is of a test puzzle's class. Any thread may call this.
    pub fn add_training(&self, class: &Grid, place: T) {
        if let Some(mut known) = self.slot(class).map(lock) {
            let Matches { first, count } = known.unwrap_or(Matches { first: place, count: 0 });
            *known = Some(Matches { first: first.min(place), count: count + 1 });
        }
    }

    /// `None` unless the class leaks.
    pub fn matches(&self, class: &Grid) -> Option<Matches<T>> {
        *lock(self.slot(class)?)
    }

    fn slot(&self, class: &Grid) -> Option<&Mutex<Option<Matches<T>>>> {
        Some(&self.matches[self.classes.position(&Packed::new(class))?])
    }
}
