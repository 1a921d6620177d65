//! Branches that call on patterns and on other chains once their links give no more.

use super::family::Family;
use super::prover::{Prover, Task};
use super::shortlist::{Form, Proof, Shortlist};
use super::spread::{Lemma, Premise, Spread};
use crate::logic::board::{Board, Changes, House};
use crate::logic::scale::patterns::sets::Confinement;
use crate::logic::scale::patterns::{fish, locked, subsets};
use crate::logic::watch::Stopped;

impl Prover {
    /// Follows the assumption that has just been made, and says whether it ends in a contradiction.
    pub fn follow_nested(&mut self, task: Task<'_>, families: &[Family]) -> Result<bool, Stopped> {
        // The board of a step has no pattern left, so a new one lies where something has changed.
        let (mut board, mut unseen) = (task.board.clone(), [0; 4]);
        board.take_changes();
        while self.spread.has_news() {
            if self.spread.follow_dynamic(&mut board, &self.links, 0) {
                return Ok(true);
            }
            let changes = board.take_changes();
            unseen.iter_mut().for_each(|unseen| *unseen |= changes);
            add_patterns(&mut self.spread, &board, &mut unseen);
            for &family in families {
                if !self.spread.has_news() {
                    let task = Task { board: &board, family, solution: None, watch: task.watch };
                    self.inner.get_or_insert_default().add_chains(task, &mut self.spread)?;
                }
            }
        }
        Ok(false)
    }

    /// Adds all that a family of chains removes to an outer branch, the simplest first.
    fn add_chains(&mut self, task: Task<'_>, outer: &mut Spread) -> Result<(), Stopped> {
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
                let rivals =
                    task.board.marks_in(House::of_cell(mark.cell())).filter(|&rival| rival != mark);
                outer.add_lemma(&rivals.collect::<Vec<_>>(), lemma);
            } else {
                outer.add_lemma(&[mark], lemma);
            }
        }
        Ok(())
    }

    fn premises(&self, board: &Board, proof: &Proof) -> Vec<Premise> {
        let mut premises = Vec::with_capacity(16);
        if let Form::Cases(house) = proof.form {
            premises.push((house, !board.left(house)));
        }
        self.for_ends(board, proof, |branch, end| branch.add_premises(board, end, &mut premises));
        premises
    }
}

/// Adds all that the first fruitful kind of pattern removes.
fn add_patterns(spread: &mut Spread, board: &Board, unseen: &mut [Changes; 4]) {
    for (kind, unseen) in unseen.iter_mut().enumerate() {
        let mut add = |found: Confinement| {
            let premises = || found.houses.iter().map(|&house| (house, !found.positions)).collect();
            spread.add_lemma(&found.removed, || Lemma {
                technique: found.technique,
                weight: 0,
                premises: premises(),
            });
            None::<()>
        };
        match kind {
            0 => locked::find(board, add),
            1 => subsets::find_hidden::<2, _>(board, unseen, add),
            2 => subsets::find_naked::<2, _>(board, unseen, add),
            _ => fish::all::<2>(board, unseen).into_iter().find_map(&mut add),
        };
        if spread.has_news() {
            return;
        }
    }
}
