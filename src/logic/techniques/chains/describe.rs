//! Turning a proof into a step, with the links that a person can follow.

use super::branch::Branch;
use super::family::{Family, score};
use super::propagation::Cause;
use super::prover::Prover;
use super::shortlist::{Assumptions, Proof};
use crate::grid::Literal;
use crate::logic::board::Board;
use crate::logic::techniques::deduction::ChainLink;
use crate::logic::techniques::deduction::{Deduction, Pattern};

pub(super) fn deduction(
    prover: &Prover,
    board: &Board,
    family: Family,
    proof: &Proof,
    wants_links: bool,
) -> Deduction {
    let (mark, holds) = (proof.conclusion.mark(), proof.conclusion.holds());
    let pattern = match proof.form {
        Assumptions::Refutation => Pattern::default().with(mark),
        Assumptions::Double(literal) => Pattern::default().with(literal.mark()),
        Assumptions::Cases(constraint) => Pattern::of_constraints(board, [constraint]),
    };
    let mut branches = Vec::new();
    if wants_links && family.is_forcing() {
        branches.push(unfolded(prover, board, proof));
    } else if wants_links {
        prover.for_ends(board, proof, |branch, end| branches.push(links(branch, board, end)));
    }
    Deduction {
        technique: family.technique(),
        score: score(family.base(), proof.complexity),
        pattern,
        placed: holds.then_some(mark),
        removed: if holds { Vec::new() } else { vec![mark] },
        branches,
    }
}

/// A chain in which each link follows from the one before.
pub(super) fn in_line(literals: impl Iterator<Item = Literal>) -> Vec<ChainLink> {
    literals
        .enumerate()
        .map(|(nth, literal)| link(literal, nth.checked_sub(1).into_iter().collect()))
        .collect()
}

/// A forcing chain from its halves: the first, and then the opposites of the second backwards.
fn unfolded(prover: &Prover, board: &Board, proof: &Proof) -> Vec<ChainLink> {
    let mut literals = Vec::new();
    prover.for_ends(board, proof, |branch, end| {
        let half = ancestors(branch, board, end)
            .into_iter()
            .map(|position| branch.nodes[position].literal);
        if literals.is_empty() {
            literals.extend(half);
        } else {
            literals.extend(half.rev().skip(1).map(|literal| !literal));
        }
    });
    in_line(literals.into_iter())
}

fn links(branch: &Branch, board: &Board, end: usize) -> Vec<ChainLink> {
    let positions = ancestors(branch, board, end);
    let describe = |&position: &usize| {
        let (node, mut causes) = (branch.nodes[position], Vec::new());
        branch
            .for_parents(board, position, |parent| causes.extend(positions.binary_search(&parent)));
        causes.sort_unstable();
        causes.dedup();
        let technique = match node.cause() {
            Cause::Lemma(lemma) => Some(branch.lemmas[lemma].technique),
            _ => None,
        };
        ChainLink { technique, ..link(node.literal, causes) }
    };
    positions.iter().map(describe).collect()
}

/// The nodes of a proof, from the assumption to its `end`.
fn ancestors(branch: &Branch, board: &Board, end: usize) -> Vec<usize> {
    let mut positions = Vec::new();
    branch.walk(board, end, |position| positions.push(position));
    positions.reverse();
    positions
}

fn link(literal: Literal, causes: Vec<usize>) -> ChainLink {
    let (cell, digit) = literal.mark().to_public();
    ChainLink { cell, digit, holds: literal.holds(), causes, technique: None }
}
