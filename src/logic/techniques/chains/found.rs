//! A chain that competes with others of its rung.

use super::family::{longest_within, score};
use crate::grid::Mark;
use crate::logic::techniques::deduction::Deduction;
use crate::logic::techniques::name::SeTechnique::{Cycle, ForcingChain, XChain, YCycle};

pub(super) struct Found {
    pub step: Deduction,
    pub complexity: u32,
    pub start: Mark,
}

impl Found {
    /// The lowest is taken: by score, complexity, kind of link and starting mark, and a cycle first.
    pub fn rank(&self) -> impl Ord + use<> {
        let kind = match self.step.technique {
            Cycle | ForcingChain => 2,
            YCycle => 1,
            _ => 0,
        };
        let is_open = matches!(self.step.technique, XChain | ForcingChain);
        (self.step.score, self.complexity, kind, self.start, is_open)
    }

    /// The greatest complexity at which a chain with another base score could rank as well.
    pub fn limit_for(&self, base: u8) -> u32 {
        if score(base, self.complexity) == self.step.score {
            self.complexity
        } else {
            longest_within(base, self.step.score)
        }
    }
}
