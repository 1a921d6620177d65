//! Chains: what follows from assuming that a mark is true, or that it is false.
//!
//! `propagation` follows one assumption and `branch` keeps what it found. `prover` draws
//! conclusions from the branches of a whole board, and `nested` turns those into links of an outer
//! chain.

mod branch;
mod components;
mod cycles;
mod describe;
mod family;
mod found;
mod hops;
mod links;
mod nested;
mod propagation;
mod prover;
mod screen;
mod shortlist;

use self::cycles::Cycles;
pub(in crate::logic) use self::family::Family;
use self::family::longest_within;
use self::found::Found;
use self::prover::{Prover, Task};
use self::shortlist::Shortlist;
use super::deduction::Deduction;
use crate::cancel::{Cancelled, Poll};
use crate::engine::Backend;
use crate::grid::Grid;
use crate::logic::board::Board;

/// What a search for chains is given besides the board.
#[derive(Clone, Copy)]
pub(in crate::logic) struct Request<'a> {
    pub backend: Backend,
    /// It only spares work: what is true in it cannot lead to a contradiction.
    pub solution: &'a Grid,
    /// If any chains score no more than this, all those are wanted. Otherwise only the best is.
    pub harmless: u8,
    pub wants_links: bool,
    pub poll: Poll<'a>,
}

/// Room to search in.
#[derive(Default)]
pub(in crate::logic) struct Chains {
    prover: Prover,
    cycles: Cycles,
}

impl Chains {
    /// The rung of cycles and forcing chains.
    pub fn single(
        &mut self,
        board: &Board,
        request: Request<'_>,
    ) -> Result<Vec<Deduction>, Cancelled> {
        let mut best: Option<Found> = None;
        for family in [Family::OneDigit, Family::Static] {
            let limit = best.as_ref().map_or(u32::MAX, |best| best.limit_for(family.base()));
            let found = self.search(board, family, limit, request)?;
            if found.first().is_some_and(|first| first.step.score <= request.harmless) {
                return Ok(steps(found));
            }
            best = best.into_iter().chain(found).min_by_key(Found::rank);
        }
        // Whatever a cycle removes, a forcing chain does too. So without one there is no cycle.
        let Request { solution, wants_links, .. } = request;
        Ok(steps(best.map(|best| self.cycles.improve(board, best, solution, wants_links))))
    }

    /// A rung of chains that have several branches.
    pub fn branching(
        &mut self,
        board: &Board,
        family: Family,
        request: Request<'_>,
    ) -> Result<Vec<Deduction>, Cancelled> {
        self.search(board, family, u32::MAX, request).map(steps)
    }

    /// The chains of a family that are wanted, up to a complexity.
    fn search(
        &mut self,
        board: &Board,
        family: Family,
        limit: u32,
        request: Request<'_>,
    ) -> Result<Vec<Found>, Cancelled> {
        if limit == 0 {
            return Ok(Vec::new());
        }
        let mut shortlist =
            Shortlist::of_best(limit, longest_within(family.base(), request.harmless));
        let Request { backend, solution, poll, .. } = request;
        let task = Task { backend, board, family, solution: Some(solution), poll };
        self.prover.search(task, &mut shortlist)?;
        let found = shortlist.finish().into_iter().map(|proof| Found {
            step: describe::deduction(&self.prover, board, family, &proof, request.wants_links),
            complexity: proof.complexity,
            start: proof.conclusion.mark(),
        });
        Ok(found.collect())
    }
}

fn steps(found: impl IntoIterator<Item = Found>) -> Vec<Deduction> {
    found.into_iter().map(|found| found.step).collect()
}
