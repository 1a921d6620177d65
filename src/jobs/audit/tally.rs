//! What an audit counts.

use std::collections::BTreeMap;

use super::facts::Facts;
use super::finding::{Charge, Fault, Finding};
use crate::Symmetry;
use crate::choice::Choice;
use crate::sized::Shape;

/// How many findings of each kind are kept, to be shown.
const EXAMPLES: usize = 6;

#[derive(Default)]
pub(super) struct Tally {
    pub records: u64,
    pub unsound: u64,
    /// The stored answers that were checked.
    pub answers: u64,
    pub shapes: BTreeMap<Shape, u64>,
    pub clues: BTreeMap<usize, u64>,
    pub symmetries: [u64; Symmetry::ALL.len()],
    /// For each [`Fault`]: how many there are, and the first few.
    pub faults: [(u64, Vec<Finding>); Fault::ALL.len()],
}

impl Tally {
    /// Adds a part, whose `charges` are in the order of its records. Says how many came before them.
    pub fn add(
        &mut self,
        facts: &[Facts],
        charges: &[Charge],
        describe: impl Fn(&Charge) -> Finding,
    ) -> u64 {
        self.records += facts.len() as u64;
        self.answers += facts.iter().filter(|it| it.has_answer).count() as u64;
        self.unsound += charges.chunk_by(|a, b| a.nth == b.nth).count() as u64;
        for look in facts.iter().flat_map(|it| &it.look) {
            *self.shapes.entry(look.shape).or_default() += 1;
            *self.clues.entry(look.clues).or_default() += 1;
            self.symmetries
                .iter_mut()
                .zip(look.symmetries)
                .for_each(|(sum, has)| *sum += u64::from(has));
        }
        let earlier = self.faults.iter().map(|(count, _)| count).sum();
        for charge in charges {
            let (count, examples) = &mut self.faults[charge.fault as usize];
            *count += 1;
            examples.extend((examples.len() < EXAMPLES).then(|| describe(charge)));
        }
        earlier
    }
}
