//! Chains: what follows from assuming that a mark is true, or that it is false.
//!
//! `spread` follows one assumption and `branch` keeps what it found. `prover` draws conclusions
//! from the branches of a whole board, and `nested` turns those into links of an outer chain.

mod branch;
mod cycles;
mod describe;
mod family;
mod links;
mod nested;
mod prover;
mod shortlist;
mod spread;

use self::cycles::{Cycles, Ties};
pub(super) use self::family::Family;
use self::family::longest_within;
use self::prover::{Prover, Task};
use self::shortlist::Shortlist;
use super::deduction::Deduction;
use crate::grid::Grid;
use crate::logic::board::Board;
use crate::logic::watch::{Stopped, Watch};

/// What a search for chains is given besides the board.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    /// It only spares work: what is true in it cannot lead to a contradiction.
    pub solution: &'a Grid,
    /// If any chains score no more than this, all those are wanted. Otherwise only the best is.
    pub harmless: u8,
    pub wants_links: bool,
    pub watch: Watch<'a>,
}

/// Sorts the steps of one rung: by score, complexity, kind, starting mark, and cycles first.
type Rank = (u8, u32, u8, u16, bool);

/// Room to search in.
#[derive(Default)]
pub(super) struct Chains {
    prover: Prover,
    cycles: Cycles,
}

impl Chains {
    /// The rung of cycles and forcing chains.
    pub fn single(
        &mut self,
        board: &Board,
        request: Request<'_>,
    ) -> Result<Vec<Deduction>, Stopped> {
        let mut best: Option<(Rank, Deduction)> = None;
        let limit = |best: &Option<(Rank, Deduction)>, base| match best {
            Some(((score, complexity, ..), _)) if *score == family::score(base, *complexity) => {
                *complexity
            }
            Some(((score, ..), _)) => longest_within(base, *score),
            None => u32::MAX,
        };
        for (family, ties) in [(Family::OneDigit, Ties::Units), (Family::Static, Ties::All)] {
            let mut found = self.search(board, family, limit(&best, family.base()), request)?;
            if found.first().is_some_and(|(_, step)| step.score <= request.harmless) {
                return Ok(found.into_iter().map(|(_, step)| step).collect());
            }
            let chain = found.pop().map(|((complexity, start), step)| {
                ((step.score, complexity, ties as u8, start, true), step)
            });
            best = best.into_iter().chain(chain).min_by_key(|(rank, _)| *rank);
        }
        // Whatever a cycle removes, a forcing chain does too.
        for ties in [Ties::Units, Ties::Cells, Ties::All] {
            if best.is_some() {
                let cycle = self.cycles.shortest(
                    board,
                    ties,
                    limit(&best, ties.base()),
                    request.solution,
                    request.wants_links,
                );
                let cycle = cycle.map(|((length, start), step)| {
                    ((step.score, length, ties as u8, start, false), step)
                });
                best = best.into_iter().chain(cycle).min_by_key(|(rank, _)| *rank);
            }
        }
        Ok(best.into_iter().map(|(_, step)| step).collect())
    }

    /// A rung of chains that have several branches.
    pub fn branching(
        &mut self,
        board: &Board,
        family: Family,
        request: Request<'_>,
    ) -> Result<Vec<Deduction>, Stopped> {
        Ok(self
            .search(board, family, u32::MAX, request)?
            .into_iter()
            .map(|(_, step)| step)
            .collect())
    }

    /// The steps of a family up to a complexity, each with its own and with its starting mark.
    fn search(
        &mut self,
        board: &Board,
        family: Family,
        limit: u32,
        request: Request<'_>,
    ) -> Result<Vec<((u32, u16), Deduction)>, Stopped> {
        if limit == 0 {
            return Ok(Vec::new());
        }
        let mut shortlist =
            Shortlist::of_best(limit, longest_within(family.base(), request.harmless));
        let task = Task { board, family, solution: Some(request.solution), watch: request.watch };
        self.prover.search(task, &mut shortlist)?;
        let steps = shortlist.finish().into_iter().map(|proof| {
            let step =
                describe::deduction(&self.prover, board, family, &proof, request.wants_links);
            ((proof.complexity, proof.conclusion.mark().0), step)
        });
        Ok(steps.collect())
    }
}
