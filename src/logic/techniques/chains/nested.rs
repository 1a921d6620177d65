//! Branches that call on patterns and on other chains once their links give no more.

use super::family::Family;
use super::propagation::{Lemma, Premise, Propagation};
use super::prover::{Prover, Task};
use super::shortlist::{Assumptions, Proof, Shortlist};
use crate::cancel::Cancelled;
use crate::grid::Constraint;
use crate::logic::board::Board;
use crate::logic::techniques::sets::LockedSet;
use crate::logic::techniques::{Order, Scan, fish, locked, subsets};

impl Prover {
    /// Follows the assumption that has just been made, and says whether it ends in a contradiction.
    pub fn follow_nested(
        &mut self,
        task: Task<'_>,
        families: &[Family],
    ) -> Result<bool, Cancelled> {
        // The board of a step has no pattern left, so a new one lies where something has changed.
        let (mut board, mut scans) = (task.board.clone(), [Scan::new(Order::Se); 4]);
        board.take_changes();
        // Nor has it a forcing chain, so a new one needs a new pair.
        let mut searched = board.clone();
        while self.propagation.has_news() {
            if self.propagation.follow_dynamic(&mut board, &mut self.links, 0) {
                return Ok(true);
            }
            Scan::catch_up(&mut scans, &mut board);
            add_patterns(&mut self.propagation, &board, &mut scans);
            for &family in families {
                if !self.propagation.has_news()
                    && (family != Family::Static || board.has_pair_beyond(&searched))
                {
                    searched = board.clone();
                    let task = Task { board: &board, family, solution: None, ..task };
                    self.inner.get_or_insert_default().add_chains(task, &mut self.propagation)?;
                }
            }
        }
        Ok(false)
    }

    /// Adds all that a family of chains removes to an outer branch, the simplest first.
    fn add_chains(&mut self, task: Task<'_>, outer: &mut Propagation) -> Result<(), Cancelled> {
        let mut shortlist = Shortlist::of_all();
        self.search(task, &mut shortlist)?;
        for proof in shortlist.finish() {
            let (mark, technique) = (proof.conclusion.mark(), task.family.technique());
            let lemma = || Lemma {
                technique,
                weight: proof.complexity,
                premises: self.premises(task.board, &proof),
            };
            if proof.conclusion.holds() {
                let rivals = task
                    .board
                    .marks_in(Constraint::of_cell(mark.cell()))
                    .filter(|&rival| rival != mark);
                outer.add_lemma(&rivals.collect::<Vec<_>>(), lemma);
            } else {
                outer.add_lemma(&[mark], lemma);
            }
        }
        Ok(())
    }

    fn premises(&self, board: &Board, proof: &Proof) -> Vec<Premise> {
        let mut premises = Vec::with_capacity(16);
        if let Assumptions::Cases(constraint) = proof.form {
            premises.push((constraint, !board.left(constraint)));
        }
        self.for_ends(board, proof, |branch, end| branch.add_premises(board, end, &mut premises));
        premises
    }
}

/// Adds all that the first kind of pattern to help removes.
fn add_patterns(propagation: &mut Propagation, board: &Board, scans: &mut [Scan; 4]) {
    for (kind, scan) in scans.iter_mut().enumerate() {
        let mut add = |found: LockedSet| {
            let premises = || {
                found.constraints.iter().map(|&constraint| (constraint, !found.positions)).collect()
            };
            propagation.add_lemma(&found.removed, || Lemma {
                technique: found.technique,
                weight: 0,
                premises: premises(),
            });
            None::<()>
        };
        match kind {
            0 => locked::find(board, scan.order, add),
            1 => subsets::find_hidden::<2, _>(board, scan, add),
            2 => subsets::find_naked::<2, _>(board, scan, add),
            _ => fish::all::<2>(board, scan).into_iter().find_map(&mut add),
        };
        if propagation.has_news() {
            return;
        }
    }
}
