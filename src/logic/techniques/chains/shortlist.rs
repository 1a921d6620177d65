//! Proofs, and the choice among them.

use crate::grid::{Constraint, LITERALS, Literal};
use crate::logic::board::Board;

/// The assumptions of a proof.
#[derive(Clone, Copy)]
pub(super) enum Assumptions {
    /// The opposite of the conclusion, which leads to a contradiction.
    Refutation,
    /// This literal and its opposite.
    Double(Literal),
    /// Each mark of a constraint.
    Cases(Constraint),
}

#[derive(Clone, Copy)]
pub(super) struct Proof {
    pub conclusion: Literal,
    pub complexity: u32,
    pub form: Assumptions,
    /// Breaks ties: doubles, cells, units and then refutations, each kind by where it starts.
    pub order: [u16; 4],
}

impl Proof {
    /// The assumption of each branch.
    pub fn assumptions(&self, board: &Board) -> Vec<Literal> {
        match self.form {
            Assumptions::Refutation => vec![!self.conclusion],
            Assumptions::Double(literal) => vec![literal, !literal],
            Assumptions::Cases(constraint) => {
                board.marks_in(constraint).map(|mark| Literal::new(mark, true)).collect()
            }
        }
    }

    fn rank(&self) -> (u32, [u16; 4]) {
        (self.complexity, self.order)
    }
}

/// The best proof so far of each conclusion that is still wanted.
pub(super) struct Shortlist {
    proofs: Vec<Proof>,
    /// Each conclusion's index in `proofs`.
    slots: [u16; LITERALS],
    /// No proof above this complexity is wanted.
    limit: u32,
    /// Every proof up to this complexity is.
    harmless: u32,
}

impl Shortlist {
    /// Wants all proofs up to `harmless`, or failing that the best one up to `limit`.
    pub fn of_best(limit: u32, harmless: u32) -> Self {
        Self { proofs: Vec::new(), slots: [u16::MAX; LITERALS], limit, harmless }
    }

    pub fn of_all() -> Self {
        Self::of_best(u32::MAX, u32::MAX)
    }

    pub fn limit(&self) -> u32 {
        self.limit
    }

    /// The greatest complexity at which a proof of this could still be taken.
    #[inline(always)]
    pub fn limit_for(&self, conclusion: Literal) -> u32 {
        let known = self.proofs.get(usize::from(self.slots[conclusion.index()]));
        known.map_or(self.limit, |proof| proof.complexity.min(self.limit))
    }

    /// False only if this proof, and any like it that is more complex, would be of no use.
    pub fn could_take(&self, proof: &Proof) -> bool {
        let is_best = || self.proofs.iter().all(|known| proof.rank() < known.rank());
        proof.complexity <= self.limit && (proof.complexity <= self.harmless || is_best())
    }

    pub fn has_harmless(&self) -> bool {
        self.proofs.iter().any(|proof| proof.complexity <= self.harmless)
    }

    pub fn offer(&mut self, proof: Proof) {
        if proof.complexity > self.limit {
            return;
        }
        self.limit = self.limit.min(proof.complexity.max(self.harmless));
        let slot = &mut self.slots[proof.conclusion.index()];
        match self.proofs.get_mut(usize::from(*slot)) {
            Some(known) if proof.rank() < known.rank() => *known = proof,
            Some(_) => {}
            None => {
                *slot = self.proofs.len() as u16;
                self.proofs.push(proof);
            }
        }
    }

    /// The proofs that are wanted, the best first.
    pub fn finish(&mut self) -> Vec<Proof> {
        let mut proofs = std::mem::take(&mut self.proofs);
        proofs.sort_by_key(Proof::rank);
        proofs.truncate(proofs.partition_point(|proof| proof.complexity <= self.harmless).max(1));
        proofs
    }
}
