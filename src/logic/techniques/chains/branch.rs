//! What an assumption led to, and the proof of any part of it.

use std::ops::{Index, IndexMut};

use super::propagation::{Cause, Lemma, Node, Premise, Propagation};
use crate::grid::{LITERALS, Literal, MARKS};
use crate::logic::board::Board;

/// A bit for each literal, or for each node of a branch.
pub(super) type LiteralSet = [u64; LITERALS.div_ceil(64)];
type LemmaSet = [bool; MARKS];

/// The branch of each assumption. It gets its room when it is first written, as few ever are.
pub(super) struct Branches {
    slots: [u16; LITERALS],
    /// The first stands for every branch that has not been written.
    branches: Vec<Branch>,
}

impl Default for Branches {
    fn default() -> Self {
        Self { slots: [0; LITERALS], branches: vec![Branch::default()] }
    }
}

impl Index<Literal> for Branches {
    type Output = Branch;

    fn index(&self, assumption: Literal) -> &Branch {
        &self.branches[usize::from(self.slots[assumption.index()])]
    }
}

impl IndexMut<Literal> for Branches {
    fn index_mut(&mut self, assumption: Literal) -> &mut Branch {
        let slot = &mut self.slots[assumption.index()];
        if *slot == 0 {
            *slot = self.branches.len() as u16;
            self.branches.push(Branch::default());
        }
        &mut self.branches[usize::from(*slot)]
    }
}

#[derive(Default)]
pub(super) struct Branch {
    pub nodes: Vec<Node>,
    pub lemmas: Vec<Lemma>,
    /// Without the node that contradicts another.
    pub reached: LiteralSet,
    /// Each literal's node. Most branches are in no proof, so this is filled on demand.
    positions: Vec<u16>,
    /// The complexity of each node's proof, or 0 until it is asked for. Empty until indexed.
    sizes: Vec<u32>,
}

impl Branch {
    pub fn keep(&mut self, propagation: &mut Propagation, clashes: bool) {
        self.nodes.clear();
        self.nodes.extend_from_slice(propagation.nodes());
        std::mem::swap(&mut self.lemmas, &mut propagation.lemmas);
        self.sizes.clear();
        self.reached.fill(0);
        for node in &self.nodes[..self.nodes.len() - usize::from(clashes)] {
            self.reached[node.literal.index() / 64] |= 1 << (node.literal.index() % 64);
        }
    }

    /// Must come before any question about a proof.
    pub fn index(&mut self) {
        if self.sizes.is_empty() {
            self.sizes.resize(self.nodes.len(), 0);
            self.positions.resize(LITERALS, 0);
            for (position, node) in (0..).zip(&self.nodes) {
                self.positions[node.literal.index()] = position;
            }
        }
    }

    #[inline(always)]
    pub fn position(&self, literal: Literal) -> usize {
        self.positions[literal.index()].into()
    }

    /// The two nodes that contradict each other, the true one first.
    pub fn clash(&self) -> [usize; 2] {
        let mark = self.nodes[self.nodes.len() - 1].literal.mark();
        [true, false].map(|holds| self.position(Literal::new(mark, holds)))
    }

    /// The complexity of a node's proof. `board` is the one that the assumption was made on.
    pub fn size(&mut self, board: &Board, position: usize) -> u32 {
        if self.sizes[position] == 0 {
            self.sizes[position] = self.complexity(board, &[position]);
        }
        self.sizes[position]
    }

    /// Counts the nodes of each proof apart, and each inner chain once.
    pub fn complexity(&self, board: &Board, ends: &[usize]) -> u32 {
        let (mut total, mut counted): (u32, Option<LemmaSet>) = (0, None);
        for &end in ends {
            self.walk(board, end, |position| {
                total += 1;
                if let Cause::Lemma(lemma) = self.nodes[position].cause()
                    && self.lemmas[lemma].weight > 0
                    && !std::mem::replace(&mut counted.get_or_insert([false; MARKS])[lemma], true)
                {
                    total += self.lemmas[lemma].weight;
                }
            });
        }
        total
    }

    /// Adds what had to be gone from the board for a node's proof to work.
    pub fn add_premises(&self, board: &Board, end: usize, premises: &mut Vec<Premise>) {
        self.walk(board, end, |position| match self.nodes[position].cause() {
            Cause::LastIn(constraint) => premises.push((constraint, !board.left(constraint))),
            Cause::Lemma(lemma) => {
                let gone = |&(constraint, positions): &Premise| {
                    (constraint, positions & !board.left(constraint))
                };
                premises.extend(self.lemmas[lemma].premises.iter().map(gone));
            }
            Cause::Assumed | Cause::Rival => {}
        });
    }

    /// Visits each node of a proof once, from its end back to the assumption.
    #[inline(always)]
    pub fn walk(&self, board: &Board, end: usize, mut visit: impl FnMut(usize)) {
        let mut waiting = LiteralSet::default();
        waiting[end / 64] = 1 << (end % 64);
        for word in (0..=end / 64).rev() {
            while let Some(bit) = waiting[word].checked_ilog2() {
                waiting[word] ^= 1 << bit;
                let position = 64 * word + bit as usize;
                visit(position);
                self.for_parents(board, position, |parent| {
                    waiting[parent / 64] |= 1 << (parent % 64)
                });
            }
        }
    }

    /// Visits the nodes that one follows from, which all come before it.
    #[inline(always)]
    pub fn for_parents(&self, board: &Board, position: usize, mut visit: impl FnMut(usize)) {
        let node = self.nodes[position];
        let false_node = |mark| self.position(Literal::new(mark, false));
        match node.cause() {
            Cause::Assumed => {}
            Cause::Rival => visit(node.trigger.into()),
            Cause::LastIn(constraint) => {
                board
                    .marks_in(constraint)
                    .filter(|&mark| mark != node.literal.mark())
                    .map(false_node)
                    .for_each(visit);
            }
            Cause::Lemma(lemma) => {
                for &(constraint, positions) in &self.lemmas[lemma].premises {
                    constraint
                        .marks(board.left(constraint) & positions)
                        .map(false_node)
                        .for_each(&mut visit);
                }
            }
        }
    }
}
