//! Finding three kinds of duplicate in little more memory and time than one takes.
//!
//! All three kinds share their class by solution. A record whose class has a hash that no other has
//! is therefore no duplicate, and is only put aside. Once a hash comes up again, both records are
//! suspects, and only suspects get their canonical forms worked out and kept.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::finding::Fault;
use super::source::Place;
use crate::Grid;
use crate::jobs::grid_map::{GridMap, Key, NoRoom, Packed};

/// The first record of each hash. Small tables grow in small steps, so there are several.
#[derive(Default)]
pub(super) struct Sieve([Shard; 16]);

#[derive(Default)]
struct Shard {
    /// Where the record of each hash is kept, or [`TAKEN`].
    indices: HashMap<u32, u32>,
    puzzles: Vec<Packed>,
    places: Vec<Place>,
}

/// Stands for a record that has become a suspect.
const TAKEN: u32 = u32::MAX;

pub(super) enum Sifted {
    Alone,
    /// With the earlier record that this one makes a suspect, if it is the first to do so.
    Suspect(Option<(Grid, Place)>),
}

impl Sieve {
    pub fn sift(&mut self, class: &Key, puzzle: &Grid, place: Place) -> Result<Sifted, NoRoom> {
        let Shard { indices, puzzles, places } = &mut self.0[class.shard(self.0.len())];
        indices
            .try_reserve(1)
            .and(puzzles.try_reserve(1))
            .and(places.try_reserve(1))
            .or(Err(NoRoom))?;
        match indices.entry(class.hash) {
            Entry::Vacant(slot) => {
                slot.insert(
                    u32::try_from(puzzles.len()).ok().filter(|&it| it != TAKEN).ok_or(NoRoom)?,
                );
                puzzles.push(Packed::new(puzzle));
                places.push(place);
                Ok(Sifted::Alone)
            }
            Entry::Occupied(mut slot) => {
                let index = slot.insert(TAKEN) as usize;
                Ok(Sifted::Suspect(puzzles.get(index).map(|first| (first.unpack(), places[index]))))
            }
        }
    }
}

/// What a suspect is compared by.
pub(super) struct Keys {
    pub exact: Key,
    pub form: Key,
    /// `None` if it has several solutions.
    pub solution: Option<Key>,
}

/// Where each suspect, each of their forms, and each form of their solutions came up first.
#[derive(Default)]
pub(super) struct Suspects([GridMap<Place>; 3]);

impl Suspects {
    /// The closest kind of duplicate that a record is, and of which earlier one.
    pub fn add(&mut self, keys: Keys, place: Place) -> Result<Option<(Fault, Place)>, NoRoom> {
        let kinds = [
            (Fault::Duplicate, Some(keys.exact)),
            (Fault::Isomorph, Some(keys.form)),
            (Fault::SameSolution, keys.solution),
        ];
        for ((fault, key), seen) in kinds.into_iter().zip(&mut self.0) {
            if let Some(key) = key
                && let Some(&first) = seen.insert(key, place)?
            {
                return Ok(Some((fault, first)));
            }
        }
        Ok(None)
    }
}
